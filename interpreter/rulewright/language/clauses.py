"""Cuts the text of a script into clauses, at its colons, semicolons and line ends."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulewright.source.nodes import Node, Scalar

_MARK = re.compile(r"[:;\n()\[\]]|\b(?:if|then|else|elif|otherwise|or)\b")
_BRACKET = re.compile(r"[()\[\]]")
_QUOTED = re.compile(r'"[^"\n]*"|“[^”\n]*”')  # a spreadsheet may curl them
_SAY = re.compile(r"say\s*:")
_COLON_NEXT = re.compile(r'[ \t]*(?:"_*"[ \t]*)?:')
_WORDING = re.compile(r'(?P<head>(?:.*\s)?(?:may|or|chooses? \w+))\s*["“](?P<words>[^"“”\n]*)["”]')
_ENDS_A_STEP = re.compile(r"[ \t]*(?:$|[;\n]|(?:else|elif|otherwise|or)\b)")
_ELSE = re.compile(r"(?:else|otherwise)\b(?![ \t]*(?::|if\b))")


@dataclass(frozen=True)
class Clause:
    """The text between two marks."""

    scalar: Scalar
    opens: bool  # a colon follows
    indent: int  # of its line
    starts_line: bool
    is_bracketed: bool = False  # the text is what was inside the brackets
    keyed: Node | None = None  # in its place, a step that is written with YAML's keys
    wording: str = ""  # what stood in quotes before the colon of a question or an option

    @property
    def text(self) -> str:
        return self.scalar.text


def cut(scalar: Scalar, start: int, end: int | None = None) -> Scalar:
    """A stretch of the text, without the space round it."""
    text = scalar.text[start:end]
    start += len(text) - len(text.lstrip())
    text = text.strip()
    return Scalar(text, scalar.part(start, start + len(text)))


def opening(clause: Clause) -> Clause:
    """The same with a colon after it. In `may "Pay 2?":`, the words in quotes are set apart."""
    if found := _WORDING.fullmatch(clause.text):
        clause = replace(clause, scalar=cut(clause.scalar, 0, found.end("head")), wording=found["words"].strip())
    return replace(clause, opens=True)


def unquoted(text: str) -> str:
    """With whatever is in quotes blanked out, so that no mark or word is found there."""
    return _QUOTED.sub(lambda found: f'"{"_" * (len(found[0]) - 2)}"', text)


def outside_brackets(pattern: str, text: str) -> Iterator[re.Match[str]]:
    text = unquoted(text)
    for found in re.finditer(pattern, text):
        before = text[: found.start()]
        if before.count("(") + before.count("[") <= before.count(")") + before.count("]"):
            yield found


def split(scalar: Scalar, pattern: str) -> list[Scalar]:
    parts, at = [], 0
    for found in outside_brackets(pattern, scalar.text):
        parts.append(cut(scalar, at, found.start()))
        at = found.end()
    return [*parts, cut(scalar, at)]


def keywords_in(line: Scalar) -> list[Scalar]:
    """The parts of `guard, armour 2`, or of `Guard. Armour 2.`"""
    return split(line, r",|\.(?=\s+\w)")


def clauses_of(scalar: Scalar) -> list[Clause]:
    text, found = unquoted(scalar.text), []
    at, indent, starts_line = 0, 0, True
    while at < len(text):
        if text[at] == "\n":
            indent, starts_line = 0, True
        elif text[at].isspace():
            indent += starts_line * (4 if text[at] == "\t" else 1)
        elif text[at] != ";":
            if text[at] == "(" and (close := _closing(text, at)) and _ENDS_A_STEP.match(text, close + 1):
                found.append(Clause(cut(scalar, at + 1, close), False, indent, starts_line, is_bracketed=True))
                at = close + 1
            else:
                end, following, opens = _end_of_clause(text, at)
                clause = Clause(cut(scalar, at, end), False, indent, starts_line)
                found.append(opening(clause) if opens else clause)
                at = following
            starts_line = False
            continue
        at += 1
    return found


def _closing(text: str, at: int) -> int | None:
    depth = 0
    for bracket in _BRACKET.finditer(text, at):
        depth += 1 if bracket[0] in "([" else -1
        if depth == 0:
            return bracket.start()
    return None


def _end_of_clause(text: str, start: int) -> tuple[int, int, bool]:
    """Where it ends, where the next may start, and whether it opens a block."""
    if _SAY.match(text, start):  # its words are no concern of ours
        end = start + len(re.split(r'[;\n]|\s(?:else|or)\s*(?:"_*"\s*)?:', text[start:], maxsplit=1)[0])
        return end, end, False
    if bare := _ELSE.match(text, start):
        return bare.end(), bare.end(), True
    is_test = bool(re.match(r"(?:if|elif|(?:else|otherwise)\s+if)\b", text[start:]))
    depth = open_ifs = 0
    for mark in _MARK.finditer(text, start):
        word, at = mark[0], mark.start()
        if word in "([)]":
            depth += 1 if word in "([" else -1
        elif word == ";" or (word == "\n" and depth <= 0):
            return at, at, False
        elif depth > 0 or at == start:
            continue
        elif word == ":":
            return at, at + 1, True
        elif word == "then" and is_test:
            colon = _COLON_NEXT.match(text, mark.end())
            return at, (colon or mark).end(), True
        elif word == "if":
            open_ifs += text[start:at].strip() not in ("else", "otherwise")
        elif (
            (word in ("else", "otherwise", "or") and _COLON_NEXT.match(text, mark.end()))
            or word == "elif"
            or (word == "else" and not open_ifs)
        ):
            return at, at, False
        elif word == "else":
            open_ifs -= 1
    return len(text), len(text), False
