# The Royal Decrees. Each is one block: what it does, and a rule that says when all of that can be done.

add:
  components.decree:
    text: A Royal Decree. Its moves, attacks, deploys and recruits are the ordinary ones, and cost no other coin.
    fields:
      carry_out: steps
    table:
      sacrifice:
        text: A friendly unit attacks, and then one of its coins is boxed, even its last.
        carry_out:
          - ask: me
            text: Which unit attacks, and is sacrificed?
            sentence: ${me} sacrifices their ${sacrifice_unit}.
            choose:
              sacrifice_unit: friends where can(attack([it], for_free))
          - offer: attack([sacrifice_unit], for_free)
            text: Attack with the ${sacrifice_unit}. The Sacrifice then boxes one of its coins.
          - if: on_board(sacrifice_unit)
            then: lose_coin(sacrifice_unit)
        rules:
          sacrifice_needs_an_attack:
            text: Sacrifice needs a friendly unit that can attack.
            adjusts: possible
            if: decree == sacrifice
            to: can(attack(friends, for_free))

      march:
        text: A bolstered friendly unit moves.
        carry_out:
          - offer: move(friends where bolstered(it), for_free)
            text: March with a bolstered friendly unit.
        rules:
          march_needs_a_move:
            text: March needs a bolstered friendly unit that can move.
            adjusts: possible
            if: decree == march
            to: can(move(friends where bolstered(it), for_free))

      guard:
        text: A friendly unit that stands on one of your side's markers attacks.
        carry_out:
          - offer: attack(garrison, for_free)
            text: For the Guard, attack with a friendly unit that stands on one of your side's markers.
        formulas:
          garrison:
            text: The friendly units that stand on your side's markers.
            is: friends where it.cell.marker == me.team
        rules:
          guard_needs_an_attack:
            text: Guard needs a friendly unit that stands on one of your side's markers and can attack.
            adjusts: possible
            if: decree == guard
            to: can(attack(garrison, for_free))

      enlist:
        text: Recruit two coins, alike or not.
        carry_out:
          - ask: me
            text: Recruit two coins.
            sentence: ${me} enlists ${enlist_coins}.
            choose:
              enlist_coins: 2 of me.supply
          - for: coin in enlist_coins
            do: take_recruit(coin.kind)
        rules:
          enlist_needs_two_coins:
            text: Enlist needs two coins in your supply.
            adjusts: possible
            if: decree == enlist
            to: count(me.supply) >= 2

      redeploy:
        text: Lift a friendly unit off the board, and deploy it again with all its coins.
        carry_out:
          - offer: redeploy_unit
            text: Redeploy a friendly unit, with all its coins.
        actions:
          redeploy_unit:
            text: The unit goes to any hex where it could be deployed if it were off the board.
            sentence: ${me} redeploys their ${unit} to ${spot}.
            choose:
              unit: friends
              spot: landing_places(unit) supposing lift(unit)
            do:
              - let others = unit.cell.stack without unit
              - land(unit, spot)
              - move others to spot.stack
        effects:
          lift:
            text: A unit is taken off the board for a moment.
            takes: {unit: coin}
            do: move unit.cell.stack to chest
        rules:
          redeploy_needs_a_place:
            text: Redeploy needs a friendly unit, and a place to deploy it.
            adjusts: possible
            if: decree == redeploy
            to: can(redeploy_unit)

      reinforce:
        text: One of your boxed coins goes back to your supply.
        carry_out:
          - ask: me
            text: Which coin goes back to your supply?
            sentence: ${me} takes ${take_back} back to their supply.
            choose:
              take_back: me.box
          - move take_back to me.supply
        rules:
          reinforce_needs_a_loss:
            text: Reinforce needs a coin of yours that is boxed.
            adjusts: possible
            if: decree == reinforce
            to: some(me.box)

      spy:
        text: Look at an opponent's hand. You may throw one of its coins out, and they then draw another.
        carry_out:
          - ask: me
            text: Whose hand do you look at?
            sentence: ${me} spies on ${spy_on}.
            choose:
              spy_on: opponents where some(it.hand)
          - show spy_on.hand to me
          - offer:
              - throw_out(spy_on)
              - decline
            text: You may throw a coin out of ${spy_on}'s hand.
        actions:
          throw_out:
            text: The coin goes to its owner's discards, face up, and they draw another.
            sentence: ${me} throws out a ${kind}.
            takes: {victim: player}
            choose:
              kind: distinct(victim.hand.kind)
            do:
              - move first(victim.hand where it.kind == kind) to victim.discards face_up
              - draw 1 from victim.bag to victim.hand
        rules:
          spy_needs_a_hand:
            text: Spy needs an opponent who holds a coin.
            adjusts: possible
            if: decree == spy
            to: some(opponents where some(it.hand))
