# The cards themselves are in cards.csv, which any spreadsheet program opens. To add a card, add a row there.
# A cell can hold steps and questions, and a column headed `abilities` triggers, auras and actions: see the manual's page
# on cards. The Sweeper and the Cartwright have their rules here, under names by which house rules can change them.

components:
  card:
    text: Each card belongs to a trade, has a cost in coins, and does something when it is played.
    csv: cards.csv
    fields:
      kind: {type: name, layout: hidden}
      trade: {type: word, text: Cards of the day's craze earn more.}
      cost: {type: number, text: What it costs in the market.}
      # The numbers in a card's effect have columns of their own, so that its steps and its text always agree.
      coins: {type: number, layout: hidden}
      ribbons: {type: number, layout: hidden}
      plays: {type: number, layout: hidden}
      amount: {type: number, layout: hidden}
      starter: {type: flag, text: The players start with these.}
      is_guard: {type: flag, text: It can be shown to escape mischief.}
      on_play: {type: steps, text: What happens when you play it.}
      mischief: {type: steps, text: What happens to each other player who endures it.}
      reaction: {type: steps, text: What happens when you guard with it.}
      abilities: {type: abilities, text: What it does while it is on your stall.}
    in_play: stall
    steps_run_as: actor   # so in mischief, `me` is the player who endures it

    table:
      Sweeper:
        effects:
          sweep:
            text: You may scrap a card from your hand.
            do:
              - offer: [scrap, done]
                text: Scrap a card?
        actions:
          scrap:
            text: After you play a Sweeper, put a card from your hand out of the game.
            choose:
              card: me.hand
            do: move card to scrap_heap
      Cartwright:
        rules:
          cartwright_delivers:
            text: With a Cartwright on your stall, the cards that you buy go on top of your deck.
            instead_of: deliver
            if: some(my Cartwrights)
            do: move card to me.deck

formulas:
  on_stall:
    text: How many cards of a trade are on your stall.
    takes: {trade: trade}
    is: count(me.stall where it.trade == trade)

effects:
  earn:
    text: You take coins from the bank.
    takes: {amount: number}
    do:
      - me.coins += amount
      - say: ${me}'s coins go up by ${amount}, to ${me.coins}.
  win:
    text: You take ribbons.
    takes: {amount: number}
    do:
      - me.ribbons += amount
      - say: ${me}'s ribbons go up by ${amount}, to ${me.ribbons}.
  make_mischief:
    text: Each other player in turn guards against the card's mischief, or endures it.
    takes: {card: card}
    do:
      # Everyone is asked, even with no guard in hand, so that the question gives nothing away.
      - ask: opponents
        offer:
          - guard
          - endure(card)
        text: ${active}'s ${card} is up to mischief.
  hand_over:
    text: You give coins to the player whose turn it is, or all that you have if that is less.
    takes: {amount: number}
    do:
      - let paid = min(amount, me.coins)
      - me.coins -= paid
      - active.coins += paid
      - say: ${me} hands ${paid} over to ${active}.
  forfeit:
    text: You lose ribbons, but never go below none.
    takes: {amount: number}
    do:
      - me.ribbons = max(me.ribbons - amount, 0)
      - say: ${me} is put to shame, and their ribbons are down to ${me.ribbons}.

actions:
  guard:
    text: On another player's turn, show a guard card to escape their mischief. It stays in your hand.
    sentence: ${me} shows ${card}, and escapes the mischief.
    choose:
      card: me.hand where it.is_guard
    do:
      - show card
      - card.reaction()
  endure:
    text: Suffer another player's mischief.
    sentence: ${me} endures the mischief.
    takes: {card: card}
    do: card.mischief()
