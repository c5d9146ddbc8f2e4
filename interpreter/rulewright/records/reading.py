"""Reads a record from anyone. Only its last line may be incomplete, and other damage is an error at its line."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from rulewright import limits
from rulewright.language.editions import LATEST, Edition
from rulewright.problems import Problem, Problems, RulesetError, SourceFile, Span
from rulewright.records.record import Json, PlayerNote, Record, RecordedStep, Setup, fingerprint
from rulewright.source.files import decode, encoding_of, give_up, start_of
from rulewright.source.formats import UPGRADE

_FROZEN = ("rules", "layers", "files", "places")
_MARK = "rulewright_record"
# A line with none of these is a later release's remark, which the game can do without.
_ENTRY_KEYS = {"seat", "move", "do", "failed", "undo", "peek", "debug", "reload", "steps"}


def damaged(span: Span, what: str) -> RulesetError:
    hint = "The file was left as it is. Use another copy"
    hint += ", or make a copy that stops before this line." if span.start else "."
    return RulesetError([Problem(span, "damaged-record", f"This saved game is damaged: {what}", hint)])


def read_record(path: Path) -> Record:
    data = _read(path)
    file = _decoded(path, data)
    ends = [start - 1 for start in file.line_starts[1:]] + [len(file.text)]
    spans = [Span(file, *bounds) for bounds in zip(file.line_starts, ends, strict=True)]
    lines = [_RecordLine(span) for span in spans if file.text[span.start : span.end].strip()]
    if not lines or not (_MARK in lines[0].data or lines[0].text.lstrip("{ ").startswith(f'"{_MARK}"')):
        _refuse(path, "not-a-record", f"`{path}` is not a saved game.", "Give a file that `rulewright play` wrote.")
    for line in lines:
        if line is lines[0] or _MARK in line.data:
            _check_format(line)
    cut_off = len(lines) > 1 and _is_cut_off(lines[-1])
    header, *rest = lines[:-1] if cut_off else lines
    texts = [line.text for line in (header, *rest)]
    setup = header.setup(Edition(header.get(_MARK, int)))
    record = Record(path, setup, header.list_of("seats", str), texts, len(data), cut_off=cut_off)
    if len(record.seats) != record.setup.players:
        raise damaged(header.span, "it doesn't name a player for each seat.")
    for number, line in enumerate(rest, 1):
        if line.get("n", int) != number:
            raise damaged(line.span, f"entry {number} is due here, so a line is missing, doubled or out of order.")
        _take_in(record, line)
    return record


def _check_format(line: _RecordLine) -> None:
    """Any line may state it, since a later release that goes on with a game only adds lines."""
    number = line.get(_MARK, int)
    if number > LATEST:  # a game's format is the edition that it is played in
        message = f"This saved game is in format {number}, and this Rulewright reads up to format {LATEST.value}."
        raise RulesetError([Problem(line.span, "newer-format", message, UPGRADE)])
    if number < 1:
        raise damaged(line.span, f"there is no format {number}.")


def _take_in_remark(record: Record, data: Json) -> None:
    """A line that isn't as this release writes it may be another's, and is passed over."""
    seat = data.get("by")
    if type(seat) is not int or not 1 <= seat <= len(record.seats):
        return
    if type(data.get("note")) is str and type(data.get("at")) is int:
        rating = data.get("rating")
        record.notes.append(PlayerNote(seat, data["at"], data["note"], rating if type(rating) is int else None))
    elif "early" in data:
        record.early_changes += 1
        record.early.pop(seat, None)
        if type(data["early"]) is str:
            record.early[seat] = RecordedStep(seat, data["early"], seconds=_seconds(data))


def _seconds(data: Json) -> float | None:
    seconds = data.get("seconds")
    return seconds if type(seconds) in (int, float) else None


def _take_in(record: Record, line: _RecordLine) -> None:
    if len(line.data) > 1 and _ENTRY_KEYS.isdisjoint(line.data):
        _take_in_remark(record, line.data)
        return
    if "debug" in line.data:
        record.debugged = True
        return
    if "failed" in line.data:
        record.failed = line.step()
        return
    record.failed = None
    record.revision += 1
    if "undo" in line.data:
        if not 0 < (count := line.get("undo", int)) <= len(record.steps):
            raise damaged(line.span, "it takes back moves that were never made.")
        del record.steps[-count:]
        record.early.clear()
        record.undos += 1
        record.peeks += line.get("peek", bool)
    elif "reload" in line.data:
        record.setup = _RecordLine(line.span, line.get("reload", dict)).setup(record.setup.edition)
        record.steps = [_RecordLine(line.span, step).step() for step in line.list_of("steps", dict)]
        record.early.clear()
        record.debugged = True
        if len(record.seats) != record.setup.players:
            raise damaged(line.span, "it changes the number of seats.")
    else:
        record.steps.append(line.step())
        record.early.pop(record.steps[-1].seat or 0, None)
        record.debugged |= record.steps[-1].seat is None


def _is_cut_off(line: _RecordLine) -> bool:
    """Whether a last line is the stump of an entry, and so holds no move that anyone has seen."""
    with suppress(ValueError, RecursionError):
        json.JSONDecoder().raw_decode(line.text)
        return False
    if line.span.end == len(line.span.file.text):
        return True
    # An editor may have put a line end after the stump, but a stump starts as an entry does, and doesn't end as one.
    return '{"n":'.startswith(line.text[:5]) and not line.text.endswith("}")


def _refuse(path: Path, code: str, message: str, hint: str) -> NoReturn:
    raise RulesetError([Problem(start_of(str(path)), code, message, hint)])


def _read(path: Path) -> bytes:
    if not path.is_file():
        _refuse(path, "missing-file", f"There is no file `{path}`.", "Check the path.")
    if path.stat().st_size > limits.RECORD_BYTES:
        message = f"This file is larger than the limit of {limits.RECORD_BYTES:,} bytes."
        _refuse(path, "too-large", message, "Check that it is the right file.")
    return path.read_bytes()


def _decoded(path: Path, data: bytes) -> SourceFile:
    """Without half a letter at the end, or the zeros that some disks show for the last write after a power cut."""
    encoding = encoding_of(data)
    letter_size = {"utf-8": 1, "utf-16": 2, "utf-32": 4}[encoding]
    written = len(data.rstrip(b"\0"))
    data = data[: written + -written % letter_size]  # a wide letter may end in zeros of its own
    try:
        data.decode(encoding)
    except UnicodeDecodeError as error:
        other_half = 2 if encoding == "utf-16" else 0  # of a surrogate pair
        if error.end + other_half >= len(data):
            data = data[: error.start]
    problems = Problems()
    return decode(str(path), data, problems) or give_up(problems)


class _RecordLine:
    """One line of a record, whose values are checked as they are taken."""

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
        kinds = {"dice": int, "shuffles": list, "picks": str, "orders": list}
        chance = {key: items for key, kind in kinds.items() if (items := self.list_of(key, kind))}
        for key in ("shuffles", "orders"):
            if not all(type(name) is str for order in chance.get(key, ()) for name in order):
                raise damaged(self.span, f"`{key}` is not what it should be.")
        return chance

    def step(self) -> RecordedStep:
        if "do" in self.data:
            return RecordedStep(None, self.get("do", str), self.chance(), self.span)
        return RecordedStep(self.get("seat", int), self.get("move", str), self.chance(), self.span, _seconds(self.data))

    def setup(self, edition: Edition) -> Setup:
        if fingerprint(self.get("rules", dict)) != self.get("hash", str):
            raise damaged(self.span, "its rules don't match their hash.")
        if not 1 <= (players := self.get("players", int)) <= limits.SEATS:
            raise damaged(self.span, "`players` is not what it should be.")
        layers = self.list_of("layers", dict)
        if not layers or not all(type(layer.get("id")) is str for layer in layers):
            raise damaged(self.span, "`layers` is not what it should be.")
        return Setup(
            frozen={key: self.data[key] for key in _FROZEN if key in self.data},
            players=players,
            options=self.get("options", dict),
            seed=self.get("seed", int, optional=True),
            position=self.get("position", str, optional=True),
            chance=self.chance(),
            span=self.span,
            release=self.get("release", str, optional=True),
            edition=edition,
        )


def _parsed(text: str) -> Json:
    try:
        data = json.loads(text)
        fingerprint(data)  # what is too deep to write again is of no use either
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}
