"""Finds the picture files that a ruleset names. They are no part of its rules, so a saved game does without them."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rulewright import limits
from rulewright.problems import Problems
from rulewright.source.assembly import Assembly
from rulewright.source.deck_lists import folded
from rulewright.source.decks import files_named
from rulewright.source.former_names import former_names
from rulewright.source.nodes import Map, Scalar

KINDS = ("faces", "backs", "boards", "icons")
MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}
_STARTS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")  # browsers go by these, whatever the ending says


class Picture(NamedTuple):
    """A file, and what it is the picture of."""

    kind: str
    name: str  # as it was written, or the file's own without the ending
    path: Path
    written: Scalar

    @property
    def key(self) -> tuple[str, str]:
        """Case, spaces and punctuation don't matter, as files are named by hand."""
        return self.kind, folded(self.name)


def pictures_of(assembly: Assembly, problems: Problems) -> dict[tuple[str, str], Picture]:
    """By key. A house rule's picture wins over the game's, and one that is named wins over one that a `*` finds."""
    found = sorted(
        _named(assembly, problems), key=lambda one: (one.written.span.file.layer, "*" not in one.written.text)
    )
    return {picture.key: picture for picture in found if _is_usable(picture, problems)}


def _named(assembly: Assembly, problems: Problems) -> Iterator[Picture]:
    renamed = _renamed(assembly.document)
    for kind in KINDS:
        for name, written in assembly.document.map("pictures").map(kind).pairs():
            main = assembly.layers[written.span.file.layer].path
            if main and isinstance(written, Scalar):
                for path in files_named(main.parent, written, problems):
                    subject = path.stem if "*" in written.text else name.text
                    yield Picture(kind, renamed.get(folded(subject), subject), path, written)


def _renamed(document: Map) -> dict[str, str]:
    """A picture follows its subject to a new name, unless something else has taken the old one."""
    components = document.map("components")
    rows = (row for name in components.entries for row in components.map(name).map("table").entries)
    former = former_names(document)
    taken = set(map(folded, (*rows, *components.entries, *document.map("boards").entries))) if former else set()
    return {folded(old): new[0] for old, new in former.items() if folded(old) not in taken}


def _is_usable(picture: Picture, problems: Problems) -> bool:
    path, span = picture.path, picture.written.span
    try:
        size = path.stat().st_size
        with path.open("rb") as stream:
            start = stream.read(4096)
    except OSError as error:
        problems.error(
            span, "unreadable-file", f"`{path.name}` can't be read: {error.strerror}.", "Check that you may."
        )
        return False
    ending = path.suffix.lower()
    looks_right = b"<svg" in start.replace(b"\0", b"") if ending == ".svg" else start.startswith(_STARTS)
    if ending not in MEDIA_TYPES or not looks_right:
        message = f"`{path.name}` is not a picture that a browser can show."
        problems.error(span, "bad-value", message, "Save it as PNG, JPEG, GIF, WebP or SVG, with that ending.")
    elif size > limits.FILE_BYTES:
        message = f"`{path.name}` is larger than the limit of {limits.FILE_BYTES:,} bytes."
        problems.error(span, "too-large", message, "Save it smaller. A card needs about 750 by 1,050 pixels.")
    else:
        return True
    return False
