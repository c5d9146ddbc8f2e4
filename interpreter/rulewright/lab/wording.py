"""How figures are named and written, in the findings and in the reports alike."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rulewright.lab.statistics import Interval, share_interval
from rulewright.spelling import listing

OUTCOME_LABELS = {"draws": "Draws", "losses": "Lost by all", "unfinished": "Unfinished", "errors": "Errors"}
PACE_LABELS = {
    "turns": "Turns",
    "decisions": "Decisions",
    "choices_a_turn": "Real choices a turn",
    "moves_a_decision": "Legal moves a decision",
    "lead_changes": "Lead changes",
    "comebacks": "Comebacks",
}


def percent(share: float) -> str:
    return f"{share:.1%}"


def amount(value: float, is_share: bool, signed: bool = False, more_decimals: int = 0) -> str:
    """A figure as it is written in a sentence or a table. A difference of shares is in points."""
    decimals = more_decimals + (1 if is_share or abs(value) >= 10 else 2)
    if is_share:
        return f"{100 * value:+.{decimals}f}" if signed else f"{value:.{decimals}%}"
    return f"{value:{'+' if signed else ''},.{decimals}f}"


def span(interval: Sequence[float], is_share: bool, signed: bool = False) -> str:
    """An interval, with enough decimals that it doesn't seem to have no width."""
    for more_decimals in range(6):
        low, high = (amount(end, is_share, signed, more_decimals) for end in interval)
        if float(low.replace(",", "").rstrip("%")) != float(high.replace(",", "").rstrip("%")):
            break
    return f"{low} to {high}"


def of_games(hits: int, games: int, noun: str = "games", interval: Interval | None = None) -> str:
    ends = span(interval or share_interval(hits, games), True)
    return f"{hits:,} of {games:,} {noun} ({percent(hits / games)}; 95% interval {ends})"


def seats_named(seats: Sequence[int]) -> str:
    return f"Seat {seats[0]}" if len(seats) == 1 else f"The team in seats {listing([str(seat) for seat in seats])}"


def too_few(games: int) -> str:
    return "1 game is too few" if games == 1 else f"{games:,} games are too few"


def spelt(value: object) -> str:
    """An option's value, as `--set` takes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def spelt_setting(setting: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={spelt(value)}" for name, value in setting.items())
