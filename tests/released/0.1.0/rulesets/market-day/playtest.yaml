# For bots and reports. Nothing here changes the game.

formulas:
  cards_of:
    text: All of a player's cards.
    takes: {player: player}
    is: player.deck + player.hand + player.stall + player.discards
  days_left:
    text: How many days are still to come.
    is: days - day

# A good card is worth more than its price early in the fair, and nothing on the last day.
standing: (treat_price + 1) * 4 * player.ribbons + 4 * player.coins + 2 * days_left * sum(cards_of(player).cost)

invariants:
  no_debts:
    text: Nobody has less than no coins or ribbons.
    for: player in players
    that: player.coins >= 0 and player.ribbons >= 0

measures:
  final_ribbons:
    text: A player's score.
    per: player
    is: player.ribbons
  deck_size:
    text: How many cards a player ended with.
    per: player
    is: count(cards_of(player))

personas:
  crowd_pleaser:
    text: Never buys a card, and spends every coin on treats.
    bot: greedy
    prefers: {buy: 0}
