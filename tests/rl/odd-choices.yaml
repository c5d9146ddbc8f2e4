format: 1
id: odd-choices
name: Odd Choices
version: 1.0.0
text: Not a game to play. It has every kind of choice and of counter, and its turns always run out.
players: 2
turn_limit: 6
due_rules: active_player_picks

components:
  tile:
    per: player
    fields: {value: number}
    table:
      low: {value: 1, copies: 8}
      high: {value: 2}
  die:
    sides: 6
    table: {cube: {}}

boards:
  track: {ring: 3}

zones:
  stack: {holds: tile, seen_by: nobody, starts_with: every tile}
  hand: {holds: tile, per: player, seen_by: holder, ordered: false}
  spot: {holds: tile, per: track}
  load: {holds: tile, per: tile, seen_by: holder}
  tray: {holds: die, starts_with: every die}

counters:
  purse: {start: 150}
  plan: {per: player, seen_by: holder, range: 0 to 3}
  wear: {per: tile, seen_by: everyone}
  throws: {type: list of number}
  favourite: {type: tile or none}
  last: {type: player or none}

phases:
  setup:
    do:
      - move [low_1, low_3] to track(1).spot
      - move low_2 to track(2).spot
      - move low_10 to track(2).spot
      - shuffle stack
      - draw 1 from stack to low_1.load
      - roll cube
      - throws = [2, 6]
      - for: player in players
        do: draw 1 from stack to player.hand
  play:
    turns: forever
    offer: [bid, peek, steal, scuff, lift, burn, pick, scheme, haggle, wait]

actions:
  bid:
    choose:
      amount: [-5, 7, purse, 10 * purse]
  peek:
    choose: {tile: stack}
    do: show tile to me
  steal:
    choose: {tile: opponent.hand}
    do: move tile to me.hand
  scuff:
    choose: {tile: track.spot}
    do:
      - tile.wear += 1
      - favourite = tile
  lift:
    choose: {tile: track.spot.load}
    do: turn tile face_up
  burn:
    choose:
      tiles: 0 to 2 of (me.hand + opponent.hand + track(1).spot)
  pick:
    choose:
      player: players + none
      loudly: [true, false]
    do: last = player
  scheme:
    choose: {goal: 0 to 3}
    secret: goal
    do: me.plan = goal
  haggle:
    do:
      - ask: opponent
        choose: {price: 200 to 202}
      - purse = price
  wait: {}

rules:
  first_echo:
    after: scuff
    timing: when_settled
    do: purse += 1
  second_echo:
    after: scuff
    timing: when_settled
    do: purse += purse

endings:
  broke:
    when: purse < 0
    outcome: draw
