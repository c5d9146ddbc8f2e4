"""Lets YAML's parser read an emoji as JSON writes it, in two codes: `\\ud83c\\udfb2`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from rulewright import limits

_HALF = re.compile(r"\\u[dD][89a-fA-F][0-9a-fA-F]{2}")
# Few files need these, so they are compiled when they are first used.
_PAIR_OR_BACKSLASH = r"\\u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})|\\\\"
_PADDED = "(?<=[\U00010000-\U0010ffff])\0"


def joined(text: str, line_starts: list[int], loader: Any) -> str:
    """The text with each pair in double quotes as YAML's one code, padded so that nothing after it moves."""
    if not _HALF.search(text):
        return text
    parts: list[str] = []
    at = 0
    for start, end in _in_double_quotes(_HALF.sub(r"\\u0020", text), line_starts, loader):
        parts += text[at:start], re.sub(_PAIR_OR_BACKSLASH, _one_code, text[start:end])
        at = end
    return "".join(parts) + text[at:]


def unpadded(value: str) -> str:
    return re.sub(_PADDED, "", value) if "\0" in value else value


def _one_code(match: re.Match[str]) -> str:
    if not match[1]:
        return match[0]
    letter = bytes.fromhex(match[1] + match[2]).decode("utf-16-be")
    return f"\\U{ord(letter):08x}\\0"


def _in_double_quotes(text: str, line_starts: list[int], loader: Any) -> Iterator[tuple[int, int]]:
    """Anywhere else a backslash is only a backslash."""
    depth = 0
    with suppress(yaml.YAMLError, ValueError, OverflowError):  # the real reading explains it
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.YAML_DEPTH:
                return
            if isinstance(event, yaml.ScalarEvent) and event.style == '"':
                start: Any = event.start_mark
                end: Any = event.end_mark
                yield line_starts[start.line] + start.column, line_starts[end.line] + end.column
