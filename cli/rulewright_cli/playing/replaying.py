"""A saved game to look through: under its own rules or edited ones, from one seat or with everything shown."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from rulewright.problems import IllegalMove, RuleError
from rulewright.records import Match, Record
from rulewright.records.differing import first_difference
from rulewright.records.record import fingerprint
from rulewright_cli import output
from rulewright_cli.playing.bench import Source
from rulewright_cli.playing.printing import say, say_result, say_table, say_told
from rulewright_cli.playing.scene import Scene
from rulewright_cli.playing.sitting import broken_invariant, told


class Replay:
    def __init__(self, record: Record, seat: int | None = None, edited: Source | None = None) -> None:
        self.record, self.seat, self.is_edited = record, seat, edited is not None
        self.match = original = Match.of(record)
        self.divergence = self.difference = None
        if edited:
            self.match, self.divergence = original.under(edited.load(), edited.options)
            self.difference = first_difference(original, self.match, self.divergence)

    @property
    def viewer(self) -> int:
        return self.match.game._engine.table.referee if self.seat is None else self.seat - 1

    def name_of(self, seat: int) -> str:
        return f"Seat {seat} ({self.record.seats[seat - 1]})"

    def fault(self, at: int) -> RuleError | None:
        """The fault with which the game stopped, if it did and `at` is its last moment."""
        if at < len(self.match.steps):
            return None
        if self.record.failed and not self.divergence:
            try:
                self.match.state.copy().play(self.record.failed.text)
            except RuleError as error:
                return error
            except IllegalMove:
                pass  # edited rules needn't allow it
        return broken_invariant(self.match.state)

    def notes(self) -> Iterator[str]:
        """What a reader should know besides the moves."""
        record = self.record
        if record.undos:
            peeks = output.counted(record.peeks, "peek")
            yield f"This game had {output.counted(record.undos, 'undo')}, with {peeks}."
        if record.debugged:
            yield "This game was played with --debug or --trace."
        if self.difference:
            at = self.difference.at
            yield f"The edited rules first differ {f'after move {at}' if at else 'before the first move'}:"
            yield from (f"  {fact}" for fact in self.difference.facts)
        elif self.is_edited:
            yield "The edited rules make no difference to this game."
        if self.divergence:
            at, reason = self.divergence
            yield f"They can't follow move {at + 1}, `{record.steps[at].text}`: {reason}"

    def say(self, at: int) -> None:
        """Prints the game up to that moment, and the table as it then stood."""
        match = self.match
        players = ", ".join(map(self.name_of, range(1, match.game.players + 1)))
        say(f"{self._title()}: {players}", bold=True)
        numbered = 0
        for line in told(match, self.viewer, stop=at + 1):
            if line.at > numbered and line.kind in ("move", "bench"):
                line = line._replace(kind="move", text=f"{line.at}. {line.text}")
            numbered = line.at
            say_told([line])
        state = match.states[at]
        say_table(Scene(state, self.viewer), self.name_of)
        if state.result:
            say_result(state.result)
        else:
            say(f"Seat {state.seat} is to move.", bold=True)
        say(*self.notes())

    def _title(self) -> str:
        game = self.match.game
        layers = game._engine.assembly.layers
        own = [layer.id for layer in layers].index(game.id)
        laid_on = ", ".join(layer.name for layer in layers[own + 1 :])
        return f"{game.name} {game.version} with {laid_on}" if laid_on else f"{game.name} {game.version}"

    def as_json(self, at: int) -> dict[str, Any]:
        match, record, result = self.match, self.record, self.match.states[at].result
        fault = self.fault(at)
        steps = [self._step(number) for number in range(1, at + 1)]
        document = {
            "game": match.game.id,
            "version": match.game.version,
            "hash": fingerprint(match.setup.frozen["rules"]),
            "seats": record.seats,
            "options": match.setup.options,
            "opening": [line.text for line in told(match, self.viewer, stop=1)],
            "moves": [step for step in steps if "move" in step],
            "by_hand": [step for step in steps if "do" in step],
            "result": result and asdict(result),
            "undos": record.undos,
            "peeks": record.peeks,
            "debug": record.debugged,
            "fault": fault and fault.problem.as_json(),
        }
        if self.is_edited:
            first, last = self.difference, self.divergence
            document["difference"] = first and {"after": first.at, "facts": first.facts}
            document["stopped"] = last and {"number": last.at + 1, "reason": last.reason}
        return document

    def _step(self, number: int) -> dict[str, Any]:
        step, lines = self.match.steps[number - 1], told(self.match, self.viewer, number, number + 1)
        shown = step.as_json()
        if self.seat is not None and step.seat is not None:
            seen = next((line.text for line in lines if line.kind == "move"), "").partition(": ")[2] or "?"
            shown = {"seat": step.seat, "move": step.text if step.seat == self.seat else seen}
        return {"number": number, **shown, "log": [line.text for line in lines]}
