"""A small duel whose cards each test writes for itself, as rows of a spreadsheet."""

import csv
import json
from pathlib import Path

import rulewright
from rulewright.model.scope import Scope
from rulewright.problems import NOWHERE, Problems
from rulewright.runtime.interface import checked_of, evaluator_of, slots_of
from rulewright.source.nodes import Scalar
from support import write_ruleset

RULES = """
turn_limit: 30
components:
  card:
    csv: cards.csv
    per: player
    copies: 2
    in_play: field
    works_if: not silenced(it)
    targetable: it.holder == me or not stealth(it)
    create_limit: 3
    when_created: made += 1
    fields:
      kind: [creature, spell, response]
      tribe: [beast, imp]
      cost: {type: number, default: 1}
      attack: {type: number, default: 2}
      health: {type: number, default: 2}
      on_play: steps
      abilities: abilities
    keywords:
      guard: Enemies must fight it first.
      stealth: Enemies can't target it.
      silenced: Its abilities do nothing.
      armour:
        number: true
        abilities: "instead_of hurt(self): if n > armour(self): hurt(unit, n - armour(self))"
      mourner:
        abilities: "after die: me.life += 1"
      healer:
        abilities: "action heal: once per turn: me.life += 2"
zones:
  deck: {holds: card, per: player, seen_by: nobody, starts_with: every card, when_short: take_what_is_there}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  field: {holds: card, per: player, capacity: 40}
  graveyard: {holds: card, per: player}
  stack: {holds: card}
counters:
  life: {per: player, start: 20}
  mana: {per: player, start: 10, resets: turn}
  damage: {per: card}
  made: {}
formulas:
  power: {takes: {unit: card}, is: unit.attack}
  toughness: {takes: {unit: card}, is: unit.health}
  price: {takes: {card: card}, is: card.cost}
  hand_limit: 7
  dying: any creature where it.damage >= toughness(it)
phases:
  set_up:
    do: "for me in players: shuffle me.deck; draw 5 from me.deck to me.hand"
  main:
    turns: forever
  drawing:
    in: main
    do: draw 1 from me.deck to me.hand
  acting:
    in: main
    offer: [play, fight, card_actions, pass]
actions:
  play:
    free: true
    choose: {card: me.hand where it.kind != response}
    requires:
      mana: me.mana >= price(card)
      has_targets: can(card.on_play)
    do: cast(card)
  respond:
    choose: {card: me.hand where it.kind == response}
    requires:
      mana: me.mana >= price(card)
    do: cast(card)
  fight:
    free: true
    choose: {unit: my creatures, foe: enemy guards if some(enemy guards) else enemy creatures}
    requires: {armed: power(unit) > 0}
    do: hurt(foe, power(unit)); hurt(unit, power(foe)); sweep()
  pass: {}
effects:
  cast:
    takes: {card: card}
    do: |
      me.mana -= price(card)
      move card to stack
      if some(opponent.hand where it.kind == response):
        for me in [opponent]: offer: respond, pass
      if card in stack:
        if card.kind == creature: enter(card)
        card.on_play()
        if card in stack: move card to card.owner.graveyard
      sweep()
  pay:
    takes: {n: number}
    do: require me.mana >= n; me.mana -= n
  enter:
    takes: {unit: card}
    do: move unit to me.field; unit.damage = 0
  hurt:
    takes: {unit: card, n: number}
    do: unit.damage += n
  sweep:
    do: "while some(dying): die(dying)"
  die:
    takes: {unit: card}
    do: move unit to unit.owner.graveyard
endings:
  slain: {when: min(players.life) <= 0, highest: player.life}
"""
PLAIN = {"Pup": {"tribe": "beast"}, "Ox": {"tribe": "beast", "health": 9}, "Chick": {"copies": 0, "health": 1}}
COLUMNS = ["name", "kind", "tribe", "cost", "attack", "health", "copies", "on_play", "abilities"]


def spell(steps, **more):
    return {"kind": "spell", "on_play": steps, **more}


def unit(abilities="", **more):
    return {"abilities": abilities, **more}


def write_arena(folder, cards, *changes):
    """`changes` are pairs of a text in the rules and what to put in its place."""
    with (Path(folder) / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        sheet = csv.DictWriter(file, COLUMNS)
        sheet.writeheader()
        sheet.writerows({"name": name, "kind": "creature", **row} for name, row in (PLAIN | cards).items())
    rules = RULES
    for old, new in changes:
        assert old in rules
        rules = rules.replace(old, new, 1)
    return write_ruleset(folder, rules)


def load_arena(folder, cards, *changes):
    game = rulewright.load(write_arena(folder, cards, *changes))
    assert [warning.message for warning in game.warnings if warning.code != "never-called"] == []
    return game


class Arena:
    """A game in seat 1's turn. Each seat's cards are given as `hand / field / graveyard / top of the deck`."""

    def __init__(self, game, folder, mine, theirs=""):
        self.game = game
        position = {"phase": "acting", "active": 1}
        for seat, text in (("seat 1", mine), ("seat 2", theirs)):
            zones = zip(("hand", "field", "graveyard", "deck"), map(str.split, text.split("/")), strict=False)
            position[seat] = dict(zones)
        path = Path(folder) / f"start {len(list(Path(folder).iterdir()))}.yaml"
        path.write_text(json.dumps(position), encoding="utf-8")
        self.state = game.start(seed=1, position=path, log=True)

    def play(self, *moves):
        for move in moves:
            self.state.play(move)
        return self

    @property
    def moves(self):
        return [str(move) for move in self.state.moves()]

    def __getitem__(self, expression):
        """Its value for the seat that is asked, with pieces by their names."""
        checked = checked_of(self.game)
        with checked.names.reporting_to(Problems()) as problems:
            expr = checked.checker.read(Scalar(expression, NOWHERE), Scope())
        assert not problems.has_errors, problems.in_order()
        value = evaluator_of(self.game).evaluate(expr, slots_of(self.state))
        if expr.type.leaf.kind == "piece":
            return " ".join(checked.ruleset.pieces[piece].row for piece in value)
        return value
