"""What can be typed besides a move. The table and the plain prompt take the same words."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from rulewright.problems import IllegalMove, RuleError, RulesetError
from rulewright.runtime.moves import Moves
from rulewright.runtime.refusals import why_not
from rulewright_cli.output import Styled
from rulewright_cli.playing import bench
from rulewright_cli.playing.describing import about_name
from rulewright_cli.playing.sitting import Peek, Sitting, told
from rulewright_cli.problems import Line, problem_lines

# What a typed line can come to, short of a bug.
REFUSALS = (IllegalMove, RulesetError, RuleError, OSError)
_STYLE = re.compile("\x1b\\[[0-9;]*m")


class Request(NamedTuple):
    usage: str
    text: str
    run: Callable[[Sitting, str], list[str]] | None = None  # None where each front end has its own way
    needs_bench: bool = False


def split_request(sitting: Sitting, line: str) -> tuple[str, str] | None:
    """A request's name and the rest of the line. An action of the same name comes first, unless `/` leads."""
    word, _, rest = line.strip().partition(" ")
    name = word.casefold().removeprefix("/")
    name = _ALIASES.get(name, name)
    offered = {action.casefold() for action in offered_actions(sitting)}
    return (name, rest.strip()) if name in REQUESTS and word.casefold() not in offered else None


def answer(sitting: Sitting, name: str, rest: str) -> list[str]:
    request = REQUESTS[name]
    if request.needs_bench and not sitting.bench:
        raise IllegalMove(f"`{name}` is for designers. Start or resume the game with --debug.")
    assert request.run
    return request.run(sitting, rest)


def offered_actions(sitting: Sitting) -> list[str]:
    state = sitting.state
    entries = () if state.over else state._engine.site(state._slots).entries
    return list(dict.fromkeys(action.name for _, action, _ in entries))


def in_full(moves: Moves, line: str, begun: Sequence[str] = ()) -> str:
    """What was typed, after the words that go without saying: those chosen already, or the only action there is."""
    actions = {move.action for move in moves}
    for start in ([], begun, actions if len(actions) == 1 else []):
        if moves.naming.matches(whole := " ".join([*start, line]), prefixes=True):
            return whole
    return line


def barred_actions(sitting: Sitting) -> dict[str, str]:
    """The actions on offer that have no legal move, each with the reason."""
    moves = sitting.state.moves()
    legal = {move.action for move in moves}
    return {name: why_not(moves.naming, name).reason for name in offered_actions(sitting) if name not in legal}


def explained(error: Exception) -> list[str]:
    if isinstance(error, RuleError):
        notes = [("value", f"{name} is {value}") for name, value in error.values.items()]
        return _unstyled(problem_lines(error.problem, notes + [("during", link) for link in error.chain]))
    if isinstance(error, RulesetError):
        errors = [problem for problem in error.problems if problem.severity == "error"]
        return _unstyled(line for problem in errors for line in problem_lines(problem))
    if isinstance(error, OSError):
        return [f"`{error.filename}`: {error.strerror}."]
    return [f"{error}{' `undo peek` does it anyway, and the record says so.' * isinstance(error, Peek)}"]


def _unstyled(lines: Iterable[Line]) -> list[str]:
    return ["".join(_STYLE.sub("", part) if isinstance(part, Styled) else part for part in line) for line in lines]


def _help(sitting: Sitting, name: str) -> list[str]:
    if name:
        return _about(sitting, name)
    usable = [request for request in REQUESTS.values() if sitting.bench or not request.needs_bench]
    return [f"{request.usage:<17} {request.text}" for request in usable]


def _about(sitting: Sitting, name: str) -> list[str]:
    if not name:
        raise IllegalMove("Say what you want to know about: a piece, a cell, a zone, an action or a rule.")
    return about_name(sitting.scene(), name) or [f"Nothing here is called `{name[:40]}`."]


def _undo(sitting: Sitting, rest: str) -> list[str]:
    if rest.casefold() not in ("", "peek"):
        raise IllegalMove("Type `undo`, or `undo peek`. Each takes back one decision.")
    return [sitting.undo(may_peek=bool(rest) or bool(sitting.bench))]


def _save(sitting: Sitting, name: str) -> list[str]:
    if name and (path := _typed_path(name)).resolve() != (sitting.path and sitting.path.resolve()):
        sitting.match.save_to(path, sitting.seats)
    return [f"Every move is saved in {sitting.path}."]


def _typed_path(name: str) -> Path:
    try:
        path = Path(name.strip("\"'")).expanduser()
        path.resolve()
    except (RuntimeError, ValueError):
        raise IllegalMove("That can't be the name of a file.") from None
    return path


def _scenario(sitting: Sitting, name: str) -> list[str]:
    from rulewright.records.scenario import write_scenario

    if not name:
        raise IllegalMove("Say where to write it, as in `scenario tests/odd-case.yaml`.")
    write_scenario(sitting.match, len(sitting.match.steps), _typed_path(name))
    return [f"Wrote {name}."]


def _reveal(sitting: Sitting, _: str) -> list[str]:
    assert sitting.bench
    sitting.bench.shows_all = not sitting.bench.shows_all
    return ["Everything is shown." if sitting.bench.shows_all else "Secrets are hidden again."]


def _do(sitting: Sitting, statement: str) -> list[str]:
    if not statement:
        raise IllegalMove("Give a step to run, as in `do shuffle ZONE`.")
    sitting.match.do(statement)
    return []


def _reload(sitting: Sitting, rest: str) -> list[str]:
    return [sitting.reload(may_cut=rest.casefold() == "anyway")]


def _log(sitting: Sitting, _: str) -> list[str]:
    return [line.text for line in told(sitting.match, sitting.viewer)]


_ALIASES = {"?": "help", "exit": "quit", "q": "quit", "table": "look", "=": "eval"}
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
    "reveal": Request("reveal", "Show everything, or only what your seat sees.", _reveal, True),
    "where": Request("where", "The place in the flow.", lambda sitting, _: bench.where(sitting.state), True),
    "eval": Request(
        "eval EXPRESSION", "Work an expression out.", lambda sitting, text: [bench.evaluated(sitting.state, text)], True
    ),
    "do": Request("do STEP", "Run a step, such as `move X to Y`.", _do, True),
    "reload": Request("reload", "Go on under the edited rules.", _reload, True),
    "scenario": Request("scenario FILE", "Write the last move as a scenario test.", _scenario, True),
}
