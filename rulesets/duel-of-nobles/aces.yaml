# The four aces, which are played from the hand on your duelling turn.

options:
  prayer:
    text: The reputation that a prayer gives one noble. Two nobles get half each, rounded down.
    default: 2
    min: 0

formulas:
  held_aces_of:
    text: The aces of one suit in your hand.
    takes: {suit: suit}
    is: me.hand where it.rank == A and it.suit == suit

groups:
  ace:
    text: Playing an ace on your duelling turn. The ace is then discarded, and your turn goes on.

actions:
  pray:
    text: Play the ace of hearts. One of your nobles gains ${prayer} reputation, or two gain ${prayer / 2} each.
    sentence: ${me} prays for ${nobles}.
    groups: ace
    free: true
    choose:
      nobles: 1 to 2 of me.court
    requires:
      the_ace:
        that: some(held_aces_of(hearts))
        otherwise: Praying takes the ace of hearts.
    do:
      - for: noble in nobles
        do: gain_reputation(noble, prayer / count(nobles))
      - move first(held_aces_of(hearts), 1) to discards
  assassinate:
    text: Play the ace of clubs. Any one attached card, face up or face down, is shown and discarded.
    groups: ace
    free: true
    choose:
      card: attached_cards
    requires:
      the_ace:
        that: some(held_aces_of(clubs))
        otherwise: An assassination takes the ace of clubs.
    do:
      - move card to discards
      - move first(held_aces_of(clubs), 1) to discards
  spy:
    text: Play the ace of spades. You alone look at the face-down cards of one opposing noble.
    sentence: ${me} spies on ${noble}.
    groups: ace
    free: true
    choose:
      noble: opposing_nobles
    requires:
      the_ace:
        that: some(held_aces_of(spades))
        otherwise: Spying takes the ace of spades.
      something_to_see:
        that: some(hidden_cards(noble))
        otherwise: ${noble} has no face-down card.
    do:
      - show hidden_cards(noble) to me
      - move first(held_aces_of(spades), 1) to discards
  bribe:
    text: Play the ace of diamonds. Move a face-up attached card from any noble to another noble, one of yours.
    sentence: ${me} bribes ${card} to go over to ${noble}.
    groups: ace
    free: true
    choose:
      card: attached_cards
      noble: me.court
    requires:
      the_ace:
        that: some(held_aces_of(diamonds))
        otherwise: A bribe takes the ace of diamonds.
      in_the_open:
        that: card.face_up
        otherwise: Only a face-up card can be bribed.
      another_noble:
        that: card.attached_to != noble
        otherwise: ${card} is on ${noble} already.
      room:
        text: The noble must have room for it.
        that: has_room(noble, card)
        otherwise: ${noble} has no room for another ${card.role}.
    do:
      - move card to noble.backers face_up
      - move first(held_aces_of(diamonds), 1) to discards
