# Cards are bought from a market of one's own, so that no seat has the first pick. The benchmark fills the table in.
format: 1
id: bazaar
name: Bazaar
version: 1.0.0
players: 2
words:
  style: [plain, gaudy, sombre]
components:
  ware:
    fields: {gold: number, worth: number, style: style}
    table: ROWS
zones:
  deck: {holds: ware, seen_by: nobody, starts_with: every ware, refill_from: leftovers}
  market: {holds: ware}
  leftovers: {holds: ware}
  bought: {holds: ware, per: player}
counters:
  purse: {per: player, start: 6}
  points: {per: player}
  craze: {type: style, start: plain}
phases:
  set_up: {do: shuffle deck}
  shopping:
    turns: {each: 5}
    do:
      - me.purse += 2
      - craze = random(every style)
      - draw 3 from deck to market
      - offer: [buy, save]
      - move market to leftovers
  finish: {do: end richest}
actions:
  buy:
    choose: {ware: market}
    requires: {can_pay: ware.gold <= me.purse}
    do:
      - me.purse -= ware.gold
      - me.points += ware.worth + (4 if ware.style == craze else 0)
      - move ware to me.bought
  save: {}
endings:
  richest: {highest: player.points + player.purse}
standing: player.points + player.purse
