"""What can be typed besides a move. The table and the plain prompt take the same words."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rulewright.problems import IllegalMove, RuleError, RulesetError
from rulewright.runtime.refusals import Refusal
from rulewright.session import HotSeat, Peek
from rulewright.session.debugger import evaluated, where
from rulewright.session.decision import offered_actions, reason_with_values
from rulewright.session.describing import about_name, titles_with
from rulewright.spelling import listing
from rulewright_cli.output import unstyled
from rulewright_cli.problems import fault_notes, file_trouble, problem_lines

# What a typed line can come to, short of a bug.
REFUSALS = (IllegalMove, RulesetError, RuleError, OSError)


class Request(NamedTuple):
    """A word that can be typed in place of a move, with its line in the help."""

    usage: str
    text: str
    run: Callable[[HotSeat, str], list[str]] | None = None  # None where each front end has its own way
    needs_debugger: bool = False


def split_request(hot_seat: HotSeat, line: str) -> tuple[str, str] | None:
    """A request's name and the rest of the line. With `/` before it, a request is never taken for a move."""
    word, _, rest = line.strip().partition(" ")
    word = word.casefold()
    name = word.removeprefix("/")
    name = _ALIASES.get(name, name)
    if name not in REQUESTS or word in map(str.casefold, offered_actions(hot_seat.session.state)):
        return None
    # `q` may be the start of a queen's name, and `log 3` may play a log. A request's own name alone is the request.
    is_bare_name = word == name and not rest
    is_whole_name = word == "exit" or (word == name and name in usable_requests(hot_seat))
    if not is_bare_name and _could_be_move(hot_seat, line, word if is_whole_name else ""):
        return None
    return name, rest.strip()


def _could_be_move(hot_seat: HotSeat, line: str, whole_word: str) -> bool:
    """A request's whole name is no abbreviation, so a move must have that very word in it."""
    if hot_seat.session.state.seat not in hot_seat.session.humans:
        return False
    decision = hot_seat.decision()
    return any(not whole_word or decision.has_value(move, whole_word) for move in decision.matching(line))


def usable_requests(hot_seat: HotSeat) -> dict[str, Request]:
    return {
        name: request for name, request in REQUESTS.items() if hot_seat.session.debugger or not request.needs_debugger
    }


def answer(hot_seat: HotSeat, name: str, rest: str) -> list[str]:
    request = REQUESTS[name]
    if request.needs_debugger and not hot_seat.session.debugger:
        raise IllegalMove(f"`{name}` is for designers. Start or resume the game with --debug.")
    assert request.run
    return request.run(hot_seat, rest)


def explained(error: Exception) -> list[str]:
    """One of the `REFUSALS`, in lines for a player."""
    if isinstance(error, RuleError):
        return [unstyled(*line) for line in problem_lines(error.problem, fault_notes(error))]
    if isinstance(error, RulesetError):
        errors = [problem for problem in error.problems if problem.severity == "error"]
        return [unstyled(*line) for problem in errors for line in problem_lines(problem)]
    if isinstance(error, OSError):
        return [file_trouble(error)]
    if isinstance(error, Peek):
        return [f"{error} `undo peek` does it anyway, and the record says so."]
    refusal = error.args[-1]
    return [reason_with_values(refusal) if isinstance(refusal, Refusal) else str(error)]


def _help(hot_seat: HotSeat, name: str) -> list[str]:
    if name:
        return _about(hot_seat, name)
    return [f"{request.usage:<17} {request.text}" for request in usable_requests(hot_seat).values()]


def _about(hot_seat: HotSeat, name: str) -> list[str]:
    if not name:
        raise IllegalMove("Say what you want to know about: a piece, a cell, a zone, an action or a rule.")
    scene = hot_seat.scene()
    if lines := about_name(scene, name):
        return lines
    titles = titles_with(scene, name)
    if len(titles) == 1:
        return about_name(scene, titles[0])
    guess = f" Did you mean {listing([f'`{title}`' for title in titles[:6]], 'or')}?" if titles else ""
    return [f"Nothing here is called `{name[:40]}`.{guess}"]


