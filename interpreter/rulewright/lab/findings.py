"""What is said of a run: findings, which the games give statistical support for, and doubts, which more would settle.

Each family of tests has a part of the chance of a false alarm, which it divides among the things that it tests
(Bonferroni's rule).
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from rulewright.lab.simulator import Simulator
from rulewright.lab.statistics import ALPHA, TRUSTED, round_up, trials_to_tell
from rulewright.lab.tally import Tally

Finding = dict[str, Any]

SELDOM = 0.05  # "never" must at least show that a thing comes in fewer games than this
_PARTS = 8  # there are ten families, but most test a rate that a sound game is far from


def finding(kind: str, message: str, **evidence: Any) -> Finding:
    if "p" in evidence:
        evidence["p"] = float(f"{evidence['p']:.3g}")  # a precision at which machines agree
    return {"kind": kind, "message": message, "evidence": evidence}


class Assessment:
    """One tally, and the answers to the questions that have been put to it."""

    def __init__(self, simulator: Simulator, tally: Tally, alpha: float = ALPHA) -> None:
        self.simulator, self.plan, self.tally = simulator, simulator.plan, tally
        self.played = tally.played
        self.won = sum(tally.win_lengths.values())  # the games that had a winner
        self.alpha = alpha / _PARTS  # for one family of tests
        self.findings: list[Finding] = []
        self.doubts: list[Finding] = []
        self.notes: list[str] = []  # the questions that these games can't answer

    def find(self, kind: str, message: str, **evidence: Any) -> None:
        self.findings.append(finding(kind, message, **evidence))

    def doubt(self, kind: str, message: str, needed: float | None, **evidence: Any) -> None:
        """Say what may be amiss. `needed` is how many games would tell, if more games are what it takes."""
        games = None
        if needed is not None:
            games = round_up(max(needed, 1.5 * self.tally.games))
            message += f" About {games:,} games would tell."
        self.doubts.append(finding(kind, message, **evidence, games_needed=games))

    def games_to_tell(self, hits: float, trials: float, bound: float, alpha: float) -> float:
        """How many games would show that the rate isn't `bound`, if they gave trials as often as these did."""
        rate = bound + TRUSTED * (hits / trials - bound)
        return trials_to_tell(rate, bound, alpha) * self.tally.games / trials


class Variant(NamedTuple):
    """One of the plans of a comparison or a sweep."""

    opening: str  # of a sentence about it
    keys: dict[str, Any]  # that name it in a finding
    summary: dict[str, Any]

    def named_in(self, found: Finding) -> Finding:
        return found | {"message": f"{self.opening}: {found['message']}", **self.keys}


def all_findings(versions: Sequence[Variant]) -> list[Finding]:
    """Each version's own. One that only one version shows may just lack support in the others."""
    return [version.named_in(found) for version in versions for found in version.summary["findings"]]


def all_doubts(versions: Sequence[Variant]) -> list[Finding]:
    """Each version's own. One that they all have is given once, and so is a plain lack of games."""
    common = set.intersection(*({doubt["message"] for doubt in version.summary["doubts"]} for version in versions))
    doubts = [doubt for doubt in versions[0].summary["doubts"] if doubt["message"] in common]
    shortages: list[Finding] = []
    for version in versions:
        for doubt in version.summary["doubts"]:
            if doubt["message"] in common:
                continue
            if doubt["kind"] == "too_few_games":
                shortages.append(doubt)
            else:
                doubts.append(version.named_in(doubt))
    if shortages:
        doubts.append(max(shortages, key=lambda doubt: doubt["evidence"]["games_needed"]))
    return doubts
