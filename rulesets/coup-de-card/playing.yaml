# The four ways to play a card.

options:
  cards_played:
    text: The most cards that you may play in a turn.
    default: 3
    min: 1
    max: 5
  supply_up_to: {text: The highest diamond that brings extra dice., default: 6, min: 0, max: 10}
  supply_dice: {text: How many extra dice a low diamond brings., default: 1, min: 0, max: 20}
  ace_bonus: {text: How much less a general needs to hit for each ace on it., default: 1, min: 0, max: 6}
  joker_shift:
    text: How much more a general needs to hit for each joker on it. At -1, a joker helps it instead.
    default: 1
    min: -6
    max: 6

counters:
  # These are faces, not the cards themselves, because a bonus may shuffle a played recruit back into the deck.
  played:
    text: What you have played this turn.
    type: list of face
    resets: turn

groups:
  play_a_card:
    text: Play a card from your hand. It takes effect at once.

actions:
  appoint:
    text: Put a general from your hand face up in any region, with no dice.
    sentence: ${me} appoints ${card} as a general in region ${region}.
    groups: play_a_card
    choose:
      card: me.hand where it.is_general
      region: map
    requires:
      room:
        text: Its side has no general of that suit there.
        that: has_room(card, region)
        otherwise: You already have a general of ${card.suit} in region ${region}.
    do:
      - move card to region.camp
      - appointed += card
      - played += card.face
  recruit:
    text: Discard a recruit to add its number in dice to a general of yours of the same suit.
    sentence: ${me} recruits ${card} to the army of ${general}.
    groups: play_a_card
    choose:
      card: me.hand where it.is_recruit
      general: generals_of(me)
    requires:
      same_suit:
        text: The recruit and the general are of one suit.
        that: card.suit == general.suit
        otherwise: ${card} can join only a general of ${card.suit}.
    do:
      - move card to me.discards
      - enlist(general, levy(card))
      - played += card.face
  augment:
    text: >
      Attach an ace to a general of yours of its suit, who then needs ${ace_bonus} less to hit. Once all of
      your generals of that suit are dead, any general of yours may take it.
    sentence: ${me} augments ${general} with ${ace}.
    groups: play_a_card
    choose:
      ace: me.hand where it.rank == A
      general: generals_of(me)
    requires:
      same_suit:
        text: The general is of the ace's suit, or all of yours of that suit are dead.
        that: ace.suit == general.suit or wiped_out(ace.suit)
        otherwise: ${ace} can go only to a general of ${ace.suit}, until all three of yours are dead.
    do:
      - move ace to general.augments
      - played += ace.face
  sabotage:
    text: Attach a joker to an enemy general, who then needs ${joker_shift} more to hit. You may displace that general.
    sentence: ${me} sabotages ${general} with ${card}.
    groups: play_a_card
    choose:
      card: me.hand where it.rank == joker
      general: generals_of(opponent)
    do:
      - move card to general.augments
      - played += card.face
      - offer:
          - displace(general)
          - done
        text: Displace ${general}?
  displace:
    text: Move the general that you have just sabotaged along one path. It suffers attrition.
    sentence: ${me} displaces that general to region ${region}.
    takes: {general: card}
    choose:
      region: general.cell.neighbours
    requires:
      room:
        text: Its side has no general of that suit there.
        that: has_room(general, region)
        otherwise: The enemy already has a general of ${general.suit} in region ${region}.
    do: travel(general, region)

formulas:
  levy:
    text: A recruit brings its number in dice.
    takes: {card: card}
    is: card.value
  wiped_out:
    text: All of your generals of a suit are dead.
    takes: {suit: suit}
    is: empty(every card where it.is_general and it.suit == suit and it.owner == me and it not in me.graveyard)

rules:
  play_on:
    text: After a card you may play another, until you have played ${cards_played}.
    after: play_a_card
    if: count(played) < cards_played
    do:
      - offer: [play_a_card, done]
        text: Play another card?
  diamonds_supply:
    text: A diamond of ${supply_up_to} or less recruits ${supply_dice} more than its number.
    adjusts: levy
    if: card.suit == diamonds and card.value <= supply_up_to
    to: so_far + supply_dice

rulings:
  augments: >
    The designer says that jokers "increase an enemy general's chance to hit". Against the letter of that, a joker is
    here the mirror of an ace, and makes its general need more to hit. A `joker_shift` of -1 follows the letter.
    Several aces or jokers on one general add up.
  displacing: A joker moves its general only once, at the moment when it is played.
