# Each has a deck of the same spells, sees all of it, and casts what the mana allows. The benchmark fills the table in.
format: 1
id: skirmish
name: Skirmish
version: 1.0.0
players: 2
words:
  style: [plain, gaudy, sombre]
components:
  spell:
    per: player
    fields: {gold: number, worth: number, style: style}
    table: ROWS
zones:
  deck: {holds: spell, per: player, seen_by: nobody, starts_with: every spell, when_short: take_what_is_there}
  hand: {holds: spell, per: player, seen_by: holder, ordered: false}
  spent: {holds: spell, per: player}
counters:
  mana: {per: player}
  harm: {per: player}
  moon: {type: style, start: plain}
phases:
  deal:
    do:
      - for: player in players
        do: shuffle player.deck
  casting:
    turns: {each: 5}
    do:
      - draw 3 from me.deck to me.hand
      - me.mana += 3
      - moon = random(every style)
      - offer: [cast, hold]
  finish: {do: end most_harm}
actions:
  cast:
    choose: {spell: me.hand}
    requires: {can_pay: spell.gold <= me.mana}
    do:
      - me.mana -= spell.gold
      - me.harm += spell.worth + (random(0 to 8) if spell.style == moon else 0)
      - move spell to me.spent
  hold: {}
endings:
  most_harm: {highest: player.harm + player.mana}
standing: player.harm + player.mana
