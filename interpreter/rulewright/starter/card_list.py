"""Works out what the columns of a card list are: the name, the copies, the text, and fields with their types."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median_low

from rulewright import limits
from rulewright.language.syntax import RESERVED
from rulewright.problems import Problem, Problems, RulesetError, SourceFile, Span
from rulewright.source.asides import is_total
from rulewright.source.headings import (
    COPIES,
    Header,
    folded_heading,
    name_headings,
    possible_headers,
    rows_under,
    side_table,
)
from rulewright.source.nodes import FLAGS, Scalar
from rulewright.source.row_names import label_of
from rulewright.source.sheets import NOT_APPLICABLE, TICKS, WORDS_WITH_GAPS, number_in
from rulewright.source.workbooks import is_comment

# Each is best first.
_COPIES = ("copies", *COPIES, "how_many", "card_count", "anzahl", "quantité", "cantidad", "quantità", "aantal")
_ABOUT_COPIES = re.compile(r"(?!total)(?:.*[_#])?(?:copies|qty|quantity|in_deck)(?:_.*)?|(?:#|no|num|number)_of_cards")
_TEXTS = ("text", "card_text", "rules_text", "effect", "card_effect", "ability", "rules", "description")
_COMMON = ("cost", "type", "suit", "rank", "value", "points", "power", "colour", "color", "id", "number")
_NOT_PRINTED = re.compile(
    r"id|card_(?:id|number)|(?:design(?:er)?_)?notes?|comments?|status|art|artist|(?:art_)?(?:image|picture|file)(?:_?name|_path)?"
)
_NOT_RULES = re.compile(r"flavou?r|lore|quot|story|saying|note|comment|idea|to_?do|(?<![a-z])art(?![a-z])")
_AMOUNT = re.compile(r"[1-9][0-9]? ?x? +([^\W\d_]+)")
_NUMBER_LIKE = re.compile(r"[\W\d]*\d[\W\d]*")  # such as `$2`, `2.5` and `2/3`
_LONGEST_WORD, _LONGEST_NAME = 24, 40
_FEW = 12  # different values that a column may have and still be a set of words, though none comes twice


@dataclass
class CardField:
    """A column that is a printed field."""

    name: str
    type: str
    has_blanks: bool = False
    is_hidden: bool = False
    median: int = 0
    note: str = ""  # why it isn't of the type that most of its cells have


@dataclass
class CardList:
    """What a ruleset must say to read a sheet."""

    headings: dict[str, str] = field(default_factory=dict)  # by key, where the reader wouldn't find it by itself
    fields: list[CardField] = field(default_factory=list)
    goods: list[str] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)  # those of `name`, `copies`, `text` and `title` that a column gives


def card_list(files: Sequence[SourceFile], taken: Collection[str]) -> CardList:
    """Columns that have one heading in several sheets are one field. No field gets one of the `taken` names."""
    found, rows = CardList(), 0
    names: dict[str, str] = {}  # of fields, by heading
    values: dict[str, list[Scalar]] = {}
    for file in files:
        header = _header(file)
        cards = [row for row in rows_under(header, Problems()) if not _is_aside(row)]
        rows += len(cards)
        columns = {
            at: [row[at] for row in cards if at < len(row) and row[at].text]
            for at, heading in enumerate(header.cells[: side_table(header, None)])
            if heading.text and not heading.text.lower().startswith("x-")
        }
        keys = _own_columns(header, columns, len(cards))
        found.keys |= set(keys.values())
        for at, cells in columns.items():
            heading = header.cells[at]
            folded = folded_heading(heading.text)
            if at not in keys:
                names[folded] = names.get(folded) or _field_name(heading, {*taken, *names.values()})
                values.setdefault(names[folded], []).extend(cells)
            key = keys.get(at) or names[folded]
            if folded != key and (key not in found.headings or folded not in (*name_headings("card"), *COPIES)):
                found.headings[key] = heading.text
    found.fields = [_field(name, cells, rows, found.goods) for name, cells in values.items()]
    return found


def has_names(file: SourceFile) -> bool:
    """Whether a heading says so."""
    headings = (cell for header in possible_headers(file) if _width(header) > 1 for cell in header.cells)
    return any(_bare(cell) in name_headings("card") for cell in headings)


def _own_columns(header: Header, columns: Mapping[int, Sequence[Scalar]], rows: int) -> dict[int, str]:
    """The key of each column that is no field. One whose heading comes twice is left for the reader to refuse."""
    places = {_bare(header.cells[at]): at for at in sorted(columns, reverse=True)}
    name_at = next((places[one] for one in name_headings("card") if one in places), None)
    if name_at is None:
        others = (at for at in columns if _bare(header.cells[at]) not in (*_COMMON, *_TEXTS, *_COPIES))
        name_at = next((at for at in others if _are_names(columns[at], rows)), None)
    keys: dict[int, str] = {} if name_at is None else {name_at: "name"}
    counts = [*_COPIES, *(heading for heading in reversed(places) if _ABOUT_COPIES.fullmatch(heading))]
    for key, headings in (("copies", counts), ("text", _TEXTS), ("title", ("title",))):
        if unused := [places[one] for one in headings if one in places and places[one] not in keys]:
            keys[unused[0]] = key
    if "text" not in keys.values():
        prose = [at for at in columns if at not in keys and _is_rules_text(header.cells[at], columns[at])]
        keys |= dict.fromkeys(prose, "text") if len(prose) == 1 else {}
    by_heading = {folded_heading(header.cells[at].text): key for at, key in keys.items()}
    folded = {at: folded_heading(header.cells[at].text) for at in columns}
    return {at: by_heading[heading] for at, heading in folded.items() if heading in by_heading}


def _is_rules_text(heading: Scalar, cells: Sequence[Scalar]) -> bool:
    """Most of the cells are sentences, and the heading doesn't say that they are something else."""
    sentences = sum(" " in cell.text and cell.text.endswith((".", "!")) for cell in cells)
    name = _bare(heading)
    return 2 * sentences > len(cells) and not (_NOT_PRINTED.fullmatch(name) or _NOT_RULES.search(name))


