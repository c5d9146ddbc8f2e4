"""The steps that ask players: `offer` and `ask`."""

from oracle.naive import endings, expressions, moves, rules, steps, turns
from oracle.naive.stops import Fault, given
from rulewright.model import ir


def offer(world, step, names, place):
    who = expressions.value(world, step.who, names)
    if world.ruleset.automata and step.who.type.is_many:
        who = [player for player in who if player is None or player < world.ruleset.seats]
    elif world.ruleset.automata:
        turns.seated(world, who, step.who.span)
    if step.together:
        answers = []
        for player in sorted(
            {player for player in who if _is_in(world, player)}, key=lambda one: (one is not None, one)
        ):
            answers.append((player, (yield from _decide(world, step, player, names))))
        for player, move in answers:
            yield from _make(world, player, move)
        yield from _settle(world, step, names, place)
        return
    for player in who if step.who.type.is_many else [who]:
        if step.who.type.is_many and not _is_in(world, player):
            continue
        if step.until and expressions.value(world, step.until, names | {step.me: player}):
            break
        is_free = True
        while is_free:
            move = yield from _decide(world, step, player, names)
            yield from _make(world, player, move)
            yield from _settle(world, step, names, place)
            is_free = world.ruleset.actions[move.action].free


def ask(world, step, names):
    player = expressions.value(world, step.who, names)
    if world.ruleset.automata:
        turns.seated(world, player, step.who.span)
    _somebody(player)
    name = step.choices[0].local.name
    ways = moves.ways(world, step.choices, step.requirements, names | {step.me: player})
    types = {name: [choice.local.type for choice in step.choices]}
    move = yield _decision(player, [moves.Move(name, chosen) for chosen in ways], types)
    names.update(zip((choice.local for choice in step.choices), move.values, strict=True))


def _is_in(world, player):
    if world.ruleset.out_base is None:
        return True
    given(player)
    return not world.is_out(player)


def _somebody(player):
    if player is None:
        raise Fault("no-such-player")


def _decision(player, legal, types):
    if not legal:
        raise Fault("no-legal-move")
    return moves.Decision(player, legal, types)


def _decide(world, step, player, names):
    names = names | {step.me: player}
    handed = dict.fromkeys(arg for offered in step.offered for arg in offered.args)  # a group's actions share theirs
    by_chance = {arg: expressions.value(world, arg, names) for arg in handed if world.reading.uses_chance(arg)}
    _somebody(player)
    values = {arg: by_chance[arg] if arg in by_chance else expressions.value(world, arg, names) for arg in handed}
    legal, types = [], {}
    for offered in step.offered:
        legal += moves.of_action(world, offered.action, player, [values[arg] for arg in offered.args])
        types[offered.action] = [choice.local.type for choice in world.ruleset.actions[offered.action].choices]
    return (yield _decision(player, legal, types))


def _make(world, player, move):
    action = world.ruleset.actions[move.action]
    handed = {ir.ME: player, **dict(zip(action.locals, move.values, strict=True))}
    yield from rules.perform(world, action.name, action.steps, handed, steps.Within.ACTION)


def _settle(world, step, names, place):
    if place.within != steps.Within.ACTION:
        endings.test(world, names[ir.ME])
        yield from rules.settle(world, names[ir.ME])
        steps.stop_if_leaving(world, step, place)
