format: 1
id: market-day
name: Market Day
version: 1.0.1
kind: card game
mechanisms: [deck building, cards from a spreadsheet]
credit: An original game, written for Rulewright.
licence: MIT
text: >
  You keep a stall at a country fair, and start with little but turnips. Each day you set out the best few cards of
  your hand, then spend your coins on better cards or on treating the crowd. Whoever has the most ribbons after
  ${days} days wins.
players: 2 to 4
turn_limit: 1000

include:
  - cards.yaml      # what the columns of cards.csv mean, and the effects that its cards call
  - playtest.yaml   # for bots and reports

options:
  days: {text: How many turns each player gets., default: 12, min: 1, max: 50}
  hand_size: {text: How many cards you draw for each turn., default: 5, min: 1, max: 8}
  stall_size: {text: How many cards you may play in a turn., default: 3, min: 1, max: 8}
  market_size: {text: How many cards are for sale at once., default: 5, min: 1, max: 10}
  bargain: {text: How much cheaper the oldest card in the market is., default: 1, min: 0, max: 10}
  craze_coins: {text: The extra coins for playing a card of the day's craze., default: 1, min: 0, max: 10}
  treat_price: {text: The coins that buy one ribbon., default: 4, min: 1, max: 20}

zones:
  wagon:
    text: The cards that have yet to come to market, face down. When it is empty, shuffle the leftovers into it.
    holds: card
    seen_by: nobody
    starts_with: every card
    refill_from: leftovers
    when_short: take_what_is_there
  market:
    text: The cards for sale, in a row from the oldest to the newest.
    holds: card
    layout: row
  leftovers:
    text: Cards that nobody bought.
    holds: card
    layout: stack
  scrap_heap:
    text: Cards that are out of the game.
    holds: card
    layout: count
  deck:
    text: Your own cards, face down. When you must draw and there are none, shuffle your discards to make a new deck.
    per: player
    holds: card
    seen_by: nobody
    refill_from: discards
    when_short: take_what_is_there
  hand:
    text: Your cards, hidden from the others.
    per: player
    holds: card
    seen_by: holder
    ordered: false
  stall:
    text: The cards that you have played this turn.
    per: player
    holds: card
    layout: row
  discards:
    text: The cards that you have used or bought, face up.
    per: player
    holds: card
    layout: stack

counters:
  day:
    text: Which day of the fair it is.
  opener:
    text: The player who goes first today.
    start: seat(1)
  craze:
    text: The trade that the crowd is mad for today.
    type: trade or none
  room:
    text: How many more cards may be played this turn.
    start: stall_size
    resets: turn
  coins:
    text: Your money. What you don't spend, you keep for another day.
    per: player
  ribbons:
    text: Your score.
    per: player

formulas:
  share:
    text: The cards of one starter kind are shared equally among the players.
    takes: {kind: kind}
    is: count(every card where it.kind == kind) / count(players)
  price:
    text: A card's price is its cost.
    takes: {card: card}
    is: card.cost

phases:
  set_up:
    text: >
      Share out the starter cards equally. Shuffle yours to make your deck, and draw ${hand_size}. Shuffle the other
      cards to make the wagon, and turn up ${market_size} of them as the market.
    do:
      - for: player in players
        do:
          - for: kind in every kind where it.starter
            do: move first(wagon where it.kind == kind, share(kind)) to player.deck
          - shuffle player.deck
          - draw hand_size from player.deck to player.hand
      - shuffle wagon
      - restock()
  fair:
    text: The fair lasts ${days} days.
    repeat: {times: days}
  morning:
    text: Pick one of the trades at random, to be the day's craze.
    in: fair
    do:
      - day += 1
      - craze = random(every trade)
      - say: Day ${day} of ${days}. The craze is for ${craze}.
  trading:
    text: Each player takes one turn, starting with the day's opener.
    in: fair
    turns:
      each: 1
      first: opener
  selling:
    text: Play up to ${stall_size} cards, one at a time.
    in: trading
    offer: [play, card_actions, done]
  shopping:
    text: Buy cards and treat the crowd, as often as you can pay.
    in: trading
    do:
      - offer: [buy, treat, done]
        text: From the oldest card to the newest, the prices are ${price(card) for card in market}.
  packing_up:
    text: >
      Discard your stall and your hand, and draw ${hand_size} new cards. The oldest card in the market goes to the
      leftovers, and the market is filled up from the wagon.
    in: trading
    do:
      - move me.stall + me.hand to me.discards
      - draw hand_size from me.deck to me.hand
      - move bottom(market, 1) to leftovers
      - restock()
  evening:
    text: The next player becomes the opener.
    in: fair
    do: opener = next(opener)
  prize_giving:
    text: After the last day, count the ribbons.
    do: end best_in_show

actions:
  play:
    text: Put a card from your hand on your stall, and do what it says.
    choose:
      card: me.hand
    requires:
      has_targets:
        text: It has what it needs, if it names a target or a cost.
        that: can(card.on_play)
        otherwise: ${card} lacks a target, or something else that it needs.
    free: true
    do:
      - room -= 1
      - move card to me.stall
      - card.on_play()
  buy:
    text: Pay for a card in the market, and put it on your discards. Of two alike, you get the older.
    choose:
      card: market
    requires:
      can_pay:
        text: You have the coins.
        that: me.coins >= price(card)
        otherwise: ${card} costs ${price(card)}, and you have ${me.coins}.
    free: true
    do:
      - me.coins -= price(card)
      - deliver(card)
  treat:
    text: Treat the crowd. Pay ${treat_price} coins, and win a ribbon.
    sentence: ${me} treats the crowd.
    requires:
      can_pay:
        text: You have the coins.
        that: me.coins >= treat_price
        otherwise: A treat costs ${treat_price}, and you have ${me.coins}.
    free: true
    do:
      - me.coins -= treat_price
      - win(1)
  done:
    text: Do no more of this, and go on with the turn.

effects:
  deliver:
    text: A card that you buy goes on your discards.
    takes: {card: card}
    do: move card to me.discards
  restock:
    text: Fill the market up to ${market_size} cards from the wagon.
    do: draw max(market_size - count(market), 0) from wagon to market

rules:
  the_craze:
    text: For each card of the day's craze that you play, earn ${craze_coins} more.
    after: play
    if: card.trade == craze
    do:
      - me.coins += craze_coins
      - say: The craze for ${craze} adds ${craze_coins}, which makes ${me.coins}.
  stall_is_full:
    text: When you have played as many cards as you may, you go shopping.
    after: play
    if: room <= 0
    do: leave selling
  last_chance:
    text: The oldest card in the market costs ${bargain} less. When it is bought, the next one is the oldest.
    adjusts: price
    if: card in market and card.kind == market.bottom.kind
    to: max(so_far - bargain, 0)

endings:
  best_in_show:
    text: The player with the most ribbons wins. Coins break a tie.
    highest:
      - player.ribbons
      - player.coins

colours: {table: "#6b4a2b"}

pictures:
  icons: {all: icons/*.svg}
