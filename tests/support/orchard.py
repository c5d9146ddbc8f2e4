"""A small game with a little of every section and every kind of file, and a house rule for it."""

RULES = """\
format: 1
id: orchard
name: Orchard
version: 1.0.0
players: 2 to 3
turn_limit: 12
include: [cards.yaml]

options:
  goal: {default: 5, text: "The *points* that win. <b>"}
words:
  fruit: [apple, pear]
boards:
  lane:
    fields: {grows: fruit}
    cells:
      gate: {grows: apple, links: [well]}
      well: {grows: pear}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card, when_short: take_what_is_there}
  hand: {holds: card, per: player, seen_by: holder, text: The cards that you can play.}
  yard: {holds: card, per: player}
counters:
  points: {per: player}
  basket: {per: player, type: goods of fruit}
  spot: {per: player, start: gate}
formulas:
  price:
    text: What a card costs.
    takes: {item: card, extra: number}
    is: item.cost + extra
  power: {takes: {unit: card}, is: unit.cost}
effects:
  gain:
    takes: {n: number}
    do: me.points += n
phases:
  deal: {do: shuffle deck}
  harvest:
    turns: forever
    do: draw 1 from deck to me.hand
    offer: [plant, walk, card_actions]
actions:
  plant:
    choose:
      pick: me.hand
    requires:
      cheap: price(pick, 0) <= goal - 2
      ready: can(pick.on_play)
    do:
      - move pick to me.yard
      - pick.on_play()
      - say: "🍎 ${me} has ${me.points}"
  walk:
    choose:
      place: me.spot.neighbours
    do:
      - me.spot = place
      - me.basket += 1 apple
      - tell: everyone
        about: me.hand
        how_many: it.sort == beast
rules:
  bonus:
    after: plant
    if: pick.sort == tree
    do: gain(me.basket.apple)
endings:
  rich:
    when: some(players where it.points >= goal)
    highest: player.points
"""
CARDS = """\
components:
  card:
    fields: {cost: number, sort: word, on_play: steps, abilities: abilities}
    csv: cards.csv
    in_play: yard
    keywords:
      hardy: {text: It lasts the winter.}
"""
SHEET = """\
Name,Cost,Sort,Copies,On play,Abilities
Old Oak,4,tree,1,gain(2),hardy
Sapling,1,tree,3,"target: my tree; gain(price(target, 1))",
Goat,2,beast,2,me.basket += 1 pear,aura: power(other friendly beasts) += 1
Hen,1,beast,2,,action lay: gain(1)
"""
SCENARIOS = """\
name: A goat brings a pear
options: {goal: 4}
given:
  phase: harvest
  seat 1: {hand: [Goat, Old_Oak], points: 1}
  deck: [Hen]
steps:
  - refused: plant Old_Oak
    because: cheap
  - play: plant Goat
  - expect: seat(1).basket.pear == 1
  - expect:
      seat 1: {yard: [Goat]}
---
name: Enough points win
given:
  phase: harvest
steps:
  - do: gain(goal)
  - play: walk well
  - result: {ending: rich}
"""
POSITION = """\
phase: harvest
seat 1: {hand: [Old_Oak], points: 3}
do: shuffle deck
"""
HOUSE_RULE = """\
format: 1
id: windfall
version: 0.1.0
extends: orchard >= 1.0, < 2
change:
  options.goal.default: 6
  components.card.table.Goat.cost: 1
remove: [rules.bonus]
add:
  components.card.table.Mule: {cost: 3, sort: beast}
  rules.windfall:
    after: plant
    if: pick.cost < count(me.hand)
    do: [gain(1), me.basket += 1 pear]
"""
HOUSE_RULE_TEST = """\
name: Planting from a full hand pays
given:
  phase: harvest
  seat 1: {hand: [Goat, Hen, Mule]}
steps:
  - play: plant Goat
  - expect: seat(1).points == 1
"""
FILES = {
    "orchard/rules.yaml": RULES,
    "orchard/cards.yaml": CARDS,
    "orchard/cards.csv": SHEET,
    "orchard/tests/first.yaml": SCENARIOS,
    "orchard/positions/late.yaml": POSITION,
    "windfall/rules.yaml": HOUSE_RULE,
    "windfall/tests/first.yaml": HOUSE_RULE_TEST,
}


class Orchard:
    """The files, written into a folder."""

    def __init__(self, folder):
        self.folder = folder
        for name, text in FILES.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
        paths = [folder / name for name in FILES]
        self.rules, self.cards, self.sheet, self.scenarios, self.position, self.house_rule, self.its_test = paths
        self.own = paths[:3]  # those that the rules are read from
