"""Reads the boards: their cells, paths and printed fields."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import islice, product
from string import ascii_lowercase

from rulewright import limits
from rulewright.language import syntax
from rulewright.language.geometry import HEX_STEPS, KING_STEPS, ROOK_STEPS, TRACK_STEPS, Geometry, Point
from rulewright.language.types import FLAG, NUMBER, Type, list_of
from rulewright.model import growing
from rulewright.model.computed import computed
from rulewright.model.drawn_fields import with_printed
from rulewright.model.expressions import FIXED
from rulewright.model.ir import Local
from rulewright.model.names import Domain
from rulewright.model.own_boards import one_for_each_player
from rulewright.model.printed import field_specs, refer_to_fields, row_values
from rulewright.model.recorder import Namespace
from rulewright.model.recovery import fatal_error
from rulewright.model.ruleset import Board, Printed
from rulewright.model.sizes import read_size
from rulewright.model.steps import StepChecker
from rulewright.source.cells import items_of
from rulewright.source.nodes import Map, Scalar, as_map

_AXES = {"grid": ("column", "row"), "hex": ("q", "r")}
_TRACK_ROW = 10  # the most cells that a track is drawn with in one row
_LETTERS = [*ascii_lowercase, *(a + b for a, b in product(ascii_lowercase, repeat=2))]


def read_board(checker: StepChecker, key: Scalar, body: Map, has_named_paths: bool) -> None:
    """It `has_named_paths` if another board has `paths_of` it."""
    names = checker.names
    shapes = [shape for shape in ("ring", "track", "grid", "hex") if shape in body]
    shape = shapes[0] if shapes else "graph"
    if len(shapes) > 1:
        message = f"A board can't be both a {shapes[0]} and a {shapes[1]}."
        checker.problems.error(body.keys[shapes[1]].span, "bad-value", message, "Remove one of them.")
    grows = growing.grows(checker, body)
    growing.check_keys(checker, body, grows)
    counts_upwards = shape == "grid" and (grows or body.map("grid").text("a1") == "bottom_left")
    cells, left_out = (
        (growing.cells_within_reach(checker, shape, body), set()) if grows else _cells(checker, shape, body)
    )
    if not (grows or 1 <= len(cells) <= limits.CELLS):
        message = f"This board has {len(cells):,} cells."
        hint = f"Give it from 1 to {limits.CELLS:,}, with `ring`, `track`, `grid`, `hex` or `cells`."
        fatal_error(checker.problems, key.span, "limit" if cells else "bad-value", message, hint)
        cells = dict(islice(cells.items(), limits.CELLS))
    cell_type, path_type = Type("cell", key.text), Type("path", key.text)
    domain = names.domains[cell_type]
    for name in cells:
        domain.add(name)

    named_paths = _paths(checker, body, domain, left_out)
    if has_named_paths:
        for _, label, _ in named_paths:
            names.is_usable(label, "a path", as_word=True)
    else:
        _warn_of_double_paths(checker, named_paths, domain)
    between: dict[Point, list[tuple[Scalar, Map]]] = {}
    for ends, label, row in named_paths:
        between.setdefault((min(ends), max(ends)), []).append((label, row))
    pairs = [pair for pair, _, _ in named_paths]
    has_links = "links" not in body.map("fields")
    pairs += _links(checker, body, domain, left_out) if has_links else ()
    if shape == "ring":
        pairs += [(cell, (cell + 1) % len(cells)) for cell in range(len(cells))]
    points = [point for point in cells.values() if point and shape in _AXES]
    steps = HEX_STEPS if shape == "hex" else KING_STEPS if body.map("grid").flag("diagonals") else ROOK_STEPS
    built_in = {axis: [point[at] for point in points] for at, axis in enumerate(_AXES.get(shape, ()))}
    if counts_upwards:  # north is still up, so the points are turned over
        points = [(column, -row) for column, row in points]
        cells = dict(zip(cells, points, strict=True))
    if shape == "track":
        points, steps = [(at, 0) for at in range(len(cells))], TRACK_STEPS
    doubles = [ends for ends, rows in between.items() for _ in rows[1:]]
    geometry = Geometry(len(cells), pairs, points, steps if points else None, doubles)

    numbers = list(map(int, cells) if shape == "track" else range(1, len(cells) + 1))
    for name, column in (built_in or {"number": numbers}).items():
        domain.members[name] = Printed(name, "", key.span, NUMBER, column, built_in=True)
    neighbours = Printed("neighbours", "", key.span, list_of(cell_type), geometry.neighbours, built_in=True)
    domain.members["neighbours"] = neighbours

    cell_rows = {
        domain.by_name[name.text]: (name, as_map(node))
        for name, node in body.map("cells").pairs()
        if name.text not in left_out and _is_cell(checker, name, domain, shape)
    }
    if "printed" in body and not grows:
        cell_rows = with_printed(names, key, body, cells, _size_of_grid(checker, body), cell_rows)
    fields = read_fields(checker, key, cell_type, body.map("fields"), cell_rows, ("at", "text", *["links"] * has_links))
    for name in left_out & body.map("cells").entries.keys():
        refer_to_fields(names, cell_type, body.map("cells").map(name))
    path_rows: dict[int, tuple[Scalar, Map]] = {}
    for ends, rows in between.items():
        path_rows.update(enumerate(rows, geometry.path_number[ends] + 1 - len(rows)))
    labels = {number: f"{domain.labels[a]}-{domain.labels[b]}" for number, (a, b) in enumerate(geometry.paths)}
    names.domains[path_type] = Domain(path_type, labels)
    path_fields = read_fields(checker, key, path_type, body.map("path_fields"), path_rows, ("joins", "text"))
    path_names = {number: name.text for number, (name, _) in path_rows.items()}
    text = checker.text(body)
    board = Board(
        key.text,
        text,
        key.span,
        shape,
        tuple(cells),
        tuple(cells.values()),
        geometry,
        fields,
        path_fields,
        path_names,
        says_diagonals=shape != "grid" or "diagonals" in body.map("grid"),
        grows=grows,
        counts_upwards=counts_upwards,
        size=read_size(body, checker.problems),
        layout=body.text("layout"),
    )
    if "per" in body:
        board = one_for_each_player(names, key, body, board)
    names.boards[key.text] = board
    names.add_value(key, board)


def _is_cell(checker: StepChecker, name: Scalar, domain: Domain, shape: str) -> bool:
    if shape in ("ring", "track") and name.text not in domain.by_name:
        labels = list(domain.by_name)
        hint = f"The cells of `{domain.type.name}` are numbered from {labels[0]} to {labels[-1]}."
        hint += " To give a field for every cell at once, put it under `printed`." * (not name.text.isdigit())
        checker.problems.error(name.span, "unknown-name", f"There is no cell called `{name.text}`.", hint)
        return False
    return checker.names.find(name, domain.by_name, "cell", Namespace.ITEM, domain.type)


def _size_of_grid(checker: StepChecker, body: Map) -> Point:
    columns, rows = (checker.number(body.map("grid").get(n), 1, 200, f"The {n}", 3) for n in ("columns", "rows"))
    return columns, rows


def _track(checker: StepChecker, body: Map) -> dict[str, Point | None]:
    """Its cells, where they are drawn: in rows of much the same length, which are read as lines are."""
    node = body.get("track")
    tree = checker.syntax_in(node, FIXED)
    first, last = 1, 5
    if isinstance(tree, syntax.Binary) and tree.operator == "to":
        ends = [checker.evaluate(checker.want(end, FIXED, NUMBER)) for end in (tree.left, tree.right)]
        if None not in ends and 0 <= ends[0] <= ends[1]:
            first, last = ends[0], min(ends[1], ends[0] + limits.CELLS)
        elif None not in ends or not checker.problems.has_errors:
            message = f"A track can't run from {ends[0]} to {ends[1]}.".replace("None", "none")
            checker.problems.error(tree.span, "bad-value", message, "Count upwards from 0 or more, as in `0 to 40`.")
    elif tree:
        last = checker.number(node, 1, limits.CELLS, "The number of cells", last)
    count = last - first + 1
    across = math.ceil(count / math.ceil(count / _TRACK_ROW)) if count > _TRACK_ROW + 3 else count
    return {str(first + at): (at % across, at // across) for at in range(count)}


def _cells(checker: StepChecker, shape: str, body: Map) -> tuple[dict[str, Point | None], set[str]]:
    """Each cell with its coordinates, and the names of those that `only` leaves out."""
    if shape == "ring":
        size = checker.number(body.get("ring"), 1, limits.CELLS, "The number of cells", 5)
        return {str(number): None for number in range(1, size + 1)}, set()
    if shape == "track":
        return _track(checker, body), set()
    if shape == "graph":
        cells: dict[str, Point | None] = {}
        drawn_at: dict[Point, Scalar] = {}
        for name, node in body.map("cells").pairs():
            checker.names.is_usable(name, "a cell", as_word=True)
            at = [checker.fixed(item, NUMBER) or 0 for item in as_map(node).list("at")]
            point = cells[name.text] = (at[0], at[1]) if len(at) == 2 else None
            if point and (other := drawn_at.setdefault(point, name)) is not name:
                message = f"`{name.text}` is at the same spot as `{other.text}` ({other.span}), and would cover it."
                checker.problems.warning(name.span, "same-spot", message, "Give each cell an `at` of its own.")
        return cells, set()
    if shape == "grid":
        columns, rows = _size_of_grid(checker, body)
        points, first_column = list(product(range(1, columns + 1), range(1, rows + 1))), 1
    else:
        radius = checker.number(body.get("hex"), 0, 50, "The radius", 3)
        across = range(-radius, radius + 1)
        points, first_column = [(q, r) for q, r in product(across, across) if abs(q + r) <= radius], -radius
    kept = points
    if "only" in body:
        x, y = (Local(axis, NUMBER) for axis in _AXES[shape])
        only = checker.read(body.get("only"), FIXED.bind(x, y), FLAG)
        kept = [point for point in points if checker.evaluate(only, True, {x: point[0], y: point[1]})]
        kept = kept or points * checker.problems.has_errors
    first_row = min((row for _, row in kept), default=0) if shape == "hex" else 1
    named = {point: f"{_LETTERS[point[0] - first_column]}{point[1] - first_row + 1}" for point in points}
    return {named[point]: point for point in kept}, {named[point] for point in set(points) - set(kept)}


def _paths(checker: StepChecker, body: Map, domain: Domain, left_out: set[str]) -> list[tuple[Point, Scalar, Map]]:
    paths = []
    for name, node in body.map("paths").pairs():
        ends = list(as_map(node).scalars("joins"))
        if len(ends) != 2 or ends[0].text == ends[1].text:
            if ends:
                hint = "Write `joins: [one, other]`."
                checker.problems.error(ends[0].span, "bad-value", "A path joins two different cells.", hint)
            continue
        found = [
            end.text not in left_out and checker.names.find(end, domain.by_name, "cell", Namespace.ITEM, domain.type)
            for end in ends
        ]
        if all(found):
            paths.append(((domain.by_name[ends[0].text], domain.by_name[ends[1].text]), name, as_map(node)))
    return paths


def _links(checker: StepChecker, body: Map, domain: Domain, left_out: set[str]) -> Iterator[Point]:
    for name, node in body.map("cells").pairs():
        links = as_map(node).get("links")
        for other in items_of(links) if links and name.text in domain.by_name else ():
            if not isinstance(other, Scalar) or other.text == name.text:
                hint = "List the other cells that it has a path to, as in `links: [mill, ford]`."
                checker.problems.error(other.span, "bad-value", "A link is the name of another cell.", hint)
            elif other.text not in left_out and checker.names.find(
                other, domain.by_name, "cell", Namespace.ITEM, domain.type
            ):
                yield domain.by_name[name.text], domain.by_name[other.text]


def _warn_of_double_paths(checker: StepChecker, paths: list[tuple[Point, Scalar, Map]], domain: Domain) -> None:
    """Without `paths_of`, rules can reach only one path between two cells, whichever end is written first."""
    named: dict[frozenset[int], Scalar] = {}
    for ends, name, _ in paths:
        if earlier := named.get(frozenset(ends)):
            one, other = (domain.labels[end] for end in ends)
            message = (
                f"`{name.text}` joins {one} and {other}, as `{earlier.text}` ({earlier.span}) does. "
                f"`path({one}, {other})` gives only the later one, so no rule can use `{earlier.text}`."
            )
            hint = (
                f"To replace it, change or remove `boards.{domain.type.name}.paths.{earlier.text}`. "
                f"To use both, name the paths with a board such as `route: {{paths_of: {domain.type.name}}}`."
            )
            checker.problems.warning(name.span, "double-path", message, hint)
        named[frozenset(ends)] = name


def read_fields(
    checker: StepChecker,
    key: Scalar,
    type_: Type,
    declared: Map,
    rows: dict[int, tuple[Scalar, Map]],
    other_keys: tuple[str, ...],
) -> dict[str, Printed]:
    specs = field_specs(checker.names, declared, other_keys)
    for spec in specs:
        if spec.is_row_name or spec.type.kind == "steps":
            message = f"Only a component can have a field like `{spec.key.text}`."
            checker.problems.error(spec.key.span, "wrong-type", message, "Use a `word`, and a rule that tests it.")
    specs = [spec for spec in specs if not spec.is_row_name]
    plain = row_values(checker, type_, specs, key, as_map(key), ())
    values = {number: row_values(checker, type_, specs, name, row, other_keys) for number, (name, row) in rows.items()}
    fields = {}
    labels = checker.names.domains[type_].labels
    for spec in sorted(specs, key=lambda spec: "is" in spec.body):
        name, field_type = spec.key.text, spec.type
        column = [values.get(number, plain)[name] for number in labels]
        if "is" in spec.body:
            field_type, found = computed(checker, spec, type_, labels)
            column = list(map(found.get, labels))
        fields[name] = Printed(
            name, checker.text(spec.body), spec.key.span, field_type, column, layout=spec.body.text("layout")
        )
        checker.names.add_member(type_, spec.key, fields[name])
    return fields
