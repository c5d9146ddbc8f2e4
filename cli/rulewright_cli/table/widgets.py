"""The parts of the screen: a picture that can be pointed at, the line to type in, and the text of the log."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.suggester import Suggester
from textual.widgets import Input

from rulewright.model.ruleset import Ruleset
from rulewright.session.events import EventKind, LogEvent
from rulewright.session.scene import Scene
from rulewright_cli.output import safe
from rulewright_cli.table import theme
from rulewright_cli.table.canvas import Canvas, Hotspot

_style = lru_cache(maxsize=1024)(Style.parse)
_MEASURER = Console()
_LOG_LINES = 80  # the whole log is a page of its own
# Which lines to keep when rows are few. Any other comes last.
_NEWS_ORDER = {EventKind.END: 0, EventKind.MOVE: 1, EventKind.SAY: 2}
_LOG_STYLES = {
    EventKind.PHASE: f"italic {theme.FAINT}",
    EventKind.END: theme.NOTE,
    EventKind.NOTICE: theme.NOTE,
    EventKind.TRACE: theme.FAINT,
}


class CanvasView(ScrollView, can_focus=False):
    """Shows a picture, and scrolls if it is too large."""

    class Pointed(Message):
        """The mouse is over these spots, the innermost first."""

        def __init__(self, view: CanvasView, spots: list[Hotspot], clicked: bool) -> None:
            super().__init__()
            self.view, self.spots, self.clicked = view, spots, clicked

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.picture = Canvas()
        self.marked: Hotspot | None = None

    def show(self, picture: Canvas, marked: Hotspot | None = None) -> None:
        self.picture, self.marked = picture, marked
        self.virtual_size = Size(picture.width, picture.height)
        self.refresh()

    def bring_into_view(self, spot: Hotspot) -> None:
        region = Region(spot.x, spot.y, spot.width, spot.height)
        self.call_after_refresh(self.scroll_to_region, region, animate=False, force=True)

    def page(self, backwards: bool) -> None:
        here, step = self.scroll_offset.y, max(1, self.size.height - 2)
        if backwards:
            there = max([here - step, *(stop for stop in self.picture.stops if stop < here)])
        else:
            there = min([here + step, *(stop for stop in self.picture.stops if stop > here)])
        self.scroll_to(y=there, animate=False)

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        ground, marked = self.rich_style, self.marked
        cells = []
        for x in range(max(self.picture.width, left + self.size.width)):
            letter, style = self.picture.cells.get((x, top + y), (" ", ""))
            cells.append((letter, f"{style} reverse" if marked and marked.holds(x, top + y) else style))
        runs = groupby(cells, lambda cell: cell[1])
        segments = [Segment("".join(letter for letter, _ in run), ground + _style(style)) for style, run in runs]
        return Strip(segments).crop_extend(left, left + self.size.width, ground)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point(event, clicked=False)

    def on_click(self, event: events.Click) -> None:
        self._point(event, clicked=True)

    def on_leave(self) -> None:
        self.post_message(self.Pointed(self, [], clicked=False))

    def _point(self, event: events.MouseEvent, clicked: bool) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            x, y = offset + self.scroll_offset
            self.post_message(self.Pointed(self, [spot for spot in self.picture.spots if spot.holds(x, y)], clicked))


class TypingLine(Input):
    """Hands keys to `steer` in the order typed. A binding could overtake the letters before it on a slow machine."""

    def __init__(self, completer: Completer, steer: Callable[[str], bool]) -> None:
        super().__init__(id="typed", suggester=completer, select_on_focus=False, max_length=2000)
        self.steer, self.cursor_blink = steer, False

    def on_key(self, event: events.Key) -> None:
        if self.steer(event.key):
            event.stop()
            event.prevent_default()


class Completer(Suggester):
    """Suggests the rest of a move or a request as it is typed."""

    def __init__(self, candidates: Callable[[], Sequence[str]]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self.candidates = candidates

    def completed(self, typed: str) -> str | None:
        """To the end of the next word, so that Tab too goes one choice at a time."""
        for text in self.candidates():
            if len(text) > len(typed) and text.casefold().startswith(typed.casefold()):
                end = text.find(" ", len(typed) + 1)
                return safe(text if end < 0 else text[: end + 1])
        return None

    async def get_suggestion(self, value: str) -> str | None:
        return self.completed(value)


class Symbols:
    """Writes a piece's label as its card shows it, `7♥` for `7H`, where it has a colour and so a look of its own."""

    def __init__(self, ruleset: Ruleset) -> None:
        rows = [row for component in ruleset.components.values() for row in component.rows.values()]
        self._symbols = {row.name: row.symbol for row in rows if row.ink and row.symbol and not row.symbol.isalnum()}

    def __call__(self, text: str) -> str:
        return safe(re.sub(r"\w+", lambda word: self._symbols.get(word[0], word[0]), text))


