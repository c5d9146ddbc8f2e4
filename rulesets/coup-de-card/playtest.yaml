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

standing: 20 * regions_held(player) + 10 * count(generals_of(player)) + dice_of(player) - 20 * count(player.graveyard)

invariants:
  one_of_a_suit:
    text: No side has two generals of one suit in one region.
    for: region in map
    that: not some((2 of region.camp) where same(it.owner) and same(it.suit))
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
