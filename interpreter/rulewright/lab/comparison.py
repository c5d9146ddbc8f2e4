"""Two plans on the same seeds: the difference in each figure, and whether the games can tell."""

from __future__ import annotations

from math import ceil, floor, log10

from rulewright.lab import figures as f
from rulewright.lab.batches import COUNTED_IN_BOTH, Batch
from rulewright.lab.figures import Figure
from rulewright.lab.findings import percent
from rulewright.lab.plan import Plan
from rulewright.lab.referee import Referee
from rulewright.lab.runner import Run, play
from rulewright.lab.statistics import (
    ALPHA,
    Interval,
    Sums,
    at_least,
    mean_interval,
    paired_share_interval,
    unpaired_interval,
)
from rulewright.lab.summary import Json, is_share, rounded, summarise
from rulewright.runtime.wording import listing

SMALL_SHARE, SMALL_PART = 0.03, 0.05  # a difference too small to matter: in points, and as a part of a mean
_FEWEST = 20  # games, or pairs that differ; with fewer, a t interval can't be trusted on lopsided figures
_HEADLINE = ("seat", "player", "outcome", "length")
_LABELS = {
    "seat": "Seat {who} wins",
    "player": "Player {who} wins",
    "ending": "Ending `{name}`",
    "action": "Action `{name}`, times a game",
    "offered": "Action `{name}`, offers a game",
    "rule": "Rule `{name}`, times a game",
}


def compare(base: Plan, changed: Plan, run: Run | None = None) -> Json:
    """Play both plans, and return what `rulewright compare --json` prints."""
    work, total = play([base, changed], run or Run(), [{"version": "base"}, {"version": "changed"}], paired=True)
    first, second = work.referees
    owners = {figure: referee for referee in (second, first) for figure in referee.figures}
    shared = [
        figure
        for figure in dict.fromkeys([*first.figures, *second.figures])
        if total.differences[figure].count and not _idle(figure, total)
    ]
    differences = []
    for figure in shared:
        # Half of the chance of a false alarm goes to the few main figures, and half to the many details.
        peers = sum((other.kind in _HEADLINE) == (figure.kind in _HEADLINE) for other in shared)
        share = all(is_share(one, figure) for one in (first, second) if figure in one.figures)
        differences.append(_difference(figure, owners[figure], share, total, ALPHA / 2 / peers))
    before, after = (summarise(one, tally, ALPHA / 2) for one, tally in zip(work.referees, total.tallies, strict=True))
    unclear = [entry for entry in differences if entry["verdict"] == "unclear" and entry["kind"] in _HEADLINE]
    comparison: Json = rounded(
        {
            "games": total.games,
            "seed": base.seed,
            "too_few": bool(unclear),
            "findings": [*_changes(differences), *_doubts(unclear, differences, total.games), *_faults(before, after)],
            "differences": differences,
            "base": before,
            "changed": after,
        }
    )
    return comparison


def _idle(figure: Figure, total: Batch) -> bool:
    """An outcome that neither version ever has is no news."""
    return figure.kind == "outcome" and not any(tally.figures[figure].total for tally in total.tallies)


def _label(figure: Figure, referee: Referee) -> str:
    if figure.kind == "player":
        return f"Player {figure.who} (`{referee.plan.players[figure.who - 1]}`) wins"
    if figure.kind in ("measure", "player_measure"):
        whose = f", {'seat' if figure.kind == 'measure' else 'player'} {figure.who}" if figure.who else ""
        return f"Measure `{figure.name}`{whose}"
    if figure.kind in _LABELS:
        return _LABELS[figure.kind].format(**figure._asdict())
    return "Lost by all" if figure == f.LOSSES else figure.name.replace("_", " ").capitalize()


