# Three keep a card at once, and pass the rest on. It has no standing. The benchmark fills the table in.
format: 1
id: banquet
name: Banquet
version: 1.0.0
players: 3
words:
  style: [plain, gaudy, sombre]
components:
  card:
    fields: {worth: number, style: style}
    table: ROWS
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  passed: {holds: card, per: player, seen_by: holder, ordered: false}
  kept: {holds: card, per: player}
phases:
  deal:
    do:
      - shuffle deck
      - for: player in players
        do: draw 5 from deck to player.hand
  draft:
    repeat: {times: 4}
    do:
      - {ask: players, together: true, offer: keep}
      - for: player in players
        do: move player.passed to player.hand
  finish: {do: end fullest}
actions:
  keep:
    choose: {card: me.hand}
    do: [move card to me.kept, move me.hand to next(me).passed]
formulas:
  pairs: {takes: {who: player}, is: sum(count(who.kept where it.style == card.style) for card in who.kept)}
endings:
  fullest: {highest: sum(player.kept.worth) + pairs(player)}
