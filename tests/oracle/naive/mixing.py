"""Chance puts the hidden pieces of a zone that has no order in one, when a step goes through them.

The engine leaves that out for a `move` whose order can't matter, as when a shuffle is sure to follow. The manual
doesn't say when, so there its record of orders is taken as given: but only for whether it mixed, and not for how.
"""

from copy import deepcopy

from oracle.naive import expressions
from rulewright.model import ir


def gone_through(world, source, names, may_be_left_out=False):
    if world.is_supposed or not world.reading.follows_hidden_faces(source):
        return expressions.value(world, source, names)
    if isinstance(source, ir.Apply) and source.function.name == "+":
        left, right = (gone_through(world, side, names, may_be_left_out) for side in source.args)
        return left + (right if source.args[1].type.is_many else [right])
    pieces = list(expressions.value(world, source, names))
    for slot in dict.fromkeys(world.where(piece) for piece in pieces if piece is not None):
        places = [at for at, piece in enumerate(pieces) if piece is not None and world.where(piece) == slot]
        heap = [pieces[at] for at in places]
        if _tells_of_faces(world, heap, slot) and (not may_be_left_out or _engine_mixed(world, heap)):
            for at, piece in zip(places, world.chance.mixed(heap), strict=True):
                pieces[at] = piece
            world.recorded_orders = world.recorded_orders and world.recorded_orders[1:]
    return pieces


def moved(world, step, names):
    if not step.pieces.type.is_many:
        return [expressions.value(world, step.pieces, names)]
    zones = [] if step.face_up else world.reading.origins.zones(step.zone)
    if any(zone.ordered and (step.face_up is False or zone.seen_by != "everyone") for zone in zones):
        return gone_through(world, step.pieces, names, may_be_left_out=True)
    return expressions.value(world, step.pieces, names)


def _tells_of_faces(world, heap, slot):
    is_by_face = len(heap) > 1 and heap in (sorted(heap), sorted(heap, reverse=True))
    return is_by_face and not world.zone_at[slot].ordered and not all(map(world.is_face_up, heap))


def _engine_mixed(world, heap):
    if world.recorded_orders is None:  # a move that faults leaves no record
        world.has_guessed = True
        return True
    would_be = [world.ruleset.pieces[piece].name for piece in deepcopy(world.chance).mixed(heap)]
    return world.recorded_orders[:1] == [would_be]
