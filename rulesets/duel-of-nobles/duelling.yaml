# Duelling: who may attack whom, and how a duel is fought.

options:
  attacks_per_turn:
    text: How many attacks you may make in your duelling turn.
    default: 2
    min: 1
  noble_dice:
    text: How many dice a jack or a queen rolls.
    default: 1
    min: 0
    max: 10
  king_dice:
    text: How many dice a king rolls.
    default: 2
    min: 0
    max: 10
  queen_bonus:
    text: The power that a queen gains for each other noble on her side.
    default: 2
    min: 0
  duel_damage:
    text: The reputation that the loser of a duel loses.
    default: 1
    min: 1
  duel_prize:
    text: The gold that the winner of a duel gains.
    default: 1
    min: 0

counters:
  duellists:
    text: The attacker and the defender of the duel under way.
    type: list of noble
  attacks_made:
    text: How many attacks have been made this turn.
    resets: turn
    layout: hidden
  attacked:
    text: Whom the noble has attacked this round.
    per: noble
    type: noble or none
    resets: round
    layout: hidden
  has_defended:
    text: The noble has been attacked this round.
    per: noble
    type: flag
    resets: round
    layout: hidden
  thrown:
    text: What the noble's dice came to in its latest duel.
    per: noble
    layout: hidden

formulas:
  dice:
    text: A noble rolls ${noble_dice} die in a duel.
    takes: {noble: noble}
    is: noble_dice
  power:
    text: A noble's power is its dice plus the worth of its face-up cards.
    takes: {noble: noble}
    is: noble.thrown + sum(worth(card, noble) for card in noble.backers where card.face_up)
  leading:
    text: The noble with more power leads. On equal power, the defender does.
    takes: {attacker: noble, defender: noble}
    is: attacker if power(attacker) > power(defender) else defender
  trailing:
    text: The noble who doesn't lead is behind.
    takes: {attacker: noble, defender: noble}
    is: defender if leading(attacker, defender) == attacker else attacker
  hidden_cards:
    text: A noble's face-down cards.
    takes: {noble: noble}
    is: noble.backers where it.face_down

actions:
  attack:
    text: >
      Start a duel between a noble of yours and an opposing one. In a round, a noble attacks only once and defends
      only once, and no two nobles meet twice.
    sentence: ${me} attacks ${defender} with ${attacker}.
    free: true
    choose:
      attacker: me.court
      defender: opposing_nobles
    requires:
      attacks_once:
        that: attacker.attacked == none
        otherwise: ${attacker} has already attacked this round.
      defends_once:
        that: not defender.has_defended
        otherwise: ${defender} has already defended this round.
      no_rematch:
        that: defender.attacked != attacker
        otherwise: ${attacker} and ${defender} have already met this round.
    do:
      - attacks_made += 1
      - attacker.attacked = defender
      - defender.has_defended = true
      - duel(attacker, defender)
      - if: attacks_made >= attacks_per_turn
        then: leave turn
  reveal:
    text: Your noble is behind, so you must turn up one of its face-down cards.
    takes: {noble: noble}
    choose:
      card: hidden_cards(noble)
    do: turn card face_up
  end_turn:
    text: End your duelling turn, once you have attacked or when you can't.
    requires:
      must_attack:
        that: attacks_made > 0 or not can(attack)
        otherwise: You must attack at least once.

effects:
  duel:
    text: >
      Both roll, the attacker first. A noble's power is its dice and its face-up cards, and the defender leads on a
      tie. Whoever is behind turns up face-down cards, one at a time, until they lead, and then the other side does
      the same. The side that is behind with nothing left to turn up loses.
    takes: {attacker: noble, defender: noble}
    do:
      - duellists = [attacker, defender]
      - attacker.thrown = sum(roll(dice(attacker)))
      - defender.thrown = sum(roll(dice(defender)))
      - call_the_score(attacker, defender)
      - let behind = trailing(attacker, defender)
      - while: some(hidden_cards(behind))
        do:
          - ask: behind.holder
            text: ${attacker} has ${power(attacker)} and ${defender} has ${power(defender)}. Turn up a card.
            offer: reveal(behind)
          - call_the_score(attacker, defender)
          - behind = trailing(attacker, defender)
      - duellists = []
      - win_duel(leading(attacker, defender), behind)
  call_the_score:
    text: After the dice, and after each card, call out who is up and by how much.
    takes: {attacker: noble, defender: noble}
    do:
      - let ahead = leading(attacker, defender)
      - let gap = abs(power(attacker) - power(defender))
      - say: ${attacker} ${power(attacker)}, ${defender} ${power(defender)}. ${ahead} is up ${gap}.
  win_duel:
    text: The winner's player gains ${duel_prize} gold, and the loser loses ${duel_damage} reputation.
    takes: {winner: noble, loser: noble}
    do:
      - winner.holder.gold += duel_prize
      - say: ${winner} wins the duel, and ${winner.holder} gains ${duel_prize} gold.
      - lose_reputation(loser, duel_damage)

rules:
  king_rolls_more:
    text: A king rolls ${king_dice} dice.
    adjusts: dice
    if: noble.title == king
    to: king_dice
  queen_holds_court:
    text: A queen has ${queen_bonus} more power for each other noble on her side.
    adjusts: power
    if: noble.title == queen
    to: so_far + queen_bonus * count(noble.holder.court without noble)
