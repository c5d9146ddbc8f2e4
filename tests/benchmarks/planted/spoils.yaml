# All the cards lie open, and the players pick by turns. The benchmark fills the table in.
format: 1
id: spoils
name: Spoils
version: 1.0.0
players: 2
words:
  style: [plain, gaudy, sombre]
components:
  card:
    fields: {worth: number, style: style}
    table: ROWS
zones:
  pile: {holds: card, starts_with: every card}
  loot: {holds: card, per: player}
counters:
  points: {per: player}
  craze: {type: style, start: plain}
phases:
  picking:
    turns: {each: 4, first: random(players)}
    do: [craze = random(every style), {offer: pick}]
  finish: {do: end richest}
actions:
  pick:
    choose: {card: pile}
    do:
      - move card to me.loot
      - me.points += card.worth + (random(0 to 8) if card.style == craze else 0)
endings:
  richest: {highest: player.points}
