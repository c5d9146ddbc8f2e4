format: 1
id: kite-festival
name: Kite Festival
version: 1.0.0
kind: co-operative card game
mechanisms: [hints, hidden hands, deduction, memory]
credit: An original game for Rulewright, in the family of co-operative games in which you see every hand but your own.
text: >
  Everyone sees your kites but you. Call out hints to each other, and fly the kites of each colour in order of height.
  You all win if ${goal} are in the air at sunset.
players: 2 to 5

options:
  goal: {text: How many kites must be in the air at sunset. More is harder., default: 12, min: 1, max: 24}
  most_calls: {text: How many calls the team starts with and can hold., default: 7, min: 1, max: 20}
  most_tangles: {text: How many tangles lose the game., default: 3, min: 1, max: 10}
  hand_size: {text: How many kites each player holds., default: 5 if count(players) == 2 else 4, min: 1, max: 6}

components:
  kite:
    text: Four colours, with heights from 1 to 6. Each colour has three 1s, two each of 2 to 4, and only one 5 and 6.
    fields: {colour: word, height: number}
    product:
      colour: [red, gold, green, blue]
      height: 1 to 6
    copies: item([3, 2, 2, 2, 1, 1], it.height)
    rows_with:
      colour:
        red: {ink: red}
        gold: {ink: "#a87900"}
        green: {ink: green}
        blue: {ink: blue}

zones:
  basket:
    text: The kites that are still to be drawn.
    holds: kite
    seen_by: nobody
    starts_with: every kite
    when_short: take_what_is_there
  hand:
    text: Your kites, which you hold facing the others. The newest is last.
    per: player
    holds: kite
    seen_by: others
  string:
    text: The kites of one colour that are in the air, from height 1 upwards.
    per: colour
    holds: kite
    layout: stack
  grass:
    text: The kites that are out of the game. Anyone may look through them.
    holds: kite
    ordered: false

counters:
  calls:
    text: How many hints the team can still give.
    start: most_calls
    out_of: most_calls
  tangles:
    text: How many kites have been flown out of order.
    out_of: most_tangles
  last_turns:
    text: How many turns have begun since the basket ran out.
    layout: hidden
  colour_called: {text: A hint has pointed it out by its colour., per: kite, start: false, seen_by: everyone, layout: hidden}
  height_called: {text: A hint has pointed it out by its height., per: kite, start: false, seen_by: everyone, layout: hidden}

formulas:
  in_the_air:
    text: How many kites are on the strings.
    is: count(every colour.string)
  is_ready:
    text: A kite is ready if it is one higher than the top of its string.
    takes: {kite: kite}
    is: kite.height == count(kite.colour.string) + 1

phases:
  deal:
    text: Shuffle the kites, and deal ${hand_size} to each player. Don't look at your own.
    do:
      - shuffle basket
      - for: player in players
        do: draw hand_size from basket to player.hand
  flying:
    text: On your turn, fly a kite, drop one, or call a hint. Once the basket is empty, each player has one more turn.
    turns: {until: last_turns == count(players)}
    do:
      - if: empty(basket)
        then: last_turns += 1
    offer: [fly, drop, hint]
  sunset:
    text: Count the kites in the air.
    do:
      - if: in_the_air >= goal
        then: end fine_display
        else: end thin_display

groups:
  hint:
    text: Spend a call to tell another player something about all of their kites.
    requires:
      has_a_call:
        that: calls > 0
        otherwise: The team has no calls left. Drop a kite to win one back.

actions:
  fly:
    text: Try to fly one of your kites. If it is ready it joins its string, and otherwise it is a tangle. Draw another.
    sentence: ${me} tries to fly ${kite}.
    choose: {kite: me.hand}
    do:
      - if: is_ready(kite)
        then: move kite to kite.colour.string
        else:
          - move kite to grass
          - tangles += 1
          - say: It tangles, and falls to the grass. That is tangle ${tangles} of ${most_tangles}.
      - draw 1 from basket to me.hand
  drop:
    text: Give up one of your kites to win back a call. Draw another.
    choose: {kite: me.hand}
    requires:
      room_for_a_call:
        that: calls < most_calls
        otherwise: The team has all of its calls, so give a hint or fly a kite.
    do:
      - move kite to grass
      - calls += 1
      - draw 1 from basket to me.hand
  call_colour:
    text: Name a colour that another player holds, and point out which of their kites have it.
    sentence: ${me} calls ${named} to ${friend}.
    groups: hint
    choose:
      friend: players without me
      named: every colour where it in friend.hand.colour
    do:
      - tell: everyone
        about: friend.hand
        which: it.colour == named
      - {for: kite in friend.hand where it.colour == named, do: kite.colour_called = true}
      - calls -= 1
  call_height:
    text: Name a height that another player holds, and point out which of their kites have it.
    sentence: ${me} calls height ${named} to ${friend}.
    groups: hint
    choose:
      friend: players without me
      named: (1 to 6) where it in friend.hand.height
    do:
      - tell: everyone
        about: friend.hand
        which: it.height == named
      - {for: kite in friend.hand where it.height == named, do: kite.height_called = true}
      - calls -= 1

rules:
  second_wind:
    text: Flying a kite of height 4 wins back a call, if there is room for one.
    after: fly
    if: kite.height == 4 and kite in kite.colour.string and calls < most_calls
    do: calls += 1

endings:
  tangled:
    text: With ${most_tangles} tangles, all the kites come down and everyone loses.
    when: tangles >= most_tangles
    outcome: loss
  full_sky:
    text: If every string is complete, everyone wins at once.
    when: in_the_air == 6 * count(every colour)
    outcome: win
  fine_display:
    text: Everyone wins if ${goal} or more kites are in the air at sunset.
    outcome: win
  thin_display:
    text: With fewer, everyone loses.
    outcome: loss

# Bots don't foresee what a hint will let a friend do, so a ready kite counts for more with each thing that is known of it.
standing: >
  10 * in_the_air + calls - 15 * tangles
  + 3 * count(players.hand where it.colour_called and is_ready(it))
  + 3 * count(players.hand where it.height_called and is_ready(it))

measures:
  kites_flown: {text: How many kites were in the air at the end., is: in_the_air}

colours: {table: "#2a6a96"}
