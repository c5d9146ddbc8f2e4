"""Lays the table out, and plays the phases."""

from functools import partial
from itertools import count

from oracle.naive import endings, expressions, functions, rules, steps, turns
from oracle.naive.stops import Fault, GameOver, Leaving
from rulewright.language.types import PLAYER
from rulewright.model import ir
from rulewright.model.ruleset import Zone


def play(world):
    """A whole game, as a generator of decisions. It ends by raising GameOver, or a Fault."""
    _lay_out(world)
    outermost = [phase for phase in world.ruleset.phases.values() if phase.parent is None]
    for phase in outermost:
        yield from _phase(world, phase, None)
    raise Fault("out-of-phases", outermost[-1].span)


def _lay_out(world):
    homes, ruleset = {}, world.ruleset
    for number, piece in enumerate(ruleset.pieces):
        if piece.is_boxed:
            homes[number] = ruleset.boxes[piece.component].base
        elif ruleset.decks and piece.component == ruleset.decks.component:
            homes[number] = next(zone.base for zone in ruleset.zones if zone.name == ruleset.decks.zone) + piece.owner
        world.lay(number, homes.get(number), False)
    for start in (start for start in world.ruleset.starts if isinstance(start.stored, Zone)):
        for slot in start.stored.slots:
            for piece in _starting_value(world, start, slot, None):
                owner = None if piece is None else world.ruleset.pieces[piece].owner
                if piece is not None and (start.stored.per != PLAYER or owner in (None, slot - start.stored.base)):
                    homes[piece] = slot
    for piece, slot in homes.items():
        zone, held = world.zone_at[slot], [*world.memory[slot], piece]
        world.memory[slot] = held if zone.ordered else sorted(held)
        world.lay(piece, slot, zone.seen_by == "everyone")
    _start_counters(world, [start for start in world.ruleset.starts if not isinstance(start.stored, Zone)], None)


def _starting_value(world, start, slot, me):
    return expressions.value(world, start.value, {ir.ME: me, start.subject: slot - start.stored.base})


def _start_counters(world, starts, me):
    for start in starts:
        for slot in start.stored.slots:
            world.memory[slot] = _starting_value(world, start, slot, me)


def _reset(world, moment, me):
    _start_counters(world, [start for start in world.ruleset.starts if moment in start.resets], me)


def _reset_for_holder(world, me):
    for start in (start for start in world.ruleset.starts if start.is_mine):
        for slot in start.stored.slots:
            subject, per = slot - start.stored.base, start.stored.per
            if per.kind == "piece":
                holder = world.holder(subject)
                is_mine = me == (world.ruleset.pieces[subject].owner if holder is None else holder)
            else:
                is_mine = subject == (me if per == PLAYER else world.ruleset.teams[me])
            if is_mine:
                world.memory[slot] = _starting_value(world, start, slot, me)


def _needed(world, expr, me):
    found = expressions.value(world, expr, {ir.ME: me})
    if found is None:
        raise Fault("none-used", expr.span)
    return found


def _is_so(world, condition, me):
    return condition is not None and expressions.value(world, condition, {ir.ME: me})


def _phase(world, phase, me):
    if not expressions.holds(world, phase.condition, {ir.ME: me}):
        return
    until, runs = None, range(1)
    if phase.repeat:
        until, runs = phase.repeat.until, range(_needed(world, phase.repeat.times, me)) if phase.repeat.times else None
    if until:
        _reset(world, phase.name, me)
    for run in count():
        if _is_so(world, until, me) or (runs is not None and run not in runs):
            return
        yield from _run(world, phase, me)
        if world.leaving:
            raise Leaving


def _stop_at_limit(world, begun):
    if world.ruleset.turn_limit and begun >= world.ruleset.turn_limit:
        raise GameOver(endings.Result("unfinished", "turn_limit", []))


def _run(world, phase, me):
    if world.ruleset.limit_counts == phase.name:
        _stop_at_limit(world, world.runs)
        world.runs += 1
    outer, world.phase = world.phase, phase.numbers.start
    yield from _with_rules(world, phase, partial(_turns if phase.turns else _body, world, phase), me, is_turn=False)
    world.phase = outer
    if world.leaving == (phase.numbers.start, True):  # a rule on the phase meant the turn around it
        world.leaving = None
        turns.leave(world, None, phase.span)


