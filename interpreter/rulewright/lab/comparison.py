"""Two plans on the same seeds: the difference in each figure, and whether the games can tell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from rulewright.lab import figures as f
from rulewright.lab.batches import COUNTED_IN_BOTH, Batch
from rulewright.lab.figures import CountedBy, Figure, FigureKind
from rulewright.lab.findings import Finding, Variant, all_doubts, all_findings, finding
from rulewright.lab.plan import Plan
from rulewright.lab.runner import RunSettings, play
from rulewright.lab.simulator import Simulator
from rulewright.lab.statistics import (
    ALPHA,
    ENOUGH,
    Sums,
    at_least,
    mean_interval,
    misses,
    paired_share_interval,
    round_up,
    unpaired_interval,
    unseen_distance,
)
from rulewright.lab.summary import Json, rounded, summarise
from rulewright.lab.wording import OUTCOME_LABELS, PACE_LABELS, amount, span, too_few
from rulewright.spelling import listing

SMALL_SHARE, SMALL_PART = 0.03, 0.05  # a difference too small to matter: in points, and as a part of a mean
MOVED = ("higher", "lower")
_FEWEST = 20  # games, or pairs that differ; with fewer, a t interval can't be trusted on lopsided figures
_OFF_A_FIXED_CHANGE = 5  # times the change; the most at which the interval of the fewest games still misses zero
_LABELS = {
    "ending": "Ending `{}`",
    "action": "Action `{}`, times a game",
    "offered": "Action `{}`, offers a game",
    "rule": "Rule `{}`, times a game",
    "score": "Score",
    "measure": "Measure `{}`",
}


def compare(base: Plan, changed: Plan, run: RunSettings | None = None) -> Json:
    """Play both plans, and return what `rulewright compare --json` prints."""
    work, total = play(
        [base, changed], run or RunSettings(), [{"version": "base"}, {"version": "changed"}], paired=True
    )
    differences = _differences(work.simulators, total)
    before, after = (
        summarise(one, tally, ALPHA / 2) for one, tally in zip(work.simulators, total.tallies, strict=True)
    )
    versions = [Variant("In A", {"version": "base"}, before), Variant("In B", {"version": "changed"}, after)]
    return {
        "games": total.games,
        "seed": base.seed,
        "findings": [*_changes(differences), *_unmoved(differences, total.games), *all_findings(versions)],
        "doubts": all_doubts(versions),
        "differences": list(differences.values()),
        "base": before,
        "changed": after,
    }


def _is_headline(figure: Figure) -> bool:
    """Who wins, and how long it takes."""
    return figure.kind in (FigureKind.WINS, FigureKind.OUTCOME) or figure in (f.TURNS, f.DECISIONS)


def _is_news(figure: Figure, total: Batch) -> bool:
    """An outcome that neither version ever has is not."""
    return figure.kind != FigureKind.OUTCOME or any(tally.figures[figure].total for tally in total.tallies)


def _differences(simulators: list[Simulator], total: Batch) -> dict[Figure, Json]:
    owners: dict[Figure, list[Simulator]] = {}
    for simulator in simulators:
        for figure in (*simulator.figures, *simulator.scores):
            owners.setdefault(figure, []).append(simulator)
    figures = [figure for figure in owners if total.differences[figure].count and _is_news(figure, total)]
    # Half of the chance of a false alarm goes to the few main figures, and half to the many details.
    peers = Counter(map(_is_headline, figures))
    differences = {}
    for figure in sorted(figures, key=lambda figure: list(FigureKind).index(figure.kind)):
        is_share = all(simulator.is_share(figure) for simulator in owners[figure])
        differences[figure] = {
            "kind": figure.kind.value,
            "name": figure.name or None,
            "by": figure.by or None,
            "seat": figure.seat or None,
            "label": _label(figure, owners[figure][0].plan),
            "is_share": is_share,
            **rounded(_difference(figure, is_share, total, ALPHA / 2 / peers[_is_headline(figure)])),
        }
    return differences


def _label(figure: Figure, plan: Plan) -> str:
    if figure.kind == FigureKind.WINS and figure.by == CountedBy.PLAYER:
        return f"Player {figure.seat} (`{plan.players[figure.seat - 1]}`) wins"
    if figure.kind == FigureKind.WINS:
        return f"Seat {figure.seat} wins"
    if figure.kind not in _LABELS:
        return (OUTCOME_LABELS | PACE_LABELS)[figure.name]
    label = _LABELS[figure.kind].format(figure.name)
    return f"{label}, {figure.by} {figure.seat}" if figure.by else label


def _difference(figure: Figure, is_share: bool, total: Batch, alpha: float) -> Json:
    pairs, unit = total.differences[figure], figure.unit
    before, after = (tally.figures[figure] for tally in total.tallies)
    size = max(abs(before.mean), abs(after.mean))
    # Some games lack some figures: a measure, say, if they are unfinished. Pairs would then leave games out.
    if pairs.count >= max(before.count, after.count) or not (before.count and after.count):
        games, difference, differs = pairs.count, pairs.mean, _differs(pairs, is_share, alpha)
        unseen = unseen_distance(size, games, unit)
        if differs:  # if by one amount in every game, then the way that it goes is not in doubt, though its size is
            unseen = min(unseen, _OFF_A_FIXED_CHANGE * abs(difference))
        interval = paired_share_interval(pairs) if is_share else mean_interval(pairs, unseen=unseen)
    else:
        games, difference = min(before.count, after.count), after.mean - before.mean
        interval = unpaired_interval(before, after, is_share, unit=unit)
        differs = games >= _FEWEST and misses(unpaired_interval(before, after, is_share, alpha, unit), 0)
    if differs:
        verdict = "higher" if difference > 0 else "lower"
    elif interval and max(map(abs, interval)) / unit <= _small(is_share, size / unit) and games >= ENOUGH:
        verdict = "same"
    else:
        verdict = "unclear"
    known = figure.kind in COUNTED_IN_BOTH
    return {
        "base": before.mean / unit if before.count or known else None,
        "changed": after.mean / unit if after.count or known else None,
        "difference": difference / unit,
        "interval": interval and [end / unit for end in interval],
        "verdict": verdict,
        "varies": bool(pairs.unusual),
    }


def _small(is_share: bool, size: float) -> float:
    """The greatest difference that doesn't matter. What happens less than once a game is much like a share."""
    return SMALL_SHARE if is_share else max(SMALL_PART * size, SMALL_SHARE)


