name: Four players are dealt three kinds each, and any of them may get the initiative
covers: [WC-41, WC-42, OP-2]
players: 4
picks: [seat4]
steps:
  - expect: all(count(player.army) == 3 and count(player.bag + player.hand) == 7 for player in players)
  - expect: all(count(player.bag + player.hand where it.kind == royal) == 1 for player in players)
  - expect: count(distinct(players.army)) == 12
  - asked: 4
---
name: The side that wins the toss names the first picker of twelve
covers: [WC-43, OP-2]
players: 4
options: {armies: draft}
shuffles:
  - [archer, berserker, cavalry, crossbowman, ensign, footman, knight, lancer, marshall, mercenary, pikeman, scout]
picks: [B]
steps:
  - asked: 2
  - moves: [first_picker seat2, first_picker seat4]
  - play: first_picker seat4
  - expect: count(draft_pool) == 12
  - play: [pick archer, pick berserker, pick cavalry, pick crossbowman]
  - play: [pick ensign, pick footman, pick knight, pick lancer]
  - play: [pick marshall, pick mercenary, pick pikeman, pick scout]
  - expect:
      seat 4: {army: [archer, lancer, scout]}
      seat 1: {army: [berserker, knight, marshall]}
      seat 2: {army: [cavalry, footman, mercenary]}
      seat 3: {army: [crossbowman, ensign, pikeman]}
  - asked: 1
---
name: Turns go clockwise from the initiative, and a teammate sees no hand
covers: [WC-36, WC-39]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [knight]}
  seat 2: {army: [archer], hand: [archer]}
  seat 3: {army: [scout], hand: [scout], bag: [royal]}
  seat 4: {army: [lancer], hand: [lancer]}
  initiative: seat(3)
steps:
  - expect: seat(1).team == seat(3).team and seat(2).team == seat(4).team and seat(1).team != seat(2).team
  - hidden: {piece: scout, from: 1}
  - asked: 3
  - play: pass scout
  - asked: 4
  - play: pass lancer
  - asked: 1
  - play: pass knight
  - asked: 2
---
name: A team wins together with its eighth marker
covers: [WC-19, WC-40]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [knight]}
  seat 2: {hand: [royal]}
  seat 3: {army: [scout], hand: [scout]}
  h4.stack: [knight]
  k1.stack: [scout]
  d4.marker: A
  e5.marker: A
  g3.marker: A
steps:
  - play: [control knight, pass royal, control scout]
  - result: {ending: all_markers_placed, winners: [1, 3]}
---
name: Teammates share locations, and their units are friends
covers: [WC-44]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [knight, knight]}
  seat 2: {hand: [royal]}
  seat 3: {army: [scout, pikeman, archer], hand: [scout, pikeman, archer]}
  seat 4: {army: [lancer], hand: [lancer]}
  g3.stack: [knight]
  f4.stack: [pikeman]
steps:
  - play: [control knight, pass royal]
  - refused: attack pikeman knight
  - play: [deploy scout h2, pass lancer, move knight g2, deploy archer g3]
---
name: You recruit from your own supply, and can't take the initiative from a teammate
covers: [WC-45]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [knight], supply: [knight]}
  seat 2: {hand: [royal]}
  seat 3: {army: [scout], hand: [royal], supply: [scout]}
  active: 3
steps:
  - moves: [recruit royal scout, pass royal]
---
name: You order a teammate's unit, but its commander decides on its attribute
covers: [WC-44, OP-12]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [ensign], hand: [ensign]}
  seat 2: {hand: [royal]}
  seat 3: {army: [berserker]}
  f4.stack: [ensign]
  f5.stack: [berserker, berserker]
steps:
  - play: order_move ensign berserker f6
  - asked: 3
  - play: [go_berserk, move berserker f7]
  - expect:
      seat 1: {discards: [ensign face_up]}
      seat 3: {discards: [berserker face_up]}
  - asked: 2
---
name: A teammate's Warrior Priest draws from its own bag, and its commander spends the coin
covers: [OP-12]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [marshall, knight], hand: [marshall], bag: [knight]}
  seat 2: {army: [scout], hand: [royal]}
  seat 3: {army: [warrior_priest, archer], bag: [archer]}
  f4.stack: [marshall]
  f6.stack: [scout]
  f5.stack: [warrior_priest]
steps:
  - play: [order_attack marshall, attack warrior_priest scout]
  - asked: 3
  - play: deploy archer b5
  - asked: 2
---
name: A teammate's Swordsman takes its own step
covers: [OP-12]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [marshall], hand: [marshall]}
  seat 2: {army: [scout], hand: [royal]}
  seat 3: {army: [swordsman]}
  f4.stack: [marshall]
  f6.stack: [scout]
  f5.stack: [swordsman]
steps:
  - play: [order_attack marshall, attack swordsman scout]
  - asked: 3
---
name: Your Royal Coin doesn't move a teammate's Royal Guard
covers: [OP-12]
players: 4
given:
  phase: spend_coins
  seat 1: {hand: [royal]}
  seat 2: {hand: [royal]}
  seat 3: {army: [royal_guard]}
  f4.stack: [royal_guard]
steps:
  - moves: [pass royal]
