"""Writes the phases and the endings."""

from oracle.generator.definitions import IN_AN_ACTION
from oracle.generator.expressions import Scope

_NOBODYS_TURN, _A_TURN = Scope(frozenset(["chance"])), Scope(IN_AN_ACTION)
_DEAL = ["shuffle deck", {"for": "seated in seats", "do": ["draw 2 from deck to seated.hand"]}]


def flow(definitions):
    """Every game has the phase `round`, with the turns of `main` in it."""
    writer, steps = definitions.writer, definitions.step_writer
    chance, sometimes = writer.chance, writer.sometimes
    looking = _NOBODYS_TURN.barring("chance")
    deal = [*_DEAL, "draw 2 from deck to shelf", "draw 2 from deck to bag", "draw 1 from deck to discards", "roll tray"]
    repeat = chance.choice(
        ["forever", {"times": "2 + size"}, {"until": "clock > 20"}, {"until": "tally > 5", "times": 9}]
    )
    phases = {
        "setup": {"do": deal + (steps.steps(_NOBODYS_TURN, 1, 2) if sometimes(0.3) else [])},
        "round": {"repeat": repeat, "do": ["clock += 1"]},
        "main": {"in": "round", "turns": _turns(writer, looking), "offer": steps.offered(_A_TURN, 5)},
    }
    if sometimes(0.6):
        phases["main"]["do"] = ["clock += 1", *steps.steps(_A_TURN.allowing(*definitions.extras()), 1, 2)]
    if sometimes(0.3):
        phases["reply"] = {"in": "main", "do": steps.steps(_A_TURN.allowing("asking", *definitions.extras()), 1, 2)}
        phases["reply"] |= {"if": writer.expression("flag", _A_TURN.barring("chance"), 1)} if sometimes(0.5) else {}
        phases["reply"] |= chance.choice(
            [{}, {"repeat": {"times": 2}}, {"turns": _turns(writer, looking, must_end=True)}]
        )
    if sometimes(0.4):
        place = {chance.choice(["before", "after"]): "main"}
        phases["upkeep"] = {"in": "round", **place, "do": steps.steps(_NOBODYS_TURN.allowing("asking"), 1, 2)}
    phases["close"] = {"do": ["pot += 1" if sometimes(writer.risk) else "end called"]}
    definitions.rules_on("turn", _A_TURN.allowing(*definitions.extras()))
    for name in phases:
        if name != "setup" and sometimes(0.4):
            scope = _A_TURN if name == "reply" else _NOBODYS_TURN
            definitions.rules_on(f"phases.{name}", scope.allowing(*definitions.extras() if name == "reply" else ()))
    limit = chance.choice([12, 40, 40]) if sometimes(0.5) else {"count": chance.choice([4, 12]), "of": "round"}
    picks = "active_player_picks" if sometimes(0.5) else "in_file_order"
    return {"phases": phases, "endings": _endings(writer, looking), "turn_limit": limit, "due_rules": picks}


def _turns(writer, outside, must_end=False):
    if not must_end and writer.sometimes(0.2):
        return "forever"
    inside = outside.allowing("me", "can")
    keys = {
        "order": writer.one_of(["reversed(seats)", "distinct({players} + [seat(1)])", "! {players}"], outside, 1),
        "first": writer.fill("first(({players} where it != none) + [seat(1)])", outside, 1),
        "until": writer.fill("{flag} and remainder(clock + pot, 4) == 0", inside, 1),
        "skip": writer.fill("{flag} and me.gold > 1", inside, 1),
        "aside": True,
    }
    keys |= {} if must_end else {"extra": "owed"}
    return {"each": writer.chance.choice([1, 1, 2])} | {
        key: text for key, text in keys.items() if writer.sometimes(0.3)
    }


def _endings(writer, scope):
    def verdict():
        scored = scope.bind("player", "player")
        kind = writer.chance.choice(["winners", "winners", "highest", "highest", "lowest", "outcome"])
        if kind == "winners":
            return {kind: writer.one_of(["{player}", "{players}", "@teams {player}.team"], scope, 1)}
        if kind == "outcome":
            return {kind: writer.chance.choice(["win", "draw", "loss"])}
        return {kind: [writer.expression("number", scored, 1) for _ in range(writer.chance.randint(1, 2))]}

    endings = {"called": verdict()}
    for _ in range(writer.chance.randint(0, 2)):
        ending = {"when": writer.fill(f"clock > {writer.chance.randint(3, 12)} and {{flag}}", scope), **verdict()}
        ending |= writer.chance.choice([{}, {}, {"timing": "end_of_turn"}, {"during": "main"}])
        endings[writer.fresh("ending")] = ending
    return endings
