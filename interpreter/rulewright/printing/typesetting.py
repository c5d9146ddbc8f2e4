"""Runs typst, in a folder that holds only our templates and the pictures in use. Texts reach it as JSON."""

from __future__ import annotations

import json
import re
import shutil
import unicodedata
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from PIL import Image

from rulewright import limits
from rulewright.printing.faces import PrintFace
from rulewright.printing.sheets import PrintPage
from rulewright.problems import Problems, refuse
from rulewright.source.pictures import Picture
from rulewright.spelling import listing

try:
    import typst
except ModuleNotFoundError:
    refuse("bad-setting", "PDF and PNG files need the extra `print`.", "Install that, or: pip install typst")

_NO_FONT_HAS = "\U0010fffd"
_MOST_NAMED = 8
_MOST_FACES_AT_ONCE, _PAGES_IN_A_PART = 1000, 12
_FONTS = ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
# A longer word than this may be broken anywhere. Scripts beyond these have their own ways to break a line.
_LONG_WORD = re.compile("[!#-\u052f]{26,}")


class Typesetter:
    """`warnings` gathers what didn't fit, and what no font has."""

    def __init__(self, folder: Path, pictures: Mapping[str, Picture]) -> None:
        self.folder, self.pictures = folder, pictures
        self._overfull: dict[str, None] = {}
        self._lacking: dict[str, dict[str, None]] = {}  # by character: the things that have it
        self._tried: set[str] = set()
        for template in files(__package__).joinpath("templates").iterdir():
            (folder / template.name).write_bytes(template.read_bytes())
        # The rest of matplotlib's fonts would stand in for missing letters with wrong ones.
        (folder / "fonts").mkdir()
        matplotlib = find_spec("matplotlib")
        assert matplotlib and matplotlib.origin
        for font in _FONTS:
            shutil.copyfile(Path(matplotlib.origin).parent / "mpl-data/fonts/ttf" / font, folder / "fonts" / font)
        for name, picture in pictures.items():
            shutil.copyfile(picture.path, folder / name)
        self._fonts = typst.Fonts(font_paths=[str(folder / "fonts")])
        self._check_sizes()

    @property
    def warnings(self) -> list[str]:
        found = [f"The text of {name} doesn't fit. Shorten it, or print it larger." for name in self._overfull]
        if self._lacking:
            glyphs = [f"{one} (U+{ord(one):04X})" for one in self._lacking]
            names = list(dict.fromkeys(name for names in self._lacking.values() for name in names))
            found.append(
                f"No font on this computer has {_some_of(glyphs, 'or')}, so there are empty boxes in "
                f"{_some_of(names)}. Install a font that does, such as one of the Noto family."
            )
        return found

    def pdf(self, pages: Sequence[PrintPage], title: str) -> bytes:
        """typst keeps half a megabyte for each face of its last few documents, so a very large one is set in parts."""
        about = {"title": title, "paper": True}
        if len({placed.face for page in pages for placed in page.faces}) <= _MOST_FACES_AT_ONCE:
            return self._pages(pages, about, "pdf")[0]
        joined = []
        for start in range(0, len(pages), _PAGES_IN_A_PART):
            part, name = pages[start : start + _PAGES_IN_A_PART], f"{start}.pdf"
            (self.folder / name).write_bytes(self._pages(part, about, "pdf")[0])
            joined += [(name, number, page.size) for number, page in enumerate(part, 1)]
        return self._compile(self._compiler("joined.typ", {"title": title, "pages": joined}), "pdf")[0]

    def pngs(self, pages: Sequence[PrintPage], dots_an_inch: float) -> list[bytes]:
        return self._pages(pages, {"title": "", "paper": False}, "png", dots_an_inch)

    def book(self, book: dict[str, Any]) -> bytes:
        self._note_glyphs({"the rulebook": json.dumps(book, ensure_ascii=False)})
        return self._compile(self._compiler("rulebook.typ", book), "pdf")[0]

    def _pages(
        self, pages: Sequence[PrintPage], about: dict[str, Any], form: Literal["pdf", "png"], ppi: float | None = None
    ) -> list[bytes]:
        numbers: dict[PrintFace, int] = {}
        placed = [
            {"size": page.size, "marks": page.marks, "window": page.window}
            | {"faces": [(numbers.setdefault(face, len(numbers)), *rest) for face, *rest in page.faces]}
            for page in pages
        ]
        faces = list(numbers)
        self._note_glyphs({face.name: json.dumps(face.as_json(), ensure_ascii=False) for face in faces})
        compiler = self._compiler("pages.typ", {"faces": [one.as_json() for one in faces], "pages": placed, **about})
        try:
            made = self._compile(compiler, form, ppi)
        except typst.TypstError:
            self._check_pictures()
            raise
        for number in json.loads(compiler.query("<overfull>", field="value")):
            self._overfull[faces[number].name] = None
        return made

    def _compiler(self, template: str, data: object) -> typst.Compiler:
        text = json.dumps(data, ensure_ascii=False)
        if _LONG_WORD.search(text):
            text = json.dumps(_breakable(data), ensure_ascii=False)
        (self.folder / "data.json").write_bytes(text.encode(errors="replace"))
        return typst.Compiler(str(self.folder / template), root=str(self.folder), font_paths=self._fonts)

    def _compile(
        self, compiler: typst.Compiler, form: Literal["pdf", "png", "svg"], ppi: float | None = None
    ) -> list[bytes]:
        made = compiler.compile(format=form, ppi=ppi, pdf_tags=False)
        assert made is not None
        return [made] if isinstance(made, bytes) else made

    def _note_glyphs(self, texts: Mapping[str, str]) -> None:
        """typst draws a box for a missing glyph, and says nothing. So each is set alone, and compared with that box."""
        wide = {name: dict.fromkeys(re.sub("[\0-~]+", "", text)) for name, text in texts.items()}
        used = dict.fromkeys(one for letters in wide.values() for one in letters)
        if new := [one for one in used if one not in self._tried and unicodedata.category(one) not in ("Cf", "Cs")]:
            box, *drawn = self._compile(self._compiler("glyphs.typ", [_NO_FONT_HAS, *new]), "svg")
            self._lacking |= {one: {} for one, glyph in zip(new, drawn, strict=True) if glyph == box}
            self._tried.update(new)
        for name, letters in wide.items():
            for one in letters.keys() & self._lacking.keys():
                self._lacking[one][name] = None

    def _check_sizes(self) -> None:
        problems = Problems()
        for picture in self.pictures.values():
            if _pixels(picture.path) > limits.PICTURE_PIXELS:
                message = f"`{picture.path.name}` has more than {limits.PICTURE_PIXELS:,} pixels."
                problems.error(picture.written.span, "too-large", message, "A card needs about 750 by 1,050.")
        problems.raise_errors()

    def _check_pictures(self) -> None:
        """typst's error gives only our own name for the file."""
        problems = Problems()
        for name, picture in self.pictures.items():
            try:
                self._compile(self._compiler("picture.typ", name), "pdf")
            except typst.TypstError:
                message = f"`{picture.path.name}` is damaged, or needs another file."
                problems.error(picture.written.span, "bad-value", message, "Save it again, as a PNG or a JPEG.")
        problems.raise_errors()


@contextmanager
def typesetter(pictures: Mapping[str, Picture]) -> Iterator[Typesetter]:
    with TemporaryDirectory() as folder:
        yield Typesetter(Path(folder), pictures)


def _pixels(path: Path) -> int:
    """0 for a drawing, and for a damaged file, which typst will refuse."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            return image.width * image.height
    except Image.DecompressionBombError:
        return limits.PICTURE_PIXELS + 1
    except OSError:
        return 0


def _breakable(data: Any) -> Any:
    if isinstance(data, str):
        return _LONG_WORD.sub(lambda word: "\u200b".join(re.findall(".[\u0300-\u036f]*", word[0])), data)
    if isinstance(data, dict):
        return {key: _breakable(value) for key, value in data.items()}
    return list(map(_breakable, data)) if isinstance(data, list | tuple) else data


def _some_of(names: list[str], joint: str = "and") -> str:
    more = len(names) - _MOST_NAMED
    return listing([*names[:_MOST_NAMED], f"{more:,} more"] if more > 1 else names, joint)
