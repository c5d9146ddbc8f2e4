"""Offers what can be typed at the cursor."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from lsprotocol import types

from rulewright.model.analysis import Analysis
from rulewright.model.definition_kinds import DefinitionKind as Kind
from rulewright.model.semantics import SemanticModel
from rulewright.problems import Problems, SourceFile, Span
from rulewright.source.yaml_reader import parse_file
from rulewright_cli.language_server import completing_cells, completing_code, completing_keys
from rulewright_cli.language_server.hover import headline
from rulewright_cli.language_server.key_paths import MARK, KeyPath, key_path_at
from rulewright_cli.language_server.new_lines import on_new_line
from rulewright_cli.language_server.offers import Completion
from rulewright_cli.language_server.places import ColumnUnits, Cursor, changed_stretch, line_at
from rulewright_cli.language_server.roles import Role
from rulewright_cli.language_server.snapshot import Snapshot

_MOST_OFFERS = 250
_Icon = types.CompletionItemKind
_ICONS = {
    **dict.fromkeys((Kind.FORMULA, Kind.KEYWORD, Kind.BUILT_IN_FUNCTION), _Icon.Function),
    **dict.fromkeys((Kind.EFFECT, Kind.ACTION, Kind.GROUP), _Icon.Method),
    **dict.fromkeys((Kind.WORD, Kind.ROW, Kind.CELL), _Icon.EnumMember),
    **dict.fromkeys((Kind.COMPONENT, Kind.BOARD, Kind.WORD_SET, Kind.BUILT_IN_TYPE), _Icon.Class),
    **dict.fromkeys((Kind.FIELD, Kind.ZONE, Kind.COUNTER), _Icon.Field),
    **dict.fromkeys((Kind.PHASE, Kind.ENDING, Kind.RULE), _Icon.Event),
    Kind.OPTION: _Icon.Constant,
}


def complete_at_once(snapshot: Snapshot, cursor: Cursor) -> list[Completion] | None:
    """From the last analysis, which saves waiting for the next. None if that knows too little of this place."""
    role = snapshot.role(cursor.path)
    if role is None:
        return []
    kept = snapshot.last_analysis(role.main)
    if kept is None:
        return None

    def in_code() -> list[Completion] | None:
        then = kept.snapshot.file(cursor.path)
        if role.is_side_file:
            return None
        found = _in_code(kept.analysis, kept.analysis.model, then, cursor)
        path = key_path_at(cursor, role.kind) if found is None and role.kind != "table" else None
        return on_new_line(kept.analysis, then, cursor, path) if path else found

    return _complete(cursor, role, kept.analysis, in_code)


def complete(snapshot: Snapshot, cursor: Cursor) -> list[Completion]:
    """The rules are analysed with a stand-in for the word, so that there is something to read there."""
    role = snapshot.role(cursor.path)
    assert role
    marked = Cursor(SourceFile(cursor.file.name, _finished_off(cursor, role)), cursor.word.start)
    supposed = snapshot.supposing({cursor.path: marked.file.text})
    analysis, model = supposed.model_at(marked) or (snapshot.rules(role.main), SemanticModel())
    return _complete(cursor, role, analysis, lambda: _in_code(analysis, model, marked.file, marked) or []) or []


def _finished_off(cursor: Cursor, role: Role) -> str:
    """The file with the stand-in, and what the user has yet to type: the end of a head, quotes and brackets."""
    file, start, end = cursor.word
    rest = file.text[end : line_at(file, end).end]
    closers = rest[: len(rest) - len(rest.lstrip(")"))]
    rest, above, below = rest[len(closers) :], file.text[:start] + MARK + closers, file.text[end + len(closers) :]
    if role.kind == "table":
        unclosed = '"' * (above.count('"') % 2 and file.text.count('"') % 2)
        is_at_end = rest[:1] in '",;\t'
    else:
        path = key_path_at(cursor, role.kind)
        is_open = path and path.unclosed and not rest.strip() and parse_file(file, Problems()) is None
        unclosed = path.unclosed if path and is_open else ""
        is_at_end = (unclosed + rest).startswith('"')  # outside quotes, the colon after a head would be YAML's
    head = completing_code.what_is_lacking(cursor.before_word + closers) if is_at_end else ""
    return above + head + unclosed + below


def _complete(
    cursor: Cursor, role: Role, analysis: Analysis, in_code: Callable[[], list[Completion] | None]
) -> list[Completion] | None:
    if role.kind == "table":
        return completing_cells.in_table(cursor, analysis, in_code)
    path = key_path_at(cursor, role.kind)
    if path is None:
        return []
    if (files := completing_keys.files_at(path, role.main)) is not None:
        return files
    if script := completing_keys.script_kind(path, analysis):
        path = replace(path, kind="ruleset", keys=("effects", "any", "do", *path.keys[5:]))
    if path.is_key and not (_is_code(path) and not path.keys_allowed()):
        keys = completing_keys.keys_at(path, analysis)
        return keys + (in_code() or []) if path.value.endswith(".") else keys
    if (names := completing_keys.names_at(path, analysis)) is not None:
        return names
    if _is_text(path) and not completing_code.is_in_gap(path.value):
        return []
    found = completing_code.in_script(analysis, path.value, script == "abilities" and len(path.keys) == 3, in_code)
    if found and path.keys[-1:] == ("sentence",):
        return [one for one in found if one.text == "me" or (one.definition and one.definition.kind == Kind.CHOICE)]
    return found + completing_keys.keys_at(path, analysis) if found is not None and path.is_item else found


def _is_text(path: KeyPath) -> bool:
    return any(form.get("title") == "a text" for form in path.forms)


def _is_code(path: KeyPath) -> bool:
    return not path.edit and any(form.get("title") == "an expression" for form in path.forms)


def _in_code(analysis: Analysis, model: SemanticModel, then: SourceFile, cursor: Cursor) -> list[Completion] | None:
    """`then` is the file as the model saw it. It serves if the user has only typed on in the same passage since."""
    file, start, end = cursor.word
    first, old_end, new_end = changed_stretch(then.text, file.text)
    if then.text == file.text:
        first = old_end = new_end = start
    line = line_at(file, start)
    if first < line.start or new_end > line.end or "\n" in then.text[first:old_end]:
        return None
    first = min(first, start)
    passage = model.passage_at(*Cursor(then, first).place)
    if passage is None or any(mark in file.text[first:start] for mark in ":;{}"):
        return None
    whole = next((one for one in model.expressions if one.span[:2] == passage.span[:2] and one.expected), None)
    before, after = file.text[passage.span.start : start], file.text[end : passage.span.end + new_end - old_end]
    return completing_code.in_passage(analysis, passage, before, after, whole.expected if whole else None)


def as_list(offers: list[Completion], cursor: Cursor, positions: ColumnUnits) -> types.CompletionList:
    """Of two with one text, the first counts. If there are too many, the editor is to ask again at each letter."""
    has_colon = ":" in cursor.file.text[cursor.word.end : cursor.word.end + 2]
    chosen: dict[str, Completion] = {}
    for offer in sorted(offers, key=lambda offer: offer.rank):
        if MARK not in offer.text:
            chosen.setdefault(offer.text, offer)
    is_cut = len(chosen) > _MOST_OFFERS
    typed = cursor.file.text[cursor.word.start : cursor.offset].casefold() if is_cut else ""
    items = [
        types.CompletionItem(
            label=offer.text,
            kind=_icon(offer),
            detail=headline(offer.definition) if offer.definition else None,
            documentation=offer.doc or None,
            sort_text=f"{number:05}",
            insert_text=f"{offer.text}: " if offer.is_key and not has_colon else None,
            text_edit=_over_several_words(offer, cursor, positions),
        )
        for number, offer in enumerate([one for one in chosen.values() if typed in one.text.casefold()][:_MOST_OFFERS])
    ]
    return types.CompletionList(is_incomplete=is_cut or any(offer.is_provisional for offer in offers), items=items)


def _over_several_words(offer: Completion, cursor: Cursor, positions: ColumnUnits) -> types.TextEdit | None:
    """An editor replaces the last word alone, but `my-` may be typed already of `my-game`."""
    gaps = [gap.end() for gap in re.finditer(r"\W", offer.text)]
    typed = next((end for end in reversed(gaps) if cursor.before_word.endswith(offer.text[:end])), 0)
    if not typed:
        return None
    return types.TextEdit(positions.range(Span(cursor.file, cursor.word.start - typed, cursor.offset)), offer.text)


def _icon(offer: Completion) -> types.CompletionItemKind:
    if offer.definition:
        return _ICONS.get(offer.definition.kind, _Icon.Variable)
    return _Icon.Property if offer.is_key or offer.doc else _Icon.Keyword
