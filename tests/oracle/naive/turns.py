"""The order of turns, and leaving a turn or a phase."""

from oracle.naive.stops import Fault


def checked(order, span=None):
    if None in order or len(set(order)) < len(order):
        raise Fault("bad-order", span)
    return order


def reorder(world, order):
    """If the new order leaves the active player out, play goes on with whoever came after them."""
    old, world.order = world.order, checked(order)
    if world.active in old and world.active not in order and world.up_next is None:
        at = old.index(world.active)
        world.up_next = next((player for player in old[at:] + old[:at] if player in order), None)


def seated(world, player, span=None):
    if player not in range(world.ruleset.seats):
        raise Fault("no-such-player", span)
    return player


def starter(world, first):
    seats = world.ruleset.seats
    return next(seat % seats for seat in range(first, first + seats) if seat % seats in world.order)


def turns_lost(world, player):
    """How many players `up_next` jumps over. An extra turn in a row counts as minus one."""
    if player not in world.order or world.up_next not in world.order:
        return 0
    at = world.order.index(player)
    return (world.order[at:] + world.order[:at]).index(world.up_next) - 1


def following(world, player, span):
    chosen, world.up_next = world.up_next, None
    if chosen is not None:
        return chosen
    if not world.order:
        raise Fault("no-such-player", span)
    return (world.order * 2)[world.order.index(player) + 1] if player in world.order else world.order[0]


def leave(world, name, span=None):
    """Begin to leave a phase, or with no name the innermost turn. Of two, the outer one wins."""
    around = [phase for phase in world.ruleset.phases.values() if world.phase in phase.numbers]
    found = [phase for phase in around if (phase.name == name if name else phase.turns)]
    if not found:
        raise Fault("not-in-phase", span)
    wanted = found[-1].numbers.start, name is None
    world.leaving = min(wanted, world.leaving or wanted)
