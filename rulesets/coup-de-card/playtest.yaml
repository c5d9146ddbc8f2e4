# For bots and reports. Nothing here changes the game.

formulas:
  regions_held:
    text: How many regions a player controls.
    takes: {player: player}
    is: count(map where controls(player, it))
  dice_of:
    text: How many dice a player has in the field.
    takes: {player: player}
    is: sum(generals_of(player).army)
  upper_hand:
    text: A player has more dice in a contested region than the enemy has.
    takes: {player: player, region: map}
    is: contested(region) and 2 * sum((region.camp where it.owner == player).army) > sum(region.camp.army)
  prospects:
    text: What a region is worth to a player, and more so once a promising battle there has begun.
    takes: {player: player, region: map}
    is: >
      20 if controls(player, region)
      else 0 if not upper_hand(player, region)
      else 50 if region == battlefield
      else 40
  strength:
    text: What a player's generals are worth. Past a point, more dice add little.
    takes: {player: player}
    is: sum(10 + min(general.army, 20) + min(general.army, 100) / 4 for general in generals_of(player))
  chase:
    text: On the turn of the side with more dice, how far its largest army is from the nearest enemy.
    takes: {player: player}
    let:
      enemy: next(player)
    is: >
      0 if player != active or empty(generals_of(enemy)) or dice_of(player) <= dice_of(enemy)
      else min(distance(max(generals_of(player) by it.army).cell, prey.cell) for prey in generals_of(enemy))

standing: >
  strength(player) + sum(prospects(player, region) for region in map) - 50 * count(player.graveyard)
  - 3 * chase(player)

invariants:
  one_of_a_suit:
    text: No side has two generals of one suit in one region.
    for: region in map
    that: empty(sets(region.camp, 2 by [it.owner, it.suit]))
  only_generals_camp:
    text: Only generals stand on the map, and no army is below nothing.
    for: general in map.camp
    that: general.is_general and general.army >= 0
  own_cards:
    text: The two decks never mix.
    for: player in players
    that: all(card.owner == player for card in player.deck + player.hand + player.discards + player.graveyard)

measures:
  generals_lost:
    text: The generals that a player lost.
    per: player
    is: count(player.graveyard)
  regions_at_end:
    text: The regions that a player controlled at the end.
    per: player
    is: regions_held(player)
  dice_at_end:
    text: The dice that a player had in the field at the end.
    per: player
    is: dice_of(player)
