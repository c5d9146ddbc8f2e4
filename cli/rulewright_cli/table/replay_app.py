"""The table at which a saved game is stepped through."""

from __future__ import annotations

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from rulewright.problems import RuleError
from rulewright.session.replay import Replay
from rulewright_cli.table import theme
from rulewright_cli.table.base_app import BaseTableApp, TableContents
from rulewright_cli.table.theme import Highlights
from rulewright_cli.table.widgets import CanvasView


class ReplayApp(BaseTableApp):
    """The full-screen view of a replay."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"arrow('{key}')", show=False) for key in ("left", "right", "up", "down")),
        Binding("space", "run_on", "Play"),
        Binding("pageup", "step(-10)", show=False),
        Binding("pagedown", "step(10)", show=False),
        Binding("home", "step(-1000000)", show=False),
        Binding("end", "step(1000000)", show=False),
        Binding("enter", "read", show=False),
        Binding("escape", "stop_looking", show=False),
        Binding("v", "view", "Seat"),
        Binding("o,ctrl+o", "look", "Look"),
        Binding("l,ctrl+l", "log", "Log"),
        Binding("r,ctrl+r", "rules", "Rules"),
        Binding("q", "quit", "Quit"),
    ]
    SCROLL_KEYS = "↑ ↓"

    def __init__(self, replay: Replay, at: int, pace: float) -> None:
        super().__init__()
        self.replay, self.at, self.pace = replay, at, pace
        self.is_running_on = False

    def on_mount(self) -> None:
        self.set_interval(self.pace, self._tick)
        self.action_step(0)

    def _tick(self) -> None:
        if self.is_running_on and not self.is_covered:
            self.action_step(1)

    def action_step(self, by: int) -> None:
        replay, match = self.replay, self.replay.match
        self.at = max(0, min(len(match.steps), self.at + by))
        self.is_running_on &= self.at < len(match.steps)
        try:
            scene = replay.scene(self.at)
        except RuleError as error:
            self.fail(error)
            return
        log = replay.events(self.at)
        status = f"As Seat {replay.seat} saw it" if replay.seat else "Everything shown"
        self.present(TableContents(match.game, scene, replay.name_of, log, self.at), status)

    def show_choices(self) -> None:
        if self.looking is not None:
            self.show_look()
            return
        match = self.replay.match
        keys = "← → step, PgUp PgDn by ten, Home, End"
        where = f"Move {self.at} of {len(match.steps)}.  "
        self.question.styles.max_width = "100%"
        self.question.update(Text.assemble((where, theme.NOTE), (keys, theme.FAINT)))
        self.choices.display = False
        self.tell(self._notes())
        self.draw_table(Highlights())

    def _notes(self) -> list[str]:
        result = self.replay.match.states[self.at].result
        return [*([str(result)] if result else ()), *self.replay.notes()]

    def action_arrow(self, key: str) -> None:
        if self.looking is not None:
            self.step_look(key)
        elif key in ("up", "down") and self.table_pane.max_scroll_y:
            self.table_pane.page(backwards=key == "up")
        else:
            self.action_step(-1 if key in ("left", "up") else 1)

    def action_run_on(self) -> None:
        self.is_running_on = not self.is_running_on

    def action_view(self) -> None:
        """Each seat in turn, then everything."""
        seat = (self.replay.seat or 0) + 1
        try:
            self.replay.look_from(seat if seat <= self.replay.match.game.players else None)
        except RuleError as error:
            self.fail(error)
            return
        self.fit = 0
        self.action_step(0)

    def action_read(self) -> None:
        spot = self.looked_at()
        if lines := spot.about() if spot else self._notes():
            self.open_page("About", lines)

    def action_stop_looking(self) -> None:
        self.looking = None
        self.show_choices()

    def on_canvas_view_pointed(self, event: CanvasView.Pointed) -> None:
        if event.spots or self.looking is None:
            self.tell(event.spots[0].about() if event.spots else self._notes())
