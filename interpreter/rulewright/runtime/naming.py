"""The texts of a decision's moves, and the matching of typed text against them."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright.language.types import PLAYER, Type
from rulewright.model import slots
from rulewright.model.slots import WHERE, Slots
from rulewright.runtime.alike import Raw, specimen

if TYPE_CHECKING:
    from rulewright.runtime.engine import Engine

Leaf = tuple[Type, Any]


class Token(NamedTuple):
    """One value in a move."""

    text: str
    type: Type
    value: Any  # None for a piece that the chooser can't see
    spellings: frozenset[str]  # what may be typed for it


def words_of(text: str) -> list[str]:
    composed = unicodedata.normalize("NFC", text).casefold().replace("\ufe0f", "")
    return re.sub(r"\bseat +(?=[0-9])", "seat", composed).replace(",", " ").split()


class Naming:
    def __init__(self, engine: Engine, s: Slots) -> None:
        self.engine, self.s = engine, s
        self.moves: list[Raw] = [specimen(move) for move in s[slots.MOVES]]
        self._forms: dict[int, list[str]] = {}

    def piece_forms(self, piece: int) -> list[str]:
        """Ways to name a piece, each more exact than the last."""
        if piece not in self._forms:
            s, viewer, table, wording = self.s, self.s[slots.SEAT], self.engine.table, self.engine.wording
            slot = s[WHERE + piece]
            if table.sees(s, viewer, piece):
                label = wording.label(piece)
                alike = [one for one in s[slot] if wording.label(one) == label and table.sees(s, viewer, one)]
                position = (s[slot] if table.ordered[slot] else alike).index(piece) + 1
                placed = f"{label}@{wording.place(s, slot, viewer)}"
                self._forms[piece] = [label, placed, f"{placed}#{position}"]
            else:
                self._forms[piece] = [wording.hidden_piece(s, piece, viewer)] * 3
        return self._forms[piece]

    def token(self, type_: Type, value: Any, exactness: int = 0) -> Token:
        wording = self.engine.wording
        if type_.kind != "piece" or value is None:
            text = wording.token(type_, value)
            also = [text.removeprefix("seat")] if type_ == PLAYER else []
            return Token(text, type_, value, frozenset([text.casefold(), *also]))
        forms = self.piece_forms(value)
        if not self.engine.table.sees(self.s, self.s[slots.SEAT], value):
            return Token(forms[0], type_, None, frozenset([forms[0].casefold()]))
        symbol = wording.symbol(value)
        spellings = [*forms, *(symbol + form.removeprefix(forms[0]) for form in forms)]
        return Token(forms[exactness], type_, value, frozenset(form.casefold() for form in spellings))

    def tokens(self, leaves: Iterable[Leaf]) -> dict[Leaf, Token]:
        """For the values that one choice can have. A piece needs its place if another there has its label."""
        forms = {leaf: self.piece_forms(leaf[1])[:2] if _is_piece(leaf) else [] for leaf in set(leaves)}
        sharing = Counter(ways[0] for ways in forms.values() if ways)
        meant: dict[str, set[Any]] = {}
        for (_, piece), ways in forms.items():
            for form in ways if ways and sharing[ways[0]] > 1 else ():
                meant.setdefault(form, set()).add(self.engine.table.identity(self.s, self.s[slots.SEAT], piece))
        return {
            leaf: self.token(*leaf, sum(len(meant.get(form, ())) > 1 for form in ways)) for leaf, ways in forms.items()
        }

    @cached_property
    def parts(self) -> list[list[list[Token]]]:
        """For each move, for each choice, its values."""
        parts: list[list[list[Token]]] = [[] for _ in self.moves]
        for number in dict.fromkeys(move[0] for move in self.moves):
            places = [at for at, move in enumerate(self.moves) if move[0] == number]
            for column, choice in enumerate(self.engine.actions[number].choices, 1):
                chosen = [self.engine.wording.leaves(choice.local.type, self.moves[at][column]) for at in places]
                tokens = self.tokens(leaf for leaves in chosen for leaf in leaves)
                for at, leaves in zip(places, chosen, strict=True):
                    parts[at].append(_hidden_last([tokens[leaf] for leaf in leaves]))
        return parts

    @cached_property
    def texts(self) -> list[str]:
        texts = []
        seen: Counter[str] = Counter()
        for move, choices in zip(self.moves, self.parts, strict=True):
            chosen = (" ".join(token.text for token in tokens) or "none" for tokens in choices)
            text = " ".join([self.engine.actions[move[0]].name, *chosen])
            seen[text] += 1
            texts.append(text if seen[text] == 1 else f"{text} ({seen[text]})")
        return texts

    def matches(self, text: str, prefixes: bool = False) -> list[int]:
        """The moves that the text could mean. With `prefixes`, words may be cut short or left off the end."""
        if text in self.texts:
            return [self.texts.index(text)]
        words = words_of(text)
        if whole := [at for at, other in enumerate(self.texts) if words_of(other) == words]:
            return whole
        for loosely in (False, True)[: 1 + prefixes] if words else ():
            found = [
                at
                for at, move in enumerate(self.moves)
                if _is_spelt(words[0], [self.engine.actions[move[0]].name.casefold()], loosely)
                and _spells(words[1:], self.parts[at], loosely)
            ]
            if found:
                return found
        return self._matches_open_choices(words) if prefixes and words else []

    def _matches_open_choices(self, words: list[str]) -> list[int]:
        """The moves meant, if the words leave out the choices that have only one value."""
        mine = [at for at, move in enumerate(self.moves) if self.engine.actions[move[0]].name.casefold() == words[0]]
        columns = zip(*(self.parts[at] for at in mine), strict=False)
        is_open = [any(tokens != column[0] for tokens in column) for column in columns]
        return [at for at in mine if _spells(words[1:], list(compress(self.parts[at], is_open)), True)]


def _is_piece(leaf: Leaf) -> bool:
    return leaf[0].kind == "piece" and leaf[1] is not None


def _hidden_last(tokens: list[Token]) -> list[Token]:
    if len(tokens) < 2:
        return tokens
    hidden = sorted((token for token in tokens if token.value is None), key=lambda token: token.text)
    return [token for token in tokens if token.value is not None] + hidden


def _is_spelt(word: str, spellings: Any, loosely: bool) -> bool:
    # A number that is cut short is another number.
    return word in spellings or (loosely and not word.isdigit() and any(one.startswith(word) for one in spellings))


def _spells(words: list[str], choices: Sequence[list[Token]], loosely: bool) -> bool:
    for tokens in choices:
        if not tokens:
            words = words[words[:1] == ["none"] :]
        elif (len(words) < len(tokens) and not loosely) or not spells_set(words[: len(tokens)], tokens, loosely):
            return False
        else:
            words = words[len(tokens) :]
    return not words


def spells_set(words: Sequence[str], tokens: Sequence[Token], loosely: bool = False) -> bool:
    """Whether each word names another of the tokens, in any order."""
    left = list(tokens)
    for word in sorted(words, key=len, reverse=True):
        found = next((token for token in left if _is_spelt(word, token.spellings, loosely)), None)
        if found is None:
            return False
        left.remove(found)
    return True
