# For bots and reports. Nothing here changes how the game is played.

formulas:
  promise:
    text: Roughly what an attached card is good for. A supporter that is face up will soon be gone.
    takes: {card: card}
    let:
      lasts: card.face_down or card.role == servant
    is: min(worth(card, card.attached_to), 15) * (3 if lasts else 2)
  fortune:
    text: A rough value for all that a player has. Reputation beyond 4 counts for little.
    takes: {player: player}
    let:
      nobles: sum(60 + 60 * min(noble.reputation, 4) + 10 * noble.reputation for noble in player.court)
      allies: sum(promise(card) for card in player.court.backers)
    is: nobles + allies + 8 * player.gold + 5 * count(player.hand)

standing: fortune(player)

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
