"""Tells when and how often a phase is played, and how its turns go round."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.language import slots
from rulewright.model import ir
from rulewright.model.ruleset import Phase
from rulewright.rulebook.reachability import PartName, Reachability, settled
from rulewright.rulebook.steps import StepReader
from rulewright.rulebook.words import counted, times
from rulewright.source.nodes import Map


class PhaseTiming:
    """Puts into words when a phase is played, how often, and whose turns it has."""

    def __init__(self, reachable: Reachability, reader: StepReader) -> None:
        self.reachable, self.reader = reachable, reader

    def outline(self, phase: Phase, body: Map) -> Iterator[str]:
        """For a phase whose text is trusted with the conditions: how often its parts are played.

        With no parts it is trusted with that too, unless other rules can upset the turns that it promises.
        """
        repeat, turns = body.map("repeat"), body.map("turns")
        if phase.children and "times" in repeat:
            yield f"Play this {'at most ' if 'until' in repeat else ''}{self._times(repeat)}"
        elif phase.children and phase.repeat and "until" not in repeat:
            yield "Repeat this until the game ends"
        if "each" in turns and (phase.children or self._changes_in(phase)):
            yield from self._turns(phase, turns)

    def in_full(self, phase: Phase, body: Map) -> Iterator[str]:
        value, condition = self.reader.value, self.reader.condition
        turns, repeat = body.map("turns"), body.map("repeat")
        if phase.condition and not settled(phase.condition):
            yield f"Play this only if {condition(body.get('if'))}"
        if phase.repeat:
            until = condition(repeat.get("until"))
            if "times" in repeat:
                yield f"Play this {self._times(repeat)}" + (f", or until {until}" if until else "")
            else:
                yield f"Repeat this until {until or 'the game ends'}"
        if phase.turns:
            yield from self._turns(phase, turns)
        for key, lead, read in (
            ("order", "The order is", value),
            ("first", "The first to go is", value),
            ("skip", "You miss your turn if", condition),
            ("until", "The turns stop when", condition),
        ):
            if key in turns:
                yield f"{lead} {read(turns.get(key))}"
        if "extra" in turns:
            owed = value(turns.get("extra"))
            yield f"After a turn, each player in {owed} leaves it and takes an extra turn. Play then goes on in order"
        if turns.flag("aside"):
            yield "These don't count as turns for anything that happens or is reset each turn"

    def _times(self, repeat: Map) -> str:
        count = self.reader.value(repeat.get("times"))
        return times(count) if count.isdecimal() else f"as many times as {count}"

    def _turns(self, phase: Phase, turns: Map) -> Iterator[str]:
        each = self.reader.value(turns.get("each"))
        if not each:
            yield "Players take turns"
            return
        count = counted(int(each), "turn") if each.isdecimal() else f"as many turns as {each}"
        at_most = "at most " if "until" in turns or "skip" in turns else ""
        may_leave_out = "order" in turns or self.reachable.ruleset.sets_turn_order
        player = "player in the turn order" if may_leave_out else "player"
        changes = self._changes_in(phase)
        if slots.ORDER in changes:
            yield f"Only the total of turns is counted. It is {at_most}{count} for each {player} at the start"
            yield "If the order changes, play goes on in the new order, so some may get more turns and others fewer"
        elif changes:
            yield f"Play goes round the turn order {at_most}{times(each) if each.isdecimal() else f'({each}) times'}"
        else:
            still_in = "" if self.reachable.ruleset.out_base is None else " who is still in"
            yield f"Each {player}{still_in} takes {at_most}{count}"
        if slots.UP_NEXT in changes:
            yield "If a rule says who goes next, those passed over lose a turn, and a second turn in a row is an extra"

    def _changes_in(self, phase: Phase) -> set[int]:
        """Which of the slots for `turn_order` and `up_next` a step can set during its turns."""
        reachable = self.reachable
        starts: list[PartName] = [("rules", hook.rule) for hook in reachable.hooks if hook.target == "turn"]
        # Its own `before` and `after` rules run outside its turns.
        starts += [name for name in reachable.uses["phases", phase.name] if name[0] != "rules"]
        changes = set()
        for name in (("phases", phase.name), *reachable.reached_from(starts)):
            for part in reachable.parts(name):
                match part:
                    case ir.Assign(target=ir.Read(address=ir.Address(name="", base=base, index=None))):
                        changes.add(base)
        return changes & {slots.ORDER, slots.UP_NEXT}
