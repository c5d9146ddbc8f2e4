"""Reads what it can of rules that don't load, by leaving out the entries that stop the reading."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from rulewright.problems import Problem, Problems, RulesetError, Span
from rulewright.source.assemble import assemble
from rulewright.source.assembly import Assembly
from rulewright.source.catalog import SUFFIXES
from rulewright.source.nodes import Node
from rulewright.source.overlay import Texts, overlaid
from rulewright.source.stack import Given
from rulewright.source.yaml_reader import parse_file

_MOST_TRIES = 6  # each reads every file again


def salvage(ruleset: Given, house_rules: Sequence[Given], texts: Texts, problems: Sequence[Problem]) -> Assembly | None:
    """`problems` are those at which reading stopped. All that is kept stays at its own line and column."""
    texts = dict(texts)
    for _ in range(_MOST_TRIES):
        blanked: dict[str, str] = {}
        for span in (problem.span for problem in problems if problem.severity == "error"):
            text = blanked.get(span.file.name, span.file.text)
            if span.file.name.endswith(SUFFIXES) and (without := _without_entry(text, span)) != text:
                blanked[span.file.name] = without
        if not blanked:
            break
        texts |= blanked
        try:
            with overlaid(texts):
                return assemble(ruleset, Problems(), house_rules)
        except RulesetError as error:
            problems = error.problems
    return None


def salvage_documents(problems: Sequence[Problem]) -> list[Node]:
    """The same for one file of documents, such as scenarios, whose problems are given."""
    for _ in range(_MOST_TRIES):
        if not (spans := [problem.span for problem in problems if problem.severity == "error"]):
            break
        text, found = reduce(_without_entry, spans, spans[0].file.text), Problems()
        with suppress(RulesetError):
            if (documents := parse_file(replace(spans[0].file, text=text), found)) is not None:
                return documents
        problems = found.in_order()
    return []


def _without_entry(text: str, span: Span) -> str:
    """With spaces for the line, and for what is indented under it, which would otherwise join the entry above."""
    start = text.rfind("\n", 0, span.start) + 1
    line = text[start:].partition("\n")[0]
    if not line.strip():
        return text
    indent = len(line) - len(line.lstrip())
    under = re.compile(rf"(?:\n(?:[ \t]{{{indent + 1}}}[^\n]*|[ \t]*(?:#[^\n]*)?(?=\n)))*").match(
        text, start + len(line)
    )
    end = under.end() if under else start + len(line)
    return text[:start] + re.sub(r"[^\n]", " ", text[start:end]) + text[end:]
