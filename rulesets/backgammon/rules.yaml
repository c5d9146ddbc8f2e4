format: 1
id: backgammon
name: Backgammon
version: 1.0.0
kind: board game
mechanisms: [race, dice, blocking]
credit: An unofficial implementation of the traditional game.
text: >-
  Race your fifteen checkers round the board and off it. Seat 1 moves down from point 24 to point 1, and Seat 2 moves up
  from 1 to 24. The last six points on your way are your home.
players: 2
turn_limit: 2000

components:
  checker:
    text: Your pieces in the race.
    per: player
    table:
      checker: {copies: 15, symbol: ●}

boards:
  point:
    text: Twenty-four points in a horseshoe.
    size: 26x120
    layout: points
    cells:
      1: {at: [12, 2]}
      2: {at: [11, 2]}
      3: {at: [10, 2]}
      4: {at: [9, 2]}
      5: {at: [8, 2]}
      6: {at: [7, 2]}
      7: {at: [6, 2]}
      8: {at: [5, 2]}
      9: {at: [4, 2]}
      10: {at: [3, 2]}
      11: {at: [2, 2]}
      12: {at: [1, 2]}
      13: {at: [1, 1]}
      14: {at: [2, 1]}
      15: {at: [3, 1]}
      16: {at: [4, 1]}
      17: {at: [5, 1]}
      18: {at: [6, 1]}
      19: {at: [7, 1]}
      20: {at: [8, 1]}
      21: {at: [9, 1]}
      22: {at: [10, 1]}
      23: {at: [11, 1]}
      24: {at: [12, 1]}

zones:
  stack:
    text: The checkers on a point, which all belong to one player.
    per: point
    holds: checker
    layout: stack
  bar:
    text: Your checkers that have been hit, and must enter again.
    per: player
    holds: checker
  borne_off:
    text: Your checkers that have finished the race.
    per: player
    holds: checker
    starts_with: every checker
    layout: count

counters:
  dice:
    text: The numbers that are still to be played in this turn.
    type: list of number
    resets: turn
  opening_dice: {type: list of number, layout: hidden}

formulas:
  pips_for:
    text: How far a point is from the end of a player's race, from 1 to 24. The bar is 25 away.
    takes: {who: player, spot: point}
    is: position(spot, point) if who == seat(1) else 25 - position(spot, point)
  pips:
    text: How far a point is from the end of your own race.
    takes: {spot: point}
    is: pips_for(me, spot)
  numbered_point:
    text: The point that is so many pips from the end of your race.
    takes: {away: number}
    is: point(away if me == seat(1) else 25 - away)
  held_points:
    text: The points that have your checkers on them.
    is: point where some(it.stack) and it.stack.top.owner == me
  starts:
    text: The places from which you may move, in pips. While you have a checker on the bar, that is the only one.
    is: (25 to 25) if some(me.bar) else (pips(spot) for spot in held_points)
  is_open:
    text: A point is open unless your opponent has two or more checkers on it.
    takes: {spot: point}
    is: count(spot.stack) < 2 or spot.stack.top.owner == me
  all_home:
    text: All of your checkers are in your home, or borne off.
    is: all(away <= 6 for away in starts)
  is_playable:
    text: >-
      A number moves a checker that far, to an open point. Once all your checkers are home, it bears one off from exactly
      that far, or from the farthest point if the number is larger.
    takes: {away: number, die: number}
    is: is_open(numbered_point(away - die)) if away > die else all_home and (away == die or away == max(starts))
  can_play:
    text: Some checker of yours can play the number.
    takes: {die: number}
    is: some(is_playable(away, die) for away in starts)
  numbers_to_bear_off:
    text: Those of your numbers that would bear a checker off from the point.
    takes: {spot: point}
    is: dice where it >= pips(spot) and is_playable(pips(spot), it)
  leaves_a_move:
    text: After a checker has played one number of the roll, the other can still be played.
    takes: {away: number, die: number}
    is: can_play(first(dice)) supposing advance(away, die)
  can_play_both:
    text: There is a way to play both numbers of the roll.
    is: some(is_playable(away, die) and leaves_a_move(away, die) for die in dice for away in starts)
  uses_the_roll:
    text: You must play both numbers if you can. If you can play either but not both, you must play the larger.
    takes: {away: number, die: number}
    is: same(dice) or leaves_a_move(away, die) or (not can_play_both and (die == max(dice) or not can_play(max(dice))))
  pip_count:
    text: How far all of a player's checkers still have to go.
    takes: {who: player}
    is: >-
      25 * count(who.bar) + sum(count(spot.stack) * pips_for(who, spot)
      for spot in point where some(spot.stack) and spot.stack.top.owner == who)
    shown_to: everyone
  stake:
    text: >-
      What the loser pays. It is 1 if they have borne off a checker, and otherwise 2 for a gammon, or 3 for a backgammon if
      they still have one on the bar or in the winner's home.
    takes: {loser: player}
    let:
      far_end: point where pips_for(loser, it) > 18
    is: 1 if some(loser.borne_off) else 3 if some(loser.bar) or loser in far_end.stack.owner else 2

