# The cards themselves are in cards.csv, which any spreadsheet program opens. A new card needs only a new row there.

components:
  card:
    text: A hero, a creature, a relic, a spell, a response or a trap.
    csv: cards.csv
    fields:
      kind: [hero, creature, relic, spell, response, trap]
      tribe: {type: word, text: Some cards help those of one tribe.}
      cost: {type: number, default: 0, text: The mana that pays for it.}
      attack: {type: number, default: 0, text: A creature's printed power.}
      health: {type: number, default: 0, text: A creature's printed toughness.}
      on_play: {type: steps, text: What happens when it is played from the hand.}
      abilities: {type: abilities, text: 'Its keywords, triggers, auras and actions.'}
    face: >
      ${to_pay(it) if it in me.hand else none} mana
      | ${power(it) if it.kind == creature else none}/${toughness(it)}
      | ${it.charges if it.charges > 0 else none} charges
    in_play: [field, camp]
    works_if: not silenced(it)
    targetable: it.holder == me or not elusive(it)
    create_limit: 6
    when_created: |
      it.token = true
      if it in players.field + players.camp: enter(it)
    # With `to`, the log goes on to tell of damage and life, which a plain `say` would take over.
    when_triggered: "if it.face_up: say: ${it} triggers.; to: players"

    keywords:
      guard: Enemy creatures must attack a guard, if there is one.
      flying: Only a guard that is flying stops it.
      swift: It is ready in the turn in which it comes.
      quick: In a fight with a creature that is not quick, it hits first, and is not hit back if that kills.
      elusive: The other player can't target it.
      stunned: It is not ready, so it can't attack.
      silenced: Its printed abilities and keywords do nothing.
      deadly:
        text: A creature that it damages dies.
        abilities: "after hit(self, damaged creature): die(unit)"
      draining:
        text: When it hits, its hero is healed by as much.
        abilities: "after hit(self): heal(my hero, n)"
      armour:
        text: Damage to it is less by that much, each time.
        number: true
        abilities: "instead_of hurt(self): if n > armour(self): hurt(self, n - armour(self))"
      shield:
        text: When it would be damaged, it loses one shield instead.
        number: true
        abilities: "instead_of hurt(self): shield(self) -= 1"
