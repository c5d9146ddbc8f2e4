"""What the rates of a run of matchups show, and what they leave open, in sentences."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.lab.comparison import MOVED, SMALL_SHARE
from rulewright.lab.findings import Finding, finding
from rulewright.lab.outcomes import TOO_OFTEN
from rulewright.lab.statistics import ALPHA, ENOUGH, misses, round_up, z_value
from rulewright.lab.summary import Json
from rulewright.lab.wording import percent, seats_named, span, too_few
from rulewright.spelling import listing

_MANY_DRAWS = 0.2  # of games
_MOST_NAMED = 3  # pairs in one sentence
_WITHIN = f"within {100 * SMALL_SHARE:.0f} points"


def findings_in(results: Json) -> list[Finding]:
    return [*_errors(results), *_decks(results), *_pairs(results), *_seats(results), *_undecided(results)]


def _rate(entry: Json) -> str:
    return f"{percent(entry['win_rate'])} (95% interval {span(entry['interval'], True)})"


def _figures(entry: Json) -> Json:
    return {key: entry[key] for key in ("win_rate", "interval")}


def _at(table: Json) -> str:
    return listing([f"`{deck}`" for deck in table["decks"]])


def _errors(results: Json) -> Iterator[Finding]:
    """Each place in the rules once, at however many tables it fails."""
    places: dict[tuple[str, int], list[tuple[Json, Json]]] = {}
    for table in results["tables"]:
        for failure in table["failures"]:
            places.setdefault((failure["problem"]["file"], failure["problem"]["line"]), []).append((table, failure))
    for (file, line), found in places.items():
        (table, first), games = found[0], sum(failure["games"] for _, failure in found)
        problem = first["problem"]
        message = (
            f"A rule fails in {games:,} of {results['total_games']:,} games, such as game {first['game']} with "
            f"{_at(table)}, at {file}:{line}: {problem['message']} {problem['hint']}"
        )
        yield finding(
            "rule_error", message.rstrip(), games=games, game=first["game"], decks=table["decks"], problem=problem
        )


def _decks(results: Json) -> Iterator[Finding]:
    """Only the two ends, as one strong deck puts all the others below even. With two decks, the pair says it all."""
    ranked = sorted(results["decks"], key=lambda deck: deck["win_rate"])
    for deck, verdict, kind, place in (
        (ranked[-1], "higher", "strong_deck", "best"),
        (ranked[0], "lower", "weak_deck", "worst"),
    ):
        if len(ranked) > 2 and deck["verdict"] == verdict:
            message = f"`{deck['label']}` did {place}: against the other decks, its win rate is {_rate(deck)}."
            yield finding(kind, message, name=deck["label"], **_figures(deck))


def _pairs(results: Json) -> Iterator[Finding]:
    for deck in sorted(results["decks"], key=lambda deck: -deck["win_rate"]):
        won = [pair for pair in results["pairs"] if pair["deck"] == deck["label"] and pair["verdict"] == "higher"]
        if won:
            rates = [percent(pair["win_rate"]) for pair in won] if len(won) > 1 else [_rate(won[0])]
            beaten = listing([f"`{pair['against']}`" for pair in won])
            message = f"With the seats evened out, `{deck['label']}` beats {beaten}, at {listing(rates)}."
            yield finding("better_deck", message, name=deck["label"], against=[pair["against"] for pair in won])
    if even := _with_verdict(results, "even"):
        message = f"Evenly matched, {_WITHIN}: {_named(even)}."
        yield finding("even_decks", message, pairs=[[pair["deck"], pair["against"]] for pair in even])


def _with_verdict(results: Json, verdict: str) -> list[Json]:
    """Each pair once."""
    order = [deck["label"] for deck in results["decks"]]
    pairs = (pair for pair in results["pairs"] if order.index(pair["deck"]) < order.index(pair["against"]))
    return [pair for pair in pairs if pair["verdict"] == verdict]


def _named(pairs: list[Json]) -> str:
    names = [f"`{pair['deck']}` against `{pair['against']}`" for pair in pairs]
    more = len(names) - _MOST_NAMED
    return listing(names if more < 2 else [*names[:_MOST_NAMED], f"{more} more pairs"])


def _seats(results: Json) -> Iterator[Finding]:
    sides = results["sides"]
    has_own_players = len(set(results["players"])) > 1 and not results["rotate"]
    for side in sides:
        # Of two sides, one's loss is the other's gain.
        if side["verdict"] == "higher" or (side["verdict"] == "lower" and len(sides) > 2):
            kind, state = (
                ("seat_advantage", "an advantage")
                if side["verdict"] == "higher"
                else ("seat_disadvantage", "a handicap")
            )
            message = (
                f"{seats_named(side['seats'])} has {state} of its own: where all have the same deck, its win rate is "
                f"{_rate(side)}, and {percent(1 / len(sides))} would be even."
            )
            message += " That may be its bot and not the seat; `--rotate` would tell." if has_own_players else ""
            yield finding(kind, message, seats=side["seats"], **_figures(side))
    if all(side["verdict"] == "even" for side in sides):
        yield finding("even_seats", f"The seats are even, {_WITHIN}, where all have the same deck.")


def _undecided(results: Json) -> Iterator[Finding]:
    tables, games = results["tables"], results["total_games"]
    if (stalled := sum(table["unfinished"] for table in tables)) > TOO_OFTEN * games:
        worst = max(tables, key=lambda table: table["unfinished"])
        message = (
            f"{stalled:,} of {games:,} games reached the limit, such as game {worst['first_unfinished']} with "
            f"{_at(worst)}. They count as draws, which pulls the rates toward even."
        )
        yield finding("stalls", message, games=stalled, game=worst["first_unfinished"], decks=worst["decks"])
    met = sum(deck["wins"] + deck["losses"] + deck["draws"] for deck in results["decks"]) // 2
    drawn = sum(deck["draws"] for deck in results["decks"]) // 2
    cut_short = sum(table["unfinished"] + table["errors"] for table in tables if len(set(table["decks"])) > 1)
    if drawn - cut_short > _MANY_DRAWS * met:
        message = (
            f"{drawn - cut_short:,} of the {met:,} games between two decks were won by neither or by both. "
            "Each counts as half a win, which pulls the rates toward even."
        )
        yield finding("many_draws", message, games=drawn - cut_short)


def doubts_in(results: Json) -> list[Finding]:
    games, doubts = results["games"], []
    pairs = _with_verdict(results, "unclear")
    sides = [side for side in results["sides"] if side["verdict"] == "unclear"]
    if any(side["verdict"] in MOVED for side in results["sides"]):
        sides = []
    for unclear, question, even in (
        (pairs, f"which is the better deck in {_named(pairs) if pairs else ''}", 0.5),
        (sides, "whether any seat has an advantage", 1 / len(results["sides"])),
    ):
        if needed := max((_games_needed(entry, games, even) for entry in unclear), default=0):
            message = f"Can't tell {question}: {too_few(games)}. About {needed:,} at each table should tell."
            doubts.append(finding("too_few_games", message, games_needed=needed))
        elif unclear:
            message = f"Can't tell {question}, as too many of the games failed or reached the limit."
            doubts.append(finding("too_few_finished", message, games_needed=None))
    return doubts


def _games_needed(entry: Json, games: int, even: float) -> int:
    """At how many an interval is so narrow that it must lie near even, or well clear of it. 0 if it is near already."""
    low, high = entry["interval"]
    if games >= ENOUGH and not any(misses((even - SMALL_SHARE, even + SMALL_SHARE), end) for end in (low, high)):
        return 0
    reach, stricter = (high - low) / 2, z_value(ALPHA / 30) / z_value(ALPHA)
    return round_up(max(2 * games, ENOUGH, games * (reach * (1 + stricter) / SMALL_SHARE) ** 2))
