"""Reads one ruleset or house rule: its main file and the files that it includes, each checked."""

import os
from pathlib import Path

from rulewright import limits
from rulewright.problems import Problems
from rulewright.source.files import file_in, give_up
from rulewright.source.formats import check_format
from rulewright.source.nodes import Broken, Map, Node, Seq, as_map
from rulewright.source.schemas import Kind, holds_names, linked, under
from rulewright.source.shapes import check_shape
from rulewright.source.trees import is_empty, take
from rulewright.source.yaml_reader import only_document, read_documents

_NEVER_EMPTY = ("options", "components", "zones", "formulas", "phases", "actions", "effects", "rules", "endings")


def is_house_rule(top: Map) -> bool:
    return "extends" in top or ("players" not in top and any(v in top for v in ("change", "add", "remove")))


def read_top(path: Path, layer: int, problems: Problems) -> Map:
    """The main file alone, checked against the schema for what it is."""
    top = _read(path, layer, problems) or give_up(problems)
    check_format(top, problems)
    kind: Kind = "house-rule" if is_house_rule(top) else "ruleset"
    if not top.entries.keys() & linked(kind)["required"]:
        message = "This file has no `format`, `id` or `name`, so it is not the main file of a ruleset."
        hint = "If another file includes it, give that file or its folder."
        problems.error(next(iter(top.keys.values()), top).span, "not-a-ruleset", message, hint)
        give_up(problems)
    _check(top, kind, problems)
    return top


def _check(part: Map, kind: Kind, problems: Problems) -> None:
    sections = [key for key, schema in linked(kind)["properties"].items() if holds_names(schema)]
    for section in [key for key in sections if key in part]:
        for key, value in part.map(section).pairs():
            # Everything under it has joined the section above, so nothing more can be trusted.
            if key.text in sections and key.text not in part and is_empty(value) and section in _NEVER_EMPTY:
                message = f"`{key.text}` is indented, which makes it one of the `{section}`."
                problems.error(key.span, "bad-indent", message, "Move it to the start of its line.")
                give_up(problems)
    check_shape(part, linked(kind), problems)


def read_whole(path: Path, layer: int, problems: Problems) -> Map:
    """The main file with the sections of its included files added."""
    top = read_top(path, layer, problems)
    kind: Kind = "house-rule-part" if is_house_rule(top) else "ruleset-part"
    seen = {os.path.realpath(path)}
    size = 0
    complete = not _has_lost_section(top, kind)

    def follow(file: Path, part: Map) -> None:
        nonlocal complete, size
        names = list(part.scalars("include"))
        take(part, "include")
        for name in names:
            found = file_in(path.parent, name, problems, beside=file.parent)
            if found is not None and os.path.realpath(found) in seen:
                message = f"`{name.text}` is already part of this ruleset."
                problems.error(name.span, "included-twice", message, "Include each file once.")
                continue
            inner = _read(found, layer, problems) if found else None
            if found is None or inner is None:
                complete = False
                continue
            seen.add(os.path.realpath(found))
            size += len(inner.span.file.text)
            if len(seen) > limits.INCLUDED_FILES + 1 or size > limits.FILE_BYTES:
                most = f"{limits.INCLUDED_FILES} files and {limits.FILE_BYTES:,} bytes"
                message = f"This includes more than the limit of {most}."
                problems.error(name.span, "too-large", message, "Include fewer files.")
                give_up(problems)
            _check(inner, kind, problems)
            complete = complete and not _has_lost_section(inner, kind)
            for key, value in inner.pairs():
                if key.text != "include":
                    _add(top, inner, key.text, value, problems)
            follow(found, inner)

    follow(path, top)
    if not complete:
        give_up(problems)
    return top


def _read(path: Path, layer: int, problems: Problems) -> Map | None:
    documents = read_documents(path, problems, layer)
    if not documents:
        return None
    top = only_document(documents, problems)
    if not isinstance(top, Map | Broken):
        message = "This file does not hold keys with values, as a ruleset's files do."
        hint = "Its lines should look like `format: 1` or `actions:`, with a space after a colon."
        problems.error(top.span._replace(end=top.span.start + 1), "not-a-ruleset", message, hint)
    return top if isinstance(top, Map) and len(documents) == 1 else None


def _has_lost_section(part: Map, kind: Kind) -> bool:
    """Whether names were lost wholesale, so that every use of them would be reported."""
    lost = (key for key, value in part.entries.items() if isinstance(value, Broken))
    return any(key in ("include", "add") or holds_names(under(linked(kind), key)) for key in lost)


def _add(top: Map, part: Map, key: str, value: Node, problems: Problems) -> None:
    known = top.get(key)
    if known is None or is_empty(known):
        top.put(part.keys[key], value)
    elif key == "remove":
        top.entries[key] = Seq([*top.list(key), *part.list(key)], known.span)
    elif isinstance(known, Map) and key != "turn_limit":
        for name, inner in as_map(value).pairs():
            if name.text in known:
                _twice(known, as_map(value), name.text, problems)
            else:
                known.put(name, inner)
    else:
        _twice(top, part, key, problems)


def _twice(first: Map, second: Map, key: str, problems: Problems) -> None:
    message = f"`{key}` is given twice; it is also at {first.keys[key].span}."
    problems.error(second.keys[key].span, "duplicate-key", message, "Delete the one that you don't want, or rename it.")
