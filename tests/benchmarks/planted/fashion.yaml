# Cards are drawn from one deck. The benchmark fills the table in. The crown goes to whoever leads, and does nothing.
format: 1
id: fashion
name: Fashion
version: 1.0.0
players: 2 to 3
words:
  style: [plain, gaudy, sombre]
components:
  card:
    fields: {worth: number, style: style}
    table: ROWS
  trophy:
    table: {crown: {}}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  shown: {holds: card}
  plinth: {holds: trophy, starts_with: every trophy}
  cabinet: {holds: trophy, per: player}
counters:
  points: {per: player}
  craze: {type: style, start: plain}
phases:
  deal:
    do:
      - shuffle deck
      - for: player in players
        do: draw 2 from deck to player.hand
  showing:
    turns: {each: 4}
    do: [draw 1 from deck to me.hand, craze = random(every style), {offer: wear}]
  finish: {do: end best_dressed}
actions:
  wear:
    choose: {card: me.hand}
    do:
      - move card to shown
      - me.points += card.worth + (5 if card.style == craze else 0)
      - if: me.points > max(opponents.points)
        then: move crown to me.cabinet
endings:
  best_dressed: {highest: player.points}
standing: player.points
