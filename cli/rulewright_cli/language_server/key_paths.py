"""Finds the keys that lead to the cursor, and what the schema says may stand there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from rulewright.problems import Problems
from rulewright.source import parse_text
from rulewright.source.nodes import Map, Node, Scalar, Seq
from rulewright.source.schemas import Kind, Schema, standalone
from rulewright_cli.language_server.places import Cursor, line_at

MARK = "xxcursorxx"  # it stands for the word that is being typed
_EDITS = ("add", "change", "remove")
_OPENING = re.compile(r"[ \t]*(?:-[ \t]+)*")
_QUOTED = re.compile(r"""(?<![^\s\[{,])(?:"(?:[^"\\]|\\.)*("|\Z)|'(?:[^']|'')*('|\Z))""")
_CLOSERS = {"[": "]", "{": "}", "(": ")"}


@dataclass(frozen=True)
class KeyPath:
    """Where the cursor is in a file's structure. In a house rule, an edit's dotted path counts as so many keys."""

    kind: Kind  # of the schema that the keys start from
    keys: tuple[str, ...]
    is_key: bool = False  # the word is a key under those, and not a part of their value
    is_item: bool = False  # the word opens an item of a list, and so may yet become a key
    edit: str = ""  # `add`, `change` or `remove`, if the word is a part of a dotted path
    value: str = ""  # what comes before the word in its value
    unclosed: str = ""  # what would close the quote and YAML's brackets that are open before it

    @property
    def schema(self) -> Schema:
        root = _standalone(self.kind)
        schema = root
        for key in self.keys:
            forms = list(_forms(schema, root))
            inner = [form["properties"][key] for form in forms if key in form.get("properties", ())]
            inner += (form["additionalProperties"] for form in forms if "additionalProperties" in form)
            schema = next((one for one in inner if isinstance(one, dict)), {})
        return schema

    @property
    def forms(self) -> list[Schema]:
        """The schema, and each that it stands for or has as its items."""
        return list(_forms(self.schema, _standalone(self.kind)))

    def keys_allowed(self) -> dict[str, str]:
        """Each with its description."""
        properties = (form.get("properties", {}) for form in self.forms)
        return {key: inner.get("description", "") for some in properties for key, inner in some.items()}


_standalone = cache(standalone)


def _forms(schema: Schema, root: Schema) -> Iterator[Schema]:
    waiting = [schema]
    for form in waiting:
        yield form
        inner = [form.get(word) for word in ("items", "then", "else")]
        if "$ref" in form:
            inner.append(root["definitions"][form["$ref"].rpartition("/")[2]])
        waiting += (one for one in inner if isinstance(one, dict) and not any(one is seen for seen in waiting))


def key_path_at(cursor: Cursor, kind: Kind) -> KeyPath | None:
    """None in a comment. Only the lines that the cursor's is indented under are read, so the rest may be broken."""
    start = _lines_above(cursor) + cursor.before_word
    if re.search(r"(?:^|\s)#", _QUOTED.sub("", cursor.before_word)):
        return None
    quotes = [found for found in _QUOTED.finditer(start) if found[1] == "" or found[2] == ""]
    quote = quotes[-1][0][0] if quotes else ""
    closers = open_brackets(_QUOTED.sub("", start).replace("${", "").replace("(", "").replace(")", ""))
    opening = _OPENING.match(cursor.before_word)
    assert opening
    is_first = bool(re.fullmatch(r"""["']?[\w. -]*""", cursor.before_word[opening.end() :]))
    is_item = "-" in opening[0]
    # A lone word under a key could be its value, but a key is likelier unless a list or a text has begun.
    endings = [f"{quote}:{closers}"] * (not is_item and is_first) + [quote + closers, f"{quote}: {closers}", quote]
    for ending in endings:
        node = parse_text("", start + MARK + ending, Problems())
        if found := _find(node, ()):
            keys, value, is_key = found
            path = _in_schema(kind, keys, value, is_key, is_item and is_first and not value)
            return replace(path, unclosed=ending)
    return None


def open_brackets(text: str) -> str:
    """What would close them."""
    waiting: list[str] = []
    for letter in text:
        if letter in _CLOSERS:
            waiting.append(_CLOSERS[letter])
        elif letter in waiting[-1:]:
            waiting.pop()
    return "".join(reversed(waiting))


def _lines_above(cursor: Cursor) -> str:
    def depth(line: str) -> tuple[int, bool]:
        return len(line) - len(line.lstrip()), line.lstrip().startswith("- ")  # a dash may stand right under its key

    kept, below = [], depth(cursor.before_word + "x")
    for line in reversed(cursor.file.text[: line_at(cursor.file, cursor.offset).start].split("\n")):
        if line.strip() and not line.lstrip().startswith("#") and depth(line) < below:
            kept.append(re.sub(r"\s#.*", "", line) + "\n")
            below = depth(line)
    return "".join(reversed(kept))


def _find(node: Node, keys: tuple[str, ...]) -> tuple[tuple[str, ...], str, bool] | None:
    """The keys above the mark, what is before it in its own text, and whether that is a key."""
    if isinstance(node, Scalar):
        return (keys, node.text.partition(MARK)[0], False) if MARK in node.text else None
    if isinstance(node, Seq):
        return _find(node.items[-1], keys) if node.items else None
    if not isinstance(node, Map) or not node.entries:
        return None
    key, value = next(reversed(node.entries.items()))
    return (keys, key.partition(MARK)[0], True) if MARK in key else _find(value, (*keys, key))


def _in_schema(kind: Kind, keys: tuple[str, ...], value: str, is_key: bool, is_item: bool) -> KeyPath:
    if not (kind.startswith("house-rule") and keys and keys[0] in _EDITS):
        return KeyPath(kind, keys, is_key, is_item, value=value)
    if len(keys) == 1:
        return KeyPath("ruleset", tuple(value.split(".")[:-1]), is_key=True, edit=keys[0])
    return KeyPath("ruleset", (*keys[1].split("."), *keys[2:]), is_key, is_item, value=value)
