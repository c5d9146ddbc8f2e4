"""Makes one effect of a field of steps, and one test of whether a piece's steps have what they need."""

from __future__ import annotations

from rulewright.language.scripts import parse_script
from rulewright.language.statements import Require
from rulewright.language.types import FLAG, NUMBER, PLAYER, Type
from rulewright.model import build, ir, whereabouts
from rulewright.model.abilities import events
from rulewright.model.abilities.checker import CheckedBlock, ScriptChecking
from rulewright.model.build import const, get, put
from rulewright.model.names import Scope, Signature
from rulewright.model.ruleset import Component, Effect, Formula, Printed
from rulewright.problems import Problems
from rulewright.source.nodes import Node, Scalar, Seq


def steps_of_field(checker: ScriptChecking, component: Component, field: Printed) -> Effect:
    """The effect finds the piece's own steps by halving. Those of rows with no pieces are checked, and left out."""
    names, registry = checker.names, checker.names.abilities
    name, piece = f"{component.name}.{field.name}", ir.Local("it", Type("piece", component.name))
    scope, bindings = Scope().bind(piece), []
    if rules := registry.components.get(component.name):
        scope = events.with_actor(names, scope.alias("self", piece))
    if rules and rules.steps_run_as_holder:
        own = [zone for zone in names.zones.values() if zone.holds == piece.type and zone.per == PLAYER]
        holder = whereabouts.first_player(whereabouts.holder(names, get(piece), own), get(ir.ME))
        bindings.append((ir.Local("me", PLAYER), holder))
        scope = scope.bind(bindings[0][0])
    known = events.names_for_hints(names, component)
    live = {
        _sameness(row.values[field.name])
        for row in component.rows.values()
        if names.box.in_play(component.name, row.name)
    }
    number_of: dict[object, int] = {None: 0}
    blocks = [CheckedBlock()]
    for row in component.rows.values():
        node, registry.row = row.values[field.name], (component.name, row.name)
        if (same := _sameness(node)) not in number_of:
            registry.is_live, number_of[same] = same in live, len(blocks)
            block = checker.block(
                parse_script(node.items if isinstance(node, Seq) else [node], checker.problems, known), scope
            )
            registry.written += block.steps
            if block.needs:
                registry.targeting.setdefault(name, node.span)
            blocks += [block] * registry.is_live
    registry.is_live, registry.row = True, None
    number = ir.Lookup(
        field.span, NUMBER, [number_of[_sameness(node)] for node in field.values], ir.var(piece, field.span)
    )
    needy = [(at, build.all_of(*block.needs)) for at, block in enumerate(blocks) if block.needs]
    legal: ir.Expr = const(True, FLAG)
    if needy:
        is_free = build.table([not blocks[number_of[_sameness(node)]].needs for node in field.values], FLAG, get(piece))
        legal = build.any_of(is_free, build.letting(bindings, build.switch(number, needy, build.either)))
    registry.legal[name] = piece, legal
    steps = build.switch(number, [(at, block.steps) for at, block in enumerate(blocks)], build.fork_steps)
    return Effect(name, field.text, field.span, (piece,), (*(put(*binding) for binding in bindings), *steps))


def requirement_of(checker: ScriptChecking, effect: Signature, steps: list[Node]) -> Formula | None:
    """A test of the `require` steps that an effect starts with. Their problems are told when the effect is checked."""
    with checker.names.reporting_to(Problems()) as problems:
        scope, tests = Scope().bind(*effect.takes), []
        for step in parse_script(steps, problems):
            if not isinstance(step, Require):
                break
            tests.append(checker.read(step.condition, scope, FLAG))
    return Formula(f"{effect.name}.can", "", effect.span, effect.takes, build.all_of(*tests)) if tests else None


def _sameness(node: Node | None) -> object:
    return node.text if isinstance(node, Scalar) else node
