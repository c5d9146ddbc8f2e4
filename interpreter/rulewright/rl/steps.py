"""Numbers every step that a game's moves can be made of, and spells the moves of a decision in those steps.

A *main* step gives one value of one choice of one action. A *detail* tells apart moves that have the same main
steps, such as twins in two places, and is asked for only where it makes a difference.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

from rulewright.language.slots import SEAT, WHERE
from rulewright.language.types import DUE, FLAG, NUMBER, PLAYER, Type
from rulewright.model import ir
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.compiled import CompiledGame
from rulewright.runtime.interface import checked_of, compiled_of, naming_of, slots_of
from rulewright.runtime.state import State
from rulewright.runtime.wording import HIDDEN

SMALL_NUMBERS = range(100)  # these have a step each, where the rules don't fix a choice's numbers in advance
HOST_DEPTH = 3  # pieces can be attached to each other in a circle
NONE = "none"

Spelling = tuple[int, ...]


class StepTable:
    """A game's fixed list of steps. The main steps come first."""

    def __init__(self, compiled: CompiledGame) -> None:
        checked = compiled.checked
        self.names: list[str] = []
        self.numbers: dict[Hashable, int] = {}
        types: dict[Type, None] = {}
        met: Counter[str] = Counter()
        for number, action in enumerate(compiled.all_actions()):
            met[action.name] += 1  # an `ask` is named after its first choice, so names can come again
            name = action.name if met[action.name] == 1 else f"{action.name}#{met[action.name]}"
            if not action.choices:
                self._add((number,), name)
            for at, choice in enumerate(action.choices):
                types[choice.local.type.leaf] = None
                for word in [*_words(checked, choice), NONE, HIDDEN]:
                    self._add((number, at, word), f"{name} {choice.local.name}={word}")
        self.mains = len(self.names)
        for detail in [*_details(checked, types), *(f"digit {digit}" for digit in "0123456789-"), "end"]:
            self._add(detail, detail)

    def _add(self, key: Hashable, name: str) -> None:
        if key not in self.numbers:
            self.numbers[key] = len(self.names)
            self.names.append(name)


def _words(checked: CheckedGame, choice: ir.Choice) -> Iterable[str]:
    """The values of a choice that have a step of their own."""
    type_, wording = choice.local.type.leaf, checked.wording
    if type_.kind == "piece":
        return labels_of(checked, type_.name)
    if type_ == DUE:
        return [hook.rule for hook in wording.waiting_hooks]
    if type_.kind == "zone":
        return []
    values: Iterable[Any] = ()
    if isinstance(choice.among, ir.Const):
        values = [value for _, value in wording.leaves(choice.among.type, choice.among.value)]
    elif type_ in checked.names.domains:
        values = checked.names.domains[type_].values
    elif type_ in (NUMBER, FLAG):
        values = SMALL_NUMBERS if type_ == NUMBER else (False, True)
    return [wording.token(type_, value) for value in values]


def labels_of(checked: CheckedGame, component: str) -> list[str]:
    return [name for name in checked.ruleset.components[component].rows if checked.names.box.in_play(component, name)]


def _details(checked: CheckedGame, chosen: Iterable[Type]) -> Iterable[str]:
    """The details that can be needed to tell pieces, zones and waiting rules apart."""
    ruleset = checked.ruleset
    kinds = {type_.kind for type_ in chosen}
    if not kinds & {"piece", "zone", "due"}:
        return
    hosts = {zone.per.name for zone in ruleset.zones if zone.per and zone.per.kind == "piece"}
    for name in ruleset.components:
        if name in hosts or "due" in kinds:
            yield from (f"{name} {label}" for label in [*labels_of(checked, name), HIDDEN])
    if any(component.per_player for component in ruleset.components.values()):
        yield from (f"of {checked.wording.token(PLAYER, seat)}" for seat in ruleset.all_players)
    yield from (_place(checked, slot) for slot in checked.table.zone_at)


def _place(checked: CheckedGame, slot: int) -> str:
    zone = checked.table.zone_at[slot]
    if slot in checked.table.boxes:  # a waiting rule may be about a piece that has been removed
        return "in no zone"
    if zone.per is None or zone.per.kind == "piece":
        return f"in {zone.name}"
    return f"in {checked.wording.token(zone.per, slot - zone.base)}.{zone.name}"


