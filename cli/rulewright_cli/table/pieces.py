"""Draws pieces, zones and counters, at one of three sizes."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, zip_longest

from rich.cells import cell_len

from rulewright.model.ruleset import Picture
from rulewright.runtime.wording import spaced
from rulewright.session.describing import about_piece, about_zone, captions_of, piece_text, values_text
from rulewright.session.scene import Key, Scene, SceneCounter, ScenePiece, SceneZone
from rulewright.spelling import capital
from rulewright_cli.table import theme
from rulewright_cli.table.canvas import Canvas, across, clipped, down, fitted, flowed, frame
from rulewright_cli.table.terrain import draw_tile
from rulewright_cli.table.theme import Highlights

CHIP, CARD, LARGE = range(3)
_LONGEST_FACE = 12
_LONGEST_NAME = 18  # of a piece that has no symbol
_LONGEST_VALUES = 20
_MOST_DRAWN = 80
_CAPTION_WIDTH, _MOST_CAPTION_LINES = 16, 6
_WIDEST_NOTE = 12
_MOST_NOTE_LINES = 4
_HALVES = {"XX": "█", "X.": "▀", ".X": "▄", "..": " "}


def face_of(piece: ScenePiece) -> str:
    if not piece.row:
        return clipped(piece.component.back, _LONGEST_FACE)
    is_named = piece.row.symbol in ("", piece.row.name)
    return clipped(piece.row.title, _LONGEST_NAME) if is_named else clipped(spaced(piece.row.symbol), _LONGEST_FACE)


def values_on(piece: ScenePiece, size: int) -> str:
    """Its present values, or else its printed numbers behind the starts of their names, as in `c2 a3 h1`."""
    if not piece.row:
        return ""
    if piece.values:
        return clipped(piece.values.replace(" | ", "|") if size == CHIP else piece.values, _LONGEST_VALUES)
    if len(piece.numbers) == 1 and size > CHIP:
        return clipped(values_text(piece), _LONGEST_VALUES)
    names = [name for name, printed in piece.component.fields.items() if printed.is_figure]
    return clipped(
        " ".join(f"{start_of(name, names)}{value}" for name, value in piece.numbers.items()), _LONGEST_VALUES
    )


def start_of(name: str, names: list[str]) -> str:
    """As few letters as tell it from the others."""
    starts = (name[:length] for length in range(1, len(name)))
    return next((start for start in starts if sum(other.startswith(start) for other in names) <= 1), name)


def _in_two_lines(name: str, width: int) -> list[str]:
    """Broken where the longer line is shortest, unless it fits as it is."""
    words = name.split()
    breaks = [[" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words))]
    if cell_len(name) <= width or not breaks:
        return [name]
    return min(breaks, key=lambda lines: max(map(cell_len, lines)))


def _wrapped(text: str, width: int) -> list[str]:
    """A number stays with the word after it."""
    lines = textwrap.wrap(re.sub(r"(?<=[0-9]) ", "\xa0", spaced(text)), width)
    return [line.replace("\xa0", " ") for line in lines]


def _told_lines(piece: ScenePiece) -> list[str]:
    """Narrow, as they go under the piece."""
    notes = (note.replace(" or ", " ").replace(", ", " ") if note.startswith("not ") else note for note in piece.told)
    lines = [line for note in notes for line in textwrap.wrap(note, _WIDEST_NOTE)]
    return lines if len(lines) <= _MOST_NOTE_LINES else [*lines[: _MOST_NOTE_LINES - 1], "…"]


def _squares(shape: Picture, size: int, colour: str) -> Canvas:
    """The small form has two rows of squares to a line."""
    if size > CHIP:
        return down(Canvas(row.replace("X", "██").replace(".", "  "), colour) for row in shape)
    pairs = zip_longest(shape[::2], shape[1::2], fillvalue="." * len(shape[0]))
    return down(Canvas("".join(_HALVES[a + b] for a, b in zip(*pair, strict=True)), colour) for pair in pairs)


def keys_in(pieces: list[ScenePiece]) -> frozenset[Key]:
    return frozenset(key for piece in pieces for key in piece.keys)


@dataclass(frozen=True)
class Painter:
    """Draws the parts of one scene, with its highlights."""

    scene: Scene
    highlights: Highlights
    spells_out: bool = False  # goods have their whole names, and like pieces make room for that

    def zone(self, zone: SceneZone, size: int, width: int, with_sides: bool = False) -> Canvas:
        """A zone without its name. `with_sides` tags each piece with its side."""
        pieces, layout = zone.pieces, zone.definition.layout
        if not pieces:
            return self._gap(size).pointable(partial(about_zone, zone))
        if zone.is_known_deck and not self.highlights.on(keys_in(pieces)):
            backs = SceneZone(
                zone.definition,
                [replace(piece, row=None, side=None, counters=[], tile=None, shape=None) for piece in pieces],
            )
            return self._pile(backs, size, with_sides)
        is_deck = zone.is_unseen and (zone.definition.seen_by == "nobody" or size == CHIP or len(pieces) > width // 3)
        is_stack = layout == "stack" or (zone.is_deck and zone.definition.ordered) or len(pieces) > _MOST_DRAWN
        # A choice from the depths of a pile spreads it out.
        below = keys_in(pieces[:-1]) - pieces[-1].keys
        if (layout == "count" or is_deck or is_stack) and not (
            self.highlights.on(below) and len(pieces) <= _MOST_DRAWN
        ):
            return self._pile(zone, size, with_sides)
        if zone.is_unseen and size > CHIP and not self.highlights.on(keys_in(pieces)):
            return self._fan(zone, size)
        brief = self.spread(zone, size, width, with_sides)
        if size == LARGE or not any(piece.goods for piece in pieces):
            return brief
        in_full = replace(self, spells_out=True).spread(zone, size, width, with_sides)
        return in_full if in_full.height <= brief.height and in_full.width <= width else brief

    def spread(self, zone: SceneZone, size: int, width: int, with_sides: bool) -> Canvas:
        """Each of its pieces, side by side."""
        pieces, drawn = zone.pieces, []
        for _, group in groupby(pieces, lambda piece: self._likeness(piece, zone, size)):
            twins = list(group)
            picture = self.piece(twins[-1], zone, size, with_sides, keys_in(twins))
            copies = Canvas(f"{' ' * bool(twins[-1].captions and size == CHIP)}×{len(twins)}", theme.TEXT)
            drawn.append(across([picture, copies], 0) if len(twins) > 1 else picture)
        return flowed(drawn, width, gap=1 + size if any(piece.carries or piece.captions for piece in pieces) else 0)

    def _likeness(self, piece: ScenePiece, zone: SceneZone, size: int) -> object:
        """Equal for neighbours that are drawn as one, with their number."""
        is_attached = zone.definition.per and zone.definition.per.kind == "piece"
        is_large = size > CHIP and not self.spells_out
        apart = is_large or is_attached or piece.zones or (zone.definition.ordered and self.highlights.on(piece.keys))
        return id(piece) if apart else piece_text(piece, zone)

    def piece(self, piece: ScenePiece, zone: SceneZone, size: int, with_side: bool, keys: frozenset[Key]) -> Canvas:
        """A piece, with its counters beside it and what is attached under it."""
        about = partial(about_piece, self.scene, piece, zone)
        body = self._body(piece, zone, size, keys).pointable(about, keys)
        counters = [self._piece_counter(counter, size) for counter in piece.counters if counter.value]
        tag = Canvas()
        if with_side and (side := piece.side):
            tag = Canvas(side.tag, f"bold {theme.colour_of(side)}")
        attached = [self.zone(one, CHIP, 24) for one in piece.zones]
        if piece.row and piece.captions:
            captions = self._captions(piece, size, body.width).pointable(about, keys)
            body = down([body, captions]) if size > CHIP else across([body, captions], 0)
        told = down(Canvas(line, theme.NOTE) for line in _told_lines(piece))
        if size > CHIP:
            return down([across([body, down([tag, *counters])]), told, flowed(attached, 24, 0)])
        if with_side:  # it is on a board or in the middle, where it gets one row
            attached = [across([Canvas("+", theme.FAINT), one], 0) for one in attached]
            return down([across([tag, body, across(counters), *attached], 0), told])
        return down([across([body, across(counters)], 0), told, across(attached, 0)])

    def _captions(self, piece: ScenePiece, size: int, width: int) -> Canvas:
        """A cost, and the like. Where room is short, goods go by the starts of their names, as in `2w 1o`."""
        if size == LARGE:
            lines = [line for text in captions_of(piece) for line in _wrapped(text, max(width, _CAPTION_WIDTH))]
        else:
            lines = [self._short_caption(piece, name, size) for name in piece.captions]
        if size == CHIP:
            return Canvas(clipped("|".join(lines), 2 * _LONGEST_VALUES), theme.NOTE)
        return down(Canvas(clipped(line, 2 * _LONGEST_VALUES), theme.NOTE) for line in lines[:_MOST_CAPTION_LINES])

    def _short_caption(self, piece: ScenePiece, name: str, size: int) -> str:
        if name not in piece.goods:
            return spaced(piece.captions[name] or name)
        goods, words = piece.goods[name], self.scene.words_of(piece.component.fields[name].type.item)
        names = {good: f" {spaced(good)}" if self.spells_out else start_of(good, words) for good in goods}
        text = " ".join(f"{goods.count(good)}{short}" for good, short in names.items())
        return f"{spaced(name)} {text}" if len(piece.goods) > 1 and size > CHIP else text

    def counter(self, counter: SceneCounter, width: int, is_alone: bool = False) -> Canvas:
        """Amounts say what they are of, so where a place has no other counter they need no title."""
        title = Canvas(clipped(counter.title, width), theme.NOTE if counter.value is True else theme.FAINT)
        if is_alone and (counter.definition.type.is_goods or counter.definition.type.per):
            title = Canvas()
        value = Canvas()
        if counter.value is not True:
            side = self.scene.side_in(counter)
            style = f"bold {theme.colour_of(side) if side else theme.TEXT}"
            lines = textwrap.wrap(self._shortened(counter, width - title.width - 1), max(8, width - title.width - 1))
            value = down(Canvas(line, style) for line in (lines if len(lines) <= 6 else [*lines[:5], "…"]))
        about = [f"{capital(counter.title)}: {counter.text}.", *filter(None, [counter.definition.text.strip()])]
        return across([title, value]).pointable(lambda: about)

    def _shortened(self, counter: SceneCounter, space: int) -> str:
        """Names of pieces as the table draws them, where that is their usual look or the names are too long."""
        rows = {name: row for one in self.scene.ruleset.components.values() for name, row in one.rows.items()}
        items = counter.value if isinstance(counter.value, list) else [counter.value]
        if (
            counter.definition.type.is_goods
            or not items
            or not all(isinstance(item, str) and item in rows for item in items)
        ):
            return counter.text
        if len(counter.text) <= space and not any(rows[item].ink for item in items):
            return spaced(counter.text)
        return " ".join(rows[item].symbol or item for item in items)

    def _piece_counter(self, counter: SceneCounter, size: int) -> Canvas:
        if counter.value is True:
            return Canvas(clipped(counter.title, 12), theme.NOTE)
        has_room = size == LARGE or len(counter.title) <= (7 if size == CARD else 6)
        title = counter.title if has_room else clipped(counter.title, 4)
        return across([Canvas(title, theme.FAINT), Canvas(clipped(self._shortened(counter, 0), 12), theme.NOTE)])

    def _body(self, piece: ScenePiece, zone: SceneZone, size: int, keys: frozenset[Key]) -> Canvas:
        if piece.tile or piece.shape:
            return self._pictured(piece, size, keys)
        highlight, face, values = self.highlights.on(keys), face_of(piece), values_on(piece, size)
        is_turned = bool(piece.row) and zone.is_face_down(piece)
        paper = highlight.colour if highlight else theme.TURNED if is_turned else theme.PAPER
        style = f"bold {theme.ink(piece.row.ink)} on {paper}" if piece.row else theme.BACK
        if size == CHIP:
            left, right = highlight.brackets if highlight else ("(", ")") if is_turned else ("▐", "▌")
            edge = f"bold {highlight.colour}" if highlight else paper if piece.row else theme.BACK_GROUND
            beside = Canvas(f" {values}" if values else "", f"{style} not bold")
            return across([Canvas(left, edge), Canvas(face or "░░", style), beside, Canvas(right, edge)], 0)
        # A short sign such as `Kn` gets its name under it where there is room.
        is_sign = size == LARGE and piece.row and not piece.row.ink and piece.row.symbol not in ("", piece.row.name)
        name = clipped(piece.row.title, _LONGEST_FACE) if is_sign and piece.row else ""
        is_titled = size == LARGE and values and piece.row and not (piece.row.ink or is_sign)
        title = _in_two_lines(face, cell_len(values)) if is_titled else [face]
        inner, rows = max(*map(cell_len, [*title, name, values]), 3 if size == CARD else 5), 1 if size == CARD else 3
        edges = highlight.edges if highlight else theme.TURNED_EDGES if is_turned else theme.PLAIN_EDGES
        edge = f"{theme.DARK if highlight else '#8a8a8a'} on {paper}" if piece.row or highlight else theme.BACK
        card = frame(inner + 2, rows + 2, edges, edge, style)
        if not piece.row:
            for y in range(1, rows + 1):
                card.write(1, y, fitted(face if y == (rows + 1) // 2 else "", inner, "^", "░"), style)
        elif is_titled:
            for y, line in enumerate(title, 1):
                card.write(1, y, fitted(line, inner, "^"), style)
        elif size == LARGE and piece.row.ink and cell_len(face) < inner:
            card.write(1, 1, face, style)
            card.write(1, 2, fitted("" if face[-1].isalnum() else face[-1], inner, "^"), style)
            card.write(1, 3, fitted(face, inner, ">"), style)
        else:
            card.write(1, (rows + 1) // 2, fitted(face, inner, "^"), style)
            card.write(1, rows, fitted(name, inner, "^") if name else "", f"{style} not bold")
        if values:  # where no line is free, they are set into the top edge
            card.write(1 + (inner - cell_len(values)) // 2, rows if is_titled else 0, values, f"{style} not bold")
        return card

    def _pictured(self, piece: ScenePiece, size: int, keys: frozenset[Key]) -> Canvas:
        """A tile or a shape, under its name."""
        highlight = self.highlights.on(keys)
        left, right = highlight.brackets if highlight else ("", " ")
        name = " ".join(filter(None, [face_of(piece), values_on(piece, CHIP)]))
        title = Canvas(f"{left}{name}{right}", f"bold {highlight.colour if highlight else theme.TEXT}")
        if piece.tile:
            picture = draw_tile(self.scene, piece.tile, piece.features, self.highlights)
        else:
            colour = highlight.colour if highlight else theme.colour_of(piece.side) if piece.side else theme.PAPER
            picture = _squares(piece.shape or (), size, colour)
        picture.width += 1
        return down([title, picture])

    def _pile(self, zone: SceneZone, size: int, with_side: bool) -> Canvas:
        top, count = zone.pieces[-1], len(zone.pieces)
        if zone.definition.layout == "count":
            return Canvas(str(count), f"bold {theme.TEXT}").pointable(partial(about_zone, zone), keys_in(zone.pieces))
        picture = self.piece(top, zone, size, with_side, top.keys)
        if count > 1 and size == CHIP:
            picture = across([picture, Canvas(f"+{count - 1}" if top.row else f"×{count}", theme.FAINT)], 0)
        elif count > 1 and not top.row:
            picture.write(1, size, fitted(str(count), 2 * size + 1, "^"), theme.ON_BACK)
        elif count > 1:
            picture.write(1, 2 * size, f"+{count - 1}", picture.cells[0, 0][1])
        picture.spots[0] = picture.spots[0]._replace(about=partial(self._about_pile, zone))
        return picture

    def _about_pile(self, zone: SceneZone) -> list[str]:
        top = zone.pieces[-1]
        return [*(about_piece(self.scene, top, zone) if top.row else ()), *about_zone(zone)]

    def _fan(self, zone: SceneZone, size: int) -> Canvas:
        picture = Canvas()
        for at, piece in enumerate(zone.pieces):
            picture.paste(self._body(piece, zone, size, piece.keys), 2 * at, 0)
        count = fitted(str(len(zone.pieces)), 2 * size + 1, "^")
        picture.write(2 * len(zone.pieces) - 1, size, count, theme.ON_BACK)
        return picture.pointable(partial(about_zone, zone))

    def _gap(self, size: int) -> Canvas:
        if size == CHIP:
            return Canvas("none", theme.LINES)
        return frame(3 + 2 * size, 1 + 2 * size, theme.TURNED_EDGES, theme.LINES)
