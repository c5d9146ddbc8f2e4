# The duel: the challenge, substitution, dice and support.

options:
  queen_bonus:
    text: The strength that a queen gains for each noble in her courtyard.
    default: 3
    min: 0
  queen_counts_herself:
    text: A queen is one of the nobles that she gains strength for.
    default: true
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
  support_limit:
    text: How many support cards a queen or a king may have in a duel.
    default: 1
    min: 0
  jack_support_limit:
    text: How many support cards a jack may have in a duel.
    default: 2
    min: 0
  suit_bonus:
    text: What a support card gains by having its noble's suit.
    default: 2
    min: 0
  weapon_suit_bonus:
    text: A weapon gains the suit bonus too.
    default: false
  substitution_price:
    text: What the defender pays to send in another noble.
    default: 2
    min: 0
  ties_to_defender:
    text: The defender wins a tied duel.
    default: false
  duel_damage:
    text: The stamina that the loser of a duel loses.
    default: 1
    min: 1
  duel_prize:
    text: The gold that the winner of a duel gains.
    default: 1
    min: 0

counters:
  attacker:
    text: The noble who started the duel under way.
    type: noble or none
  defender:
    text: The noble who defends in the duel under way.
    type: noble or none
  thrown:
    text: What the noble's dice came to in the duel under way.
    per: noble
    resets: turn
    layout: hidden

formulas:
  dice:
    text: A noble rolls ${noble_dice} die in a duel.
    takes: {noble: noble}
    is: noble_dice
  supports_allowed:
    text: A noble may have ${support_limit} support card in a duel.
    takes: {noble: noble}
    is: support_limit
  strength:
    text: A noble's strength is its own, plus the number on its weapon.
    takes: {noble: noble}
    is: noble.base_strength + sum(noble.weapon.value)
  worth:
    text: A support card is worth its number, and ${suit_bonus} more if it has its noble's suit.
    takes: {card: card, noble: noble}
    is: card.value + (suit_bonus if card.suit == noble.suit else 0)
  total:
    text: A noble's total is its strength, its dice and its support.
    takes: {noble: noble}
    is: strength(noble) + noble.thrown + sum(worth(card, noble) for card in noble.backing)
  has_ace:
    text: An ace has been played for the noble.
    takes: {noble: noble}
    is: A in noble.backing.rank

actions:
  challenge:
    text: Start a duel between a noble of yours and one of your opponent's.
    sentence: ${me} challenges ${target} with ${champion}.
    choose:
      champion: me.courtyard
      target: opponent.courtyard
    do:
      - attacker = champion
      - defender = target
      - ask: opponent
        text: ${attacker} challenges ${defender}. Will you send in another noble?
        offer: [substitute, done]
      - fight()
  substitute:
    text: Pay ${substitution_price} gold, and another of your nobles defends in place of the one who was challenged.
    sentence: ${me} sends in ${noble} as a substitute.
    choose:
      noble: me.courtyard without defender
    requires:
      gold:
        text: You need ${substitution_price} gold.
        that: me.gold >= substitution_price
        otherwise: A substitution costs ${substitution_price} gold, and you have ${me.gold}.
    do:
      - me.gold -= substitution_price
      - defender = noble
  support:
    text: Play a card face up for your noble. It adds its number, and an ace wins the duel on the spot.
    sentence: ${me} plays ${card} in support.
    takes: {noble: noble}
    choose:
      card: me.hand
    do:
      - move card to noble.backing
      - if: not has_ace(noble)
        then:
          - call_the_score()
          - seek_support(noble)

effects:
  fight:
    text: Both roll, the attacker first. The attacker may play support, then the defender. That support is discarded.
    do:
      - attacker.thrown = sum(roll(dice(attacker)))
      - defender.thrown = sum(roll(dice(defender)))
      - call_the_score()
      - seek_support(attacker)
      - if: not has_ace(attacker)
        then: seek_support(defender)
      - decide()
      - move attacker.backing + defender.backing to discards
      - attacker = none
      - defender = none
  call_the_score:
    text: Both totals are called out.
    do:
      - say: ${attacker} ${total(attacker)}, ${defender} ${total(defender)}.
  seek_support:
    text: If the noble may have another support card, its player may play one.
    takes: {noble: noble}
    do:
      - if: count(noble.backing) < supports_allowed(noble)
        then:
          - ask: noble.holder
            text: ${attacker} has ${total(attacker)} and ${defender} has ${total(defender)}. Will you support ${noble}?
            offer:
              - support(noble)
              - done
  decide:
    text: An ace wins. Otherwise the higher total of strength, weapon, dice and support does.
    do:
      - if: has_ace(attacker) or (total(attacker) > total(defender) and not has_ace(defender))
        then: win_duel(attacker, defender)
        else:
          - if: has_ace(defender) or total(defender) > total(attacker) or ties_to_defender
            then: win_duel(defender, attacker)
            else:
              - say: The duel is tied, and nothing changes.
  win_duel:
    text: The winner's player gains ${duel_prize} gold, and the loser loses ${duel_damage} stamina.
    takes: {winner: noble, loser: noble}
    do:
      - winner.holder.gold += duel_prize
      - say: ${winner} wins the duel, and ${winner.holder} gains ${duel_prize} gold.
      - wound(loser, duel_damage)
  wound:
    text: The noble loses stamina. With none left it is lost for good, and its weapon is discarded.
    takes: {noble: noble, points: number}
    do:
      - noble.stamina -= points
      - if: noble.stamina > 0
        then:
          - say: ${noble} is down to ${noble.stamina} stamina.
        else:
          - say: ${noble} has no stamina left, and is lost.
          - move noble.weapon to discards
          - move noble to lost_nobles

rules:
  jack_is_popular:
    text: A jack may have ${jack_support_limit} support cards in a duel.
    adjusts: supports_allowed
    if: noble.title == jack
    to: jack_support_limit
  queen_holds_court:
    text: A queen has ${queen_bonus} more strength for each noble in her courtyard.
    adjusts: strength
    if: noble.title == queen
    to: so_far + queen_bonus * count(noble.holder.courtyard where it != noble or queen_counts_herself)
  king_rolls_more:
    text: A king rolls ${king_dice} dice.
    adjusts: dice
    if: noble.title == king
    to: king_dice
  weapon_suits_its_noble:
    text: With `weapon_suit_bonus` on, a weapon that has its noble's suit adds ${suit_bonus} more.
    adjusts: strength
    if: weapon_suit_bonus and noble.suit in noble.weapon.suit
    to: so_far + suit_bonus