def _bare(heading: Scalar) -> str:
    """`Qty.` and `Name:` without their marks."""
    return folded_heading(re.sub(r"[.:*?]", " ", heading.text))


def _header(file: SourceFile) -> Header:
    """The widest of the first rows that has a usual heading, or else that stands over a column of numbers."""
    usual = {*name_headings("card"), *_COPIES, *_TEXTS, *_COMMON}
    headers = list(possible_headers(file))
    widest = max(map(_width, headers), default=0)
    wide = sorted((one for one in headers if 2 * _width(one) > widest), key=lambda one: -_width(one))
    for header in wide:
        if any(_bare(cell) in usual for cell in header.cells):
            return header
    for header in wide[:1]:
        below = next(rows_under(header, Problems()), [])
        if not any(map(_is_number, header.cells)) and any(map(_is_number, below)):
            return header
    hint = "Put one above the cards, such as `Name, Cost, Copies, Text`."
    raise RulesetError([Problem(Span(file, 0, 1), "csv-header", "This file has no row of headings.", hint)])


def _width(header: Header) -> int:
    return sum(bool(cell.text) for cell in header.cells)


def _is_aside(row: Sequence[Scalar]) -> bool:
    first, *rest = (cell for cell in row if cell.text)
    return is_total(first) or (is_comment(first) and not rest)


def _are_names(cells: Sequence[Scalar], rows: int) -> bool:
    texts = {cell.text for cell in cells}
    is_short = all(len(text) <= _LONGEST_NAME and not text.endswith(".") for text in texts)
    return len(cells) == rows and 2 * len(texts) > rows and is_short and not all(map(_is_number, cells))


def _field_name(heading: Scalar, taken: Collection[str]) -> str:
    label = label_of(Scalar(heading.text.replace("#", " number ").replace("%", " percent "), heading.span))
    name = label.text.lower().strip("_") if label else "column"
    while name in taken or name in RESERVED or not name.isidentifier():
        name = f"card_{name}"
    return name


def _field(name: str, cells: Sequence[Scalar], rows: int, goods: list[str]) -> CardField:
    """`goods` gains those that the column has."""
    texts = [cell.text for cell in cells]
    made = CardField(name, "text", len(cells) < rows, bool(_NOT_PRINTED.fullmatch(name)))
    odd = [cell for cell in cells if not _is_number(cell)]
    if not cells:
        return made
    dashes = [cell for cell in odd if NOT_APPLICABLE.fullmatch(cell.text)]
    if len(odd) == len(dashes) < len(cells):
        made.type, made.has_blanks = "number or none" if dashes else "number", made.has_blanks or bool(dashes)
        made.median = median_low(number for cell in cells if (number := _number(cell)) is not None)
    elif all(text.lower() in FLAGS or text.lower() in TICKS for text in texts) and len(odd) == len(cells):
        made.type = "flag"
    elif 2 * sum(bool(_NUMBER_LIKE.fullmatch(text)) for text in texts) >= len(cells) or 2 * len(odd) <= len(cells):
        first = next((cell for cell in odd if not NOT_APPLICABLE.fullmatch(cell.text)), odd[0])
        cell = f"cell {first.span.cell}" if first.span.file.sheet else f"line {first.span.line}"
        made.note = f"`{' '.join(first.text.split())[:_LONGEST_WORD]}` in {cell} is not a whole number"
    elif kinds := list(_goods_in(texts)):
        made.type = "goods of good"
        kinds = list(dict.fromkeys([*goods, *kinds]))
        goods[:] = [kind for kind in kinds if not (kind.endswith("s") and kind[:-1] in kinds)]
    elif all(map(_is_word, texts)) and _are_of_a_set(texts):
        made.type = "word"
    elif all(_is_word(item) and item.isidentifier() for item in _items(texts)) and _are_of_a_set(_items(texts)):
        made.type = "list of word"
    return made


def _number(cell: Scalar) -> int | None:
    read = number_in(cell, Problems())
    number = read.number if isinstance(read, Scalar) else None
    return None if number is None or abs(number) > limits.NUMBER_MAX else number


def _is_number(cell: Scalar) -> bool:
    return _number(cell) is not None


def _goods_in(texts: Sequence[str]) -> Iterator[str]:
    """The kinds, if each text is an amount such as `1 wood, 3 ore`, and one has more than one kind."""
    filled = (text for text in map(str.lower, texts) if text not in ("-", "0", "none", "free"))
    amounts = [re.split(r"\s*(?:[,+]|\band\b)\s*", text) for text in filled]
    matches = [_AMOUNT.fullmatch(part) for parts in amounts for part in parts]
    if any(len(parts) > 1 for parts in amounts) and all(match and match[1] not in RESERVED for match in matches):
        yield from (match[1] for match in matches if match)


def _is_word(text: str) -> bool:
    is_short = len(text) <= _LONGEST_WORD and len(text.split()) <= 2
    return is_short and bool(WORDS_WITH_GAPS.fullmatch(text)) and (text == "none" or text not in RESERVED)


def _are_of_a_set(words: Sequence[str]) -> bool:
    return len(set(words)) <= max(_FEW, len(words) // 2)


def _items(texts: Sequence[str]) -> list[str]:
    return [item for text in texts for item in re.split(r"\s*[,;|]\s*", text)]
