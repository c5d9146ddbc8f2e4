"""The texts of a decision's moves, and the matching of typed text against them."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import compress, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright.language.editions import Edition
from rulewright.language.types import PLAYER, TEXT, Type
from rulewright.model import slots
from rulewright.model.names import Names
from rulewright.model.ruleset import Ruleset
from rulewright.model.slots import WHERE, Slots
from rulewright.runtime.alike import Raw, specimen
from rulewright.runtime.twins import Identities

if TYPE_CHECKING:
    from rulewright.runtime.engine import Engine

Leaf = tuple[Type, Any]
_PUNCTUATION = str.maketrans(",[]", "   ")


class Token(NamedTuple):
    """One value in a move."""

    text: str
    type: Type
    value: Any  # None for a piece that the chooser can't see
    spellings: frozenset[str]  # what may be typed for it
    whole_names: frozenset[str] = frozenset()  # of other things of its type, which are no abbreviations for it


Nested = list["Token | Nested"]


def words_of(text: str) -> list[str]:
    composed = unicodedata.normalize("NFC", text).casefold().replace("\ufe0f", "")
    return re.sub(r"\bseat +(?=[0-9])", "seat", composed).translate(_PUNCTUATION).split()


class Naming:
    def __init__(self, engine: Engine, s: Slots) -> None:
        self.engine, self.s = engine, s
        self.moves: list[Raw] = [specimen(move) for move in s[slots.MOVES]]
        self._forms: dict[int, list[str]] = {}
        self._is_corrected = engine.edition > Edition.FIRST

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
        wording, others = self.engine.wording, self.engine.whole_names(type_)
        if type_.kind != "piece" or value is None:
            text = wording.token(type_, value)
            also = [text.removeprefix("seat")] if type_ == PLAYER else []
            return Token(text, type_, value, frozenset([text.casefold(), *also]), others)
        forms = self.piece_forms(value)
        if not self.engine.table.sees(self.s, self.s[slots.SEAT], value):
            return Token(forms[0], type_, None, frozenset([forms[0].casefold()]), others)
        symbol = wording.symbol(value)
        spellings = [*forms, *(symbol + form.removeprefix(forms[0]) for form in forms)]
        return Token(forms[exactness], type_, value, frozenset(form.casefold() for form in spellings), others)

    def tokens(self, leaves: Iterable[Leaf]) -> dict[Leaf, Token]:
        """For the values that one choice can have. A piece needs its place if another there has its label."""
        forms = {leaf: self.piece_forms(leaf[1])[:2] if _is_piece(leaf) else [] for leaf in set(leaves)}
        sharing = Counter(ways[0] for ways in forms.values() if ways)
        meant: dict[str, set[Any]] = {}
        for (_, piece), ways in forms.items():
            for form in ways if ways and sharing[ways[0]] > 1 else ():
                meant.setdefault(form, set()).add(self._identities[piece])
        return {
            leaf: self.token(*leaf, sum(len(meant.get(form, ())) > 1 for form in ways)) for leaf, ways in forms.items()
        }

    @cached_property
    def _identities(self) -> Identities:
        return self.engine.twins.identities(self.s, self.s[slots.SEAT])

    @cached_property
    def parts(self) -> list[list[list[Token]]]:
        """For each move, for each choice, its values."""
        return [[_flat(value) for value in values] for values in self._values]

    @cached_property
    def _values(self) -> list[list[Nested]]:
        """The same, with the inner lists of a choice still apart."""
        values: list[list[Nested]] = [[] for _ in self.moves]
        for number in dict.fromkeys(move[0] for move in self.moves):
            places = [at for at, move in enumerate(self.moves) if move[0] == number]
            action, leaves_of = self.engine.actions[number], self.engine.wording.leaves
            for column, choice in enumerate(action.choices, 1):
                type_, chosen = choice.local.type, [self.moves[at][column] for at in places]
                tokens = self.tokens(leaf for value in chosen for leaf in leaves_of(type_, value))
                for at, value in zip(places, chosen, strict=True):
                    values[at].append(self._nested(type_, value, tokens))
            if self._is_corrected and sum(local.type.leaf.kind == "piece" for local in action.locals) > 1:
                # Such moves can differ only in whether they have one piece twice, or two that look alike.
                for at in _sharing_a_text({at: repr(_texts(values[at])) for at in places}):
                    values[at] = [self._most_exact(value) for value in values[at]]
        return values

    def _nested(self, type_: Type, value: Any, tokens: dict[Leaf, Token]) -> Nested:
        if self._is_corrected and type_.kind == type_.item.kind == "list":
            return [self._nested(type_.item, item, tokens) for item in value]
        return [*_hidden_last([tokens[leaf] for leaf in self.engine.wording.leaves(type_, value)])]

    def _most_exact(self, value: Nested) -> Nested:
        def exact(token: Token) -> Token:
            has_twin = _is_piece((token.type, token.value)) and self.engine.twins.has_twin[token.value]
            return self.token(token.type, token.value, 2) if has_twin else token

        return [self._most_exact(item) if isinstance(item, list) else exact(item) for item in value]

    @cached_property
    def texts(self) -> list[str]:
        texts = [self._text(at) for at in range(len(self.moves))]
        if len(set(texts)) == len(texts):
            return texts
        for at in _sharing_a_text(dict(enumerate(texts))) if self._is_corrected else ():
            texts[at] = self._text(at, lists_apart=True)
        seen: Counter[str] = Counter()
        for at, text in enumerate(texts):
            seen[text] += 1
            texts[at] = text if seen[text] == 1 else f"{text} ({seen[text]})"
        return texts

    def _text(self, at: int, lists_apart: bool = False) -> str:
        action = self.engine.actions[self.moves[at][0]]
        is_list = [choice.local.type.kind == "list" for choice in action.choices]
        words = [action.name]
        for value, may_run_on in zip(self._values[at], is_list, strict=True):
            words.append(_written([value] if lists_apart and may_run_on and sum(is_list) > 1 else value) or "none")
        return " ".join(words)

    def matches(self, text: str, prefixes: bool = False) -> list[int]:
        """The moves that the text could mean. With `prefixes`, words may be cut short or left off the end."""
        if text in self.texts:
            return [self.texts.index(text)]
        words = words_of(text)
        found = self._grouped_as(text, [at for at, other in enumerate(self.texts) if words_of(other) == words])
        if not found and words and (nth := re.fullmatch(r"\(([1-9][0-9]{0,5})\)", words[-1])):
            # Brackets now tell apart what a count used to, and texts with the count must still work.
            flat = (at for at, other in enumerate(self.texts) if words_of(other) == words[:-1])
            return list(islice(flat, int(nth[1]) - 1, int(nth[1])))
        for loosely in (False, True)[: 1 + prefixes] if words else ():
            found = found or self._grouped_as(text, self._spelt_by(words, loosely))
        if prefixes:
            return found or (self._matches_open_choices(words) if words else [])
        # A program that names no one twin gets the first, as it does where they are one move. A person is asked.
        return found[:1] if self._is_corrected and len(set(map(self._look_of, found))) == 1 else found

    def _spelt_by(self, words: list[str], loosely: bool) -> list[int]:
        names = [action.name.casefold() for action in self.engine.actions]
        meant = {name for name in names if _is_spelt(words[0], [name], names, loosely)}
        return [
            at
            for at, move in enumerate(self.moves)
            if names[move[0]] in meant and _spells(words[1:], self.parts[at], loosely)
        ]

    def _grouped_as(self, text: str, among: list[int]) -> list[int]:
        """Those of the moves whose lists are as the text's brackets say, if it has any."""
        typed = [words_of(group) for group in re.findall(r"\[([^][]*)\]", text)]

        def fits(at: int) -> bool:
            lists = [inner for value in self._values[at] for inner in _innermost(value)]
            for words in typed:
                found = (one for one in lists if len(one) == len(words) and spells_set(words, one, loosely=True))
                if (meant := next(found, None)) is None:
                    return False
                lists.remove(meant)
            return True

        return list(filter(fits, among)) if typed else among

    def _look_of(self, at: int) -> Hashable:
        """Equal for two moves of pieces that look alike and lie in the same zones."""
        table, viewer = self.engine.table, self.s[slots.SEAT]
        looks = (
            repr(table.identity(self.s, viewer, token.value)) if _is_piece((token.type, token.value)) else token.text
            for tokens in self.parts[at]
            for token in tokens
        )
        return self.moves[at][0], *sorted(looks)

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


