# The cards, the map, and where things lie.

options:
  regions:
    text: How many regions the map has.
    default: 5
    min: 3
    max: 12
  jack_needs: {text: The least that a jack's dice must show to hit., default: 5, min: 1, max: 7}
  queen_needs: {text: The least that a queen's dice must show to hit., default: 4, min: 1, max: 7}
  king_needs: {text: The least that a king's dice must show to hit., default: 3, min: 1, max: 7}

components:
  card:
    text: >
      Each player has a standard deck and two jokers. The 2s to 10s are recruits. Jacks, queens and kings are
      generals. Aces and jokers are augments. Values run from ace (1) to king (13), and a joker has no value, suit
      or colour.
    from: [standard-deck, jokers]
    per: player
    fields:
      face: {type: name, layout: hidden}
      is_recruit: flag
      is_general: flag
      hits_on: number
    rows_with:
      rank:
        2: {is_recruit: true}
        3: {is_recruit: true}
        4: {is_recruit: true}
        5: {is_recruit: true}
        6: {is_recruit: true}
        7: {is_recruit: true}
        8: {is_recruit: true}
        9: {is_recruit: true}
        10: {is_recruit: true}
        J: {is_general: true, hits_on: jack_needs}
        Q: {is_general: true, hits_on: queen_needs}
        K: {is_general: true, hits_on: king_needs}

boards:
  map:
    text: ${regions} regions in a ring, each joined to the next by a path.
    ring: regions
    path_fields:
      hardship:
        text: Attrition on this path is multiplied by this. At 0 there is none.
        type: number
        default: 1

zones:
  deck:
    text: Your own cards, face down. When you must draw and there are none, shuffle your discards to make a new deck.
    per: player
    holds: card
    seen_by: nobody
    starts_with: every card
    refill_from: discards
    when_short: take_what_is_there
  hand:
    text: Your cards, hidden from the enemy. There is no limit to them.
    per: player
    holds: card
    seen_by: holder
    ordered: false
  discards:
    text: Your used cards, face up.
    per: player
    holds: card
    layout: stack
  camp:
    text: The generals of both sides who stand in a region.
    per: map
    holds: card
    ordered: false
  augments:
    text: The aces and jokers that are attached to a general.
    per: card
    holds: card
    ordered: false
  graveyard:
    text: Your dead generals, who are out of the game.
    per: player
    holds: card
    ordered: false

counters:
  army:
    text: How many dice a general commands.
    per: card

formulas:
  generals_of:
    text: A player's generals on the map.
    takes: {player: player}
    is: map.camp where it.owner == player
  has_room:
    text: A side never has two generals of one suit in one region. The enemy's generals don't count.
    takes: {general: card, region: map}
    is: not some(region.camp where it.suit == general.suit and it.owner == general.owner)

effects:
  enlist:
    text: A general's army grows.
    takes: {general: card, dice: number}
    do:
      - general.army += dice
      - say: The army of ${general} grows by ${dice}, to ${general.army}.

rulings:
  decks: Each deck is the 52 cards and two identical jokers. A joker has no value, suit or colour.
  map: The regions of the basic map form a ring, and none of its paths has an effect.
