"""One plan for each setting of one or two options, all on the same seeds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rulewright.lab.findings import Version, all_doubts, all_findings
from rulewright.lab.plan import Plan
from rulewright.lab.runner import Run, play
from rulewright.lab.statistics import ALPHA
from rulewright.lab.summary import Json, summarise
from rulewright.lab.wording import spelt_setting

Setting = Mapping[str, str | float]


def sweep(points: Sequence[tuple[Setting, Plan]], run: Run | None = None) -> Json:
    """Play each plan, and return what `rulewright sweep --json` prints. A setting only labels its plan."""
    settings, plans = [setting for setting, _ in points], [plan for _, plan in points]
    work, total = play(plans, run or Run(), settings)
    results = [
        {"values": dict(setting), **summarise(referee, tally, ALPHA / len(points))}
        for setting, referee, tally in zip(settings, work.referees, total.tallies, strict=True)
    ]
    versions = [
        Version(f"With {spelt_setting(setting)}", {"values": dict(setting)}, result)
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
