format: 1
id: trial
name: Trial
version: 1.0.0
players: 2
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
