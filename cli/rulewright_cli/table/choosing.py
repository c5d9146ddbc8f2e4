"""One person's decision at the table: the choices that are shown, the cursor among them, and the way back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from rulewright.problems import IllegalMove
from rulewright.runtime.matching import words_of
from rulewright.session.decision import Decision
from rulewright.session.describing import about_name
from rulewright.session.drafts import DraftOption, MoveDraft
from rulewright.session.previews import Preview
from rulewright.session.scene import Scene, key_of
from rulewright_cli.table import theme
from rulewright_cli.table.canvas import Canvas, Hotspot, clipped, down, rows_of
from rulewright_cli.table.theme import Highlights

_MOST_DRAWN = 120
_MOST_BARRED = 5  # more would crowd out what can be done


class MoveChooser:
    """The methods that take a choice give a move's id once the move is whole."""

    def __init__(self, decision: Decision, scene: Scene) -> None:
        self.decision, self.moves = decision, decision.moves
        self.barred = decision.barred_actions()
        self.scene = scene
        start = MoveDraft.of(self.moves)
        # With one action on offer there is nothing to ask about it. With others barred, their reasons are shown.
        self.drafts = [start if self.barred else start.past_forced()]
        self.typed = ""
        self.was_pointed = False
        self.is_folded = len(self.barred) > _MOST_BARRED
        self._show(self.drafts[-1])

    def _show(self, draft: MoveDraft) -> None:
        self.draft, self.options, self.cursor = draft, self._as_laid_out(draft.options()), 0
        self.refusals: list[tuple[str, str]] = []  # each a barred action, and the reason
        if len(self.drafts) == 1 and not self.typed and not draft.part:
            folded = [(f"{len(self.barred)} others…", "Enter lists them, each with its reason.")]
            self.refusals = folded if self.is_folded else list(self.barred.items())

    def _as_laid_out(self, options: list[DraftOption]) -> list[DraftOption]:
        """Choices from a sorted hand go in its order, so that an arrow goes along it."""
        zones = (zone for place in self.scene.places() for zone in place.zones)
        pieces = (piece for zone in zones if zone.definition in self.scene.ruleset.sort_orders for piece in zone.pieces)
        places = {key: at for at, piece in enumerate(pieces) for key in piece.keys}
        last = len(places)
        return sorted(options, key=lambda option: min((places.get(key, last) for key in option.keys), default=last))

    def _list(self, among: Sequence[int]) -> None:
        """Whole moves in place of choices."""
        naming = self.decision.naming
        self.options, self.cursor, self.refusals = [], 0, []
        for at in among[:_MOST_DRAWN]:
            keys = frozenset(key_of(token) for tokens in naming.parts[at] for token in tokens)
            self.options.append(
                DraftOption(self.moves[at].action, naming.titled_texts[at], keys, MoveDraft(self.moves, (at,), 1))
            )

    # Choosing

    def step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % max(1, len(self.options) + len(self.refusals))

    def steer(self, way: str, spots: list[Hotspot]) -> None:
        """Among the cells of a board an arrow goes its own way. Otherwise it goes along the row of choices."""
        boards = self.scene.ruleset.boards
        by_spot = {
            spot: at
            for at, option in enumerate(self.options)
            for spot in spots
            if len(option.keys) == 1 and min(option.keys)[0] in boards and option.keys <= spot.keys
        }
        here = next((spot for spot, at in by_spot.items() if at == self.cursor), None)
        if self.draft.part and here and (there := here.nearest(by_spot, way)):
            self.cursor = by_spot[there]
        else:
            self.step(-1 if way in ("left", "up") else 1)

    def back(self) -> None:
        left = self.drafts.pop() if len(self.drafts) > 1 else None
        self._show(self.drafts[-1])
        if left:
            self.cursor = next((at for at, one in enumerate(self.options) if left.among[0] in one.then.among), 0)

    def take(self) -> int | None:
        if self.cursor >= len(self.options) and self.is_folded:
            self.is_folded, self.refusals = False, list(self.barred.items())
            return None
        if self.cursor >= len(self.options):
            raise IllegalMove(self.refusals[self.cursor - len(self.options)][1])
        return self._go(self.options[self.cursor].then)

    def take_shown(self, spots: list[Hotspot]) -> int | None:
        kind, at = min(spots[0].keys)
        self.cursor = int(at)
        return self.take() if kind == "choice" else None

    def take_pointed(self, spots: list[Hotspot]) -> int | None:
        """The spots lie one within another, and the innermost that means something counts."""
        draft = next(filter(None, (self.draft.pointed_at(spot.keys) for spot in spots)), None)
        self.was_pointed = draft is not None
        return self._go(draft) if draft else None

    def type(self, text: str) -> None:
        if text.strip() == self.typed:
            return
        self.typed = text.strip()
        if self.typed:
            self._list(self.decision.matching(self.typed, self.draft.words))
        else:
            self._show(self.drafts[-1])

    def take_typed(self) -> int | None:
        """The start of several moves makes the choices that it names, unless the cursor has picked one of them."""
        found = self.decision.matching(self.typed, self.draft.words)
        if len(found) < 2:
            return self.decision.find(self.typed, self.draft.words)
        if self.cursor:
            return self.take()
        words = words_of(self.decision.in_full(self.typed, self.draft.words))
        draft = MoveDraft(self.moves, tuple(found)).after_typing(words)
        self.typed = ""
        return self._go(draft)

    def suggest(self, move: int) -> None:
        self.drafts.append(MoveDraft(self.moves, (move,)))
        self._show(self.drafts[-1])
        self._list([move])

    def _go(self, draft: MoveDraft) -> int | None:
        if draft.move is not None:
            return draft.move
        self.drafts.append(draft.past_forced())
        self._show(self.drafts[-1])
        return None

    # Showing

    def question(self) -> str:
        draft = self.draft
        if self.typed:
            return f"Seat {self.decision.seat}:"
        asked = f"which {draft.question}?" if draft.question else "your move."
        if len(self.drafts) == 1 and self.scene.prompt:
            return f"Seat {self.decision.seat}: {self.scene.prompt}"
        so_far = f"{draft.so_far} … " if draft.words else ""
        return f"Seat {self.decision.seat}: {so_far}{asked}"

    def about(self, at: int | None = None) -> list[str]:
        """What the choice under the cursor is, or why it can't be taken."""
        at = self.cursor if at is None else at
        if at >= len(self.options):
            return [f"Not now: {self.refusals[at - len(self.options)][1]}"] if self.refusals else []
        option = self.options[at]
        first, *others = (self.decision.notes_on(move) for move in option.then.among)
        if shared := [note for note in first if all(note in notes for notes in others)]:
            return shared
        actions = {action.name: action for action in self.decision.naming.actions}
        action = actions[self.moves[option.then.among[0]].action]
        if option.word != action.name and option.word:
            name = option.word.partition("@")[0]
            rows = [row for one in self.scene.ruleset.components.values() if (row := one.rows.get(name))]
            # A number, or a piece with no text of its own, says less than the action's text does.
            is_telling = any(row.text for row in rows) if rows else not name.isdigit()
            if is_telling and (lines := about_name(self.scene, name, in_full=False)):
                return lines
        return [action.text]

    def highlights(self) -> Highlights:
        option = self.options[self.cursor] if self.cursor < len(self.options) else None
        cursor = option.keys if option else frozenset()
        lit = frozenset(key for one in self.options for key in one.keys)
        if option and not self.draft.part and len(option.then.among) > 1:
            return Highlights(cursor, chosen=self.draft.keys)  # all that this action could start with
        preview = self._preview(option.then.among) if option else None
        return Highlights(lit if self.draft.part else frozenset(), cursor, self.draft.keys, preview)

    def _preview(self, moves: Sequence[int]) -> Preview | None:
        """Of the first, if they all lay a tile on one cell."""
        first, last = self.decision.preview_of(moves[0]), self.decision.preview_of(moves[-1])
        return first if first and last and first.cell == last.cell else None

    def draw(self, width: int, most_rows: int, symbols: Callable[[str], str]) -> Canvas:
        labels = [option.label for option in self.options] + [f"✗{name}" for name, _ in self.refusals]
        start = self.cursor // _MOST_DRAWN * _MOST_DRAWN
        chips = []
        for at, label in list(enumerate(labels))[start : start + _MOST_DRAWN]:
            left, right = theme.CURSOR.brackets if at == self.cursor else (" ", " ")
            style = f"{theme.TEXT} on #2f3a46" if at < len(self.options) else "#7d8590"
            if at == self.cursor:
                style = f"bold {theme.DARK} on {theme.CURSOR.colour if at < len(self.options) else theme.WARNING}"
            chip = Canvas(f"{left}{clipped(symbols(label), width - 10)}{right}", style)
            chips.append(chip.pointable(partial(self.about, at), [("choice", str(at))]))
        rows = rows_of(chips, width)
        if len(rows) <= most_rows and len(labels) <= _MOST_DRAWN:
            return down(rows)
        rows = rows_of(chips, width - 8)
        mine = ("choice", str(self.cursor))
        first = next(at for at, row in enumerate(rows) if any(mine in spot.keys for spot in row.spots))
        picture = down(rows[first // most_rows * most_rows :][:most_rows])
        hidden = len(labels) - len(picture.spots)
        beyond = (int(min(picture.spots[-1].keys)[1]) + 1) % len(labels)
        more = Canvas(f"+{hidden} …", theme.NOTE).pointable(lambda: ["More choices."], [("more", str(beyond))])
        picture.paste(more, width - more.width, picture.height - 1)
        return picture
