# Two to four hold a flood back together. The benchmark fills the table in.
format: 1
id: levee
name: Levee
version: 1.0.0
players: 2 to 4
options:
  crowding: {text: What a table of four adds to the flood., default: 0}
words:
  style: [plain, gaudy, sombre]
components:
  card:
    fields: {worth: number, style: style}
    table: ROWS
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  wall: {holds: card}
counters:
  height: {}
  breach: {type: style, start: plain}
phases:
  deal:
    do:
      - shuffle deck
      - for: player in players
        do: draw 1 from deck to player.hand
  building:
    turns: {until: count(wall) == 8}
    do: [draw 1 from deck to me.hand, breach = random(every style), {offer: stack}]
  flood:
    do:
      - if: height >= 48 + (crowding if count(players) == 4 else 0)
        then: end held
        else: end drowned
actions:
  stack:
    choose: {card: me.hand}
    do:
      - move card to wall
      - height += card.worth + (4 if card.style == breach else 0)
endings:
  held: {outcome: win}
  drowned: {outcome: loss}
standing: height
