"""Tells of a move in a sentence: the ruleset's own, or else one that is made from the names of the move's parts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from string import digits
from typing import Any

from rulewright.language.slots import WHERE
from rulewright.language.types import DUE, FLAG, PLAYER, Type
from rulewright.model import ir
from rulewright.model.ruleset import Action
from rulewright.runtime import verbs
from rulewright.runtime.move_lines import MoveLine
from rulewright.runtime.speech import Speech, is_common_noun, with_and
from rulewright.runtime.wording import some, spaced
from rulewright.spelling import capital, listing, ordinal, plural, with_article

_DETERMINER = re.compile(r"\b(the|an?|their|its) $", re.IGNORECASE)
_PREPOSITIONS = ("to", "from", "onto", "into", "on", "at", "with", "for", "against", "by", "under", "over", "via")
_WAYS = {
    **{word: word for word in _PREPOSITIONS},
    **dict.fromkeys(("destination", "dest", "goal", "towards"), "to"),
    **dict.fromkeys(("origin", "source", "start"), "from"),
}
_TARGETS = ("target", "victim", "defender", "enemy", "foe")
_SAY_NOTHING = ("who", "whom", "what", "which", "where", "one", "choice", "chosen", "pick", "picked", "value", "it")


class MoveSentence(MoveLine):
    """It names what the move's line would name for the same viewer. The mover also reads what they chose in secret."""

    def text(self) -> str | None:
        made = self.made
        if self.viewer == made.player and made.own_text is None:
            return None  # they were told when they chose
        action, text = self.compiled.actions[made.move[0]], ""
        for part in action.sentence or plain_sentence(self.checked.speech, action):
            if isinstance(part, str):
                text += part
            elif part == ir.MOVER:
                text += self.wording.names.show(PLAYER, made.player)
            else:
                text = _joined(text, self._chosen(action.choices[part], made.move[1 + part]))
        return capital(text if text.endswith((".", "!", "?", "。")) else f"{text}.")

    def _chosen(self, choice: ir.Choice, value: Any) -> str:
        type_ = choice.local.type
        if not choice.secret or self.viewer in (self.made.player, self.table.referee):
            return self._value(type_, value)
        noun = spaced(type_.leaf.name if type_.leaf.kind == "piece" else choice.local.name)
        if type_.is_many:
            return f"some secret {plural(noun) if type_.leaf.kind == 'piece' else noun}"
        return with_article(noun if type_.kind == "piece" else f"secret {noun if _says_much(noun) else 'choice'}")

    def _value(self, type_: Type, value: Any) -> str:
        if value is None or value == []:
            return "nobody" if type_.leaf == PLAYER else "nothing"
        if type_ == DUE:
            rule, *about = self.wording.leaves(type_, value)
            return " for ".join(
                [f"“{spaced(rule[1])}”", *filter(None, [listing([self._value(*one) for one in about])])]
            )
        if type_.kind == "piece" or (type_.kind == "list" and type_.item.kind == "piece"):
            return self._pieces([piece for piece in (value if type_.is_many else [value]) if piece is not None])
        if type_.kind == "list" and not type_.is_goods:
            items = [self._value(type_.item, item) for item in value]
            if type_.item.kind == "list":
                # The order of hidden pieces may follow their faces.
                return "; ".join(sorted(items) if type_.leaf.kind == "piece" else items)
            return listing(items)
        if type_ == FLAG:
            return "yes" if value else "no"
        if owned := self.wording.names.owned_cell(type_, value):
            is_plain = owned.owner == self.made.player and not owned.name.isdigit()
            return spaced(owned.name) if is_plain else owned.spoken.replace(f"Seat {self.made.player + 1}'s", "their")
        text = self.wording.names.show(type_, value)
        if type_.is_goods:
            text = with_and(text)
        elif type_.kind == "cell":
            text = self.checked.speech.without_underscores(text)
        elif self.table.ruleset.is_feature(type_):
            text = text.rstrip(digits)
        return spaced(text)

    def _pieces(self, pieces: Sequence[int]) -> str:
        """Those that need their place to be told apart come after the others."""
        s, speech = self.made.s, self.checked.speech
        plain, placed = [], []
        for piece in pieces:
            slot, is_read = s[WHERE + piece], self.can_read(piece)
            if is_read and self.has_twin_on_board(piece):
                placed.append(f"the {speech.title(piece)} at {speech.zone(s, slot, self.viewer)}")
            elif not is_read and self.table.ordered[slot]:
                placed.append(self._by_position(piece))
            else:
                plain.append(piece)
        return listing([*([speech.pieces(plain, self.can_read)] if plain else []), *sorted(placed)]) or "nothing"

    def _by_position(self, piece: int) -> str:
        s, noun = self.made.s, self.table.ruleset.pieces[piece].component
        pile = s[s[WHERE + piece]]
        zone = self.wording.zone(s, s[WHERE + piece], self.viewer).replace(f"Seat {self.made.player + 1}'s", "their")
        if len(pile) == 1:
            return f"{some(1, noun)} from {zone}"
        return f"the {ordinal(pile.index(piece) + 1)} {spaced(noun)} in {zone}"


