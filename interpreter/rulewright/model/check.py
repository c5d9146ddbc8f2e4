"""Checks a merged ruleset as a whole, in the order in which its parts depend on each other."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from rulewright import limits
from rulewright.language.geometry import DIRECTIONS
from rulewright.model import ir, looking, outcomes
from rulewright.model.abilities.rows import RowAbilities
from rulewright.model.abilities.weaving import woven
from rulewright.model.allotment import Allotment
from rulewright.model.automata import read_automata
from rulewright.model.board_parts import read_boards
from rulewright.model.colours import read_colours
from rulewright.model.components import name_pieces, read_component, read_face, read_side
from rulewright.model.decks import seats_for
from rulewright.model.drawn_fields import every_printed_value
from rulewright.model.families import declare_families, with_families
from rulewright.model.lints import lint
from rulewright.model.made_rows import with_made_rows
from rulewright.model.names import Names
from rulewright.model.options import declare_words, player_counts, read_options, read_words
from rulewright.model.phases import Phases
from rulewright.model.polyominoes import declare_shapes
from rulewright.model.printed import gather_words
from rulewright.model.reach import all_roots
from rulewright.model.recorder import Namespace, Recorder
from rulewright.model.recovery import recovering
from rulewright.model.restrictions import check_restrictions
from rulewright.model.routines import Routines, section
from rulewright.model.rows import full_table
from rulewright.model.rules import read_rules
from rulewright.model.ruleset import Named, Ruleset
from rulewright.model.showing import read_shown, read_sort_orders
from rulewright.model.spares import creations, has_picks
from rulewright.model.steps import StepChecker
from rulewright.model.storage import Storage
from rulewright.model.tiles import declare_terrain, read_features, read_tiles
from rulewright.problems import NOWHERE, Problems, RulesetError
from rulewright.source.nodes import Map, Scalar, as_map
from rulewright.spelling import listing


def check(
    document: Map, problems: Problems, players: int | None = None, options: Mapping[str, object] | None = None
) -> tuple[Ruleset, Names]:
    """The ruleset for one table, and its names. Raises RulesetError if `problems` ends up with an error."""
    ruleset, names = run_checker(document, problems, players, options or {}, Recorder())
    if ruleset is None:
        raise RulesetError(problems.in_order())
    return ruleset, names


def run_checker(
    document: Map, problems: Problems, players: int | None, options: Mapping[str, object], recorder: Recorder
) -> tuple[Ruleset | None, Names]:
    """There is a ruleset only if there is no error. At a limit this raises, unless the problems are tolerant."""
    counts = player_counts(document, problems)
    if players is not None and (isinstance(players, bool) or players not in counts):
        allowed = listing([str(count) for count in counts], "or")
        problems.error(NOWHERE, "bad-setting", f"This game can't seat {players}.", f"It is for {allowed} players.")
        players = None
    names, ruleset = Names(problems, int(players or seats_for(document, counts)), recorder), None
    with recovering(problems, document.span):
        ruleset = _read(StepChecker(names), document, counts, options)
        if not problems.has_errors:
            everything = list(ir.walk(*all_roots(ruleset)))
            check_restrictions(ruleset, everything, problems)
            lint(ruleset, names, document, everything)
    if problems.has_errors:
        return None, names
    names.sealed = True
    if ruleset and ruleset.decks:
        name_pieces(names, ruleset.components[ruleset.decks.component].pieces)
    return ruleset, names


def _declare_types(names: Names, document: Map) -> None:
    components = [(key, as_map(node)) for key, node in document.map("components").pairs()]
    boards = [(key, as_map(node)) for key, node in document.map("boards").pairs()]
    read_words(names, document)
    for key, _ in components:
        names.add_type(key, "piece")
    for key, body in boards:
        names.add_type(key, "cell")
        if ("grid" in body or "hex" in body) and "direction" not in names.types:
            declare_words(names, Scalar("direction", key.span), [Scalar(word, key.span) for word in DIRECTIONS])
    declare_terrain(names, components)
    # A component with `one_for_each` has no rows until the boards are read.
    tables = [
        (body.map("fields"), full_table(names, key, body)) for key, body in components if "one_for_each" not in body
    ]
    for fields, rows in tables:
        gather_words(names, fields, rows)
    printed = [(body.map("fields"), every_printed_value(body)) for _, body in boards if "printed" in body]
    for fields, rows in printed:
        gather_words(names, fields, rows)
    for _, body in boards:
        gather_words(names, body.map("fields"), body.map("cells"))
        gather_words(names, body.map("path_fields"), body.map("paths"))
    declare_shapes(
        names, document, [*tables, *printed, *((body.map("fields"), body.map("cells")) for _, body in boards)]
    )
    declare_families(names, document)
    for name in ("components", "boards", "zones", "counters", "formulas"):
        names.in_play.update(key.text for key, _ in section(document, name))


def _read(checker: StepChecker, document: Map, counts: tuple[int, ...], settings: Mapping[str, object]) -> Ruleset:
    names = checker.names

    def each(name: str) -> list[tuple[Scalar, Map]]:
        return [(key, as_map(node)) for key, node in document.map(name).pairs()]

    _declare_types(names, document)
    options = read_options(checker, document, settings)
    automata = read_automata(checker, document)
    boards = read_boards(checker, document)
    document = with_families(names, with_made_rows(names, document))
    allotment = Allotment(checker, document, *creations(checker, document))
    components = {key.text: read_component(checker, key, body, allotment) for key, body in each("components")}
    faces = read_features(names, components, document)
    storage = Storage(checker, document, components, allotment)
    names.tiles = read_tiles(names, components, document, faces)
    abilities = RowAbilities(checker, document, components, storage.counters)
    if has_picks(document):
        looking.declare_looking(names, storage.counters)
    phases = Phases(checker, document)
    names.endings = list(document.map("endings").entries)
    routines = Routines(checker, document, abilities)
    routines.check_bodies(components)
    rules, hooks = read_rules(checker, document, routines)
    names.colours = read_colours(names, document.map("colours"))

    limit = document.map("turn_limit")
    counted = limit.scalar("of")
    count = limit.get("count") if limit.entries else document.get("turn_limit")
    ruleset = Ruleset(
        name=document.text("name"),
        text=checker.text(document),
        span=document.keys["id"].span if "id" in document else document.span,
        id=document.text("id"),
        version=document.text("version"),
        player_counts=counts,
        seats=names.seats,
        teams=names.teams,
        turn_limit=checker.number(count, 1, limits.NUMBER_MAX, "The limit", 0) or None,
        limit_counts=counted.text if counted and names.find(counted, names.phases, "phase", Namespace.PHASE) else None,
        active_player_picks=document.text("due_rules") == "active_player_picks",
        options={key.text: replace(options[key.text], text=checker.text(body)) for key, body in each("options")},
        components=components,
        pieces=tuple(names.pieces),
        boards=boards,
        zones=tuple(names.zones.values()),
        counters=tuple(storage.counters),
        formulas=routines.formulas,
        effects=routines.effects,
        actions=routines.actions,
        groups=routines.groups,
        rules=rules,
        hooks=hooks,
        phases=phases.check_bodies(),
        endings={key.text: outcomes.read_ending(checker, key, body) for key, body in each("endings")},
        sides={key.text: read_side(checker, key, body) for key, body in each("components") if "belongs_to" in body},
        faces={key.text: face for key, body in each("components") if (face := read_face(checker, key, body))},
        shown=tuple(read_shown(checker, document, routines.formulas)),
        sort_orders=dict(read_sort_orders(checker, document)),
        standing=outcomes.read_rating(checker, document.get("standing")),
        invariants={k.text: outcomes.read_invariant(checker, k, v) for k, v in section(document, "invariants")},
        measures={k.text: outcomes.read_measure(checker, k, v) for k, v in section(document, "measures")},
        personas={key.text: outcomes.read_persona(checker, key, body) for key, body in each("personas")},
        rulings={
            key.text: Named(key.text, checker.text(document.map("rulings"), key.text), key.span)
            for key, _ in each("rulings")
        },
        starts=storage.starts(),
        # The rest depend on what the steps above turned out to use.
        size=names.size + names.turns_pieces * len(names.pieces),
        facing_base=names.size if names.turns_pieces else None,
        out_base=storage.out.base if names.puts_players_out else None,
        sets_turn_order=names.sets_turn_order,
        looking_base=seen.base if (seen := names.abilities.counters.get(looking.PIECES)) else None,
        boxes=names.box.zones,
        decks=allotment.decks,
        automata=automata,
        tiles=names.tiles,
        pictures=names.pictures,
    )
    return ruleset if names.problems.has_errors else woven(ruleset, abilities)
