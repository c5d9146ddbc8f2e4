format: 1
id: chess
name: Chess
version: 1.0.0
kind: abstract game
mechanisms: [moving on a grid, capturing, promotion]
credit: A traditional game. These are the usual modern rules.
text: Two armies take turns to move. You win by checkmate, when the other king is attacked and can't escape.
players: 2
teams: [white, black]

options:
  repetitions: {default: 3, min: 2, max: 10, text: The game is drawn when a position comes up so many times.}
  idle_moves: {default: 50, min: 1, max: 500, text: It is drawn after so many moves each with no capture or pawn move.}

components:
  piece:
    text: A piece moves to any square that it attacks, unless a piece of its own side is there. Only pawns differ.
    per: player
    form: pawn
    fields:
      kind: name
      slides: {type: list of direction, layout: hidden, text: The ways in which it goes any distance over empty squares.}
      value: {type: number, layout: hidden, text: Its usual worth in pawns.}
    table:
      king: {symbol: K, value: 0, text: It attacks the squares next to it. It may never be left attacked.}
      queen:
        symbol: Q
        value: 9
        slides: [north, north_east, east, south_east, south, south_west, west, north_west]
        text: It slides like a rook or a bishop.
      rook: {symbol: R, value: 5, copies: 2, slides: [north, east, south, west], text: It slides along a row or a column.}
      bishop: {symbol: B, value: 3, copies: 2, slides: [north_east, south_east, south_west, north_west], text: It slides diagonally.}
      knight: {symbol: N, value: 3, copies: 2, text: "It leaps two squares along and one across, over anything."}
      pawn:
        symbol: P
        value: 1
        copies: 8
        text: It steps forward to an empty square, or two from where it started. It captures one square diagonally forward.

boards:
  square:
    text: White starts on rows 1 and 2, and Black on rows 7 and 8.
    grid: {columns: 8, rows: 8, diagonals: true, a1: bottom_left}

zones:
  occupant: {holds: piece, per: square, text: The piece on the square.}
  tray: {holds: piece, per: player, starts_with: every piece, ordered: false, text: Your pieces that are off the board.}

counters:
  own_king:
    per: player
    type: piece
    start: king_1 if it.team == white else king_2
    layout: hidden
  castling_rooks:
    text: The corners whose rook has not moved, and nor has its king.
    start: [a1, h1, a8, h8]
    layout: hidden
  passed_square:
    text: The square that a pawn has just passed over, if it can be captured there en passant.
    type: square or none
    layout: hidden
  idle_turns:
    text: The turns since the last capture or pawn move.
    layout: hidden
  repeats:
    text: How many of your turns have begun with this position, and the same rights to castle and to capture en passant.
    per: player
    times_seen: [occupant, castling_rooks, passed_square]

