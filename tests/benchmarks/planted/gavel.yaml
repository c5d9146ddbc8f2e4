# Sealed bids for lots, among three or four.
format: 1
id: gavel
name: Gavel
version: 1.0.0
players: 3 to 4
options:
  first_seat_takes_ties: {default: false}
  is_free: {text: Nobody pays what they bid., default: false}
counters:
  lot: {}
  coins: {per: player, start: 8}
  offered: {per: player}
  wealth: {per: player}
phases:
  sale:
    repeat: {times: 5}
    do:
      - lot = random(2 to 9)
      - {ask: players, together: true, offer: bid}
      - let highest = players where it.offered == max(players.offered)
      - let buyer = first(highest) if first_seat_takes_ties else random(highest)
      - buyer.wealth += lot
      - buyer.coins -= 0 if is_free else buyer.offered
  finish: {do: end richest}
actions:
  bid:
    choose: {amount: 0 to 6}
    requires: {can_pay: amount <= me.coins}
    do: me.offered = amount
endings:
  richest: {highest: player.wealth + player.coins}
