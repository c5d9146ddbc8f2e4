# For bots and reports. Nothing here changes how the game is played.

formulas:
  might:
    text: A noble's power if all of its cards were turned up.
    takes: {noble: noble}
    is: power(noble) + sum(worth(card, noble) for card in hidden_cards(noble))
  prestige:
    text: >
      A rough value for a noble. Reputation lasts longer on one who wins its duels. Past 4 it counts for nothing, or
      two bots would donate as fast as they wound each other, and never finish.
    takes: {noble: noble}
    let:
      usual_power: might(noble) - noble.thrown + 4 * dice(noble)
    is: 60 + min(noble.reputation, 4) * (40 + 2 * min(usual_power, 28))
  promise:
    text: A rough value for an attached card. A supporter that is face up will soon be gone.
    takes: {card: card}
    let:
      lasts: card.face_down or card.role == servant
    is: min(worth(card, card.attached_to), 15) * (3 if lasts else 2)
  fortune:
    text: A rough value for all that a player has.
    takes: {player: player}
    let:
      nobles: sum(prestige(noble) for noble in player.court)
      allies: sum(promise(card) for card in player.court.backers)
    is: nobles + allies + 18 * player.gold + 10 * count(player.hand)
  set_to_win:
    text: A noble of the player's is going to win the duel under way.
    takes: {player: player}
    is: some(duellists) and max(reversed(duellists) by might(it)) in player.court

standing: fortune(player) + (80 if set_to_win(player) else 0)

invariants:
  within_limits:
    text: No noble holds an ace, or more servants or supporters than it may.
    for: noble in players.court
    that: all(held(noble, role) <= room(noble, role) for role in [servant, supporter, ace])
  reputable:
    text: Every noble in play has reputation.
    for: noble in players.court
    that: noble.reputation > 0
  solvent:
    text: Nobody is in debt.
    for: player in players
    that: player.gold >= 0

measures:
  nobles_lost:
    text: How many nobles were lost.
    is: count(lost_nobles)
  nobles_left:
    text: How many nobles a player has at the end.
    per: player
    is: count(player.court)
  gold_unspent:
    text: How much gold a player has at the end.
    per: player
    is: player.gold
