"""What each line and each definition cost, worked out from a stopwatch's tree."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from rulewright.backends.python.stopwatch import FLOW, OUTSIDE, CallNode
from rulewright.model.ruleset import Ruleset
from rulewright.problems import RuleError
from rulewright.profiling.lines import RuleLine


class Stop(StrEnum):
    """Why no more was played."""

    GAMES = auto()
    SECONDS = auto()
    INTERRUPTED = auto()


@dataclass
class Cost:
    """Of one line, or of all the lines of a definition. Shares are of the time that the rules took, from 0 to 1."""

    line: RuleLine  # for a definition, its costliest
    own: float = 0.0
    total: float = 0.0  # with the formulas and effects that it calls, and the lines in its loop
    runs: int = 0
    callers: Counter[RuleLine] = field(default_factory=Counter)  # how many of its runs each other line led to


@dataclass
class Profile:
    """Where the time went in some games."""

    ruleset: Ruleset
    games: int = 0  # begun
    ended: int = 0  # by one of the ruleset's endings
    unfinished: int = 0  # by a limit on turns or decisions
    decisions: int = 0
    moves: int = 0  # those, and the ones that bots imagined
    stop: Stop = Stop.GAMES
    stopped_in: RuleLine | None = None  # the line that was running, if play was stopped in one
    faults: int = 0
    first_fault: tuple[int, RuleError] | None = None  # with the number of its game
    seconds: float = 0.0  # that the rules took
    seconds_outside: float = 0.0  # that all else took, which is mostly the bots' own
    has_thinking_bots: bool = False  # so the rules run for the moves that they imagine too
    flow: float = 0.0  # the share that is no line's: passing turns, resetting counters and the like
    lines: list[Cost] = field(default_factory=list)  # the costliest first
    definitions: list[Cost] = field(default_factory=list)

    def per_decision(self, cost: Cost) -> float:
        return cost.runs / max(1, self.decisions)

    def add_up(self, own_time: Mapping[CallNode, float], lines: Sequence[RuleLine]) -> None:
        by_line: dict[int, list[CallNode]] = defaultdict(list)
        for node in own_time:
            by_line[node.line].append(node)
        # A line's errors of measurement cancel out over its nodes, so only the line as a whole is kept from below 0.
        spent = {number: max(0.0, sum(own_time[node] for node in nodes)) for number, nodes in by_line.items()}
        self.seconds_outside = spent.pop(OUTSIDE, 0.0) / 2e9  # half of it was for the control
        in_all = sum(spent.values())
        self.seconds = in_all / 1e9
        shares = {number: time / (in_all or 1) for number, time in spent.items()}
        self.flow = shares.pop(FLOW, 0.0)

        costs = {number: Cost(lines[number], share) for number, share in shares.items()}
        self.lines = sorted(
            costs.values(), key=lambda cost: (-cost.own, cost.line.span.file.name, cost.line.span.start)
        )
        definitions: dict[str, Cost] = {}
        for cost in self.lines:
            definitions.setdefault(cost.line.definition, Cost(cost.line)).own += cost.own
        self.definitions = sorted(definitions.values(), key=lambda cost: -cost.own)

        for number, cost in costs.items():
            whole = sum(max(0.0, own_time[node]) for node in by_line[number]) or 1
            for node in by_line[number]:
                share, chain = cost.own * max(0.0, own_time[node]) / whole, _lines_round(node)
                cost.runs += node.runs
                if chain[1:]:
                    cost.callers[lines[chain[1]]] += node.runs
                for outer in chain:
                    costs[outer].total += share
                for name in {lines[outer].definition for outer in chain}:
                    definitions[name].total += share


def _lines_round(node: CallNode) -> list[int]:
    """Its own first."""
    return [outer.line for outer in node.chain() if outer.line not in (OUTSIDE, FLOW)]
