"""The table at which a game is played."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widget import Widget

from rulewright.problems import IllegalMove, RuleError
from rulewright.records import NotSaved
from rulewright.session import BotTurn, HotSeat, Peek
from rulewright.session.events import EventKind, LogEvent
from rulewright.session.hints import RatedMove, hint_lines
from rulewright_cli.table import theme
from rulewright_cli.table.base_app import SIGNS, BaseTableApp, TableContents
from rulewright_cli.table.choosing import MoveChooser
from rulewright_cli.table.dialogs import Curtain, Question
from rulewright_cli.table.theme import Highlights
from rulewright_cli.table.widgets import CanvasView, Completer, TypingLine
from rulewright_cli.typed_requests import REFUSALS, answer, explained, split_request, usable_requests

_MOST_TRACED = 2_000
_KEYS = """\
Arrows or Tab move among the choices, Enter takes one, and Esc goes back.
Click a choice or anything lit. Point at anything to read about it.
Ctrl-F shows the whole of a text that is cut short under the table.
Or just type a move; Tab completes it. While only bots play, Enter pauses."""


class BotReply(Message):
    """The move that a bot chose with the next best, or the error that stopped it."""

    def __init__(self, turn: BotTurn, outcome: list[RatedMove] | Exception, is_hint: bool) -> None:
        super().__init__()
        self.turn, self.outcome, self.is_hint = turn, outcome, is_hint


class TableApp(BaseTableApp):
    """The full-screen view of a session."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "request('help')", "Help", key_display="?", priority=True),
        Binding("ctrl+t", "request('hint')", "Hint", priority=True),
        Binding("ctrl+r", "rules", "Rules", priority=True),
        Binding("ctrl+o", "look", "Look", priority=True),
        Binding("ctrl+l", "log", "Log", priority=True),
        Binding("ctrl+z", "request('undo')", "Undo", priority=True),
        Binding("ctrl+s", "request('save')", "Save", priority=True),
        Binding("ctrl+q", "quit", "Quit", priority=True),
    ]

    def __init__(self, hot_seat: HotSeat, pace: float) -> None:
        super().__init__()
        self.hot_seat, self.session, self.pace = hot_seat, hot_seat.session, pace
        self.completer = Completer(self._completions)
        self.typed = TypingLine(self.completer, self._steer)
        self.followed = ""
        self.chooser: MoveChooser | None = None
        self.thinking_at: int | None = None  # the revision that a bot is thinking about
        self.stalled_at: int | None = None  # a bot's move failed at this revision, and a person must step in
        self.paused = False
        self.notice: tuple[list[str], str] | None = None
        self.traced: list[LogEvent] = []

    def typing_line(self) -> Iterator[Widget]:
        yield self.typed

    def on_mount(self) -> None:
        self.typed.focus()
        self.go_on()

    # The flow of the game

    def go_on(self) -> None:
        """After any change: show the table, and ask whoever is next."""
        session, hot_seat, state = self.session, self.hot_seat, self.session.state
        needs_curtain = hot_seat.needs_curtain()
        if needs_curtain:
            self.notice, self.typed.value, self.looking = None, "", None
        is_asked = not (state.over or needs_curtain) and (
            not session.is_bots_move or self.stalled_at == session.revision
        )
        try:
            scene = hot_seat.scene()
        except RuleError as error:
            self.fail(error)
            return
        self.chooser = MoveChooser(hot_seat.decision(), scene) if is_asked else None
        new_from = hot_seat.news_from() if session.humans else len(session.match.steps)
        contents = TableContents(session.game, scene, hot_seat.name_of, self._log_lines(), new_from)
        self.present(contents, "debug" if session.debugger else "")
        if needs_curtain and state.seat:
            self.push_screen(Curtain(state.seat), self._lift_curtain)
        elif session.is_bots_move and not (is_asked or self.paused) and self.thinking_at != session.revision:
            self.thinking_at = session.revision
            self._think(is_hint=False)

    def _log_lines(self) -> list[LogEvent]:
        session, made = self.session, len(self.session.match.steps)
        if session.trace:
            self.traced += [LogEvent(EventKind.TRACE, line, made, None) for line in session.trace.take()]
            self.traced = [line for line in self.traced[-_MOST_TRACED:] if line.at <= made]  # an undo drops some
        return sorted([*self.hot_seat.events(), *self.traced], key=lambda line: line.at)

    def _lift_curtain(self, _: None) -> None:
        if news := self.hot_seat.lift_curtain():
            self.notice = [news], theme.NOTE
        self.go_on()

    def _think(self, is_hint: bool) -> None:
        turn = self.session.bot_turn()

        def think() -> None:
            due = time.monotonic() + (0 if is_hint else self.pace)
            outcome: list[RatedMove] | Exception
            try:
                outcome = self.hot_seat.hint(turn) if is_hint else turn.hint()
            except Exception as error:  # it is raised again on the screen's own thread
                outcome = error
            time.sleep(max(0.0, due - time.monotonic()))
            if self.is_running:
                self.post_message(BotReply(turn, outcome, is_hint))

        # Not one of Textual's workers, as quitting would wait for a long search to end.
        threading.Thread(target=think, daemon=True).start()

    def on_bot_reply(self, reply: BotReply) -> None:
        if reply.turn.revision != self.session.revision:
            return
        if self.is_covered and not reply.is_hint:  # nobody is watching, so the bot waits
            self.set_timer(0.2, partial(self.post_message, BotReply(reply.turn, reply.outcome, False)))
            return
        if not reply.is_hint:
            self.thinking_at = None
        if not self.paused or reply.is_hint:
            self._attempt(partial(self._act_on, reply))

    def _act_on(self, reply: BotReply) -> None:
        if not reply.is_hint:
            self.stalled_at = reply.turn.revision  # which stays true only if this fails
        if isinstance(reply.outcome, Exception):
            raise reply.outcome
        if not reply.is_hint:
            self.session.play(reply.turn.seat, reply.outcome[0].move, reply.turn.revision)
            self.stalled_at = None
        elif self.chooser:
            self.chooser.suggest(reply.outcome[0].move)
            first, *others = hint_lines(reply.outcome, self.chooser.decision.titled_texts)
            self.notice = [f"{first} Enter makes that move, and Esc doesn't.", *others], theme.NOTE

    def _attempt(self, act: Callable[[], None]) -> None:
        """Does something that may be refused, then shows whatever came of it."""
        session = self.session
        before = session.revision, self.hot_seat.viewer, self.stalled_at, self.paused
        try:
            act()
        except Peek as peek:
            self.push_screen(Question(f"{peek} Take it back anyway? The record will say so."), self._undo_anyway)
        except REFUSALS as error:
            if isinstance(error, RuleError) and not session.debugger:
                self.fail(error)
                return
            lines = explained(error)
            if isinstance(error, NotSaved):
                lines = [f"Not saved, so not done. {lines[0]} Make room and try again, or type `save FILE`."]
                self.paused, self.stalled_at = session.is_bots_move, None
            self._say("That failed", lines, theme.WARNING)
        if before == (session.revision, self.hot_seat.viewer, self.stalled_at, self.paused):
            self.show_choices()
        else:
            self.go_on()

    def _undo_anyway(self, yes: bool | None) -> None:
        if yes:
            self._attempt(partial(self._request, "undo", "peek"))

    def _say(self, title: str, lines: list[str], style: str = theme.TEXT) -> None:
        if len(lines) > 1 or sum(map(len, lines)) > (self.size.width - 8) * (self.choice_pane_height - 1):
            self.open_page(title, lines)
        elif lines:
            self.notice = lines, style

    def _make(self, move: int | None) -> None:
        if move is None or not self.chooser:
            return
        decision = self.chooser.decision
        try:
            self.hot_seat.play(decision, move)
        finally:
            if self.session.revision != decision.revision:  # a move that breaks an invariant is made all the same
                self.stalled_at, self.typed.value = None, ""

    # What is under the table

    def show_choices(self) -> None:
        if self.looking is not None:
            self.show_look()
            return
        session, chooser, state = self.session, self.chooser, self.session.state
        self.choices.display = chooser is not None
        about: list[str] = []
        if chooser:
            question, about = chooser.question(), chooser.about()
            rows = self.choice_pane_height - (2 if self.notice and len(self.notice[0][0]) > self.size.width - 2 else 1)
            self.choices.show(picture := chooser.draw(self.size.width - 2, rows, self.symbols))
            self.choices.styles.height = picture.height
        elif state.over:
            question, about = str(state.result), ["Esc leaves the table."]
        elif self.paused:
            question, about = "Paused.", ["Enter goes on."]
        else:
            question = f"{self.hot_seat.name_of(state.seat or 1)} is {'thinking' if session.is_bots_move else 'next'}…"
        style = theme.NOTE if chooser or state.over else theme.FAINT
        if not self.ask(question, style, 100 if state.over and not self.typed.value else 75) and state.over:
            self.ask("Game over. Esc leaves the table.", style, 75)
            about = [question]
        self.typed.placeholder = " or type a move" if chooser else ""
        self.tell(*(self.notice or (about, theme.FAINT)))
        self.draw_table(chooser.highlights() if chooser else Highlights())

    def _completions(self) -> list[str]:
        moves = [*self.chooser.decision.titled_texts, *self.chooser.decision.texts] if self.chooser else []
        return [*moves, *usable_requests(self.hot_seat)]

    # Keys and the mouse

    def _steer(self, key: str) -> bool:
        """Whether the key was the table's, and not one for editing the line."""
        typed = self.typed
        if self.is_covered:
            return True  # it was typed ahead, and is not meant for what has come up since
        self._follow_typing()
        if key == "question_mark" and not typed.value:
            self.action_request("help")
        elif key == "enter":
            self._take()
        elif key == "backspace" and typed.value:
            typed.action_delete_left()
        elif key in ("escape", "backspace"):
            self._retreat(may_leave=key == "escape")
        elif key in ("up", "down") or (key in ("left", "right") and not typed.value):
            self._arrow(key)
        elif key in ("tab", "shift+tab"):
            self._tab(backwards=key != "tab")
        elif key in ("pageup", "pagedown"):
            self._page(backwards=key == "pageup")
        else:
            return False
        return True

    def _page(self, backwards: bool) -> None:
        if self.table_pane.max_scroll_y:
            self.table_pane.page(backwards)
        else:
            rows = max(1, self.log_pane.size.height - 2)
            self.log_pane.scroll_relative(y=-rows if backwards else rows, animate=False)

    def _follow_typing(self) -> bool:
        """Whether the line has changed since this was last asked."""
        if self.typed.value == self.followed:
            return False
        self.followed = self.typed.value
        if self.followed:
            self.notice = self.looking = None
        if self.chooser:
            self.chooser.type(self.followed)
        return True

    def on_input_changed(self) -> None:
        if self._follow_typing():
            self.show_choices()

    def on_descendant_blur(self, _: events.DescendantBlur) -> None:
        self.typed.focus()

    def _arrow(self, key: str, along_table: bool = True) -> None:
        if self.looking is not None:
            self.step_look(key)
        elif self.chooser:
            self.notice = None
            self.chooser.steer(key, self.table_pane.picture.spots if along_table else [])
            self.show_choices()

    def _tab(self, backwards: bool) -> None:
        if not self.typed.value:
            self._arrow("left" if backwards else "right", along_table=False)
        elif text := self.completer.completed(self.typed.value):
            self.typed.value, self.typed.cursor_position = text, len(text)

    def _retreat(self, may_leave: bool) -> None:
        self.notice = None
        if self.looking is not None:
            self.looking = None
        elif self.typed.value:
            self.typed.value = ""
            self._follow_typing()
        elif self.chooser:
            self.chooser.back()
        elif may_leave and self.session.state.over:
            self.exit()
        self.show_choices()

    def _take(self) -> None:
        self.notice = None
        if spot := self.looked_at():
            self.open_page("About", spot.about())
        elif self.typed.value.strip():
            self._attempt(partial(self._submit, self.typed.value.strip()))
            self.typed.select_all()  # what was refused can be mended, or typed over
        elif chooser := self.chooser:
            self._attempt(lambda: self._make(chooser.take()))
        elif self.session.is_bots_move and (self.paused or not self.session.humans):
            self.paused = not self.paused
            self.go_on()

    def _submit(self, line: str) -> None:
        if request := split_request(self.hot_seat, line):
            self.typed.value = ""
            self._follow_typing()
            self._request(*request)
        elif not self.chooser:
            raise IllegalMove("The game is over." if self.session.state.over else "It is not your decision.")
        else:
            self.chooser.type(line)
            self._make(self.chooser.take_typed())
            self.typed.value = ""

    def action_request(self, name: str) -> None:
        self.notice = None
        self._attempt(partial(self._request, name, ""))

    def _request(self, name: str, rest: str) -> None:
        if name == "quit":
            self.exit()
        elif name == "rules":
            self.action_rules()
        elif name == "log":
            self.action_log()
        elif name == "look":
            self.action_look()
        elif name == "help" and not rest:
            self.open_page("Help", [_KEYS, "", SIGNS, "", "You can also type:", *answer(self.hot_seat, name, rest)])
        elif name == "pictures":
            raise IllegalMove("That is for the plain prompt: `rulewright resume --plain`.")
        elif name not in ("hint", "moves"):
            self._say(f"{name} {rest}".strip(), answer(self.hot_seat, name, rest))
        elif not self.chooser:
            raise IllegalMove("It is not your decision.")
        elif name == "moves":
            barred = [f"Not {action}: {reason}" for action, reason in self.chooser.barred.items()]
            decision = self.chooser.decision
            moves = [" — ".join([text, *decision.notes_on(at)]) for at, text in enumerate(decision.titled_texts)]
            self.open_page("Moves", [*moves, *barred])
        else:
            self.notice = ["Thinking…"], theme.FAINT
            self._think(is_hint=True)

    def on_canvas_view_pointed(self, event: CanvasView.Pointed) -> None:
        chooser, spots = self.chooser, event.spots
        if event.clicked and spots:
            self.notice, self.looking = None, None
            if chooser:
                pick = chooser.take_shown if event.view is self.choices else chooser.take_pointed
                self._attempt(lambda: self._make(pick(spots)))
            if event.view is self.table_pane and chooser is self.chooser and not (chooser and chooser.was_pointed):
                self.tell(spots[0].about())
        elif spots:
            self.tell(spots[0].about())
        elif self.looking is None:
            self.tell(*(self.notice or (chooser.about() if chooser else [], theme.FAINT)))
