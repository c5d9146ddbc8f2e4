"""Asks which endings, actions and choices never come up, and which are never passed over."""

from __future__ import annotations

from collections.abc import Sequence
from math import log
from typing import Any

from rulewright.lab.figures import THOUSANDTHS, Figure, FigureKind
from rulewright.lab.findings import SELDOM, Assessment
from rulewright.lab.statistics import at_least, share_interval
from rulewright.lab.wording import of_games, percent, too_few
from rulewright.spelling import listing

NEARLY_ALWAYS = 0.9
_MOSTLY = 0.8  # a doubt must show this much, so that a few chances in a long run raise none
_MOST_NAMED = 8


def named(names: Sequence[str]) -> str:
    quoted = [f"`{name}`" for name in names]
    return listing(quoted if len(names) <= _MOST_NAMED else [*quoted[:6], f"{len(names) - 6} more"], "or")


def _never(
    assessment: Assessment, kind: str, opening: str, missing: list[str], tested: int, **facts: Any
) -> str | None:
    """The evidence, if so many games without these things show that they are rare at best. If not, a doubt."""
    if not missing:
        return None
    games, alpha = assessment.played, assessment.alpha / tested
    most = 1 - alpha ** (1 / games)
    if most <= SELDOM:
        return f"not once in {games:,} games, which puts the true rate under {percent(max(most, 0.001))} of games"
    note = f"{opening} {named(missing)}, but {too_few(games)} to call that rare."
    assessment.notes.append(note)
    assessment.doubt(kind, note, log(alpha) / log(1 - SELDOM) * assessment.tally.games / games, **facts, names=missing)
    return None


def endings(assessment: Assessment) -> None:
    names = assessment.simulator.ruleset.endings
    missing = [name for name in names if not assessment.tally.figures[Figure(FigureKind.ENDING, name)].total]
    if evidence := _never(assessment, "unused_ending", "No game had the ending", missing, len(names)):
        for name in missing:
            assessment.find("unused_ending", f"The ending `{name}` never comes: {evidence}.", name=name)


def actions(assessment: Assessment) -> None:
    known, figures = assessment.simulator.engine.checked.names, assessment.tally.figures
    names = [  # a card that no seat brought can't have its moves made
        name
        for name in assessment.simulator.action_names
        if any(row is None or known.box.can_appear(*row) for row in known.abilities.askers.get(name, [None]))
    ]
    missing = [name for name in names if not figures[Figure(FigureKind.ACTION, name)].total]
    if evidence := _never(assessment, "unused_action", "No game had the action", missing, len(names)):
        for name in missing:
            offers = figures[Figure(FigureKind.OFFERED, name)].total
            why = f"It was on offer {offers:,} times." if offers else "It was never legal."
            message = f"The action `{name}` is never taken: {evidence}. {why}"
            assessment.find("unused_action", message, name=name, offered=offers)


def choices(assessment: Assessment) -> None:
    box, chosen = assessment.simulator.engine.checked.names.box, assessment.tally.chosen
    choosable = [one for one in assessment.simulator.elements.choosable if one.type != box.pool or box.can_appear(*one)]
    # Where no piece of a type is ever chosen, the action is what to speak of.
    for type_ in dict.fromkeys(element.type for element in choosable if chosen[element]):
        missing = [element.name for element in choosable if element.type == type_ and not chosen[element]]
        opening = f"No move chose the {type_}"
        if evidence := _never(assessment, "unused_choice", opening, missing, len(choosable), type=type_):
            message = f"No move ever chooses the {type_} {named(missing)}: {evidence}."
            assessment.find("unused_choice", message, type=type_, names=missing)


def always_taken(assessment: Assessment) -> None:
    """Decisions within a game hang together, so it is games that are counted."""
    tally = assessment.tally
    for element in sorted(tally.weighed):
        games, loyal = tally.weighed_games[element], tally.never_declined_games[element]
        by_luck = tally.by_luck[element] / THOUSANDTHS / tally.weighed[element]
        if by_luck >= NEARLY_ALWAYS or loyal <= NEARLY_ALWAYS * games:
            continue
        p, alpha = at_least(loyal, games, NEARLY_ALWAYS), assessment.alpha / len(tally.weighed)
        type_ = element.type or "action"
        evidence = (
            f"bots took it at every chance in {of_games(loyal, games, 'games in which they had a choice')}. "
            f"Random play would take it {percent(by_luck)} of the time."
        )
        facts = {"type": type_, "name": element.name, "games": loyal, "p": p}
        if p < alpha:
            assessment.find("always_taken", f"The {type_} `{element.name}` is always taken: {evidence}", **facts)
        elif share_interval(loyal, games)[0] > max(by_luck, _MOSTLY):
            needed = assessment.games_to_tell(loyal, games, NEARLY_ALWAYS, alpha)
            assessment.doubt(
                "always_taken", f"The {type_} `{element.name}` may be always taken: {evidence}", needed, **facts
            )
