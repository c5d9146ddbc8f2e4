# What a coin can be spent on. Each unit's own tactic is in units.yaml.

words:
  price: [with_coin, for_free]

groups:
  coin_action:
    text: Everything but a maneuver that a coin can be spent on.
  maneuver:
    text: A unit on the board acts. Unless something grants it for free, this costs a coin of the unit's kind.
    takes: {units: list of coin, price: price}
  ordinary_maneuver:
    text: The maneuvers that all units share.
    groups: maneuver
  tactic:
    text: A maneuver that only one kind of unit has.
    groups: maneuver

formulas:
  playable:
    text: The coins that you may spend now. An extra coin must go before any in your hand.
    is: me.extra_coin if some(me.extra_coin) else me.hand
  coins_of:
    text: The coins of one kind that you may spend now.
    takes: {kind: kind}
    is: playable where it.kind == kind
  ready_units:
    text: The units for which you have a coin to spend.
    is: unit for unit in all_units where some(coins_of(unit.kind))
  recruits:
    text: The kinds that are left in your supply.
    is: distinct(me.supply.kind)
  landing_places:
    text: A coin is deployed to an empty location that your side holds.
    takes: {coin: coin}
    is: held_by(me.team) where empty(it.stack)
  may_attack:
    text: Any unit can be attacked, unless its attribute says otherwise.
    takes: {unit: coin, target: coin}
    is: true

actions:
  deploy:
    text: Put a coin on an empty location that your side holds, as a new unit.
    groups: coin_action
    choose:
      coin: playable
      spot: landing_places(coin)
    requires:
      not_royal:
        that: coin.kind != royal
        otherwise: The Royal Coin never goes on the board.
      not_out_yet:
        text: Its kind is not on the board already, unless it may have more units than one.
        that: count(units_of(coin.kind)) < coin.most_units
        otherwise: You can't have another ${coin} unit on the board.
    do: land(coin, spot)
  bolster:
    text: Add a coin to your unit of the same kind, wherever it stands.
    sentence: ${me} bolsters their ${unit}.
    groups: coin_action
    choose:
      unit: ready_units
    do: move first(coins_of(unit.kind)) to unit.cell.stack
  claim_initiative:
    text: Discard any coin face down, and take the initiative. You will open the next round.
    sentence: ${me} discards ${coin} to claim the initiative.
    groups: coin_action
    choose:
      coin: playable
    requires:
      from_the_enemy:
        that: initiative.team != me.team
        otherwise: Your side has the initiative already.
      once_a_round:
        that: not initiative_claimed
        otherwise: The initiative has already changed hands in this round.
    do:
      - move coin to me.discards
      - initiative = me
      - initiative_claimed = true
  recruit:
    text: Discard any coin face down, and add a coin from your supply to your discards, face up.
    sentence: ${me} discards ${coin} to recruit a ${kind}.
    groups: coin_action
    choose:
      coin: playable
      kind: recruits
    do:
      - move coin to me.discards
      - take_recruit(kind)
  pass:
    text: Discard any coin face down, and do nothing.
    sentence: ${me} discards ${coin} and passes.
    groups: coin_action
    choose:
      coin: playable
    do: move coin to me.discards

  move:
    text: The whole unit steps to an empty hex next to it.
    sentence: ${me} moves their ${unit} to ${spot}.
    groups: ordinary_maneuver
    choose:
      unit: units
      spot: one_step(unit)
    do: walk(unit, spot)
  control:
    text: Put your side's marker on the location where the unit stands, in place of any enemy marker.
    sentence: ${me} takes control with their ${unit}.
    groups: ordinary_maneuver
    choose:
      unit: units
    requires:
      on_a_location:
        text: The unit stands on a location.
        that: unit.cell.location
        otherwise: ${unit.cell} is not a location.
      not_held_yet:
        text: Your side doesn't hold that location.
        that: unit.cell.marker != me.team
        otherwise: Your side holds ${unit.cell} already.
    do: seize(unit)
  attack:
    text: An enemy unit next to yours loses a coin.
    sentence: ${me} attacks the ${target} with their ${unit}.
    groups: ordinary_maneuver
    choose:
      unit: units
      target: enemies_around(unit.cell)
    requires:
      has_an_attack:
        text: The unit has an ordinary attack.
        that: unit.ordinary_attack
        otherwise: The ${unit} attacks only with its tactic.
      unprotected:
        text: No attribute protects the target.
        that: may_attack(unit, target)
        otherwise: The ${target}'s attribute protects it from this ${unit}.
    do: strike(unit, target)

  decline:
    text: Don't use an ability that you may use.

rules:
  pay_for_maneuver:
    text: A maneuver is paid for first, by discarding a coin of the unit's kind face up.
    before: maneuver
    if: price == with_coin
    do: spend(unit.kind)

# Actions and tactics are all built from these, so an attribute that watches one of them misses nothing.
effects:
  spend:
    text: Discard a coin face up.
    takes: {kind: kind}
    quiet: true
    do: move first(coins_of(kind)) to me.discards face_up
  take_recruit:
    text: A coin goes from your supply to your discards, face up.
    takes: {kind: kind}
    quiet: true
    do: move first(me.supply where it.kind == kind) to me.discards face_up
  land:
    text: A unit is deployed.
    takes: {unit: coin, spot: board}
    do: move unit to spot.stack
  walk:
    text: A unit moves, with all its coins.
    takes: {unit: coin, spot: board}
    do: move unit.cell.stack to spot.stack
  seize:
    text: A unit takes control of its location.
    takes: {unit: coin}
    do:
      - unit.cell.marker = me.team
      - say: Side ${me.team} takes ${unit.cell}, and holds ${count(held_by(me.team))} of the ${markers} that it needs.
  strike:
    text: A unit attacks. The attacker stays where it is.
    takes: {unit: coin, target: coin}
    do: lose_coin(target)
  lose_coin:
    text: One of a unit's coins is boxed. If that was its last, the unit is destroyed.
    takes: {unit: coin}
    do:
      - move unit.cell.stack.top to commander(unit).box
      - if: not on_board(unit)
        then:
          - say: The ${unit} is destroyed.
