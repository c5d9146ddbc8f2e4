"""Where a command's file goes. It replaces only an earlier one of its kind, and is written whole or not at all."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import typer

from rulewright.problems import SourceFile
from rulewright.source.files import write_whole
from rulewright.source.nodes import Map, Node, Seq
from rulewright_cli import output
from rulewright_cli.documents import OutputKind, kind_of
from rulewright_cli.streams import is_closed_pipe

if TYPE_CHECKING:
    from rulewright.source import Assembly


class Destination:
    """A file that is yet to be written. Make it before the work is done, as it refuses a path that won't serve."""

    def __init__(
        self, path: Path, kind: OutputKind, force: bool, sources: "Iterable[Assembly]" = (), option: str = "--out"
    ) -> None:
        self.path, self.kind, self.force, self.option = path, kind, force, option
        self.target = Path(os.path.realpath(path))  # a link stays a link
        with self._named_in_errors():
            # A pipe, or a device such as /dev/null, holds nothing to lose and can't be replaced.
            self.is_stream = path.is_fifo() or path.is_char_device()
            if not self.is_stream:
                self._check_not_read_by(sources)
                self._check_replaceable()
                self._check_writable()

    @property
    def folder(self) -> Path:
        """The nearest one that exists yet."""
        return next((parent for parent in self.target.parents if os.path.lexists(parent)), self.target.parent)

    def clashes_with(self, other: "Destination") -> bool:
        """Windows and macOS take names that differ in case for one."""
        mine, theirs = (Path(str(one.target).casefold()) for one in (self, other))
        return mine.is_relative_to(theirs) or theirs.is_relative_to(mine)

    def save(self, text: str) -> None:
        """In UTF-8, with the same line ends on every system."""
        self.save_parts([text.encode(errors="replace")])

    def save_parts(self, parts: Iterable[bytes]) -> None:
        self.write(parts)
        output.tell(f"Wrote {self.path}.")

    def write(self, parts: Iterable[bytes]) -> None:
        if self.is_stream:
            self.pour(parts)
        else:
            with self._named_in_errors():
                self._check_replaceable()  # again, as a run can take hours
                write_whole(self.target, parts, replace=True)

    def pour(self, parts: Iterable[bytes]) -> None:
        try:
            with self.path.open("wb") as stream:
                stream.writelines(parts)
        except OSError as error:
            if not is_closed_pipe(error):
                raise self.failure(error) from None

    def failure(self, error: OSError) -> OSError:
        """The error, with the file named as the user named it."""
        kept = ". The file that was there is as it was" if os.path.isfile(self.path) else ""
        return OSError(error.errno, f"{error.strerror}{kept}", str(self.path))

    def refuse(self, reason: str) -> NoReturn:
        raise typer.BadParameter(output.safe(reason), param_hint=self.option)

    @contextmanager
    def _named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self.failure(error) from None

    def _check_not_read_by(self, sources: "Iterable[Assembly]") -> None:
        if not self.target.is_file():
            return
        for assembly in sources:
            names = {file.path for file in files_in(assembly.document)}
            names.update(str(layer.path) for layer in assembly.layers if layer.path)
            if any(os.path.exists(name) and self.target.samefile(name) for name in names):
                self.refuse(f"`{self.path}` holds the game's pieces or rules. Give a file of its own.")

    def _check_replaceable(self) -> None:
        if self.target.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        if self.target.exists() and not self.target.is_file():
            self.refuse(f"`{self.path}` is not a file. Give another name.")
        if self.force or not os.path.lexists(self.path):
            return
        if not self.target.exists():
            self.refuse(f"`{self.path}` is a link that leads nowhere. Give another name, or --force to follow it.")
        if self.target.stat().st_size and kind_of(self.target) is not self.kind:
            self.refuse(
                f"`{self.path}` is there already, and is not {self.kind.value}. "
                "Give another name, or --force to replace it."
            )

    def _check_writable(self) -> None:
        if self.target.exists() and not os.access(self.target, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        if not self.folder.is_dir():
            raise OSError(errno.ENOTDIR, os.strerror(errno.ENOTDIR))
        if not os.access(self.folder, os.W_OK):
            raise OSError(errno.EACCES, "Its folder can't be written to")


def files_in(node: Node) -> Iterator[SourceFile]:
    """Where it and its parts were written, with repeats."""
    yield node.span.file
    inner = node.items if isinstance(node, Seq) else node.entries.values() if isinstance(node, Map) else ()
    for part in inner:
        yield from files_in(part)
