format: 1
id: fenland
name: Fenland
version: 1.0.0
kind: board game
mechanisms: [dice for income, trading, building on corners, longest route]
credit: An original game, written for Rulewright.
licence: MIT
text: >-
  Settle a marsh. Cottages and halls on the corners of its fields bring in goods, which you trade and spend on dykes and
  more buildings. The first to ${goal} points wins.
players: 2 to 4

words:
  good: [reed, clay, wood, eel]

options:
  goal: {default: 9, min: 4, max: 15, text: The points that win.}
  seasons: {default: 40, min: 5, max: 200, text: The number of rounds after which the leader wins.}
  barn: {default: 8, min: 3, max: 12, text: The most goods that you can keep when the tide comes in.}
  dyke_cost: {type: goods of good, default: 1 clay + 1 wood, text: What a dyke costs.}

components:
  field:
    text: A piece of land. It yields its good when the dice show its number.
    form: tile
    colour_by: yields
    fields:
      yields: {type: good, layout: hidden, text: What it yields.}
      number: {type: number, layout: hidden, text: The roll on which it yields.}
      ways: {is: 6 - abs(7 - it.number), layout: hidden, text: How many of the 36 rolls give its number.}
    csv: fields.csv
  building:
    per: player
    form: pawn
    fields:
      kind: {type: name, text: What it is.}
      cost: {type: goods of good, text: What it costs.}
      size: {type: number, layout: hidden, text: "Its points, and the goods that it takes from each field at its corner."}
    table:
      cottage: {cost: 2 reed + 1 wood + 1 eel, size: 1, copies: 5, text: "It stands on a free corner, for 1 point and 1 good a harvest."}
      hall: {cost: 2 clay + 1 wood + 2 eel, size: 2, copies: 3, text: "It takes the place of a cottage, for 2 points and 2 goods."}

boards:
  marsh:
    text: Nineteen hexes, each with a field.
    hex: 2
  corner:
    text: Where buildings stand.
    corners_of: marsh
    fields:
      landing: {type: good, text: With a building here you trade this good at two for one.}
    cells:
      c1_nnw: {landing: reed}
      e2_e: {landing: clay}
      c5_sse: {landing: wood}
      a4_w: {landing: eel}
  side:
    text: Where dykes run.
    edges_of: marsh

zones:
  pile: {holds: field, starts_with: every field, layout: hidden}
  land: {text: The field on this hex., holds: field, per: marsh, capacity: 1}
  supply:
    text: Your buildings that are not yet built.
    holds: building
    per: player
    starts_with: every building
    ordered: false
  site: {text: The building on this corner., holds: building, per: corner, capacity: 1}

counters:
  stock: {text: "Your goods, which everyone sees.", per: player, type: goods of good}
  dyke: {text: The player whose dyke runs here., per: side, type: player or none}
  dykes_left: {text: The dykes that you can still build., per: player, start: 12}
  flood: {text: The hex that is under water and yields nothing., type: marsh or none}
  warden: {text: "The player with the longest dyke, which is worth 2 points.", type: player or none}
  has_haggled: {per: player, start: false, resets: turn, layout: hidden}
  is_taken: {start: false, resets: turn, layout: hidden}

formulas:
  points:
    text: The sizes of your buildings, and 2 for the warden.
    takes: {who: player}
    shown_to: everyone
    is: sum(built.size for built in corner.site where built.owner == who) + (2 if warden == who else 0)
  income:
    text: The goods that your buildings would take in 36 rolls.
    takes: {who: player}
    is: sum(built.size * sum(built.cell.cells.land.ways) for built in corner.site where built.owner == who)
  is_free:
    text: Whether a corner and those next to it have no building.
    takes: {spot: corner}
    is: empty(spot.site) and empty(spot.neighbours.site)
  is_blocked:
    text: Whether another player's building stands on a corner.
    takes: {spot: corner, who: player}
    is: some(spot.site where it.owner != who)
  reaches:
    text: Whether a dyke of yours comes to a corner, and no other player has built there.
    takes: {spot: corner}
    is: me in spot.edges.dyke and not is_blocked(spot, me)
  dyke_length:
    text: The most of a player's dykes that run end to end, and not through another player's building.
    takes: {who: player}
    is: longest_trail(side where it.dyke == who, corner where is_blocked(it, who))
  rate:
    text: How many of a good you give for one of another. It is 3, or 2 if you have built on that good's landing.
    takes: {given: good}
    is: 2 if me in (corner where it.landing == given).site.owner else 3
  room:
    text: The free corners that a player's dykes come to.
    takes: {who: player}
    is: corner where who in it.edges.dyke and is_free(it)
  spares:
    text: The buildings of a kind that are in your supply.
    takes: {sort: kind}
    is: me.supply where it.kind == sort

