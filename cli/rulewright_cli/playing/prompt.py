"""The plain prompt: lines out, a line in. It suits a pipe and a screen reader."""

from __future__ import annotations

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby

from rulewright.problems import IllegalMove, RuleError
from rulewright.records import NotSaved
from rulewright.session import HotSeat
from rulewright.session.events import LogEvent
from rulewright.session.hints import hint_lines
from rulewright_cli import output, progress
from rulewright_cli.playing.printing import say, say_events, say_result, say_table
from rulewright_cli.typed_requests import REFUSALS, answer, explained, split_request

_LONGEST_MENU = 30
_UNDER = " " * 8  # sets a line in under a move of the menu
_CLEAR = "\x1b[2J\x1b[3J\x1b[H"  # the screen, and what has scrolled off it


class Prompt:
    """A view of a session that prints the table and a numbered menu, and reads a line."""

    def __init__(self, hot_seat: HotSeat) -> None:
        self.hot_seat, self.session = hot_seat, hot_seat.session
        self.at_terminal = output.at_terminal()
        # How many states' news each viewer has had. A resumed game starts from the last decision.
        self.heard: dict[int, int] = {}
        self.pictures = True
        if self.at_terminal:
            _start_history()

    def run(self) -> None:
        """Until the game is over or the player leaves. End of input is a way to leave."""
        session = self.session
        say(session.game.name, bold=True)
        if session.humans:
            say("Type a move's number, or the move itself. `help` lists what else you can type.")
        with suppress(EOFError):
            while True:
                if self.hot_seat.needs_curtain():
                    self._curtain()
                self._catch_up()
                if result := session.state.result:
                    say_table(self.hot_seat.scene(), self.hot_seat.name_of, self.pictures)
                    say_result(result)
                    return
                if session.is_bots_move:
                    self._bots_move()
                else:
                    self._decide()

    def _news(self) -> list[LogEvent]:
        hot_seat = self.hot_seat
        start = hot_seat.news_from() if hot_seat.at_keyboard else max(self.heard.values(), default=0)
        start = self.heard.get(hot_seat.viewer, start)
        self.heard[hot_seat.viewer] = len(self.session.match.states)
        return hot_seat.events(start)

    def _catch_up(self) -> None:
        if self.session.trace:
            say(*(f"  | {line}" for line in self.session.trace.take()), dim=True)
        say_events(self._news())

    def _curtain(self) -> None:
        """A pipe has nobody to hide from, and must be asked only for moves."""
        if not self.at_terminal:
            self.hot_seat.lift_curtain()
            return
        is_dumb = os.environ.get("TERM") == "dumb"
        sys.stdout.write("\n" * shutil.get_terminal_size().lines if is_dumb else _CLEAR)
        _start_history()  # or the Up key would bring back the last player's secret move
        self._read(f"Pass the keyboard to Seat {self.session.state.seat}, and press Enter. ")
        if news := self.hot_seat.lift_curtain():
            say(news)
        self.heard.pop(self.hot_seat.viewer, None)

    def _bots_move(self) -> None:
        session = self.session
        try:
            with progress.doing(f"Seat {session.state.seat} is thinking", in_whole_lines=True):
                session.play_bot()
        except RuleError as error:
            if not session.debugger:
                raise
            self._catch_up()
            say(*explained(error), "Mend the rule and `reload`, or make the next move yourself.")
            self._decide()

    def _read(self, prompt: str) -> str:
        if self.at_terminal:
            try:
                return input(prompt)
            except EOFError:
                say("")
                raise
        sys.stdout.write(prompt)
        sys.stdout.flush()
        line = sys.stdin.readline(10_000) if sys.stdin else ""
        output.say(line.strip())  # as a terminal would echo it
        if not line:
            raise EOFError
        return line.lstrip("\ufeff")

    def _decide(self) -> None:
        session = self.session
        seat, revision, viewer = session.state.seat, session.revision, self.hot_seat.viewer
        self._look()
        while session.revision == revision and self.hot_seat.viewer == viewer:
            line = self._read(f"Seat {seat}> ").strip()
            try:
                request = split_request(self.hot_seat, line)
                with progress.doing("Working", in_whole_lines=True):
                    if request:
                        self._request(*request)
                    else:
                        self._move(line)
            except REFUSALS as error:
                if isinstance(error, NotSaved) and not self.at_terminal:
                    raise
                if isinstance(error, RuleError) and not session.debugger:
                    raise
                say(*explained(error))
                if isinstance(error, NotSaved):
                    say("Nothing has changed. Make room and try again, or `save FILE` somewhere else.")

    def _request(self, name: str, rest: str) -> None:
        session = self.session
        if name == "quit":
            raise EOFError
        if name == "look":
            self._look()
        elif name == "pictures":
            self.pictures = not self.pictures
            say("Boards are drawn and listed." if self.pictures else "Boards are only listed.")
        elif name == "moves":
            self._list(range(len(session.state.moves())))
            say(*(f"Not {action}: {reason}" for action, reason in self.hot_seat.decision().barred_actions().items()))
        elif name == "hint":
            numbered = [f"{number}: {text}" for number, text in enumerate(self.hot_seat.decision().titled_texts, 1)]
            say(*hint_lines(self.hot_seat.hint(session.bot_turn()), numbered))
        elif name == "rules":
            from rulewright.rulebook import as_text

            say(as_text(session.game, min(100, output.width())))
        else:
            say(*answer(self.hot_seat, name, rest))
            if name in ("undo", "reload", "reveal"):
                self.heard = dict.fromkeys([*self.heard, self.hot_seat.viewer], len(session.match.states))

    def _move(self, line: str) -> None:
        decision = self.hot_seat.decision()
        count = len(decision.moves)
        if not line:
            raise IllegalMove(f"Type a number from 1 to {count}, a move, or `help`.")
        if (number := line.rstrip(".)")).isdecimal():
            if len(number) > 9 or not 1 <= int(number) <= count:
                raise IllegalMove(f"There is no move {number[:20]}. The numbers run from 1 to {count}.")
            self.hot_seat.play(decision, int(number) - 1)
        elif len(found := decision.matching(line)) > 1:
            self._menu(found)
        else:
            self.hot_seat.play(decision, decision.find(line))

    def _look(self) -> None:
        scene = self.hot_seat.scene()
        say_table(scene, self.hot_seat.name_of, self.pictures)
        if scene.prompt:
            say(scene.prompt)
        self._menu(range(len(self.session.state.moves())))

    def _menu(self, among: Sequence[int]) -> None:
        """A long list is folded by its next word. A move keeps its number however it is listed."""
        decision = self.hot_seat.decision()
        texts = decision.texts
        if len(among) <= _LONGEST_MENU:
            self._list(among)
            return
        depth = 1
        while len({" ".join(texts[at].split()[:depth]) for at in among}) == 1:
            depth += 1
        starts: dict[str, list[int]] = {}
        for at in among:
            starts.setdefault(" ".join(texts[at].split()[:depth]), []).append(at)
        for start, group in starts.items():
            if len(group) <= 2:
                self._list(group)
            else:
                action, _, values = start.partition(" ")
                titled = f"{action} {decision.naming.titled_words(values, group[0])}".strip()
                say(f"  {_ranges(group)}: {titled} ... ({len(group)} moves)")
        say("Type the start of a move to list those that it could be.")

    def _list(self, among: Iterable[int]) -> None:
        decision, given = self.hot_seat.decision(), set()
        for at in among:
            line = f"{at + 1:>4}. {decision.titled_texts[at]}"
            gloss = " / ".join(filter(None, decision.gloss_of(at).splitlines()))
            space = output.width() - len(line) - 3
            if notes := " ".join(decision.notes_on(at)):  # in full, as the move's own text is only a name
                output.say(line)
                say(*textwrap.wrap(notes, max(30, output.width() - 1), initial_indent=_UNDER, subsequent_indent=_UNDER))
            elif gloss and gloss not in given and space >= 20:
                given.add(gloss)
                output.say(line, output.styled(f"  {textwrap.shorten(gloss, space, placeholder=' ...')}", dim=True))
            else:
                output.say(line)


def _start_history() -> None:
    """Gives `input` its editing keys, where the system has them, with no earlier lines to recall."""
    with suppress(ImportError, AttributeError):
        import readline

        readline.clear_history()


def _ranges(numbers: list[int]) -> str:
    """Places in the list of moves as menu numbers, such as `1 to 4, 9`."""
    runs = [[at + 1 for _, at in run] for _, run in groupby(enumerate(numbers), lambda one: one[1] - one[0])]
    texts = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return ", ".join(texts if len(texts) <= 3 else [*texts[:3], "..."])
