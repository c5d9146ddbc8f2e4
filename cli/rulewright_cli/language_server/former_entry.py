"""Writes the line under `former_names` that keeps other people's files working after a renaming."""

from __future__ import annotations

from pathlib import Path

from rulewright.model.recovery import TolerantProblems
from rulewright.problems import Span
from rulewright.source.former_names import KEY
from rulewright.source.nodes import Map, Scalar, Seq, as_map
from rulewright.source.trees import is_empty
from rulewright.source.writer import on_one_line
from rulewright.source.yaml_reader import parse_file
from rulewright_cli.language_server.places import line_at, real_path, written
from rulewright_cli.language_server.snapshot import Snapshot


def former_entry(snapshot: Snapshot, main: Path, old: str, new: str) -> tuple[Span, str] | None:
    """The stretch to replace and its new text. None if it is listed already, or its file can't be read just now."""
    file = snapshot.file(_home(snapshot, main, new))
    documents = parse_file(file, TolerantProblems())
    if not documents:
        return None
    top = as_map(documents[0])
    listed = top.map(KEY)
    if any(name.text == old for name in listed.scalars(new)):
        return None
    if new in listed:
        names = Seq([*listed.list(new), Scalar(old, listed.span)], listed.span)
        key, value = listed.keys[new], listed.entries[new]
        end = key.span.end + len(":") if is_empty(value) else value.span.end
        return Span(file, key.span.end, end), f": {on_one_line(names)}"
    if isinstance(top.get(KEY), Map) and written(listed.span).startswith("{"):
        return Span(file, listed.span.start + 1, listed.span.start + 1), f"{new}: {old}{', ' * bool(listed.entries)}"
    if KEY in top:
        end = line_at(file, listed.span.end if listed.entries else top.keys[KEY].span.end).end
        return Span(file, end, end), f"\n{' ' * (listed.span.column - 1 if listed.entries else 2)}{new}: {old}"
    end = len(file.text.rstrip().removesuffix("\n...").rstrip())
    return Span(file, end, end), f"\n\n{KEY}:\n  {new}: {old}"


def _home(snapshot: Snapshot, main: Path, new: str) -> Path:
    """An included file may hold the name's entry, and a name may be given in only one."""
    assembly = snapshot.rules(main).assembly
    key = assembly.document.map(KEY).keys.get(new) if assembly else None
    role = snapshot.role(real_path(key.span.file.name)) if key else None
    return real_path(key.span.file.name) if key and role and role.main == main else main
