"""Says which items of a list are meant: `the cards in your hand whose rank is A`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulewright.language import syntax
from rulewright.language.syntax import Syntax
from rulewright.rulebook.brackets import series, set_apart
from rulewright.rulebook.checked import names_in
from rulewright.rulebook.phrasing import Phrasing, field_name, junction
from rulewright.rulebook.words import (
    a,
    definite,
    has_quality,
    plural,
    relative,
)
from rulewright.runtime.wording import spaced

_PLURAL_LIST = re.compile(r" among (?:the |(?=your |its ))((?:\w+ ){0,2}?\w*[^\Wsui]s(?: (?:of|whose|that) .*)?)")


class _ItemTest(NamedTuple):
    """A condition on the items of a list, whether it is to hold, and the words that stand for the item in it."""

    condition: Syntax
    true: bool
    subjects: tuple[str, ...]


def items(english: Phrasing, tree: Syntax) -> str:
    """As `value`, but a zone or a board is told by what is in it: `the cards in your hand`."""
    tree = english.checked.pruned(tree)
    if isinstance(tree, syntax.Name) and tree.text == "it" and english.checked.type(tree).is_many:
        return f"its {plural(english.noun(tree))}"
    if english.holds_pieces(tree) or english.brackets.is_board(tree) or english.brackets.is_own_board(tree):
        return f"the {any_of(english, tree, english.noun(tree), many=True)}"
    return english.value(tree)


def sort(words: Sequence[Syntax]) -> str:
    """Such as `your other beasts`, for `other friendly beast`."""
    said = [word.span.text for word in words]
    *qualities, noun = [word for word in said if word not in syntax.SORT_WORDS] or ["piece"]
    whose = "your" if set(syntax.OWN_WORDS) & set(said) else "the" if "enemy" in said else "all"
    kinds = ["other"] * bool({"other", "another"} & set(said)) + ["enemy"] * ("enemy" in said)
    return " ".join([whose, *kinds, *map(spaced, qualities), plural(noun)])


def one(english: Phrasing, tree: Syntax) -> str:
    """Any one item of a list, with no article: `card in your hand whose rank is A`."""
    return any_of(english, tree, english.noun(tree))


def bound(english: Phrasing, binding: syntax.Binding) -> str:
    """The same, under the name that the rules give it."""
    name = binding.name.text
    if name == "me":
        return f"{any_of(english, binding.source, 'player', name=name)}, who is “you” here"
    return any_of(english, binding.source, spaced(name), name=name)


def all_bound(english: Phrasing, tree: syntax.ForEach, word: str) -> str:
    """The same for each `for` of an expression. `word` is `each` or `every`."""
    return f", and within that for {word} ".join(bound(english, one) for one in (tree.binding, *tree.inner))


def choice(english: Phrasing, name: str, tree: Syntax) -> str:
    tree = english.checked.pruned(tree)
    if isinstance(tree, syntax.Binary) and tree.operator == "of":
        noun = english.noun(tree.right)
        words = english.quantity(tree.left, noun, among_which(english, tree.right, "", many=True, word="from"))
        return words if spaced(name) == plural(noun) else f"{words}, as {definite(name)}"
    if isinstance(tree, syntax.ListOf):
        return f"{a(name)} ({series([english.last(item) for item in tree.items], 'or')})"
    return a(name) + among_which(english, tree, spaced(name), word="from", name=name)


def any_of(english: Phrasing, tree: Syntax, noun: str, many: bool = False, name: str = "") -> str:
    place = among_which(english, tree, noun, many, name=name)
    if many and not name and (listed := _PLURAL_LIST.fullmatch(place)):
        # `the number of recruits`, not `of cards among the recruits`. But a bare `cards` is all that there are.
        return f"the {listed[1]}" if listed[1].startswith(plural(noun)) else listed[1]
    return (plural(noun) if many else noun) + place


def among_which(
    english: Phrasing,
    tree: Syntax,
    noun: str,
    many: bool = False,
    word: str = "",
    name: str = "",
    also: Sequence[_ItemTest] = (),
) -> str:
    """What follows the noun to say which items are meant. `word` is in place of `in` or `among`."""
    source, tests = sifted(english, tree, name)
    if tests or also:
        return within(english, source, noun, word, is_last=False) + which(english, [*tests, *also], many)
    if isinstance(source, syntax.Binary) and source.operator == "without":
        return f"{within(english, source.left, noun, word, is_last=False)} except {english.inner(source.right)}"
    return within(english, source, noun, word, is_last=True)


def within(english: Phrasing, tree: Syntax, noun: str, word: str, is_last: bool) -> str:
    tree = english.checked.pruned(tree)
    bracketed = english.brackets.last if is_last else english.brackets.whole_list
    match tree:
        case syntax.Binary(operator="to"):
            return f" from {english.value(tree)}"
        case syntax.Name() if english.brackets.is_board(tree):
            if english.ruleset.boards[english.checked.type(tree).item.name].part_of:
                return "" if noun == english.noun(tree) else f" among the {plural(spaced(tree.text))}"
            return f" on the {spaced(tree.text)}"
        case syntax.Field() if english.brackets.is_own_board(tree):
            return f" on {bracketed(tree, english.value(tree))}"
        case syntax.Field() if english.brackets.names_players_board(tree) and english.brackets.is_whole(tree.base):
            return f" on any player's {field_name(tree)}"
        case syntax.Field() if english.holds_pieces(tree) and english.brackets.is_whole(tree.base):
            return f" {word or 'in'} any {field_name(tree)}"
    if english.brackets.is_whole(tree) and noun in (english.noun(tree), ""):
        return ""
    if english.holds_pieces(tree):
        words = re.sub(r"^(the [\w ]+? of) each ", r"\1 any ", english.value(tree))
        return f" {word or 'in'} {bracketed(tree, words)}"
    words = bracketed(tree, items(english, tree))
    is_told_by_noun = noun not in ("", english.noun(tree)) and words == f"the {plural(noun)}"
    return "" if is_told_by_noun else f" {word or 'among'} {words}"


def sifted(english: Phrasing, tree: Syntax, name: str = "") -> tuple[Syntax, list[_ItemTest]]:
    """The list under any number of `where`s, and their conditions. `name` stands for the item, as `it` does."""
    tree = english.checked.pruned(tree)
    if not isinstance(tree, syntax.Where):
        return tree, []
    source, tests = sifted(english, tree.source, name)
    return source, [*tests, _ItemTest(tree.condition, True, ("it", definite(name)) if name else ("it",))]


def which(english: Phrasing, tests: Sequence[_ItemTest], many: bool) -> str:
    """Conditions on the items as a relative clause: `whose rank is A and that is face up`."""
    joiner, clauses, subjects = "and", [], []
    for test in tests:
        word, own = english.clauses(test.condition, test.true)
        if len(tests) == 1:
            joiner = word
        elif word == "or":
            own = [f"({junction(word, own)})"]
        clauses += own
        subjects += [test.subjects] * len(own)
    relatives = (relative(*pair, many) for pair in zip(set_apart(clauses), subjects, strict=True))
    return " " + f" {joiner} ".join(relatives)


def such_that(english: Phrasing, flags: Syntax, many: bool = False, true: bool = True) -> str:
    """The items behind a list of conditions, for which those hold or don't."""
    # In a relative clause, an `it` from further out would be taken for the item.
    if isinstance(flags, syntax.ForEach) and flags.inner:
        taken = " with ".join(f"({a(bound(english, one))})" for one in (flags.binding, *flags.inner))
        return f"{'ways' if many else 'way'} to take {taken} so that {english.holds(flags.item, true)}"
    if isinstance(flags, syntax.ForEach) and "it" not in names_in(flags.item):
        name, source = flags.binding.name.text, flags.binding.source
        test = _ItemTest(flags.item, true, (definite(name),))
        noun = plural(name) if many else spaced(name)
        return noun + among_which(english, source, spaced(name), many, name=name, also=[test])
    if isinstance(flags, syntax.Field) and english.checked.type(flags.base).is_many:
        quality = relative(has_quality("it", False, flags.name.text, true), ["it"], many)
        noun = english.noun(flags.base)
        return f"{plural(noun) if many else noun}{within(english, flags.base, noun, '', is_last=False)} {quality}"
    quality = relative("it is true" if true else "it is false", ["it"], many)
    return f"{'conditions' if many else 'condition'} among {english.whole_list(flags)} {quality}"
