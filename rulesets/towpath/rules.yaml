format: 1
id: towpath
name: Towpath
version: 1.0.0
kind: board game
mechanisms: [route building, set collection, secret goals, longest route]
credit: An original game, written for Rulewright.
licence: MIT
text: >-
  Hire gangs of workers and dig canals between towns. Canals score by their length, and so do the secret charters whose
  towns you join. A charter that you fail costs you.
players: 2 to 4
turn_limit: 400

words:
  ground: [chalk, clay, peat, rock]

options:
  locks: {default: 48 / count(players), min: 8, max: 24, text: The locks that each player starts with. A canal uses one for each mile.}
  bonus: {default: 6, min: 0, max: 30, text: The points for the longest waterway.}
  head_start: {default: 2, min: 0, max: 10, text: The points that a player starts with for each player who goes before them.}

boards:
  town:
    text: The towns, and the canals that can be dug between them.
    csv: towns.csv
    path_csv: canals.csv
    path_fields:
      miles: {type: number, text: The gangs and the locks that it takes.}
      through: {type: ground, text: The ground that its gangs must know.}
  canal:
    text: Some towns have two canals between them, and nobody may dig both.
    paths_of: town

components:
  gang:
    text: A gang of workers, who know one kind of ground.
    fields:
      digs: {type: ground, text: The ground that they can dig.}
    copies: 12
    colour_by: digs
    table:
      chalk_gang: {digs: chalk, symbol: chalk}
      clay_gang: {digs: clay, symbol: clay, ink: red}
      peat_gang: {digs: peat, symbol: peat, ink: green}
      rock_gang: {digs: rock, symbol: rock, ink: blue}
      engineer: {copies: 6, symbol: any, ink: yellow, text: An engineer stands in for any gang.}
  charter:
    text: A secret promise to join two towns by your own canals.
    fields:
      start: {type: town, layout: hidden, text: One of the towns.}
      goal: {type: town, layout: hidden, text: The other.}
      worth: {type: number, text: "The points that you gain if you join them, and lose if you don't."}
    csv: charters.csv

zones:
  deck:
    text: The gangs that are looking for work.
    holds: gang
    seen_by: nobody
    starts_with: every gang
    refill_from: discards
    when_short: take_what_is_there
  fair: {text: The gangs that can be hired by name., holds: gang}
  discards: {text: The gangs that have dug a canal., holds: gang, layout: count}
  hand: {text: Your gangs., holds: gang, per: player, seen_by: holder, ordered: false}
  office: {text: The charters that nobody has., holds: charter, seen_by: nobody, starts_with: every charter, layout: count}
  offers: {text: The charters that you are choosing between., holds: charter, per: player, seen_by: holder}
  charters: {text: Your charters., holds: charter, per: player, seen_by: holder, ordered: false}

counters:
  owner: {text: The player who dug it., per: canal, type: player or none}
  locks_left: {text: The miles that you can still dig., per: player, start: locks}
  score: {text: Your points so far., per: player}

formulas:
  waterways:
    text: The canals that a player has dug.
    takes: {who: player}
    is: canal where it.owner == who
  is_met:
    text: Whether a player's canals join the towns of a charter.
    takes: {promise: charter, who: player}
    is: promise.goal in connected(promise.start, waterways(who))
  charter_points:
    text: Its worth if your canals join its towns, and else minus its worth.
    takes: {promise: charter, who: player}
    is: promise.worth if is_met(promise, who) else -promise.worth
  longest:
    text: The most miles that a boat could go on a player's canals, using none twice.
    takes: {who: player}
    is: longest_trail(waterways(who) by it.miles)
  prospects:
    text: A bot's estimate of a charter. It rises from minus its worth with each mile that is dug.
    takes: {promise: charter, who: player}
    let:
      usable: canal where it.owner in [none, who]
      to_go: distance(promise.start, promise.goal, usable by (0 if it.owner == who else it.miles))
    is: -promise.worth if to_go == none or to_go > who.locks_left else promise.worth - 2 * to_go
  crew:
    text: Your gangs that can work on a canal.
    takes: {cut: canal}
    is: me.hand where it.digs == cut.through or it.digs == none

