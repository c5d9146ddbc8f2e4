# The two decks, where the cards lie, and what they are worth.

options:
  jack_reputation:
    text: The reputation that a jack enters play with.
    default: 2
    min: 1
  queen_reputation:
    text: The reputation that a queen enters play with.
    default: 2
    min: 1
  king_reputation:
    text: The reputation that a king enters play with.
    default: 3
    min: 1
  servant_limit:
    text: How many servants a noble may hold.
    default: 2
    min: 0
  supporter_limit:
    text: How many supporters a queen or a king may hold.
    default: 1
    min: 0
  jack_supporter_limit:
    text: How many supporters a jack may hold.
    default: 2
    min: 0
  suit_bonus:
    text: What an attached card gains by having its noble's suit.
    default: 2
    min: 0
  joker_worth:
    text: What an attached joker is worth.
    default: 1000
    min: 0

components:
  noble:
    text: The twelve jacks, queens and kings, who fight the duels.
    fields:
      title: word
      suit: word
      starting_reputation: number
    product:
      title:
        jack: {label: J, starting_reputation: jack_reputation}
        queen: {label: Q, starting_reputation: queen_reputation}
        king: {label: K, starting_reputation: king_reputation}
      suit: &suits
        clubs: {label: C, symbol: ♣, ink: black}
        diamonds: {label: D, symbol: ♦, ink: red}
        hearts: {label: H, symbol: ♥, ink: red}
        spades: {label: S, symbol: ♠, ink: black}
  card:
    text: >
      The other forty cards and two jokers. 2s and 3s are servants. 4s to 10s and jokers are supporters. Aces are
      never attached, and each has a power of its own. A joker has no suit or number.
    fields:
      rank: word
      suit: word
      role: word
      value: number
    product:
      rank:
        A: {role: ace}
        2: {role: servant, value: 2}
        3: {role: servant, value: 3}
        4: {role: supporter, value: 4}
        5: {role: supporter, value: 5}
        6: {role: supporter, value: 6}
        7: {role: supporter, value: 7}
        8: {role: supporter, value: 8}
        9: {role: supporter, value: 9}
        10: {role: supporter, value: 10}
      suit: *suits
    table:
      joker: {role: supporter, value: joker_worth, copies: 2}

zones:
  noble_deck:
    text: The nobles who are not yet in play, face down.
    holds: noble
    seen_by: nobody
    starts_with: every noble
  main_deck:
    text: The cards to draw, face down. When it runs out, the discards are shuffled to make a new one.
    holds: card
    seen_by: nobody
    starts_with: every card
    refill_from: discards
    when_short: take_what_is_there
  discards:
    text: Used cards, face up. Anyone may look through them.
    holds: card
    layout: stack
  lost_nobles:
    text: Nobles who ran out of reputation. They are out of the game.
    holds: noble
  court:
    text: Your nobles, face up. You may have any number.
    per: player
    holds: noble
  hand:
    text: Your cards, which only you see.
    per: player
    holds: card
    seen_by: holder
    ordered: false
  backers:
    text: The servants and supporters attached to a noble. Only you know what your face-down ones are.
    per: noble
    holds: card
    seen_by: holder

counters:
  gold:
    text: What you pay for cards, reputation and new nobles with.
    per: player
    start: starting_gold
  reputation:
    text: A noble is lost when this runs out. It has no upper limit.
    per: noble
    start: it.starting_reputation

formulas:
  opposing_nobles:
    text: The nobles who are against you.
    is: opponent.court
  attached_cards:
    text: The cards on all the nobles in play.
    is: players.court.backers
  room:
    text: A noble may hold ${servant_limit} servants and ${supporter_limit} supporter, and no ace.
    takes: {noble: noble, role: role}
    is: servant_limit if role == servant else supporter_limit if role == supporter else 0
  held:
    text: How many cards of that kind a noble holds.
    takes: {noble: noble, role: role}
    is: count(noble.backers where it.role == role)
  has_room:
    text: The noble may hold one more card of that kind.
    takes: {noble: noble, card: card}
    is: held(noble, card.role) < room(noble, card.role)
  worth:
    text: An attached card is worth its number, and ${suit_bonus} more if it has its noble's suit.
    takes: {card: card, noble: noble}
    is: card.value + (suit_bonus if card.suit == noble.suit else 0)

effects:
  gain_reputation:
    text: The noble gains reputation.
    takes: {noble: noble, points: number}
    do:
      - noble.reputation += points
      - say: ${noble} rises to ${noble.reputation} reputation.
  lose_reputation:
    text: The noble loses reputation. With none left it is lost at once, and its cards are discarded.
    takes: {noble: noble, points: number}
    do:
      - noble.reputation -= points
      - if: noble.reputation > 0
        then:
          - say: ${noble} is down to ${noble.reputation} reputation.
        else:
          - say: ${noble} has no reputation left, and is lost.
          - move noble.backers to discards
          - move noble to lost_nobles

rules:
  jack_is_popular:
    text: A jack may hold ${jack_supporter_limit} supporters.
    adjusts: room
    if: noble.title == jack and role == supporter
    to: jack_supporter_limit
