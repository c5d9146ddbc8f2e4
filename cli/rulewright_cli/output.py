"""Writes to the terminal, a pipe or a file, so that a ruleset's text stays text."""

import json
import os
import re
import shutil
import sys
import unicodedata
from typing import TextIO

import typer

from rulewright.spelling import counted as counted
from rulewright_cli.shells import command_line as command_line
from rulewright_cli.status_line import STATUS_LINE

# Control codes, and the marks that turn the direction of writing round.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_STYLE = re.compile("\x1b\\[[0-9;]*m")


class Styled(str):
    """Text that is safe already, and may hold colour codes of ours."""


def safe(text: str) -> str:
    return text if isinstance(text, Styled) else _UNSAFE.sub("\ufffd", text)


def at_terminal() -> bool:
    """Whether a person is there to read and to type."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def styled(text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> Styled:
    """A part for `say` or `tell`, which drop the style where colour is not wanted."""
    return Styled(typer.style(safe(text), fg=colour, bold=bold or None, dim=dim or None))


def unstyled(*parts: str) -> str:
    """The parts as one text, for a place that has colours of its own."""
    return "".join(_STYLE.sub("", part) if isinstance(part, Styled) else part for part in parts)


def say(*parts: str) -> None:
    """One line of results, on standard output."""
    write(sys.stdout, *parts)


def tell(*parts: str) -> None:
    """One line of progress or a message, on standard error."""
    write(sys.stderr, *parts)


def warn(message: str) -> None:
    tell(styled("warning", "yellow", bold=True), f": {message}")


def complain(message: str) -> None:
    tell(styled("error", "red", bold=True), f": {message}")


def write(stream: TextIO, *parts: str) -> None:
    with STATUS_LINE.making_way(stream):
        typer.echo("".join(map(safe, parts)), file=stream, color=has_colour(stream))


def say_json(document: object) -> None:
    # Escaped to ASCII, so that the bytes are the same under every locale.
    text = json.dumps(document, indent=2)
    with STATUS_LINE.making_way(sys.stdout):
        typer.echo(text)


def width() -> int:
    return max(20, shutil.get_terminal_size((100, 24)).columns)


def columns(text: str) -> int:
    """How wide a terminal draws the text."""
    spacing = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in spacing)


def shortened(text: str, room: int) -> str:
    """Cut to so many columns, with dots in place of the rest."""
    if columns(text) <= room:
        return text
    text = text[: max(0, room)]
    while text and columns(text) > room - 3:
        text = text[:-1]
    return f"{text}..."[: len(text) + min(3, max(0, room))]
