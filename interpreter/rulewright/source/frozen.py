"""Turns an assembly into JSON-ready data and back, so that a saved game needs no other file."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

from rulewright import limits
from rulewright.problems import Problems, SourceFile, Span
from rulewright.source.assembly import Assembly, Layer
from rulewright.source.files import give_up, start_of
from rulewright.source.formats import check_format
from rulewright.source.maps import BOARD_SHEETS
from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map
from rulewright.source.shapes import check_schema
from rulewright.source.tables import ROW_SOURCES, check_step_fields
from rulewright.source.trees import plain
from rulewright.source.yaml_reader import clean

_FACTS = ("id", "name", "version", "text", "credit", "licence")
_SAVED = start_of("the saved rules")


def freeze(assembly: Assembly) -> dict[str, Any]:
    """`rules` is the merged data, in which order matters. `files` and `places` say where it was written."""
    files: dict[SourceFile, int] = {}
    places: list[int] = []
    for span in _spans(assembly.document):
        places += (files.setdefault(span.file, len(files)), span.start, span.end - span.start)
    return {
        "rules": plain(assembly.document),
        "layers": [_facts(layer) for layer in assembly.layers],
        "files": [{"name": _short(file, assembly), "layer": file.layer, "text": file.text} for file in files],
        "places": " ".join(map(str, places)),
    }


def files_of(assembly: Assembly) -> set[str]:
    """The paths of those that any of its rules were read from."""
    return {file.path for file in {span.file for span in _spans(assembly.document)}}


def _facts(layer: Layer) -> dict[str, Any]:
    facts = {fact: getattr(layer, fact) for fact in _FACTS}
    return facts | {"preferred": layer.preferred} if layer.preferred else facts


def preferred_in(data: Any) -> list[str]:
    """The ids that `--prefer` named. The frozen rules need none, but reading their files again does."""
    places = {layer["id"]: _place(layer) for layer in data["layers"]}
    return sorted(filter(places.get, places), key=places.__getitem__)


def _place(layer: Any) -> int:
    place = layer.get("preferred")
    return place if isinstance(place, int) else 0


def thaw(data: Any, problems: Problems) -> Assembly:
    """The assembly that was frozen, without its `changes`. The data may come from anyone."""
    try:
        document = _node(data["rules"], _places(data, len(data["layers"])), 0)
        check_format(as_map(document), problems)
        layers = tuple(map(_layer, data["layers"]))
        if not isinstance(document, Map) or document.text("id") not in (layer.id for layer in layers):
            raise ValueError
        if _names_files(document):
            raise ValueError
    except (AttributeError, LookupError, TypeError, ValueError):
        hint = "Use an unedited copy of the file."
        problems.error(_SAVED, "damaged-rules", "The rules in this saved game are damaged.", hint)
        give_up(problems)
    check_schema(document, "ruleset", problems)
    check_step_fields(document, problems)
    return Assembly(document, layers)


def _layer(data: Any) -> Layer:
    facts = {fact: clean(_text(data[fact])) for fact in _FACTS}
    return Layer(**facts, path=None, folder=None, extends=(), overrides=(), preferred=_place(data))


def _names_files(document: Map) -> bool:
    """Merged rules never do."""
    components = map(as_map, document.map("components").entries.values())
    boards = map(as_map, document.map("boards").entries.values())
    if any(key in board for board in boards for key in BOARD_SHEETS):
        return True
    return "include" in document or any(key in component for component in components for key in ROW_SOURCES)


def _short(file: SourceFile, assembly: Assembly) -> str:
    """A saved game is passed around, so it names a file by its ruleset and not by the user's folders."""
    path = PurePath(file.name)
    if file.name.startswith("--set"):
        return file.name
    return f"{'library' if path.parent.name == 'library' else assembly.layers[file.layer].id}/{path.name}"


def _spans(node: Node) -> Iterator[Span]:
    yield node.span
    if isinstance(node, Seq):
        for item in node.items:
            yield from _spans(item)
    elif isinstance(node, Map):
        for key, value in node.pairs():
            yield key.span
            yield from _spans(value)


def _places(data: Any, layers: int) -> Iterator[Span]:
    files = [SourceFile(clean(_text(f["name"])), _text(f["text"]), f["layer"]) for f in data.get("files", ())]
    if not all(isinstance(file.layer, int) and 0 <= file.layer < layers for file in files):
        raise ValueError
    numbers = map(int, data.get("places", "").split())
    for number, start, length in zip(numbers, numbers, numbers, strict=True):
        if not 0 <= start <= start + length <= len(files[number].text) + 1:
            raise ValueError
        yield Span(files[number], start, start + length)


def _node(data: Any, places: Iterator[Span], depth: int) -> Node:
    # A house rule's path and its value can each be as deep as a file allows.
    if depth > 2 * limits.YAML_DEPTH:
        raise ValueError
    span = next(places, _SAVED)
    if isinstance(data, list):
        return Seq([_node(item, places, depth + 1) for item in data], span)
    if isinstance(data, dict):
        result = Map({}, span)
        for key, value in data.items():
            result.put(Scalar(clean(key), next(places, _SAVED)), _node(value, places, depth + 1))
        return result
    text = "" if data is None else _text(data)
    if len(text) > limits.TEXT_LENGTH:
        raise ValueError
    return Scalar(clean(text), span)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError
    return value
