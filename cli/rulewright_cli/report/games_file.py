"""The file that `--csv` names. Its rows come all through a run, and a failure to keep them must not end the run."""

import codecs
import io
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from rulewright_cli import output
from rulewright_cli.destinations import Destination
from rulewright_cli.streams import is_closed_pipe

_PART_BYTES = 1 << 20


class GamesFile(io.StringIO):
    """Passes rows straight on to a pipe. For a file, it keeps them in a nameless one beside it until `save`."""

    def __init__(self, destination: Destination) -> None:
        super().__init__()
        self.destination = destination
        self._rows: IO[bytes] | None = None
        self._failure: OSError | None = None
        self._is_ascii = True

    def write(self, text: str) -> int:
        self._is_ascii &= text.isascii()
        if not self._failure:
            try:
                self._opened().write(text.encode(errors="replace"))
            except OSError as error:
                self._failure = error
                self.close()  # which gives the room back
                if not is_closed_pipe(error):
                    output.warn(f"`{self.destination.path}` can't be written: {error.strerror}. The games go on.")
        return len(text)

    def flush(self) -> None:
        if self._rows and not self._failure:
            try:
                self._rows.flush()
            except OSError as error:
                self._failure = error

    def save(self) -> None:
        self.flush()
        if self._failure and not is_closed_pipe(self._failure):
            raise self.destination.failure(self._failure)
        if self.destination.is_stream:
            output.tell(f"Wrote {self.destination.path}.")
        else:
            self.destination.save_parts(self._parts())

    def close(self) -> None:
        if self._rows:
            with suppress(OSError):
                self._rows.close()

    def _opened(self) -> IO[bytes]:
        if self._rows is None:
            place = self.destination
            self._rows = place.path.open("wb") if place.is_stream else tempfile.TemporaryFile(dir=place.folder)  # noqa: SIM115
        return self._rows

    def _parts(self) -> Iterator[bytes]:
        # Excel needs the mark to read UTF-8. Many programs take it for part of the first heading, so ASCII has none.
        if not self._is_ascii:
            yield codecs.BOM_UTF8
        rows = self._opened()
        rows.seek(0)
        while part := rows.read(_PART_BYTES):
            yield part
