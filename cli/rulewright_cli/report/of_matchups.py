"""The report of `matchups`."""

from collections.abc import Callable

from rulewright.lab.comparison import MOVED
from rulewright.lab.summary import Json
from rulewright.lab.wording import seats_named
from rulewright_cli.output import counted
from rulewright_cli.report.document import (
    INTERVAL,
    Chart,
    ChartKind,
    ChartPoint,
    Document,
    ReportSection,
    ReportTable,
    between,
    number,
)
from rulewright_cli.report.preamble import doubts_of, findings_of

_OF_DECKS = {"higher": "stronger", "lower": "weaker", "even": "even", "unclear": "can't tell"}
_OF_SEATS = _OF_DECKS | {"higher": "advantage", "lower": "handicap"}
_FULL_TINT = 0.3  # this far from even
Cell = tuple[str, float | None]  # its text, and how far it is above even


def describe(title: str, results: Json) -> Document:
    decks = sorted(results["decks"], key=lambda deck: -deck["win_rate"])
    labels = [deck["label"] for deck in decks]
    pairs = {(pair["deck"], pair["against"]): pair for pair in results["pairs"]}
    sections = [_overall(decks), _matrix(labels, pairs, results), _seats(labels, pairs, results)]
    if len(decks) > 2:
        sections.append(_pairs(labels, pairs))
    start = f", from the position {results['position']}" if results["position"] else ""
    facts = (
        f"{counted(len(decks), 'deck')} at {counted(len(results['tables']), 'table')}, "
        f"{counted(results['games'], 'game')} each, seed {results['seed']}{start}. "
        f"Players: {', '.join(results['players'])}{', moving round the table' if results['rotate'] else ''}."
    )
    heading = f"Matchups in {title}"
    return Document(heading, facts, findings_of(results), doubts_of(results), "", _notes(results), sections)


def _notes(results: Json) -> list[str]:
    notes = []
    if set(results["players"]) == {"random"}:
        better = ",".join(["greedy"] * len(results["players"]))
        notes.append(f"Every seat played at random, which sells short a deck that takes skill. Try `--seats {better}`.")
    if any("game" in finding["evidence"] for finding in results["findings"]):
        again = f"`--seed {results['seed']} --game N`"
        notes.append(f"To see game N again, run `simulate` with the same settings, those `--decks` and {again}.")
    return notes


def _record(entry: Json) -> list[str]:
    return [f"{entry[key]:,}" for key in ("wins", "losses", "draws")]


def _judged(entry: Json, verdicts: dict[str, str]) -> list[str]:
    return [number(entry["win_rate"], True), between(entry["interval"], True), verdicts[entry["verdict"]]]


def _overall(decks: list[Json]) -> ReportSection:
    rows = [[deck["label"], *_judged(deck, _OF_DECKS), *_record(deck)] for deck in decks]
    points = [ChartPoint(one["label"], one["win_rate"], one["interval"], one["verdict"] in MOVED) for one in decks]
    key = "Orange marks a rate that luck doesn't explain." if any(point.stands_out for point in points) else ""
    chart = Chart(ChartKind.DOTS, "Win rate against the other decks", {"": points}, is_share=True, mark=0.5, key=key)
    text = "Each deck has each seat equally often. A draw counts as half a win, so 50% is even."
    table = ReportTable(["Deck", "Win rate", INTERVAL, "Verdict", "Won", "Lost", "Drawn"], rows)
    return ReportSection("The decks", text, [chart], [table])


def _grid(corner: str, labels: list[str], cell: Callable[[str, str], Cell]) -> ReportTable:
    cells = [[cell(deck, other) for other in labels] for deck in labels]
    rows = [[deck, *(text for text, _ in row)] for deck, row in zip(labels, cells, strict=True)]
    tints = {
        (row, column): max(-1.0, min(1.0, above / _FULL_TINT))
        for row, line in enumerate(cells)
        for column, (_, above) in enumerate(line, 1)
        if above is not None
    }
    return ReportTable([corner, *labels], rows, tints=tints)


def _matrix(labels: list[str], pairs: dict[tuple[str, str], Json], results: Json) -> ReportSection:
    def cell(deck: str, other: str) -> Cell:
        if deck == other:
            return "-", None
        pair = pairs[deck, other]
        is_unclear = pair["verdict"] == "unclear"
        return "?" * is_unclear + number(pair["win_rate"], True), None if is_unclear else pair["win_rate"] - 0.5

    text = "The row's win rate against the column, over all their seatings, so that the seat has no part in it."
    if len(results["sides"]) > 2:
        text += " Each of the two takes each side in turn, while the other has all the rest."
    if any(pair["verdict"] == "unclear" for pair in pairs.values()):
        text += " A ? marks a rate that these games can't tell from even."
    return ReportSection("Deck against deck", text, tables=[_grid("Deck", labels, cell)])


def _seats(labels: list[str], pairs: dict[tuple[str, str], Json], results: Json) -> ReportSection:
    sides = results["sides"]
    rows = [[seats_named(side["seats"]), *_judged(side, _OF_SEATS)] for side in sides]
    tables = [ReportTable(["With the same deck", "Win rate", INTERVAL, "Verdict"], rows)]
    text = "The seat's own advantage comes from games in which all have the same deck."
    if len(sides) == 2:
        first, second = (seats_named(side["seats"]) for side in sides)
        mirrors = {table["decks"][0]: table for table in results["tables"] if len(set(table["decks"])) == 1}

        def cell(deck: str, other: str) -> Cell:
            if deck == other:
                own, theirs = (mirrors[deck]["wins"][side["seats"][0] - 1] for side in sides)
                rate = 0.5 + (own - theirs) / results["games"] / 2
            else:
                rate = pairs[deck, other]["by_side"][0]
            return number(rate, True), rate - 0.5

        text += f" In the grid, {first} has the row's deck and {second} the column's, and the rate is the row's."
        tables.append(_grid(f"{first} has", labels, cell))
    return ReportSection("The seats", text, tables=tables)


def _pairs(labels: list[str], pairs: dict[tuple[str, str], Json]) -> ReportSection:
    ordered = (pairs[deck, other] for at, deck in enumerate(labels) for other in labels[at + 1 :])
    rows = [[pair["deck"], pair["against"], *_judged(pair, _OF_DECKS), *_record(pair)] for pair in ordered]
    table = ReportTable(["Deck", "Against", "Win rate", INTERVAL, "Verdict", "Won", "Lost", "Drawn"], rows, names=2)
    return ReportSection("Each pair", "The games of one seed count as one trial.", tables=[table])
