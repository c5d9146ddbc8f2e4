"""Builds nodes from the events of PyYAML's parser.

Only events show a stray `!`, and a limit on depth can't be set on PyYAML's own composer.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from rulewright import limits
from rulewright.problems import Problem, Problems, SourceFile, Span, suggest
from rulewright.source import separators, surrogates
from rulewright.source import yaml_traps as traps
from rulewright.source.files import read_source
from rulewright.source.nodes import Broken, Map, Node, Scalar, Seq
from rulewright.source.trees import copied, is_empty

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_TIGHT_COMMENT = re.compile(r"[ \t]+(#[^\s#][^\n]*)")
_JOINED_STEP = re.compile(r"\n[ \t]*(- [^\n]*)")
_ANCHOR = re.compile(r"&\S+\s+")
_COLON = re.compile(r"\s*:")
# With these keys, a value that a comment swallowed whole leaves nothing valid.
_NEVER_EMPTY = frozenset(("if", "while", "when", "until", "skip", "is", "that", "to", "say", "expect"))
_WEB_PAGE = re.compile(r"\s*<(!doctype|html|head|body|\?xml)\b", re.IGNORECASE)
_MOST_REPAIRS = 20


def read_documents(path: Path, problems: Problems, layer: int = 0) -> list[Node]:
    """Each document of a file. A file that can't be read is reported, and gives none."""
    file = read_source(path, problems, layer)
    if file is not None and _WEB_PAGE.match(file.text):
        hint = "Save the file itself, not a page about it. Many sites have a link to it called `Raw` or `Download`."
        problems.error(Span(file, 0, 0), "yaml-syntax", "This is a web page, not a YAML file.", hint)
        return []
    documents = None if file is None else parse_file(file, problems)
    if file is not None and documents == []:
        hint = "Write it, or remove the file. `rulewright new FOLDER` makes a small game to start from."
        problems.error(Span(file, 0, 0), "empty-file", "This file is empty.", hint)
    return documents or []


def parse_text(name: str, text: str, problems: Problems, layer: int = 0) -> Node:
    """One value, such as the text of a `--set`. It is `Broken` if it can't be read."""
    file = SourceFile(name, re.sub(r"\r\n?", "\n", text).removesuffix("\n"), layer)
    documents = parse_file(file, problems)
    whole = Span(file, 0, len(file.text))
    if documents is None:
        return Broken(whole)
    return only_document(documents, problems) if documents else Scalar("", whole)


def only_document(documents: list[Node], problems: Problems) -> Node:
    if len(documents) > 1:
        message = "A second document starts here, after a `---` line, where only one is needed."
        problems.error(documents[1].span, "several-documents", message, "Take the `---` line away.")
    return documents[0]


def clean(text: str) -> str:
    """Composed, and with no codes that a terminal would obey."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("\ufffd", text))


def is_printable(span: Span, problems: Problems) -> bool:
    """Reports the first control character, if there is one."""
    if match := _UNPRINTABLE.search(span.file.text, span.start, span.end):
        message = f"There is an invisible control character here (U+{ord(match[0]):04X})."
        problems.error(Span(span.file, *match.span()), "control-character", message, "Delete it.")
    return match is None


def parse_file(file: SourceFile, problems: Problems) -> list[Node] | None:
    """The documents that hold anything, or None if the file can't be made out."""
    file = replace(file, text=separators.with_yaml_line_ends(file.text))
    if not is_printable(Span(file, 0, len(file.text)), problems):
        return None
    text = separators.hidden_from_yaml(traps.even_spaces(file, problems))
    blanked: set[int] = set()
    for _ in range(_MOST_REPAIRS):
        builder = _NodeBuilder(file, surrogates.joined(text, file.line_starts, _LOADER), blanked)
        try:
            documents = builder.documents()
        except _OverLimit as refusal:
            problems.add(refusal.problem)
            return None
        except yaml.MarkedYAMLError as error:
            diagnosis = traps.diagnose(file, text, error)
            problems.add(diagnosis.problem)
            if diagnosis.blank is None:
                return None
            # Read on without the value, so that one run finds the file's other problems too.
            start, end = diagnosis.blank
            text = text[:start] + " " * (end - start) + text[end:]
            blanked.add(Span(file, start, end).line)
        except (yaml.YAMLError, ValueError, OverflowError):
            hint = "Look for a stray `!`, `%` or backslash."
            problems.error(Span(file, 0, 0), "yaml-syntax", "This file can't be read as YAML.", hint)
            return None
        else:
            for problem in builder.found:
                problems.add(problem)
            return documents
    return None


