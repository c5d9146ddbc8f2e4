"""Moving, drawing, shuffling, turning and rolling."""

from oracle.naive.stops import Fault, given


def move(world, pieces, slot, face_up=None, under=False):
    given(*pieces)
    pieces, zone = list(dict.fromkeys(pieces)), world.zone_at[slot]
    were_seen = all(world.sees(world.supposer, piece) for piece in pieces)
    for piece in pieces:
        source = world.where(piece)
        world.memory[source] = [other for other in world.memory[source] if other != piece]
        usual = world.is_face_up(piece) if world.zone_at[source] is zone else zone.seen_by == "everyone"
        world.lay(piece, slot, usual if face_up is None else face_up)
    held = pieces + world.memory[slot] if under else world.memory[slot] + pieces
    world.memory[slot] = held if zone.ordered else sorted(held)
    if zone.capacity is not None and len(held) > zone.capacity:
        raise Fault("zone-full")
    if not were_seen:
        _not_under_supposing(world)


def draw(world, count, source, slot, face_up):
    given(count)
    if count < 0:
        raise Fault("bad-number")
    drawn = []
    while len(drawn) < count and (world.memory[source] or _refill(world, source)):
        pile = world.memory[source]
        world.effort.spend(len(pile))
        in_turn = pile[::-1] if world.zone_at[source].ordered else _shuffled(world, pile)
        taken = in_turn[: count - len(drawn)]
        move(world, taken, slot, face_up)
        drawn += taken
    if len(drawn) < count and not world.zone_at[source].may_come_short:
        raise Fault("zone-empty")
    return drawn


def _refill(world, slot):
    zone = world.zone_at[slot]
    for other in world.ruleset.zones:
        if other.name == zone.refill_from:
            pieces = world.memory[other.base + (slot - zone.base if other.per else 0)]
            if pieces:
                move(world, pieces, slot)
                shuffle(world, slot)
                return True
    return False


def shuffle(world, slot):
    if world.zone_at[slot].ordered:
        world.memory[slot] = _shuffled(world, world.memory[slot])


def shuffle_piles(world, slot, count):
    if world.zone_at[slot].ordered and count:
        rest, added = world.memory[slot][:-count], world.memory[slot][-count:]
        sizes = sorted(len(rest[at::count]) for at in range(count))
        world.memory[slot] = []
        for size, piece in zip(sizes, added, strict=True):
            world.memory[slot] = world.memory[slot] + _shuffled(world, [*rest[:size], piece])
            rest = rest[size:]


def turn(world, pieces, face_up):
    given(*pieces)
    if not all(world.sees(world.supposer, piece) for piece in pieces):
        _not_under_supposing(world)
    for piece in pieces:
        world.lay(piece, world.where(piece), face_up)


def roll(world, dice):
    given(*dice)
    for die in dice:
        component = world.ruleset.components[world.ruleset.pieces[die].component]
        rolled = next(one for one in world.ruleset.counters if one.name == "rolled" and one.per.name == component.name)
        (world.memory[rolled.base + die],) = world.chance.dice(1, component.sides)


def _shuffled(world, pieces):
    _not_under_supposing(world)
    return world.chance.shuffled(pieces)


def _not_under_supposing(world):
    if world.is_supposed:
        raise Fault("cannot-suppose")
