# A card can call any of these, and can wait for any of them with `before`, `after` or `instead_of`.

effects:
  # Playing
  cast:
    text: The card is paid for and goes on the stack. If it is still there after any response, it takes effect.
    takes: {card: card}
    do: |
      me.mana -= to_pay(card)
      move card to stack
      wait_for_response()
      if card in stack: resolve(card)
      me.played += 1
  wait_for_response:
    text: The other player may play one response, if they have any mana and any cards.
    do:
      # Whether they hold a response is not tested, since the question would then tell.
      - if: opponent.mana > 0 and some(opponent.hand)
        then:
          - ask: opponent
            offer: [respond, allow]
            text: Do you respond?
  resolve:
    text: A creature or a relic comes into play. You do what the card says. Any other card then goes to your graveyard.
    takes: {card: card}
    do: |
      if card.kind == creature or card.kind == relic: summon(card)
      card.on_play()
      if card in stack: bury(card)
  cancel:
    text: A card on the stack goes to its owner's graveyard, and does nothing.
    takes: {card: card}
    do: "if card in stack: bury(card)"
  spring:
    text: A trap is turned up, and goes to the graveyard.
    takes: {card: card}
    do: [show card, bury(card)]

  # Costs
  pay:
    text: You spend that much mana, which you must have.
    takes: {n: number}
    do: [require me.mana >= n, me.mana -= n]
  exhaust:
    text: A card that is ready becomes tired.
    takes: {unit: card}
    do: [require ready(unit), unit.tired = true]

  # Coming and going
  summon:
    text: A creature goes to your field, or a relic to your camp, and enters.
    takes: {unit: card}
    do: |
      if unit.kind == creature: move unit to me.field else: move unit to me.camp
      enter(unit)
  enter:
    text: A card that comes into play is fresh, and has no damage or charges. A token enters too.
    takes: {unit: card}
    quiet: true
    do: [unit.damage = 0, unit.charges = 0, unit.tired = false, unit.fresh = true]
  die:
    text: A creature or a relic goes from play to the graveyard.
    takes: {unit: card}
    do: |
      require unit in players.field + players.camp and unit.kind != hero
      if unit.kind == creature: deaths += 1
      bury(unit)
  clear_the_dead:
    text: The creatures that are dying all die together. Then so do any that this leaves dying.
    do: |
      let fallen = dying
      if some(fallen):
        die(fallen)
        if dying != fallen: clear_the_dead()
  bury:
    text: A card goes to its holder's graveyard, or from the stack to its owner's. A token is removed instead.
    takes: {card: card}
    do: |
      card.damage = 0
      if card.token: remove card
      elif card in stack: move card to card.owner.graveyard
      else: move card to card.holder.graveyard
  bounce:
    text: A card goes back to its owner's hand. A token is removed instead.
    takes: {card: card}
    do: "card.damage = 0; if card.token: remove card else: move card to card.owner.hand"
  banish:
    text: A card goes into exile, and does not die. A token is removed instead.
    takes: {card: card}
    do: "card.damage = 0; if card.token: remove card else: move card to card.owner.exile"
  give:
    text: A creature that is in play goes to a player's field, where it is fresh.
    takes: {unit: card, who: player}
    do: "if unit in players.field: move unit to who.field; unit.fresh = true; unit.tired = false"

  # Fighting
  fight:
    text: Each hits the other for its power. A hero has none.
    takes: {unit: card, foe: card}
    do: |
      let blow = power(unit)
      let answer = power(foe)
      if quick(foe) and not quick(unit):
        if answer > 0: hit(foe, unit, answer)
        if blow > 0 and standing_up(unit): hit(unit, foe, blow)
      else:
        if blow > 0: hit(unit, foe, blow)
        if answer > 0 and (quick(foe) or not quick(unit) or standing_up(foe)): hit(foe, unit, answer)
  hit:
    text: One card hurts another.
    takes: {source: card, unit: card, n: number}
    do: hurt(unit, n)
  hurt:
    text: A creature takes that much damage, or a hero's player loses that much life.
    takes: {unit: card, n: number}
    do: |
      if unit.kind == hero: unit.holder.life -= n
      elif unit in players.field: unit.damage += n
  heal:
    text: A creature loses up to that much damage, or a hero's player gains that much life.
    takes: {unit: card, n: number}
    do: "if unit.kind == hero: unit.holder.life += n else: unit.damage -= min(n, unit.damage)"

  # The deck and the hand
  draw_cards:
    text: A player draws that many cards. For each that isn't there, they gain 1 fatigue, and lose as much life as they have fatigue.
    takes: {who: player, n: number}
    do: |
      for me in [who]:
        repeat n:
          if some(me.deck): draw_card(me.deck.top)
          else: me.fatigue += 1; me.life -= me.fatigue
  draw_card:
    text: You take the top card of your deck into your hand.
    takes: {card: card}
    do: move card to me.hand
  discard:
    text: A card goes from a hand to the graveyard.
    takes: {card: card}
    do: bury(card)

formulas:
  standing_up:
    text: A creature that is in play, and is not dying.
    takes: {unit: card}
    is: unit in players.field and unit.damage < toughness(unit)
