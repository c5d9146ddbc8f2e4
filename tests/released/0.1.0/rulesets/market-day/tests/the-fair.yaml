name: Everyone starts with six turnips and two posies, and five cards are for sale
players: 3
steps:
  - expect:
      - all(count(cards_of(player) where it.kind == Turnip) == 6 for player in players)
      - all(count(cards_of(player)) == 8 and count(player.hand) == 5 for player in players)
      - count(market) == 5 and empty(market + wagon where it.starter)
      - day == 1 and me.coins == 0
  - asked: 1
---
name: Both the decks and the wagon are shuffled
shuffles: [[Posy, Posy], [], [Prize_Pig]]
steps:
  - expect: count(me.hand where it.kind == Posy) == 2 and market.bottom.kind == Prize_Pig
---
name: A stall holds three cards, and each card of the craze earns a coin
given:
  phase: fair
  seat 1: {hand: [Turnip, Turnip, Posy, Baker]}
picks: [craft]
steps:
  - said: Day 1 of 12. The craze is for craft.
  - moves: [play Turnip, play Posy, play Baker, done]
  - hidden: {piece: Baker, from: 2}
  - play: play Turnip
  - expect: me.coins == 1
  - play: play Posy
  - expect: me.coins == 2 and me.ribbons == 1
  - play: play Turnip
  - expect: {phase: shopping}
---
name: The oldest card is a bargain, and coins that are not spent are kept
given:
  phase: shopping
  market: [Potter, Weaver, Baker, Prize_Pig]
  seat 1: {coins: 4, deck: [Turnip, Turnip, Turnip, Turnip, Turnip]}
steps:
  - moves: [buy Potter, buy Baker, treat, done]
  - refused: buy Weaver
    because: can_pay
  - play: buy Baker
  - expect: {seat 1: {coins: 1, discards: [Baker]}}
  - play: done
  - expect: seat(1).coins == 1
---
name: Of two cards alike you get the bargain, and then the next card is the bargain
given:
  phase: shopping
  market: [Baker, Potter, Baker]
  seat 1: {coins: 6}
steps:
  - play: [buy Baker, buy Potter]
  - expect: {seat 1: {coins: 0}, market: [Baker]}
---
name: A bargain is never less than free
options: {bargain: 3}
given:
  phase: shopping
  market: [Sweeper]
steps:
  - play: buy Sweeper
  - expect: me.coins == 0
---
name: Four coins treat the crowd, as often as you can pay
given:
  phase: shopping
  seat 1: {coins: 11}
steps:
  - play: [treat, treat]
  - expect: me.coins == 3 and me.ribbons == 2
  - refused: treat
    because: can_pay
---
name: Packing up draws a new hand, and moves the market along
given:
  phase: shopping
  rest: {wagon: scrap_heap}
  wagon: [Goose]
  market: [Potter, Weaver, Baker, Porter]
  leftovers: [Tombola]
  seat 1: {stall: [Turnip], hand: [Posy], deck: [Juggler, Juggler, Juggler, Juggler]}
shuffles: [[Turnip, Posy], [Potter, Tombola]]
steps:
  - play: done
  - expect:
      seat 1: {hand: [Juggler, Juggler, Juggler, Juggler, Posy], deck: [Turnip], stall: [], discards: []}
      market: [Weaver, Baker, Porter, Goose, Tombola]
      wagon: [Potter]
  - hidden: {piece: Juggler_1, from: 2}
---
name: When the wagon and the leftovers run out, the market is short
given:
  phase: shopping
  rest: {wagon: scrap_heap}
steps:
  - play: done
  - expect: empty(market)
---
name: Each day is opened by the next player
players: 3
steps:
  - play: [done, done, done, done, done, done]
  - asked: 2
  - play: [done, done, done, done]
  - asked: 1
  - play: [done, done]
  - asked: 3
---
name: After the last day, the most ribbons win
options: {days: 1}
given:
  phase: fair
  seat 1: {ribbons: 3, coins: 9}
  seat 2: {ribbons: 4}
steps:
  - play: [done, done, done, done]
  - result: {ending: best_in_show, winners: [2], scores: [3, 4]}
---
name: Coins break a tie
options: {days: 1}
given:
  phase: fair
  seat 1: {ribbons: 4, coins: 1}
  seat 2: {ribbons: 4}
steps:
  - play: [done, done, done, done]
  - result: {ending: best_in_show, winners: [1]}
