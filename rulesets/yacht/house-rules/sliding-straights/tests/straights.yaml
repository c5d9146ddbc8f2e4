name: Any four in a row are a little straight, and any five a big one
dice: [3, 2, 4, 1, 3, 5]
steps:
  - expect: [points(little_straight) == 15, points(big_straight) == 0]
  - play: reroll 3
  - expect: [points(little_straight) == 15, points(big_straight) == 30]
