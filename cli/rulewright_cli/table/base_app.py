"""The screen that playing and replaying share: the table, the log, and a cursor for looking at things."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Footer, Static

from rulewright.problems import RuleError
from rulewright.runtime.game import Game
from rulewright.session.describing import heading
from rulewright.session.events import LogEvent
from rulewright.session.scene import Scene
from rulewright_cli.table import theme
from rulewright_cli.table.canvas import Canvas, Hotspot, clipped, one_line
from rulewright_cli.table.dialogs import Page
from rulewright_cli.table.layout import PLANS, Layout, LayoutPlan
from rulewright_cli.table.maps import DoesNotFit
from rulewright_cli.table.pieces import CHIP, Painter
from rulewright_cli.table.theme import Highlights
from rulewright_cli.table.widgets import CanvasView, LogView, Symbols, wrapped

_LEAST_LOG = 3
_READ_ON = "… ^f more"
SIGNS = """\
[7♥]    Can be chosen. So can a card with a heavy edge.
»7♥«    Under the cursor. So is a card with a double edge.
✓7♥     Picked for this move. So is a card with a heavy dashed edge.
(7♥)    Face down, but known to you. So is a card with a light dashed edge.
+3 ×3   So many more under it; so many alike.
◇ ◆A    A special cell; one that side A holds or has marked.
A:Kn3   On a hex or a square: side, piece, and height of the stack.
▌       In the log: what has happened since your last decision."""


class TableContents(NamedTuple):
    """All that is drawn. The lines of the log from step `new_from` on are marked as new."""

    game: Game
    scene: Scene
    name_of: Callable[[int], str]
    log: Sequence[LogEvent]
    new_from: int


class _Fit(NamedTuple):
    """One way to fit the table and the log into the window."""

    plan: LayoutPlan
    log_below: bool


# Roomiest first. The log gives up its column only when the table can't fit beside it.
_FITS = [
    *(_Fit(plan, False) for plan in PLANS),
    *(_Fit(plan, True) for plan in PLANS[6:]),
    *(_Fit(LayoutPlan(CHIP, CHIP, CHIP, CHIP, in_rows=True), below) for below in (False, True)),
    _Fit(LayoutPlan(CHIP, CHIP, CHIP, CHIP, in_rows=True, scrolls=True), True),
]


class BaseTableApp(App[None]):
    """Fits a scene and its log to the window. A subclass says what goes under them."""

    CSS_PATH = "table.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+f", "read_on", show=False, priority=True),
    ]
    SCROLL_KEYS = "PgUp PgDn"
    contents: TableContents

    def __init__(self) -> None:
        super().__init__()
        self.table_pane, self.choices = CanvasView("table"), CanvasView("choices")
        self.heading, self.question, self.info = Static(id="heading"), Static(id="question"), Static(id="info")
        self.log_text = Static()
        self.log_pane = VerticalScroll(self.log_text, id="log", can_focus=False)
        self.upper_pane = Container(self.table_pane, self.log_pane, id="upper")
        self.choice_pane = Vertical(self.choices, self.info, id="choosing")
        self.highlights = Highlights()
        self.looking: int | None = None  # which spot the cursor is on, while it is looking round
        self.fit = 0  # it only ever gets tighter until the window changes, so that the table doesn't jump about
        self.is_drawn = False
        self.log_size = 0, 0  # its columns and rows
        self.asked = ""  # this and the next are the uncut texts under the table
        self.explanation: Sequence[str] = ()
        self.failure: RuleError | None = None

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.upper_pane
        yield Horizontal(self.question, *self.typing_line(), id="asking")
        yield self.choice_pane
        yield Footer(compact=True)

    def typing_line(self) -> Iterator[Widget]:
        yield from ()

    def show_choices(self) -> None:
        """Fill the lines under the table."""
        raise NotImplementedError

    @property
    def choice_pane_height(self) -> int:
        return 3 if self.size.height < 32 else 4 if self.size.height < 44 else 5

    @property
    def is_covered(self) -> bool:
        return len(self.screen_stack) > 1

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action == "quit" or not self.is_covered

    def fail(self, fault: RuleError) -> None:
        """Leaves the screen. The caller raises `failure`, which Textual would show as a traceback."""
        self.failure = fault
        self.exit()

    def on_resize(self) -> None:
        self.fit = 0
        if self.is_drawn:
            self.call_later(self.show_choices)
            self.call_later(self._show_log)

    def present(self, contents: TableContents, status: str) -> None:
        self.contents, self.symbols, self.is_drawn = contents, Symbols(contents.scene.ruleset), True
        parts = [(one_line(contents.game.name), "bold"), (f"   {heading(contents.scene)}   ", theme.FAINT)]
        self.caption = Text.assemble(*parts, (one_line(status), theme.NOTE))
        self.show_choices()
        self._show_log()

    def _show_log(self) -> None:
        _, scene, _, log, new_from = self.contents
        self.log_text.update(LogView(log, new_from, scene, self.symbols, _FITS[self.fit].log_below, *self.log_size))
        self.log_pane.scroll_end(animate=False)

    def draw_table(self, highlights: Highlights) -> None:
        self.highlights, self.choice_pane.styles.height = highlights, self.choice_pane_height
        tried = []
        for at in range(self.fit, len(_FITS)):
            width, height = self._space_for(_FITS[at])
            layout = Layout(Painter(self.contents.scene, highlights), self.contents.name_of, _FITS[at].plan)
            with suppress(DoesNotFit):
                picture = layout.draw(width, 0)
                tried.append((at, layout, picture))
                if picture.width <= width and picture.height <= height:
                    break
        self.fit, layout, picture = tried[-1]
        width, height = self._space_for(fit := _FITS[self.fit])
        if fit.log_below:
            height = min(height, picture.height + 1)  # the log gets the rest
        picture = layout.draw(width, height)
        self.upper_pane.set_class(fit.log_below, "log-below")
        self.table_pane.styles.width = "100%" if fit.log_below else width + 3
        self.table_pane.styles.height = height if fit.log_below else "100%"
        columns, rows = self.size.width, self.size.height - 3 - self.choice_pane_height
        log_size = (columns, rows - height) if fit.log_below else (columns - width - 3, rows)
        if log_size != self.log_size:
            self.log_size = log_size
            self._show_log()
        if self.looking is not None:
            self.looking = min(self.looking, len(picture.spots) - 1)
        self.table_pane.show(picture, self.looked_at(picture))
        more = f"   {self.SCROLL_KEYS} scroll" if picture.height > height else ""
        self.heading.update(Text.assemble(self.caption, (more, theme.FAINT)))
        aimed = self.looked_at(picture) or next((spot for spot in picture.spots if spot.keys & highlights.cursor), None)
        if aimed:
            self.table_pane.bring_into_view(aimed)

    def _space_for(self, fit: _Fit) -> tuple[int, int]:
        """Three columns go to the margins and a scroll bar."""
        width, height = self.size.width, self.size.height - 3 - self.choice_pane_height
        if fit.log_below:
            return max(20, width - 3), max(3, height - _LEAST_LOG)
        return max(20, width - max(27, min(60, width * 3 // 10)) - 3), max(3, height)

    def looked_at(self, picture: Canvas | None = None) -> Hotspot | None:
        return None if self.looking is None else (picture or self.table_pane.picture).spots[self.looking]

    def tell(self, lines: Sequence[str], style: str = theme.TEXT) -> None:
        """As much as fits under the choices."""
        self.explanation, width = lines, max(20, self.size.width - 2)
        height = max(1, self.choice_pane_height - (self.choices.picture.height if self.choices.display else 0))
        rows = wrapped(self._in_one_line(*lines), width)
        if len(rows) > height:
            rest = " ".join(row.strip() for row in rows[height - 1 :])
            rows = [*rows[: height - 1], clipped(rest, width, _READ_ON)]
        self.info.update(Text("\n".join(rows), style))

    def ask(self, question: str, style: str, percent: int) -> bool:
        """Whether all of it fits in that part of the line."""
        self.asked, width = self._in_one_line(question), (self.size.width - 2) * percent // 100
        self.question.styles.max_width = f"{percent}%"
        self.question.update(Text(clipped(self.asked, width, _READ_ON), style))
        return cell_len(self.asked) <= width

    def _in_one_line(self, *lines: str) -> str:
        return self.symbols(" ".join(" ".join(lines).split()))

    def action_read_on(self) -> None:
        asked = [self.asked, ""] if self.asked and self.looking is None else []
        self.open_page("In full", [*asked, *(self.symbols(line) for line in self.explanation if line != self.asked)])

    def open_page(self, title: str, lines: Sequence[str], at_end: bool = False) -> None:
        self.push_screen(Page(title, lines, at_end))

    def step_look(self, key: str) -> None:
        spots, here = self.table_pane.picture.spots, self.looked_at()
        if here and (there := here.nearest(spots, key)):
            self.looking = spots.index(there)
            self.show_choices()

    def action_look(self) -> None:
        spots = self.table_pane.picture.spots
        start = next((at for at, spot in enumerate(spots) if spot.keys & self.highlights.cursor), len(spots) - 1)
        self.looking = start if self.looking is None else None
        self.show_choices()

    def show_look(self) -> None:
        self.question.update(Text("Looking: arrows move, Enter reads it all, Esc stops.", "bold"))
        self.choices.display = False
        self.draw_table(Highlights())
        if spot := self.looked_at():
            self.tell(spot.about())

    def action_rules(self) -> None:
        from rulewright.rulebook import as_text

        self.open_page("Rules", as_text(self.contents.game, min(104, self.size.width) - 6).splitlines())

    def action_log(self) -> None:
        lines = [f"{'' if line.seat else '  '}{self.symbols(line.text)}" for line in self.contents.log]
        self.open_page("The game so far", lines, at_end=True)
