# Command: weapons, and the abilities of the four suits.

options:
  weapons_per_turn:
    text: How many weapons you may put down in a turn.
    default: 1
    min: 0
  suit_abilities:
    text: A support card may be used for the ability of its suit.
    default: true
  abilities_per_turn:
    text: How many suit abilities you may use in a turn.
    default: 1
    min: 0
  healing:
    text: The stamina that a heart gives back.
    default: 1
    min: 1
  restock_cards:
    text: How many cards a diamond draws.
    default: 3
    min: 1

counters:
  weapons_placed:
    text: How many weapons have been put down this turn.
    resets: turn
    layout: hidden
  shifts_made:
    text: How many shifts have been made this turn.
    resets: turn
    layout: hidden
  abilities_used:
    text: How many suit abilities have been used this turn.
    resets: turn
    layout: hidden

groups:
  commanding:
    text: What you may do in the Command phase.
  ability:
    text: >
      Using a support card of any number for the ability of its suit, at most ${abilities_per_turn} a turn. The card is
      discarded afterwards.
    groups: commanding
    requires:
      allowed:
        that: suit_abilities
        otherwise: This game is played without suit abilities.
      limit:
        that: abilities_used < abilities_per_turn
        otherwise: You have no ability left this turn.

actions:
  arm:
    text: Give a 2 or a 3 from your hand, face up, to a noble of yours who has no weapon, at most ${weapons_per_turn} a turn.
    sentence: ${me} arms ${noble} with ${card}.
    groups: commanding
    free: true
    choose:
      card: me.hand
      noble: me.courtyard
    requires:
      limit:
        that: weapons_placed < weapons_per_turn
        otherwise: You may put down no more weapons this turn.
      a_weapon:
        that: card.is_weapon
        otherwise: ${card} can't be a weapon.
      unarmed:
        that: empty(noble.weapon)
        otherwise: ${noble} has a weapon already.
    do:
      - weapons_placed += 1
      - move card to noble.weapon
  shift:
    text: Two of your nobles exchange what they hold. You get one shift fewer in a turn than you have nobles.
    sentence: ${me} has ${pair} exchange what they hold.
    groups: commanding
    free: true
    choose:
      pair: 2 of me.courtyard
    requires:
      limit:
        that: shifts_made < count(me.courtyard) - 1
        otherwise: You have no shift left this turn.
      armed:
        that: some(pair.weapon)
        otherwise: Neither of them has a weapon.
    do:
      - shifts_made += 1
      - let handed_over = first(pair).weapon
      - move last(pair).weapon to first(pair).weapon
      - move handed_over to last(pair).weapon
  heal:
    text: Use a heart. A wounded noble of yours regains ${healing} stamina.
    sentence: ${me} heals ${noble} with ${card}.
    groups: ability
    free: true
    choose:
      card: me.hand
      noble: me.courtyard
    requires:
      a_heart:
        that: card.suit == hearts
        otherwise: Healing takes a heart.
      wounded:
        that: noble.stamina < noble.full_stamina
        otherwise: ${noble} is not wounded.
    do:
      - noble.stamina = min(noble.stamina + healing, noble.full_stamina)
      - say: ${noble} is back to ${noble.stamina} stamina.
      - use_up(card)
  restock:
    text: Use a diamond. Draw ${restock_cards} support cards.
    sentence: ${me} plays ${card} to restock.
    groups: ability
    free: true
    choose:
      card: me.hand
    requires:
      a_diamond:
        that: card.suit == diamonds
        otherwise: Restocking takes a diamond.
      supply:
        that: cards_left > 0
        otherwise: There is no card left to draw.
    do:
      - draw restock_cards from support_deck to me.hand
      - use_up(card)
  salvage:
    text: Use a club. Take any one card from the discards into your hand. Your opponent sees which.
    sentence: ${me} plays ${card} to salvage ${discard}.
    groups: ability
    free: true
    choose:
      card: me.hand
      discard: discards
    requires:
      a_club:
        that: card.suit == clubs
        otherwise: Salvaging takes a club.
    do:
      - move discard to me.hand
      - use_up(card)
  peek:
    text: Use a spade. Look at your opponent's hand.
    sentence: ${me} plays ${card} to peek at the other hand.
    groups: ability
    free: true
    choose:
      card: me.hand
    requires:
      a_spade:
        that: card.suit == spades
        otherwise: Peeking takes a spade.
      something_to_see:
        that: some(opponent.hand)
        otherwise: Your opponent has no cards.
    do:
      - show opponent.hand to me
      - use_up(card)

effects:
  use_up:
    text: Once its ability is done, the card is discarded.
    takes: {card: card}
    do:
      - abilities_used += 1
      - move card to discards
