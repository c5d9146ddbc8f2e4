format: 1
id: four-square
name: Four Square
version: 1.0.0
extends: connect-four >= 1.0, < 2
text: A square of two by two wins as well.

add:
  shapes.square: [XX, XX]
  endings.square_made:
    text: You also win with four of your discs in a square.
    during: dropping
    timing: end_of_turn
    when: some(placements(square, held_by(active), as_drawn))
    winners: active
