# Posturing: attaching cards, the five actions, and passing.

options:
  take_back:
    text: A card attached this round, or a face-up servant, may go back to your hand.
    default: true
  set_size:
    text: How many cards you discard to sell out.
    default: 3
    min: 2
    max: 4
  sale_price:
    text: The gold that you gain by selling out.
    default: 3
    min: 0
  card_price:
    text: What it costs to buy a card.
    default: 1
    min: 0
  buys_per_round:
    text: How many cards each player may buy in a round.
    default: 3
    min: 0
  donation_price:
    text: What it costs to give a noble 1 reputation.
    default: 3
    min: 1
  dowry_price:
    text: What a new noble costs.
    default: 5
    min: 0
  levy_gold:
    text: The gold that you gain for 1 reputation.
    default: 1
    min: 0
  levy_last_point:
    text: A levy may take a noble's last point of reputation, and so lose the noble.
    default: false

words:
  facing: [down, up]

counters:
  passes:
    text: How many turns in a row have been nothing but a pass.
    resets: posturing
    layout: hidden
  has_arranged:
    text: A card has been attached or taken back this turn.
    type: flag
    resets: turn
    layout: hidden
  cards_bought:
    text: How many cards you have bought this round.
    per: player
    resets: round
    layout: hidden
  newly_attached:
    text: The card was attached this round.
    per: card
    type: flag
    resets: duelling
    layout: hidden
  taken_back:
    text: The card has gone back to a hand this round.
    per: card
    type: flag
    resets: duelling
    layout: hidden

groups:
  arrange:
    text: Moving cards between your hand and your nobles. It is free, and your turn goes on.
  posture:
    text: The actions that end your posturing turn.

actions:
  attach:
    text: >
      Put a servant or a supporter from your hand on one of your nobles, face down or face up. A noble holds
      ${servant_limit} servants and ${supporter_limit} supporter, and a jack ${jack_supporter_limit} supporters.
    sentence: ${me} attaches ${card} to ${noble}, face ${face}.
    groups: arrange
    free: true
    choose:
      card: me.hand
      noble: me.court
      face: [down, up]
    requires:
      no_ace:
        that: card.role != ace
        otherwise: An ace is never attached.
      room:
        text: The noble must have room for it.
        that: has_room(noble, card)
        otherwise: ${noble} has no room for another ${card.role}.
    do:
      - if: face == up
        then: move card to noble.backers face_up
        else: move card to noble.backers face_down
      - card.newly_attached = true
  take_back:
    text: Return a card that you attached this round, or a face-up servant of yours, to your hand.
    groups: arrange
    free: true
    choose:
      card: me.court.backers
    requires:
      allowed:
        that: take_back
        otherwise: In this game, attached cards stay where they are.
      not_locked:
        text: A card left face down from an earlier round must stay.
        that: card.newly_attached or (card.face_up and card.role == servant)
        otherwise: ${card} has been there since an earlier round, and must stay.
      once:
        text: Each card may go back only once a round.
        that: not card.taken_back
        otherwise: ${card} has already been taken back this round.
    do:
      - move card to me.hand
      - card.taken_back = true
  sell_out:
    text: Discard ${set_size} cards of one suit or one number, and gain ${sale_price} gold.
    groups: posture
    choose:
      cards: set_size of me.hand
    requires:
      a_set:
        that: same(cards.suit) or same(cards.rank)
        otherwise: The cards must all have one suit or one number, and a joker has neither.
    do:
      - move cards to discards
      - me.gold += sale_price
  buy:
    text: Pay ${card_price} gold and draw a card, at most ${buys_per_round} times a round.
    sentence: ${me} buys a card.
    groups: posture
    requires:
      gold:
        text: You need ${card_price} gold.
        that: me.gold >= card_price
        otherwise: A card costs ${card_price} gold, and you have ${me.gold}.
      limit:
        that: me.cards_bought < buys_per_round
        otherwise: You may buy only ${buys_per_round} cards a round.
      supply:
        that: some(main_deck) or some(discards)
        otherwise: There is no card left to draw.
    do:
      - me.gold -= card_price
      - me.cards_bought += 1
      - draw 1 from main_deck to me.hand
  donate:
    text: Pay ${donation_price} gold, and one of your nobles gains 1 reputation.
    sentence: ${me} makes a donation in the name of ${noble}.
    groups: posture
    choose:
      noble: me.court
    requires:
      gold:
        text: You need ${donation_price} gold.
        that: me.gold >= donation_price
        otherwise: A donation costs ${donation_price} gold, and you have ${me.gold}.
    do:
      - me.gold -= donation_price
      - gain_reputation(noble, 1)
  dowry:
    text: Pay ${dowry_price} gold, and the top card of the noble deck joins your court.
    sentence: ${me} pays a dowry for a new noble.
    groups: posture
    requires:
      gold:
        text: You need ${dowry_price} gold.
        that: me.gold >= dowry_price
        otherwise: A dowry costs ${dowry_price} gold, and you have ${me.gold}.
      supply:
        that: some(noble_deck)
        otherwise: The noble deck is empty.
    do:
      - me.gold -= dowry_price
      - draw 1 from noble_deck to me.court
  levy:
    text: One of your nobles loses 1 reputation, and you gain ${levy_gold} gold.
    sentence: ${me} raises a levy with ${noble}.
    groups: posture
    choose:
      noble: me.court
    requires:
      not_the_last:
        that: noble.reputation > 1 or levy_last_point
        otherwise: A levy can't take the last point of reputation that ${noble} has.
    do:
      - me.gold += levy_gold
      - lose_reputation(noble, 1)
  pass:
    text: End your turn. It counts towards ending the phase only if you have done nothing else this turn.
    do: passes = 0 if has_arranged else passes + 1

rules:
  arranging_is_not_passing:
    text: A turn in which you attach or take back a card doesn't count as a pass.
    after: arrange
    do: has_arranged = true
  action_reopens_posturing:
    text: After an action, those who have passed may act again.
    after: posture
    do: passes = 0
