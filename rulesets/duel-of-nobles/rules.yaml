format: 1
id: duel-of-nobles
name: Duel of Nobles
version: 1.0.1
kind: card game
mechanisms: [bluffing, hidden backers, duels]
credit: An unofficial implementation. The game is an adaptation of Dueling Nobles, published at mvu.one.
text: >
  Each player leads a court of jacks, queens and kings, backs them with hidden servants and supporters, and sends
  them to duel. A lost duel costs a noble reputation, and a noble with none is gone. The last court standing wins.
players: 2
turn_limit: {count: round_limit, of: round}

include:
  - cards.yaml
  - posturing.yaml
  - duelling.yaml
  - aces.yaml
  - playtesting.yaml

options:
  starting_nobles:
    text: How many nobles each player is dealt.
    default: 3
    min: 1
    max: 6
  starting_cards:
    text: How many cards each player is dealt.
    default: 4
    min: 0
    max: 12
  starting_gold:
    text: How much gold each player begins with.
    default: 0
    min: 0
  cards_per_round:
    text: How many cards each player draws at the start of a round.
    default: 2
    min: 0
    max: 6
  gold_per_round:
    text: How much gold each player gains at the start of a round.
    default: 1
    min: 0
  round_limit:
    text: A game that would go on past this many rounds is unfinished.
    default: 200
    min: 1

phases:
  set_up:
    text: Shuffle both decks. Each player gets ${starting_nobles} nobles, face up, and ${starting_cards} cards.
    do:
      - shuffle noble_deck
      - shuffle main_deck
      - for: player in players
        do:
          - draw starting_nobles from noble_deck to player.court
          - draw starting_cards from main_deck to player.hand
  round:
    text: Play round after round, each with a start, posturing, duelling and a cleanup.
    repeat: forever
  start:
    text: Each player, seat 1 first, draws ${cards_per_round} cards and gains ${gold_per_round} gold.
    in: round
    do:
      - for: player in players
        do:
          - draw cards_per_round from main_deck to player.hand
          - player.gold += gold_per_round
          - say: ${player} gains ${gold_per_round} gold, and has ${player.gold}.
  posturing:
    text: >
      Roll off to see who begins, then take turns until everyone has passed in a row. On your turn, attach and
      take back as many cards as you like, then take one action or pass.
    in: round
    turns:
      first: roll_off(players)
      until: passes >= count(players)
    offer: [arrange, posture, pass]
  duelling:
    text: >
      Each player takes one turn, the richest first, with a roll-off on a tie. You must attack if you can, and may
      attack up to ${attacks_per_turn} times. Play any aces before your last attack.
    in: round
    turns:
      first: roll_off(players where it.gold == max(players.gold))
      each: 1
    offer: [ace, attack, end_turn]
  cleanup:
    text: Face-up supporters are discarded, jokers among them. Servants and all face-down cards stay.
    in: round
    do: move (attached_cards where it.face_up and it.role == supporter) to discards

endings:
  no_nobles:
    text: A player who has no noble left loses at once.
    when: some(players where empty(it.court))
    winners: players where some(it.court)

rulings:
  inferred_reputations: >
    The starting reputations are inferred, and are not the designer's own figures. `jack_reputation`,
    `queen_reputation` and `king_reputation` set them.
  empty_deck: >
    When a card must be drawn from an empty main deck, the discards are shuffled into a new one. If there are
    none, nothing is drawn. Lost nobles never come back.
  posturing_turn: >
    A posturing turn ends with one action or a pass. If you have passed and somebody then acts, you may act
    again. You donate to, levy and pray for your own nobles only.
  selling_out: Three aces may be sold together. A joker may never be sold.
  levy_floor: >
    The designer sets no floor to a levy. Here it can't take a noble's last point of reputation, unless
    `levy_last_point` is on.
  attaching: >
    You attach cards in your own posturing turn. A pass after attaching or taking back ends your turn, but
    doesn't count towards ending the phase.
  taking_back: >
    The designer locks in only the cards left face down from an earlier round. So a card attached this round, or
    a face-up servant, may go back to your hand, once a round for each card, unless `take_back` is off.
  rematches: Two nobles who have met can't meet again that round, whichever of them attacked.
  timing_of_aces: >
    The designer has aces played before attacking. Here you may play any number before your first attack or after
    it, and no attack need follow. Each ace needs a target, and your turn ends at once after your last attack.
