"""Warnings of rules and endings that get in each other's way."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, islice

from rulewright.language.types import FLAG
from rulewright.model import ir
from rulewright.model.conditions import Cases, Conditions, both
from rulewright.model.routines import section
from rulewright.model.ruleset import Hook, Ruleset
from rulewright.model.sameness import fingerprint
from rulewright.model.shadowing import replaces, shadowed_hooks
from rulewright.model.traits import Trait, has
from rulewright.problems import Problems
from rulewright.source.assembly import Assembly, Layer
from rulewright.source.nodes import Map, Node, as_map

_MOST_PAIRS = 2_000  # on one target


def warn_of_clashes(ruleset: Ruleset, assembly: Assembly, problems: Problems) -> None:
    """Of rules that can never run, and of house rules that play differently when given in another order."""
    hidden, layers = shadowed_hooks(ruleset), assembly.layers
    written = {key.text: node for key, node in section(assembly.document, "rules")}
    alive = {hook.rule for hook in ruleset.hooks if hook not in hidden}
    for hook, hider in hidden.items():
        is_variant = any(_reads_a_setting(ruleset, written[one.rule], "if") for one in (hook, hider))
        if not is_variant and not (_layer(hook) and _comes_after(layers, _layer(hider), _layer(hook))):
            where = f" for `{hook.target}`" if hook.rule in alive else ""
            problems.warning(hook.span, "never-runs", *_why_hidden(ruleset, hook, hider, where, layers))
    conditions = Conditions(ruleset)
    for earlier, later in _unordered_pairs(conditions, layers):
        if earlier not in hidden and (effect := _what_order_decides(conditions, earlier, later)):
            first, second = layers[_layer(earlier)].id, layers[_layer(later)].id
            message = (
                f"The order of the house rules `{first}` and `{second}` decides {effect}: "
                f"`{earlier.rule}` ({earlier.span}) and `{later.rule}` can both apply."
            )
            hint = (
                f"If this order is meant, add `--prefer {second}`, or give `{second}` the line `overrides: {first}`. "
                f"`--prefer {first}` gives the other order."
            )
            problems.warning(later.span, "order-decides", message, hint)


def warn_of_hidden_endings(ruleset: Ruleset, document: Map, everything: list[ir.Part], problems: Problems) -> None:
    """Endings are tested in order, so one whose `when` holds only if an earlier one's does is never reached."""
    named = {part.ending for part in everything if isinstance(part, ir.End)}
    tested = [
        ending
        for ending in ruleset.endings.values()
        if ending.when and not _reads_a_setting(ruleset, document.map("endings").entries[ending.name], "when")
    ]
    conditions = Conditions(ruleset)
    for earlier, later in islice(combinations(tested, 2), _MOST_PAIRS):
        if later.name in named or (earlier.at_end_of_turn and not later.at_end_of_turn):
            continue
        if (cases := conditions.cases(later.when)) and not both(cases, conditions.cases(earlier.when, holds=False)):
            message = f"Whenever `{later.name}` could end the game, `{earlier.name}` ({earlier.span}) ends it first."
            hint = f"Endings are tested in the order written. Put this one first, or change `endings.{earlier.name}`."
            problems.warning(later.span, "never-reached", message, hint)


def _reads_a_setting(ruleset: Ruleset, definition: Node, key: str) -> bool:
    """Options and seats are folded in by now, and at other settings the condition may come out otherwise."""
    return not {"seats", *ruleset.options}.isdisjoint(re.findall(r"\w+", as_map(definition).text(key)))


def _why_hidden(ruleset: Ruleset, hook: Hook, hider: Hook, where: str, layers: Sequence[Layer]) -> tuple[str, str]:
    """The message, and the hint."""
    if hook.kind == "instead_of":
        message = (
            f"The rule `{hook.rule}` never runs{where}: `{hider.rule}` ({hider.span}) comes later, and runs instead."
        )
        hint = f"To have both, call `{ruleset.rules[hider.rule].targets[0]}()` in `{hider.rule}`, or narrow its `if`."
    else:
        message = f"The rule `{hook.rule}` never counts{where}: `{hider.rule}` ({hider.span}) replaces its result."
        hint = f"To have both, use `so_far` in the `to` of `{hider.rule}`, or narrow its `if`."
    own, other = layers[_layer(hook)].id, layers[_layer(hider)].id
    if own == other:
        hint += f" Or put `{hook.rule}` after it."
    elif _layer(hook):
        hint += f" If `{other}` is meant to win, give it the line `overrides: {own}`."
        hint += f" To choose without editing either, add `--prefer {own}` or `--prefer {other}`."
    else:
        hint += f" If it is meant to go, list `rules.{hook.rule}` under `remove` in `{other}`."
    return message, hint


def _layer(hook: Hook) -> int:
    return hook.span.file.layer


def _comes_after(layers: Sequence[Layer], later: int, earlier: int) -> bool:
    """Whether one house rule says that it comes after another, by itself or through those that it names."""
    if layers[later].path is None:
        return True  # a saved game has its order for good
    ahead = {*layers[later].extends, *layers[later].overrides}
    for layer in reversed(layers[:later]):
        if layer.id in ahead:
            ahead |= {*layer.extends, *layer.overrides}
    return layers[earlier].id in ahead


