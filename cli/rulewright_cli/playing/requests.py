"""What can be typed besides a move. The table and the plain prompt take the same words."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from rulewright.problems import IllegalMove, RuleError, RulesetError
from rulewright.runtime.interface import compiled_of, naming_of, slots_of, why_not
from rulewright.runtime.matching import matches, words_of
from rulewright.runtime.moves import Moves
from rulewright.runtime.refusals import Refusal
from rulewright.session.debugger import evaluated, where
from rulewright.session.describing import about_name
from rulewright.session.session import Peek, Session, told
from rulewright_cli.output import unstyled
from rulewright_cli.problems import fault_notes, file_trouble, problem_lines

# What a typed line can come to, short of a bug.
REFUSALS = (IllegalMove, RulesetError, RuleError, OSError)


class Request(NamedTuple):
    usage: str
    text: str
    run: Callable[[Session, str], list[str]] | None = None  # None where each front end has its own way
    needs_debugger: bool = False


def split_request(session: Session, line: str) -> tuple[str, str] | None:
    """A request's name and the rest of the line. With `/` before it, a request is never taken for a move."""
    word, _, rest = line.strip().partition(" ")
    word = word.casefold()
    name = word.removeprefix("/")
    name = _ALIASES.get(name, name)
    if name not in REQUESTS or word in map(str.casefold, offered_actions(session)):
        return None
    # `q` may be the start of a queen's name, and `log 3` may play a log. A request's own name alone is the request.
    is_bare_name = word == name and not rest
    is_whole_name = word == "exit" or (word == name and name in usable_requests(session))
    if not is_bare_name and _could_be_move(session, line, word if is_whole_name else ""):
        return None
    return name, rest.strip()


def _could_be_move(session: Session, line: str, whole_word: str) -> bool:
    """A request's whole name is no abbreviation, so a move must have that very word in it."""
    if session.state.seat not in session.humans:
        return False
    moves = session.state.moves()
    found = matches(naming_of(moves), in_full(moves, line), prefixes=True)
    return any(not whole_word or _has_value(moves, at, whole_word) for at in found)


def _has_value(moves: Moves, at: int, word: str) -> bool:
    return any(word in token.spellings for tokens in naming_of(moves).parts[at] for token in tokens)


def usable_requests(session: Session) -> dict[str, Request]:
    return {name: request for name, request in REQUESTS.items() if session.debugger or not request.needs_debugger}


def answer(session: Session, name: str, rest: str) -> list[str]:
    request = REQUESTS[name]
    if request.needs_debugger and not session.debugger:
        raise IllegalMove(f"`{name}` is for designers. Start or resume the game with --debug.")
    assert request.run
    return request.run(session, rest)


def offered_actions(session: Session) -> list[str]:
    state = session.state
    entries = () if state.over else compiled_of(state).site(slots_of(state)).entries
    return list(dict.fromkeys(action.name for _, action, _ in entries))


def in_full(moves: Moves, line: str, begun: Sequence[str] = ()) -> str:
    """What was typed, after the words that go without saying: those chosen already, or the only action there is.

    The whole name of an action is never taken for the start of a value, nor that of a value for the start of an action.
    """
    naming, first = naming_of(moves), "".join(words_of(line)[:1])
    actions = {move.action for move in moves}
    starts = [start for start in (begun, actions if len(actions) == 1 else ()) if start]
    longer = [" ".join([*start, line]) for start in starts]
    if any(action.name.casefold() == first for action in compiled_of(moves).actions):
        if matches(naming, line, prefixes=True):
            return line
        longer = [one for one in longer if any(_has_value(moves, at, first) for at in matches(naming, one, True))]
        return longer[0] if longer else line
    tokens = (token for choices in naming.parts for tokens in choices for token in tokens)
    is_value = bool(longer) and any(first in token.whole_names for token in tokens)
    readings = longer if is_value else [*longer[: bool(begun)], line, *longer]
    for prefixes in (False, True):
        if reading := next((one for one in readings if matches(naming, one, prefixes)), None):
            return reading
    return longer[0] if is_value else line


