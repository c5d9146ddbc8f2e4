# The four nobles.

add:
  components.coin.table.bannerman:
    text: Pushes an enemy aside after each of its maneuvers.
    symbol: Ba
    copies: 4
    rules:
      bannerman_pushes:
        text: After each of its maneuvers, the Bannerman may push an enemy unit that is next to it.
        after: [walk, seize, strike]
        timing: when_settled
        if: unit.kind == bannerman and on_board(unit)
        do:
          - if: can(push(unit))
            then:
              - ask: commander(unit)
                text: The Bannerman may push an enemy.
                offer:
                  - push(unit)
                  - decline
    actions:
      push:
        text: The enemy unit goes to an empty hex next to it. This is not a move of that unit, and sets off nothing.
        sentence: ${me} pushes the ${target} to ${spot}.
        takes: {unit: coin}
        choose:
          target: enemies_around(unit.cell)
          spot: one_step(target)
        do: move target.cell.stack to spot.stack

  components.coin.table.bishop:
    text: Recruits as it moves or attacks. A bolstered unit can't attack it.
    symbol: Bi
    copies: 5
    actions:
      preach:
        text: Recruit any coin. Then the Bishop moves or attacks.
        sentence: ${me} preaches with their ${unit}, and recruits a ${kind}.
        groups: tactic
        choose:
          unit: units where it.kind == bishop
          kind: recruits
        requires:
          can_follow_up:
            that: can(move([unit], for_free)) or can(attack([unit], for_free))
            otherwise: The Bishop could neither move nor attack.
        do:
          - take_recruit(kind)
          - offer:
              - move([unit], for_free)
              - attack([unit], for_free)
            text: The Bishop must move or attack.
    rules:
      bishop_is_sacred:
        text: A bolstered unit can't attack the Bishop, by any means.
        adjusts: may_attack
        if: target.kind == bishop and bolstered(unit)
        to: false

  components.coin.table.earl:
    text: Proclaims a decree as it takes control, and may move as soon as it is deployed.
    symbol: Ea
    copies: 5
    actions:
      control_and_proclaim:
        text: The Earl takes control of its location. Then proclaim any decree, sealed or not, with no seal or Royal Coin.
        sentence: ${me} takes control with their ${unit}, and proclaims the ${decree} decree.
        groups: tactic
        choose:
          unit: units where it.kind == earl
          decree: decrees
        requires:
          can_control:
            that: can(control([unit], for_free))
            otherwise: The Earl must stand on a location that your side doesn't hold.
          all_of_it:
            text: All of the decree can be done once the Earl has taken control.
            that: possible(decree) supposing seize(unit)
            otherwise: Even with that location, you couldn't do all that ${decree} says.
        do:
          - seize(unit)
          - issue(decree)
    rules:
      earl_rides_out:
        text: Once it is deployed, the Earl may take a step.
        after: land
        timing: when_settled
        if: unit.kind == earl and on_board(unit)
        do:
          - ask: commander(unit)
            text: The Earl may take a step.
            offer:
              - move([unit], for_free)
              - decline

  components.coin.table.herald:
    text: Bolsters its neighbours from the supply, and acts for free whenever you proclaim.
    symbol: He
    copies: 5
    actions:
      rally:
        text: A friendly unit of one coin, next to the Herald, is bolstered from its commander's supply.
        sentence: ${me} rallies the ${friend} with their ${unit}.
        groups: tactic
        choose:
          unit: units where it.kind == herald
          friend: friends where gap(unit, it) == 1 and not bolstered(it)
        requires:
          coin_in_supply:
            text: A coin of that kind is left in the supply.
            that: some(in_supply(friend))
            otherwise: No ${friend} coin is left in the supply.
        do: move first(in_supply(friend)) to friend.cell.stack
    rules:
      herald_spreads_the_word:
        text: After you have proclaimed, your Herald may make a free maneuver.
        after: issue
        timing: when_settled
        if: herald in me.army and some(units_of(herald))
        do:
          - offer:
              - maneuver(units_of(herald), for_free)
              - decline
            text: The Herald may make a free maneuver.
