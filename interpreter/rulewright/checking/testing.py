"""Runs a suite of scenarios under the observers that `test --coverage` and `test --trace` need."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rulewright.checking.coverage import CoverageObserver, Goal, Mark, goals
from rulewright.checking.trace import Tracer
from rulewright.problems import RulesetError
from rulewright.runtime.interface import checked_of
from rulewright.scenarios.suite import Scenario, ScenarioResult, Suite


@dataclass
class SuiteRun:
    """What came of running a suite: its verdicts, and the goals of coverage with those that were missed."""

    verdicts: list[ScenarioResult] = field(default_factory=list)
    goals: list[Goal] = field(default_factory=list)
    missed: list[Goal] = field(default_factory=list)  # by every scenario that passed


def run_suite(
    suite: Suite, coverage: bool = False, trace: bool = False, progress: Callable[[int], None] | None = None
) -> SuiteRun:
    """`progress` is told how many scenarios have been run."""
    run = SuiteRun(goals=goals(checked_of(suite.game).ruleset, suite.first_layer) if coverage else [])
    marks: set[Mark] = set()
    for scenario in suite.scenarios:
        reached = CoverageObserver()
        verdict = suite.run(scenario, reached, reached.probes) if coverage else suite.run(scenario)
        if not verdict.problems:
            marks |= reached.marks
        run.verdicts.append(replace(verdict, trace=_trace(suite, scenario)) if trace else verdict)
        if progress:
            progress(len(run.verdicts))
    run.missed = [goal for goal in run.goals if goal.mark not in marks]
    return run


def _trace(suite: Suite, scenario: Scenario) -> tuple[str, ...]:
    try:
        tracer = Tracer(suite.game_for(scenario))
    except RulesetError:
        return ()  # the verdict says why
    lines = ["The game begins."]

    def on_step(*heading: str) -> None:
        lines.extend((*(f"    {line}" for line in tracer.take()), *heading))

    suite.run(scenario, tracer, tracer.probes, on_step)
    on_step()
    return tuple(lines)