def _with_rules(world, phase, body, me, is_turn):
    """One run of a phase, or one turn of it."""
    world.effort.spend(10)
    target, handed, within = "turn" if is_turn else f"phases.{phase.name}", {ir.ME: me}, steps.Within.PHASE
    is_aside = is_turn and phase.turns.aside
    if is_aside:
        target = "a turn aside"  # which no rule is on
    else:
        _reset(world, "turn" if is_turn else phase.name, me)
    if is_turn and not is_aside:
        _reset_for_holder(world, me)
        for counter in (counter for counter in world.ruleset.counters if counter.position):
            slot = counter.base + (me if counter.per else 0)
            world.memory[slot] = [*world.memory[slot], expressions.value(world, counter.position, handed)]
    yield from rules.fire(world, target, "before", handed, within)
    if world.reading.hooks(target, "before"):
        yield from rules.settle(world, me)
    if not world.leaving:
        yield from rules.replaced(world, world.reading.hooks(target, "instead_of"), body, within, handed)
    yield from rules.fire(world, target, "after", handed, within)
    yield from rules.settle(world, me)
    endings.test(world, me, is_turn and not is_aside)
    if world.leaving == (phase.numbers.start, is_turn):
        world.leaving = None


def _body(world, phase, names):
    for step in phase.steps:
        yield from steps.run(world, [step], names, steps.Place(steps.Within.PHASE))
        if not isinstance(step, ir.Offer | ir.Assign | ir.Say | ir.Hush):
            yield from rules.settle(world, names[ir.ME])
        if world.leaving:
            raise Leaving
    for child in phase.children:
        yield from _phase(world, world.ruleset.phases[child], names[ir.ME])


def _turns(world, phase, names):
    keys, me, outer_order, outer_next = phase.turns, names[ir.ME], world.order, world.up_next
    if keys.order:
        world.order = turns.checked(expressions.value(world, keys.order, names), keys.order.span)
    world.up_next, left = None, None
    if keys.each:
        try:
            left = functions.number(_needed(world, keys.each, me) * len(world.order))
        except Fault as fault:
            fault.place(keys.each)
            raise
    if world.order:
        first = _first_player(world, keys.first, me) if keys.first else world.order[0]
        yield from _go_round(world, phase, first, left)
    world.active, world.up_next = me, outer_next
    if keys.order:
        world.order = outer_order


def _first_player(world, first, me):
    if world.ruleset.automata:
        return turns.starter(world, turns.seated(world, expressions.value(world, first, {ir.ME: me}), first.span))
    return turns.starter(world, _needed(world, first, me))


def _go_round(world, phase, player, left):
    """`left` is the number of turns to go, if they are counted."""
    keys, skipped, is_extra = phase.turns, 0, False
    if (keys.until or keys.skip) and not keys.aside:
        _reset(world, "turn", player)
    while True:
        world.active = turns.seated(world, player, phase.span) if keys.extra or world.ruleset.automata else player
        if (left is not None and left <= 0 and not is_extra) or _is_so(world, keys.until, player):
            return
        if world.is_out(player) or _is_so(world, keys.skip, player):
            skipped += not is_extra
            if not is_extra and skipped >= len(world.order):
                return
        else:
            skipped = 0
            if not world.ruleset.limit_counts:
                _stop_at_limit(world, world.turns)
            world.turns += 1
            yield from _with_rules(world, phase, partial(_body, world, phase), player, is_turn=True)
            if world.leaving:
                return
        if left is not None and not is_extra:
            left -= 1 + turns.turns_lost(world, player)
        owed = world.memory[keys.extra.address.base] if keys.extra else []
        if owed and not is_extra:
            world.up_next = turns.following(world, player, phase.span)
        if owed:
            player, *world.memory[keys.extra.address.base] = owed
        else:
            player = turns.following(world, player, phase.span)
        is_extra = bool(owed)