phases:
  set_up:
    text: Shuffle the fields, and lay one on each hex.
    quiet: true
    do:
      - shuffle pile
      - for: hex in marsh
        do: draw 1 from pile to hex.land
  settling:
    text: In turn, and then in the reverse order, place a cottage and a dyke for nothing.
    turns: {each: 1}
    offer: settle
  settling_back:
    text: The second cottage brings one good from each of its fields.
    turns: {each: 1, order: reversed(players)}
    offer: settle
  season:
    text: A round in which everyone has a turn.
    repeat: {times: seasons}
  working:
    in: season
    text: Roll two dice for the harvest, or on a 7 for the tide. Then trade and build as much as you like.
    turns: {each: 1}
    do:
      - let thrown = sum(roll(2))
      - if: thrown == 7
        then: tide()
        else: harvest(thrown)
    offer: [dig, build, enlarge, barter, haggle, finish]
  nightfall:
    text: The last season is over.
    do: end last_season

actions:
  settle:
    text: Put a cottage on a free corner, and a dyke beside it.
    sentence: ${me} settles at ${spot}, with a dyke along ${way}.
    choose:
      spot: corner where is_free(it)
      way: spot.edges
    do:
      - raise(first(spares(cottage)), spot)
      - lay_dyke(way)
  dig:
    text: Pay ${dyke_cost} for a dyke that carries on from one of yours.
    sentence: ${me} digs a dyke along ${way}.
    free: true
    choose:
      way: side where it.dyke == none
    requires:
      has_one: {that: me.dykes_left > 0, otherwise: You have no dykes left.}
      can_pay: {that: dyke_cost <= me.stock, otherwise: You can't pay for a dyke.}
      joins_up: {that: some(way.ends where reaches(it)), otherwise: No dyke of yours leads there.}
    do: [me.stock -= dyke_cost, lay_dyke(way)]
  build:
    text: Pay ${cottage.cost} for a cottage on a free corner that one of your dykes comes to.
    sentence: ${me} builds a cottage at ${spot}.
    free: true
    choose:
      spot: corner
    requires:
      can_pay: {that: cottage.cost <= me.stock, otherwise: You can't pay for a cottage.}
      has_one: {that: some(spares(cottage)), otherwise: You have no cottages left.}
      joins_up: {that: me in spot.edges.dyke, otherwise: No dyke of yours leads there.}
      has_room: {that: is_free(spot), otherwise: There is a building on or next to that corner.}
    do:
      - me.stock -= cottage.cost
      - raise(first(spares(cottage)), spot)
  enlarge:
    text: Pay ${hall.cost} to make one of your cottages a hall. The cottage goes back to your supply.
    sentence: ${me} makes the cottage at ${spot} a hall.
    free: true
    choose:
      spot: corner where some(it.site)
    requires:
      can_pay: {that: hall.cost <= me.stock, otherwise: You can't pay for a hall.}
      has_one: {that: some(spares(hall)), otherwise: You have no halls left.}
      is_mine: {that: spot.site.top.owner == me and spot.site.top.kind == cottage, otherwise: You have no cottage there.}
    do:
      - me.stock -= hall.cost
      - move spot.site to me.supply
      - raise(first(spares(hall)), spot)
  barter:
    text: Give three of one good to the ferryman, or two at its landing, for one of another.
    sentence: ${me} barters ${given} for ${wanted} with the ferryman.
    free: true
    choose:
      given: distinct(me.stock)
      wanted: every good without given
    requires:
      has_enough:
        text: You need as many as the ferryman wants.
        that: count(me.stock, given) >= rate(given)
        otherwise: The ferryman wants ${rate(given)} ${given}.
    do: [me.stock -= rate(given) * given, me.stock += wanted]
  haggle:
    text: Once a turn, offer one or two of your goods for one that you want. The others answer in turn until one agrees.
    sentence: ${me} looks for a trade.
    free: true
    requires:
      only_once: {that: not me.has_haggled, otherwise: You have made your offer for this turn.}
      has_goods: {that: some(me.stock), otherwise: You have nothing to offer.}
    do:
      - me.has_haggled = true
      - ask: me
        text: What do you offer, and what do you want for it?
        sentence: ${me} offers ${give} for 1 ${wanted}.
        choose:
          give: 1 to 2 of me.stock
          wanted: every good without give
      - ask: opponents where wanted in it.stock
        text: ${active} offers ${give} for 1 ${wanted}.
        offer: ["agree(give, wanted)", refuse]
        until: is_taken
  agree:
    text: Make the trade that is offered.
    takes: {offered: goods of good, wanted: good}
    do:
      - me.stock = me.stock - wanted + offered
      - active.stock = active.stock - offered + wanted
      - is_taken = true
  refuse:
    text: Turn the offer down.
  finish:
    text: End your turn.
    sentence: ${me} ends their turn.

effects:
  harvest:
    text: Each field with the number that was rolled yields to the buildings on its corners, unless it is flooded.
    takes: {thrown: number}
    do:
      - for: hex in marsh where it.land.top.number == thrown and it != flood
        do:
          - for: built in hex.corners.site
            do: built.owner.stock += built.size * hex.land.top.yields
  tide:
    text: Whoever has more than ${barn} goods loses the rest. Then you move the flood to another hex.
    do:
      - for: me in players where count(it.stock) > barn
        do:
          - ask: me
            text: The tide is in. You can keep ${barn} goods, so which do you lose?
            sentence: ${me} loses ${lose} to the tide.
            choose: {lose: count(me.stock) - barn of me.stock}
          - me.stock -= lose
      - ask: me
        text: Which hex does the tide flood?
        sentence: ${me} lets the tide flood ${drown}.
        choose: {drown: marsh without flood}
      - flood = drown
  raise:
    text: A building goes up. It may cut another player's dyke in two.
    takes: {built: building, spot: corner}
    quiet: true
    do: [move built to spot.site, choose_warden()]
  lay_dyke:
    text: A dyke is built.
    takes: {way: side}
    quiet: true
    do: [way.dyke = me, me.dykes_left -= 1, choose_warden()]
  choose_warden:
    text: A player whose dyke is at least 4 long, and longer than the warden's, becomes the warden.
    do:
      - for: rival in players where it != warden
        do:
          - if: dyke_length(rival) > (3 if warden == none else max(3, dyke_length(warden)))
            then: [warden = rival, say: "${rival} has the longest dyke, and is now the warden."]

rules:
  first_goods:
    text: Your second cottage brings one good from each of its fields.
    after: settle
    during: settling_back
    do: me.stock += spot.cells.land.yields

endings:
  goal_reached:
    text: If you end your turn with ${goal} points or more, you win.
    during: working
    timing: end_of_turn
    when: points(active) >= goal
    winners: active
  last_season:
    text: After ${seasons} seasons the player with the most points wins, and then the one with the most goods.
    highest: [points(player), count(player.stock)]

standing: >-
  20 * points(player) + 2 * income(player) + 8 * min(count(room(player)), 2) +
  5 * (12 - player.dykes_left) + 2 * count(player.stock)

measures:
  longest_dyke: {text: The length of a player's longest dyke., per: player, is: dyke_length(player)}

colours: {reed: "#d9c85f", eel: "#1d7f8c", table: "#33503a"}

pictures:
  icons: {all: icons/*.svg}
