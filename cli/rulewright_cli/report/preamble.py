"""What every report opens with: how the games were played, the findings, and the notes."""

from collections.abc import Sequence

from rulewright.lab.summary import Json

_MOST_DOUBTS = 10


def findings_of(results: Json) -> list[tuple[str, str]]:
    return [(finding["kind"], finding["message"]) for finding in results["findings"]]


def doubts_of(results: Json) -> list[str]:
    """A long sweep has many, so those that the fewest games would settle come first."""
    doubts = results["doubts"]
    if len(doubts) <= _MOST_DOUBTS:
        return [doubt["message"] for doubt in doubts]
    first = sorted(doubts, key=lambda doubt: doubt["evidence"]["games_needed"] or 0)[: _MOST_DOUBTS - 1]
    return [*(doubt["message"] for doubt in first), f"There are {len(doubts) - len(first)} more, which `--json` lists."]


def setting_of(summaries: Sequence[Json]) -> str:
    """The seed, the position and the players, which all the versions of a run share."""
    first = summaries[0]
    names = _players(first)
    # Tables can differ in size only if one bot has every seat.
    players = ", ".join(names) if all(_players(one) == names for one in summaries) else f"{names[0]} in every seat"
    start = f", from the position {first['position']}" if first["position"] else ""
    rotating = ", moving round the table" if "players" in first else ""
    return f"seed {first['seed']}{start}. Players: {players}{rotating}.{_decks(summaries)}"


def _decks(summaries: Sequence[Json]) -> str:
    lists = [summary.get("decks") for summary in summaries]
    if not lists[0] or any(other != lists[0] for other in lists):
        return ""
    return f" Decks: {', '.join(lists[0])}{', staying in their seats' * ('players' in summaries[0])}."


def notes_of(results: Json, summaries: Sequence[Json]) -> list[str]:
    """The notes that hold for every version, and what to try next."""
    first = summaries[0]
    notes = [note for note in first["notes"] if all(note in one["notes"] for one in summaries)]
    notes = [note for note in notes if not any(note in doubt["message"] for doubt in results["doubts"])]
    if set(_players(first)) == {"random"}:
        same_size = all(len(one["seats"]) == len(first["seats"]) for one in summaries)
        better = f"`--seats {','.join(['greedy'] * len(first['seats']))}`" if same_size else "`greedy`"
        notes.append(f"Every seat played at random, and better players may play quite a different game. Try {better}.")
    if any("game" in finding["evidence"] for finding in (*results["findings"], *results["doubts"])):
        notes.append(
            f"To see game N again, run `simulate` with the same settings and `--seed {first['seed']} --game N`."
        )
    return notes


def _players(summary: Json) -> list[str]:
    return [entry["player"] for entry in summary["seats"]]
