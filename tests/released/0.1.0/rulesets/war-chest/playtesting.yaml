# For bots and reports. Nothing here changes how the game is played.

standing: strength(player.team) - strength(next(player).team)

formulas:
  strength:
    text: A bot's estimate of a side. Locations count most, then units that are close to taking another.
    takes: {side: team}
    let:
      goals: board where it.location and it.marker != side
      troops: all_units where commander(it).team == side
    is: 100 * count(held_by(side)) + sum(unit_strength(unit, goals) for unit in troops) + sum(coin_strength(player) for player in side.members)
  unit_strength:
    text: A unit is worth more the nearer it is to a location, but only while there are coins left to order it with.
    takes: {unit: coin, goals: list of board}
    let:
      player: commander(unit)
      orders: count(player.bag + player.hand + player.discards where it.kind == unit.kind)
      open: goals where empty(it.stack) or it == unit.cell
      way: min([5] + (distance(unit.cell, goal) for goal in open))
    is: 10 if orders == 0 else 60 - 8 * way + 3 * min(orders, 3)
  coin_strength:
    text: Coins in play are worth a little, and lost coins count against you.
    takes: {player: player}
    is: -count(player.supply) - 12 * count(player.box)

invariants:
  stacks_are_of_one_kind:
    text: A unit's coins are all alike, and none is a Royal Coin.
    for: unit in all_units
    that: same(unit.cell.stack.kind) and unit.kind != royal
  not_too_many_units:
    text: No kind has more units on the board than it may.
    for: unit in all_units
    that: count(units_of(unit.kind)) <= unit.most_units
  markers_are_on_locations:
    text: Only a location has a marker.
    for: spot in board
    that: spot.location or spot.marker == none
  coins_stay_with_their_army:
    text: A player holds only Royal Coins and coins of their own army.
    for: player in players
    that: all(coin.kind == royal or coin.kind in player.army for coin in player.hand + player.bag + player.discards)

measures:
  locations_held:
    text: The locations that a player's side holds at the end.
    per: player
    is: count(held_by(player.team))
  coins_lost:
    text: The coins that a player has lost in battle.
    per: player
    is: count(player.box)
  coins_not_recruited:
    text: The coins left in a player's supply at the end.
    per: player
    is: count(player.supply)
