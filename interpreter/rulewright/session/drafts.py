"""Builds a move one choice at a time, from the legal moves alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulewright.language.types import DUE
from rulewright.problems import IllegalMove
from rulewright.runtime.interface import compiled_of, naming_of
from rulewright.runtime.matching import spells_set
from rulewright.runtime.moves import Moves
from rulewright.runtime.naming import Token
from rulewright.runtime.wording import spaced
from rulewright.session.scene import Key, key_of
from rulewright.spelling import listing


class DraftOption(NamedTuple):
    """One way to go on."""

    word: str  # an action or a value; empty to close a set
    label: str
    keys: frozenset[Key]
    then: MoveDraft


@dataclass(frozen=True)
class MoveDraft:
    """A move so far. Its first part is the action, and each later one is a choice: a set of values."""

    moves: Moves
    among: tuple[int, ...]  # the moves that it can still become
    part: int = 0
    picked: tuple[str, ...] = ()  # of the part under way
    words: tuple[str, ...] = ()
    keys: frozenset[Key] = frozenset()

    @classmethod
    def of(cls, moves: Moves) -> MoveDraft:
        return cls(moves, tuple(range(len(moves))))

    @property
    def move(self) -> int | None:
        """Which move it is, once a choice has left only one."""
        return self.among[0] if len(self.among) == 1 and self.part else None

    @property
    def question(self) -> str:
        """The name of the choice that is open, or nothing while the action is."""
        action = compiled_of(self.moves).actions[naming_of(self.moves).moves[self.among[0]][0]]
        return spaced(action.choices[self.part - 1].local.name) if 0 < self.part <= len(action.choices) else ""

    @property
    def so_far(self) -> str:
        """Its words, as people read them."""
        values = naming_of(self.moves).titled_words(" ".join(self.words[1:]), self.among[0])
        return " ".join([*self.words[:1], values]).strip()

    def options(self) -> list[DraftOption]:
        naming, found = naming_of(self.moves), []
        if not self.part:
            actions: dict[str, list[int]] = {}
            for at in self.among:
                actions.setdefault(self.moves[at].action, []).append(at)
            for name, among in actions.items():
                then = replace(self, among=tuple(among), part=1, words=(name,)).past_forced()
                first = (token for at in among for tokens in naming.parts[at][:1] for token in tokens)
                found.append(DraftOption(name, self._label(then, f"{name}…"), frozenset(map(key_of, first)), then))
            return found
        if all(len(naming.parts[at]) < self.part for at in self.among):
            # These differ only in what the offer handed them.
            return [
                DraftOption(naming.texts[at], naming.titled_texts[at], frozenset(), replace(self, among=(at,)))
                for at in self.among
            ]
        tokens: dict[str, tuple[Token, dict[int, None]]] = {}
        for at in self.among:
            # A waiting rule is its name and then its pieces, which unlike a set come in that order.
            for token in self.unpicked(at)[: 1 if self._chooses_rule(at) else None]:
                tokens.setdefault(token.text, (token, {}))[1][at] = None
        for text, (token, ways) in tokens.items():
            key = frozenset([key_of(token)])
            then = MoveDraft(
                self.moves, tuple(ways), self.part, (*self.picked, text), (*self.words, text), self.keys | key
            )
            then = then if any(map(then.unpicked, ways)) else replace(then, part=self.part + 1, picked=())
            found.append(DraftOption(text, self._label(then, text), key, then))
        if whole := tuple(at for at in self.among if not self.unpicked(at)):
            then = replace(self, among=whole, part=self.part + 1, picked=())
            found.append(DraftOption("", "no more" if self.picked else "none", frozenset(), then))
        return found

    def past_forced(self) -> MoveDraft:
        """Past the choices that leave nothing to choose."""
        draft = self
        while len(draft.among) > 1 and draft.is_forced():
            draft = draft.options()[0].then
        return draft

    def pointed_at(self, keys: Set[Key]) -> MoveDraft | None:
        """What pointing at something on the table chooses. In doubt, the draft keeps all that it may mean."""
        fitting = [option for option in self.options() if option.keys & keys]
        if not fitting:
            return None
        if self.part:
            ways = {at for option in fitting for at in option.then.among}
            return fitting[0].then if len(fitting) == 1 else replace(self, among=tuple(sorted(ways)))
        parts = naming_of(self.moves).parts
        among = (at for at in self.among if any(key_of(one) in keys for tokens in parts[at][:1] for one in tokens))
        narrowed = replace(self, among=tuple(among), keys=frozenset(keys))
        if len(fitting) > 1:
            return narrowed
        return narrowed.options()[0].then

    def after_typing(self, words: Sequence[str]) -> MoveDraft:
        """Picks what the words name, as the cursor would. They are the start of each move that this can become."""
        actions = {self.moves[at].action for at in self.among}
        if len(actions) > 1:
            return self
        draft = replace(self, part=1, words=tuple(actions))
        for word in words[1:]:
            while not (meant := draft.named_by(word)) and len(draft.among) > 1 and draft.is_forced():
                draft = draft.options()[0].then  # a choice with one value may go untyped
            if len(meant) == 1:
                draft = meant[0].then
            elif meant and any(len(draft.unpicked(at)) > 1 for at in draft.among):
                # Elsewhere the shorter list shows the doubt. In a set, every value would still be listed.
                titles = [naming_of(self.moves).titled_words(one.word, one.then.among[0]) for one in meant]
                raise IllegalMove(f"`{word}` could be {listing(titles, 'or')}.")
            else:
                break
        return draft

    def named_by(self, word: str) -> list[DraftOption]:
        tokens = {token.text: token for at in self.among for token in self.unpicked(at)}
        options = self.options()
        for loosely in (False, True):
            if texts := {text for text, token in tokens.items() if spells_set([word], [token], loosely)}:
                return [option for option in options if option.word in texts]
        return [option for option in options if not option.word and word == "none"]

    def is_forced(self) -> bool:
        if not self.part:
            return len({self.moves[at].action for at in self.among}) == 1
        parts = naming_of(self.moves).parts
        if any(len(parts[at]) < self.part for at in self.among):
            return False
        return len({tuple(sorted(token.text for token in self.unpicked(at))) for at in self.among}) == 1

    def _chooses_rule(self, at: int) -> bool:
        action = compiled_of(self.moves).actions[naming_of(self.moves).moves[at][0]]
        return any(choice.local.type == DUE for choice in action.choices)

    def unpicked(self, at: int) -> list[Token]:
        """The values of a move's open part that are not yet picked."""
        picked, left = Counter(self.picked), []
        for tokens in naming_of(self.moves).parts[at][self.part - 1 : self.part]:
            for token in tokens:
                picked[token.text] -= 1
                if picked[token.text] < 0:
                    left.append(token)
        return left

    def _label(self, then: MoveDraft, otherwise: str) -> str:
        """An option that settles the whole move shows all that it settles."""
        naming, at = naming_of(self.moves), then.among[0]
        if len(then.among) > 1:
            return naming.titled_words(otherwise, at)
        if not self.part:
            return naming.titled_texts[at]
        later = [token.text for tokens in naming.parts[at][self.part :] for token in tokens]
        rest = [token.text for token in self.unpicked(at)]
        rest.remove(otherwise)
        return naming.titled_words(" ".join([otherwise, *rest, *later]), at)