phases:
  set_up:
    text: >
      Shuffle the gangs and the charters. Deal three gangs to each player, and lay out four as the fair. Each player
      scores ${head_start} for each player who goes before them.
    do:
      - shuffle deck
      - shuffle office
      - for: player in players
        do: draw 3 from deck to player.hand
      - draw 4 from deck to fair
      - for: n in 1 to count(players)
        do: seat(n).score += (n - 1) * head_start
  chartering:
    text: Each player takes a first charter.
    turns: {each: 1}
    do: take_charter()
  digging:
    text: On your turn do one thing. This goes on until somebody has fewer than four locks left.
    turns: {until: min(players.locks_left) < 4}
    offer: [dig, hire, recruit, petition]
  last_round:
    text: Everyone has one more turn, ending with the player who ran short.
    turns: {each: 1, first: "next(min(players by it.locks_left))"}
    offer: [dig, hire, recruit, petition]
  reckoning:
    text: Show your charters and score them. Those who share the longest waterway each score ${bonus}.
    do:
      - let best = max(longest(player) for player in players)
      - for: player in players
        do:
          - turn player.charters face_up
          - player.score += sum(charter_points(promise, player) for promise in player.charters)
          - if: longest(player) == best
            then: player.score += bonus
      - end reckoned

actions:
  dig:
    text: >-
      Take a canal that nobody has. For each mile, use a lock and pay off a gang that knows its ground, or failing that an
      engineer. Score 2 for each mile, less 1.
    sentence: ${me} digs the canal ${cut}.
    choose:
      cut: canal where it.owner == none
    requires:
      has_locks: {that: me.locks_left >= cut.miles, otherwise: You have too few locks left.}
      has_gangs:
        text: You need a gang for each mile.
        that: count(crew(cut)) >= cut.miles
        otherwise: It takes ${cut.miles} gangs that can dig ${cut.through}.
      not_both:
        that: empty(cut.neighbours where it.owner == me and it.ends == cut.ends)
        otherwise: You have the other canal between those towns.
    do:
      - move first(sorted(crew(cut) by it.digs == none), cut.miles) to discards
      - cut.owner = me
      - me.locks_left -= cut.miles
      - me.score += 2 * cut.miles - 1
      - draw 4 - count(fair) from deck to fair
  hire:
    text: Take a gang from the fair, and fill its place. Unless it is an engineer, take one from the deck as well.
    choose:
      worker: fair
    do:
      - move worker to me.hand
      - draw 1 from deck to fair
      - if: worker.digs != none
        then: draw 1 from deck to me.hand
  recruit:
    text: Take two gangs from the deck, or as many as there are.
    do: draw 2 from deck to me.hand
  petition:
    text: Take another charter. You may hold four.
    sentence: ${me} petitions for another charter.
    requires:
      has_room: {that: count(me.charters) < 4, otherwise: You have four charters.}
    do: take_charter()

effects:
  take_charter:
    text: Look at the top two charters. Keep one, and put the other at the bottom.
    do:
      - draw 2 from office to me.offers
      - ask: me
        text: Which charter do you keep?
        sentence: ${me} keeps ${keep}.
        choose: {keep: me.offers}
      - move keep to me.charters
      - move me.offers under office

endings:
  reckoned:
    text: The player with the most points wins, and then the one with the longest waterway.
    highest: [player.score, longest(player)]

standing: player.score + count(player.hand) + sum(prospects(promise, player) for promise in player.charters)

measures:
  charters_met: {text: The charters that a player met., per: player, is: "count(player.charters where is_met(it, player))"}

colours: {chalk: white, clay: "#d98a4e", peat: "#3d5a2e", rock: grey, table: "#24486b"}

pictures:
  icons: {all: icons/*.svg}
