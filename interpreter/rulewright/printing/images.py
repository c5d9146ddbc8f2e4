"""A kit as PNG files: one for each face, and the deck sheets that Tabletop Simulator imports."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from rulewright.model.sizes import PrintSize
from rulewright.printing.drawing import middle
from rulewright.printing.faces import PrintFace
from rulewright.printing.kit import Printable
from rulewright.printing.sheets import PlacedFace, PrintPage
from rulewright.printing.typesetting import Typesetter

_DPI, _INCH = 300, 25.4
_LONGEST_SIDE = 8192  # in pixels; a larger board gets fewer of them to the inch
_AT_ONCE = 40
_MOST_ACROSS, _MOST_DOWN, _SHEET_PIXELS = 10, 7, 4096  # Tabletop Simulator's limits
_SHEETS = "tabletop-simulator/"
_LONGEST_NAME = 60


class ImagePlan(NamedTuple):
    """A file that is yet to be drawn."""

    name: str
    page: PrintPage
    dpi: float


def plan_images(items: Sequence[Printable], bleed: float) -> list[ImagePlan]:
    """Each card has its back among them, and so has anything else whose back differs from its front."""
    names = _FileNames()
    plans: dict[PrintFace, ImagePlan] = {}
    decks: dict[str, list[Printable]] = {}
    for item in items:
        back = "back" if item.noun == "card" or not (item.source and item.source.owner) else f"back {item.source.owner}"
        for face, name in ((item.front, item.name), (item.back, back)):
            if face and face not in plans:
                plans[face] = _alone(names.new(f"{item.group} {name}"), face, 0 if item.has_own_pages else bleed)
        if item.noun == "card":
            decks.setdefault(item.group, []).extend([item] * item.count)
    return [*plans.values(), *(sheet for group, deck in decks.items() for sheet in _deck_sheets(group, deck, names))]


def _alone(name: str, face: PrintFace, bleed: float) -> ImagePlan:
    size = PrintSize(face.size.width + 2 * bleed, face.size.height + 2 * bleed)
    page = PrintPage(size, [PlacedFace(face, middle(size), 0, bleed)])
    return ImagePlan(name, page, min(_DPI, _LONGEST_SIDE * _INCH // max(size)))


def _deck_sheets(group: str, deck: list[Printable], names: _FileNames) -> Iterator[ImagePlan]:
    """A sheet's last place is what other players see of a card in a hand, so the back goes there."""
    most = _MOST_ACROSS * _MOST_DOWN - 1
    for number, start in enumerate(range(0, len(deck), most), 1):
        faces, back = [item.front for item in deck[start : start + most]], deck[0].back
        assert back
        across = min(_MOST_ACROSS, max(2, math.ceil(math.sqrt((len(faces) + 1) * _MOST_ACROSS / _MOST_DOWN))))
        down, (width, height) = max(2, math.ceil((len(faces) + 1) / across)), back.size
        slots = [*enumerate(faces), (across * down - 1, back)]
        placed = [PlacedFace(face, ((at % across + 0.5) * width, (at // across + 0.5) * height)) for at, face in slots]
        page = PrintPage(PrintSize(across * width, down * height), placed)
        name = names.new(f"{group} {number} width {across} height {down} number {len(faces)}", _SHEETS)
        yield ImagePlan(name, page, min(_DPI, _SHEET_PIXELS * _INCH // max(page.size)))


def draw_images(plans: Sequence[ImagePlan], setter: Typesetter, maker: str) -> Iterator[tuple[str, bytes]]:
    """A few at a time, to bound the memory. Each file names its `maker`, and its dots to the inch."""
    notes = PngInfo()
    notes.add_text("Software", maker)
    for dpi in dict.fromkeys(plan.dpi for plan in plans):
        alike = [plan for plan in plans if plan.dpi == dpi]
        at_once = _AT_ONCE if dpi == _DPI else 1
        for batch in (alike[start : start + at_once] for start in range(0, len(alike), at_once)):
            for plan, png in zip(batch, setter.pngs([plan.page for plan in batch], dpi), strict=True):
                saved = BytesIO()
                image: Image.Image = Image.open(BytesIO(png))
                image = image.convert("RGB") if plan.name.startswith(_SHEETS) else image  # the mode that it asks for
                image.save(saved, "png", dpi=(dpi, dpi), pnginfo=notes, compress_level=3)
                yield plan.name, saved.getvalue()


class _FileNames:
    """Names that differ even where case doesn't count, and that can't lead out of the folder."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, words: str, folder: str = "") -> str:
        parts = "".join(one if unicodedata.category(one)[0] in "LMN" else " " for one in words.casefold()).split()
        stem = "-".join(parts if len(parts) > 1 else ["board", *parts])  # Windows keeps `con` and `aux` for itself
        stem = stem if len(stem) <= _LONGEST_NAME else f"{stem[:20]}-{stem[-39:]}"
        name, number = stem, 1
        while folder + name in self._taken:
            number += 1
            name = f"{stem}-{number}"
        self._taken.add(folder + name)
        return f"{folder}{name}.png"
