"""Adds up the time that compiled rules spend in each line, as a tree of which line led to which."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

Clock = Callable[[], int]  # in nanoseconds
# In place of a line: what is not the rules, what the engine does between their lines, and rules with no lines timed.
OUTSIDE, FLOW, CONTROL = -1, -2, -3

_LONG = 50_000  # nanoseconds. In a longer stretch, the system may have run something else
_BETWEEN_CHORES = 5_000_000
_TRIALS = 8
_MOST_NODES = 50_000  # formulas can reach each other in more ways than memory would hold


class CallNode:
    """A line, as reached by one chain of other lines. A line that leads back to itself has one node."""

    __slots__ = ("children", "line", "nanoseconds", "parent", "runs", "stretches")

    def __init__(self, line: int, parent: CallNode | None = None) -> None:
        self.line, self.parent = line, parent
        self.children: dict[int, CallNode] = {}
        self.runs = self.nanoseconds = self.stretches = 0

    def chain(self) -> Iterator[CallNode]:
        """Itself, and then those that led to it."""
        node: CallNode | None = self
        while node:
            yield node
            node = node.parent


class Stopwatch:
    """Timed code calls `enter` and `leave`. The clock is stopped while they do their sums.

    Stopping and starting it takes longer than a short line does, and that is taken off every stretch. How long is found
    from a control: the same work with no lines timed. Where lines are few and long, that difference is mostly noise, so
    it is held near what some empty lines take, which are timed every few milliseconds.

    `chore` is told at those times which line is running, and may raise to stop it.
    """

    def __init__(self, clock: Clock | None = None) -> None:
        self.chore: Callable[[int], None] = lambda line: None
        self.paused_for = self._since = 0
        self._clock = clock or time.perf_counter_ns
        self._busy_clock = time.thread_time_ns if clock is None and _has_fine_thread_clock() else self._clock
        self.reset()

    def reset(self) -> None:
        self.nodes = [CallNode(OUTSIDE)]
        self.moves = 0  # that timed code has made
        self._trial = CallNode(OUTSIDE)
        self._trial.children[FLOW] = CallNode(FLOW, self._trial)
        self.current = self.nodes[0]
        self._idle = self._chores_due = 0
        self._calibrated, self._calibrated_on = 0.0, 0  # the cost of a stretch, and how many that was found from
        self._restart()

    def calibrate(self) -> None:
        """Call this when the timed lines and `CONTROL` have done the same work."""
        timed = [node for node in self.nodes if node.line not in (OUTSIDE, CONTROL)]
        control = [node for node in self.nodes if node.line == CONTROL]
        more_time = sum(node.nanoseconds for node in timed) - sum(node.nanoseconds for node in control)
        more_stretches = sum(node.stretches for node in timed) - sum(node.stretches for node in control)
        self._calibrated, self._calibrated_on = more_time / max(1, more_stretches), more_stretches

    def own_time(self) -> dict[CallNode, float]:
        """In nanoseconds. A short line's may come out a little below nothing."""
        trials = self._trial, self._trial.children[FLOW]
        rough = sum(node.nanoseconds for node in trials) / max(1, sum(node.stretches for node in trials))
        overhead = min(max(self._calibrated, 0.5 * rough), 1.5 * rough)
        if 2 * self._calibrated_on < sum(node.stretches for node in self.nodes if node.line >= 0):
            # Most of the time went in a move that was cut short. To take off too much would hide its short lines.
            overhead = 0.7 * rough
        return {node: node.nanoseconds - overhead * node.stretches for node in self.nodes if node.line != CONTROL}

    def enter(self, line: int, runs: int) -> CallNode:
        now = self._clock()
        node, spent = self.current, now - self._since
        node.nanoseconds += spent if spent < _LONG else max(0, spent - self._newly_idle())
        node.stretches += 1
        if now > self._chores_due:
            self._time_empty_lines()
            self.chore(line if node.line < 0 else node.line)
        self.current = inner = node.children.get(line) or self._grown(node, line)
        inner.runs += runs
        self._since = since = self._clock()
        if since - now > _LONG:
            self._restart()
        return node

    def leave(self, before: CallNode, value: Any) -> Any:
        # The same sums as in `enter`: a call of a shared method would add to what has to be taken off.
        now = self._clock()
        node, spent = self.current, now - self._since
        node.nanoseconds += spent if spent < _LONG else max(0, spent - self._newly_idle())
        node.stretches += 1
        self.current = before
        self._since = since = self._clock()
        if since - now > _LONG:
            self._restart()
        return value

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.leave(self.current, None)
        began = self._clock()
        try:
            yield
        finally:
            self.paused_for += self._clock() - began
            self._restart()

    def _restart(self) -> None:
        self._newly_idle()
        self._since = self._clock()

    def _newly_idle(self) -> int:
        """For how long this thread has been kept waiting since that was last asked."""
        before, self._idle = self._idle, self._clock() - self._busy_clock()
        return max(0, self._idle - before)

    def _time_empty_lines(self) -> None:
        self._chores_due = sys.maxsize  # the trials must not lead back here
        enter, leave, node = self.enter, self.leave, self.current
        try:
            self.current = CallNode(OUTSIDE)
            self._restart()
            leave(self._trial, None)
            for _ in range(_TRIALS):
                leave(enter(FLOW, 1), None)
                leave(enter(FLOW, 1), None)
                leave(enter(FLOW, 1), None)
                leave(enter(FLOW, 1), None)
        finally:
            self.current, self._chores_due = node, self._clock() + _BETWEEN_CHORES
            self._restart()

    def _grown(self, node: CallNode, line: int) -> CallNode:
        found = next((outer for outer in node.chain() if outer.line == line), None)
        if found is None and len(self.nodes) >= _MOST_NODES and node.parent:
            root = self.nodes[0]
            found = root.children.get(line) or self._grown(root, line)
        if found is None:
            self.nodes.append(found := CallNode(line, node))
        node.children[line] = found
        return found


def _has_fine_thread_clock() -> bool:
    """Some systems count a thread's time only every few milliseconds, whatever they say of their clock."""
    steps = []
    for _ in range(3):
        began = time.thread_time_ns()
        while (now := time.thread_time_ns()) == began:
            pass
        steps.append(now - began)
    return min(steps) < _LONG
