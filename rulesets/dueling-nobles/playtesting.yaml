# For bots and reports. Nothing here changes how the game is played.

formulas:
  fortune:
    text: A rough value for all that a player has.
    takes: {player: player}
    let:
      nobles: sum(20 + 30 * noble.stamina + 3 * strength(noble) for noble in player.courtyard)
      cards: sum(16 if card.rank == A else 5 + card.value / 2 for card in player.hand)
    is: nobles + cards + 5 * player.gold

standing: fortune(player) - fortune(next(player))

invariants:
  fit_to_fight:
    text: Every noble in a courtyard has stamina, and no more than it came with.
    for: noble in players.courtyard
    that: noble.stamina >= 1 and noble.stamina <= noble.full_stamina
  one_weapon:
    text: A noble has at most one weapon.
    for: noble in players.courtyard
    that: count(noble.weapon) <= 1
  solvent:
    text: Nobody is in debt.
    for: player in players
    that: player.gold >= 0

measures:
  dealer_won:
    text: The dealer, who plays second, has won.
    is: empty(next(dealer).courtyard)
  nobles_lost:
    text: How many nobles were lost.
    is: count(lost_nobles)
  gold_unspent:
    text: How much gold a player has at the end.
    per: player
    is: player.gold