class LogView:
    """The log, with a bar beside the lines from step `new_from` on."""

    def __init__(
        self,
        lines: Sequence[LogEvent],
        new_from: int,
        scene: Scene,
        symbols: Symbols,
        run_on: bool,
        width: int,
        rows: int,
    ) -> None:
        """`run_on` is for a log of few rows: each move and what came of it share a line, and phases are left out."""
        self.symbols, self.width, self.height = symbols, max(1, width - 4), rows
        old = [line for line in lines[-_LOG_LINES:] if line.at < new_from]
        new = [line for line in lines if line.at >= new_from]
        self.rows = []
        for line in [*_run_on(old), *self._digest(new)] if run_on else [*old, *self._with_notice(new)]:
            style = _LOG_STYLES.get(line.kind, theme.TEXT)
            style = f"bold {theme.colour_of(scene.side_of(line.seat))}" if line.seat else style
            is_new = line.at >= new_from
            look = _style(style if is_new else f"{style} not bold dim")
            self.rows += [(is_new, part, look) for part in wrapped(symbols(line.text), self.width)]

    def _fits(self, lines: Sequence[LogEvent], spare: int = 0) -> bool:
        space = self.height - spare
        return len(lines) <= space and sum(len(wrapped(self.symbols(one.text), self.width)) for one in lines) <= space

    def _with_notice(self, new: list[LogEvent]) -> list[LogEvent]:
        """A last row counts the new lines that have scrolled away."""
        if not new or self._fits(new):
            return new
        seen = next(count for count in range(len(new)) if not self._fits(new[-count - 1 :], spare=1))
        return [*new[-_LOG_LINES:], LogEvent(EventKind.NOTICE, f"↑ {len(new) - seen} more new: ^l", new[-1].at, None)]

    def _digest(self, new: list[LogEvent]) -> list[LogEvent]:
        """The new lines that matter most, the latest first, and a count of the others."""
        new = [line for line in new if line.kind is not EventKind.PHASE]
        if not new or self._fits(_run_on(new)):
            return _run_on(new)
        ranked = sorted(range(len(new)), key=lambda at: (_NEWS_ORDER.get(new[at].kind, len(_NEWS_ORDER)), -at))
        best = [LogEvent(EventKind.NOTICE, f"{len(new)} new: ^l", new[-1].at, None)]
        for count in range(1, len(new)):
            *kept, last = _run_on([new[at] for at in sorted(ranked[:count])])
            kept.append(last._replace(text=f"{last.text}  (+{len(new) - count} more new: ^l)"))
            if not self._fits(kept):
                break
            best = kept
        return best

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for is_new, text, style in self.rows:
            yield from (Segment("▌ " if is_new else "  ", _style(theme.NOTE)), Segment(text, style), Segment.line())


def _run_on(lines: Sequence[LogEvent]) -> list[LogEvent]:
    joined: list[LogEvent] = []
    for line in lines:
        if joined and line.kind in (EventKind.EVENT, EventKind.SAY, EventKind.DICE) and line.at == joined[-1].at:
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text.rstrip('.')}. {line.text}")
        elif line.kind is not EventKind.PHASE:
            joined.append(line)
    return joined


@lru_cache(maxsize=1024)
def wrapped(text: str, width: int) -> list[str]:
    return [line.plain for line in Text(text).wrap(_MEASURER, width)]
