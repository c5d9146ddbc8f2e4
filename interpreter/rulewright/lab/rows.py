"""One row a game, for a spreadsheet."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TextIO

from rulewright.lab.columns import ABSENT, PlayedGames
from rulewright.lab.figures import CountedBy, Figure, FigureKind
from rulewright.lab.plan import Plan
from rulewright.lab.simulator import Simulator
from rulewright.lab.wording import spelt

Row = dict[str, str | float]

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f]")


def rows_of(plan: Plan, games: PlayedGames) -> Iterator[Row]:
    columns = games.columns
    shown = [(_heading(figure), at, figure.unit) for figure, at in columns.of_figure.items() if _has_column(figure)]
    for number, cells in zip(games.numbers, games.rows(), strict=True):
        row: Row = {"game": number, "seed": plan.seed_of(number)}
        row |= {f"seat_{seat}": plan.players[who] for seat, who in enumerate(plan.seating(number), 1)}
        if number in games.errors:
            row |= {"outcome": "error", "error": str(games.errors[number])}
        else:
            winners = [str(seat) for seat in plan.seats if cells[columns.wins + seat - 1]]
            others = {"unfinished": columns.unfinished, "loss": columns.losses}
            outcome = next((name for name, at in others.items() if cells[at]), "win" if winners else "draw")
            row |= {"outcome": outcome, "ending": columns.ending_names[cells[columns.ending]]}
            row["winners"] = " ".join(winners)
        for heading, at, unit in shown:
            if cells[at] != ABSENT:
                row[heading] = cells[at] if unit == 1 else cells[at] / unit
        yield row


def _has_column(figure: Figure) -> bool:
    """The others follow from the seating, the outcome, the ending and the winners."""
    return figure.kind not in (FigureKind.WINS, FigureKind.OUTCOME, FigureKind.ENDING) and figure.by != CountedBy.PLAYER


def _heading(figure: Figure) -> str:
    if figure.kind == FigureKind.PACE:
        return figure.name
    if figure.kind == FigureKind.SCORE:
        return f"score_{figure.seat}"
    return f"{figure.kind}.{figure.name}" + (f".{figure.seat}" if figure.seat else "")


def _as_text(cell: str | float) -> str | float:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if isinstance(cell, bool):
        return spelt(cell)
    if not isinstance(cell, str):
        return cell
    text = _CONTROL.sub(" ", cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


class RowWriter:
    """Writes rows as they come. `labels` holds, for each plan, the first cells of its rows."""

    def __init__(
        self, file: TextIO, simulators: Sequence[Simulator], labels: Sequence[Mapping[str, str | float]]
    ) -> None:
        seats = range(1, max(simulator.ruleset.seats for simulator in simulators) + 1)
        figures = dict.fromkeys(figure for simulator in simulators for figure in simulator.figures)
        self._labels = labels
        self._headings = [
            *("game", "seed", *(f"seat_{seat}" for seat in seats)),
            *("outcome", "ending", "winners", *(f"score_{seat}" for seat in seats)),
            *(_heading(figure) for figure in figures if _has_column(figure)),
            "error",
        ]
        # An option may well be called `turns`, and a reader would keep only one of two columns with that name.
        label_headings = [f"vary.{name}" if name in self._headings else name for name in labels[0]]
        self._writer = csv.writer(file)
        self._writer.writerow(map(_as_text, [*label_headings, *self._headings]))

    def write(self, rows: Iterable[tuple[int, Row]]) -> None:
        for at, row in rows:
            cells = [*self._labels[at].values(), *(row.get(heading, "") for heading in self._headings)]
            self._writer.writerow(map(_as_text, cells))
