"""The texts of a decision's moves, and the values that each names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rulewright.language import slots
from rulewright.language.editions import Edition
from rulewright.language.lazy import lazy
from rulewright.language.slots import WHERE, Slots
from rulewright.language.types import DUE, PLAYER, Type
from rulewright.runtime.alike import RawMove, specimen
from rulewright.runtime.compiled import CompiledGame
from rulewright.runtime.titles import Titles
from rulewright.runtime.twins import Identities, Twins
from rulewright.runtime.wording import spaced

Leaf = tuple[Type, Any]


class Token(NamedTuple):
    """One value in a move."""

    text: str
    type: Type
    value: Any  # None for a piece that the chooser can't see
    spellings: frozenset[str]  # what may be typed for it
    whole_names: frozenset[str] = frozenset()  # of other things of its type, which are no abbreviations for it
    label: str = ""  # where the text is short for it, as for a cell of the chooser's own board

    def titled(self, titles: Titles) -> str:
        label, at, place = self.text.partition("@")
        names_a_row = self.value is not None and self.type.kind in ("piece", "word")
        return titles.of(label) + at + place if names_a_row else self.text


Nested = list["Token | Nested"]


class Naming:
    """The legal moves of one state, as the player who is asked reads and types them."""

    def __init__(self, compiled: CompiledGame, twins: Twins, s: Slots) -> None:
        self.checked, self.actions, self.s, self._twins = compiled.checked, compiled.actions, s, twins
        self.table, self.wording = self.checked.table, self.checked.wording
        self.moves: list[RawMove] = [specimen(move) for move in s[slots.MOVES]]
        self._forms: dict[int, list[str]] = {}
        self._has_own_boards = any(board.per_player for board in self.checked.ruleset.boards.values())
        self.is_corrected = self.checked.edition > Edition.FIRST

    def piece_forms(self, piece: int) -> list[str]:
        """Ways to name a piece, each more exact than the last."""
        if piece not in self._forms:
            s, viewer, table, wording = self.s, self.s[slots.SEAT], self.table, self.wording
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
        wording, others = self.wording, self.wording.whole_names(type_)
        if type_.kind != "piece" or value is None:
            text = wording.token(type_, value, self.s[slots.SEAT])
            if self.checked.names.owned_cell(type_, value):
                label = wording.token(type_, value)
                return Token(text, type_, value, frozenset([text.casefold(), label.casefold()]), others, label)
            is_feature = value is not None and self.checked.ruleset.is_feature(type_)
            if is_feature and (cell := wording.cell_of_feature(self.s, value)):
                return Token(f"{text}@{cell}", type_, value, frozenset([text.casefold(), f"{text}@{cell}".casefold()]))
            also = [text.removeprefix("seat")] if type_ == PLAYER else []
            if type_.kind == "cell":
                also = [name.casefold() for name in self.checked.names.domains[type_].other_names.get(value, ())]
            return Token(text, type_, value, frozenset([text.casefold(), *also]), others)
        forms = self.piece_forms(value)
        if not self.table.sees(self.s, self.s[slots.SEAT], value):
            return Token(forms[0], type_, None, frozenset([forms[0].casefold()]), others)
        symbol = wording.symbol(value)
        spellings = [*forms, *(symbol + form.removeprefix(forms[0]) for form in forms)]
        return Token(forms[exactness], type_, value, frozenset(form.casefold() for form in spellings), others)

    def tokens(self, leaves: Iterable[Leaf]) -> dict[Leaf, Token]:
        """For the values that one choice can have. A piece needs its place if another there has its label."""
        distinct = set(leaves)
        found = {leaf: self._plain_token(leaf) for leaf in distinct if not is_piece(leaf)}
        if len(found) < len(distinct):
            found |= self._piece_tokens(distinct.difference(found))
        return found | self._without_owners(found) if self._has_own_boards else found

    def _plain_token(self, leaf: Leaf) -> Token:
        """A cell or a word reads the same to a seat in every state, unlike a feature, which goes by where it lies."""
        kept: dict[object, Token] = self.checked.tokens_in_moves
        key = leaf, self.s[slots.SEAT]
        if (token := kept.get(key)) is None:
            token = self.token(*leaf)
            if leaf[0].kind in ("cell", "word") and not self.checked.ruleset.is_feature(leaf[0]):
                kept[key] = token
        return token

    def _piece_tokens(self, leaves: Iterable[Leaf]) -> dict[Leaf, Token]:
        forms = {leaf: self.piece_forms(leaf[1])[:2] for leaf in leaves}
        sharing = Counter(ways[0] for ways in forms.values())
        meant: dict[str, set[Any]] = {}
        for (_, piece), ways in forms.items():
            for form in ways if sharing[ways[0]] > 1 else ():
                meant.setdefault(form, set()).add(self._identities[piece])
        return {
            leaf: self.token(*leaf, sum(len(meant.get(form, ())) > 1 for form in ways)) for leaf, ways in forms.items()
        }

    def _without_owners(self, tokens: dict[Leaf, Token]) -> dict[Leaf, Token]:
        """A cell of another player's board can be typed by its name alone, if the choice has no other of that name."""
        owned = {leaf: cell.name.casefold() for leaf in tokens if (cell := self.checked.names.owned_cell(*leaf))}
        sharing = Counter(owned.values())
        alone = {leaf: name for leaf, name in owned.items() if sharing[name] == 1}
        return {leaf: tokens[leaf]._replace(spellings=tokens[leaf].spellings | {name}) for leaf, name in alone.items()}

    @lazy
    def _identities(self) -> Identities:
        return self._twins.identities(self.s, self.s[slots.SEAT])

    @lazy
    def twin_names(self) -> dict[int, list[str]]:
        """By piece that has an identical one, the counters and locals that the chooser knows to name it."""
        s, viewer = self.s, self.s[slots.SEAT]
        found: dict[int, dict[str, None]] = {}
        for piece, where, name in self._twins.mentions(s, viewer):
            if not self._twins.has_twin[piece] or (name and not name.isidentifier()):
                continue  # the compiler's own locals have no names that a ruleset could write
            name = spaced(name) or "in a waiting rule"
            if isinstance(where, int) and (counter := self.table.counter_at[where]).per:
                name = f"{self.wording.subject(s, counter, where, viewer)}'s {name}"
            found.setdefault(piece, {})[name] = None
        return {piece: list(names) for piece, names in found.items()}

    @lazy
    def parts(self) -> list[list[list[Token]]]:
        """For each move, for each choice, its values."""
        return [[flat(value) for value in values] for values in self.values]

    @lazy
    def values(self) -> list[list[Nested]]:
        """The same, with the inner lists of a choice still apart."""
        values: list[list[Nested]] = [[] for _ in self.moves]
        for number in dict.fromkeys(move[0] for move in self.moves):
            places = [at for at, move in enumerate(self.moves) if move[0] == number]
            action, leaves_of = self.actions[number], self.wording.leaves
            for column, choice in enumerate(action.choices, 1):
                type_, chosen = choice.local.type, [self.moves[at][column] for at in places]
                tokens = self.tokens(leaf for value in chosen for leaf in leaves_of(type_, value))
                for at, value in zip(places, chosen, strict=True):
                    values[at].append(self._nested(type_, value, tokens))
            if self.is_corrected and sum(local.type.leaf.kind == "piece" for local in action.locals) > 1:
                # Such moves can differ only in whether they have one piece twice, or two that look alike.
                for at in _sharing_a_text({at: repr(_texts(values[at])) for at in places}):
                    values[at] = [self._most_exact(value) for value in values[at]]
        return values

    def _nested(self, type_: Type, value: Any, tokens: dict[Leaf, Token]) -> Nested:
        if type_.kind != "list" and type_ != DUE:
            return [tokens[type_, value]]
        if self.is_corrected and type_.kind == type_.item.kind == "list":
            return [self._nested(type_.item, item, tokens) for item in value]
        return [*_hidden_last([tokens[leaf] for leaf in self.wording.leaves(type_, value)])]

    def _most_exact(self, value: Nested) -> Nested:
        def exact(token: Token) -> Token:
            has_twin = is_piece((token.type, token.value)) and self._twins.has_twin[token.value]
            return self.token(token.type, token.value, 2) if has_twin else token

        return [self._most_exact(item) if isinstance(item, list) else exact(item) for item in value]

    @lazy
    def texts(self) -> list[str]:
        texts = [self._text(at) for at in range(len(self.moves))]
        if len(set(texts)) == len(texts):
            return texts
        for at in _sharing_a_text(dict(enumerate(texts))) if self.is_corrected else ():
            texts[at] = self._text(at, lists_apart=True)
        seen: Counter[str] = Counter()
        for at, text in enumerate(texts):
            seen[text] += 1
            texts[at] = text if seen[text] == 1 else f"{text} ({seen[text]})"
        return texts

    def titled(self, token: Token) -> str:
        """As people read it: `-1 Coin@hand` for `1_Coin@hand`."""
        return token.titled(self.checked.titles)

    def titled_words(self, text: str, at: int) -> str:
        """Some of the words of a move, as people read them. Commas part the values if one has several words."""
        titles = {token.text: self.titled(token) for tokens in self.parts[at] for token in tokens}
        joint = ", " if any(" " in title for title in titles.values()) else " "
        words = [re.sub(r"[^][]+", lambda word: titles.get(word[0], word[0]), word) for word in text.split(" ")]
        return joint.join(words)

    @lazy
    def titled_texts(self) -> list[str]:
        """The texts as menus show them. They can be typed too."""
        if not self.checked.titles.by_label:
            return self.texts
        split = (re.fullmatch(r"(\S+ ?)(.*?)((?: \(\d+\))?)", text, re.DOTALL) for text in self.texts)
        return [text[1] + self.titled_words(text[2], at) + text[3] for at, text in enumerate(split) if text]

    def offers(self, label: str) -> bool:
        """Whether any move names that row."""
        return any(token.text.partition("@")[0] == label for move in self.parts for one in move for token in one)

    def _text(self, at: int, lists_apart: bool = False) -> str:
        action = self.actions[self.moves[at][0]]
        values = self.values[at]
        if lists_apart and sum(is_list := [choice.local.type.kind == "list" for choice in action.choices]) > 1:
            values = [[value] if may_run_on else value for value, may_run_on in zip(values, is_list, strict=True)]
        return " ".join([action.name, *[_written(value) or "none" for value in values]])


def is_piece(leaf: Leaf) -> bool:
    return leaf[0].kind == "piece" and leaf[1] is not None


def _hidden_last(tokens: list[Token]) -> list[Token]:
    if len(tokens) < 2:
        return tokens
    hidden = sorted((token for token in tokens if token.value is None), key=lambda token: token.text)
    return [token for token in tokens if token.value is not None] + hidden


def flat(value: Nested) -> list[Token]:
    return [token for item in value for token in (flat(item) if isinstance(item, list) else [item])]


def _texts(value: Sequence[Token | Nested]) -> list[Any]:
    return [_texts(item) if isinstance(item, list) else item.text for item in value]


def _written(value: Sequence[Token | Nested]) -> str:
    return " ".join([f"[{_written(item)}]" if isinstance(item, list) else item.text for item in value])


def _sharing_a_text(texts: dict[int, str]) -> list[int]:
    counts = Counter(texts.values())
    return [at for at, text in texts.items() if counts[text] > 1]