def _joined(text: str, phrase: str) -> str:
    """After `the` or `their` in the sentence, a phrase does without its own article."""
    lead = _DETERMINER.search(text)
    if not lead:
        return text + phrase
    bare = re.sub("^(the|an?|some) ", "", phrase)
    is_indefinite = lead[1] in ("a", "an") or (lead[1] == "the" and phrase.startswith("a secret "))
    return text[: lead.start()] + with_article(bare) if is_indefinite else text + bare


def _says_much(name: str) -> bool:
    return len(name) > 2 and name not in _SAY_NOTHING


def plain_sentence(speech: Speech, action: Action) -> ir.Sentence:
    """For a move whose ruleset gives it none."""
    first, *rest = spaced(action.name).split() or [action.name]
    verb, choices = verbs.third_person(first.casefold()), list(enumerate(action.choices))
    if action.is_question and action.choices[0].local.type == DUE:
        return ir.MOVER, " resolves ", 0
    if action.is_question:
        return ir.MOVER, " chooses ", *_listed([_in_its_role(speech, at, choice) for at, choice in choices])
    if verb and choices and len(rest) == 1 and rest[0] in _nouns_for(choices[0][1]):
        rest = []  # `play_card` plays the card that is chosen
    if rest == ["turn"]:
        rest = ["their", "turn"]
    rest = [verbs.third_person(word) or word if last == "and" else word for last, word in pairwise([first, *rest])]
    parts: list[str | int] = [ir.MOVER, f" {' '.join([verb, *rest])}" if verb else f" chooses “{spaced(action.name)}”"]
    takes_object = verb and (not rest or rest[-1] in (*_PREPOSITIONS, "back", "up", "out", "off", "down", "away"))
    direct = _direct_object(action, is_place=first in verbs.OF_PLACES or bool(rest)) if takes_object else None
    if direct is not None:
        parts += " ", *_with_its_noun(speech, *choices[direct])
    others = []
    for at, choice in (one for one in choices if one[0] != direct):
        way = _way_of(choice)
        if not way and choice.local.type.leaf.kind == "cell":
            goes_on = any(later.local.type == choice.local.type for _, later in choices[at + 1 :])
            way = "at" if first not in verbs.OF_MOTION else "from" if goes_on else "to"
        if way:
            parts += f" {way} ", *_with_its_noun(speech, at, choice)
        else:
            others.append(_in_its_role(speech, at, choice))
    return (*parts, ", with ", *_listed(others)) if others else tuple(parts)


def _way_of(choice: ir.Choice) -> str | None:
    """The preposition that its name gives it, as `to_cell` does."""
    return _WAYS.get(choice.local.name.split("_")[0])


def _direct_object(action: Action, is_place: bool) -> int | None:
    """The choice that the verb is done to. Of two of one type, the first may be what it is done with."""
    types = [choice.local.type for choice in action.choices]
    if not types:
        return None
    targets = [at for at, one in enumerate(action.choices) if one.local.name in _TARGETS and types[at] == types[0]]
    if not targets and types.count(types[0]) > 1 and not any(map(_way_of, action.choices[1:])):
        return None
    at = targets[0] if targets else 0
    is_unfit = types[at] == FLAG or _way_of(action.choices[at]) or (types[at].leaf.kind == "cell" and not is_place)
    return None if is_unfit else at


def _nouns_for(choice: ir.Choice) -> set[str]:
    nouns = {choice.local.name, choice.local.type.leaf.name or str(choice.local.type.leaf)}
    return nouns | set(map(plural, nouns))


def _with_its_noun(speech: Speech, at: int, choice: ir.Choice) -> ir.Sentence:
    """A cell that has only a number is `pile 3`, and one that is named by a noun is `the jetty`."""
    type_, name = choice.local.type, choice.local.name
    labels = speech.names.domains[type_].labels.values() if type_.kind == "cell" else None
    if labels and all(map(is_common_noun, labels)):
        return "the ", at
    if not labels or not all(label.isdigit() for label in labels):
        return (at,)
    return f"{spaced(name if _says_much(name) and name not in _WAYS else type_.name)} ", at


def _in_its_role(speech: Speech, at: int, choice: ir.Choice) -> ir.Sentence:
    """Such as `Seat 2 as the victim`."""
    type_, name = choice.local.type, choice.local.name
    if type_ == FLAG:
        return at, f" for “{spaced(name)}”"
    is_obvious = type_.leaf.kind in ("piece", "player") and name.rstrip("s") in (type_.leaf.name, "player")
    alone = _with_its_noun(speech, at, choice)
    if is_obvious or choice.secret or alone[0] not in (at, "the ") or not _says_much(name) or name in _WAYS:
        return alone
    return *alone, f" as the {spaced(name)}"


def _listed(phrases: Sequence[ir.Sentence]) -> ir.Sentence:
    joints = ["", *[", "] * (len(phrases) - 2), " and "]
    return tuple(part for joint, phrase in zip(joints, phrases, strict=False) for part in (joint, *phrase))
