# The board, the places where coins lie, and the words that the other files use for them.

boards:
  board:
    text: The battlefield has 37 hexes, or 47 with four players. Some of them are locations.
    hex: 5
    only: abs(r) <= 3 and abs(q + r) <= 3 and (abs(q) <= 3 or count(players) == 4)
    fields:
      location: {type: flag, text: A control marker can be placed here.}
      home: {type: team, layout: hidden, text: The side that holds it at the start.}
    cells:
      e2: {location: true, home: A}
      h1: {location: true, home: A}
      d7: {location: true, home: B}
      g6: {location: true, home: B}
      c6: {location: true}
      d4: {location: true}
      e5: {location: true}
      g3: {location: true}
      h4: {location: true}
      i2: {location: true}
      # These four are only on the larger board.
      b5: {location: true, home: A}
      j3: {location: true, home: B}
      a7: {location: true}
      k1: {location: true}

zones:
  stack:
    text: The coins on a hex, all of one kind, are one unit. It is bolstered if there are two or more.
    per: board
    holds: coin
    layout: stack
  hand:
    text: The coins that you have yet to spend this round. Not even a teammate sees them.
    per: player
    holds: coin
    seen_by: holder
    ordered: false
  extra_coin:
    text: A coin that you have drawn in the middle of a turn, and must spend at once.
    per: player
    holds: coin
    seen_by: holder
    ordered: false
  bag:
    text: You draw from here at random. When you must draw and it is empty, all your discards go back in.
    per: player
    holds: coin
    seen_by: nobody
    ordered: false
    refill_from: discards
    when_short: take_what_is_there
    layout: count
  discards:
    text: The coins that you have spent or recruited. Only you may look at those that are face down.
    per: player
    holds: coin
    seen_by: holder
    ordered: false
  supply:
    text: The coins that you can still recruit.
    per: player
    holds: coin
    ordered: false
  box:
    text: The coins that you have lost in battle. They are out of play.
    per: player
    holds: coin
    ordered: false
  chest:
    text: The coins that belong to no army.
    holds: coin
    ordered: false
    starts_with: every coin
    layout: hidden

counters:
  army:
    text: The kinds of unit that you command. No other player has them.
    per: player
    type: list of kind
  marker:
    text: The side that holds this location. A marker stays until the other side takes control.
    per: board
    type: team or none
    start: it.home
  initiative:
    text: The player who opens the next round.
    start: seat(1)
  initiative_claimed:
    text: The initiative has changed hands in this round.
    type: flag
    resets: round
    layout: hidden

formulas:
  all_units:
    text: Every unit on the board. A unit goes by the bottom coin of its stack.
    is: spot.stack.bottom for spot in board where some(spot.stack)
  units_of:
    text: The units of one kind that are on the board.
    takes: {kind: kind}
    is: all_units where it.kind == kind
  commander:
    text: The player whose army a unit is in.
    takes: {unit: coin}
    is: first(seats where unit.kind in it.army)
  friendly:
    text: A unit is friendly if it is yours or your teammate's.
    takes: {unit: coin}
    is: some(me.team.members where unit.kind in it.army)
  friends:
    text: The units of your side.
    is: all_units where friendly(it)
  enemies:
    text: The units of the other side.
    is: all_units where not friendly(it)
  on_board:
    text: The unit has not been destroyed.
    takes: {unit: coin}
    is: unit.cell != none
  bolstered:
    text: The unit has two or more coins.
    takes: {unit: coin}
    is: on_board(unit) and count(unit.cell.stack) > 1
  gap:
    text: How many hexes one unit is from another, whatever stands between them. Neighbours are 1 apart.
    takes: {unit: coin, other: coin}
    is: distance(unit.cell, other.cell)
  clear_line:
    text: Two units are in a straight line, and every hex between them is empty.
    takes: {unit: coin, other: coin}
    is: other.cell in rays(unit.cell, every direction)
  enemies_around:
    text: The enemy units next to a hex.
    takes: {spot: board}
    is: (near.stack.bottom for near in spot.neighbours where some(near.stack)) where not friendly(it)
  one_step:
    text: The empty hexes next to a unit. A marker never blocks the way.
    takes: {unit: coin}
    is: unit.cell.neighbours where empty(it.stack)
  two_steps:
    text: The empty hexes two away from a unit that it can reach through an empty hex.
    takes: {unit: coin}
    is: around(one_step(unit)) where empty(it.stack) and distance(unit.cell, it) == 2
  held_by:
    text: The locations that have a side's marker.
    takes: {side: team}
    is: board where it.marker == side
  in_supply:
    text: The coins of a unit's kind that its commander can still recruit.
    takes: {unit: coin}
    is: commander(unit).supply where it.kind == unit.kind
