"""What is likely to make a costly line cheaper. Each hint goes by what was counted, and by how any game is run."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.problems import Span
from rulewright.profiling.costs import Cost, Profile
from rulewright.profiling.lines import LinePart

_WORTH_A_HINT = 0.1  # of the time, with what it calls
_OFTEN = 50  # runs a move, so that a bot which imagines many makes no line seem to run often


def hint_for(cost: Cost, profile: Profile, place_of: Callable[[Span], str] = str) -> str:
    """Nothing, if the line is cheap or there is nothing general to say."""
    line, rate = cost.line, cost.runs / max(1, profile.moves)
    if line.part is LinePart.REQUIREMENT and rate >= _OFTEN and _share_of_choices(cost, profile) >= _WORTH_A_HINT:
        return (
            "A requirement is tested for every combination of the choices that it uses. Choose from shorter lists, put "
            "first the requirements that need only the first choice, or `ask` for a later choice in a step of its own."
        )
    if cost.total < _WORTH_A_HINT:
        return ""
    if line.kind == "action" and line.part is LinePart.WHOLE and cost.own >= _WORTH_A_HINT:
        return (
            "Moves that differ only in which of two identical pieces they use are found, and made one. Choosing a "
            "kind of piece, and not the piece itself, leaves none to find."
        )
    if line.kind == "formula" and rate >= _OFTEN and cost.callers and _fits_a_counter(line.name, profile):
        caller, runs = cost.callers.most_common(1)[0]
        if caller.definition != line.definition and 2 * runs > cost.runs:
            return (
                f"Most of its uses come from {caller.title} ({place_of(caller.span)}). If its value seldom "
                "changes, keep it in a counter, and set that where it does."
            )
    if line.kind == "invariant":
        return "An invariant is tested at every decision. If it need hold only at the end, a `measure` costs less."
    if line.kind == "standing" or (line.kind, line.key) == ("persona", "standing"):
        return "Bots work it out for the moves that they try, and playtests to follow the lead. A rough one may serve."
    if (
        (line.kind, line.key) == ("ending", "when")
        and not profile.ruleset.endings[line.name].at_end_of_turn
        and rate >= 1
    ):
        return "If it can wait until the turn is over, `timing: end_of_turn` has it tested only then."
    if (line.kind, line.part, line.key) == ("rule", LinePart.KEY, "if"):
        return (
            "It is tested whenever the rule might apply. `and` stops at the first part that is false, so put a quick "
            "part that is seldom true first."
        )
    return ""


def _fits_a_counter(formula: str, profile: Profile) -> bool:
    """A counter can be `per` one thing at most, which is not a number or a list."""
    takes = profile.ruleset.formulas[formula].takes
    return len(takes) <= 1 and all(local.type.kind in ("player", "piece", "cell", "word") for local in takes)


def _share_of_choices(requirement: Cost, profile: Profile) -> float:
    """Going through the combinations can cost more than testing them does."""
    choices = (cost for cost in profile.lines if cost.line.part is LinePart.CHOICE and cost.line in requirement.callers)
    return sum(cost.total for cost in choices)
