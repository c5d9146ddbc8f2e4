format: 1
id: polder
name: Polder
version: 1.0.0
kind: tile-laying game
mechanisms: [tile laying, a board that grows, majorities, open drafting]
credit: An original game, written for Rulewright.
licence: MIT
text: >-
  Win new land from the sea, a tile at a time. Post your wardens on its canals, woods and mills, and score as each is
  finished. The most points win.
players: 2 to 4

options:
  wardens_each: {default: 5, min: 1, max: 12, text: How many wardens each player has.}
  tiles_on_offer: {default: 2, min: 1, max: 5, text: How many tiles lie face up on the barge.}
  mill_points: {default: 5, min: 0, max: 20, text: What a finished mill scores.}

components:
  tile:
    text: A square of land. Canals with different numbers end on the tile, and are not joined across it.
    terrain:
      meadow: {ink: "#9dbb6a", symbol: "."}
      canal: {ink: "#2f6fc0", symbol: "~"}
      wood: {ink: "#1e5c2a", symbol: "^"}
      mill: {ink: "#b5482f", symbol: "X"}
    fields:
      edges: {type: list of terrain, text: "North, east, south and west, before it is turned."}
      middle: {type: terrain, text: What stands in the middle and touches no edge.}
      eels: {type: number, default: 0, text: Extra points for a canal on this tile.}
    table:
      sluice: {edges: [canal, wood, canal, meadow]}
      reach: {edges: [canal, meadow, canal, meadow], copies: 4}
      bend: {edges: [canal, canal, meadow, meadow], copies: 5}
      eel_bend: {edges: [canal, canal, meadow, meadow], eels: 2, copies: 2}
      fork: {edges: [canal, canal, meadow, canal], eels: 1, copies: 2}
      lock: {edges: [canal1, meadow, canal2, meadow], copies: 2}
      basin: {edges: [canal1, canal2, wood, canal3], copies: 2}
      pond: {edges: [canal, meadow, meadow, meadow], eels: 1, copies: 2}
      creek: {edges: [canal, meadow, wood, meadow], copies: 3}
      copse: {edges: [wood, meadow, meadow, meadow], copies: 4}
      clearing: {edges: [wood1, meadow, wood2, meadow], copies: 2}
      thicket: {edges: [wood, wood, meadow, meadow], copies: 4}
      wooded_bend: {edges: [canal, canal, wood, wood], copies: 3}
      avenue: {edges: [wood, meadow, wood, meadow], copies: 2}
      forest: {edges: [wood, wood, canal, wood], copies: 2}
      windmill: {edges: [meadow, meadow, meadow, meadow], middle: mill, copies: 2}
      watermill: {edges: [canal, meadow, meadow, meadow], middle: mill, copies: 3}
  warden:
    text: A warden looks after one canal, wood or mill.
    form: pawn
    per: player
    copies: wardens_each

boards:
  land:
    text: The land that has been won, and the places next to it.
    grid: grows
    reach: 45

zones:
  stack: {holds: tile, seen_by: nobody, starts_with: every tile, when_short: take_what_is_there, text: The tiles to come.}
  barge: {holds: tile, ordered: false, text: The tiles that can be laid now.}
  washed_away: {holds: tile, layout: count, text: Tiles that would fit nowhere.}
  ground: {holds: tile, per: land, capacity: 1, text: The tile that has been laid there.}
  lodge: {holds: warden, per: player, starts_with: every warden, layout: count, text: Your wardens who have no post.}
  wardens: {holds: warden, per: feature, text: "The warden who is posted on this canal, wood or mill."}

counters:
  score: {per: player, text: Your points so far.}

formulas:
  posts:
    text: The canals, woods and mills that have a warden on them.
    is: every feature where some(it.wardens)
  finished:
    text: A mill is finished when it has a tile on every side. A canal or a wood is finished when it has no open edge.
    takes: {part: feature}
    is: all(some(spot.ground) for spot in part.tile.cell.neighbours) if part.terrain == mill else open_edges(part) == 0
  worth:
    text: >-
      A canal is worth 1 for each of its tiles, and their eels. A wood is worth 2 for each of its tiles.
      A mill is worth ${mill_points}.
    takes: {part: feature}
    let: {tiles: distinct(joined(part).tile)}
    is: >-
      mill_points if part.terrain == mill
      else 2 * count(tiles) if part.terrain == wood
      else count(tiles) + sum(tiles.eels)

phases:
  set_up:
    text: Lay the sluice at the centre. Shuffle the other tiles, and load the barge.
    do:
      - move sluice to centre.ground
      - shuffle stack
      - draw tiles_on_offer from stack to barge
  reclaiming:
    text: Take turns until the tiles run out. If no tile on the barge fits anywhere, they are washed away and replaced.
    turns: {until: empty(barge)}
    do:
      - while: some(barge) and not can(lay)
        do:
          - move barge to washed_away
          - draw tiles_on_offer from stack to barge
      - if: some(barge)
        then: {offer: lay, text: Lay a tile from the barge.}
      - draw 1 from stack to barge
  last_count:
    text: Whatever is still unfinished scores half of its worth, rounded down.
    do:
      - for: part in posts
        do: pay(part, worth(part) / 2)
      - end most_points

actions:
  lay:
    text: >-
      Lay a tile from the barge next to the land, turned so that all the edges that touch match. You may post a
      warden on it. Then score whatever has been finished.
    sentence: ${me} lays ${piece} at ${spot}, facing ${heading}.
    choose:
      piece: barge
      spot: land where empty(it.ground)
      heading: headings(piece, spot)
    do:
      - piece.heading = heading
      - move piece to spot.ground
      - offer: [post(piece), pass]
        text: You may post a warden on the new tile.
      - for: part in posts where finished(part)
        do: pay(part, worth(part))
  post:
    text: Post a warden on a canal, a wood or the mill of the tile that you have just laid.
    sentence: ${me} posts a warden on the ${part}.
    takes: {piece: tile}
    choose:
      part: piece.features where it.terrain != meadow
    requires:
      has_a_warden: {that: some(me.lodge), otherwise: All of your wardens are out.}
      unclaimed: {that: empty(joined(part).wardens), otherwise: That is joined to one that has a warden already.}
    do: draw 1 from me.lodge to part.wardens
  pass:
    text: Post no warden.
    sentence: ${me} posts no warden.

effects:
  pay:
    text: Whoever has the most wardens on it scores, and so does each who ties. All of those wardens go home.
    takes: {part: feature, points: number}
    do:
      - let crew = joined(part).wardens
      - let most = max(count(crew where it.owner == player) for player in players)
      - for: player in distinct(crew.owner) where count(crew where it.owner == player) == most
        do:
          - player.score += points
          - say: ${player} scores ${points} for the ${part.terrain} at ${part.tile.cell}.
      - for: helper in crew
        do: move helper to helper.owner.lodge

endings:
  most_points:
    text: The most points win. A tie goes to the player who began later.
    highest: [player.score, "position(player, players)"]

standing: 3 * player.score + 2 * sum(worth(part) for part in posts where player in part.wardens.owner) + count(player.lodge)

colours: {table: "#1d4f73"}

pictures:
  icons: {all: icons/*.svg}