def _unordered_pairs(conditions: Conditions, layers: Sequence[Layer]) -> Iterator[tuple[Hook, Hook]]:
    """Rules of one kind on one target, which come in this order only because their house rules were given so."""
    for hooks in conditions.reach.hooks.values():
        pairs = (
            (earlier, later)
            for earlier, later in combinations(filter(_layer, hooks), 2)
            if _layer(earlier) != _layer(later)
            and (earlier.kind, earlier.when_settled) == (later.kind, later.when_settled)
        )
        for earlier, later in islice(pairs, _MOST_PAIRS):
            ids = [layers[_layer(earlier)].id, layers[_layer(later)].id]
            is_listed = any([base for base in layer.extends if base in ids] == ids for layer in layers)
            if not is_listed and not _comes_after(layers, _layer(later), _layer(earlier)):
                yield earlier, later


def _what_order_decides(conditions: Conditions, earlier: Hook, later: Hook) -> str:
    """Empty if the two never apply together, or if nothing shows that their order matters."""
    if earlier.value and earlier.value.type == FLAG:
        return f"what `{later.target}` gives" if _flags_depend_on_order(conditions, earlier, later) else ""
    if not both(conditions.cases(earlier.condition), conditions.cases(later.condition)):
        return ""
    if later.kind == "adjusts":
        return "" if _adjust_alike(earlier, later) else f"what `{later.target}` gives"
    if later.kind == "instead_of":
        return f"what happens instead of `{later.target}`" if replaces(earlier) or replaces(later) else ""
    if later.when_settled and conditions.ruleset.active_player_picks:
        return ""
    return _contested(conditions, earlier, later)


def _flags_depend_on_order(conditions: Conditions, one: Hook, other: Hook) -> Cases:
    """When the two rules give another answer if they change places."""

    def adjusted(value: ir.Expr, hook: Hook) -> ir.Expr:
        assert hook.so_far and hook.value
        kept = ir.var(hook.so_far, hook.span)
        result = ir.IfElse(hook.span, FLAG, hook.condition, hook.value, kept) if hook.condition else hook.value
        return ir.Let(hook.span, FLAG, hook.so_far, value, result)

    start = ir.var(ir.Local("so_far", FLAG), one.span)
    return conditions.may_differ(adjusted(adjusted(start, one), other), adjusted(adjusted(start, other), one))


def _adjust_alike(one: Hook, other: Hook) -> bool:
    """Whether both do the same, or one sort of thing whose order doesn't matter, such as adding."""
    assert one.so_far and one.value and other.so_far and other.value
    renamed = {one.so_far: "so_far", other.so_far: "so_far"}
    if any(hook.condition and hook.so_far in hook.condition.free for hook in (one, other)):
        return False
    if fingerprint(one.value, renamed) == fingerprint(other.value, renamed):
        return True
    ways = _ways_of_changing(one.value, fingerprint(ir.var(one.so_far, one.span)))
    return _commute(ways | _ways_of_changing(other.value, fingerprint(ir.var(other.so_far, other.span))))


def _commute(ways: set[str]) -> bool:
    return len(ways) <= 1 and "other" not in ways


def _ways_of_changing(new: ir.Expr, old: Hashable) -> set[str]:
    """What is done to the old value to get the new: `+`, `*`, `max`, `min`, `without`, or something `other`."""

    def reads_old(part: ir.Part) -> bool:
        return any(fingerprint(inner) == old for inner in ir.walk(part) if isinstance(inner, ir.Var | ir.Read))

    if fingerprint(new) == old:
        return set()
    match new:
        case ir.IfElse() if not reads_old(new.condition):
            return _ways_of_changing(new.then, old) | _ways_of_changing(new.otherwise, old)
        case ir.Each() if ir.is_var(new.item, new.local) and new.condition and not reads_old(new.condition):
            return {"without"} | _ways_of_changing(new.source, old)
        case ir.Apply(args=(only,)) if has(new.function, Trait.DROPS_REPEATS):
            return _ways_of_changing(only, old)
        case ir.Apply(args=(left, right)) if reads_old(left) != reads_old(right):
            takes_from_old = has(new.function, Trait.SUBTRACTS, Trait.LEAVES_OUT) and reads_old(left)
            if takes_from_old or has(new.function, Trait.COMMUTES):
                way = "+" if has(new.function, Trait.SUBTRACTS) else new.function.name
                return {way} | _ways_of_changing(left if reads_old(left) else right, old)
    return {"other"}


def _contested(conditions: Conditions, one: Hook, other: Hook) -> str:
    """Order matters if one rule changes a counter that the other's `if` tests, or that it changes another way."""
    mine, theirs = _assignments(conditions, one), _assignments(conditions, other)
    for hook, changed in ((one, theirs), (other, mine)):
        for part in conditions.reach.reached([hook.condition]):
            if isinstance(part, ir.Read) and fingerprint(part) in changed:
                return f"whether `{hook.rule}` applies"
    for counter in (counter for counter in mine if counter in theirs):
        steps = mine[counter] + theirs[counter]
        ways = {way for step in steps for way in _ways_of_changing(step.value, counter)}
        if not _commute(ways) and len({fingerprint(step.value) for step in steps}) > 1:
            return f"what `{steps[0].target.span.text}` becomes"
    return ""


def _assignments(conditions: Conditions, hook: Hook) -> dict[Hashable, list[ir.Assign]]:
    """The steps by which a rule changes each counter."""
    found: dict[Hashable, list[ir.Assign]] = {}
    for part in conditions.reach.reached(hook.steps):
        if isinstance(part, ir.Assign) and isinstance(part.target, ir.Read):
            found.setdefault(fingerprint(part.target), []).append(part)
    return found
