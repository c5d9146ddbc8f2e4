"""Warnings of chance that is used twice, and of picks that look like chance but go by hidden faces."""

from __future__ import annotations

from rulewright.model import ir
from rulewright.model.origins import Origins
from rulewright.model.reach import Reach
from rulewright.model.ruleset import Ruleset
from rulewright.model.traits import Trait, applies, has
from rulewright.problems import NOWHERE, Problems


def warn_of_picks_by_face(ruleset: Ruleset, everything: list[ir.Part], problems: Problems) -> None:
    """A pick must come out the same in a requirement and in a step, so chance can't be slipped into it."""
    origins = Origins(ruleset)
    for part in everything:
        if applies(part, Trait.PICKS_BY_PLACE, Trait.FINDS_PLACE) and part.span is not NOWHERE:  # it was written
            pieces = part.args[1 if has(part.function, Trait.FINDS_PLACE) else 0]
            if origins.may_differ_by_face(pieces):
                message = (
                    f"`{pieces.span.text}` comes from a hidden zone that has no order, so this goes by the order of "
                    "the pieces' table, and tells something of their faces."
                )
                hint = "Use `random(...)`, or let a player `choose`. If an order is meant, write `sorted(...)`."
                problems.warning(part.span, "order-tells", message, hint)


def warn_of_chance_tested_again(ruleset: Ruleset, problems: Problems) -> None:
    reach = Reach(ruleset)
    for hook in ruleset.waiting_hooks:
        if hook.condition and (chance := reach.find([hook.condition], ir.is_chance)):
            message = (
                f"The `if` of a `when_settled` rule is tested again before it runs, so `{chance.span.text}` "
                "must come out right more than once."
            )
            hint = "Test the chance in an `if:` step under the rule's `do`."
            problems.warning(hook.condition.span, "chance-twice", message, hint)
