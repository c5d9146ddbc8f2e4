# What the cards of one turn earn together. The bonuses are given in the order written here.

options:
  triple_dice: {text: The dice that three of one value earn., default: 3, min: 0, max: 50}
  flush_bonus: {text: How much less three of one suit make that suit need to hit., default: 1, min: 0, max: 6}
  pair_cards: {text: The cards that two of one value may draw., default: 1, min: 0, max: 10}
  muster_dice: {text: The dice that three recruits earn for each of two generals., default: 1, min: 0, max: 50}
  three_generals_dice: {text: The dice that each of three new generals gains., default: 5, min: 0, max: 50}
  two_generals_dice: {text: The dice that each of two new generals gains., default: 2, min: 0, max: 50}
  ace_and_general_cards: {text: The cards that an ace and a general draw., default: 2, min: 0, max: 10}
  colour_cards: {text: The cards that two of one colour draw., default: 1, min: 0, max: 10}

counters:
  appointed:
    text: The generals that you have played this turn.
    type: list of card
    resets: turn
    layout: hidden
  favoured_suit:
    text: Your generals of this suit need less to hit this turn.
    type: suit or none
    resets: turn
  drilled:
    text: Your generals reroll their 1s this turn.
    type: flag
    resets: turn
  enemy_shaken:
    text: The enemy's generals reroll their 6s this turn.
    type: flag
    resets: turn

formulas:
  pairs:
    text: Every two of the cards that you played.
    is: 2 of played
  trios:
    text: Every three of the cards that you played.
    is: 3 of played
  recruits:
    text: The recruits that you played.
    is: played where it.is_recruit
  has_triple:
    text: You played three cards of one value.
    is: some(trios where same(it.value))
  in_a_row:
    text: Three values follow one another. A king and an ace don't.
    takes: {values: list of number}
    is: some(runs(values, count(values)))

rules:
  three_of_a_kind:
    text: Three cards of one value let you reinforce.
    after: phases.play
    if: has_triple
    do:
      - say: Three of one value earn ${triple_dice} dice.
      - offer: reinforce
        text: Which general gains ${triple_dice} dice?
  three_of_a_suit:
    text: Three cards of one suit make your generals of that suit need ${flush_bonus} less to hit in this turn's battle.
    after: phases.play
    if: some(trios where same(it.suit))
    do:
      - let trio = first(trios where same(it.suit))
      - favoured_suit = first(trio).suit
      - say: Three of one suit! ${me}'s ${favoured_suit} need ${flush_bonus} less to hit this turn.
  three_in_a_row:
    text: Three values in a row let your generals reroll their 1s in this turn's battle.
    after: phases.play
    if: some(trios where in_a_row(it.value))
    do:
      - drilled = true
      - say: Three in a row! ${me} rerolls 1s this turn.
  pair:
    text: Two cards of one value, but not three, let you draw or redeploy.
    after: phases.play
    if: some(pairs where same(it.value)) and not has_triple
    do:
      - say: Two of one value earn a draw or a free step.
      - offer: [draw, redeploy]
        text: Your pair earns a draw, or a step with no attrition.
  three_recruits:
    text: Three recruits let you muster.
    after: phases.play
    if: count(recruits) >= 3
    do:
      - say: Three recruits earn a muster.
      - offer: muster
        text: Which generals do your three recruits muster for?
  three_generals:
    text: Three generals played together gain ${three_generals_dice} dice each.
    after: phases.play
    if: count(appointed) >= 3
    do:
      - say: Three generals take the field together.
      - for: general in appointed
        do: enlist(general, three_generals_dice)
  even_or_odd:
    text: Three recruits that are all even or all odd make the enemy reroll 6s in this turn's battle.
    after: phases.play
    if: some(sets(recruits, 3 by remainder(it.value, 2)))
    do:
      - enemy_shaken = true
      - say: All even or all odd! ${opponent} rerolls 6s this turn.
  two_generals:
    text: Two generals played together, but not three, gain ${two_generals_dice} dice each.
    after: phases.play
    if: count(appointed) == 2
    do:
      - say: Two generals take the field together.
      - for: general in appointed
        do: enlist(general, two_generals_dice)
  ace_and_general:
    text: An ace and a general let you draw ${ace_and_general_cards}.
    after: phases.play
    if: A in played.rank and some(appointed)
    do:
      - say: An ace and a general earn a draw.
      - draw ace_and_general_cards from me.deck to me.hand
  one_colour:
    text: Two or more cards of one colour let you draw ${colour_cards}.
    after: phases.play
    if: some(pairs where same(it.colour))
    do:
      - say: Two of one colour earn a draw.
      - draw colour_cards from me.deck to me.hand

actions:
  reinforce:
    text: The bonus for three of one value. Add ${triple_dice} dice to a general of yours.
    choose:
      general: generals_of(me)
    do: enlist(general, triple_dice)
  draw:
    text: One bonus for a pair. Draw ${pair_cards} more, if there are any cards left.
    sentence: ${me} takes the bonus as a draw.
    do: draw pair_cards from me.deck to me.hand
  redeploy:
    text: The other bonus for a pair. Move a general of yours along one path with no attrition, even if it has marched.
    sentence: ${me} redeploys ${general} to region ${region}.
    choose:
      general: generals_of(me)
      region: general.cell.neighbours
    requires:
      room:
        text: Its side has no general of that suit there.
        that: has_room(general, region)
        otherwise: You already have a general of ${general.suit} in region ${region}.
    do: move general to region.camp
  muster:
    text: The bonus for three recruits. Add ${muster_dice} to the armies of two generals of yours, or of your only one.
    choose:
      generals: min(2, count(generals_of(me))) of generals_of(me)
    do:
      - for: general in generals
        do: enlist(general, muster_dice)

rulings:
  bonuses: >
    You earn every bonus that applies, once each, and can't decline one. Three of one value replace the pair, and
    three generals replace two. A card that a bonus draws can't be played until your next turn.
  one_suit: The designer's "+1 to hit" for three of one suit is read as a benefit, so those generals need less, not more.
  free_step: The step that a pair earns is for a general of yours, along one path, even if it has already moved.
  muster: The dice for three recruits go to two different generals. An only general gets just its own share.
  even_or_odd: A jack doesn't count towards all even or all odd, though the designer bars only aces, queens and kings.
