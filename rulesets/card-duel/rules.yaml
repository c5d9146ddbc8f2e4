format: 1
id: card-duel
name: Card Duel
version: 1.0.0
kind: card game
mechanisms: [cards with abilities, deck construction, cards from a spreadsheet]
credit: An original game, written for Rulewright.
licence: MIT
text: >
  Two heroes meet, each with a deck of their own. Spend your mana on creatures, relics, traps and spells, and attack
  with your creatures. Bring the other hero's life from ${starting_life} down to nothing, and you win.
players: 2
turn_limit: 200

include:
  - cards.yaml      # what the columns of cards.csv mean, and the keywords
  - effects.yaml    # what cards can do, and so what they can wait for

options:
  starting_life: {text: The life that each player starts with., default: 20, min: 1, max: 100}
  opening_hand: {text: How many cards you start with., default: 4, min: 0, max: 10}
  head_start: {text: The extra cards that the second player starts with., default: 1, min: 0, max: 5}
  catch_up: {text: The second player has one more mana while they have no more crystals than this., default: 2, min: 0, max: 20}
  most_crystals: {text: The most crystals that you gain by taking turns., default: 8, min: 1, max: 20}

decks:
  start_in: deck
  size: 25
  max_copies: 2
  requires:
    one_hero:
      that: count(deck where it.kind == hero) == 1
      otherwise: A deck must have exactly one hero.
  files: decks/*.txt
  default: [forge, tide]

zones:
  deck:
    text: Your cards, face down.
    holds: card
    per: player
    seen_by: nobody
    when_short: take_what_is_there
  hand:
    text: The cards that you can play.
    holds: card
    per: player
    seen_by: holder
    ordered: false
  camp:
    text: Your hero, who starts here, and your relics. They are in play.
    holds: card
    per: player
    starts_with: every card where it.kind == hero
    layout: row
  field:
    text: Your creatures. They are in play.
    holds: card
    per: player
    layout: row
  traps:
    text: The traps that you have set, face down.
    holds: card
    per: player
    seen_by: holder
    layout: row
  graveyard:
    text: Your dead, spent and discarded cards.
    holds: card
    per: player
    layout: stack
  exile:
    text: Your banished cards.
    holds: card
    per: player
    layout: count
  stack:
    text: The cards that have been played, and wait for the responses to them.
    holds: card
    layout: row

counters:
  life: {text: You lose when you have none., per: player, start: starting_life}
  crystals: {text: How much mana you get each turn., per: player}
  mana: {text: It pays for cards. What you don't spend is left for responses in the other's turn., per: player}
  fatigue: {text: How often you have had no card to draw., per: player}
  played: {text: How many cards you have played in this turn., per: player, resets: turn, layout: hidden}
  deaths: {text: How many creatures have died in this turn., resets: turn, layout: hidden}
  damage: {text: It stays until it is healed., per: card}
  charges: {text: Some cards keep a count., per: card, layout: hidden}
  tired: {text: It has attacked or been exhausted since its holder's turn began., per: card, start: false, layout: hidden}
  fresh: {text: It has come since its holder's turn began., per: card, start: false, layout: hidden}
  token: {text: 'It was created in play, and is removed when it leaves.', per: card, start: false, layout: hidden}

formulas:
  power:
    text: The damage that a creature deals in a fight. It is its attack, as cards have changed that.
    takes: {unit: card}
    is: unit.attack
  toughness:
    text: The damage that kills a creature. It is its health, as cards have changed that.
    takes: {unit: card}
    is: unit.health
  price:
    text: A card's cost, as cards have changed that.
    takes: {card: card}
    is: card.cost
  to_pay:
    text: A card's price, but never less than nothing.
    takes: {card: card}
    is: max(price(card), 0)
  playable:
    text: Any card may be played, unless another forbids it.
    takes: {card: card}
    is: true
  cards_a_turn:
    text: You draw one card in each of your turns.
    is: 1
  hero_of:
    text: A player's hero.
    takes: {who: player}
    is: first(who.camp where it.kind == hero)
  character:
    text: A creature or a hero.
    takes: {card: card}
    is: card.kind == creature or card.kind == hero
  damaged:
    text: It has damage on it.
    takes: {card: card}
    is: card.damage > 0
  ready:
    text: It is not tired or stunned, and it is not a fresh creature, unless it is swift.
    takes: {unit: card}
    is: not unit.tired and not stunned(unit) and (not unit.fresh or unit.kind != creature or swift(unit))
  defenders:
    text: >
      What a creature can attack: the enemy guards that stop it, or if there are none, any enemy character. Only a
      guard that is flying stops a creature that is flying.
    takes: {unit: card}
    let:
      in_the_way: opponent.field where guard(it) and (flying(it) or not flying(unit))
    is: in_the_way if some(in_the_way) else opponent.field + enemy hero
  dying:
    text: The creatures whose damage has reached their toughness.
    is: players.field where it.damage >= toughness(it)

phases:
  set_up:
    text: Shuffle your deck, and draw ${opening_hand} cards. The second player draws ${head_start} more.
    do: |
      for me in players:
        shuffle me.deck
        draw opening_hand from me.deck to me.hand
      draw head_start from seat(2).deck to seat(2).hand
  duel:
    text: Take turns until a hero falls.
    turns: forever
  drawing:
    text: Draw a card.
    in: duel
    do: draw_cards(me, cards_a_turn); clear_the_dead()
  acting:
    text: Play cards, attack and use your cards' actions, in any order, until you are done.
    in: duel
    offer: [play, set, attack, card_actions, done]

actions:
  play:
    text: >
      Pay for a card from your hand. Unless a response stops it, a creature goes to your field and a relic to your
      camp, and you do what it says. A spell or a response then goes to your graveyard.
    free: true
    choose:
      card: me.hand where it.kind != trap
    requires:
      can_pay:
        that: me.mana >= price(card)
        otherwise: ${card} costs ${price(card)} mana, and you have ${me.mana}.
      allowed:
        that: playable(card)
        otherwise: A card in play forbids it.
      has_targets:
        that: can(card.on_play)
        otherwise: ${card} lacks a target, or something else that it needs.
    do: cast(card)
  respond:
    text: Answer the other player's card or attack by playing a response. It takes effect first.
    sentence: ${me} responds with ${card}.
    choose:
      card: me.hand where it.kind == response
    requires:
      can_pay:
        that: me.mana >= price(card)
        otherwise: ${card} costs ${price(card)} mana, and you have ${me.mana}.
      allowed:
        that: playable(card)
        otherwise: A card in play forbids it.
      has_targets:
        that: can(card.on_play)
        otherwise: ${card} lacks a target, or something else that it needs.
    do: cast(card)
  allow:
    text: Make no response.
    sentence: ${me} makes no response.
  set:
    text: Pay for a trap, and lay it face down. It waits for what it names.
    free: true
    choose:
      card: me.hand where it.kind == trap
    requires:
      can_pay:
        that: me.mana >= price(card)
        otherwise: ${card} costs ${price(card)} mana, and you have ${me.mana}.
    do: [me.mana -= to_pay(card), move card to me.traps]
  attack:
    text: Tire one of your ready creatures. After any response, it fights a defender, if both are still there.
    sentence: ${me} attacks the ${foe} with their ${unit}.
    free: true
    choose:
      unit: me.field where ready(it) and power(it) > 0
      foe: defenders(unit)
    do: |
      unit.tired = true
      wait_for_response()
      if unit in me.field and foe in opponent.field + opponent.camp and not stunned(unit): fight(unit, foe)
  done:
    text: End your turn.
    sentence: ${me} ends their turn.

rules:
  new_turn:
    text: >
      As your turn begins, gain a crystal, up to ${most_crystals}, and have as much mana as crystals. The second player
      has one more, while they have up to ${catch_up} crystals. Your cards are no longer tired or fresh.
    before: turn
    do: |
      if me.crystals < most_crystals: me.crystals += 1
      me.mana = me.crystals
      if me == seat(2) and me.crystals <= catch_up: me.mana += 1
      for card in me.field + me.camp: card.tired = false; card.fresh = false
  the_dead_leave:
    text: After each move, the creatures that are dying all die together.
    after: [play, respond, attack, card_actions]
    do: clear_the_dead()

endings:
  hero_falls:
    text: When a player has no life left, the other wins. If neither has, it is a draw.
    when: min(players.life) <= 0
    winners: players where it.life > 0

# For bots and reports.
standing: >
  2 * player.life + 3 * count(player.hand + player.traps + player.camp)
  + 2 * sum(power(unit) + toughness(unit) - unit.damage for unit in player.field)

measures:
  life_left: {text: The life that a player ended with., per: player, is: player.life}

colours: {table: "#2b3345"}

pictures:
  icons: {all: icons/*.svg}
