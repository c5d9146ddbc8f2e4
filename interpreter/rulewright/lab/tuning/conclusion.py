"""Says what a run of `tune` found, as JSON-ready data."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf

from rulewright.lab.plan import Plan
from rulewright.lab.simulator import Simulator
from rulewright.lab.statistics import round_up
from rulewright.lab.summary import Json, rounded, summarise
from rulewright.lab.tuning.aims import Aim, AimEstimate, AimVerdict
from rulewright.lab.tuning.candidates import RULED_OUT, TriedSetting
from rulewright.lab.tuning.halving import HalvingSearch
from rulewright.lab.tuning.parameters import TunedParameter
from rulewright.lab.wording import spelt, spelt_setting
from rulewright.runtime.interface import checked_of
from rulewright.spelling import listing

# What may be wrong with a game that meets its aims.
_SIDE_EFFECTS = ("rule_error", "stalls", "quick_wins", "never_won", "seldom_won")
_FEWEST_TO_FORESEE = 16  # games


@dataclass
class TuningRun:
    """All that is known when the games stop."""

    parameters: Sequence[TunedParameter]
    search: HalvingSearch
    fresh: Mapping[TriedSetting, TriedSetting]  # for a setting, its games on fresh seeds
    notes: list[str]
    seconds: float = 0.0
    is_search_over: bool = False
    is_stopped: bool = False
    failure: str | None = None

    def believed(self, setting: TriedSetting) -> TriedSetting:
        """Its games on fresh seeds, if there was time for any."""
        fresh = self.fresh.get(setting)
        return fresh if fresh and fresh.games else setting


def minutes_said(seconds: float) -> str:
    minutes = round_up(max(1.0, seconds / 60))
    return "1 minute" if minutes == 1 else f"{minutes:,} minutes"


def conclusion_of(run: TuningRun, plan: Plan, plan_of: Callable[[TriedSetting], Plan | None]) -> Json:
    search, game = run.search, plan.game
    best = search.best
    before, after = run.believed(search.unchanged), run.believed(best)
    verdicts = [_verdict(aim, after) for aim in best.aims]
    verdict = max(verdicts, key=list(AimVerdict).index)
    if (verdict is AimVerdict.MET and after is best) or (verdict is AimVerdict.MISSED and _is_open(run)):
        verdict = AimVerdict.UNCLEAR
    harm = search.harm_of(after) if after.changes else None
    verdict = AimVerdict.MISSED if harm else verdict
    before_summary, after_summary = (_summary(setting, plan_of) for setting in (before, after))
    tried = sorted(search.tried.values(), key=lambda one: one.places)
    results: Json = rounded(
        {
            "best": _values(run, best),
            "met": verdict is AimVerdict.MET,
            "verdict": verdict,
            "message": _message(run, verdict, harm),
            "changes": [
                {"name": one.name, "from": one.current, "to": best.changes[one.name]}
                for one in run.parameters
                if one.name in best.changes
            ],
            "aims": [_aim_json(aim, own, before, after) for aim, own in zip(best.aims, verdicts, strict=True)],
            "fresh_games": 0 if after is best else after.games,
            "games": sum(one.games for one in {*tried, search.unchanged, *run.fresh.values()}),
            "stopped": run.is_stopped,
            "failure": run.failure,
            "ruleset": {"id": game.id, "name": game.name, "version": game.version},
            "house_rules": [layer.id for layer in checked_of(game).assembly.layers[1:] if layer.path],
            "position": plan.position_name,
            "seed": plan.seed,
            "seats": plan.players,
            "settings": search.proposer.count,
            "tried": [_tried_json(run, one) for one in tried if one.games or one.refusal],
            "findings": [one for one in (after_summary or {}).get("findings", ()) if one["kind"] in _SIDE_EFFECTS],
            "notes": [*_advice(run, verdict), *run.notes, *_remarks(run, plan)],
        }
    )
    return results | {"before": before_summary, "after": after_summary}


def _verdict(aim: Aim, setting: TriedSetting) -> AimVerdict:
    return max((one.verdict(setting.games) for one in aim.estimates(setting.tally)), key=list(AimVerdict).index)


def _is_open(run: TuningRun) -> bool:
    """Whether the time ran out while some setting might still have met the aims."""
    others = (one for one in run.search.tried.values() if one is not run.search.best and not one.refusal)
    return not run.is_search_over and any(one.may_meet and not run.search.harm_of(one) for one in others)


def _summary(setting: TriedSetting, plan_of: Callable[[TriedSetting], Plan | None]) -> Json | None:
    plan = plan_of(setting) if setting.games else None
    return summarise(Simulator(plan), setting.tally) if plan else None


def _values(run: TuningRun, setting: TriedSetting) -> Json:
    return {one.name: one.values[at] for one, at in zip(run.parameters, setting.places, strict=True)}


def _estimate_json(estimate: AimEstimate, games: int) -> Json:
    return {"value": estimate.value, "interval": None if estimate.value is None else estimate.interval, "games": games}


def _aim_json(aim: Aim, verdict: AimVerdict, before: TriedSetting, after: TriedSetting) -> Json:
    figures = [
        {
            "label": new.label,
            "is_share": aim.is_share,
            "wanted": [None if abs(end) == inf else end for end in new.wanted[:2]],
            "before": _estimate_json(old, before.games),
            "after": _estimate_json(new, after.games),
        }
        for old, new in zip(aim.estimates(before.tally), aim.estimates(after.tally), strict=True)
    ]
    return {"aim": aim.text, "verdict": verdict, "figures": figures}


def _tried_json(run: TuningRun, setting: TriedSetting) -> Json:
    return {
        "values": _values(run, setting),
        "games": setting.games,
        "figures": [_estimate_json(one, setting.games) for one in setting.estimates],
        "miss": None if setting.miss() == inf else setting.miss(),
        "ruled_out": setting.refusal or run.search.harm_of(setting),
    }


# Sentences


def _change_said(run: TuningRun) -> str:
    changes = run.search.best.changes
    said = [
        f"`{one.name}` at {spelt(changes[one.name])}{'' if one.current is None else f' (now {spelt(one.current)})'}"
        for one in run.parameters
        if one.name in changes
    ]
    return listing(said) or "the game as it stands"


def _message(run: TuningRun, verdict: AimVerdict, harm: str | None) -> str:
    search, change = run.search, _change_said(run)
    the_aims, are = ("the aim", "is") if len(search.best.aims) == 1 else ("the aims", "are")
    if harm:
        return f"No sound way to meet {the_aims} was found: with {change}, {harm}."
    if verdict is AimVerdict.MET and search.best.changes:
        return f"{the_aims.capitalize()} {are} met with {change}."
    if verdict is AimVerdict.MET:
        return f"The game meets {the_aims} as it stands, so nothing needs to change."
    tried, count = sum(bool(one.games or one.refusal) for one in search.tried.values()), search.proposer.count
    if verdict is AimVerdict.MISSED and tried == count:
        return f"{the_aims.capitalize()} can't be met with any of these values. The nearest is {change}."
    if verdict is AimVerdict.MISSED:
        none = f"None of the {tried:,} settings that were tried, of {count:,}, meets {the_aims}."
        return f"{none} The nearest is {change}."
    if run.is_stopped:
        return f"The run was stopped before it could tell whether {the_aims} {are} met. The best so far is {change}."
    if run.believed(search.best).games < _FEWEST_TO_FORESEE:  # the time went on starting up, and says nothing of play
        return f"The time ran out before enough games were played to tell whether {the_aims} can be met. Give it more."
    if (seconds := _seconds_to_tell(run)) is None:
        return f"The best is {change}, which is too near the edge of {the_aims} to call met."
    wait = minutes_said(seconds)
    return f"Can't tell yet whether {the_aims} can be met. The best so far is {change}. About {wait} would tell."


def _seconds_to_tell(run: TuningRun) -> float | None:
    """None if the intervals are narrow already, and more games would only split hairs."""
    estimates = [one for one in run.believed(run.search.best).estimates if one.value is not None]
    # An interval as wide as a margin is enough.
    widest = max(((one.interval[1] - one.interval[0]) / one.wanted.margin for one in estimates), default=10.0)
    return None if run.is_search_over and widest <= 1 else run.seconds * max(2.0, widest**2)


def _advice(run: TuningRun, verdict: AimVerdict) -> Iterator[str]:
    search = run.search
    best, after = search.best, run.believed(search.best)
    if verdict is AimVerdict.MET:
        if not all(one.is_settled for one in after.estimates):
            yield "An interval reaches a little past its aim, so the true figure may lie just outside."
        if not run.is_search_over and best.changes:
            yield "The search was cut short, so a smaller change may do too."
    elif verdict is AimVerdict.MISSED:
        for one, at in zip(run.parameters, best.places, strict=True):
            if one.is_ordered and len(one.values) > 1 and one.is_change(at) and at in (0, len(one.values) - 1):
                yield f"The nearest has `{one.name}` at the end of its range, so a wider range may do better."
        for aim in best.aims if len(best.aims) > 1 else ():
            alone = next((one for one in search.playable if _verdict(aim, one) is AimVerdict.MET), None)
            if alone and any(one.outside(RULED_OUT) for one in aim.estimates(after.tally)):
                yield f"`{aim.text}` alone seems to be met by {spelt_setting(_values(run, alone))}."


def _remarks(run: TuningRun, plan: Plan) -> Iterator[str]:
    search = run.search
    reasons: dict[str, list[TriedSetting]] = {}
    for setting in search.tried.values():
        if reason := "the rules refuse it" if setting.refusal else search.harm_of(setting):
            reasons.setdefault(reason, []).append(setting)
    for reason, (first, *others) in reasons.items():
        more = f" So were {len(others):,} more." if len(others) > 1 else " So was one more." * len(others)
        yield f"{spelt_setting(first.changes)} was ruled out, as {reason}.{more} {first.refusal or ''}".strip()
    for axis, parameter in enumerate(run.parameters):
        if _has_no_effect(search, axis):
            yield (
                f"No value of `{parameter.name}` made any difference to these games. It may matter too seldom, "
                "or a position, a house rule or a row's own value may take its place."
            )
    is_about_seats = any(aim.text.strip().lower().startswith("even") for aim in search.best.aims)
    if is_about_seats and len(set(plan.players)) > 1 and not plan.rotate:
        yield "The players differ and keep their seats, so `even` has sought a handicap for them. `--rotate` wouldn't."


def _has_no_effect(search: HalvingSearch, axis: int) -> bool:
    """Whether settings that differ only there, and have had the same games, always gave the very same figures."""
    alike: dict[object, list[TriedSetting]] = {}
    for places, setting in search.tried.items():
        if setting.games:
            alike.setdefault((places[:axis], places[axis + 1 :], setting.games), []).append(setting)
    pairs = [(first, other) for first, *others in alike.values() for other in others]
    return bool(pairs) and all(_sums_of(first) == _sums_of(other) for first, other in pairs)


def _sums_of(setting: TriedSetting) -> object:
    return {figure: sums for figure, sums in setting.tally.figures.items() if sums.count}
