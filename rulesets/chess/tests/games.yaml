name: White has twenty first moves, and a knight leaps over the pawns
steps:
  - asked: 1
  - offered: [move]
  - refused: move a1 a3
  - play: move g1 f3
  - expect: f3.occupant.top.kind == knight
  - asked: 2
---
name: The quickest checkmate
steps:
  - play: [move f2 f3, move e7 e5, move g2 g4, move d8 h4]
  - result: {ending: checkmate, winners: [2]}
---
name: A check must be answered
steps:
  - play: [move e2 e4, move f7 f6, move d1 h5]
  - said: Check.
  - moves: [move g7 g6]
  - refused: move a7 a6
    because: king_is_safe
---
name: A pinned piece can't leave the line
steps:
  - play: [move e2 e4, move e7 e5, move f1 b5]
  - play: [move b8 c6, move g1 f3, move d7 d6, move d2 d3]
  - refused: move c6 d4
    because: king_is_safe
---
name: Castling moves the king and the rook
steps:
  - refused: castle h1
    because: way_is_clear
  - play: [move e2 e4, move e7 e5, move g1 f3, move b8 c6, move f1 c4, move f8 c5, castle h1]
  - expect: [g1.occupant.top.kind == king, f1.occupant.top.kind == rook, "castling_rooks == [a8, h8]"]
---
name: The king can't castle through check
steps:
  - play: [move g2 g3, move b7 b6, move f1 g2, move c8 a6, move g1 f3, move b8 c6, move e2 e3, move h7 h6]
  - refused: castle h1
    because: way_is_safe
---
name: A pawn can be captured in passing
steps:
  - play: [move e2 e4, move a7 a6, move e4 e5, move d7 d5, en_passant e5]
  - expect: [empty(d5.occupant), d6.occupant.top.owner == seat(1), count(seat(2).tray) == 1]
---
name: But only at once
steps:
  - play: [move e2 e4, move a7 a6, move e4 e5, move d7 d5, move h2 h3, move h7 h6]
  - offered: [move]
---
name: A pawn that reaches the far row is replaced
steps:
  - play: [move a2 a4, move b7 b5, move a4 b5, move a7 a6, move b5 a6, move c8 b7, move a6 b7, move h7 h6]
  - refused: move b7 a8
  - play: promote b7 a8 queen
  - expect: [a8.occupant.top.kind == queen, a8.occupant.top.owner == seat(1), count(army(seat(1))) == 16]
---
name: Sam Loyd's stalemate in ten moves
steps:
  - play: [move e2 e3, move a7 a5, move d1 h5, move a8 a6, move h5 a5, move h7 h5, move h2 h4, move a6 h6]
  - play: [move a5 c7, move f7 f6, move c7 d7, move e8 f7, move d7 b7, move d8 d3, move b7 b8, move d3 h7]
  - play: [move b8 c8, move f7 g6, move c8 e6]
  - result: {ending: stalemate, outcome: draw}
---
name: The third time that a position comes up is a draw
steps:
  - play: [move g1 f3, move g8 f6, move f3 g1, move f6 g8, move g1 f3, move g8 f6, move f3 g1, move f6 g8]
  - result: {ending: repetition, outcome: draw}
---
name: Too long with no capture or pawn move is a draw
options: {idle_moves: 2}
steps:
  - play: [move g1 f3, move g8 f6, move e2 e3, move b8 c6, move b1 c3, move a8 b8, move a1 b1]
  - result: {ending: no_progress, outcome: draw}
---
name: Two bare kings are a draw
given:
  phase: playing
  castling_rooks: []
  e1: {occupant: [king_1]}
  e8: {occupant: [king_2]}
  e2: {occupant: [queen_2]}
steps:
  - play: move e1 e2
  - result: {ending: dead_position, outcome: draw}
