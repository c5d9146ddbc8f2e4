name: Each player is dealt thirteen hidden cards, and the two of clubs leads
shuffles: [[2C]]
steps:
  - asked: 1
  - hidden: {piece: 2C, from: 2}
  - expect: [all(count(p.hand) == 13 for p in players), empty(deck), me == 2C.holder]
  - moves: [play 2C]
---
name: Follow suit if you can; the highest card of the suit led takes the trick and leads, and aces are high
given:
  phase: trick
  seat 1: {hand: [KC, 3D]}
  seat 2: {hand: [2C, 4D]}
  seat 3: {hand: [AC, 5D]}
  seat 4: {hand: [AS, 6D]}
steps:
  - refused: play 4D
    because: two_of_clubs_leads
  - play: play 2C
  - refused: play 5D
    because: follow_suit
  - play: [play AC, play AS, play KC]
  - expect: {leader: seat(3), led: none}
  - expect: count(seat(3).taken) == 4
  - asked: 3
---
name: No points go on the first trick, unless the hand has nothing else
given:
  phase: trick
  seat 1: {hand: [2C, 3C, 4C]}
  seat 2: {hand: [QS, 2H, 5D]}
  seat 3: {hand: [3H, 4H, 5H]}
  seat 4: {hand: [5C, 6C, 7C]}
steps:
  - play: play 2C
  - moves: [play 5D]
  - refused: play QS
    because: clean_first_trick
  - play: play 5D
  - moves: [play 3H, play 4H, play 5H]
---
name: A heart can't be led until a heart or the queen of spades has been played
given:
  phase: trick
  leader: seat(1)
  seat 1: {hand: [AD, QS, 2H]}
  seat 2: {hand: [2D, 2S, 3H]}
  seat 3: {hand: [3D, 3S, 4H]}
  seat 4: {hand: [4D, 4S, 5H]}
steps:
  - moves: [play AD, play QS]
  - refused: play 2H
    because: no_early_heart_lead
  - play: [play QS, play 2S, play 3S, play 4S]
  - moves: [play AD, play 2H]
---
name: A heart that is thrown away breaks hearts, and other cards don't
given:
  phase: trick
  leader: seat(1)
  seat 1: {hand: [AD, 2H]}
  seat 2: {hand: [2D, 3H]}
  seat 3: {hand: [3S, 4H]}
  seat 4: {hand: [4D, 5H]}
steps:
  - play: [play AD, play 2D]
  - expect: not hearts_broken
  - play: play 4H
  - expect: hearts_broken
---
name: A hand of nothing but hearts may lead one
given:
  phase: trick
  leader: seat(2)
  seat 2: {hand: [2H, 3H]}
steps:
  - moves: [play 2H, play 3H]
---
name: A heart is 1 point and the queen of spades 13, and the lowest score wins
given:
  phase: trick
  leader: seat(1)
  seat 1: {hand: [3D], taken: [AH]}
  seat 2: {hand: [QS], taken: [2H, 3H]}
  seat 3: {hand: [KH]}
  seat 4: {hand: [4D]}
steps:
  - play: [play 3D, play QS, play KH, play 4D]
  - result: {ending: all_played, winners: [3], scores: [1, 2, 0, 14]}
---
name: Whoever takes all 26 points scores 0, and the others 26
given:
  phase: trick
  leader: seat(1)
  seat 1: {hand: [AS], taken: [2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH, AH]}
  seat 2: {hand: [QS]}
  seat 3: {hand: [2D]}
  seat 4: {hand: [3D]}
steps:
  - play: [play AS, play QS, play 2D, play 3D]
  - result: {ending: shot_the_moon, winners: [1], scores: [0, 26, 26, 26]}
---
name: A card that takes points off has no part in shooting the moon
options: {components.card.table.JD.points: -10}
given:
  phase: scoring
  seat 1: {taken: [JD]}
  seat 3: {taken: [QS, 2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH, AH]}
steps:
  - result: {ending: shot_the_moon, winners: [3], scores: [16, 26, 0, 26]}
