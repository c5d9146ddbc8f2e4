format: 1
id: tic-tac-toe
name: Tic-Tac-Toe
version: 1.0.1
kind: abstract game
mechanisms: [placing on a grid, making lines]
credit: A traditional game, also called noughts and crosses.
text: Two players take turns to mark squares. The first with three in a line wins.
players: 2

boards:
  square:
    text: The squares, with a1 at the top left.
    grid: {columns: 3, rows: 3, diagonals: true}

counters:
  marked_by:
    text: The player who has marked the square, if anyone has.
    per: square
    type: player or none

phases:
  marking:
    text: Take turns to mark a square. Seat 1 starts.
    turns: forever
    offer: mark

actions:
  mark:
    text: Mark an empty square as yours.
    choose:
      spot: square where it.marked_by == none
    do: spot.marked_by = me

endings:
  three_in_a_line:
    text: You win by marking three squares in a line, along a row, a column or a diagonal.
    during: marking
    when: some(lines(square where it.marked_by == active, 3))
    winners: active
  board_full:
    text: If every square is marked and nobody has a line, it is a draw.
    when: none not in square.marked_by
    outcome: draw

standing: count(lines(square where it.marked_by == player, 2))
