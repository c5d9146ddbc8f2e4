"""A saved game under edited rules, for a reader who sees everything or only what one seat saw.

The edited game is played with the true deal, so it can show a seat what the saved game kept from it: a larger hand
takes in the next player's card. For a seat it therefore stops before the first moment that would.
"""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from rulewright.language import slots
from rulewright.problems import IllegalMove, RuleError, RulesetError
from rulewright.records.dependence import Dependence
from rulewright.records.differing import PlayDifference, differences, first_difference, size_differences
from rulewright.records.match import Divergence, Match
from rulewright.runtime.faults import concealed
from rulewright.runtime.interface import checked_of, engine_of, slots_of
from rulewright.runtime.secrecy import hides_anything
from rulewright.runtime.state import State


class Comparison(NamedTuple):
    """A game under edited rules, and where it parts from the saved one."""

    match: Match  # as much of the game as can be shown
    divergence: Divergence | None
    difference: PlayDifference | None
    is_cut_short: bool = False  # to keep a secret


def compare(old: Match, new: Match, divergence: Divergence | None, seat: int | None) -> Comparison:
    """`new` and `divergence` are what `old.under(...)` gave."""
    if seat is None or not any(hides_anything(engine_of(match.game)) for match in (old, new)):
        return Comparison(new, divergence, first_difference(old, new, divergence))
    dependence = Dependence(new)
    for at, (before, after) in enumerate(zip(old.states, new.states, strict=False)):
        shows_more = _shows_more(old, new, at, seat - 1)
        is_changed = _lines(old, at, seat - 1) != _lines(new, at, seat - 1) or any(differences(before, after, seat))
        tells = is_changed and dependence.tells(at, seat - 1)
        if shows_more or tells:
            reason = f"The edited rules would show Seat {seat} something that it didn't see in the saved game."
            # If even the opening can't be shown, the saved game's own stands in for it.
            shown = new.up_to(at - 1) if at else old.up_to(0)
            sizes = [] if tells else size_differences(before, after, seat)
            difference = first_difference(old, shown, None, seat) or PlayDifference(at, sizes or [reason])
            return Comparison(shown, Divergence(len(shown.steps), reason), difference, is_cut_short=True)
    if divergence:
        divergence = Divergence(divergence.at, _reason_for(seat, old, new))
    return Comparison(new, divergence, first_difference(old, new, divergence, seat))


def _reason_for(seat: int, old: Match, new: Match) -> str:
    """Why the edited game can't make the next step. A refusal is worded for the one who moves, and only for them."""
    step = old.steps[len(new.steps)]
    try:
        new.up_to(len(new.steps)).repeat(step, lenient=True)
    except RuleError as error:
        return str(concealed(error))
    except (IllegalMove, RulesetError) as error:
        if step.seat is not None and (step.seat == seat or step.seat != new.state.seat):
            return str(error)
    return f"Seat {step.seat} can't make that move now." if step.seat else "That step can't be run now."


def _lines(match: Match, at: int, player: int) -> list[str]:
    return [text for entry in match.told(at) if (text := entry.texts[player]) is not None]


def _shows_more(old: Match, new: Match, at: int, player: int) -> bool:
    """Whether that moment of the edited game shows a face, a counter or a line that the saved one held back."""
    before, after = old.states[at], new.states[at]
    unseen = _faces(before, player, known=False)
    if any(face in unseen for face in _faces(after, player, known=True) - _faces(before, player, known=True)):
        return True
    if _counters(before, player, seen=False) & _counters(after, player, seen=True):
        return True
    lines = _lines(old, at, player)
    fresh = [line for line in _lines(new, at, player) if line not in lines]
    if any(line in entry.texts for entry in old.told(at) for line in fresh):
        return True
    # A piece that is shown and then shuffled away is named only in the log.
    named = set(re.findall(r"\w+", " ".join(fresh))) - set(re.findall(r"\w+", " ".join(lines)))
    known = _faces(before, player, known=True)
    return any(face[1] in named and not face[1].isdigit() for face in unseen if face not in known)


def _faces(state: State, player: int, known: bool) -> Counter[tuple[str, str, int | None]]:
    """By name, since edited rules may number their pieces in another way."""
    checked, s = checked_of(state), slots_of(state)
    knowledge, decks = s[slots.KNOWN][player], checked.ruleset.decks
    pieces = [
        one
        for number, one in enumerate(checked.ruleset.pieces)
        if knowledge.knows(number) == known and not (known and s[slots.WHERE + number] in checked.table.boxes)
    ]
    faces = Counter((one.component, one.row, one.owner) for one in pieces)
    for seat, cards in enumerate(checked.table.cards_of):
        if decks and not known and cards & knowledge.unmet & knowledge.hidden:  # a card not met may be any
            faces.update((decks.component, row, seat) for row in decks.rules.numbers)
    return faces


def _counters(state: State, player: int, seen: bool) -> set[tuple[str, object]]:
    """The counters whose values the player sees, or doesn't. One that is on a piece goes by the piece's name."""
    checked, found = checked_of(state), set[tuple[str, object]]()
    for slot, counter in checked.table.counter_at.items():
        subject = slot - counter.base
        if counter.per and counter.per.kind == "piece":
            if slots_of(state)[slots.WHERE + subject] in checked.table.boxes:
                continue
            if (counter.seen_by == "everyone" or checked.can_read(slots_of(state), player, subject)) == seen:
                found.add((counter.name, checked.ruleset.pieces[subject].name))
        elif checked.table.sees_counter(player, counter, subject) == seen:
            found.add((counter.name, (str(counter.per), subject)))
    return found
