"""One plan for each setting of one or two options, all on the same seeds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rulewright.lab.findings import Variant, all_doubts, all_findings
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
        "doubts": all_doubts(versions),
    }
