# Each seat brings a deck. The benchmark fills the table in.
format: 1
id: salon
name: Salon
version: 1.0.0
players: 2
words:
  style: [plain, gaudy, sombre]
components:
  card:
    fields: {worth: number, style: style}
    table: ROWS
decks:
  start_in: deck
  ready:
    north: [2 c0, 2 c1, 2 c2, 2 c3, 2 c4, 2 c5]
    south: [2 c6, 2 c7, 2 c8, 2 c9, 2 c10, 2 c11]
    west: [2 c12, 2 c13, 2 c14, 2 c15, 2 c16, 2 c17]
zones:
  deck: {holds: card, per: player, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  shown: {holds: card}
counters:
  points: {per: player}
  craze: {type: style, start: plain}
phases:
  deal:
    do:
      - for: player in players
        do: [shuffle player.deck, draw 2 from player.deck to player.hand]
  showing:
    turns: {each: 4}
    do: [draw 1 from me.deck to me.hand, craze = random(every style), {offer: wear}]
  finish: {do: end best_dressed}
actions:
  wear:
    choose: {card: me.hand}
    do:
      - move card to shown
      - me.points += card.worth + (5 if card.style == craze else 0)
endings:
  best_dressed: {highest: player.points}
standing: player.points