def _difference(figure: Figure, referee: Referee, share: bool, total: Batch, alpha: float) -> Json:
    pairs, unit = total.differences[figure], figure.unit
    before, after = (tally.figures[figure] for tally in total.tallies)
    # Some games lack some figures: a measure, say, if they are unfinished. Pairs would then leave games out.
    if pairs.count >= max(before.count, after.count) or not (before.count and after.count):
        difference, differs = pairs.mean, _differs(pairs, share, alpha)
        interval = paired_share_interval(pairs) if share else mean_interval(pairs)
    else:
        difference, interval = after.mean - before.mean, unpaired_interval(before, after, share)
        differs = min(before.count, after.count) >= _FEWEST and _misses_zero(
            unpaired_interval(before, after, share, alpha)
        )
    small = SMALL_SHARE if share else SMALL_PART * max(abs(before.mean), abs(after.mean))
    if differs:
        verdict = "higher" if difference > 0 else "lower"
    elif interval and max(map(abs, interval)) <= small and pairs.count >= _FEWEST:
        verdict = "same"
    else:
        verdict = "unclear"
    known = figure.kind in COUNTED_IN_BOTH
    return {
        "kind": figure.kind,
        "name": figure.name or None,
        "who": figure.who or None,
        "label": _label(figure, referee),
        "share": share,
        "base": before.mean / unit if before.count or known else None,
        "changed": after.mean / unit if after.count or known else None,
        "difference": difference / unit,
        "interval": interval and [end / unit for end in interval],
        "verdict": verdict,
    }


def _differs(differences: Sums, share: bool, alpha: float) -> bool:
    unequal = differences.nonzero
    if share:  # McNemar's exact test
        return 2 * at_least((unequal + abs(differences.total)) // 2, unequal, 0.5) < alpha
    return unequal >= _FEWEST and _misses_zero(mean_interval(differences, alpha))


def _misses_zero(interval: Interval | None) -> bool:
    return interval is not None and not interval[0] <= 0 <= interval[1]


def amount(value: float, share: bool, signed: bool = False) -> str:
    """A figure as it is written in a sentence or a table. A difference of shares is in points."""
    sign = "+" if signed else ""
    if share:
        return f"{100 * value:+.1f}" if signed else percent(value)
    return f"{value:{sign},.{1 if abs(value) >= 10 else 2}f}"


def _changes(differences: list[Json]) -> list[Json]:
    """The main figures and the designer's own that moved. The details are left to the table."""
    found = []
    for entry in differences:
        if entry["verdict"] in ("higher", "lower") and entry["kind"] not in ("action", "offered", "rule", "choices"):
            share = entry["share"]
            change, low, high = (amount(end, share, True) for end in (entry["difference"], *entry["interval"]))
            message = (
                f"{entry['label']}: {'up' if entry['verdict'] == 'higher' else 'down'} from "
                f"{amount(entry['base'], share)} to {amount(entry['changed'], share)} "
                f"({change}{' points' * share}; 95% interval {low} to {high})."
            )
            found.append({"kind": "difference", "message": message})
    return found


def _faults(before: Json, after: Json) -> list[Json]:
    """Each version's own findings. One that only one version shows may just lack support in the other."""
    return [
        finding | {"message": f"In {letter}: {finding['message']}", "version": version}
        for letter, version, summary in (("A", "base", before), ("B", "changed", after))
        for finding in summary["findings"]
    ]


def _doubts(unclear: list[Json], differences: list[Json], games: int) -> list[Json]:
    if not unclear:
        if any(entry["verdict"] in ("higher", "lower") for entry in differences if entry["kind"] in _HEADLINE):
            return []
        message = (
            f"Who wins and how long it takes hardly change: by at most {100 * SMALL_SHARE:.0f} points "
            f"and {SMALL_PART:.0%}."
        )
        return [{"kind": "no_difference", "message": message}]
    labels = listing([f"“{entry['label']}”" for entry in unclear], "or")
    message = f"{games:,} {'game is' if games == 1 else 'games are'} too few to tell whether {labels} changed."
    # An interval narrows with the root of the number of games.
    widths = [entry["interval"][1] - entry["interval"][0] for entry in unclear if entry["share"]]
    if widths:
        needed = max(2 * games, games * (max(widths) / SMALL_SHARE) ** 2)
        step = 10 ** floor(log10(needed))
        message += (
            f" About {ceil(needed / step) * step:,} games would show a change of {100 * SMALL_SHARE:.0f} points "
            "in a win rate."
        )
    return [{"kind": "too_few_games", "message": message}]
