"""Reads the goods that are printed on a piece or a cell, in the ways that people type them into a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulewright import limits
from rulewright.language.types import Type
from rulewright.model.recorder import Namespace
from rulewright.model.steps import StepChecker
from rulewright.source.nodes import Map, Node, Scalar, Seq
from rulewright.spelling import plural

_NOTHING = ("", "-", "–", "—", "0", "none", "nothing", "free")
_AND, _OR = re.compile(r"[,;+&|\n]|\band\b|\Z"), re.compile(r"/|\bor\b|\Z")
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,9})(?:\s*[x×]\s+|\s*×|\s*)(?P<good>[^\W0-9]\w*(?: +[^\W0-9]\w*)*)\s*")
_COUNT_LAST = re.compile(r"(?P<good>[^\W0-9]\w*(?: +[^\W0-9]\w*)*?)(?: +x *| *[×:=] *| +)(?P<count>[0-9]{1,9})")


def read_goods(checker: StepChecker, type_: Type, node: Node) -> list[int]:
    if isinstance(node, Seq):
        goods = [good for item in node.items for good in read_goods(checker, type_, item)]
    elif isinstance(node, Scalar) and (amounts := _amounts(checker, type_.item, node)) is not None:
        goods = [good for good, count in amounts for _ in range(min(count, limits.LIST_LENGTH + 1))]
    else:  # it may use options
        goods = checker.fixed(node, type_, []) if isinstance(node, Scalar | Map) else []
    if len(goods) > limits.LIST_LENGTH:
        message = f"This is more than the limit of {limits.LIST_LENGTH:,} goods."
        checker.problems.error(node.span, "limit", message, "Keep large sums, such as money, in a number.")
        return []
    return sorted(goods)


def alternatives_in(node: Node) -> list[Node]:
    """A list of goods, which in one cell is `2 wood or 1 ore`."""
    if isinstance(node, Scalar):
        return [Scalar(node.text[start:end], node.part(start, end)) for start, end in _stretches(node.text, _OR)]
    return node.items if isinstance(node, Seq) else [node]


def _amounts(checker: StepChecker, word: Type, cell: Scalar) -> list[tuple[int, int]] | None:
    """Each good with its count, or None if the cell is an expression."""
    names, words = checker.names, checker.names.domains[word].by_name
    if cell.text.strip().casefold() in _NOTHING and cell.text.strip() not in words:
        return []
    if re.search(r"\bor\b", cell.text) and not re.search(r"\bif\b", cell.text):
        hint = f"To have several, give the field the type `list of goods of {word}`."
        checker.problems.error(cell.span, "wrong-type", "One amount of goods is needed here, not a choice.", hint)
        return []
    written = [amount for start, end in _stretches(cell.text, _AND) for amount in _written(cell, start, end, words)]
    is_typed = all(re.fullmatch(r"[\w ]+", good.text) and good.text not in names.values for good, _ in written)
    if not is_typed or re.search(r"\bif\b", cell.text):
        return None
    amounts = []
    for good, count in written:
        if (name := _good_meant(good.text, words)) == good.text:
            names.recorder.refer(good, Namespace.ITEM, word)
        if name:
            amounts.append((words[name], count))
        elif good.text.isdecimal():
            message = f"`{good.text}` doesn't say what it is a number of."
            checker.problems.error(good.span, "wrong-type", message, f"Write `{good.text} {next(iter(words), '')}`.")
        else:
            names.find(good, words, str(word))
    return amounts


def _stretches(text: str, gaps: re.Pattern[str]) -> Iterable[tuple[int, int]]:
    start = 0
    for gap in gaps.finditer(text):
        if part := text[start : gap.start()].strip():
            start = text.index(part, start)
            yield start, start + len(part)
        start = gap.end()


def _written(cell: Scalar, start: int, end: int, words: Iterable[str]) -> list[tuple[Scalar, int]]:
    """The amounts in one stretch of a cell: `2 wood`, `2x wood`, `wood x2`, `wood`, or `2 wood 1 ore`."""
    text = cell.text
    found = [last] if (last := _COUNT_LAST.fullmatch(text, start, end)) else []
    found = found or list(_COUNT_FIRST.finditer(text, start, end))
    if text[start:end] in words or sum(len(one[0]) for one in found) != end - start:
        return [(Scalar(text[start:end], cell.part(start, end)), 1)]
    return [(Scalar(one["good"], cell.part(*one.span("good"))), int(one["count"])) for one in found]


def _good_meant(text: str, words: Iterable[str]) -> str | None:
    """A good may be typed in another case, with spaces, or as a plural."""
    if text in words:
        return text
    typed = "_".join(text.casefold().split())
    meant = [word for word in words if typed in (word.casefold(), plural(word).casefold())]
    return meant[0] if len(meant) == 1 else None
