"""Makes plain rules, effects, formulas and actions of the abilities that the checker has gathered."""

from __future__ import annotations

from dataclasses import replace

from rulewright.language.builtins import lists
from rulewright.model import build, ir
from rulewright.model.abilities import creating, ledger
from rulewright.model.abilities.auras import AuraWeaver
from rulewright.model.abilities.dispatch import Bindings, PieceStage, stages_of
from rulewright.model.abilities.ledger import Ledger
from rulewright.model.abilities.rows import RowAbilities
from rulewright.model.abilities.triggers import TriggerWeaver
from rulewright.model.ability_registry import RowAction
from rulewright.model.build import get, put
from rulewright.model.names import Names
from rulewright.model.ruleset import Action, Formula, Ruleset


def woven(ruleset: Ruleset, rows: RowAbilities) -> Ruleset:
    names, registry = rows.names, rows.registry
    formulas = ruleset.formulas | rows.formulas | {one.name: one for one in registry.requirements.values() if one}
    for name in registry.tested:
        piece, value = registry.legal[name]
        formulas[f"{name}.can"] = Formula(f"{name}.can", "", ruleset.effects[name].span, (piece,), value)
    _warn_of_untested_targets(names)
    made = {one.name: one for one in (*creating.afresh(ruleset, names), *rows.effects)}
    ruleset = replace(ruleset, effects=ruleset.effects | made, formulas=formulas)
    if not registry.components:
        return ruleset
    for name in dict.fromkeys(one.formula for _, one in registry.adjustments):
        auras = AuraWeaver(names, formulas[name])
        formulas[name] = auras.woven([one for one in registry.adjustments if one[1].formula == name])
        formulas |= {helper.name: helper for helper in auras.helpers}
    actions = {
        name: _own_action(ruleset, rows, action) if name in rows.actions else action
        for name, action in ruleset.actions.items()
    }
    effects = ruleset.effects | {effect.name: effect for effect in Ledger(names).effects(ruleset.span)}
    return _with_triggers(replace(ruleset, formulas=formulas, actions=actions, effects=effects), names)


def _warn_of_untested_targets(names: Names) -> None:
    registry = names.abilities
    tested = {name.partition(".")[0] for name in registry.tested}
    for name, span in registry.targeting.items():
        if (component := name.partition(".")[0]) not in tested:
            tested.add(component)
            hint = f"Give the action that plays it `requires: {{has_targets: can({name})}}`. Or write `choose`."
            message = "Nothing stops this piece being played when it has no target, or its requirement fails."
            names.problems.warning(span, "untested-target", message, hint)


def _own_action(ruleset: Ruleset, rows: RowAbilities, action: Action) -> Action:
    """It is free, unless it is in a group with an action of the ruleset's that isn't."""
    names, me = rows.names, get(ir.ME)
    (choice,), members = action.choices, [one for one in rows.registry.activations if one[1].action == action.name]
    piece = get(choice.local)
    offered: list[ir.Expr] = []
    usable: list[ir.Expr] = []
    steps: ir.Steps = ()

    def test(case: list[tuple[Bindings, RowAction]]) -> ir.Expr:
        return build.letting(case[0][0], case[0][1].condition)

    def run(case: list[tuple[Bindings, RowAction]]) -> ir.Steps:
        return *(put(*binding) for binding in case[0][0]), *case[0][1].steps

    stages = [stage for stage in stages_of(names, members) if isinstance(stage, PieceStage)]
    for stage in reversed(stages):
        offered.insert(0, stage.pieces(me, of_all=False))
        own = stage.switch(piece, me, run, build.fork_steps)
        is_its = (stage.is_in_zone(piece), stage.has(piece)) if len(stages) > 1 else ()
        usable.insert(0, build.all_of(*is_its, stage.works(piece, me), stage.switch(piece, me, test, build.either)))
        steps = build.when(usable[0], *own, otherwise=steps) if steps else own
    among = build.joined(*offered) if offered else choice.among
    among = build.op(lists.distinct, among.type, among) if len(offered) > 1 else among
    groups = [group for group in ruleset.groups.values() if action.name in group.actions]
    free = all(ruleset.actions[name].free for group in groups for name in group.actions if name not in rows.actions)
    reason = ir.Template(action.span, (piece, " can't do that now: it lacks a target, a cost or a condition."))
    needs = (*action.requirements, ir.Requirement(action.span, "usable", build.any_of(*usable), reason))
    return replace(action, choices=(replace(choice, among=among),), requirements=needs, steps=steps, free=free)


def _with_triggers(ruleset: Ruleset, names: Names) -> Ruleset:
    registry = names.abilities
    actions, effects, rules, hooks = dict(ruleset.actions), dict(ruleset.effects), dict(ruleset.rules), [*ruleset.hooks]
    numbers = {name: at for at, name in enumerate(ruleset.effects, 1)}
    for target in dict.fromkeys([*(one.target for _, one in registry.reactions), *sorted(registry.together)]):
        members = [one for one in registry.reactions if one[1].target == target]
        if action := actions.get(target):
            weaver = TriggerWeaver(names, target, action.locals, action.span, members)
            actions[target] = replace(action, steps=weaver.round_body(action.steps, 0))
        elif effect := effects.get(target):
            weaver = TriggerWeaver(names, target, effect.takes, effect.span, members)
            can_wait = all(ledger.can_keep(local.type) for local in effect.takes) and not _may_leave(ruleset, target)
            gathers = numbers[target] if target in registry.together and can_wait else 0
            effects[target] = replace(effect, steps=weaver.round_body(effect.steps, gathers))
            if target in registry.together:
                weaver.together(gathers)
        else:
            phase = ruleset.phases.get(target.removeprefix("phases."))
            weaver = TriggerWeaver(names, target, (), phase.span if phase else ruleset.span, members)
            weaver.round_flow()
        effects |= {made.name: made for made in weaver.effects}
        rules |= {made.name: made for made in weaver.rules}
        hooks += weaver.hooks
    return replace(ruleset, actions=actions, effects=effects, rules=rules, hooks=tuple(hooks))


def _may_leave(ruleset: Ruleset, effect: str) -> bool:
    """A `leave` can cut a phase's steps short, and then the triggers that had been gathered would never fire."""
    reached = [effect]
    for name in reached:
        for part in ir.walk(*ruleset.effects[name].steps):
            if isinstance(part, ir.Leave):
                return True
            if isinstance(part, ir.Invoke) and (called := part.effect.removesuffix(".together")) not in reached:
                reached += [called] * (called in ruleset.effects)
    return False
