"""Says what the thing under the cursor is, and what the call round the cursor takes."""

from __future__ import annotations

import re

from lsprotocol import types

from rulewright.language.types import UNKNOWN
from rulewright.model.analysis import Analysis
from rulewright.model.definition_kinds import DefinitionKind as Kind
from rulewright.model.semantics import Definition, SemanticModel
from rulewright.source.nodes import Scalar, Seq, as_map
from rulewright.source.writer import on_one_line
from rulewright_cli.language_server.key_paths import key_path_at
from rulewright_cli.language_server.places import Cursor, line_at, written
from rulewright_cli.language_server.snapshot import Snapshot

_CALLED = (Kind.FORMULA, Kind.KEYWORD, Kind.EFFECT, Kind.ACTION, Kind.GROUP, Kind.BUILT_IN_FUNCTION)
_TYPES = (Kind.COMPONENT, Kind.WORD_SET, Kind.BUILT_IN_TYPE)
_BUILT_IN_FORM = re.compile(r"(\w+)\((.*?)\)( -> [^:]*): (.*)")


def headline(definition: Definition) -> str:
    """Such as `zone player.hand: zone of card`."""
    name = f"{definition.owner}.{definition.name}" if definition.owner else definition.name
    if definition.takes:
        name += f"({', '.join(_parameters(definition))})"
    type_ = f": {definition.type}" if definition.type and definition.kind not in _TYPES else ""
    return f"{definition.kind.replace('built_in', 'built-in').replace('_', ' ')} {name}{type_}"


def _parameters(definition: Definition) -> list[str]:
    return [f"{name}: {type_}" for name, type_ in definition.takes]


def hover_text(snapshot: Snapshot, cursor: Cursor) -> str | None:
    """In Markdown."""
    role, found = snapshot.role(cursor.path), snapshot.model_at(cursor)
    if role is None or found is None:
        return None
    analysis, model = found
    if definitions := model.definitions_at(*cursor.place):
        return "\n\n---\n\n".join(dict.fromkeys(_describe(one, analysis) for one in definitions))
    if (expression := model.expression_at(*cursor.place)) and expression.type != UNKNOWN:
        return _as_code(f"{expression.span.text}: {expression.type}")
    path = key_path_at(cursor, role.kind) if role.kind != "table" else None
    is_key = path and (path.is_key or path.is_item) and (path.edit or cursor.file.text.startswith(":", cursor.word.end))
    return path.keys_allowed().get(written(cursor.word)) if path and is_key else None


def _describe(definition: Definition, analysis: Analysis) -> str:
    if definition.kind == Kind.BUILT_IN_FUNCTION:
        forms = filter(None, map(_BUILT_IN_FORM.fullmatch, definition.doc.splitlines()))
        return "\n\n".join(f"{_as_code(f'{form[1]}({form[2]}){form[3]}')}\n{form[4]}" for form in forms)
    doc = _as_text(definition.doc) if definition.span else definition.doc
    code = _as_code("\n".join([headline(definition), *_facts(definition, analysis)]))
    return "\n\n".join(filter(None, [code, doc, "A house rule removes it." * definition.is_removed]))


def _facts(definition: Definition, analysis: Analysis) -> list[str]:
    """A row's values, or an option's."""
    if analysis.assembly is None or definition.kind not in (Kind.ROW, Kind.OPTION):
        return []
    document = analysis.assembly.document
    tables = [as_map(one).map("table") for one in document.map("components").entries.values()]
    for table in tables if definition.kind == Kind.ROW else [document.map("options")]:
        if (key := table.keys.get(definition.name)) and definition.span and key.span.line == definition.span.line:
            values = table.map(key.text).entries.items()
            short = ((name, node) for name, node in values if name != "text" and isinstance(node, Scalar | Seq))
            return [f"  {name}: {on_one_line(node)[:200]}" for name, node in short]
    return []


def _as_code(text: str) -> str:
    return f"```text\n{text.replace('```', '` ` `')}\n```"


def _as_text(text: str) -> str:
    """A ruleset may be a stranger's, so its words must not become links, images or HTML."""
    return re.sub(r"[\\`*_\[\]<>#|~&$]|:(?=//)", r"\\\g<0>", text)


def signature_help(model: SemanticModel, cursor: Cursor) -> types.SignatureHelp | None:
    if (call := _call_round(cursor)) is None:
        return None
    name, argument = call
    called = next((one for one in model.globals if one.name == name and one.kind in _CALLED), None)
    if called is None:
        return None
    forms = [(_parameters(called), f": {called.type}" if called.type else "", called.doc)]
    if called.kind == Kind.BUILT_IN_FUNCTION:
        lines = filter(None, map(_BUILT_IN_FORM.fullmatch, called.doc.splitlines()))
        forms = [(line[2].split(", ") if line[2] else [], line[3], line[4]) for line in lines]
    signatures = [
        types.SignatureInformation(
            f"{name}({', '.join(parameters)}){result}",
            doc or None,
            [types.ParameterInformation(ends) for ends in _ends(len(name) + 1, parameters)],
        )
        for parameters, result, doc in forms
    ]
    fitting = next((at for at, (parameters, _, _) in enumerate(forms) if len(parameters) > argument), 0)
    return types.SignatureHelp(signatures, fitting, argument)


def _ends(start: int, parameters: list[str]) -> list[tuple[int, int]]:
    """By place, since two may read alike."""
    found = []
    for parameter in parameters:
        found.append((start, start + len(parameter)))
        start += len(parameter) + len(", ")
    return found


def _call_round(cursor: Cursor) -> tuple[str, int] | None:
    """The name before the innermost call that is open, and how many commas it has had."""
    text, start = cursor.file.text, line_at(cursor.file, cursor.offset).start
    while start and not re.search(r":(\s|$)|^\s*- ", text[start : line_at(cursor.file, start).end]):
        start = line_at(cursor.file, start - 1).start  # a long expression is folded over lines
    opened: list[tuple[str, int]] = []
    for mark in re.finditer(r"(\w*)\(|[\[\]),;]|\bby\b", text[start : cursor.offset]):
        if mark[0] in ")]":
            del opened[-1:]
        elif mark[0] == ";":
            opened.clear()
        elif mark[0] not in (",", "by"):
            opened.append((mark[1] or "", 0))
        elif opened:
            opened[-1] = opened[-1][0], opened[-1][1] + 1
    return next((call for call in reversed(opened) if call[0]), None)
