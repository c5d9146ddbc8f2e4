"""Puts told facts into words: for the log, for the table, and as notes on single pieces."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache

from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import FLAG, NUMBER, PLAYER
from rulewright.model.ruleset import Component, Printed
from rulewright.runtime.fact_keeping import Telling
from rulewright.runtime.facts import Fact
from rulewright.runtime.table import mask_of, numbers_in
from rulewright.runtime.wording import Wording, some, spaced
from rulewright.spelling import is_plural, listing, ordinal, plural, with_article

_MOST_LISTED = 3  # numbers in a row; more are given as a range


class FactWording:
    """For one state and one viewer."""

    def __init__(self, wording: Wording, s: Slots, viewer: int) -> None:
        self.wording, self.table, self.s, self.viewer = wording, wording.table, s, viewer

    def telling(self, telling: Telling) -> str:
        """What follows "is told that". It is empty if there is nothing to learn."""
        facts = [fact for fact in telling.facts if fact.question.least < fact.question.most]
        if not (facts and telling.about):
            return ""
        if telling.kind == "how_many":
            least, most = facts[0].extremes
            return self.clause(facts[0]) if facts[0].low > least or facts[0].high < most else ""
        yes, zone = facts[0], self.s[WHERE + next(numbers_in(telling.about))]
        if telling.kind == "which" and not yes.places and telling.about.bit_count() > 1:
            return self.clause(yes._replace(places=telling.about))
        if telling.kind == "which" and yes.places not in (0, telling.about) and telling.about == mask_of(self.s[zone]):
            return f"only {self.clause(yes)}"
        return ", and ".join(self.clause(fact) for fact in facts if fact.places)

    def clause(self, fact: Fact) -> str:
        """Such as `at least 1 of the cards in the urn is red`."""
        question, places, (least, most) = fact.question, self._places(fact), fact.extremes
        low, high, count = max(fact.low, least), min(fact.high, most), fact.places.bit_count()
        bounds = f"{low} to {high}"
        if low == high:
            bounds = f"exactly {low}"
        elif high == most or low == least:
            bounds = f"at least {low}" if high == most else f"at most {high}"
        if question.is_sum:
            return f"the total {listing([spaced(name) for name in question.fields]) or 'value'} of {places} is {bounds}"
        component = self.table.ruleset.components[question.component]
        answer = 0 if count == 1 and high == 0 else 1
        is_many = not bounds.endswith((" 0", " 1"))
        faces = [piece for piece in component.pieces if question.answers[piece] == answer]
        phrases = _phrases(self.wording, component, question.fields, faces, is_many)
        what = f"{'are' if is_many else 'is'} {' and '.join(phrases)}"
        if low == count or count == 1:
            return f"{places} {what}"
        return f"{'none' if high == 0 else bounds} of {places} {what}"

    def _places(self, fact: Fact) -> str:
        s, noun = self.s, spaced(fact.question.component)
        by_zone: dict[int, list[int]] = {}
        for piece in numbers_in(fact.places):
            by_zone.setdefault(s[WHERE + piece], []).append(piece)
        phrases, zones = [], {self.table.zone_at[zone] for zone in by_zone}
        owners = [self.table.player_at[zone] for zone in by_zone if len(s[zone]) == 1]
        if len(zones) == 1 and len(owners) == len(by_zone) > 1 and None not in owners:
            whose = listing(sorted(self.wording.names.show(PLAYER, owner) for owner in owners))
            name = spaced(zones.pop().name)
            return f"the {name if is_plural(name) else plural(name)} of {whose}"
        for zone, pieces in by_zone.items():
            name, nouns = self.wording.zone(s, zone, self.viewer), plural(noun) if len(pieces) > 1 else noun
            if len(pieces) == len(s[zone]):
                is_one_players = len(pieces) == 1 and self.table.player_at[zone] is not None
                phrases.append((name, name if is_one_players else f"the {nouns} in {name}"))
            elif self.table.ordered[zone]:
                positions = sorted(s[zone].index(piece) + 1 for piece in pieces)
                if positions[0] > len(s[zone]) - len(pieces) and self.table.zone_at[zone].seen_by == "nobody":
                    phrases.append((name, f"the top {f'{len(pieces)} ' * (len(pieces) > 1)}{nouns} of {name}"))
                else:
                    phrases.append((name, f"the {listing([ordinal(at) for at in positions])} {nouns} in {name}"))
            else:
                phrases.append((name, f"{some(len(pieces), noun)} in {name}"))
        return listing([phrase for _, phrase in sorted(phrases)])


@lru_cache(1024)
def told_of_one(wording: Wording, facts: tuple[Fact, ...]) -> tuple[list[str], list[str]]:
    """What facts about one place come to, such as `blue` and `not rank 1 or 2`, and the labels that fit them all."""
    component = wording.ruleset.components[facts[0].question.component]
    fields = [name for name in component.fields if any(name in fact.question.fields for fact in facts)]
    fitting = [one for one in component.pieces if all(f.low <= f.question.answers[one] <= f.high for f in facts)]
    return _phrases(wording, component, fields, fitting), list(dict.fromkeys(map(wording.label, fitting)))


def _phrases(
    wording: Wording, component: Component, fields: Sequence[str], pieces: Sequence[int], is_many: bool = False
) -> list[str]:
    """What sets the pieces apart: a phrase for each field if that says it exactly, or else their names."""
    show, label = wording.names.show, wording.label
    printed = [component.fields[name] for name in fields]
    texts = [{piece: show(one.type, one.values[piece]) for piece in component.pieces} for one in printed]
    allowed = [{column[piece] for piece in pieces} for column in texts]
    pairs = list(zip(texts, allowed, strict=True))
    fitting = [piece for piece in component.pieces if all(column[piece] in kept for column, kept in pairs)]
    if fitting != list(pieces):
        return [_choice_of([label(piece) for piece in component.pieces], set(map(label, pieces)))]
    return [
        _field_phrase(wording, one, column, kept, is_many)
        for one, (column, kept) in zip(printed, pairs, strict=True)
        if len(kept) < len(set(column.values()))
    ]


def _field_phrase(wording: Wording, field: Printed, texts: dict[int, str], kept: set[str], is_many: bool) -> str:
    name, values = spaced(field.name), list(texts.values())
    if field.type == FLAG:
        return name if "true" in kept else f"not {name}"
    if field.type == NUMBER:
        numbers = sorted({field.values[piece] for piece in texts} - {None})
        at = [index for index, number in enumerate(numbers) if str(number) in kept]
        if len(at) == len(kept) > _MOST_LISTED and at[-1] - at[0] == len(at) - 1 and len(numbers) > len(at) + 1:
            return f"{name} {numbers[at[0]]} to {numbers[at[-1]]}"
        return _choice_of([*map(str, numbers), *values], kept, f"{name} ")
    if all(text == wording.label(piece) for piece, text in texts.items()):  # then they are nouns
        form = plural if is_many else with_article
        return _choice_of([form(spaced(value)) for value in values], {form(spaced(value)) for value in kept})
    return _choice_of(values, kept)


def _choice_of(values: Sequence[str], kept: Collection[str], lead: str = "") -> str:
    """By those that are kept or those that are not, whichever are fewer."""
    inside = [spaced(value) for value in dict.fromkeys(values) if value in kept]
    outside = [spaced(value) for value in dict.fromkeys(values) if value not in kept]
    return f"not {lead}{listing(outside, 'or')}" if len(outside) < len(inside) else lead + listing(inside, "or")