def _flat(value: Nested) -> list[Token]:
    return [token for item in value for token in (_flat(item) if isinstance(item, list) else [item])]


def _innermost(value: Nested) -> list[list[Token]]:
    inner = [one for item in value if isinstance(item, list) for one in _innermost(item)]
    return inner or [_flat(value)]


def _texts(value: Sequence[Token | Nested]) -> list[Any]:
    return [_texts(item) if isinstance(item, list) else item.text for item in value]


def _written(value: Sequence[Token | Nested]) -> str:
    return " ".join([f"[{_written(item)}]" if isinstance(item, list) else item.text for item in value])


def _sharing_a_text(texts: dict[int, str]) -> list[int]:
    counts = Counter(texts.values())
    return [at for at, text in texts.items() if counts[text] > 1]


def whole_names(names: Names, ruleset: Ruleset, type_: Type) -> frozenset[str]:
    """What can be typed in full where a value of that type is due. A piece can be named by its place too."""
    types, found = [type_], ["none", "true", "false"]
    if type_.kind == "piece":
        types += (zone.per for zone in ruleset.zones if zone.per)
        found += (*names.zones, *(row.symbol for row in ruleset.components[type_.name].rows.values()))
    elif type_ == TEXT:  # a waiting rule
        found += ruleset.rules
    found += (label for one in types if one in names.domains for label in names.domains[one].labels.values())
    return frozenset(name.casefold().replace(" ", "") for name in found)


def _is_spelt(word: str, spellings: Collection[str], whole: Collection[str], loosely: bool) -> bool:
    """A number or a whole name is no abbreviation: `a1` never means `a10`, even while `a1` can't be chosen."""
    if word in spellings or not loosely:
        return word in spellings
    last = re.split("[@.#]", word)[-1]
    is_whole = last in whole or last.removeprefix("-").isdigit()
    return any(one.startswith(word) and (not is_whole or one[len(word)] in "@.#") for one in spellings)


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
        found = next((token for token in left if _is_spelt(word, token.spellings, token.whole_names, loosely)), None)
        if found is None:
            return False
        left.remove(found)
    return True
