format: 1
id: go
name: Go
version: 1.0.0
kind: abstract game
mechanisms: [placing on a grid, surrounding, area control]
credit: A traditional game from China.
text: >-
  Two players take turns to place stones, to surround land and capture the other's stones. Seat 1 has Black and starts.
  Whoever holds more of the board at the end wins.
players: 2
turn_limit: 4 * size * size

rulings:
  dead_stones: Every stone that is on the board at the end counts as alive, so capture dead ones before you pass.

options:
  size: {default: 9, min: 9, max: 19, text: The number of lines each way.}
  komi: {default: 7, min: 0, max: 100, text: "White's points for going second. White also wins a tie, as if by half a point."}

boards:
  point:
    text: The points where the lines cross. Row 1 is at the bottom.
    layout: lines
    grid: {columns: size, rows: size, a1: bottom_left}

counters:
  stone:
    text: The player whose stone is on the point, if there is one.
    per: point
    type: player or none
  liberties:
    text: The number of empty points that are next to this stone's chain.
    per: point
    layout: hidden
  ko:
    text: The point of a lone stone that has just been taken, where taking back at once is not allowed.
    type: point or none
  passes:
    text: The number of passes in a row.
  repeats:
    text: How often the board has looked like this before.
    times_seen: stone

formulas:
  chain:
    text: A stone, with all those of its colour that are joined to it along the lines.
    takes: {spot: point}
    is: connected(spot, point where it.stone == spot.stone)
  gives_air:
    text: >-
      Whether a new stone can live beside this point: it is empty, or your chain there has another liberty, or the
      other player's chain there would be captured.
    takes: {spot: point}
    is: spot.stone == none or (spot.liberties > 1 if spot.stone == me else spot.liberties == 1)
  territory:
    text: The empty regions that only this player's stones touch.
    takes: {who: player}
    is: regions(point where it.stone == none) where distinct(around(it).stone) == [who]
  area:
    text: A player's stones and the points of their territory, and for White the komi.
    takes: {who: player}
    is: count(point where it.stone == who) + count(flat(territory(who))) + (komi if who == seat(2) else 0)

phases:
  playing:
    text: Take turns to place a stone or pass.
    turns: forever
    offer: [place, pass]

actions:
  place:
    text: Put a stone on an empty point. Then take off the other player's chains that have no liberty left.
    sentence: ${me} places a stone at ${spot}.
    choose:
      spot: point where it.stone == none
    requires:
      no_retaking:
        that: spot != ko
        otherwise: That would take the ko straight back. Play somewhere else first.
      no_suicide:
        that: some(spot.neighbours where gives_air(it))
        otherwise: That stone's chain would have no liberty.
    do: lay(spot)
  pass:
    text: Place nothing.
    do: [passes += 1, ko = none]

effects:
  lay:
    text: A stone is placed, and captures what it has surrounded.
    takes: {spot: point}
    quiet: true
    do:
      - let rivals = spot.neighbours where it.stone == opponent
      - let captured = distinct(flat(chain(rival) for rival in rivals where rival.liberties == 1))
      - spot.stone = me
      - for: lost in captured
        do: lost.stone = none
      - if: some(captured)
        then: {say: "${me} captures ${captured}."}
      - count_liberties([spot] + (rivals where it.stone != none) + (around(captured) if some(captured) else []))
      - ko = first(captured) if count(captured) == 1 and rivals == spot.neighbours else none
      - passes = 0
  count_liberties:
    text: The liberties of these stones' chains are counted afresh.
    takes: {stones: list of point}
    do:
      - while: some(stones)
        do:
          - let members = chain(first(stones))
          - let air = count(around(members) where it.stone == none)
          - for: member in members
            do: member.liberties = air
          - stones = stones without members

endings:
  counted:
    text: After two passes in a row, the player with the greater area wins. White wins a tie.
    when: passes == 2
    highest: [area(player), player.number]
  cycle:
    text: If a stone brings back an earlier position, as in a triple ko, the game is a draw.
    timing: end_of_turn
    when: passes == 0 and repeats > 0
    outcome: draw

standing: area(player) - area(next(player))

measures:
  stones_left: {text: The stones on the board at the end., is: count(point where it.stone != none)}

colours: {seat1: black, seat2: white}
