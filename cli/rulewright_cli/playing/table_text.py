"""A whole scene in plain lines, one fact a line, as a screen reader wants them."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from rulewright.model.ruleset import Board
from rulewright.runtime.wording import spaced
from rulewright.session.describing import heading, path_line, paths_from, place_facts, values_text, zone_items
from rulewright.session.scene import Place, Scene, SceneZone
from rulewright.spelling import capital
from rulewright_cli.table.points import is_crowded

_LONGEST_LINE = 79


def table_lines(scene: Scene, name_of: Callable[[int], str], draw: Callable[[int], list[str]]) -> Iterator[str]:
    """The viewer's own seat comes last, next to the prompt. `draw` gives a picture of a board, if it has one."""
    yield f"== {heading(scene)} =="
    for zone in scene.middle.zones:
        yield from _zone_lines(capital(zone.title), zone, "")
    for counter in scene.middle.counters:
        if not counter.is_blank:
            yield f"{capital(counter.title)}: {counter.text}"
    yield from (f"Told: {fact}" for fact in scene.facts)
    for at, (board, cells) in sorted(enumerate(scene.boards), key=lambda one: _nearness(scene, one[1][1])):
        yield f"{scene.title_of(board, cells)}:"
        yield from draw(at)
        if board.per_player or board.shape == "track" or is_crowded(board, cells):
            # What is printed on a rival's board is told with the viewer's own.
            yield from _alike_lines([cell for cell in cells if not (cell.is_bare and scene.is_rivals(cells))])
        else:
            yield from _cell_lines(scene, board, cells)
        for shape, (part, places) in scene.parts_of(board).items():
            if shape == "paths" and board.shape not in ("hex", "grid"):
                lines = [f"  {path_line(board, number, path)}" for number, path in enumerate(places)]
            else:
                lines = list(_alike_lines(places))
            yield from [f"{capital(spaced(part.name))}:", *lines] if lines else ()
    for place in scene.words:
        if not place.is_bare:
            yield f"{capital(spaced(place.name))}: {'; '.join(place_facts(place))}"
    for seat in sorted(range(1, len(scene.seats) + 1), key=lambda seat: seat == scene.seat):
        yield from _seat_lines(scene, seat, name_of(seat))


def _nearness(scene: Scene, cells: list[Place]) -> tuple[bool, str]:
    """Shared boards come first, then each rival's together, and then the viewer's own."""
    side = cells[0].side
    return bool(side) and not scene.is_rivals(cells), side.name if side else ""


def _cell_lines(scene: Scene, board: Board, cells: list[Place]) -> Iterator[str]:
    is_tiled = board.shape in ("hex", "grid")  # most such cells are empty, and are not worth a line
    if not is_tiled and scene.parts_of(board):  # its paths are listed by themselves
        yield from _alike_lines(cells)
        return
    for flag in board.fields if is_tiled else ():
        if marked := [cell.name for cell in cells if cell.printed.get(flag) is True]:
            yield f"  {capital(spaced(flag))}: {', '.join(marked)}"
    for number, cell in enumerate(cells):
        if not (is_tiled and cell.is_bare and all(value is True for value in cell.printed.values())):
            yield f"  {cell.name}: {'; '.join(place_facts(cell)) or 'empty'}{paths_from(scene, board, number)}"


def _alike_lines(cells: list[Place]) -> Iterator[str]:
    """Cells that hold the same share a line, and empty ones have none."""
    alike: dict[str, list[str]] = {}
    for cell in cells:
        alike.setdefault("; ".join(place_facts(cell)), []).append(cell.name)
    yield from (f"  {', '.join(names)}: {facts}" for facts, names in alike.items() if facts)


def _seat_lines(scene: Scene, seat: int, name: str) -> Iterator[str]:
    place, team = scene.seats[seat - 1], scene.team_of(seat)
    facts = [f"team {team}"] if team else []
    if seat in scene.out:
        facts.append("out")
    facts += [str(counter) for counter in place.counters if not counter.is_blank]
    yield f"{name}: {'; '.join(facts)}".rstrip() if facts or place.pieces else name
    for zone in place.zones:
        if zone.pieces:
            yield from _zone_lines(zone.title, zone, "  ")


def _zone_lines(title: str, zone: SceneZone, indent: str) -> Iterator[str]:
    """Pieces that show values or notes get a line each, unless one short line holds them all."""
    items = zone_items(zone)
    line = f"{indent}{title}: {', '.join(items)}"
    if len(line) <= _LONGEST_LINE or len(items) == 1 or not any(values_text(one) or one.told for one in zone.pieces):
        yield line
    else:
        yield f"{indent}{title}:"
        yield from (f"{indent}  {item}" for item in items)
