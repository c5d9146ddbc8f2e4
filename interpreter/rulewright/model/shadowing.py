"""Finds the rules that can never make a difference, because later ones always take their place."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.language.types import FLAG
from rulewright.model import ir
from rulewright.model.conditions import Conditions, both
from rulewright.model.ruleset import Hook, Ruleset
from rulewright.model.sameness import fingerprint

# A card pool may put hundreds of rules on one target, and each is held against only so many conditions.
_MOST_COMPARED = 40


def shadowed_hooks(ruleset: Ruleset) -> dict[Hook, Hook]:
    """Each rule that can never run at one of its targets, with the later rule that hides it there.

    This holds for the ruleset's options and number of players. An `adjusts` rule is not listed if what replaces it
    always gives the same result.
    """
    conditions, hidden = Conditions(ruleset), {}
    for hooks in conditions.reach.hooks.values():
        rivals = [hook for hook in hooks if hook.kind in ("instead_of", "adjusts")]
        replacing = {hook for hook in rivals if replaces(hook)}
        blanket = None  # the last rule that replaces, whatever the table
        for at in reversed(range(len(rivals))):
            hook, later = rivals[at], rivals[at + 1 : at + 1 + _MOST_COMPARED]
            hiders = [blanket] if blanket else _tested_on_one_table(later, replacing)
            if hiders and (hider := _hider(conditions, hook, hiders)):
                hidden[hook] = hider
            if not blanket and at and hook in replacing and not conditions.cases(hook.condition, holds=False):
                blanket = hook
    return {hook: hidden[hook] for hook in ruleset.hooks if hook in hidden}


def replaces(hook: Hook) -> bool:
    """Whether, where it applies, an `instead_of` or `adjusts` rule makes no use of the rules before it."""
    if hook.kind == "instead_of":
        return not any(isinstance(part, ir.Proceed) for part in ir.walk(*hook.steps))
    return not any(hook.so_far in expr.free for expr in (hook.condition, hook.value) if expr)


def _tested_on_one_table(later: Sequence[Hook], replacing: set[Hook]) -> list[Hook]:
    """An `instead_of` rule may change the table before it calls its target, so those beyond it prove nothing."""
    found = []
    for hook in later:
        if hook in replacing:
            found.append(hook)
        elif hook.kind == "instead_of":
            break
    return found


def _hider(conditions: Conditions, hook: Hook, later: Sequence[Hook]) -> Hook | None:
    """One of the later rules that overrules this one, if between them they apply wherever it does."""
    left, hider = conditions.cases(hook.condition), None
    for other in reversed(later):
        if overlap := both(left, conditions.cases(other.condition)):
            if hook.value and other.value and hook.value.type == FLAG:
                differs = bool(both(overlap, conditions.may_differ(hook.value, other.value)))
            else:
                differs = not (hook.value and other.value) or fingerprint(hook.value) != fingerprint(other.value)
            hider = hider or (other if differs else None)
            left = both(left, conditions.cases(other.condition, holds=False))
    return None if left else hider
