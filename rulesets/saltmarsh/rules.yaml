format: 1
id: saltmarsh
name: Saltmarsh
version: 1.0.0
kind: board game
mechanisms: [worker placement, goods that pile up, feeding]
credit: An original game, written for Rulewright.
licence: MIT
text: >
  Your family lives off a marsh by the sea. At each tide you take turns to send a worker to a site that still has room,
  to gather, build or ship goods, and then everyone must eat. The best score after ${tides} tides wins.
players: 2 to 4
turn_limit: 500

options:
  tides: {text: How many rounds are played., default: 7, min: 1, max: 12}
  hiring_fee: {text: What a new worker costs., type: goods of good, default: 2 reed + 2 clay}
  head_start: {text: What a player starts with for each player who goes before them., type: goods of good, default: 1 reed}
  hunger_cost: {text: The points lost for each fish that you can't pay., default: 2, min: 0, max: 10}

words:
  good: [reed, clay, fish, salt]

boards:
  site:
    text: The places where workers go.
    fields:
      room: {type: number, default: 1, text: How many workers it takes in a tide.}
      grows: {type: goods of good, text: What is added to its heap at each tide.}
    cells:
      reed_bed: {at: [0, 0], grows: count(players) * reed + 1 reed}
      clay_pit: {at: [1, 0], grows: count(players) * clay}
      jetty: {at: [2, 0], grows: count(players) * fish + 1 fish}
      salt_pan: {at: [3, 0], grows: 2 salt}
      beacon: {at: [4, 0], grows: 1 fish}
      yard: {at: [0, 1], room: (count(players) + 1) / 2}
      wharf: {at: [1, 1], room: (count(players) + 1) / 2}
      inn: {at: [2, 1]}
      shore: {at: [3, 1], room: 4 * count(players)}

components:
  worker: {text: One of your family., per: player, copies: 4, table: {worker: {symbol: ♟}}}
  building:
    text: It scores, and most give goods at each tide.
    fields:
      cost: {type: goods of good, text: What it takes to build.}
      gives: {type: goods of good, text: "What you get from it at each tide, before eating."}
      points: {type: number, text: What it scores.}
    table:
      eel_trap: {cost: 3 reed, gives: 1 fish, points: 1, copies: 3}
      punt: {cost: 4 reed + 1 clay, gives: 2 fish, points: 1, copies: 2}
      reed_barn: {cost: 1 reed + 2 clay, gives: 2 reed, points: 1, copies: 2}
      brick_kiln: {cost: 2 reed + 2 clay, gives: 1 clay, points: 3, copies: 2}
      boiling_house: {cost: 2 reed + 3 clay, gives: 1 salt, points: 2, copies: 3}
      smokehouse: {cost: 3 clay + 2 salt, gives: 1 fish + 1 salt, points: 3, copies: 2}
      sea_wall: {cost: 3 reed + 5 clay, points: 8, copies: 2}
  order:
    text: A ship's order, which scores once it is filled.
    fields:
      wants: {type: goods of good, text: What fills it.}
      points: {type: number, text: What it scores.}
    table:
      thatch: {wants: 5 reed, points: 4, copies: 2}
      crocks: {wants: 3 clay + 1 salt, points: 5, copies: 2}
      baskets: {wants: 3 reed + 2 fish, points: 5, copies: 2}
      herring: {wants: 3 fish + 2 salt, points: 7, copies: 3}
      fine_salt: {wants: 1 clay + 4 salt, points: 8, copies: 2}

zones:
  inland: {text: Your workers who have yet to be hired., per: player, holds: worker, starts_with: every worker, layout: count}
  home: {text: Your workers who are free to be sent out., per: player, holds: worker}
  crew: {text: The workers at a site., per: site, holds: worker}
  plans: {text: The buildings still to come., holds: building, seen_by: nobody, starts_with: every building, when_short: take_what_is_there}
  drafts: {text: The buildings that can be built., holds: building, layout: row}
  fleet: {text: The orders still to come., holds: order, seen_by: nobody, starts_with: every order, when_short: take_what_is_there}
  port: {text: The orders that can be filled., holds: order, layout: row}
  buildings: {text: What you have built., per: player, holds: building, layout: row}
  shipped: {text: The orders that you have filled., per: player, holds: order, layout: stack}

counters:
  tide: {text: Which tide it is., out_of: tides}
  leader: {text: The player who goes first at the next tide., start: seat(1)}
  heap: {text: The goods that have piled up at a site., per: site, type: goods of good}
  stock:
    text: Your goods.
    per: player
    type: goods of good
    start: 1 reed, 2 fish
  hunger: {text: How many fish you have failed to pay., per: player}

formulas:
  has_room:
    text: Whether a site can take another worker.
    takes: {site: site}
    is: count(site.crew) < site.room
  family:
    text: How many workers a player has hired.
    takes: {player: player}
    is: 4 - count(player.inland)
  score:
    text: The points of a player's buildings and orders, and 1 for each salt, less ${hunger_cost} for each hunger.
    takes: {player: player}
    is: sum(player.buildings.points) + sum(player.shipped.points) + player.stock.salt - hunger_cost * player.hunger
    shown_to: everyone

phases:
  set_up:
    text: Shuffle the plans and the orders. Everyone starts with two workers at home, and takes ${head_start} for each player who goes before them.
    do:
      - shuffle plans
      - shuffle fleet
      - for: player in players
        do: draw 2 from player.inland to player.home
      - for: n in 1 to count(players)
        do: seat(n).stock += (n - 1) * head_start
  round:
    text: Add to each site's heap. Turn up buildings until there are four, and orders until there are two.
    repeat: {times: tides}
    do:
      - tide += 1
      - say: Tide ${tide} of ${tides} comes in, and the heaps grow.
      - for: place in site
        do: place.heap += place.grows
      - draw 4 - count(drafts) from plans to drafts
      - draw 2 - count(port) from fleet to port
  working:
    text: From the leader on, take turns to send out one worker, until nobody has any at home.
    in: round
    turns: {first: leader, skip: empty(me.home)}
    offer: [gather, build, ship, hire, comb]
  supper:
    text: >
      The workers come home, and your buildings give their goods. Then pay a fish for each of your workers, and take a
      hunger for each that you lack.
    in: round
    do:
      - for: worker in site.crew
        do: move worker to worker.owner.home
      - for: player in players
        do:
          - player.stock += player.buildings.gives
          - let meal = family(player) * fish
          - player.hunger += count(meal - player.stock)
          - player.stock -= min(meal, player.stock)
  reckoning:
    text: Compare your scores.
    do: end best_score

effects:
  send:
    text: Put one of your workers from home on a site.
    takes: {site: site}
    do: draw 1 from me.home to site.crew

actions:
  gather:
    text: Send a worker to a site that has a heap, and take it all.
    sentence: ${me} gathers at the ${place}.
    choose: {place: site where some(it.grows)}
    requires:
      is_free: {that: has_room(place), otherwise: That site is taken.}
    do: [send(place), me.stock += place.heap, "place.heap = []"]
  build:
    text: Send a worker to the yard, and pay for a building that is on offer.
    choose: {building: drafts}
    requires:
      is_free: {that: has_room(yard), otherwise: The yard is full.}
      can_pay:
        text: You must have its cost.
        that: building.cost <= me.stock
        otherwise: You lack ${building.cost - me.stock}.
    do: [send(yard), me.stock -= building.cost, move building to me.buildings]
  ship:
    text: Send a worker to the wharf, and fill an order that is in port.
    sentence: ${me} ships ${order}.
    choose: {order: port}
    requires:
      is_free: {that: has_room(wharf), otherwise: The wharf is full.}
      can_fill:
        text: You must have what it wants.
        that: order.wants <= me.stock
        otherwise: You lack ${order.wants - me.stock}.
    do: [send(wharf), me.stock -= order.wants, move order to me.shipped]
  hire:
    text: Send a worker to the inn, and pay ${hiring_fee}. A new worker joins them there, and eats with you tonight.
    sentence: ${me} hires a worker.
    requires:
      is_free: {that: has_room(inn), otherwise: The inn is taken.}
      has_kin: {that: some(me.inland), otherwise: All your family are here already.}
      can_pay:
        text: You must have the fee.
        that: hiring_fee <= me.stock
        otherwise: You lack ${hiring_fee - me.stock}.
    do: [send(inn), me.stock -= hiring_fee, draw 1 from me.inland to inn.crew]
  comb:
    text: Send a worker to the shore, where there is always room, and take any two goods but salt.
    sentence: ${me} combs the shore, and finds ${finds}.
    choose:
      finds: mixes(2, every good without salt)
    do: [send(shore), me.stock += finds]

rules:
  beacon_leads:
    text: Whoever gathers at the beacon becomes the leader.
    after: gather
    if: place == beacon
    do: leader = me

endings:
  best_score:
    text: The best score wins. In a tie, so does the player with more goods.
    highest: [score(player), count(player.stock)]

# What gives goods is worth more the more tides are left.
standing: >
  4 * score(player) + 2 * count(player.stock)
  + (tides - tide) * (2 * count(player.buildings.gives) + 5 * family(player))

measures:
  final_score: {text: A player's score., per: player, is: score(player)}
  final_family: {text: How many workers a player ended with., per: player, is: family(player)}

colours: {reed: "#c9c15a", fish: blue, salt: "#7e8796", table: teal}

pictures:
  icons: {all: icons/*.svg}
