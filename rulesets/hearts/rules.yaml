format: 1
id: hearts
name: Hearts
version: 1.0.1
kind: card game
mechanisms: [trick taking, passing cards]
credit: An unofficial implementation of the traditional game.
text: One deal, played out in tricks. Avoid taking hearts and the queen of spades, or else take them all.
players: 4

options:
  passing:
    text: Who gets the cards that you pass before play. The next seat is on your left.
    one_of: [none, left, right, across]
    default: none
  cards_passed:
    text: How many cards each player passes.
    default: 3
    min: 1
    max: 4

components:
  card:
    text: A standard deck, with aces high. The hearts and the queen of spades carry the penalty points.
    from: standard-deck
    fields:
      points: {type: number, default: 0}
    rows_with:
      rank: {A: {value: 14}}
      suit: {hearts: {points: 1}}
    table:
      QS: {points: 13}

zones:
  deck:
    text: The cards before the deal.
    holds: card
    seen_by: nobody
    starts_with: every card
  hand:
    text: Your cards, hidden from the others.
    per: player
    holds: card
    seen_by: holder
    ordered: false
    sorted_by: [it.suit, it.value]
  played:
    text: Your card in this trick.
    per: player
    holds: card
  taken:
    text: The cards of the tricks that you have taken.
    per: player
    holds: card
    layout: stack

counters:
  leader:
    text: The player who took the last trick. There is none in the first trick.
    type: player or none
  led:
    text: The suit of this trick's first card.
    type: suit or none
    resets: trick
  hearts_broken:
    text: A heart or another penalty card has been played.
    start: false

formulas:
  points_of:
    text: The points in the tricks that a player has taken.
    takes: {player: player}
    is: sum(player.taken.points)
  penalty:
    text: The points that a player has taken so far.
    takes: {player: player}
    is: points_of(player)
    shown_to: everyone
  all_points:
    text: The penalty points in the whole deck. A card that takes points off doesn't count.
    is: sum((every card).points where it > 0)
  club_that_opens:
    text: The two of clubs, or the lowest club in a deck that has no such two.
    is: first(every card where it.suit == clubs and it.rank != A)

phases:
  deal:
    text: >
      Shuffle, and deal ${count(every card) / count(players)} cards to each player. If the deck doesn't share out
      evenly, leave out the lowest cards that have no points, but never the club that opens.
    do:
      - shuffle deck
      - let cards_to_spare = every card where it.points == 0 and it.value != none and it != club_that_opens
      - for: card in first(sorted(cards_to_spare by it.value), remainder(count(every card), count(players)))
        do: move card under deck
      - for: player in players
        do: draw count(every card) / count(players) from deck to player.hand
  exchange:
    text: If you play with passing, all choose ${cards_passed} cards at the same time, and then pass them.
    if: passing != none
    do:
      - ask: players
        text: Choose the cards to pass.
        together: true
        offer: pass
  trick:
    text: Play tricks until the hands are empty.
    repeat: {until: empty(players.hand)}
  playing:
    text: Each player plays a card. The two of clubs leads the first trick, and whoever takes a trick leads the next.
    in: trick
    turns:
      first: club_that_opens.holder if leader == none else leader
      each: 1
    offer: play
  taking:
    text: The highest card of the suit led takes the trick.
    in: trick
    do:
      - let best = max(players.played where it.suit == led by it.value)
      - leader = best.holder
      - move players.played to leader.taken
  scoring:
    text: Count the points taken.
    do:
      - let cards_that_cost = every card where it.points > 0
      - if: some(cards_that_cost) and some(players where empty(cards_that_cost without it.taken))
        then: end shot_the_moon
        else: end all_played

actions:
  pass:
    text: Choose ${cards_passed} cards to pass.
    choose:
      cards: cards_passed of me.hand
    do:
      - let seats_on = 1 if passing == left else count(players) / 2 if passing == across else -1
      - move cards to next(me, seats_on).hand
  play:
    text: Play a card to the trick.
    choose:
      card: me.hand
    requires:
      two_of_clubs_leads:
        that: card == club_that_opens or club_that_opens not in me.hand
        otherwise: The two of clubs leads the first trick.
      follow_suit:
        text: You must follow the suit led if you can.
        that: led == none or card.suit == led or led not in me.hand.suit
        otherwise: You must follow suit, and ${led} were led.
      clean_first_trick:
        that: leader != none or card.points <= 0 or empty(me.hand where it.points <= 0)
        otherwise: No heart or queen of spades may go on the first trick, unless you have nothing else.
      no_early_heart_lead:
        that: led != none or hearts_broken or card.suit != hearts or same(me.hand.suit)
        otherwise: No heart may be led before a heart or the queen of spades is played, unless you have nothing else.
    do:
      - move card to me.played
      - if: led == none
        then: led = card.suit
      - if: card.points > 0 or card.suit == hearts
        then: hearts_broken = true

endings:
  all_played:
    text: Each player scores the points taken, and the lowest score wins.
    lowest: points_of(player)
  shot_the_moon:
    text: A player who takes every penalty card scores nothing for them, and each of the others scores them all.
    lowest: points_of(player) + (-all_points if some(player.taken where it.points > 0) else all_points)

standing: -points_of(player)

invariants:
  leader_has_two_of_clubs:
    text: Nobody plays before the player with the two of clubs. Bots keep to this when they guess at hidden hands.
    for: player in players where club_that_opens in it.hand
    that: active == none or active == player

colours: {table: green}
