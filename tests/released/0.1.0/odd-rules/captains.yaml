format: 1
id: captains
name: captains
version: 1.0.0
players: 2
components: {ship: {copies: 5}}
zones:
  sea: {holds: ship, starts_with: every ship}
  port: {holds: ship}
counters:
  flagship: {type: ship, start: ship_3}
  score: {per: player}
  dice: {type: list of number, start: "[2, 6, 2, 6]"}
phases:
  sailing: {turns: {each: 2}, offer: [dock, signal, spend, split]}
  closing: {do: end most}
actions:
  dock: {choose: {boat: sea}, do: [move boat to port, "me.score += 5 if boat == flagship else 1"]}
  signal: {choose: {sender: sea, receiver: sea}, do: "me.score += 1 if sender == receiver else 3"}
  spend: {choose: {pair: 2 of dice}, do: me.score += first(pair)}
  split:
    choose: {heaps: "[[[1], [2, 3]], [[1, 2], [3]]]"}
    do: me.score += count(first(heaps))
endings:
  most: {highest: player.score}
