# Setting up: who commands which units, and who starts.

options:
  armies:
    text: How the armies are chosen. The last four are fixed pairs of armies, for two players.
    one_of: [draft, random, first_game, gaugamela, bannockburn, crecy]
    default: random
    requires:
      two_players:
        that: count(players) == 2 or armies in [draft, random]
        otherwise: The fixed armies are for two players.
  army_size:
    text: How many kinds of unit each player gets in a random deal.
    default: 4 if count(players) == 2 else 3
    min: 1
    max: count(every kind without royal) / count(players)
  draft_order:
    text: Who makes each pick of a draft, counting clockwise with the first picker as 1.
    default: ([1, 2, 2, 1, 1, 2, 2, 1] if count(players) == 2 else [1, 2, 3, 4, 4, 3, 2, 1, 2, 3, 4, 1])
    min: 1
    max: count(players)
    requires:
      enough_kinds:
        that: count(draft_order) <= count(every kind without royal)
        otherwise: There are more picks than kinds of unit.
  starting_coins:
    text: How many coins of each of your kinds start in your bag.
    default: 2
    min: 0

counters:
  draft_pool:
    text: The kinds of unit that are still to be picked.
    type: list of kind

formulas:
  unit_kinds:
    text: Every kind of coin in the game but the Royal Coin.
    is: distinct((every coin).kind) without royal

phases:
  deal:
    text: In a random deal, each player gets ${army_size} kinds of unit, and a toss gives the initiative.
    in: muster
    if: armies == random
    do:
      - let cards = shuffled(unit_kinds)
      - for: player in players
        do:
          - player.army = last(cards, army_size)
          - cards -= player.army
      - initiative = random(players)
  draft:
    text: >
      In a draft, ${count(draft_order)} random kinds are shown. The side that wins a toss picks first, and the
      player who picks second gets the initiative.
    in: muster
    if: armies == draft
    do:
      - draft_pool = sorted(last(shuffled(unit_kinds), count(draft_order)))
      - say: The draft is from ${draft_pool}.
      - let side = random(every team)
      - if: count(side.members) == 1
        then: draft_from(first(side.members))
        else:
          - ask: first(side.members)
            text: Your side won the toss. Who picks first?
            sentence: ${me} has ${first_picker} pick first.
            choose:
              first_picker: side.members
          - draft_from(first_picker)
  first_game:
    text: The armies for a first game. Seat 1 has the initiative.
    in: muster
    if: armies == first_game
    do:
      - seat(1).army = [swordsman, pikeman, crossbowman, light_cavalry]
      - seat(2).army = [archer, cavalry, lancer, scout]
  gaugamela:
    text: The armies of Gaugamela. A toss gives the initiative.
    in: muster
    if: armies == gaugamela
    do:
      - seat(1).army = [knight, light_cavalry, pikeman, marshall]
      - seat(2).army = [cavalry, footman, mercenary, royal_guard]
      - initiative = random(players)
  bannockburn:
    text: The armies of Bannockburn. A toss gives the initiative.
    in: muster
    if: armies == bannockburn
    do:
      - seat(1).army = [archer, cavalry, lancer, footman]
      - seat(2).army = [light_cavalry, pikeman, warrior_priest, swordsman]
      - initiative = random(players)
  crecy:
    text: The armies of Crécy. A toss gives the initiative.
    in: muster
    if: armies == crecy
    do:
      - seat(1).army = [archer, ensign, knight, royal_guard]
      - seat(2).army = [cavalry, crossbowman, lancer, scout]
      - initiative = random(players)
  fill_bags:
    text: Your bag gets a Royal Coin and ${starting_coins} coins of each of your kinds. The rest are your supply.
    in: muster
    quiet: true
    do:
      - for: player in players
        do:
          - say: ${player}, of side ${player.team}, commands ${player.army}.
          - let coins = chest where it.kind in player.army
          - let starters = flat(first(coins where it.kind == kind, starting_coins) for kind in player.army)
          - move first(chest where it.kind == royal, 1) + starters to player.bag
          - move coins without starters to player.supply
      - say: ${initiative} has the initiative.

actions:
  pick:
    text: Add one of the kinds on show to your army.
    sentence: ${me} drafts the ${kind}.
    choose:
      kind: draft_pool
    do:
      - draft_pool -= kind
      - me.army += kind

effects:
  draft_from:
    text: The players make their picks, in the order ${draft_order}.
    takes: {first_picker: player}
    do:
      - initiative = next(first_picker)
      - for: place in draft_order
        do:
          - ask: next(first_picker, place - 1)
            text: Pick a unit for your army.
            offer: pick