def _differs(differences: Sums, is_share: bool, alpha: float) -> bool:
    unequal = differences.nonzero
    if is_share:  # McNemar's exact test
        return 2 * at_least((unequal + abs(differences.total)) // 2, unequal, 0.5) < alpha
    return unequal >= _FEWEST and (not differences.unusual or misses(mean_interval(differences, alpha), 0))


def _changes(differences: dict[Figure, Json]) -> Iterator[Finding]:
    """The main figures and the designer's own that moved. The details are left to the table."""
    for figure, entry in differences.items():
        is_detail = figure.kind in (FigureKind.ACTION, FigureKind.OFFERED, FigureKind.RULE) or figure in f.RATIOS
        if entry["verdict"] in MOVED and not is_detail:
            is_share = entry["is_share"]
            change = amount(entry["difference"], is_share, True) + (" points" if is_share else "")
            message = (
                f"{entry['label']}: {'up' if entry['verdict'] == 'higher' else 'down'} from "
                f"{amount(entry['base'], is_share)} to {amount(entry['changed'], is_share)} "
                f"({change}; 95% interval {span(entry['interval'], is_share, True)})."
            )
            yield finding("difference", message, figure=entry)


def _unmoved(differences: dict[Figure, Json], games: int) -> Iterator[Finding]:
    """What to say of the main figures that are not shown to have moved."""
    headlines = [entry for figure, entry in differences.items() if _is_headline(figure)]
    if all(entry["verdict"] == "same" for entry in headlines):
        message = (
            f"Who wins and how long it takes hardly change: by at most {100 * SMALL_SHARE:.0f} points and "
            f"{SMALL_PART:.0%}. A change to fewer than one game in {games // 3:,} may not have come up."
        )
        yield finding("no_difference", message)
    elif unclear := [entry for entry in headlines if entry["verdict"] == "unclear"]:
        labels = listing([f"“{entry['label']}”" for entry in unclear], "or")
        if shares := [entry for entry in unclear if entry["is_share"]]:
            unclear, change = shares, f"{100 * SMALL_SHARE:.0f} points in a win rate"
        else:
            change = f"{SMALL_PART:.0%} in length"
        needed = round_up(max(2 * games, ENOUGH, *(_games_needed(entry, games) for entry in unclear)))
        message = f"{too_few(games)} to tell whether {labels} changed."
        message += f" About {needed:,} games would show a change of {change}."
        yield finding("too_few_games", message, games_needed=needed)


def _games_needed(entry: Json, games: int) -> float:
    """At how many its interval would be as narrow as a small difference. It narrows with their root."""
    if not (entry["is_share"] or entry["varies"]):
        return ENOUGH
    low, high = entry["interval"] or (0, 0)
    small = _small(entry["is_share"], max(abs(entry["base"] or 0), abs(entry["changed"] or 0)))
    return float(games * ((high - low) / small) ** 2)
