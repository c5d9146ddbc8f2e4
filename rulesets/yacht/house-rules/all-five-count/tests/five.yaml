name: The fifth die counts, and five alike is a full house
dice: [4, 4, 4, 4, 2, 4]
steps:
  - expect: [points(four_alike) == 18, points(full_house) == 0]
  - play: reroll 2
  - expect: points(full_house) == 20
