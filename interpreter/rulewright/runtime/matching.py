"""Finds the moves that a typed text could mean."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Hashable, Sequence
from itertools import compress, islice

from rulewright.language import slots
from rulewright.runtime.naming import Naming, Nested, Token, flat, is_piece

_AMOUNT = re.compile(r"(?<![\w#@.])(?<![Ss]eat )([1-9][0-9]?) +([^\W0-9]\w*)")
_PUNCTUATION = str.maketrans(",[]", "   ")


def words_of(text: str) -> list[str]:
    composed = unicodedata.normalize("NFC", text).casefold().replace("\ufe0f", "")
    return re.sub(r"\bseat +(?=[0-9])", "seat", composed).translate(_PUNCTUATION).split()


def spelt_out(naming: Naming, text: str) -> str:
    """With titles and amounts as a move's own text has them."""
    if naming.checked.titles.by_label and text not in naming.texts and text in naming.titled_texts:
        return naming.texts[naming.titled_texts.index(text)]
    return _with_units(naming, naming.checked.titles.as_labels(text, naming.offers))


def _with_units(naming: Naming, text: str) -> str:
    """`2 wood` as `wood wood`, where goods are on offer and a number could mean nothing else."""
    if not naming.checked.names.goods:
        return text
    types = {choice.local.type.leaf for move in naming.moves for choice in naming.actions[move[0]].choices}
    if any(type_.kind in ("number", "cell") for type_ in types):
        return text
    domains = naming.checked.names.domains
    goods = {word.casefold() for type_ in types & naming.checked.names.goods for word in domains[type_].by_name}
    return _AMOUNT.sub(lambda one: " ".join([one[2]] * int(one[1])) if one[2].casefold() in goods else one[0], text)


def matches(naming: Naming, text: str, prefixes: bool = False) -> list[int]:
    """The moves that the text could mean. With `prefixes`, words may be cut short or left off the end."""
    if text in naming.texts:
        return [naming.texts.index(text)]
    text = spelt_out(naming, text)
    words = words_of(text)
    found = _grouped_as(naming, text, [at for at, other in enumerate(naming.texts) if words_of(other) == words])
    if not found and words and (nth := re.fullmatch(r"\(([1-9][0-9]{0,5})\)", words[-1])):
        # Brackets now tell apart what a count used to, and texts with the count must still work.
        same = (at for at, other in enumerate(naming.texts) if words_of(other) == words[:-1])
        return list(islice(same, int(nth[1]) - 1, int(nth[1])))
    for loosely in (False, True)[: 1 + prefixes] if words else ():
        found = found or _grouped_as(naming, text, _spelt_by(naming, words, loosely))
    if prefixes:
        return found or (_matches_open_choices(naming, words) if words else [])
    # A program that names no one twin gets the first, as it does where they are one move. A person is asked.
    return found[:1] if naming.is_corrected and len({_look_of(naming, at) for at in found}) == 1 else found


def _spelt_by(naming: Naming, words: list[str], loosely: bool) -> list[int]:
    names = [action.name.casefold() for action in naming.actions]
    meant = {name for name in names if _is_spelt(words[0], [name], names, loosely)}
    return [
        at
        for at, move in enumerate(naming.moves)
        if names[move[0]] in meant and _spells(words[1:], naming.parts[at], loosely)
    ]


def _grouped_as(naming: Naming, text: str, among: list[int]) -> list[int]:
    """Those of the moves whose lists are as the text's brackets say, if it has any."""
    typed = [words_of(group) for group in re.findall(r"\[([^][]*)\]", text)]

    def fits(at: int) -> bool:
        lists = [inner for value in naming.values[at] for inner in _innermost(value)]
        for words in typed:
            found = (one for one in lists if len(one) == len(words) and spells_set(words, one, loosely=True))
            if (meant := next(found, None)) is None:
                return False
            lists.remove(meant)
        return True

    return list(filter(fits, among)) if typed else among


def _look_of(naming: Naming, at: int) -> Hashable:
    """Equal for two moves of pieces that look alike and lie in the same zones."""
    table, viewer = naming.table, naming.s[slots.SEAT]
    looks = (
        repr(table.identity(naming.s, viewer, token.value)) if is_piece((token.type, token.value)) else token.text
        for tokens in naming.parts[at]
        for token in tokens
    )
    return naming.moves[at][0], *sorted(looks)


def _matches_open_choices(naming: Naming, words: list[str]) -> list[int]:
    """The moves meant, if the words leave out the choices that have only one value."""
    mine = [at for at, move in enumerate(naming.moves) if naming.actions[move[0]].name.casefold() == words[0]]
    columns = zip(*(naming.parts[at] for at in mine), strict=False)
    is_open = [any(tokens != column[0] for tokens in column) for column in columns]
    return [at for at in mine if _spells(words[1:], list(compress(naming.parts[at], is_open)), True)]


def _innermost(value: Nested) -> list[list[Token]]:
    inner = [one for item in value if isinstance(item, list) for one in _innermost(item)]
    return inner or [flat(value)]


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
