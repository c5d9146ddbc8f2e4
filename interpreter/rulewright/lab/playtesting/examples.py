"""Saves the games that show a finding, for `replay`."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from rulewright.lab.playtesting.games import RANDOM, GameNotes
from rulewright.lab.playtesting.luck import LuckRecord
from rulewright.language import chance
from rulewright.language.chance import Script
from rulewright.language.slots import MOVES
from rulewright.problems import RuleError
from rulewright.records import Match
from rulewright.records.record import RecordedStep, script_of
from rulewright.records.saving import as_line
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, engine_of
from rulewright.source.files import write_whole


def save_example(game: Game, notes: GameNotes, options: Mapping[str, object], folder: Path, title: str) -> Path | None:
    """The name ends in a hash of what the file holds, so no other is ever replaced. None if the game can't begin."""
    try:
        scripts = _scripts(game, notes)
        match = Match.begin(game, notes.fixture.seed, options=options, script=scripts.get(0))
    except RuleError:
        return None
    failed = []
    for step, pick in enumerate(notes.picks, 1):
        move = match.state.moves()[pick]
        try:
            match.play(move, scripts.get(step))
        except RuleError as error:
            entry = {"n": step} | RecordedStep(match.state.seat, str(move)).as_json()
            failed = [as_line(entry | {"failed": error.problem.message})]
            break
    teams = checked_of(game).ruleset.side_of
    players = [notes.fixture.players[sorted(set(teams)).index(team)] for team in teams]
    lines = [*match.lines([one if isinstance(one, str) else RANDOM for one in players]), *failed]
    data = "".join(f"{line}\n" for line in lines).encode("utf-8")
    path = (
        folder / f"{re.sub(r'[^0-9A-Za-z]+', '-', title)[:80].strip('-')}-{hashlib.sha256(data).hexdigest()[:6]}.jsonl"
    )
    with suppress(FileExistsError):
        write_whole(path, data, replace=False)
    return path


def _scripts(game: Game, notes: GameNotes) -> dict[int, Script]:
    """What chance gave at each step that was rigged, by the names that the pieces have in this game."""
    engine, luck, scripts = engine_of(game), LuckRecord(notes.fixture.rigging), {}
    model, rigged = engine.forward_model(), {step for step, _ in notes.fixture.rigging}
    s = model.opening(chance.seeded(notes.fixture.seed))
    for luck.step in range(min(max(rigged, default=-1), len(notes.picks)) + 1):
        move = s[MOVES][notes.picks[luck.step - 1]] if luck.step else None
        outcomes = engine.witnessed.apply(s, move, model, witness_of=luck.witness)
        if luck.step in rigged:
            scripts[luck.step] = script_of(outcomes.as_json(), lenient=True)
    return scripts