def barred_actions(session: Session) -> dict[str, str]:
    """The actions on offer that have no legal move, each with the reason."""
    moves = session.state.moves()
    legal = {move.action for move in moves}
    barred = {}
    for name in offered_actions(session):
        if name not in legal:
            try:
                barred[name] = _with_values(why_not(moves, name))
            except RuleError as error:  # nobody asked for this text, so a fault in it needn't end the game
                barred[name] = f"The reason can't be given, because a rule failed: {session.readable(error)}"
    return barred


def _with_values(refusal: Refusal) -> str:
    """A reason that quotes its condition gets the values in it. One in the designer's own words needs none."""
    if not (refusal.values and refusal.span and f"`{refusal.span.text}`" in refusal.reason):
        return refusal.reason
    values = " and ".join(f"`{part}` is {value}" for part, value in refusal.values)
    return f"{refusal.reason} Here {values}."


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
    return [_with_values(refusal) if isinstance(refusal, Refusal) else str(error)]


def _help(session: Session, name: str) -> list[str]:
    if name:
        return _about(session, name)
    return [f"{request.usage:<17} {request.text}" for request in usable_requests(session).values()]


def _about(session: Session, name: str) -> list[str]:
    if not name:
        raise IllegalMove("Say what you want to know about: a piece, a cell, a zone, an action or a rule.")
    return about_name(session.scene(), name) or [f"Nothing here is called `{name[:40]}`."]


def _undo(session: Session, rest: str) -> list[str]:
    if rest.casefold() not in ("", "peek"):
        raise IllegalMove("Type `undo`, or `undo peek`. Each takes back one decision.")
    return [session.undo(may_peek=bool(rest) or bool(session.debugger))]


def _save(session: Session, name: str) -> list[str]:
    if name:
        path = _typed_path(name)
        if session.path is None or path.resolve() != session.path.resolve():
            session.match.save_to(path, session.seats)
    return [f"Every move is saved in {session.path}."]


def _typed_path(name: str) -> Path:
    try:
        path = Path(name.strip("\"'")).expanduser()
        path.resolve()
    except (RuntimeError, ValueError):
        raise IllegalMove("That can't be the name of a file.") from None
    return path


def _scenario(session: Session, name: str) -> list[str]:
    from rulewright.records.scenario import write_scenario

    if not name:
        raise IllegalMove("Say where to write it, as in `scenario tests/odd-case.yaml`.")
    path = _typed_path(name)
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise IllegalMove("End its name in .yaml, or `rulewright test` won't find it.")
    write_scenario(session.match, len(session.match.steps), path)
    return [f"Wrote {name}."]


def _reveal(session: Session, _: str) -> list[str]:
    assert session.debugger
    session.debugger.shows_all = not session.debugger.shows_all
    return ["Everything is shown." if session.debugger.shows_all else "Secrets are hidden again."]


def _where(session: Session, _: str) -> list[str]:
    return where(session.state)


def _eval(session: Session, expression: str) -> list[str]:
    if not expression:
        raise IllegalMove("Give an expression, as in `eval count(ZONE)`.")
    return [evaluated(session.state, expression)]


def _do(session: Session, statement: str) -> list[str]:
    if not statement:
        raise IllegalMove("Give a step to run, as in `do shuffle ZONE`.")
    session.match.do(statement)
    return []


def _reload(session: Session, rest: str) -> list[str]:
    if rest.casefold() not in ("", "anyway"):
        raise IllegalMove("Type `reload`, or `reload anyway`.")
    return [session.reload(may_cut=bool(rest))]


def _log(session: Session, _: str) -> list[str]:
    return [line.text for line in told(session.match, session.viewer)]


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
    "save": Request("save [FILE]", "Say where the game is saved, or go on in a new file.", _save),
    "quit": Request("quit", "Leave. `rulewright resume` goes on from here."),
    "reveal": Request("reveal", "Show everything, or only what your seat sees.", _reveal, needs_debugger=True),
    "where": Request("where", "The place in the flow.", _where, needs_debugger=True),
    "eval": Request("eval EXPRESSION", "Work an expression out.", _eval, needs_debugger=True),
    "do": Request("do STEP", "Run a step, such as `move X to Y`.", _do, needs_debugger=True),
    "reload": Request("reload", "Go on under the edited rules.", _reload, needs_debugger=True),
    "scenario": Request("scenario FILE", "Write the last move as a scenario test.", _scenario, needs_debugger=True),
}
