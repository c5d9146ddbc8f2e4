text: >
  The designer's own test. Seat 1 holds all the red face cards and seat 2 low black numbers, each with one more card
  at random.
phase: petition
seat 1: {hand: [JH, QH, KH, JD, QD, KD]}
seat 2: {hand: [2C, 3C, 4C, 2S, 3S, 4S]}
do:
  - turn_up_circle()
  - for: player in players
    do: draw 1 from draw_pile to player.hand
