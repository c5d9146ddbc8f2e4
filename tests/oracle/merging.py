"""Holds the engine's merged moves against the interpreter's full list.

Moves that this calls different must stay apart. The engine may keep more apart, where the rules can tell twins by a
local, a name or a place, and that is not checked here.
"""


def complaint(world, decision, listed):
    """What is wrong with the engine's list of moves, if anything."""
    places = {}
    for at, move in enumerate(decision.moves):
        places.setdefault(repr(tuple(move)), at)
    for _, members in listed:
        for move in members:
            if repr(move) not in places:
                return f"{move} is not legal"
    kinds = {at: _kind(world, decision, decision.moves[at]) for at in places.values()}
    groups = [(is_blind, [places[repr(move)] for move in members]) for is_blind, members in listed]
    kept = {at for _, members in groups for at in members}
    by_chance = {at for is_blind, members in groups if is_blind for at in members}
    if len(kept) < sum(len(set(members)) for _, members in groups):
        return "a move is listed twice"
    if any(kinds[at] != kinds[members[0]] for _, members in groups for at in members):
        return "chance picks among moves that the player can tell apart"
    first = {}
    for at, (kind, is_blind) in kinds.items():
        if first.setdefault(kind, at) not in kept:
            return f"{decision.moves[at]} is missing"
        if at in by_chance and not is_blind:
            return f"{decision.moves[at]} is left to chance, though nothing in it is hidden"
        if is_blind and at != first[kind] and first[kind] not in by_chance:
            return f"{decision.moves[at]} is not left to chance"
    order = [_place(world, decision, is_blind, members[0]) for is_blind, members in groups]
    return None if order == sorted(order) else "the moves are out of order"


def _place(world, decision, is_blind, at):
    action, values = decision.moves[at]
    number = list(decision.types).index(action)
    if not is_blind:
        return number, False, at
    is_one_piece = [type_.kind for type_ in decision.types[action]] == ["piece"]
    return number, True, world.where(values[0]) if is_one_piece else 0


def _kind(world, decision, move):
    """Text that is equal for moves that may be merged, and whether chance settles the move."""
    pairs = zip(decision.types[move.action], move.values, strict=False)
    kind = repr([move.action, *(_look(world, decision.player, type_, value) for type_, value in pairs)])
    return kind, "unseen" in kind.partition(",")[2]


def _look(world, player, type_, value):
    if type_.kind == "list":
        return sorted((_look(world, player, type_.item, item) for item in value), key=repr)
    if type_.kind != "piece" or value is None:
        return value
    ruleset, slot = world.ruleset, world.where(value)
    marks = [counter for counter in ruleset.counters if counter.per == type_]
    attached = [world.memory[zone.base + value] for zone in ruleset.zones if zone.per == type_]
    if world.sees(player, value):
        shown = [world.memory[counter.base + value] for counter in marks]
        return ruleset.pieces[value].face, slot, world.is_face_up(value), attached, shown, _naming(world, type_, value)
    if world.zone_at[slot].ordered:
        return "at", slot, world.memory[slot].index(value)
    return "unseen", slot, attached, [world.memory[one.base + value] for one in marks if one.seen_by == "everyone"]


def _naming(world, type_, piece):
    """The slots of the public counters that name a piece."""
    counters = [one for one in world.ruleset.counters if one.type.leaf == type_ and one.seen_by == "everyone"]
    held = {slot: world.memory[slot] for counter in counters for slot in counter.slots}
    if entries := next((held[one.base] for one in counters if one.name == "lasting.pieces"), None):
        held |= {("entry", at): entry for at, entry in enumerate(entries)}
    return [slot for slot, value in held.items() if piece in (value if isinstance(value, list) else [value])]
