# These start after the morning, so there is no craze.
name: The Baker, the Cider Press and the Prize Pig
given:
  phase: selling
  seat 1: {hand: [Baker, Cider_Press, Prize_Pig]}
steps:
  - play: play Baker
  - expect: me.coins == 3
  - play: play Cider_Press
  - expect: me.coins == 5 and me.ribbons == 2
  - play: play Prize_Pig
  - expect: me.ribbons == 8
---
name: The Cheesemonger counts the food on the stall
given:
  phase: selling
  seat 1: {hand: [Goose, Potter, Cheesemonger]}
steps:
  - play: [play Goose, play Potter]
  - expect: me.coins == 2 and me.ribbons == 3
  - play: play Cheesemonger
  - expect: me.coins == 6
---
name: The Tombola rolls a die, and the Weaver counts the crafts
given:
  phase: selling
  seat 1: {hand: [Tombola, Turnip, Weaver]}
dice: [5]
steps:
  - play: play Tombola
  - expect: me.ribbons == 5
  - play: [play Turnip, play Weaver]
  - expect: me.ribbons == 9
---
name: The Juggler counts each trade once
given:
  phase: selling
  seat 1: {hand: [Turnip, Baker, Juggler]}
steps:
  - play: [play Turnip, play Baker, play Juggler]
  - expect: me.ribbons == 2
---
name: A Porter makes room on a full stall, for this turn only
given:
  phase: selling
  seat 1: {hand: [Turnip, Turnip, Porter]}
steps:
  - play: [play Turnip, play Turnip, play Porter]
  - expect: {phase: selling, room: 2, seat 1: {coins: 3}}
  - play: [done, done]
  - expect: room == 3
---
name: The Town Crier draws three, and takes up no room
given:
  phase: selling
  seat 1: {hand: [Town_Crier], deck: [Posy, Baker, Potter, Goose]}
steps:
  - play: play Town_Crier
  - expect: {room: 3, seat 1: {hand: [Baker, Potter, Goose]}}
---
name: The Sweeper may scrap a card, and takes up no room
given:
  phase: selling
  seat 1: {hand: [Sweeper, Sweeper, Turnip, Posy]}
steps:
  - play: play Sweeper
  - moves: [scrap Sweeper, scrap Turnip, scrap Posy, done]
  - play: [scrap Turnip, play Sweeper, done]
  - expect: {phase: selling, room: 3, scrap_heap: [Turnip], seat 1: {hand: [Posy]}}
---
name: The Cartwright delivers to the top of the deck
given:
  phase: selling
  market: [Goose, Baker]
  seat 1: {hand: [Cartwright], deck: [Posy]}
steps:
  - play: [play Cartwright, done, buy Goose]
  - expect: {seat 1: {deck: [Posy, Goose], discards: [], coins: 1}}
---
name: The Pickpocket takes two coins from each other player, or what they have
players: 3
given:
  phase: selling
  seat 1: {hand: [Pickpocket]}
  seat 2: {hand: [Turnip], coins: 5}
  seat 3: {coins: 1}
steps:
  - play: play Pickpocket
  - asked: 2
  - moves: [endure]
  - play: [endure, endure]
  - expect: {seat 1: {coins: 5}, seat 2: {coins: 3}, seat 3: {coins: 0}}
---
name: The Stray Goat costs each other player a ribbon, if they have one
players: 3
given:
  phase: selling
  seat 1: {hand: [Stray_Goat]}
  seat 2: {ribbons: 5}
steps:
  - play: [play Stray_Goat, endure, endure]
  - expect: {seat 1: {ribbons: 2}, seat 2: {ribbons: 4}, seat 3: {ribbons: 0}}
---
name: A Goose guards on another player's turn, and stays secret if it doesn't
given:
  phase: selling
  seat 1: {hand: [Pickpocket, Stray_Goat]}
  seat 2: {hand: [Goose, Turnip], coins: 5, ribbons: 5}
steps:
  - play: play Pickpocket
  - moves: [guard Goose, endure]
  - play: endure
  - hidden: {piece: Goose, from: 1}
  - play: [play Stray_Goat, guard Goose]
  - known: {piece: Goose, to: 1}
  - expect: {seat 1: {ribbons: 2}, seat 2: {hand: [Goose, Turnip], coins: 3, ribbons: 7}}
  - asked: 1
