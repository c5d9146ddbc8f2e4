"""Reads a record from anyone. Only its last line may be incomplete, and other damage is an error at its line."""

from __future__ import annotations

import codecs
import json
from pathlib import Path
from typing import Any, NoReturn

from rulewright import limits
from rulewright.problems import Problem, Problems, RulesetError, SourceFile, Span
from rulewright.records.record import FORMAT, Json, Record, Setup, Step, fingerprint
from rulewright.source.files import decode, give_up, start_of

LARGEST = 200_000_000
_FROZEN = ("rules", "layers", "files", "places")


def damaged(span: Span, what: str) -> RulesetError:
    hint = "The file was left as it is. Use another copy"
    hint += ", or make a copy that stops before this line." if span.start else "."
    return RulesetError([Problem(span, "damaged-record", f"This saved game is damaged: {what}", hint)])


def read_record(path: Path) -> Record:
    file = _decoded(path)
    ends = [start - 1 for start in file.line_starts[1:]] + [len(file.text)]
    spans = [Span(file, *bounds) for bounds in zip(file.line_starts, ends, strict=True)]
    lines = [_Line(span) for span in spans if file.text[span.start : span.end].strip()]
    if not lines or not lines[0].text.lstrip("{ ").startswith('"rulewright_record"'):
        _refuse(path, "not-a-record", f"`{path}` is not a saved game.", "Give a file that `rulewright play` wrote.")
    cut_off = len(lines) > 1 and not lines[-1].data and _could_be_cut_off(lines[-1])
    header, *rest = lines[: len(lines) - cut_off]
    if (number := header.get("rulewright_record", int)) != FORMAT:
        message = f"This saved game is in format {number}, and this release reads format {FORMAT}."
        _refuse(path, "newer-record", message, "Install a newer Rulewright.")
    record = Record(path, header.setup(), header.list_of("seats", str), [line.text for line in (header, *rest)])
    record.cut_off = cut_off
    if len(record.seats) != record.setup.players:
        raise damaged(header.span, "it doesn't name a player for each seat.")
    for number, line in enumerate(rest, 1):
        if line.get("n", int) != number:
            raise damaged(line.span, f"entry {number} is due here, so a line is missing, doubled or out of order.")
        _take_in(record, line)
    return record


def _take_in(record: Record, line: _Line) -> None:
    if "debug" in line.data:
        record.debugged = True
        return
    record.failed = None
    if "failed" in line.data:
        record.failed = line.step()
    elif "undo" in line.data:
        if not 0 < (count := line.get("undo", int)) <= len(record.steps):
            raise damaged(line.span, "it takes back moves that were never made.")
        del record.steps[-count:]
        record.undos += 1
        record.peeks += line.get("peek", bool)
    elif "reload" in line.data:
        record.setup = _Line(line.span, line.get("reload", dict)).setup()
        record.steps = [_Line(line.span, step).step() for step in line.list_of("steps", dict)]
        record.debugged = True
        if len(record.seats) != record.setup.players:
            raise damaged(line.span, "it changes the number of seats.")
    else:
        record.steps.append(line.step())
        record.debugged |= record.steps[-1].seat is None


def _could_be_cut_off(line: _Line) -> bool:
    """An editor may have put a line end after the stump, but a stump still starts as every entry does."""
    return line.span.end == len(line.span.file.text) or '{"n":'.startswith(line.text[:5])


def _refuse(path: Path, code: str, message: str, hint: str) -> NoReturn:
    raise RulesetError([Problem(start_of(str(path)), code, message, hint)])


def _decoded(path: Path) -> SourceFile:
    if not path.is_file():
        _refuse(path, "missing-file", f"There is no file `{path}`.", "Check the path.")
    if path.stat().st_size > LARGEST:
        _refuse(path, "too-large", f"This file is larger than {LARGEST:,} bytes.", "Check that it is the right file.")
    data = path.read_bytes()
    if not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.rstrip(b"\0")  # after a power cut, some disks show zeros where the last write should be
    problems = Problems()
    return decode(str(path), data, problems) or give_up(problems)


class _Line:
    def __init__(self, span: Span, data: Json | None = None) -> None:
        self.span, self.text = span, span.file.text[span.start : span.end].strip()
        self.data = _parsed(self.text) if data is None else data

    def get(self, key: str, kind: type, optional: bool = False) -> Any:
        if not self.data:
            raise damaged(self.span, "this line can't be read.")
        value = self.data.get(key)
        if type(value) is not kind and not (optional and value is None):
            raise damaged(self.span, f"`{key}` is missing here, or is not what it should be.")
        return value

    def list_of(self, key: str, kind: type) -> list[Any]:
        items: list[Any] = self.get(key, list, optional=True) or []
        if not all(type(item) is kind for item in items):
            raise damaged(self.span, f"`{key}` is not what it should be.")
        return items

    def chance(self) -> Json:
        kinds = {"dice": int, "shuffles": list, "picks": str}
        chance = {key: items for key, kind in kinds.items() if (items := self.list_of(key, kind))}
        if not all(type(name) is str for shuffle in chance.get("shuffles", ()) for name in shuffle):
            raise damaged(self.span, "`shuffles` is not what it should be.")
        return chance

    def step(self) -> Step:
        if "do" in self.data:
            return Step(None, self.get("do", str), self.chance(), self.span)
        return Step(self.get("seat", int), self.get("move", str), self.chance(), self.span)

    def setup(self) -> Setup:
        if fingerprint(self.get("rules", dict)) != self.get("hash", str):
            raise damaged(self.span, "its rules don't match their hash.")
        if not 1 <= (players := self.get("players", int)) <= limits.SEATS:
            raise damaged(self.span, "`players` is not what it should be.")
        frozen = {key: self.data[key] for key in _FROZEN if key in self.data}
        seed, position = self.get("seed", int, optional=True), self.get("position", str, optional=True)
        return Setup(frozen, players, self.get("options", dict), seed, position, self.chance(), self.span)


def _parsed(text: str) -> Json:
    try:
        data = json.loads(text)
        fingerprint(data)  # what is too deep to write again is of no use either
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}
