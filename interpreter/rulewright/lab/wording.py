"""How figures are named and written, in the findings and in the reports alike."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.lab.statistics import share_interval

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


def amount(value: float, is_share: bool, signed: bool = False) -> str:
    """A figure as it is written in a sentence or a table. A difference of shares is in points."""
    if is_share:
        return f"{100 * value:+.1f}" if signed else percent(value)
    sign, decimals = "+" if signed else "", 1 if abs(value) >= 10 else 2
    return f"{value:{sign},.{decimals}f}"


def of_games(hits: int, games: int, noun: str = "games") -> str:
    low, high = share_interval(hits, games)
    return f"{hits:,} of {games:,} {noun} ({percent(hits / games)}; 95% interval {percent(low)} to {percent(high)})"


def too_few(games: int) -> str:
    return "1 game is too few" if games == 1 else f"{games:,} games are too few"


def spelt(value: object) -> str:
    """An option's value, as `--set` takes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def spelt_setting(setting: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={spelt(value)}" for name, value in setting.items())
