"""One plan for each setting of one or two options, all on the same seeds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from rulewright.lab.findings import Finding, Variant, all_doubts, all_findings, finding
from rulewright.lab.plan import Plan
from rulewright.lab.runner import RunSettings, play
from rulewright.lab.statistics import ALPHA
from rulewright.lab.summary import Json, summarise
from rulewright.lab.wording import spelt_setting

Setting = Mapping[str, str | float]


def sweep(points: Sequence[tuple[Setting, Plan]], run: RunSettings | None = None) -> Json:
    """Play each plan, and return what `rulewright sweep --json` prints. A setting only labels its plan."""
    settings, plans = [setting for setting, _ in points], [plan for _, plan in points]
    work, total = play(plans, run or RunSettings(), settings)
    results = [
        {"values": dict(setting), **summarise(simulator, tally, ALPHA / len(points))}
        for setting, simulator, tally in zip(settings, work.simulators, total.tallies, strict=True)
    ]
    versions = [
        Variant(f"With {spelt_setting(setting)}", {"values": dict(setting)}, result)
        for setting, result in zip(settings, results, strict=True)
    ]
    return {
        "games": total.games,
        "seed": plans[0].seed,
        "vary": list(settings[0]),
        "points": results,
        "findings": all_findings(versions),
        "doubts": [*_without_effect(results), *all_doubts(versions)],
    }


def _without_effect(results: list[Json]) -> Iterator[Finding]:
    """Each option whose values all gave the same figures, as they do when something else decides what it would."""
    for name in results[0]["values"]:
        by_others: dict[str, list[Json]] = {}
        for result in results:
            others = {other: value for other, value in result["values"].items() if other != name}
            by_others.setdefault(spelt_setting(others), []).append(result | {"values": others})
        is_varied = len(by_others) < len(results)
        if is_varied and all(result == first for first, *rest in by_others.values() for result in rest):
            message = (
                f"Every value of `{name}` gave exactly the same results. It may matter too seldom for these games, "
                "or a position, a house rule or a row's own value may take its place."
            )
            yield finding("no_effect", message, option=name, games_needed=None)
