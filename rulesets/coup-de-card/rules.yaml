format: 1
id: coup-de-card
name: Coup de Card
version: 1.0.1
kind: war game
mechanisms: [area control, dice battles, hand management]
credit: An unofficial implementation of an unsigned design, which its author calls untested.
text: >
  Two sides fight for a country. Your jacks, queens and kings are generals, and your number cards recruit armies of
  dice for them. Each suit is a faction with a strength of its own: the army (spades), the court (hearts), supply
  (diamonds) and the irregulars (clubs). Take every region, or kill every enemy general.
players: 2
turn_limit: 1000

include:
  - table.yaml      # the cards, the map, and where things lie
  - marching.yaml   # moving generals, and what it costs them
  - playing.yaml    # the four ways to play a card
  - bonuses.yaml    # what the cards of one turn earn together
  - battle.yaml     # aiming, rolling and dying
  - playtest.yaml   # for bots and reports

options:
  hand_size:
    text: How many cards each player starts with.
    default: 8
    min: 0
    max: 30
  cards_drawn:
    text: How many cards you draw each turn.
    default: 2
    min: 1
    max: 10
  count_held_generals:
    text: Generals in your hand keep you in the game. Without this, only those on the map or in your deck do.
    default: true

phases:
  set_up:
    text: Each player shuffles their own deck and draws ${hand_size} cards. The map starts empty.
    do:
      - for: player in players
        do:
          - shuffle player.deck
          - draw hand_size from player.deck to player.hand
  war:
    text: Seat 1 starts, and you take whole turns one after the other.
    turns: forever
  move:
    text: March as many of your generals as you like, each of them once.
    in: war
    offer: [march, done]
  draw:
    text: Draw ${cards_drawn} cards.
    in: war
    do: draw cards_drawn from me.deck to me.hand
  play:
    text: Play up to ${cards_played} cards, one at a time. When you stop, they earn their bonuses.
    in: war
    offer: [play_a_card, done]
  battle:
    text: You may fight one battle.
    in: war
    offer: [battle, done]

actions:
  done:
    text: Do no more of this, and go on with the turn.

formulas:
  controls:
    text: You control a region where you have a general and the enemy has none.
    takes: {player: player, region: map}
    is: some(region.camp) and all(general.owner == player for general in region.camp)
  rules_the_map:
    text: The player controls every region.
    takes: {player: player}
    is: all(controls(player, region) for region in map)
  has_generals:
    text: The player has a general who is not dead. Without `count_held_generals`, it must be on the map or in the deck.
    takes: {player: player}
    is: >
      some(generals_of(player)) or some(player.deck where it.is_general)
      or count_held_generals and some(player.hand where it.is_general)

endings:
  no_generals:
    text: >
      You win if, at the end of any turn, the enemy has no general left on the map or among their cards. If neither
      side has one, it is a draw.
    timing: end_of_turn
    when: not all(has_generals(player) for player in players)
    winners: players where has_generals(it)
  whole_board:
    text: You win if you control every region at the end of any turn, yours or the enemy's.
    timing: end_of_turn
    when: some(players where rules_the_map(it))
    winners: players where rules_the_map(it)

rulings:
  first_turn: Seat 1 starts, and the players take whole turns in alternation.
  control: To control a region is to have a general there while the enemy has none.
  victory: >
    Victory is checked for both players at the end of every turn. Running out of generals is checked first. The
    designer gives the win when the enemy has "no generals left in their deck". Against the letter of that, generals
    on the map and in the hand count here too, so all of them must be dead. With `count_held_generals` off, those in
    the hand don't count.

colours: {table: "#2f3d2a", map: "#6b5d3a"}
