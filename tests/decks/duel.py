"""A small game in which each seat brings a deck. Its cards are shown, taken blindly, and shuffled back in."""

from pathlib import Path

from support import write_ruleset

CARDS = """name,kind,power,copies,on_play
Spark Imp,creature,2,,
Gate Warden,creature,1,,
"Ayla, the Bold",creature,4,1,me.score += 1
Fire Dart,spell,3,,opponent.score -= 1
Hush,spell,0,,
Reef Giant,creature,5,,
Grave Moth,creature,1,,draw 1 from me.deck to me.hand
Unit 7,creature,3,,
Éclair,spell,2,,me.score += 2
Old Oak,creature,2,,
Chick,creature,1,0,
"""
RULES = """
turn_limit: 60
components:
  card:
    csv: cards.csv
    fields: {face: name, kind: word, power: number, on_play: steps}
zones:
  deck: {holds: card, per: player, seen_by: nobody, when_short: take_what_is_there}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  traps: {holds: card, per: player, seen_by: holder}
  field: {holds: card, per: player}
counters:
  score: {per: player}
  wounds: {per: card}
  mood: {per: card, range: 0 to 2}
decks:
  start_in: deck
  size: 8
  max_copies: 2
  requires:
    few_spells:
      that: count(deck where it.kind == spell) <= 4
      otherwise: Four spells at the most, but it has ${count(deck where it.kind == spell)}.
  files: decks/*.txt
phases:
  set_up:
    do:
      - for: me in players
        do: [shuffle me.deck, draw 3 from me.deck to me.hand]
  main:
    turns: {each: 14}
    offer: [play, recall, take, peek, lay, bury, wait]
  finish: {do: end time}
actions:
  play:
    choose: {card: me.hand}
    do: [move card to me.field, me.score += card.power, card.wounds += 1, card.on_play()]
  recall:
    choose: {card: me.field}
    do: [move card to card.owner.deck, shuffle card.owner.deck]
  take: {do: draw 1 from me.deck to me.hand}
  peek:
    choose: {card: opponent.hand}
    do: show card to me
  lay:
    choose: {card: me.hand}
    do: move card to me.traps
  bury:
    choose: {card: me.hand + me.traps}
    do: [move card to opponent.deck, shuffle opponent.deck]
  wait: {}
endings:
  time: {highest: player.score}
standing: player.score
"""
READY = {
    "ember": "2 Spark Imp\n2 Fire Dart\n1 Ayla, the Bold\n2 Grave Moth\nHush\n",
    "tide": "2 Gate Warden\n2 Reef Giant\n2 Hush\n2 Spark Imp\n",
}
OWN = {"Unit 7": 2, "Éclair": 2, "Old Oak": 2, "Hush": 2}  # of these, only Hush is in a ready deck


def write_duel(folder, *changes, ready=READY, players=2):
    """`changes` are pairs of a text in the rules and what to put in its place."""
    folder = Path(folder) / "duel"
    (folder / "decks").mkdir(parents=True, exist_ok=True)
    (folder / "cards.csv").write_text(CARDS, encoding="utf-8")
    for name, text in ready.items():
        (folder / "decks" / f"{name}.txt").write_text(text, encoding="utf-8")
    rules = RULES if ready else RULES.replace("  files: decks/*.txt\n", "")
    for old, new in changes:
        assert old in rules
        rules = rules.replace(old, new, 1)
    write_ruleset(folder, rules, players)
    return folder
