"""The past states of a match, in little memory.

A state can be large: a decision may have 100,000 moves, and a list 20,000 items. So only some states are kept, as
checkpoints, and the others are played again from the checkpoint before them.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, compress
from operator import is_not
from typing import NamedTuple, overload

from rulewright.language import slots
from rulewright.language.slots import Slots
from rulewright.model import ir
from rulewright.records.record import RecordedStep, script_of
from rulewright.runtime.interface import engine_of, forward_model_of, run_steps, slots_of
from rulewright.runtime.log import LogEntry
from rulewright.runtime.state import State

VALUES_PER_STEP = 1_000  # what checkpoints may hold, on average. Most games' states are smaller, and so are all kept
_MOST_RECENT = 8
_HOLDERS = (list, tuple, frozenset)


class _Moment(NamedTuple):
    """What is kept of the game after one step."""

    told: list[LogEntry]  # what the log gained
    made: int | ir.Steps  # the move's place in its list, or the steps that were run by hand
    checkpoint: Slots | None


class History(Sequence[State]):
    """`history[n]` is the game after n steps. An earlier state is made anew each time, without its moves' texts."""

    def __init__(self, first: State) -> None:
        self.latest = first
        self.steps: list[RecordedStep] = []
        self._moments = [_Moment(_log_since(slots_of(first), ()), (), slots_of(first))]
        self._recent: dict[int, Slots] = {}  # the last few that were made, oldest first

    def __len__(self) -> int:
        return len(self._moments)

    @overload
    def __getitem__(self, at: int) -> State: ...
    @overload
    def __getitem__(self, at: slice) -> list[State]: ...
    def __getitem__(self, at: int | slice) -> State | list[State]:
        if isinstance(at, slice):
            return [self[one] for one in range(len(self))[at]]
        at = range(len(self))[at]
        return self.latest if at == len(self.steps) else self._state(self._slots_at(at))

    def told(self, at: int) -> list[LogEntry]:
        """What the log gained on the way to that state."""
        return self._moments[at].told

    def append(self, step: RecordedStep, made: int | ir.Steps, state: State) -> None:
        s, at = slots_of(state), len(self)
        since, last = self._checkpoint_before(at)
        is_affordable = _holds_at_most(s, last, VALUES_PER_STEP * (at - since))
        told = _log_since(s, slots_of(self.latest)[slots.LOG])
        self._moments.append(_Moment(told, made, s if is_affordable else None))
        self.steps.append(step)
        self._remember(at, s)
        self.latest = state

    def truncate(self, at: int) -> None:
        """Ends it after that many steps. It takes new lists, so a shallow copy can be cut without harm to this one."""
        self.latest, self.steps, self._moments = self[at], self.steps[:at], self._moments[: at + 1]
        self._recent = {moment: s for moment, s in self._recent.items() if moment <= at}

    def _state(self, s: Slots) -> State:
        return State(engine_of(self.latest), s, forward_model_of(self.latest))

    def _checkpoint_before(self, at: int) -> tuple[int, Slots]:
        return next((since, s) for since in reversed(range(at)) if (s := self._moments[since].checkpoint))

    def _at_hand(self, at: int) -> Slots | None:
        return self._moments[at].checkpoint or self._recent.get(at)

    def _slots_at(self, at: int) -> Slots:
        start, s = next((start, s) for start in range(at, -1, -1) if (s := self._at_hand(start)))
        for moment in range(start + 1, at + 1):
            s = self._played_again(s, moment)
            self._remember(moment, s)
        return s

    def _played_again(self, before: Slots, at: int) -> Slots:
        made, step, s = self._moments[at].made, self.steps[at - 1], before[:]
        s[slots.OBSERVER] = None  # a trace has been told of this step already
        if isinstance(made, int):
            model, script = forward_model_of(self.latest), script_of(step.chance)
            engine_of(self.latest).witnessed.apply(s, s[slots.MOVES][made], model, script, step.text)
        else:
            state = self._state(s)
            run_steps(state, made, script_of(step.chance))
            s = slots_of(state)
        s[slots.OBSERVER] = before[slots.OBSERVER]
        return s

    def _remember(self, at: int, s: Slots) -> None:
        self._recent[at] = s
        if len(self._recent) > _MOST_RECENT:
            del self._recent[next(iter(self._recent))]


def _log_since(s: Slots, earlier_log: object) -> list[LogEntry]:
    link, found = s[slots.LOG], []
    while link and link is not earlier_log:
        entry, link = link
        found.append(entry)
    return found[::-1]


def _holds_at_most(s: Slots, other: Slots, most: int) -> bool:
    """Whether a state has at most so many values, apart from the log and the lists that it shares with the other."""
    count = len(s) + (len(past.moves) if (past := s[slots.PAST]) else 0)  # the rest of its past is shared
    if count > most:
        return False
    changed = list(map(is_not, s, other))
    changed[slots.LOG] = changed[slots.PAST] = False
    level = list(compress(s, changed))
    while level:
        holders = [value for value in level if isinstance(value, _HOLDERS)]
        if (count := count + sum(map(len, holders))) > most:
            return False
        level = list(chain.from_iterable(holders))
    return True
