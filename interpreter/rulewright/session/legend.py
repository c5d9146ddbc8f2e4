"""What a front end needs of a ruleset besides the scenes: its texts, and what kind of thing each of its parts is.

It comes from the rules alone, and never from a game under way, so every seat gets the same.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from random import Random
from statistics import mean

from rulewright.model.ruleset import Component, Named
from rulewright.problems import RuleError
from rulewright.records.record import Json
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, slots_of
from rulewright.session import looks, palette

_TRIAL_GAMES, _TRIAL_DECISIONS = 3, 150


def legend_json(game: Game) -> Json:
    checked = checked_of(game)
    ruleset, use = checked.ruleset, _zone_use(game)
    zones = {
        zone.name: {"text": zone.text, "holds": zone.holds.name, "seen_by": zone.seen_by}
        | use.get(zone.name, {"most": None, "in_use": 1})
        for zone in ruleset.zones
    }
    return {
        "id": checked.assembly.layers[0].id,
        "name": ruleset.name,
        "text": ruleset.text,
        "house_rules": [layer.name for layer in checked.assembly.layers[1:] if layer.id != ruleset.id],
        "components": {name: _component(checked, one) for name, one in ruleset.components.items()},
        "palette": palette.NAMED,
        "zones": zones,
        "counters": _texts(ruleset.counters),
        "boards": _texts(ruleset.boards.values()),
        "fields": _texts(field for board in ruleset.boards.values() for field in board.fields.values()),
        "actions": _texts(ruleset.actions.values()),
        "phases": _texts(ruleset.phases.values()),
        "endings": _texts(ruleset.endings.values()),
    }


def _texts(things: Iterable[Named]) -> dict[str, str]:
    return {one.name: " ".join(one.text.split()) for one in things}


def _component(checked: CheckedGame, component: Component) -> Json:
    return {
        "text": component.text,
        "sides": component.sides,
        "on_board": looks.lies_on_a_board(checked.ruleset, component),
        "has_texts": any(row.text for row in component.rows.values()),
        "form": looks.form_of(checked.ruleset, component),
        "category": looks.category_of(component),
        "colours": looks.colours_of(checked.names, component),
        "layouts": looks.layouts_of(component),
        "fields": _texts(component.fields.values()),
    }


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
