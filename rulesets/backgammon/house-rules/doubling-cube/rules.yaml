format: 1
id: doubling-cube
name: Doubling Cube
version: 1.0.0
extends: backgammon >= 1.0, < 2
text: Before you roll, you may offer to play on for twice the stake. Your opponent takes the cube, or gives up.

add:
  counters.cube:
    text: What the stake is multiplied by.
    start: 1
  counters.cube_owner:
    text: The only player who may double next. At first either may.
    type: player or none
  actions.roll_dice:
    text: Roll without doubling.
  actions.double:
    text: Offer to play on for twice the stake.
    do:
      - ask: opponent
        offer: [take, drop]
        text: Take the cube at ${2 * cube}, or drop and lose ${cube}.
  actions.take:
    text: Play on for twice the stake. Only you may double next.
    sentence: ${me} takes the cube.
    do: [cube = 2 * cube, cube_owner = me]
  actions.drop:
    text: Give up, and lose what the cube shows.
    sentence: ${me} drops the double.
    do: end dropped
  rules.may_double:
    text: Before you roll, you may double, unless the cube is your opponent's or shows 64. The opening roll comes first.
    before: turn
    if: empty(opening_dice) and cube_owner != opponent and cube < 64
    do:
      - offer: [roll_dice, double]
        text: Roll, or double.
  rules.cube_multiplies:
    text: The stake is multiplied by the cube.
    adjusts: stake
    to: so_far * cube
  endings.dropped:
    text: A player whose double is dropped wins what the cube shows.
    highest: cube if player == active else 0

change:
  rulings.one_game: A game is one race.