class _OverLimit(Exception):
    """The file is too large or too deep to read on."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class _NodeBuilder:
    """Turns the parser's events for one file into nodes."""

    def __init__(self, file: SourceFile, text: str, blanked: set[int]) -> None:
        self.file = file
        self.text = text
        self.blanked = blanked
        self.events: Iterator[Any] = yaml.parse(text, _LOADER)
        self.anchors: dict[str, Node] = {}
        self.found: list[Problem] = []
        self.values = 0
        self.aliased = 0
        self.closed_at = 0

    def documents(self) -> list[Node]:
        nodes = [self.node(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent)]
        return [node for node in nodes if not is_empty(node)]

    def offset(self, mark: Any) -> int:
        # Lines and columns count characters in every build of the parser, which its index does not.
        starts = self.file.line_starts
        return int(starts[mark.line] + mark.column) if mark.line < len(starts) else len(self.text)

    def error(self, span: Span, code: str, message: str, hint: str) -> Broken:
        return self.report(Problem(span, code, message, hint))

    def report(self, problem: Problem) -> Broken:
        self.found.append(problem)
        return Broken(problem.span)

    def node(self, event: Any, depth: int, in_brackets: bool = False, key: Node | None = None) -> Node:
        span = Span(self.file, self.offset(event.start_mark), self.offset(event.end_mark))
        self.values += 1
        if self.values > limits.YAML_VALUES:
            message = f"This file holds more than the limit of {limits.YAML_VALUES:,} values."
            raise _OverLimit(Problem(span, "too-large", message, "Move long tables to CSV files."))
        self.check_depth(span, depth)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), span, depth)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, span, in_brackets, key)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self.sequence(span, depth + 1, bool(event.flow_style))
        else:
            node = self.mapping(span, depth + 1, bool(event.flow_style))
        if event.tag is not None:
            node = self.report(traps.stray_tag(span))
        if event.anchor is not None:
            self.anchors[event.anchor] = node
        return node

    def check_depth(self, span: Span, depth: int) -> None:
        if depth > limits.YAML_DEPTH:
            raise _OverLimit(traps.too_deep(span))

    def alias(self, name: str, span: Span, depth: int) -> Node:
        if name not in self.anchors:
            message = f"YAML takes `*{name}` for a copy of something marked `&{name}` above, and nothing is."
            return self.error(span, "unknown-alias", message, suggest(name, self.anchors, traps.QUOTE_IT))
        waiting = [(self.anchors[name], depth)]
        while waiting:
            node, level = waiting.pop()
            self.check_depth(span, level)
            # A long text counts for more, since each copy of it is checked and compiled.
            self.aliased += 1 + (len(node.text) // 100 if isinstance(node, Scalar) else 0)
            if self.aliased > limits.ALIAS_VALUES:
                message = f"Aliases copy more than the limit of {limits.ALIAS_VALUES:,} values."
                raise _OverLimit(Problem(span, "too-large", message, "Use a formula, effect or default."))
            if isinstance(node, Seq | Map):
                inner = node.items if isinstance(node, Seq) else node.entries.values()
                waiting.extend((item, level + 1) for item in inner)
        return copied(self.anchors[name])

    def scalar(self, event: Any, span: Span, in_brackets: bool, key: Node | None) -> Node:
        text = separators.back_from_yaml(surrogates.unpadded(event.value))
        if event.anchor is not None and (anchor := _ANCHOR.match(self.text, span.start, span.end)):
            span = span._replace(start=anchor.end())
        if len(text) > limits.TEXT_LENGTH:
            message = f"This is longer than the limit of {limits.TEXT_LENGTH:,} characters."
            return self.error(span, "too-large", message, "Shorten it, or split it into named parts.")
        if self.blanked and not text and span.line in self.blanked:
            return Broken(span)
        if self.blanked and key is not None and key.span.line in self.blanked:
            return Broken(span)
        if event.style in (">", "|"):
            if not text.strip() and (match := re.compile(r"[>|][-+]?\d").match(self.text, span.start)):
                return self.report(traps.comparison_first(Span(self.file, *match.span())))
        elif not event.style and event.tag is None:
            if joined := _JOINED_STEP.search(self.text, span.start, span.end):
                return self.report(traps.indented_too_far(Span(self.file, *joined.span(1))))
            if in_brackets and text.count("(") > text.count(")") and self.text.startswith(",", span.end):
                return self.split_at_comma(span)
            if (comment := _TIGHT_COMMENT.match(self.text, span.end)) and self.is_cut(comment, text, key):
                return Broken(span)
        if not text and key is not None:
            span = key.span  # an empty value has no place of its own to mark
        return Scalar(clean(text), span)

    def split_at_comma(self, span: Span) -> Broken:
        message = "Inside YAML's brackets, a comma ends the value, so this one is cut in two."
        return self.error(span, "split-at-comma", message, traps.ONE_A_LINE)

    def is_cut(self, comment: re.Match[str], text: str, key: Node | None) -> bool:
        """Reports a `#` that looks like part of the value, and says whether that leaves nothing."""
        span = Span(self.file, *comment.span(1))
        if text.isdigit() or text in ("true", "false"):
            return False
        message = "YAML takes this `#` for the start of a comment, and drops the rest of the line."
        hint = "Use `count(...)` to count, double quotes round a text, or a space after a comment's `#`."
        lost = not text and isinstance(key, Scalar) and key.text in _NEVER_EMPTY
        self.found.append(Problem(span, "cut-by-comment", message, hint, "error" if lost else "warning"))
        return lost

    def inner_events(self) -> Iterator[Any]:
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                self.closed_at = self.offset(event.end_mark)
                return
            yield event

    def sequence(self, span: Span, depth: int, in_brackets: bool) -> Node:
        items = [self.node(event, depth, in_brackets) for event in self.inner_events()]
        end = self.closed_at if in_brackets or not items else items[-1].span.end
        span = Span(self.file, span.start, max(end, span.end))
        # The items after a broken one may be the rest of it.
        if in_brackets and any(isinstance(item, Broken) for item in items):
            return Broken(span)
        return Seq(items, span)

    def mapping(self, span: Span, depth: int, in_brackets: bool) -> Node:
        result = Map({}, span)
        merged: list[tuple[int, Node]] = []
        end = span.end
        for event in self.inner_events():
            key = self.node(event, depth, in_brackets)
            value = self.node(next(self.events), depth, in_brackets, key)
            end = max(end, key.span.end, value.span.end)
            if not isinstance(key, Scalar) or not key.text:
                if not isinstance(key, Broken):
                    hint = "Write a name before the colon, or put the whole line's value in double quotes."
                    self.error(key.span, "yaml-syntax", "A key must be a name.", hint)
            elif in_brackets and is_empty(value) and not _COLON.match(self.text, key.span.end):
                self.lone_word(result, key)
            elif key.text == "<<":
                merged.append((len(result.entries), value))
            elif key.text in result:
                self.twice(result, key, value)
            elif not key.text.startswith("x-"):
                result.put(key, value)
        result.span = Span(self.file, span.start, self.closed_at if in_brackets else end)
        for place, value in reversed(merged):
            self.merge(result, place, value)
        if in_brackets and not result.entries and self.found and self.found[-1].span.start > span.start:
            return Broken(result.span)
        return result

    def lone_word(self, parent: Map, key: Scalar) -> None:
        """Deals with something in braces that has no colon after it."""
        last = next(reversed(parent.entries), None)
        if problem := traps.missing_space(key.span, key.text):
            parent.put(Scalar(key.text.partition(":")[0], key.span), self.report(problem))
        elif last is None:
            hint = f"In a text, write `${{{key.text}}}`. Otherwise write `{key.text}:` and its value."
            self.error(key.span, "needs-quotes", "YAML takes what is in braces for keys and values.", hint)
        elif not isinstance(parent.entries[last], Broken):
            parent.entries[last] = self.split_at_comma(parent.entries[last].span)

    def twice(self, parent: Map, key: Scalar, value: Node) -> None:
        message = f"`{key.text}` is given twice; it is also on line {parent.keys[key.text].span.line}."
        self.error(key.span, "duplicate-key", message, "Delete the one that you don't want, or rename it.")
        # Names in the second are kept, so that their uses are not reported as well.
        if isinstance(first := parent.entries[key.text], Map) and isinstance(value, Map):
            for name, inner in value.pairs():
                if name.text not in first:
                    first.put(name, inner)

    def merge(self, parent: Map, place: int, value: Node) -> None:
        pairs = list(parent.pairs())
        brought: dict[str, tuple[Scalar, Node]] = {}
        for source in value.items if isinstance(value, Seq) else [value]:
            if isinstance(source, Map):
                for key, inner in source.pairs():
                    brought.setdefault(key.text, (key, inner))
            elif not isinstance(source, Broken):
                message = "`<<` copies keys from something that has them."
                self.error(source.span, "wrong-shape", message, "Write `<<: *name`, for a `&name` above.")
        pairs[place:place] = [pair for name, pair in brought.items() if name not in parent]
        parent.entries = {key.text: inner for key, inner in pairs}
        parent.keys = {key.text: key for key, _ in pairs}
