"""All that a game needs on paper: its cards, tokens, tiles, dice and boards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rulewright import limits
from rulewright.cards.selection import RowCopies, rows_to_print
from rulewright.language.types import SHAPE
from rulewright.model.ruleset import Board, Component
from rulewright.model.sizes import CARD_SIZES, PrintSize
from rulewright.printing import card_faces, dice, piece_faces
from rulewright.printing.art import Art
from rulewright.printing.boards import BoardDrawing, blank_grid
from rulewright.printing.drawing import HEX_WIDTH, PAPER, Tint
from rulewright.printing.faces import Outline, PrintFace
from rulewright.printing.score_sheets import score_sheet
from rulewright.printing.subjects import Subject, Subjects
from rulewright.printing.supplies import Supplies, is_cell
from rulewright.rulebook.contents import Contents
from rulewright.rulebook.dice import loose_dice
from rulewright.rulebook.words import title
from rulewright.runtime.game import Game
from rulewright.runtime.wording import spaced
from rulewright.session import looks, palette
from rulewright.session.looks import PieceForm

_TOKEN, _TILE, _SQUARE = (PrintSize(side, side) for side in (22, 45, 18))
_HANDFUL, _MOST_DICE = 5, 20  # where the number that is rolled varies, and at most
_DICE = "dice"  # the name of those that are no pieces


@dataclass(frozen=True)
class Printable:
    """So many of one piece, or a board."""

    noun: str  # card, token, tile, die, board or score sheet
    group: str  # the name of its component, counter or board
    name: str  # no other of its group has it
    front: PrintFace
    back: PrintFace | None = None
    count: int = 1
    source: RowCopies | None = None

    @property
    def has_own_pages(self) -> bool:
        return self.noun in ("board", "score sheet")


class Kit:
    """`only` names components, rows, boards or counters; `changed` keeps what house rules touched."""

    def __init__(
        self,
        game: Game,
        only: Sequence[str] = (),
        changed: bool = False,
        card_size: PrintSize | None = None,
        low_ink: bool = False,
    ) -> None:
        self.contents = contents = Contents(game)
        self.ruleset, self.card_size = contents.ruleset, card_size
        self.art = Art(contents, low_ink)
        self._has_decks = bool(contents.written.document.map("decks").list("brought"))
        self._subjects = Subjects(contents, self.art)
        self._backs: dict[tuple[str, str], PrintFace] = {}
        # A back goes by the base game alone, so that the cards of a house rule can't be told from the others in a deck.
        self._base = contents.written.assembly.layers[0]
        self._back_colours = palette.colours_for(f"{self._base.id} {name}" for name in self.ruleset.components)
        boards = [one for one in self.ruleset.boards.values() if self._is_printed(one)]
        supplies = Supplies(contents, self.art).tokens
        names = contents.checked_game.names
        sheets = {one.name: boxes for one in self.ruleset.counters if (boxes := looks.boxes_of(names, one))}
        others = [*(one.name for one in boards), *supplies, *sheets, *[_DICE] * bool(loose_dice(self.ruleset))]

        def is_wanted(section: str, name: str) -> bool:
            if changed and not contents.written.mark((section, name)):
                return False
            return name in only if only else not self._has_decks

        self.items = [
            item for copies in rows_to_print(contents, only, changed, others) for item in self._pieces(copies)
        ]
        tokens: dict[tuple[str, str], Printable] = {}  # counters of the same goods share them
        for counter in (one for one in supplies if is_wanted("counters", one)):
            for name, face, count in supplies[counter]:
                tokens.setdefault((face.name, face.content), Printable("token", counter, name, face, face, count))
        self.items += tokens.values()
        if not changed and (_DICE in only if only else not self._has_decks):
            self.items += self._loose_dice()
        for board in (one for one in boards if is_wanted("boards", one.name)):
            largest = self._largest_on(board)
            face = (
                blank_grid(self.ruleset.name, board, self.art, largest)
                if board.grows
                else BoardDrawing(contents, board, self.art, largest).face()
            )
            self.items.append(
                Printable("board", board.name, "", face, count=self.ruleset.seats if board.per_player else 1)
            )
        for sheet in (one for one in sheets if is_wanted("counters", one)):
            words, tint = list(map(title, sheets[sheet])), self.art.tint(self.art.colour_of(sheet))
            name = self.ruleset.name + (f" ({spaced(sheet)})" if len(sheets) > 1 else "")
            face = score_sheet(name, words, self.ruleset.seats, tint)
            self.items.append(Printable("score sheet", sheet, "sheet", face))

    def keep_what_differs_from(self, old: Kit, backs: bool) -> list[str]:
        """Leaves what must be printed to bring the old kit up to date, and gives the names of what is gone."""

        def key(item: Printable) -> tuple[str, str]:
            return item.front.content, item.back.content if backs and item.back else ""

        spare: Counter[tuple[str, str]] = Counter()
        for item in old.items:
            # With no decks of its own, the old kit has one of each card, which stands for any number.
            spare[key(item)] += limits.PIECES if self._has_decks else item.count
        needed = []
        for item in self.items:
            kept = min(item.count, spare[key(item)])
            spare[key(item)] -= kept
            if kept < item.count:
                needed.append(replace(item, count=item.count - kept))
        self.items, replaced = needed, {(item.group, item.name) for item in needed}
        left = (item for item in old.items if spare[key(item)] and (item.group, item.name) not in replaced)
        return [] if self._has_decks else [f"{spare[key(item)]} × {item.front.name}" for item in left]

    def _pieces(self, copies: RowCopies) -> Iterator[Printable]:
        component, subject = copies.component, self._subjects.of(copies)
        form, size = looks.form_of(self.ruleset, component), self._size_of(component)
        name = f"{copies.row.name} {copies.owner}".strip()
        if form is PieceForm.CARD:
            front = card_faces.card_face(subject, size, self.art)
            yield Printable("card", component.name, name, front, self._card_back(component, size), copies.count, copies)
            return
        if not component.sides:
            front, back = self._piece(copies, subject, form, size)
            noun = "tile" if form is PieceForm.TILE else "token"
            yield Printable(noun, component.name, name, front, back, copies.count, copies)
        elif component.sides <= dice.MOST_SIDES:
            front = dice.die_face(subject.title, component.sides, subject.tint, component.size)
            yield Printable("die", component.name, name, front, None, copies.count, copies)
        shows_facts = form is PieceForm.TILE or (piece_faces.has_room_for_facts(size) and not component.sides)
        has_more_to_say = subject.paragraphs or (subject.facts and not shows_facts)
        if has_more_to_say and len(component.rows) > 1 and not copies.seat:
            size = self.card_size or CARD_SIZES["poker"]
            front = card_faces.named_card(self._subjects.of(replace(copies, owner="", seat=None)), size, self.art)
            yield Printable("card", f"{component.name} guide", copies.row.name, front, self._card_back(component, size))

    def _loose_dice(self) -> Iterator[Printable]:
        for one in (one for one in loose_dice(self.ruleset) if 1 < one.sides <= dice.MOST_SIDES):
            face = dice.die_face(self.ruleset.name, one.sides, self.art.tint(PAPER))
            count = min(_MOST_DICE, max(one.most, _HANDFUL * one.may_need_more))
            yield Printable(
                "die", _DICE, f"d{one.sides}", replace(face, name=f"Die with {one.sides} sides"), None, count
            )

    def _is_printed(self, board: Board) -> bool:
        """One that grows as tiles are laid is only those tiles."""
        on_it = (one for one in self.ruleset.components.values() if board in self._boards_under(one))
        is_of_tiles = board.grows and any(looks.form_of(self.ruleset, one) is PieceForm.TILE for one in on_it)
        return not (board.part_of or is_of_tiles)

    def _piece(
        self, copies: RowCopies, subject: Subject, form: PieceForm, size: PrintSize
    ) -> tuple[PrintFace, PrintFace]:
        component, tiles = copies.component, self.ruleset.tiles
        if subject.squares:
            notes = "\n".join(filter(None, [*map(str, subject.facts), subject.owner]))
            flipped = tuple(row[::-1] for row in subject.squares)
            front, back = (
                piece_faces.squares_face(subject.title, one, size.width, subject.tint, notes)
                for one in (subject.squares, flipped)
            )
            return front, back
        if tiles and tiles.component == component.name:
            notes = ", ".join(str(fact) for fact in subject.facts if fact.name not in ("edges", "middle"))
            front = piece_faces.TerrainTile(subject, tiles, copies.row.name, size).face(notes)
        else:
            outline = Outline.HEXAGON if self._is_hexagon(component) else Outline.RECTANGLE
            front = piece_faces.token_face(subject, size, outline if form is PieceForm.TILE else Outline.ROUND)
        tint = subject.tint if copies.seat is not None else self._back_tint(component)
        back = piece_faces.piece_back(
            component.back or title(component.name), size, tint, front.outline, self.art.file("backs", component.name)
        )
        return front, self._backs.setdefault((component.name, back.content), back)

    def _back_tint(self, component: Component) -> Tint:
        return self.art.tint(self._back_colours[f"{self._base.id} {component.name}"])

    def _card_back(self, component: Component, size: PrintSize) -> PrintFace:
        if (component.name, "") not in self._backs:
            name = component.back or self._base.name
            if component.name.casefold() not in ("card", "cards") and not component.back:
                name += f"\n{title(component.name)}"
            file = self.art.file("backs", component.name)
            self._backs[component.name, ""] = card_faces.card_back(name, size, self._back_tint(component), file)
        return self._backs[component.name, ""]

    def _boards_under(self, component: Component) -> list[Board]:
        zones = (zone for zone in self.ruleset.zones if zone.holds.name == component.name)
        return [self.ruleset.boards[zone.per.name] for zone in zones if zone.per and is_cell(zone.per)]

    def _is_hexagon(self, component: Component) -> bool:
        is_tile = looks.form_of(self.ruleset, component) is PieceForm.TILE and not _has_shapes(component)
        return is_tile and any(board.shape == "hex" for board in self._boards_under(component))

    def _size_of(self, component: Component) -> PrintSize:
        """For a shape, that of one square. A hexagon is measured from side to side."""
        form = looks.form_of(self.ruleset, component)
        if form is PieceForm.CARD:
            return self.card_size or component.size or CARD_SIZES["poker"]
        if _has_shapes(component):
            cells = (board.size for board in self.ruleset.boards.values() if board.shape == "grid" and board.size)
            return component.size or next(cells, _SQUARE)
        size = component.size or (_TILE if form is PieceForm.TILE else _TOKEN)
        if self._is_hexagon(component):
            return PrintSize(size.height * HEX_WIDTH, size.height)
        has_edges = self.ruleset.tiles and self.ruleset.tiles.component == component.name
        return PrintSize(size.height, size.height) if has_edges else size

    def _largest_on(self, board: Board) -> PrintSize | None:
        components = self.ruleset.components.values()
        sizes = [self._size_of(one) for one in components if board in self._boards_under(one)]
        return max(sizes, default=None)


def _has_shapes(component: Component) -> bool:
    return any(field.type == SHAPE for field in component.fields.values())
