"""Tells why things happened: each rule that was considered, whether its condition held, and what changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Any

from rulewright.checking.coverage import bodies
from rulewright.compiler.lowered import Probe
from rulewright.language import slots
from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import Type
from rulewright.model import ir
from rulewright.model.reach import Reach, calls
from rulewright.model.traits import Trait, applies
from rulewright.problems import RuleError, Span
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, evaluator_of
from rulewright.spelling import listing

_MOST_LINES = 2_000  # between two takings: a loop that never ends must not fill the memory
_MOST_CHANGES = 12
_MOST_NAMED = 13
Owner = tuple[str, str]  # a kind of definition, and its name


class Tracer:
    """An observer for `start_witnessed`. It sees as a referee does, so its lines give secrets away."""

    probes = frozenset("phase turn action effect ending step branch considered rule locals".split())  # noqa: SIM905

    def __init__(self, game: Game) -> None:
        self.checked, self.evaluator = checked_of(game), evaluator_of(game)
        ruleset = self.checked.ruleset
        self._hooks = {hook.rule: hook for hook in ruleset.hooks}
        self._owners: dict[Span, Owner] = {}
        self._callees: dict[Owner, set[str]] = {}
        for kind, name, steps in bodies(ruleset):
            parts = list(ir.walk(*steps))
            self._owners |= {part.span: (kind, name) for part in parts if isinstance(part, ir.Step)}
            self._callees.setdefault((kind, name), set()).update(callee for _, callee in calls(parts))
        self._reach = Reach(ruleset)
        self._hooked = {target: {hook.rule for hook in hooks} for target, hooks in self._reach.hooks.items()}
        files = {span.file.name for span in self._owners} | {hook.span.file.name for hook in ruleset.hooks}
        self._namesakes = Counter(PurePath(name).name for name in files)
        self._lines: list[tuple[str, str]] = []
        self._open: list[Owner] = []
        self._adjusts: dict[str, list[int]] = {}  # by rule, how often it failed and held
        self._live: Slots | None = None  # the table that play is changing
        self._before: Slots = []  # that table at the last line
        self._left_out = 0
        self._bound: dict[ir.Local, Any] = {}  # the locals of the probe that comes next

    def __call__(self, s: Slots, probe: Probe, value: Any) -> None:
        if probe.kind == "locals":
            self._bound = value
        elif probe.kind == "considered" and self._hooks[probe.name].kind == "adjusts":
            tally = self._adjusts.setdefault(probe.name, [0, 0])
            tally[bool(value)] += 1
        elif len(self._lines) >= _MOST_LINES:
            self._left_out += 1
        elif probe.kind in self.probes:
            self._note_changes(s)
            self._note(s, probe, value)

    def take(self) -> list[str]:
        """The lines since the last taking, each starting with the file and line that it is about."""
        if self._live is not None and not self._left_out:
            self._note_changes(self._live)
        self._open.clear()
        if self._left_out:
            self._lines.append(("", f"... and {self._left_out:,} more"))
        for name, (failed, held) in self._adjusts.items():
            targets = listing([f"`{target}`" for target in self.checked.ruleset.rules[name].targets])
            times = f"{held} of {held + failed} times" if held else f"not once in {failed}"
            self._add(self._hooks[name].span, f"rule {name} adjusts {targets}: {times}")
        width = max((len(place) for place, _ in self._lines), default=0)
        lines = [f"{place:<{width}}  {text}" for place, text in self._lines]
        self._lines, self._adjusts, self._live, self._left_out = [], {}, None, 0
        return lines

    def _add(self, span: Span | None, text: str) -> None:
        place = ""
        if span and span.file.name:
            path = PurePath(span.file.name)
            place = f"{path.name if self._namesakes[path.name] < 2 else '/'.join(path.parts[-2:])}:{span.line}"
        self._lines.append((place, "  " * min(len(self._open), 12) + text))

    def _note(self, s: Slots, probe: Probe, value: Any) -> None:
        kind, name, span = probe.kind, probe.name, probe.span
        if kind in ("phase", "turn", "ending"):
            self._open.clear()
            turn = f"turn {s[slots.TURNS]} of {name}: Seat {(s[slots.ACTIVE] or 0) + 1}"
            self._add(span, turn if kind == "turn" else f"{kind} {name}")
            self._open.append(("phase", name))
        elif kind in ("action", "effect"):
            self._return_to(lambda owner: name in self._callees.get(owner, ()))
            taken = {local: held for local, held in self._bound.items() if local is not ir.ME}
            given = [f"{local.name} is {self._shown(s, local.type, held)}" for local, held in taken.items()]
            self._add(span, f"{kind} {name}: {', '.join(given)}" if given else f"{kind} {name}")
            self._open.append((kind, name))
        elif kind == "considered":
            self._return_to(lambda owner: name in self._hooked.get(owner[1], ()))
            self._add(span, self._considered(s, probe, value))
        elif kind == "rule":
            hook = self._hooks[name]
            if hook.when_settled:
                self._open.clear()
                self._add(span, f"rule {name} runs, now that things have settled")
            self._open.append((kind, name))
        else:
            owner = self._owners.get(span)
            self._return_to(lambda other: other == owner, owner)
            verdict = f": {'yes' if value else 'no'}{self._because(s, probe)}" if kind == "branch" else ""
            self._add(span, f"{name} {span.text}{verdict}".lstrip() if owner or verdict else f"set up: {span.text}")

    def _return_to(self, fits: Callable[[Owner], bool], resumed: Owner | None = None) -> None:
        """Probes tell of beginnings only, so what has finished is told by whose turn it is to speak."""
        while self._open and not fits(self._open[-1]):
            self._open.pop()
        if resumed and not self._open:
            self._add(None, f"{resumed[0]} {resumed[1]} goes on")
            self._open.append(resumed)

    def _considered(self, s: Slots, probe: Probe, held: bool) -> str:
        hook = self._hooks[probe.name]
        verdict = "falls due" if held and hook.when_settled else "applies" if held else "doesn't apply"
        return f"rule {probe.name} {verdict}{self._because(s, probe, quote=True)}"

    def _because(self, s: Slots, probe: Probe, quote: bool = False) -> str:
        """The part of a condition that settled it, with the values in it."""
        condition, bound = probe.value, dict(self._bound)

        def value(expr: ir.Expr) -> Any:
            return self.evaluator.evaluate(expr, s, bound)

        # Working chance out again would give another result than the one that counted.
        if condition is None or isinstance(condition, ir.Const) or self._reach.find([condition], ir.is_chance):
            return ""
        try:
            while isinstance(condition, ir.Let | ir.Logic):
                if isinstance(condition, ir.Let):
                    bound[condition.local], condition = value(condition.value), condition.body
                else:
                    went_on = value(condition.left) == (condition.operator == "and")
                    condition, quote = condition.right if went_on else condition.left, True
            if any(isinstance(part, ir.Address) and part.base == slots.PHASE for part in ir.walk(condition)):
                return f" (the phase is {self.checked.phase_name(s)})"
            facts = [f"`{condition.span.text}` is {'true' if value(condition) else 'false'}"] if quote else []
            while applies(condition, Trait.NEGATES):
                condition = condition.args[0]
            for part in condition.args if isinstance(condition, ir.Apply | ir.Use) else ():
                if not isinstance(part, ir.Const) and part.span.text not in ("", condition.span.text):
                    facts.append(f"{part.span.text} is {self._shown(s, part.type, value(part))}")
        except RuleError:
            return ""
        return f" ({'; '.join(facts)})" if facts else ""

    def _shown(self, s: Slots, type_: Type, value: Any) -> str:
        text = self.checked.wording.value(s, type_, value)
        return text if len(text) <= 60 else f"{text[:57]}..."

    def _note_changes(self, s: Slots) -> None:
        if s is self._live:
            changes = list(self._changes(self._before, s))
            more = len(changes) - _MOST_CHANGES
            if more > 0:
                changes[_MOST_CHANGES:] = [f"and {more} more changes"]
            for change in changes:
                self._add(None, f"  => {change}")
        self._live, self._before = s, s[:]

    def _changes(self, old: Slots, s: Slots) -> Iterator[str]:
        table, wording = self.checked.table, self.checked.wording
        changed = [slot for slot in range(WHERE, len(s)) if s[slot] is not old[slot] and s[slot] != old[slot]]
        for slot in changed:
            if slot in table.zone_at:
                sources: dict[int, list[int]] = {}
                for piece in s[slot]:
                    if old[WHERE + piece] != slot:
                        sources.setdefault(old[WHERE + piece], []).append(piece)
                for source, pieces in sources.items():
                    yield f"{self._named(pieces)}: {wording.zone(old, source)} -> {wording.zone(s, slot)}"
                if not sources and len(s[slot]) == len(old[slot]):
                    yield f"{wording.zone(s, slot)} is in a new order"
            elif counter := table.counter_at.get(slot):
                whose = f"{wording.subject(s, counter, slot)}'s " if counter.per else ""
                was, now = (self._shown(s, counter.type, one[slot]) for one in (old, s))
                yield f"{whose}{counter.name}: {was} -> {now}"
            elif table.facing and slot >= table.facing:
                piece = slot - table.facing
                if old[WHERE + piece] == s[WHERE + piece]:
                    yield f"{wording.label(piece)} is face {'up' if s[slot] else 'down'}"
        if s[slots.ORDER] != old[slots.ORDER]:
            yield f"turn_order: {', '.join(f'Seat {seat + 1}' for seat in s[slots.ORDER])}"

    def _named(self, pieces: list[int]) -> str:
        labels = ", ".join(map(self.checked.wording.label, pieces[:_MOST_NAMED]))
        return f"{labels} and {len(pieces) - _MOST_NAMED} more" if len(pieces) > _MOST_NAMED else labels
