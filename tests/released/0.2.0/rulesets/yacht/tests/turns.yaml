name: Dice are rolled again twice at the most, and a box is used once
players: 1
dice: [6, 2, 6, 1, 3, 6, 4, 4, 6, 1, 1, 2, 2, 3, 3]
steps:
  - play: reroll 3 1 2
  - expect: ["dice == [4, 4, 6, 6, 6]", points(full_house) == 26, points(fours) == 8]
  - play: reroll 4 4
  - refused: reroll 1
    because: roll_left
  - expect: [points(four_alike) == 24, points(choice) == 25, points(yacht) == 0]
  - play: score sixes
  - expect: total(me) == 24
  - refused: score sixes
---
name: Each straight is its own five numbers
dice: [5, 4, 3, 2, 1, 6]
steps:
  - expect: [points(little_straight) == 30, points(big_straight) == 0]
  - play: reroll 1
  - expect: [points(little_straight) == 0, points(big_straight) == 30]
---
name: Five alike is a yacht or four alike, but no full house
dice: [3, 3, 3, 3, 3]
steps:
  - expect: [points(yacht) == 50, points(four_alike) == 12, points(full_house) == 0]
---
name: The game ends when every box is full, and the highest total wins
players: 1
dice: [1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 1, 2, 3, 4, 5,
       1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 1, 2, 3, 4, 5,
       1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 1, 2, 3, 4, 5]
steps:
  - play: [score ones, score twos, score threes, score fours, score fives, score sixes, score choice]
  - play: [score four_alike, score full_house, score little_straight, score big_straight, score yacht]
  - result: {ending: highest_total, scores: [60]}
