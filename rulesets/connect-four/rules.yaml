format: 1
id: connect-four
name: Four in a Row
version: 1.0.0
kind: abstract game
mechanisms: [placing on a grid, making lines]
credit: The game that Milton Bradley published in 1974 as Connect Four. The name is its owner's trademark.
text: Two players take turns to drop discs into an upright frame. The first with ${in_a_row} in a line wins.
players: 2

options:
  columns: {default: 7, min: 1, max: 26, text: How wide the frame is.}
  rows: {default: 6, min: 1, max: 26, text: How high the frame is.}
  in_a_row: {default: 4, min: 2, max: 26, text: The length of a winning line.}

boards:
  hole:
    text: The holes of the frame. Row 1 is at the bottom.
    layout: holes
    grid: {columns: columns, rows: rows, diagonals: true, a1: bottom_left}

counters:
  disc:
    text: The player whose disc is in the hole, if there is one.
    per: hole
    type: player or none

formulas:
  landing_places:
    text: The lowest empty hole of each column that is not full.
    is: hole where it.disc == none and (it.row == 1 or next(it, south).disc != none)
  held_by:
    text: The holes that have a player's discs in them.
    takes: {who: player}
    is: hole where it.disc == who

phases:
  dropping:
    text: Take turns to drop a disc. Seat 1 starts.
    turns: forever
    offer: drop

actions:
  drop:
    text: Drop a disc into a column that is not full. It falls to the lowest empty hole.
    sentence: ${me} drops a disc, which falls to ${spot}.
    choose:
      spot: landing_places
    do: spot.disc = me

endings:
  line_made:
    text: You win with ${in_a_row} of your discs in a line, along a row, a column or a diagonal.
    during: dropping
    timing: end_of_turn
    when: some(lines(held_by(active), in_a_row))
    winners: active
  frame_full:
    text: If the frame is full and nobody has a line, it is a draw.
    timing: end_of_turn
    when: all(spot.disc != none for spot in hole)
    outcome: draw

# The lines that a player could still make, and more for those that are nearly made.
standing: >-
  count(lines(hole where it.disc == player or it.disc == none, in_a_row))
  + 3 * count(lines(held_by(player), max(2, in_a_row - 1)))

colours: {seat1: red, seat2: yellow, hole: "#1f56b8", table: "#30343c"}
