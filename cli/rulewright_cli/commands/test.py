"""`rulewright test`: runs scenario tests."""

import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from rulewright.problems import RulesetError, suggest
from rulewright.spelling import plural
from rulewright_cli import output, progress
from rulewright_cli.options import (
    Decks,
    HouseRules,
    Json,
    Players,
    Prefer,
    Rulesets,
    Settings,
    parse_decks,
    parse_settings,
)
from rulewright_cli.problems import HAS_ERRORS, exit_status, show_fault, show_problems, tally
from rulewright_cli.watching import folders_of, watch_files

if TYPE_CHECKING:
    from rulewright.checking.coverage import Goal
    from rulewright.checking.testing import SuiteRun
    from rulewright.scenarios.suite import Scenario, ScenarioResult, Suite


def run(
    rulesets: Rulesets,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
    decks: Decks = None,
    only: Annotated[
        str, typer.Option(metavar="TEXT", help="Only scenarios whose name or file holds this, or that cover this id.")
    ] = "",
    coverage: Annotated[bool, typer.Option("--coverage", help="List what no scenario reaches.")] = False,
    trace: Annotated[bool, typer.Option("--trace", help="Show each rule considered, and what changed.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Run them again whenever a file is saved.")] = False,
    as_json: Json = False,
) -> None:
    """Run the scenarios in each ruleset's tests folder."""
    from rulewright.scenarios.suite import Suite

    if as_json and watch:
        raise typer.BadParameter("it can't be used with --watch.", param_hint="--json")
    options, brought = parse_settings(settings), parse_decks(decks)

    def once() -> int:
        suites = []
        for ruleset in rulesets:
            with progress.doing(f"Reading {ruleset}"):
                suites.append(Suite(ruleset, house_rules or (), options, players, prefer=prefer or (), decks=brought))
        if only:
            _narrow(suites, only)
        return _test(suites, bool(only), coverage, trace, as_json)

    if watch:
        watch_files(partial(_despite_errors, once), partial(folders_of, rulesets, house_rules or (), brought))
    raise typer.Exit(once())


def _despite_errors(test: Callable[[], int]) -> int:
    """A file that is saved half written must not end the watching."""
    try:
        return test()
    except RulesetError as error:
        show_problems(error.problems)
        output.tell(f"Found {tally(error.problems)}.")
        return exit_status(error.problems)
    except typer.BadParameter as error:
        output.complain(error.format_message())
        return HAS_ERRORS


def _test(suites: "list[Suite]", is_narrowed: bool, coverage: bool, trace: bool, as_json: bool) -> int:
    runs = [_run(suite, coverage, trace) for suite in suites]
    verdicts = [verdict for one in runs for verdict in one.verdicts]
    failed = [verdict for verdict in verdicts if verdict.problems]
    passed = [verdict.scenario for verdict in verdicts if not verdict.problems]
    goals = [goal for one in runs for goal in one.goals]
    missed = [goal for one in runs for goal in one.missed]
    if as_json:
        document = _as_json(passed, failed)
        if coverage:
            document["coverage"] = _coverage_as_json(goals, missed)
        if trace:
            document["traces"] = [{"name": verdict.scenario.name, "lines": verdict.trace} for verdict in verdicts]
        output.say_json(document)
    else:
        warnings = [warning for suite in suites for warning in suite.warnings]
        show_problems([*warnings, *(warning for verdict in verdicts for warning in verdict.warnings)])
        for suite in suites:
            if not suite.scenarios and not is_narrowed:
                output.tell(f"{suite.game.name} has no scenarios. They go in a `tests` folder beside its rules.yaml.")
        for verdict in verdicts if trace else failed:
            _show(verdict)
        if coverage:
            _show_coverage(goals, missed)
        output.say(f"{len(passed)} passed, {len(failed)} failed")
    return HAS_ERRORS if failed else 0


def _run(suite: "Suite", coverage: bool, trace: bool) -> "SuiteRun":
    from rulewright.checking.testing import run_suite

    with progress.doing(f"Testing {suite.game.name}") as task:
        return run_suite(suite, coverage, trace, lambda done: task.count(done, len(suite.scenarios), "scenario"))


def _narrow(suites: "list[Suite]", only: str) -> None:
    def fits(scenario: "Scenario") -> bool:
        file = scenario.span.file.name.replace("\\", "/").rpartition("/")[2]
        wanted = only.casefold()
        return wanted in map(str.casefold, scenario.covers) or wanted in f"{scenario.name}\n{file}".casefold()

    known = [name for suite in suites for scenario in suite.scenarios for name in (*scenario.covers, scenario.name)]
    for suite in suites:
        suite.scenarios = list(filter(fits, suite.scenarios))
    if not any(suite.scenarios for suite in suites):
        raise typer.BadParameter(f"no scenario fits `{only}`. {suggest(only, known, ' ')}".strip(), param_hint="--only")


def _show(verdict: "ScenarioResult") -> None:
    word, colour = ("FAILED ", "red") if verdict.problems else ("PASSED ", "green")
    output.say(output.styled(word, colour, bold=True), verdict.scenario.name)
    for line in verdict.trace:
        output.say(f"  {line}")
    if verdict.trace:
        output.say()
    show_problems(verdict.problems, sys.stdout)
    if verdict.fault:
        show_fault(verdict.fault, sys.stdout)
        output.say()


def _as_json(passed: "list[Scenario]", failed: "list[ScenarioResult]") -> dict[str, object]:
    return {
        "passed": len(passed),
        "failed": len(failed),
        "covers": list(dict.fromkeys(rule for scenario in passed for rule in scenario.covers)),
        "failures": [
            {"name": verdict.scenario.name, "problems": [problem.as_json() for problem in verdict.problems]}
            for verdict in failed
        ],
    }


def _coverage_as_json(goals: "list[Goal]", missed: "list[Goal]") -> dict[str, object]:
    from rulewright.checking.coverage import count_by_kind

    total, left = count_by_kind(goals), count_by_kind(missed)
    reached = {kind: total[kind] - left[kind] for kind in total}
    return {"total": total, "reached": reached, "unreached": [goal.as_json() for goal in missed]}


def _show_coverage(goals: "list[Goal]", missed: "list[Goal]") -> None:
    from rulewright.checking.coverage import count_by_kind

    ways_missed = Counter(goal.span for goal in missed)
    for goal in missed:
        place = f"{goal.span}:{goal.span.column}"
        if ways_missed[goal.span] == 1:
            output.say(f"{place}: {goal}")
        elif goal.holds:  # one line for both ways of a branch
            output.say(f"{place}: `{goal.name}` is never tested")
    counts, left = [], count_by_kind(missed)
    for kind, total in count_by_kind(goals).items():
        if total:
            counts.append(f"{total - left[kind]} of {total} {kind if total == 1 else plural(kind)}")
    output.say(f"Reached {', '.join(counts) or 'all that there is'}.")
