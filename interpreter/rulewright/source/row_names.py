"""Gives each row of a sheet a label of its own, and makes copies of the rows that are alike."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from rulewright.problems import Problems
from rulewright.source.nodes import Map, Node, Scalar, as_map
from rulewright.source.trees import plain
from rulewright.spelling import column_letters

_PLUS, _MINUS = re.compile(r"\+"), re.compile(r"(?<!\w)[-−–](?=\s*\w)|(?<=\w)[-−–](?!\s*\w)")


@dataclass
class SheetRow:
    """A row as it was read, before it has a label."""

    title: Scalar | None  # its name, as typed
    values: Node


def label_of(cell: Scalar) -> Scalar | None:
    """A row's name as one word, so that a move or a dotted path can hold it."""
    text = cell.text.replace("'", "").replace("’", "")
    letters = (letter if f"_{letter}".isidentifier() else " " for letter in text)
    label = "_".join("".join(letters).split())
    return Scalar(label, cell.span) if label else None


def as_copies(rows: Sequence[SheetRow], usual_copies: str, problems: Problems) -> list[SheetRow]:
    """The first of each set of rows that are alike, with the copies of them all."""
    alike: dict[object, list[SheetRow]] = defaultdict(list)
    for row in rows:
        values = {key: plain(value) for key, value in as_map(row.values).entries.items() if key != "copies"}
        alike[(row.title and row.title.text, repr(values)) if isinstance(row.values, Map) else id(row)].append(row)
    for first, *others in (group for group in alike.values() if len(group) > 1):
        counts = [as_map(row.values).text("copies") for row in (first, *others)]
        if (cell := as_map(others[0].values).scalar("copies")) and cell.text != "1":
            message = f"This row is the same as the one on line {first.values.span.line}, so their copies are added up."
            problems.warning(cell.span, "csv-row", message, "Keep one of them, with the copies that you mean.")
        total = _sum([written or usual_copies for written in counts])
        as_map(first.values).put(Scalar("copies", first.values.span), Scalar(total, first.values.span))
    return [group[0] for group in alike.values()]


def _sum(terms: Sequence[str]) -> str:
    """Each may be an expression."""
    if all(re.fullmatch("[0-9]{1,9}", term) for term in terms):
        return str(sum(map(int, terms)))
    return " + ".join(f"{terms.count(term)} * ({term})" for term in dict.fromkeys(terms))


def labelled(
    rows: Sequence[SheetRow], noun: str, numbers: Iterator[int], earlier: dict[str, str]
) -> Iterator[tuple[Scalar, SheetRow]]:
    """A row keeps the label that its name gives, unless another name gives it too.

    Then signs are spelt out, and if that isn't enough, the later rows get a letter. A number would read as a copy.
    `numbers` go to the rows that have no name. `earlier` has the titles of the sheets before, by label, and gains
    these. A row adds to the earlier one with its label, unless their signs differ.
    """
    labels = [label.text if row.title and (label := label_of(row.title)) else "" for row in rows]
    titles: dict[str, set[str]] = defaultdict(set)
    for label_text, row in zip(labels, rows, strict=True):
        titles[label_text].add(row.title.text if row.title else "")
    for at, row in enumerate(rows):
        if row.title and (len(titles[labels[at]]) > 1 or not labels[at] or _is_another(row, labels[at], earlier)):
            labels[at] = _with_signs(row.title)
    taken, given = set(labels), set[str]()
    letters: dict[str, Iterator[str]] = defaultdict(lambda: map(column_letters, count(1)))
    for name, row in zip(labels, rows, strict=True):
        if not name or name in given or _is_another(row, name, earlier):
            stem, ends = (name, map(str.lower, letters[name])) if name else (noun, map(str, numbers))
            name = next(other for end in ends if (other := f"{stem}_{end}") not in taken)
        taken.add(name)
        given.add(name)
        if row.title:
            earlier.setdefault(name, row.title.text)
        yield Scalar(name, (row.title or row.values).span), row


def _with_signs(title: Scalar) -> str:
    label = label_of(Scalar(_MINUS.sub(" minus ", _PLUS.sub(" plus ", title.text)), title.span))
    return label.text if label else ""


def _is_another(row: SheetRow, label: str, earlier: Mapping[str, str]) -> bool:
    """A name with a `_` in it is the label itself."""
    if row.title is None or label not in earlier or "_" in row.title.text:
        return False
    return _with_signs(row.title) != _with_signs(Scalar(earlier[label], row.title.span))
