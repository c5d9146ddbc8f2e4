# Income and Reinforce: raising gold and spending it.

options:
  gold_per_turn:
    text: The gold that you gain in each Income phase.
    default: 1
    min: 0
  set_size:
    text: How many cards of one suit make a sale.
    default: 3
    min: 1
    max: 4
  sale_price:
    text: The gold that you gain for a sale.
    default: 3
    min: 0
  tax_gold:
    text: The gold that you gain by taxing a king.
    default: 1
    min: 0
  hire_price:
    text: What a new noble costs.
    default: 5
    min: 0
  courtyard_size:
    text: You may hire only while you have fewer nobles than this.
    default: 3
    min: 1
  card_price:
    text: What a support card costs.
    default: 1
    min: 0
  buys_per_turn:
    text: How many support cards you may buy in a turn.
    default: 3
    min: 0

counters:
  taxed:
    text: The king has been taxed this turn.
    per: noble
    type: flag
    resets: turn
    layout: hidden
  cards_bought:
    text: How many cards have been bought this turn.
    resets: turn
    layout: hidden

groups:
  raising:
    text: The ways to raise more gold in the Income phase.
  spending:
    text: The ways to spend gold in the Reinforce phase.

actions:
  sell:
    text: Discard ${set_size} cards of one suit, and gain ${sale_price} gold.
    groups: raising
    free: true
    choose:
      cards: set_size of me.hand
    requires:
      one_suit:
        that: same(cards.suit)
        otherwise: The cards must all have one suit.
    do:
      - move cards to discards
      - me.gold += sale_price
  tax:
    text: A king of yours loses 1 stamina, and you gain ${tax_gold} gold. Each king pays only once a turn.
    groups: raising
    free: true
    choose:
      noble: me.courtyard
    requires:
      a_king:
        that: noble.title == king
        otherwise: Only a king can be taxed.
      once:
        that: not noble.taxed
        otherwise: ${noble} has already been taxed this turn.
      not_the_last:
        that: noble.stamina > 1
        otherwise: A tax can't take the last point of stamina that ${noble} has.
    do:
      - noble.taxed = true
      - me.gold += tax_gold
      - wound(noble, 1)
  hire:
    text: Pay ${hire_price} gold, and the top card of the noble pile joins your courtyard at full stamina.
    sentence: ${me} hires a noble.
    groups: spending
    free: true
    requires:
      room:
        that: count(me.courtyard) < courtyard_size
        otherwise: You may hire only while you have fewer than ${courtyard_size} nobles.
      gold:
        text: You need ${hire_price} gold.
        that: me.gold >= hire_price
        otherwise: A noble costs ${hire_price} gold, and you have ${me.gold}.
      supply:
        that: some(noble_pile)
        otherwise: The noble pile is empty.
    do:
      - me.gold -= hire_price
      - draw 1 from noble_pile to me.courtyard
  buy:
    text: Pay ${card_price} gold and draw a support card, at most ${buys_per_turn} times a turn.
    sentence: ${me} buys a support card.
    groups: spending
    free: true
    requires:
      gold:
        text: You need ${card_price} gold.
        that: me.gold >= card_price
        otherwise: A card costs ${card_price} gold, and you have ${me.gold}.
      limit:
        that: cards_bought < buys_per_turn
        otherwise: You may buy only ${buys_per_turn} cards a turn.
      supply:
        that: cards_left > 0
        otherwise: There is no card left to draw.
    do:
      - me.gold -= card_price
      - cards_bought += 1
      - draw 1 from support_deck to me.hand
