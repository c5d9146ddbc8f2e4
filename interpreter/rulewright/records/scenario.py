"""Turns a moment of a match into a scenario test, which is run before it is handed over."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from rulewright.language import slots
from rulewright.language.chance import KINDS
from rulewright.language.editions import LATEST
from rulewright.problems import IllegalMove, Problems, RuleError, RulesetError
from rulewright.records.match import Match
from rulewright.records.record import Json, RecordedStep
from rulewright.records.snapshot import counters_of, table_of, zones_of
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, engine_of, in_edition, slots_of
from rulewright.runtime.state import State
from rulewright.scenarios.runner import Mismatch, ScenarioRunner
from rulewright.source import check_schema, parse_text
from rulewright.source.files import write_whole
from rulewright.source.nodes import as_map
from rulewright.source.trees import plain

_FURTHEST_BACK = 40
_LONGEST_LIST = 12


def write_scenario(match: Match, at: int, path: Path) -> None:
    """Raises FileExistsError rather than write over a file."""
    write_whole(path, scenario_text(match, at).encode(), replace=False)


def scenario_text(match: Match, at: int) -> str:
    """A test that makes step `at`, and expects what it did.

    A position can't say where in a turn the flow is, so this looks back for the latest one that leads to the
    same table. Failing that, the test plays the game from its beginning.
    """
    game = in_edition(match.game, LATEST)  # as `test` will run it
    decks = checked_of(game).ruleset.decks
    # Only the position that the game began from would have the same cards set aside.
    back = 0 if decks and decks.set_aside else _FURTHEST_BACK
    for start in [*range(at - 1, max(-1, at - 1 - back), -1), None]:
        text = yaml.dump(_scenario(match, start, at), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)
        if _leads_to(game, text, match.states[at]):
            return text
    raise IllegalMove("No scenario that was tried leads to this moment.")


def _leads_to(game: Game, text: str, expected: State) -> bool:
    problems = Problems()
    try:
        node = parse_text("the scenario", text, problems)
        problems.raise_errors()
        check_schema(node, "scenario", problems)
        playing = ScenarioRunner(as_map(node), lambda *_: None, {})
        playing.play(game, None, frozenset())
    except (Mismatch, IllegalMove, RuleError, RulesetError):
        return False
    found, checked = playing.state, checked_of(game)
    return (
        table_of(checked, slots_of(found)) == table_of(checked, slots_of(expected))
        and found.moves() == expected.moves()
    )


def _scenario(match: Match, start: int | None, at: int) -> Json:
    """`start` is the moment that it is given, or None for the beginning of the game."""
    setup, steps, ids = match.setup, match.steps[start:at], match.setup.layer_ids
    body: Json = {
        "name": f"After {steps[-1].text}" if steps else "The start of a game",
        "players": setup.players,
        "options": setup.options,
        "with": ids[ids.index(match.game.id) + 1 :],
        "prefer": checked_of(match.game).assembly.preferred,
        "decks": match.setup.decks,
    }
    chances = [step.chance for step in steps]
    if start is None:
        chances.insert(0, setup.chance)
        body["given"] = setup.position and _data(setup.position)
    else:
        body["given"] = _position(match.states[start])
    for kind in KINDS:
        body[kind] = [outcome for chance in chances for outcome in chance.get(kind, ())]
    body["steps"] = [*_played(steps), *_expectations(match.states[at - 1] if at else None, match.states[at])]
    return {key: value for key, value in body.items() if value}


def _played(steps: list[RecordedStep]) -> Iterator[Json]:
    """The moves that lead up to the last share a line, and the last has its own."""
    for is_by_hand, run in groupby(steps[:-1], lambda step: step.seat is None):
        if is_by_hand:
            yield from ({"do": _data(step.text)} for step in run)
        else:
            yield {"play": [step.text for step in run]}
    for last in steps[-1:]:
        yield {"do": _data(last.text)} if last.seat is None else {"play": last.text}


def _position(state: State) -> Json:
    checked, s, opening = checked_of(state), slots_of(state), engine_of(state).opening
    position: Json = {"phase": checked.phase_name(s)}
    if s[slots.ACTIVE] is not None:
        position["active"] = s[slots.ACTIVE] + 1
    zones, counters = zones_of(checked, opening), counters_of(checked, opening)
    position |= {key: pieces for key, pieces in zones_of(checked, s).items() if pieces and pieces != zones[key]}
    return position | {key: value for key, value in counters_of(checked, s).items() if value != counters.get(key)}


def _expectations(before: State | None, state: State) -> Iterator[Json]:
    checked, opening = checked_of(state), engine_of(state).opening
    was, now = table_of(checked, slots_of(before) if before else opening), table_of(checked, slots_of(state))
    changed = {key: value for key, value in now.items() if value != was.get(key)}
    long = {key: value for key, value in changed.items() if isinstance(value, list) and len(value) > _LONGEST_LIST}
    if exact := {key: value for key, value in changed.items() if key not in long}:
        yield {"expect": exact}
    yield from ({"expect": f"count({key}) == {len(value)}"} for key, value in long.items())
    if result := state.result:
        facts = {"ending": result.ending, "outcome": result.outcome, "winners": result.winners}
        yield {"result": facts | ({"scores": list(result.scores.values())} if result.scores else {})}
        return
    yield {"asked": state.seat}
    if len(moves := state.moves()) <= _LONGEST_LIST:
        yield {"moves": [str(move) for move in moves]}
    else:
        yield {"offered": list(dict.fromkeys(move.action for move in moves))}


def _data(text: str) -> Any:
    return plain(parse_text("saved", text, Problems()))


class _Dumper(yaml.SafeDumper):
    """Writes as the shipped scenarios are written: lists of names in brackets, and no needless quotes."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_data(self, data: Any) -> yaml.Node:
        node = super().represent_data(_unquoted(data) if isinstance(data, str) else data)
        if isinstance(node, yaml.SequenceNode):
            node.flow_style = all(isinstance(item, yaml.ScalarNode) and "(" not in item.value for item in node.value)
        return node


def _unquoted(text: str) -> str | int | bool:
    is_number = text.removeprefix("-").isdecimal() and len(text) < 12 and str(int(text)) == text
    return int(text) if is_number else {"true": True, "false": False}.get(text, text)
