name: A dropped double wins the stake as it stood
dice: [3, 1]
steps:
  - play: [move 8 5, move 6 5]
  - moves: [roll_dice, double]
  - play: [double, drop]
  - result: {ending: dropped, winners: [2], scores: [0, 1]}
---
name: Whoever takes the cube owns it
dice: [3, 1, 6, 5, 2, 1]
steps:
  - play: [move 8 5, move 6 5, double, take]
  - expect: [cube == 2, cube_owner == seat(1)]
  - play: [move 1 7, move 7 12]
  - moves: [roll_dice, double]
  - play: [roll_dice]
  - asked: 1
  - expect: stake(seat(2)) == 6