class Speller:
    """Spells one decision's moves, from no more than their player can see."""

    def __init__(self, steps: StepTable, state: State) -> None:
        self.numbers, self.checked, self.s = steps.numbers, checked_of(state), slots_of(state)
        self.actions = compiled_of(state).actions
        self.moves = naming_of(state.moves()).moves

    def spellings(self) -> list[Spelling]:
        """One for each move, in order. None is the same as another, or the start of another."""
        spellings = []
        counts: Counter[Spelling] = Counter()
        for move in self.moves:
            spelling = self._move(move)
            counts[spelling] += 1
            spellings.append((*spelling, *self._digits(counts[spelling])))
        return spellings

    def _move(self, move: tuple[Any, ...]) -> Spelling:
        choices = self.actions[move[0]].choices
        if not choices:
            return (self.numbers[move[0],],)
        parts = (self._choice(move[0], at, choice.local.type, move[at + 1]) for at, choice in enumerate(choices))
        return sum(parts, ())

    def _choice(self, action: int, at: int, type_: Type, value: Any) -> Spelling:
        if type_.kind != "list":
            return self._value(action, at, type_, value)
        if not value:
            return self._value(action, at, type_, None)
        items = [self._choice(action, at, type_.item, item) for item in value]
        if type_.leaf.kind == "piece":  # a set, whose true order could give hidden faces away
            items.sort()
        return *sum(items, ()), self.numbers["end"]

    def _value(self, action: int, at: int, type_: Type, value: Any) -> Spelling:
        details: Spelling = ()
        if value is None:
            word = NONE
        elif type_.kind == "piece":
            word, details = self._label(value), self._whereabouts(value, 0)
        elif type_.kind == "zone":
            word, details = HIDDEN, self._zone(value, 0)
        elif type_ == DUE:
            (_, word), *about = self.checked.wording.leaves(DUE, value)
            pieces = [piece for kind, piece in about if kind.kind == "piece" and piece is not None]
            details = sum((self._piece(piece, 0) for piece in pieces), ())
        else:
            word = self.checked.wording.token(type_, value)
        if (action, at, word) not in self.numbers:
            word, details = HIDDEN, self._digits(value) if type_ == NUMBER else ()
        return self.numbers[action, at, word], *details

    def _sees(self, piece: int) -> bool:
        return self.checked.table.sees(self.s, self.s[SEAT], piece)

    def _label(self, piece: int) -> str:
        return self.checked.wording.label(piece) if self._sees(piece) else HIDDEN

    def _piece(self, piece: int, depth: int) -> Spelling:
        component = self.checked.ruleset.pieces[piece].component
        return self.numbers[f"{component} {self._label(piece)}"], *self._whereabouts(piece, depth)

    def _whereabouts(self, piece: int, depth: int) -> Spelling:
        slot, owner = self.s[WHERE + piece], self.checked.ruleset.pieces[piece].owner
        place = self._zone(slot, depth)
        if not self._sees(piece):
            return place + (self._digits(self.s[slot].index(piece) + 1) if self.checked.table.ordered[slot] else ())
        return place if owner is None else (*place, self.numbers[f"of {self.checked.wording.token(PLAYER, owner)}"])

    def _zone(self, slot: int, depth: int) -> Spelling:
        host = self.checked.table.host[slot]
        attached_to = () if host is None or depth >= HOST_DEPTH else self._piece(host, depth + 1)
        return self.numbers[_place(self.checked, slot)], *attached_to

    def _digits(self, number: int) -> Spelling:
        return *(self.numbers[f"digit {digit}"] for digit in str(number)), self.numbers["end"]


class PartialMove:
    """A move as far as it has been spelt. It never changes: a step gives a new draft."""

    def __init__(self, mains: int, left: dict[int, Spelling], taken: Spelling = ()) -> None:
        self.mains, self.taken = mains, taken
        while True:
            # A spelling ends with a detail, so a move whose spelling has run out is the only one left.
            self.options = sorted({spelling[0] for spelling in left.values() if spelling})
            if len(self.options) != 1 or self.options[0] < mains:
                break
            left = {at: spelling[1:] for at, spelling in left.items()}
        self.left = left  # the moves that it can still become, by their place in the list, and what remains of each

    @property
    def move(self) -> int | None:
        """The move's place in the list, once it is whole."""
        return None if self.options else next(iter(self.left), None)

    def after(self, step: int) -> PartialMove:
        left = {at: spelling[1:] for at, spelling in self.left.items() if spelling[0] == step}
        return PartialMove(self.mains, left, (*self.taken, step))


def first_draft(steps: StepTable, state: State) -> PartialMove:
    return PartialMove(steps.mains, dict(enumerate(Speller(steps, state).spellings())))
