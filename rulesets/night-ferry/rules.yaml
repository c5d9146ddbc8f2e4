format: 1
id: night-ferry
name: Night Ferry
version: 1.0.0
kind: party game
mechanisms: [hidden roles, voting, deduction, bluffing]
credit: An original game for Rulewright, in the family of games in which a hidden few work against the rest.
text: >
  The sailors must land ${cargo_needed} crates across the strait before the ferry has ${most_leaks} leaks. Some of those
  aboard are secretly wreckers. Vote on who crews each crossing, and work out whom you can trust.
players: 5 to 8

options:
  wrecker_count:
    text: How many players are wreckers.
    default: 2 if count(players) < 8 else 3
    min: 1
    max: count(players) - 3
  cargo_needed: {text: How many crates the sailors must land., default: 8, min: 1, max: 30}
  most_leaks: {text: How many leaks sink the ferry., default: 8, min: 1, max: 20}
  most_refusals: {text: How many crews may be voted down in a row before the ferry springs a leak., default: 3, min: 1}

words:
  tool: [oar, drill]

components:
  token:
    text: It says which side you are on.
    form: card
    fields: {side: name}
    table:
      sailor:
        text: You win if the cargo is landed. You must always row.
        ink: blue
        copies: count(players) - wrecker_count
      wrecker:
        text: You win if the ferry sinks. You know the other wreckers.
        ink: red
        copies: wrecker_count

zones:
  hat:
    text: The tokens, before they are dealt.
    holds: token
    seen_by: nobody
    starts_with: every token
    layout: hidden
  role:
    text: Your token, which only you may look at.
    per: player
    holds: token
    seen_by: holder

counters:
  crew:
    text: The players whom the captain has picked.
    type: list of player
    resets: turn
  ayes:
    text: The votes for this crew.
    resets: turn
    layout: hidden
  holes:
    text: How many of this crew have drilled a hole.
    resets: turn
    layout: hidden
  refusals: {text: How many crews have been voted down in a row., out_of: most_refusals}
  crates: {text: How many crates have been landed., out_of: cargo_needed}
  leaks: {text: How many leaks the ferry has., out_of: most_leaks}

formulas:
  wreckers:
    text: The players whose token is a wrecker.
    is: players where it.role.top.side == wrecker

phases:
  deal:
    text: Deal each player a token in secret. The wreckers learn who each other are.
    do:
      - shuffle hat
      - for: player in players
        do: draw 1 from hat to player.role
      - tell: wreckers
        about: players.role
        which: it.side == wrecker
  night:
    text: Players take turns as the captain, who picks a crew.
    turns: forever
    offer: pick
  voting:
    text: All vote on the crew at once. It sails only if more than half are for it.
    in: night
    do:
      - ask: players
        text: "Should this crew sail: ${crew}?"
        together: true
        offer: [approve, refuse]
      - if: ayes * 2 > count(players)
        then: refusals = 0
        else:
          - say: The crew is voted down.
          - refusals += 1
          - leave turn
  crossing:
    text: >
      Each of the crew rows or drills, in secret, and only the number of holes is told. With none, the crew lands a crate
      for each of its members. Otherwise the cargo is lost, and each hole is a leak.
    in: night
    do:
      - ask: crew
        text: Nobody will see what you do.
        together: true
        offer: work
      - if: holes == 0
        then: crates += count(crew)
        else:
          - leaks += holes
          - tell: everyone
            about: crew.role
            how_many: it.side == wrecker
            at_least: holes

actions:
  pick:
    text: Pick a crew of 2 or 3, which may include you. A larger crew lands more, if it can be trusted.
    sentence: ${me} picks ${hands} as the crew.
    choose: {hands: 2 to 3 of players}
    do: crew = hands
  approve:
    text: Vote for the crew.
    sentence: ${me} votes for the crew.
    do: ayes += 1
  refuse:
    text: Vote against the crew.
    sentence: ${me} votes against the crew.
  work:
    text: Take an oar and row. A wrecker may take the drill instead, and make a hole.
    sentence: ${me} goes below, and takes the ${tool}.
    choose: {tool: every tool}
    secret: tool
    requires:
      only_wreckers_drill:
        that: tool == oar or me.role.top.side == wrecker
        otherwise: A sailor must row.
    do:
      - if: tool == drill
        then: holes += 1

rules:
  adrift:
    text: When ${most_refusals} crews in a row have been voted down, the ferry drifts on to the rocks and springs a leak.
    after: turn
    if: refusals >= most_refusals
    do:
      - refusals = 0
      - leaks += 1

endings:
  landed:
    text: The sailors win when ${cargo_needed} crates have been landed.
    when: crates >= cargo_needed
    winners: players without wreckers
  sunk:
    text: The wreckers win when the ferry has ${most_leaks} leaks.
    when: leaks >= most_leaks
    winners: wreckers

standing: (crates * most_leaks - leaks * cargo_needed) * (-1 if player in wreckers else 1)

colours: {table: "#17304d"}

pictures:
  icons: {all: icons/*.svg}
