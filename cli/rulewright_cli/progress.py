"""Says on standard error what a command is doing, once it has kept its user waiting for two seconds.

A command names its work with `doing`, and may feed the task from the library's callbacks. A thread does the showing, so
work that has no callback, such as reading or compiling a huge ruleset, is shown too.
"""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from itertools import takewhile

from rulewright_cli import output
from rulewright_cli.status_line import STATUS_LINE

QUIET_SECONDS = 2.0
LINE_SECONDS = 15.0  # between whole lines, where one can't be drawn over
_TICK_SECONDS = 0.125
_SPINNER, _BAR = "|/-\\", 20


@dataclass
class Task:
    """Something that is being done, and how far it has come."""

    text: str
    in_whole_lines: bool = False
    detail: str = ""
    share: float | None = None  # that is done, if that can be told
    _first: tuple[float, float] | None = None  # when some was first said to be done, and how much

    def update(self, detail: str, share: float | None = None) -> None:
        if share and not self._first:
            self._first = STATUS_LINE.clock(), share
        self.detail, self.share = detail, share

    def count(self, done: int, total: int, noun: str) -> None:
        self.update(f"{done:,} of {output.counted(total, noun)}", done / max(1, total))

    def figures(self, now: float, waited: float) -> str:
        """The pace leaves out the first part, which compiles the rules. It is taken over all the rest, as a slow bot
        may finish only a few games a minute."""
        time = f"{_as_time(waited)} so far"
        if self._first and self.share and self.share > self._first[1]:
            pace = (now - self._first[0]) / (self.share - self._first[1])
            time = f"{_as_time(pace * max(0.0, 1 - self.share))} left"
        return f"{self.detail}, {time}" if self.detail else time


class Display:
    """Shows the innermost task that is under way, or one round it that can say how far it has come."""

    def __init__(self) -> None:
        self._tasks: list[Task | None] = []  # None while the terminal is the user's
        self._told_at: float | None = None  # of the last whole line
        self._ticks = 0

    @contextmanager
    def showing(self, task: Task | None) -> Iterator[None]:
        is_first, stop = not self._tasks, threading.Event()
        with STATUS_LINE.lock:
            if is_first or not (task and self._tasks[-1]):
                self._begin_to_wait()
            self._tasks.append(task)
        try:
            if is_first:
                threading.Thread(target=self._keep_ticking, args=(stop,), daemon=True).start()
            yield
        finally:
            with STATUS_LINE.lock:
                stop.set()
                self._tasks.pop()
                if not (task and self._tasks and self._tasks[-1]):
                    self._begin_to_wait()

    def _begin_to_wait(self) -> None:
        STATUS_LINE.erase()
        STATUS_LINE.silent_since, self._told_at = STATUS_LINE.clock(), None

    def _keep_ticking(self, stop: threading.Event) -> None:
        while not stop.wait(_TICK_SECONDS):
            self.tick()

    def _shown(self) -> Task | None:
        tasks = [task for task in takewhile(bool, reversed(self._tasks)) if task]
        return next((task for task in tasks if task.share is not None), tasks[0] if tasks else None)

    def tick(self) -> None:
        with STATUS_LINE.lock:
            now = STATUS_LINE.clock()
            task, waited = self._shown(), now - STATUS_LINE.silent_since
            is_terminal = bool(task) and sys.stderr.isatty()
            # A log is read later, when a short wait no longer matters.
            if not task or waited < (QUIET_SECONDS if is_terminal else LINE_SECONDS):
                return
            if is_terminal and _is_in_background():
                return
            if is_terminal and not task.in_whole_lines and os.environ.get("TERM") != "dumb":
                self._draw(task, task.figures(now, waited))
            elif self._told_at is None or now - self._told_at >= LINE_SECONDS:
                self._told_at = now
                output.tell(f"{_one_line(task.text)}: {task.figures(now, waited)}")

    def _draw(self, task: Task, figures: str) -> None:
        """A line that wrapped couldn't be drawn over, so the bar goes first if it is too long, and then the text."""
        self._ticks += 1
        room, text, bar = _terminal_columns() - 1, _one_line(task.text), ""
        if task.share is not None:
            bar = f"[{'#' * round(_BAR * min(1.0, task.share)):-<{_BAR}}] "
        if output.columns(text) + len(f"| : {bar}{figures}") > room:
            bar, text = "", output.shortened(text, max(12, room - len(f"| : {figures}")))
        line = output.shortened(f"{_SPINNER[self._ticks % len(_SPINNER)]} {text}: {bar}{figures}", room)
        STATUS_LINE.draw(line, output.columns(line))


DISPLAY = Display()


@contextmanager
def doing(text: str, in_whole_lines: bool = False) -> Iterator[Task]:
    """The two seconds run on from one task to the next. A screen reader needs it `in_whole_lines`."""
    task = Task(text, in_whole_lines)
    with DISPLAY.showing(task):
        yield task


@contextmanager
def hidden() -> Iterator[None]:
    """For as long as the terminal is the user's, or a full screen's. A task inside has its own two seconds."""
    with DISPLAY.showing(None):
        yield


def _one_line(text: str) -> str:
    """As it will be written, since a terminal without Unicode gets other letters, and perhaps more of them."""
    encoding = sys.stderr.encoding or "utf-8"
    safe = output.safe(" ".join(text.split()))
    return safe.encode(encoding, sys.stderr.errors or "replace").decode(encoding, "replace")


def _as_time(seconds: float) -> str:
    return str(timedelta(seconds=round(min(seconds, 1e12))))


def _terminal_columns() -> int:
    try:
        return os.get_terminal_size(sys.stderr.fileno()).columns or output.width()
    except (OSError, ValueError):
        return output.width()


def _is_in_background() -> bool:
    """A job that was started with `&` must not draw over what is being typed."""
    if sys.platform == "win32":
        return False
    try:
        return os.tcgetpgrp(sys.stderr.fileno()) != os.getpgrp()
    except (OSError, ValueError):  # it is not this process's own terminal
        return False
