"""Which pieces are the same choice to a player, for native code. `twins.py` has the CPython form, and the reasons."""

from __future__ import annotations

from typing import Any

from rulewright.backends.native.bodies.lists import strain
from rulewright.language import slots
from rulewright.language.builtins.flow import Record
from rulewright.language.portable import Reserved, is_reference, portable
from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import DUE
from rulewright.runtime.sight import Sight, place_in_pile, sees
from rulewright.runtime.twins import Twins, is_ledger

_ANY_PLACE = 1  # among the places asked of a zone; the others are its ends, 0 and -1
_EVERYONE = -1
_STAMP, _VIEWER, _MET, _MENTIONS, _HAS_BLIND = range(5)


class Identifying:
    """What `Twins` knows, as lists, and what has been worked out since `begin_identifying`."""

    def __init__(self, twins: Twins, sight: Sight) -> None:
        table, ruleset, self.sight, self.layout = twins.table, twins.ruleset, sight, sight.layout
        components = [piece.component for piece in ruleset.pieces]

        def bases(things: dict[str, list[Any]], public_only: bool = False) -> list[list[int]]:
            by_name = {
                name: [one.base for one in some if not public_only or one.seen_by == "everyone"]
                for name, some in things.items()
            }
            return [by_name[name] for name in components]

        # By piece
        self.faces, self.has_twin = table.faces, twins.has_twin
        self.is_copy = [table.twins[face].bit_count() > 1 for face in table.faces]  # whatever the edition
        self.zones_on, self.counters_on = bases(table.zones_on), bases(table.counters_on)
        self.public_counters_on = bases(table.counters_on, public_only=True)
        has_twins = any(twins.has_twin)
        self.named = [twins.named.get(piece) if has_twins else None for piece in range(len(components))]
        # By slot
        asked = {
            zone: [_ANY_PLACE if end is None else end for end in ends] for zone, ends in twins.places_asked.items()
        }
        self.places_asked = [asked.get(table.zone_at.get(slot), []) for slot in range(ruleset.size)]  # type: ignore[arg-type]
        # Each counter that holds pieces: its slot, the piece that must be in sight or -1, and the viewers who see it.
        self.naming = [
            (slot, at, _EVERYONE) if is_on_piece and is_secret else (slot, -1, seers if is_secret else _EVERYONE)
            for counter in twins.counters
            if not is_ledger(counter)
            for is_on_piece, is_secret in [(counter.per and counter.per.kind == "piece", counter.seen_by != "everyone")]
            for at, slot in ((slot - counter.base, slot) for slot in counter.slots)
            for seers in [table.seers(counter, table.holders(counter, at))]
        ]
        self.ledgers = [counter.base for counter in twins.counters if is_ledger(counter)]
        # By the tag of a frame or of a waiting rule, the fields that hold pieces, or waiting rules if they are negated.
        self.in_frames = [
            [-at if local.type.leaf == DUE else at for at, local in twins.locals_with_pieces(block.number)]
            for block in twins.compiled.blocks
        ]
        self.in_due = [twins.fields_with_pieces(hook) for hook in twins.checked.wording.waiting_hooks]

        count = len(components)
        self.now = Reserved("identifying", 5)
        self.met = Reserved("pieces met", count)
        self.stamps, self.kinds = Reserved("identity stamps", count), Reserved("kinds", count)
        self.identities = Reserved("identities", count)  # 0 until it is needed


@portable
def begin_identifying(known: Identifying, viewer: int) -> None:
    known.now[_STAMP] += 1
    known.now[_VIEWER] = viewer
    known.now[_MET] = 0
    known.now[_MENTIONS] = 0
    known.now[_HAS_BLIND] = 0


@portable
def has_met_blind(known: Identifying) -> bool:
    has_met: bool = known.now[_HAS_BLIND] == 1
    return has_met


@portable
def kind_of(s: Slots, known: Identifying, piece: int | None) -> int:
    """A number that is equal for two pieces that are the same choice, and is negative if the pick is blind."""
    if piece is None:
        return len(known.faces)
    kind: int = known.kinds[piece] if known.stamps[piece] == known.now[_STAMP] else _new_kind(s, known, piece)
    return kind


@portable
def _new_kind(s: Slots, known: Identifying, piece: int) -> int:
    known.stamps[piece] = known.now[_STAMP]
    known.identities[piece] = 0
    slot: int = s[WHERE + piece]
    is_seen = sees(s, known.sight, known.now[_VIEWER], piece)
    is_blind = not is_seen and not known.layout.ordered[slot]
    kind = -1 - piece if is_blind else piece
    if is_blind or (is_seen and known.is_copy[piece]):
        met: int = known.now[_MET]
        strain(met)
        for at in range(met):
            other: int = known.met[at]
            may_be_alike = s[WHERE + other] == slot and (is_blind or known.faces[other] == known.faces[piece])
            if may_be_alike and identity_of(s, known, other) == identity_of(s, known, piece):
                shared: int = known.kinds[other]
                known.kinds[piece] = shared
                return shared
        known.met[met] = piece
        known.now[_MET] = met + 1
        if is_blind:
            known.now[_HAS_BLIND] = 1
    known.kinds[piece] = kind
    return kind