formulas:
  forward: {takes: {who: player}, is: north if who.team == white else south, text: The way that a player's pawns go.}
  home_row: {takes: {who: player}, is: 1 if who.team == white else 8, text: The row where a player's king starts.}
  army:
    text: The squares that a player's pieces are on.
    takes: {who: player}
    is: square where held_by(it, who)
  diagonally_ahead:
    text: The squares where a player's pawn could capture.
    takes: {spot: square, who: player}
    is: leaps(spot, 1, 1) where (it.row > spot.row) == (who.team == white)
  attacks:
    text: The squares where a piece could capture.
    takes: {man: piece}
    let: {spot: man.cell}
    is: >-
      diagonally_ahead(spot, man.owner) if man.kind == pawn
      else leaps(spot, 1, 2) if man.kind == knight
      else spot.neighbours if man.kind == king
      else rays(spot, man.slides)
  in_sight:
    text: The squares from which a piece might attack this one. They are in line with it, or a knight's leap away.
    takes: {spot: square}
    is: rays(spot, every direction) + leaps(spot, 1, 2)
  under_attack:
    text: Whether any of your opponent's pieces attacks the square.
    takes: {spot: square}
    is: some(in_sight(spot) where held_by(it, opponent) and spot in attacks(it.occupant.top))
  held_by:
    text: Whether one of the player's pieces is on the square.
    takes: {spot: square, who: player}
    is: some(spot.occupant) and spot.occupant.top.owner == who
  in_check:
    text: Whether your king is attacked.
    is: under_attack(me.own_king.cell)
  pawn_moves:
    text: The squares that one of your pawns can step to or capture on.
    takes: {spot: square}
    let:
      steps: first(rays(spot, [forward(me)]), 2 if abs(spot.row - home_row(me)) == 1 else 1)
    is: (steps where empty(it.occupant)) + (diagonally_ahead(spot, me) where held_by(it, opponent))
  destinations:
    text: The squares that your piece on this one can go to, if that is safe for your king.
    takes: {spot: square}
    is: pawn_moves(spot) if spot.occupant.top.kind == pawn else (attacks(spot.occupant.top) where not held_by(it, me))
  promoting:
    text: Whether this square has one of your pawns, a step from the far side.
    takes: {spot: square}
    is: abs(spot.row - home_row(opponent)) == 1 and held_by(spot, me) and spot.occupant.top.kind == pawn
  pinned:
    text: The squares of your pieces that stand between your king and an attack.
    is: rays(me.own_king.cell, every direction) where held_by(it, me) and (in_check supposing lift(it))
  risky_origins:
    text: The squares from which a move might leave your king in check.
    is: square if in_check else pinned + me.own_king.cell
  capturers_en_passant:
    text: The squares of your pawns that can capture the pawn that has just passed by.
    is: >-
      [] if passed_square == none else
      (diagonally_ahead(passed_square, opponent) where held_by(it, me) and it.occupant.top.kind == pawn
      and (not in_check supposing capture_in_passing(it)))
  kings_way:
    text: The two squares that your king goes over to castle with the rook in that corner.
    takes: {corner: square}
    is: first(between(me.own_king.cell, corner), 2)
  minor_pieces:
    text: The bishops and knights on the board.
    is: square.occupant where it.kind in [bishop, knight]
  dead_position:
    text: >-
      Whether nobody could ever checkmate. Beside the kings there is at most one knight, or else there are only bishops,
      all on squares of one colour.
    is: >-
      all(empty(spot.occupant) or spot.occupant.top.kind in [king, bishop, knight] for spot in square)
      and (count(minor_pieces) <= 1
      or (knight not in minor_pieces.kind and same(remainder(spot.row + spot.column, 2) for spot in minor_pieces.cell)))

phases:
  set_up:
    text: Each player's home row is rook, knight, bishop, queen, king, bishop, knight, rook. The pawns stand in front.
    quiet: true
    do:
      - for: me in players
        do:
          - for: column in 1 to 8
            do:
              - let home = square(column, home_row(me))
              - let kind = item([rook, knight, bishop, queen, king, bishop, knight, rook], column)
              - move first(me.tray where it.kind == kind) to home.occupant
              - move first(me.tray where it.kind == pawn) to next(home, forward(me)).occupant
  playing:
    text: Take turns to move. White starts.
    turns: forever
    do:
      - if: empty(capturers_en_passant)
        then: passed_square = none
      - if: not can(any_move)
        then:
          - if: in_check
            then: end checkmate
            else: end stalemate
      - if: me.repeats >= repetitions
        then: end repetition
      - if: idle_turns >= 2 * idle_moves
        then: end no_progress
      - if: idle_turns == 0 and dead_position
        then: end dead_position
      - if: in_check
        then: {say: Check.}
    offer: any_move

groups:
  any_move: {text: The moves of chess.}

actions:
  move:
    text: Move one of your pieces. If an opponent's piece is on the square that it goes to, capture it.
    groups: any_move
    choose:
      origin: army(me) where not promoting(it)
      target: destinations(origin)
    requires:
      king_is_safe:
        that: origin not in risky_origins or (not in_check supposing advance(origin, target))
        otherwise: That would leave your king in check.
    do: make_move(origin, target)
  promote:
    text: Move a pawn to the far row, and replace it with a queen, a rook, a bishop or a knight.
    sentence: ${me} moves a pawn from ${origin} to ${target}, and it becomes a ${rank}.
    groups: any_move
    choose:
      origin: army(me) where promoting(it)
      target: pawn_moves(origin)
      rank: [queen, rook, bishop, knight]
    requires:
      king_is_safe:
        that: not in_check supposing advance(origin, target)
        otherwise: That would leave your king in check.
    do:
      - make_move(origin, target)
      - remove target.occupant
      - create rank in target.occupant
  castle:
    text: >-
      Name a rook. Your king moves two squares towards it, and the rook goes to the square that the king crossed. Neither
      may have moved before.
    sentence: ${me} castles with the rook on ${corner}.
    groups: any_move
    choose:
      corner: castling_rooks where it.row == home_row(me)
    requires:
      way_is_clear:
        that: corner in rays(me.own_king.cell, [east, west])
        otherwise: The squares between your king and the rook must be empty.
      way_is_safe:
        that: not in_check and not some(under_attack(spot) for spot in kings_way(corner))
        otherwise: Your king can't castle out of check, through it or into it.
    do:
      - let way = kings_way(corner)
      - make_move(me.own_king.cell, last(way))
      - advance(corner, first(way))
  en_passant:
    text: Capture a pawn that has just moved two squares past your pawn, as if it had moved only one.
    sentence: ${me} captures en passant from ${origin}.
    groups: any_move
    choose:
      origin: capturers_en_passant
    do:
      - capture_in_passing(origin)
      - passed_square = none
      - idle_turns = 0

effects:
  advance:
    text: Move a piece, and capture any that is where it lands.
    takes: {origin: square, target: square}
    do:
      - if: some(target.occupant)
        then: move target.occupant.top to opponent.tray
      - move origin.occupant.top to target.occupant
  lift:
    text: Take your piece off its square, to see what is behind it.
    takes: {spot: square}
    do: move spot.occupant.top to me.tray
  capture_in_passing:
    text: Move your pawn to the passed square, and capture the pawn that went over it.
    takes: {origin: square}
    do:
      - move next(passed_square, forward(opponent)).occupant to opponent.tray
      - advance(origin, passed_square)
  make_move:
    text: Advance the piece, and note what that changes about castling, en passant and idle moves.
    takes: {origin: square, target: square}
    do:
      - let kind = origin.occupant.top.kind
      - idle_turns = 0 if kind == pawn or some(target.occupant) else idle_turns + 1
      - passed_square = next(origin, forward(me)) if kind == pawn and abs(target.row - origin.row) == 2 else none
      - castling_rooks = castling_rooks where it != origin and it != target and not (kind == king and it.row == home_row(me))
      - advance(origin, target)

endings:
  checkmate: {winners: opponent, text: "If you are in check and have no move, you lose."}
  stalemate: {outcome: draw, text: "If you have no move and are not in check, it is a draw."}
  repetition: {outcome: draw, text: "It is a draw when the same position comes up ${repetitions} times."}
  no_progress: {outcome: draw, text: "It is a draw after ${idle_moves} moves each with no capture and no pawn move."}
  dead_position: {outcome: draw, text: It is a draw when too few pieces are left for any checkmate.}

rulings:
  claims: >-
    A draw by repetition or for want of progress comes at once. Over the board a player must claim it, until the fifth
    repetition or the seventy-fifth move: for that, set the options to 5 and 75.
  dead_positions: Only a lack of pieces makes a position dead. A blocked one is played on until another draw ends it.
  no_clocks: There are no clocks, resignations or agreed draws.

standing: sum(army(player).occupant.value)
