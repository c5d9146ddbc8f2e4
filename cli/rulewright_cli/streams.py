"""Sets up standard output and standard error, so that a command's result never depends on where they lead."""

import codecs
import errno
import io
import sys
import unicodedata
from typing import Any, TextIO

_PLAIN = dict(zip("♣♦♥♠‘’“”–—×·─│", "CDHS''\"\"--x.-|", strict=True))
_PLAIN |= {"…": "...", "→": "->", "≥": ">=", "≤": "<=", "≠": "!="}


class TolerantStream(io.FileIO):
    """A standard stream that drops what it can't deliver, so that the command reaches its own exit status."""

    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self.is_terminal = self.isatty()
        self.is_lost = False
        self.failure: OSError | None = None  # unless it is only that the reader has left

    def write(self, data: Any) -> int:
        try:
            return len(data) if self.is_lost else super().write(data)
        except OSError as error:
            self.is_lost = True
            if not (self.is_terminal or is_closed_pipe(error)):
                self.failure = error
            if self is _tolerant(sys.stdout):
                sys.stdin = io.StringIO()  # a question that nobody sees gets no answer
            return len(data)


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, ConnectionError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def prepare() -> None:
    """A terminal without Unicode shows the nearest plain letters, and a stream that is lost raises no error."""
    codecs.register_error("nearest-ascii", _nearest_ascii)
    sys.stdout, sys.stderr = _guarded(sys.stdout), _guarded(sys.stderr)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def redirect_as_utf8() -> None:
    """What goes to a file or a pipe keeps every letter, whatever the system's own encoding is."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and _tolerant(stream) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def is_output_lost() -> bool:
    outlet = _tolerant(sys.stdout)
    return outlet is not None and outlet.is_lost


def output_failure() -> OSError | None:
    """Why some of standard output was not written, such as a full disk."""
    sys.stdout.flush()
    outlet = _tolerant(sys.stdout)
    return outlet.failure if outlet else None


def _guarded(stream: TextIO | None) -> TextIO:
    if stream is None:  # the caller closed it, and wants only the exit status
        return io.StringIO()
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    stream.reconfigure(errors="nearest-ascii")
    if not isinstance(_raw(stream), io.FileIO):  # Windows' console
        return stream
    buffer = io.BufferedWriter(TolerantStream(stream.fileno()))
    return io.TextIOWrapper(buffer, stream.encoding, stream.errors, line_buffering=True)


def _raw(stream: TextIO) -> object:
    buffer = getattr(stream, "buffer", None)
    return getattr(buffer, "raw", buffer)


def _tolerant(stream: TextIO) -> TolerantStream | None:
    raw = _raw(stream)
    return raw if isinstance(raw, TolerantStream) else None


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end]
    bare = (unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() for letter in letters)
    plain = (_PLAIN.get(letter, base or "?") for letter, base in zip(letters, bare, strict=True))
    return "".join(plain), error.end