@portable
def identity_of(s: Slots, known: Identifying, piece: int | None) -> Record:
    """The very value that CPython's form has, since blind moves are put in its order. `kind_of` has met the piece."""
    if piece is None:
        return (-2,)
    if known.identities[piece] == 0:
        known.identities[piece] = _new_identity(s, known, piece)
    return known.identities[piece]


@portable
def _new_identity(s: Slots, known: Identifying, piece: int) -> Record:
    slot: int = s[WHERE + piece]
    strain(len(s[slot]))
    own: int | None = None
    for base in known.zones_on[piece]:
        if len(s[base + piece]) > 0:
            own = piece
    if not sees(s, known.sight, known.now[_VIEWER], piece):
        if known.layout.ordered[slot]:
            return -1, slot, place_in_pile(s, piece)
        return None, slot, own, _marks(s, known.public_counters_on[piece], piece)
    facing = s[known.layout.facing + piece] if known.layout.facing != 0 else None
    marks = _marks(s, known.counters_on[piece], piece)
    if not known.has_twin[piece]:
        return known.faces[piece], slot, facing, own, marks
    tail = _places(s, known, piece), known.named[piece], _mentions_of(s, known, piece)
    return known.faces[piece], slot, facing, own, marks, tail


@portable
def _marks(s: Slots, bases: list[int], piece: int) -> list[Any]:
    marks: list[Any] = []
    for base in bases:
        marks.append(s[base + piece])
    return marks


@portable
def _places(s: Slots, known: Identifying, piece: int) -> list[int]:
    found: list[int] = []
    ends: list[int] = known.places_asked[s[WHERE + piece]]
    for end in ends:
        pile: list[int] = s[s[WHERE + piece]]
        at_end = pile[0] if end == 0 else pile[-1]
        found.append(place_in_pile(s, piece) if end == _ANY_PLACE else 1 if at_end == piece else 0)
    return found


@portable
def _mentions_of(s: Slots, known: Identifying, piece: int) -> list[Any] | None:
    if known.now[_MENTIONS] == 0:
        known.now[_MENTIONS] = _mentions(s, known)
    mentions: list[Record] = known.now[_MENTIONS]
    places: list[Any] = []
    strain(len(mentions))
    for mention in mentions:
        if mention[0] == piece:
            places.append(mention[1])
    return places if len(places) > 0 else None


@portable
def _mentions(s: Slots, known: Identifying) -> list[Record]:
    """Each piece that a counter, a waiting local or a waiting rule names, with where."""
    found: list[Record] = []
    viewer: int = known.now[_VIEWER]
    strain(len(known.naming))
    for naming in known.naming:
        value = s[naming[0]]
        if (
            value is not None
            and naming[2] >> viewer & 1 == 1
            and (naming[1] < 0 or sees(s, known.sight, viewer, naming[1]))
        ):
            for named in pieces_in(value):
                found.append((named, naming[0]))
    for ledger in known.ledgers:
        entries: list[Any] = s[ledger]
        for entry in range(len(entries)):
            for changed in pieces_in(entries[entry]):
                found.append((changed, (ledger, entry)))
    frame: Record = s[slots.FRAME]
    depth = 0
    while frame is not None:
        fields: list[int] = known.in_frames[frame[0]]
        for at in fields:
            if at < 0:
                found.extend(_in_waiting_rules(known, _field(frame, 0 - at), depth, 0 - at))
            else:
                for held in pieces_in(_field(frame, at)):
                    found.append((held, (depth, at, None)))
        frame = frame[1]
        depth += 1
    for place in range(len(s[slots.DUE])):
        found.extend(_in_waiting_rules(known, s[slots.DUE][place], -1, place))
    return found


@portable
def _in_waiting_rules(known: Identifying, waiting: Any, depth: int, at: int) -> list[Record]:
    """Of one, or of a list of them."""
    found: list[Record] = []
    if len(waiting) == 0 or is_reference(waiting[0]):
        for rule in waiting:
            found.extend(_in_waiting_rules(known, rule, depth, at))
        return found
    fields: list[int] = known.in_due[waiting[0]]
    for field in fields:
        for piece in pieces_in(waiting[field]):
            found.append((piece, (depth, at, (waiting[0], field))))
    return found


@portable
def _field(record: Any, at: int) -> Any:
    return record[at]


@portable
def pieces_in(value: Any) -> list[int]:
    """Those of a piece, `none`, or lists of them."""
    found: list[int] = []
    if is_reference(value):
        for item in value:
            if is_reference(item):
                found.extend(pieces_in(item))
            elif item is not None:
                found.append(item)
    elif value is not None:
        found.append(value)
    return found
