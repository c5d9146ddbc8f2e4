# The units. Each is one block, with its tactic under `actions` and its attribute under `rules`.
# To make another, copy the nearest one into a house rule, as house-rules/halberdier does.

components:
  coin:
    text: A coin is a soldier on the board, and an order in your hand.
    belongs_to: commander(it).team if on_board(it) else none
    fields:
      kind: name
      ordinary_attack: {type: flag, default: true, text: It can attack without its tactic.}
      most_units: {type: number, default: 1, text: How many units of this kind can be on the board at once.}
      reach: {type: number, text: How many hexes away its tactic works.}
    table:
      royal:
        text: The Royal Coin is no unit. It pays for face-down actions, and for anything that asks for it by name.
        symbol: Ro
        copies: count(players)
        ordinary_attack: false
        most_units: 0

      archer:
        text: Attacks from exactly two hexes away, over anything. It has no ordinary attack.
        symbol: Ar
        copies: 4
        ordinary_attack: false
        reach: 2
        actions:
          volley:
            text: The Archer attacks a unit exactly ${archer.reach} hexes away, in a straight line or not.
            sentence: ${me} shoots a volley at the ${target} with their ${unit}.
            groups: tactic
            choose:
              unit: units where it.kind == archer
              target: enemies where gap(unit, it) == unit.reach and may_attack(unit, it)
            do: strike(unit, target)

      berserker:
        text: Can maneuver again and again, at the cost of its own coins.
        symbol: Be
        copies: 5
        rules:
          berserker_rages:
            text: After each of its maneuvers, a bolstered Berserker may shed a coin to maneuver again.
            after: [walk, seize, strike]
            timing: when_settled
            if: unit.kind == berserker and on_board(unit)
            do:
              # Tested here, because another attribute that is due may bolster it first.
              - if: bolstered(unit)
                then:
                  - ask: commander(unit)
                    text: The Berserker may shed a coin to maneuver again.
                    offer:
                      - go_berserk(unit)
                      - decline
        actions:
          go_berserk:
            text: The Berserker sheds a coin, and then makes a maneuver.
            takes: {unit: coin}
            requires:
              has_a_maneuver:
                that: can(maneuver([unit], for_free)) supposing shed(unit)
                otherwise: With a coin fewer, the Berserker could do nothing.
            do:
              - shed(unit)
              - offer: maneuver([unit], for_free)
                text: The Berserker has shed a coin, and must maneuver.
        effects:
          shed:
            text: A coin goes from the unit to your discards, face up.
            takes: {unit: coin}
            do: move unit.cell.stack.top to me.discards face_up

      cavalry:
        text: Moves and attacks for one coin.
        symbol: Ca
        copies: 4
        actions:
          charge:
            text: The Cavalry takes one step, and then attacks a unit next to it.
            sentence: ${me} charges to ${spot} with their ${unit}, and attacks the ${target}.
            groups: tactic
            choose:
              unit: units where it.kind == cavalry
              spot: one_step(unit)
              target: enemies_around(spot) where may_attack(unit, it)
            do:
              - walk(unit, spot)
              - strike(unit, target)

      crossbowman:
        text: Attacks its neighbours, or shoots along a clear line.
        symbol: Cr
        copies: 5
        reach: 2
        actions:
          shoot:
            text: The Crossbowman attacks a unit exactly ${crossbowman.reach} hexes away, along an empty straight line.
            sentence: ${me} shoots the ${target} with their ${unit}.
            groups: tactic
            choose:
              unit: units where it.kind == crossbowman
              target: enemies where gap(unit, it) == unit.reach and clear_line(unit, it) and may_attack(unit, it)
            do: strike(unit, target)

      ensign:
        text: Moves the friendly units near it.
        symbol: En
        copies: 5
        reach: 2
        actions:
          order_move:
            text: Another friendly unit takes one step. It must start and end within ${ensign.reach} hexes of the Ensign.
            sentence: ${me} has their ${unit} order the ${friend} to ${spot}.
            groups: tactic
            choose:
              unit: units where it.kind == ensign
              friend: friends where it != unit and gap(unit, it) <= unit.reach
              spot: one_step(friend) where distance(unit.cell, it) <= unit.reach
            do: walk(friend, spot)

      footman:
        text: Two Footman units can be on the board at once, and one coin can order both.
        symbol: Fo
        copies: 5
        most_units: 2
        actions:
          order_footmen:
            text: The Footman that you name moves, controls or attacks. Then the other does too, if it can.
            sentence: ${me} orders the footmen, beginning with the ${unit}.
            groups: tactic
            choose:
              unit: units where it.kind == footman and can(ordinary_maneuver([it], for_free))
            do:
              - for: each in [unit] + (units_of(footman) without unit)
                do:
                  - if: can(ordinary_maneuver([each], for_free))
                    then:
                      - offer: ordinary_maneuver([each], for_free)
                        text: The Footman on ${each.cell} must act.

      knight:
        text: Only a bolstered unit can attack it.
        symbol: Kn
        copies: 4
        rules:
          knight_is_armoured:
            text: A unit of one coin can't attack the Knight, by any means.
            adjusts: may_attack
            if: target.kind == knight and not bolstered(unit)
            to: false

      lancer:
        text: Rides at its target in a straight line. It has no ordinary attack.
        symbol: La
        copies: 4
        ordinary_attack: false
        reach: 3
        actions:
          joust:
            text: The Lancer goes 1 to ${lancer.reach - 1} steps in a straight line, and attacks the next hex on that line.
            sentence: ${me} jousts at the ${target} with their ${unit}.
            groups: tactic
            choose:
              unit: units where it.kind == lancer
              target: enemies where gap(unit, it) in 2 to unit.reach and clear_line(unit, it) and may_attack(unit, it)
            do:
              - walk(unit, last(between(unit.cell, target.cell)))
              - strike(unit, target)

      light_cavalry:
        text: Covers two hexes for one coin.
        symbol: LC
        copies: 5
        actions:
          gallop:
            text: The Light Cavalry takes two steps through empty hexes. It may turn, but must end two hexes away.
            sentence: ${me} gallops to ${spot} with their ${unit}.
            groups: tactic
            choose:
              unit: units where it.kind == light_cavalry
              spot: two_steps(unit)
            do: walk(unit, spot)

      marshall:
        text: Makes the friendly units near it attack.
        symbol: Ma
        copies: 5
        reach: 2
        formulas:
          in_earshot:
            text: The other friendly units that the Marshall's order reaches.
            takes: {unit: coin}
            is: friends where it != unit and gap(unit, it) <= unit.reach
        actions:
          order_attack:
            text: Another friendly unit within ${marshall.reach} hexes of the Marshall makes an ordinary attack.
            sentence: ${me} has their ${unit} order an attack.
            groups: tactic
            choose:
              unit: units where it.kind == marshall
            requires:
              someone_can_attack:
                that: can(attack(in_earshot(unit), for_free))
                otherwise: No friendly unit near the Marshall has an ordinary attack to make.
            do:
              - offer: attack(in_earshot(unit), for_free)
                text: The Marshall orders an attack. Which unit makes it?

      mercenary:
        text: Acts for free whenever you recruit one of its coins.
        symbol: Me
        copies: 5
        rules:
          mercenary_is_paid:
            text: When you recruit a Mercenary coin, your Mercenary unit may make a free maneuver.
            after: take_recruit
            timing: when_settled
            if: kind == mercenary and some(units_of(mercenary))
            do:
              - offer:
                  - maneuver(units_of(mercenary), for_free)
                  - decline
                text: The Mercenary may make a free maneuver.

      pikeman:
        text: Hurts any neighbour that attacks it.
        symbol: Pi
        copies: 4
        rules:
          pikeman_strikes_back:
            text: A unit that attacks the Pikeman from the next hex loses a coin at the same moment. This is no attack.
            before: strike
            if: target.kind == pikeman and gap(unit, target) == 1
            do:
              - say: The ${unit} runs onto the pikes.
              - lose_coin(unit)

      royal_guard:
        text: Obeys the Royal Coin, and can take its losses from your supply.
        symbol: RG
        copies: 5
        formulas:
          escort_places:
            text: The hexes to which the Royal Coin can send the Royal Guard.
            takes: {unit: coin}
            is: one_step(unit)
        actions:
          # Not in the group `tactic`, whose actions are paid for with the unit's own coin.
          escort:
            text: Discard the Royal Coin face up, and your Royal Guard takes one step. This is its tactic.
            sentence: ${me} discards the royal coin to move their ${unit} to ${spot}.
            groups: coin_action
            choose:
              unit: units_of(royal_guard)
              spot: escort_places(unit)
            requires:
              royal_coin:
                that: royal_guard in me.army and some(coins_of(royal))
                otherwise: That takes your own Royal Guard and your Royal Coin.
            do:
              - spend(royal)
              - walk(unit, spot)
          lose_from_supply:
            text: Box a Royal Guard coin from your supply, and leave the unit unharmed.
            sentence: ${me} takes the loss from their supply.
            takes: {unit: coin}
            do: move first(in_supply(unit)) to me.box
          lose_from_stack:
            text: The Royal Guard loses a coin, as any unit would.
            sentence: ${me} takes the loss from the unit.
            takes: {unit: coin}
            do: lose_coin(unit)
        rules:
          royal_guard_holds:
            text: When the Royal Guard is attacked, its commander may box one of its coins from the supply instead.
            instead_of: strike
            if: target.kind == royal_guard and some(in_supply(target))
            do:
              - ask: commander(target)
                text: Your Royal Guard is attacked.
                offer:
                  - lose_from_supply(target)
                  - lose_from_stack(target)

      scout:
        text: Can be deployed beside any friendly unit.
        symbol: Sc
        copies: 5
        rules:
          scout_joins_friends:
            text: The Scout can also be deployed to any empty hex next to a friendly unit.
            adjusts: landing_places
            if: coin.kind == scout
            to: distinct(so_far + flat(one_step(friend) for friend in friends))

      swordsman:
        text: May move after it attacks.
        symbol: Sw
        copies: 5
        rules:
          swordsman_advances:
            text: After it attacks, the Swordsman may take a step, even into the hex that it has cleared.
            after: strike
            timing: when_settled
            if: unit.kind == swordsman and on_board(unit)
            do:
              - ask: commander(unit)
                text: The Swordsman may take a step.
                offer:
                  - move([unit], for_free)
                  - decline

      warrior_priest:
        text: Earns an extra coin whenever it attacks or controls.
        symbol: WP
        copies: 4
        rules:
          warrior_priest_inspires:
            text: After the Warrior Priest attacks or controls, its commander draws a coin and must spend it at once.
            after: [strike, seize]
            timing: when_settled
            if: unit.kind == warrior_priest and on_board(unit)
            do:
              - let player = commander(unit)
              - draw 1 from player.bag to player.extra_coin
              - if: some(player.extra_coin)
                then:
                  - ask: player
                    text: Spend the coin that the Warrior Priest drew.
                    offer:
                      - coin_action
                      - maneuver(ready_units, with_coin)
