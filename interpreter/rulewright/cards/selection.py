"""Which pieces a game needs on paper, how many of each, and what they say."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulewright.language.types import PLAYER
from rulewright.model.ruleset import Component, Row
from rulewright.problems import refuse, suggest
from rulewright.rulebook.book import run_on
from rulewright.rulebook.contents import Contents
from rulewright.rulebook.play import Play
from rulewright.rulebook.words import title
from rulewright.runtime.checked import CheckedGame


@dataclass(frozen=True)
class RowCopies:
    """The copies of one row that one owner has."""

    component: Component
    row: Row
    count: int
    owner: str  # a seat or a deck, if it isn't the table's
    seat: int | None
    mark: str  # what a house rule or a setting did to it


def rows_to_print(
    contents: Contents, only: Sequence[str] = (), changed: bool = False, others: Sequence[str] = ()
) -> Iterator[RowCopies]:
    """`only` names components, rows or `others`; `changed` keeps what house rules touched.

    If decks were brought, it is just those and what they create. If none were, it is one of each card of the pool.
    """
    components, written = contents.ruleset.components, contents.written
    known = [*components, *(row for component in components.values() for row in component.rows), *others]
    for name in only:
        if name not in known:
            message = f"There is no component or piece called `{name}`."
            refuse("bad-setting", message, suggest(name, known))
    for component in components.values():
        rows = [row for row in component.rows.values() if not only or row.name in only or component.name in only]
        path = ("components", component.name)
        marks = {row.name: written.mark((*path, "table", row.name)) or written.mark(path) for row in rows}
        for owner, seat, counts in _sets_of(contents.checked_game, component, is_wanted=bool(only)):
            for row in rows:
                if counts.get(row.name) and (marks[row.name] or not changed):
                    yield RowCopies(component, row, counts[row.name], owner, seat, marks[row.name])


def _sets_of(
    checked: CheckedGame, component: Component, is_wanted: bool
) -> list[tuple[str, int | None, dict[str, int]]]:
    """Whose each set is, in words and as a seat, and how many of each row it has."""
    box, decks = checked.names.box, checked.ruleset.decks
    brought = len(checked.assembly.document.map("decks").list("brought"))
    owner = 0 if component.per_player else None
    created = box.rows_created & box.rows_at_table if brought else box.rows_created
    tokens = {row: len(box.spares(name, row, owner)) for name, row in sorted(created) if name == component.name}
    if decks and component.name == decks.component:
        if not brought:
            return [("", None, {row: tokens.get(row) or 1 for row in component.rows})]
        return [(title(deck.name), None, Counter(deck.cards) + Counter(tokens)) for deck in decks.seated[:brought]]
    counts = {}
    for row in component.rows.values():
        # The engine keeps many spares of each row that a promotion might make, where a real box has one.
        spares = min(tokens.get(row.name, 0), 1) if row.copies else tokens.get(row.name, 0)
        counts[row.name] = spares + (row.copies if is_wanted or not brought else 0)
    seats = range(brought) if brought else checked.ruleset.all_players
    return [(_name_of(checked, seat), seat, counts) for seat in seats] if component.per_player else [("", None, counts)]


def paragraphs_of(contents: Contents, component: Component, row: Row) -> list[str]:
    """The row's own words and rules. A component's only row has the component's, if it has none."""
    said = list(filter(None, [contents.equipment.words(component, row), *_abilities(contents.play, component, row)]))
    return said or ([component.text] if len(component.rows) == 1 and component.text else [])


def _abilities(play: Play, component: Component, row: Row) -> Iterator[str]:
    """The row's own actions and rules, in the designer's words where those serve."""
    for section, thing in play.of_row(component.name, row.name):
        if play.needs_spelling_out(section, thing):
            entry = play.ability(thing)
            yield f"{entry.text or entry.title + ':'} {run_on(entry.points)}".rstrip(": ")
        else:
            yield thing.text


def _name_of(checked: CheckedGame, player: int) -> str:
    """There may be more decks to print than seats."""
    return checked.names.domains[PLAYER].labels.get(player, f"Seat {player + 1}")
