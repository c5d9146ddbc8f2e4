format: 1
id: valley-wardens
name: Valley Wardens
version: 1.0.0
kind: board game
mechanisms: [co-operation, outbreaks on a map, a stacked deck]
credit: An original game, written for Rulewright.
licence: MIT
text: >
  Three weeds are taking over the valley. Together, you walk from village to village to keep them down, and gather the
  field notes that teach a remedy for each. You all win when you have the three remedies, and all lose if the weeds run
  wild ${patience} times or the summer ends.
players: 2 to 4
turn_limit: 100

options:
  gales: {text: How many gales are in the deck. More is harder., default: 3, min: 1, max: 6}
  deeds_a_turn: {text: How many things you may do in a turn., default: 4, min: 1, max: 6}
  notes_needed:
    text: How many notes on one weed teach its remedy.
    default: 3 if count(players) == 4 else 4
    min: 1
    max: 6
  hand_limit: {text: How many notes you may keep., default: 6, min: 6, max: 12}
  patience: {text: How many times the weeds run wild before you lose., default: 6 if count(players) == 3 else 5, min: 1, max: 20}

words:
  weed: [bramble, balsam, ragwort]

boards:
  village:
    text: The villages of the valley, and the lanes between them.
    csv: villages.csv
    fields:
      weed: {type: weed, text: The weed that seeds itself here.}

components:
  note_card:
    text: A field note on one village's weed.
    one_for_each: village
    copies: 2
    fields:
      weed: {is: it.village.weed, layout: shown, text: The weed that it is about.}
  gale_card:
    text: A gale sows a fresh village thickly, and blows the old seed about again.
    copies: gales
  seed:
    text: Says where a weed comes up.
    one_for_each: village
    fields:
      weed: {is: it.village.weed, layout: shown, text: The weed that comes up.}

zones:
  deck:
    text: The notes and the gales, face down. When it runs out, the summer is over.
    holds: [note_card, gale_card]
    seen_by: nobody
    starts_with: every note_card
  weather: {text: The gales that are not in the deck., holds: gale_card, starts_with: every gale_card, layout: count}
  notes: {text: "Your field notes, which everyone may see.", per: player, holds: note_card, ordered: false, sorted_by: it.weed}
  used: {text: The notes that have been spent., holds: note_card, layout: stack}
  seeds:
    text: The seeds that have yet to fall, face down.
    holds: seed
    seen_by: nobody
    starts_with: every seed
    refill_from: fallen
  fallen: {text: The seeds that have fallen since the last gale., holds: seed, layout: stack}