def _undo(hot_seat: HotSeat, rest: str) -> list[str]:
    if rest.casefold() not in ("", "peek"):
        raise IllegalMove("Type `undo`, or `undo peek`. Each takes back one decision.")
    return [hot_seat.undo(may_peek=bool(rest) or bool(hot_seat.session.debugger))]


def _save(hot_seat: HotSeat, name: str) -> list[str]:
    if name:
        hot_seat.session.save(_typed_path(name))
    return [f"Every move is saved in {hot_seat.session.path}."]


def _note(hot_seat: HotSeat, text: str) -> list[str]:
    if not text:
        raise IllegalMove("Write it after the word, as in `note this turn drags`.")
    hot_seat.add_note(text)
    return ["Noted. `rulewright review` shows it at this move."]


def _typed_path(name: str) -> Path:
    try:
        path = Path(name.strip("\"'")).expanduser()
        path.resolve()
    except (RuntimeError, ValueError):
        raise IllegalMove("That can't be the name of a file.") from None
    return path


def _scenario(hot_seat: HotSeat, name: str) -> list[str]:
    from rulewright.records.scenario import write_scenario

    if not name:
        raise IllegalMove("Say where to write it, as in `scenario tests/odd-case.yaml`.")
    path = _typed_path(name)
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise IllegalMove("End its name in .yaml, or `rulewright test` won't find it.")
    write_scenario(hot_seat.session.match, len(hot_seat.session.match.steps), path)
    return [f"Wrote {name}."]


def _reveal(hot_seat: HotSeat, _: str) -> list[str]:
    debugger = hot_seat.session.debugger
    assert debugger
    debugger.shows_all = not debugger.shows_all
    return ["Everything is shown." if debugger.shows_all else "Secrets are hidden again."]


def _where(hot_seat: HotSeat, _: str) -> list[str]:
    return where(hot_seat.session.state)


def _eval(hot_seat: HotSeat, expression: str) -> list[str]:
    if not expression:
        raise IllegalMove("Give an expression, as in `eval count(ZONE)`.")
    return [evaluated(hot_seat.session.state, expression)]


def _do(hot_seat: HotSeat, statement: str) -> list[str]:
    if not statement:
        raise IllegalMove("Give a step to run, as in `do shuffle ZONE`.")
    hot_seat.session.match.do(statement)
    return []


def _reload(hot_seat: HotSeat, rest: str) -> list[str]:
    if rest.casefold() not in ("", "anyway"):
        raise IllegalMove("Type `reload`, or `reload anyway`.")
    return [hot_seat.session.reload(may_cut=bool(rest))]


def _log(hot_seat: HotSeat, _: str) -> list[str]:
    return [line.text for line in hot_seat.events()]


_ALIASES = {"?": "help", "exit": "quit", "q": "quit"}
REQUESTS = {
    "help": Request("help", "This list.", _help),
    "hint": Request("hint", "What a bot would do, knowing only what you know."),
    "rules": Request("rules", "The rulebook."),
    "about": Request("about NAME", "A piece, cell, zone, action or rule, in full.", _about),
    "look": Request("look", "The table again."),
    "pictures": Request("pictures", "At the plain prompt: list boards, and don't draw them."),
    "moves": Request("moves", "Every legal move, and why other actions are barred."),
    "log": Request("log", "The game so far.", _log),
    "undo": Request("undo", "Take back a decision. A peek takes `undo peek`.", _undo),
    "note": Request("note TEXT", "Pin a remark for the designer to this move.", _note),
    "save": Request("save [FILE]", "Say where the game is saved, or go on in a new file.", _save),
    "quit": Request("quit", "Leave. `rulewright resume` goes on from here."),
    "reveal": Request("reveal", "Show everything, or only what your seat sees.", _reveal, needs_debugger=True),
    "where": Request("where", "The place in the flow.", _where, needs_debugger=True),
    "eval": Request("eval EXPRESSION", "Work an expression out.", _eval, needs_debugger=True),
    "do": Request("do STEP", "Run a step, such as `move X to Y`.", _do, needs_debugger=True),
    "reload": Request("reload", "Go on under the edited rules.", _reload, needs_debugger=True),
    "scenario": Request("scenario FILE", "Write the last move as a scenario test.", _scenario, needs_debugger=True),
}
