# For bots and reports. Nothing here changes how the game is played.

formulas:
  fortune:
    text: A rough value for all that a player has. Gold and cards beyond a few turns' needs count for nothing.
    takes: {player: player}
    let:
      nobles: sum(20 + 30 * noble.stamina + 3 * strength(noble) for noble in player.courtyard)
      cards: sorted(14 if card.rank == A else 3 + card.value / 2 for card in player.hand)
    is: nobles + sum(last(cards, 6)) + 4 * min(player.gold, 10)
  likely_total:
    text: A noble's total in the duel under way, with average dice if they are still to be rolled.
    takes: {noble: noble}
    is: total(noble) + (7 * dice(noble) / 2 if noble.thrown == 0 else 0)
  prospects:
    text: A rough value for how the duel under way is going for its attacker.
    let:
      lead: likely_total(attacker) - likely_total(defender)
    is: 5 * max(-6, min(lead + 2, 6))

standing: fortune(player) + (prospects if attacker in player.courtyard else 0)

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