counters:
  post: {text: The village that you are in., per: player, start: Cross}
  growth: {text: How many patches of each weed a village has., per: [village, weed], min: 0, max: 3}
  remedy: {text: Whether you have learnt this weed's remedy., per: weed, start: false}
  setbacks: {text: How many times a weed has run wild., max: patience}
  seed_fall: {text: How many seeds fall after each turn., start: 1, max: 3}
  deeds: {text: How many more things may be done this turn., start: deeds_a_turn, resets: turn}
  overrun: {text: The villages where weeds have run wild this turn., type: list of village, resets: turn, layout: hidden}

phases:
  set_up:
    text: >
      Shuffle the seeds and turn up six: the first two villages get 3 patches of their weed, the next two get 2, and the
      last two get 1. Shuffle the notes, and deal two to each player. Then cut the deck into ${gales} even piles,
      shuffle a gale into each, and stack them. Everyone starts at Cross.
    do:
      - shuffle seeds
      - for: patches in [3, 3, 2, 2, 1, 1]
        do: sow(patches)
      - shuffle deck
      - for: player in players
        do: draw 2 from deck to player.notes
      - shuffle weather through deck
  summer:
    text: >
      Do up to ${deeds_a_turn} things. Then draw two cards, and keep at most ${hand_limit} notes. Then seeds fall, and
      each gives its village a patch of its weed.
    turns: forever
    do:
      - while: deeds > 0
        do:
          - offer: [walk, ride, clear, hand_over, learn, rest]
            text: You may do ${deeds} more.
          - deeds -= 1
      - for: n in 1 to 2
        do: draw_a_card()
      - if: count(me.notes) > hand_limit
        then: {offer: discard, text: "You may keep only ${hand_limit} notes."}
      - for: n in 1 to seed_fall
        do: sow(1)

actions:
  walk:
    text: Go along a lane to the next village.
    quiet: true
    choose: {village: me.post.neighbours}
    do: me.post = village
  ride:
    text: Spend a note to go to its village.
    sentence: ${me} spends ${note} note to ride there.
    choose: {note: me.notes where it.village != me.post}
    do: [me.post = note.village, move note to used]
  clear:
    text: Pull up one patch of a weed where you are, or all of them if you have its remedy.
    choose: {weed: every weed where me.post.growth(it) > 0}
    do: me.post.growth(weed) -= 3 if weed.remedy else 1
  hand_over:
    text: Give a warden in your village a note on that village's weed.
    sentence: ${me} gives ${friend} ${note} note.
    choose:
      friend: players where it != me and it.post == me.post
      note: me.notes where it.weed == me.post.weed
    requires:
      has_room:
        that: count(friend.notes) < hand_limit
        otherwise: Their hand is full.
    do: move note to friend.notes
  learn:
    text: Spend ${notes_needed} notes on the weed of the village that you are in, and learn its remedy.
    sentence: ${me} learns a remedy.
    choose: {notes: notes_needed of (me.notes where it.weed == me.post.weed)}
    requires:
      is_new:
        that: not me.post.weed.remedy
        otherwise: You have that remedy already.
      has_notes:
        that: count(me.notes.weed, me.post.weed) >= notes_needed
        otherwise: You need ${notes_needed} notes on ${me.post.weed}, the weed of this village.
    do: [move notes to used, me.post.weed.remedy = true]
  rest:
    text: Do nothing more this turn.
    do: deeds = 1
  discard:
    text: Spend notes until you have ${hand_limit}.
    choose: {notes: count(me.notes) - hand_limit of me.notes}
    do: move notes to used

effects:
  draw_a_card:
    text: Keep a note, or suffer a gale. If there is no card, the summer is over.
    do:
      - if: empty(deck)
        then: end summer_is_over
      - if: deck.top in every gale_card
        then: [draw 1 from deck to weather, gale()]
        else: draw 1 from deck to me.notes
  gale:
    text: >
      From now on one more seed falls each turn, up to 3. The bottom seed gives its village 2 patches. Then turn the
      fallen seeds face down, shuffle them, and put them back on top.
    do:
      - seed_fall += 1
      - if: some(seeds)
        then: [move seeds.bottom to seeds, sow(2)]
      - turn fallen face_down
      - shuffle fallen
      - move fallen to seeds
  sow:
    text: Turn up the top seed, and give its village so many patches of its own weed.
    takes: {patches: number}
    quiet: true
    do:
      - draw 1 from seeds to fallen
      - let place = fallen.top.village
      - say: A seed falls at ${place}, and brings ${patches} ${place.weed}.
      - grow(place, place.weed, patches)
  grow:
    text: >
      Add patches of a weed to a village, up to 3. If there is no room for them all, the weed runs wild, which is a
      setback: each neighbour gets a patch of it in the same way. A village runs wild only once in a turn.
    takes: {village: village, weed: weed, patches: number}
    do:
      - let runs_wild = village.growth(weed) + patches > 3 and village not in overrun
      - village.growth(weed) += patches
      - if: runs_wild
        then:
          - say: The ${weed} runs wild at ${village}.
          - overrun += village
          - setbacks += 1
          - for: neighbour in village.neighbours
            do: grow(neighbour, weed, 1)

endings:
  valley_is_saved: {text: You win when you have all three remedies., when: all(every weed.remedy), outcome: win}
  valley_is_lost: {text: "You lose at ${patience} setbacks.", when: setbacks == patience, outcome: loss}
  summer_is_over: {text: You lose if a card must be drawn and there is none., outcome: loss}

formulas:
  progress:
    text: How near the best hand is to a weed's remedy. It is for bots.
    takes: {weed: weed}
    # Notes count for more the nearer they come to a remedy.
    let:
      best: min(notes_needed, max(count(player.notes.weed, weed) for player in players))
    is: 3 * notes_needed * notes_needed if weed.remedy else 2 * best * best
  errands:
    text: Where a warden is needed, to learn a remedy or else to pull up the thickest weeds. It is for bots.
    takes: {warden: player}
    let:
      ready: every weed where not it.remedy and count(warden.notes.weed, it) >= notes_needed
      thickest: max(village.growth)
    is: village where (it.weed in ready if some(ready) else thickest in it.growth)

# Cards in the deck are time, so that a bot does not rest just to draw.
standing: >
  3 * sum(progress(weed) for weed in every weed) - 45 * setbacks - 3 * sum(n * n for n in village.growth)
  - sum(min(distance(warden.post, place) for place in errands(warden)) for warden in players) + 15 * count(deck)

measures:
  remedies: {text: How many remedies were learnt., is: count(every weed.remedy)}
  final_setbacks: {text: How many times a weed ran wild., is: setbacks}

colours: {bramble: "#4f2d7f", balsam: "#c2417f", ragwort: yellow, village: "#d5e0b0", table: green}

pictures:
  icons: {all: icons/*.svg}
