"""Brings deck lists into the document, so that a worker or a saved game needs none of their files."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path, PureWindowsPath
from typing import Any

from rulewright import limits
from rulewright.problems import NOWHERE, Problems, SourceFile, Span, suggest
from rulewright.source.assembly import Assembly
from rulewright.source.deck_lists import Pool, folded, read_list, read_list_file
from rulewright.source.files import entries, file_in, give_up, is_inside
from rulewright.source.nodes import Broken, Map, Node, Scalar, Seq
from rulewright.source.trees import copied, take
from rulewright.source.workbooks import SheetPath, read_as_csv, sheet_path, without_sheet
from rulewright.source.yaml_reader import clean

# A ready deck's name or a file; counts by name; or the lines of a list.
GivenDeck = str | os.PathLike[str] | Mapping[str, int] | Sequence[str] | Node
_PLACED = re.compile(r"\s*(\S+)(?:\s+face_(?:up|down))?\s*")

_LEFT_BY_PROGRAMS = ("~$", ".~lock.", "._")  # beside a file that is open, or was copied from a Mac


def pool_of(document: Map) -> Pool:
    zone = document.map("zones").map(document.map("decks").text("start_in"))
    return Pool(document.map("components").map(zone.text("holds")))


def expand_decks(document: Map, folder: Path, layer: int, problems: Problems) -> None:
    """Reads the files that one layer names, and leaves each list as counts by row, which a house rule can reach."""
    decks = document.get("decks")
    if not isinstance(decks, Map):
        return
    pool, ready = pool_of(document), decks.map("ready")
    for name, written in ready.pairs():
        ready.entries[name.text] = _with_counts(written, pool, problems)
    if "brought" in decks:
        brought = [_with_counts(written, pool, problems) for written in decks.list("brought")]
        decks.entries["brought"] = Seq(brought, decks.entries["brought"].span)
    for pattern in decks.scalars("files"):
        files, sheet = without_sheet(pattern)
        for path in files_named(folder, files, problems):
            place = SheetPath(path, sheet)
            name = Scalar(_deck_name(place), pattern.span)
            if name.text in ready:
                message = f"`{path.name}` would be the ready deck `{name.text}`, which is there already."
                hint = f"Rename the file. A house rule can first `remove: decks.ready.{name.text}`."
                problems.error(pattern.span, "already-there", message, hint)
            elif len(ready.entries) > limits.READY_DECKS:
                break
            elif file := read_as_csv(place, problems, layer, pattern.span):
                ready.put(name, _deck(read_list_file(file, pool, problems)))
        decks.put(Scalar("ready", pattern.span), ready)
    take(decks, "files")
    if len(ready.entries) > limits.READY_DECKS:
        message = f"There are more ready decks than the limit of {limits.READY_DECKS}."
        problems.error(decks.keys["ready"].span, "too-large", message, "Leave some out. Players can still bring them.")
        give_up(problems)


def _deck_name(place: SheetPath) -> str:
    return clean(place.sheet or place.path.stem)


def files_named(folder: Path, pattern: Scalar, problems: Problems) -> Iterator[Path]:
    """The files in the folder that a name stands for. Its last part may have a `*`."""
    parent, slash, last = pattern.text.strip().replace("\\", "/").rpartition("/")
    names = [parent + slash + last]
    if "*" in last and not PureWindowsPath(names[0]).anchor and is_inside(folder / parent, folder):
        wanted = last.casefold().replace("[", "[[]")
        found = (path.name for path in entries(folder / parent) if not path.is_dir())
        found = (name for name in found if not name.startswith(_LEFT_BY_PROGRAMS))
        # Sorted as texts, since paths sort without case on Windows, and the order settles the seats' decks.
        names = sorted(parent + slash + name for name in found if fnmatchcase(name.casefold(), wanted)) or names
    return filter(None, (file_in(folder, Scalar(name, pattern.span), problems) for name in names))


def bring(assembly: Assembly, given: GivenDeck | Sequence[GivenDeck] | None, problems: Problems) -> Assembly:
    """The same rules, with a deck for each seat or one for all. With none, they are unchanged."""
    if not given:
        return assembly
    if "decks" not in assembly.document:
        message = f"In {assembly.document.text('name')}, players don't bring decks."
        problems.error(NOWHERE, "bad-setting", message, "Leave the decks out, or give the ruleset a `decks` section.")
        return assembly
    each: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
    pool, ready = pool_of(assembly.document), assembly.document.map("decks").map("ready")
    lists = [_brought(one, seat, ready, pool, problems) for seat, one in enumerate(each[: limits.SEATS + 1], 1)]
    return with_entry(assembly, "brought", Seq(lists, assembly.document.map("decks").span))


def with_entry(assembly: Assembly, key: str, value: Node) -> Assembly:
    """A copy, with one key of `decks` set. All else is shared, as nothing changes an assembled document."""
    document, decks = _shallow(assembly.document), _shallow(assembly.document.map("decks"))
    decks.put(Scalar(key, value.span), value)
    document.entries["decks"] = decks
    return replace(assembly, document=document)


def with_set_aside(assembly: Assembly, counts: Mapping[str, int]) -> Assembly:
    """A copy in which each seat has so many more of these rows, in no deck."""
    return with_entry(assembly, "set_aside", _cards(counts, assembly.document.keys["decks"].span))


def labels_in(position: Node) -> Iterator[str]:
    """All that could be a piece which it places."""
    if isinstance(position, Seq | Map):
        for inner in position.items if isinstance(position, Seq) else position.entries.values():
            yield from labels_in(inner)
    elif isinstance(position, Scalar) and (placed := _PLACED.fullmatch(position.text)):
        yield placed[1]


def _cards(counts: Mapping[str, int], span: Span) -> Map:
    cards = Map({}, span)
    for row, count in counts.items():
        cards.put(Scalar(row, span), Scalar(str(count), span))
    return cards


def with_lists(assembly: Assembly, lists: Sequence[tuple[str, Mapping[str, int]]]) -> Assembly:
    """A copy in which the seats have brought these named lists. None is said to be from a file."""
    span = assembly.document.map("decks").span
    return with_entry(assembly, "brought", Seq([_deck(_cards(counts, span), name) for name, counts in lists], span))


def as_count(node: Node) -> int:
    return (node.number or 0) if isinstance(node, Scalar) else 0


def _shallow(node: Map) -> Map:
    return Map(dict(node.entries), node.span, dict(node.keys))


def _brought(given: GivenDeck, seat: int, ready: Map, pool: Pool, problems: Problems) -> Node:
    if isinstance(given, Map | Seq | Broken) or (isinstance(given, Scalar) and "\n" in given.text):
        return _deck(read_list(given, pool, problems), f"seat {seat}")
    if isinstance(given, Scalar):  # written in a stranger's file, so it must not reach for one of ours
        return _ready(given.text, ready) or _missing(given.text, given.span, ready, [], problems)
    if isinstance(given, str) and (deck := _ready(given, ready)):
        return deck
    if isinstance(given, os.PathLike) or (isinstance(given, str) and "\n" not in given):
        path = (place := sheet_path(os.fspath(given))).path
        if not os.path.isfile(path):
            beside = [str(path.parent / other.name) for other in entries(path.parent)]
            return _missing(os.fspath(given), NOWHERE, ready, beside, problems)
        file = read_as_csv(place, problems)
        return _deck(read_list_file(file, pool, problems), _deck_name(place)) if file else Broken(NOWHERE)
    if isinstance(given, Mapping):
        given = [f"{count}x {name}" for name, count in given.items()]
    if not isinstance(given, Sequence) or not all(isinstance(line, str) for line in given):
        hint = "Give a ready deck's name, a file, counts by name, or a list of lines."
        problems.error(NOWHERE, "bad-setting", f"`{given!r:.60}` can't be the deck of seat {seat}.", hint)
        return Broken(NOWHERE)
    file = SourceFile(f"the deck of seat {seat}", given if isinstance(given, str) else "\n".join(given), 0)
    return _deck(read_list_file(file, pool, problems), f"seat {seat}")


def _ready(typed: str, ready: Map) -> Map | None:
    is_word = not any(mark in typed for mark in "./\\\n")
    alike = (name for name in ready.entries if is_word and folded(name) == folded(typed))
    name = typed if typed in ready else next(alike, None)
    return None if name is None else _deck(copied(ready.map(name).map("cards")), name)


def _missing(typed: str, span: Span, ready: Map, files: list[str], problems: Problems) -> Node:
    listed = suggest("", ready.entries).replace("Choose from", "The ready decks are")
    hint = suggest(typed, [*ready.entries, *files], listed or "Check the path.")
    what = "ready deck or file" if span is NOWHERE else "ready deck"
    problems.error(span, "not-found", f"There is no {what} called `{typed}`.", hint)
    return Broken(span)


def _with_counts(written: Node, pool: Pool, problems: Problems) -> Node:
    if not isinstance(written, Map):
        return written if isinstance(written, Broken) else _deck(read_list(written, pool, problems))
    if cards := written.get("cards"):
        written.entries["cards"] = read_list(cards, pool, problems)
    return written


def _deck(cards: Node, name: str = "") -> Map:
    deck = Map({}, cards.span)
    if name:
        deck.put(Scalar("name", cards.span), Scalar(name, cards.span))
    deck.put(Scalar("cards", cards.span), cards)
    return deck
