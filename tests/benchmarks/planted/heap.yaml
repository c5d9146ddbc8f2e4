# Take one to three stones, and win with the last. Random players are even, and good ones win by going first.
format: 1
id: heap
name: Heap
version: 1.0.0
players: 2
options:
  size: {default: 21}
  is_tossed: {text: A coin says who goes first., default: false}
counters:
  stones: {start: size}
  opener: {type: player, start: seat(1)}
  taker: {type: player, start: seat(1)}
phases:
  toss: {do: opener = random(players) if is_tossed else seat(1)}
  taking: {turns: {first: opener, until: stones == 0}, offer: take}
  finish: {do: end last_stone}
actions:
  take:
    choose: {amount: 1 to 3}
    requires: {enough: amount <= stones}
    do: [stones -= amount, taker = me]
endings:
  last_stone: {winners: taker}