phases:
  set_up:
    text: Put two checkers on the point that is 24 pips from your end, five on 13, three on 8 and five on 6.
    quiet: true
    do:
      - for: me in players
        do:
          - draw 2 from me.borne_off to numbered_point(24).stack
          - draw 5 from me.borne_off to numbered_point(13).stack
          - draw 3 from me.borne_off to numbered_point(8).stack
          - draw 5 from me.borne_off to numbered_point(6).stack
  opening_roll:
    text: Each player rolls one die, again if they match. The higher starts, and plays those two numbers.
    do:
      - while: same(opening_dice)
        do: opening_dice = roll(2)
  racing:
    text: Roll two dice, and play their numbers one at a time for as long as you can. A double is played four times.
    turns: {first: seat(1) if first(opening_dice) > last(opening_dice) else seat(2)}
    do:
      - dice = opening_dice if some(opening_dice) else roll(2)
      - opening_dice = []
      - if: same(dice)
        then: dice += dice
      - while: some(can_play(die) for die in dice)
        do: {offer: [enter, move, bear_off], text: "Play ${dice}."}
      - if: some(dice)
        then:
          - say: ${me} can't play ${dice}.

actions:
  enter:
    text: Bring a checker from the bar to an open point in your opponent's home, with the number that leads there.
    sentence: ${me} enters from the bar on point ${target}.
    choose:
      target: numbered_point(25 - die) for die in distinct(dice)
    requires:
      on_the_bar: {that: some(me.bar), otherwise: You have no checker on the bar.}
      open: {that: is_open(target), otherwise: Your opponent holds that point.}
      whole_roll:
        that: uses_the_roll(25, 25 - pips(target))
        otherwise: You must play both numbers if you can, and otherwise the larger.
    do: advance(25, 25 - pips(target))
  move:
    text: Move a checker forward by one of your numbers, to an open point.
    sentence: ${me} moves from point ${start} to ${target}.
    choose:
      start: held_points
      target: numbered_point(pips(start) - die) for die in distinct(dice) where die < pips(start)
    requires:
      none_on_the_bar: {that: empty(me.bar), otherwise: First enter your checker from the bar.}
      open: {that: is_open(target), otherwise: Your opponent holds that point.}
      whole_roll:
        that: uses_the_roll(pips(start), pips(start) - pips(target))
        otherwise: You must play both numbers if you can, and otherwise the larger.
    do: advance(pips(start), pips(start) - pips(target))
  bear_off:
    text: Once all your checkers are home, take one off the board with its exact number, or the farthest with a larger one.
    sentence: ${me} bears off from point ${start}.
    choose:
      start: held_points
    requires:
      home: {that: all_home, otherwise: First bring all your checkers home.}
      right_number:
        that: some(numbers_to_bear_off(start))
        otherwise: None of your numbers bears off from that point.
      whole_roll:
        that: uses_the_roll(pips(start), max(numbers_to_bear_off(start)))
        otherwise: You must play both numbers if you can, and otherwise the larger.
    do: advance(pips(start), max(numbers_to_bear_off(start)))

effects:
  advance:
    text: >-
      Use up the number, and move the checker that far or off the board. A lone checker of your opponent's where it lands
      is hit, and goes to the bar.
    takes: {away: number, die: number}
    quiet: true
    do:
      - dice -= die
      - let runner = me.bar.top if away == 25 else numbered_point(away).stack.top
      - if: away <= die
        then: move runner to me.borne_off
        else:
          - let target = numbered_point(away - die)
          - if: some(target.stack) and target.stack.top.owner != me
            then:
              - move target.stack to opponent.bar
              - say: ${opponent} is hit, and goes to the bar.
          - move runner to target.stack

endings:
  all_off:
    text: The first to bear off all their checkers wins, and scores the stake.
    during: racing
    when: some(players where count(it.borne_off) == 15)
    highest: stake(next(player)) if count(player.borne_off) == 15 else 0

standing: pip_count(next(player)) - pip_count(player) - 4 * count(point where it.stack.owner == [player])

measures:
  stake_won: {text: The points that the winner scored., is: max(stake(loser) for loser in players)}

rulings:
  one_game: A game is one race, with no doubling cube.

colours: {seat1: white, seat2: black, table: green}
