"""What a front end needs of a ruleset besides the scenes: its texts, and what kind of thing each of its parts is.

It comes from the rules alone, and never from a game under way, so every seat gets the same.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random
from statistics import mean

from rulewright.model import ir
from rulewright.model.ruleset import Component, Named
from rulewright.problems import RuleError
from rulewright.records.record import Json
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, slots_of
from rulewright.session import looks, palette

_TRIAL_GAMES, _TRIAL_DECISIONS = 3, 150


def legend_json(game: Game) -> Json:
    """It names no face, since a face's name reaches a seat only when that seat may see it."""
    checked = checked_of(game)
    ruleset, names, use, handles = checked.ruleset, checked.names, _zone_use(game), _handles(checked)
    zones = {
        zone.name: {"text": zone.text, "holds": zone.holds.name, "seen_by": zone.seen_by}
        | use.get(zone.name, {"most": None, "in_use": 0})
        | {"has_handle": zone.name in handles.values()}
        for zone in ruleset.zones
    }
    rows = (row for component in ruleset.components.values() for row in component.rows.values())
    return {
        "name": ruleset.name,
        "text": ruleset.text,
        "house_rules": [layer.name for layer in checked.assembly.layers[1:] if layer.id != ruleset.id],
        **palette.cloth_of(checked.assembly.layers[0].id, names.colours.get("table", "")),
        "palette": looks.word_colours(names, ruleset),
        "sides": looks.side_colours(names, ruleset),
        "has_suits": any(row.symbol == f"{row.name[:-1]}♠" for row in rows),
        "components": {name: _component(checked, one) for name, one in ruleset.components.items()},
        "zones": zones,
        "counters": _texts(ruleset.counters),
        "sheets": list(_sheets(checked)),
        "boards": {name: {"layout": board.layout} for name, board in ruleset.boards.items()},
        "fields": _texts(field for board in ruleset.boards.values() for field in board.fields.values()),
        "actions": _texts(ruleset.actions.values()),
        "handles": handles,
        "landings": dict(_landings(checked)),
        "phases": _texts(ruleset.phases.values()),
        "endings": _texts(ruleset.endings.values()),
    }


def _texts(things: Iterable[Named]) -> dict[str, str]:
    return {one.name: " ".join(one.text.split()) for one in things}


def _component(checked: CheckedGame, component: Component) -> Json:
    form, layouts = looks.form_of(checked.ruleset, component), looks.layouts_of(component)
    sides = checked.ruleset.sides
    shown = {"text": component.text, "form": form, "layouts": layouts, "headed": looks.headed_texts(component)}
    return shown | {"has_sides": component.name in sides}


def _sheets(checked: CheckedGame) -> Iterator[Json]:
    for counter in checked.ruleset.counters:
        if words := looks.boxes_of(checked.names, counter):
            yield {"name": counter.name, "type": counter.type.per, "words": words}


def _handles(checked: CheckedGame) -> dict[str, str]:
    """By action, what a player would touch to take it: a zone's name, or a cell's key.

    That is a pile in the middle that its first step names or that is named after it, if it has no choices. Or else it
    is the one cell that it names.
    """
    ruleset, handles = checked.ruleset, {}
    piles = {zone.base: zone for zone in ruleset.zones if zone.per is None}
    for action in ruleset.actions.values():
        first = ir.walk(*(step for step in action.steps[:1] if _takes_pieces(step)))
        zones = [piles[part.base] for part in first if isinstance(part, ir.Address) and part.base in piles]
        zones = zones or [zone for zone in piles.values() if zone.name == f"{action.name}_pile"]
        fixed = (part for part in ir.walk(*action.steps) if isinstance(part, ir.Const) and part.value is not None)
        cells = {f"{one.type}:{checked.names.show(one.type, one.value)}" for one in fixed if one.type.kind == "cell"}
        if zones and not action.choices:
            handles[action.name] = min(zones, key=lambda zone: zone.seen_by != "nobody").name
        elif len(cells) == 1:
            handles[action.name] = cells.pop().casefold()
    return handles


def _landings(checked: CheckedGame) -> Iterator[tuple[str, str]]:
    """The actions that begin by moving their one chosen piece, each with the zone at which a player would drop it."""
    zones = {zone.base: zone.name for zone in checked.ruleset.zones}
    for action in checked.ruleset.actions.values():
        if [choice.local.type.kind for choice in action.choices] == ["piece"]:
            for step in action.steps[:1]:
                if isinstance(step, ir.Move) and isinstance(step.zone, ir.Address) and not step.pieces.parts:
                    yield action.name, zones[step.zone.base]


def _takes_pieces(step: ir.Step) -> bool:
    return isinstance(step, ir.Draw | ir.Move) or (isinstance(step, ir.Assign) and step.value.type.kind == "piece")


def _zone_use(game: Game) -> dict[str, Json]:
    """By zone, the `most` pieces that it held in a few random games, and at what share of decisions it was `in_use`.

    With these a drawing can leave room for a zone, or leave it out while it is empty. Where the seats bring decks
    there are no such games, as they would be played with secret lists.
    """
    ruleset, chooser = checked_of(game).ruleset, Random(0)
    sizes: dict[str, list[int]] = {}
    for seed in () if ruleset.decks else range(_TRIAL_GAMES):
        with suppress(RuleError):
            state = game.start(seed)
            for _ in range(_TRIAL_DECISIONS):
                s = slots_of(state)
                for zone in ruleset.zones:
                    held = max(map(len, s[zone.slots.start : zone.slots.stop]), default=0)
                    sizes.setdefault(zone.name, []).append(held)
                if state.over:
                    break
                state.play(chooser.choice(state.moves()))
    return {name: {"most": max(held), "in_use": round(mean(map(bool, held)), 2)} for name, held in sizes.items()}
