"""Says which special rule comes first, wherever two can apply at once and their order can make a difference."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rulewright.model import ir
from rulewright.model.conditions import Conditions, both
from rulewright.model.ruleset import Hook
from rulewright.model.sameness import fingerprint
from rulewright.model.shadowing import replaces
from rulewright.model.traits import Trait, has
from rulewright.rulebook.book import Bullet
from rulewright.rulebook.reachability import Reachability
from rulewright.rulebook.words import cited, moment
from rulewright.spelling import listing

_LEADS = {"before": "Before", "after": "After", "instead_of": "Instead of", "adjusts": "To work out"}


def precedence(reachable: Reachability) -> Iterator[Bullet]:
    """Targets that have the same rules, as the actions of a group do, share one point."""
    ruleset, conditions = reachable.ruleset, Conditions(reachable.ruleset)
    alike: dict[tuple[str, str, bool], list[Hook]] = defaultdict(list)
    for hook in reachable.hooks:
        if not (hook.when_settled and ruleset.active_player_picks) and not ruleset.rules[hook.rule].is_woven:
            alike[hook.target, hook.kind, hook.when_settled].append(hook)
    targets: dict[tuple[str, str], list[str]] = defaultdict(list)
    for (target, kind, when_settled), hooks in alike.items():
        if rivals := _rivals(hooks, conditions):
            lead = "Once the whole move is done, after" if when_settled else _LEADS[kind]
            targets[lead, _in_order(kind, rivals)].append(moment(target))
    for (lead, order), names in targets.items():
        yield Bullet(f"{lead} {listing(names, 'or')}: {order}")


def _in_order(kind: str, hooks: Sequence[Hook]) -> str:
    names = [cited(hook.rule) for hook in hooks]
    if kind == "instead_of":
        hands_on = "" if all(map(replaces, hooks[1:])) else " If it has the same thing done, go on down this list."
        return f"use the first that applies of {listing(names[::-1])}.{hands_on}"
    order = f"first {', then '.join(names)}."
    return f"{order} Where they disagree, the later has the last word." if kind == "adjusts" else order


def _rivals(hooks: Sequence[Hook], conditions: Conditions) -> list[Hook]:
    """Those that can apply together with another, with a result that depends on which is first."""
    cases = {hook: conditions.cases(hook.condition) for hook in hooks}

    def clash(one: Hook, other: Hook) -> bool:
        return one is not other and bool(both(cases[one], cases[other])) and not _commute(one, other)

    return [hook for hook in hooks if any(clash(hook, other) for other in hooks)]


def _commute(one: Hook, other: Hook) -> bool:
    """Whether two `adjusts` rules give the same in either order: both set the same value, or both only add."""
    if not (one.value and other.value):
        return False
    if replaces(one) and replaces(other):
        return fingerprint(one.value) == fingerprint(other.value)
    return _only_adds(one) and _only_adds(other)


def _only_adds(hook: Hook) -> bool:
    match hook.value:
        case ir.Apply(args=(ir.Var(local=local), amount)) if local is hook.so_far and not local.type.is_many:
            looks_back = any(local in expr.free for expr in (amount, hook.condition) if expr)
            return has(hook.value.function, Trait.ADDS, Trait.SUBTRACTS) and not looks_back
    return False
