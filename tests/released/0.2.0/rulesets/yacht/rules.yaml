format: 1
id: yacht
name: Yacht
version: 1.0.0
kind: dice game
mechanisms: [rerolling, roll and write, set collection]
credit: An unofficial implementation of the traditional game.
text: Roll five dice, roll some of them again, and score them in one of twelve boxes. Each box is used once.
players: [2, 1, 3, 4, 5, 6]

options:
  rerolls:
    text: How many times you may roll again in a turn.
    default: 2
    min: 0
    max: 5

words:
  box: [ones, twos, threes, fours, fives, sixes, choice, four_alike, full_house, little_straight, big_straight, yacht]

counters:
  dice:
    text: The five numbers that you have rolled.
    type: list of number
    resets: turn
  rerolls_left:
    text: How many more times you may roll in this turn.
    start: rerolls
    resets: turn
  sheet:
    text: What you have scored in each box.
    per: [player, box]
    type: number or none

formulas:
  points:
    text: What the dice score in a box. Each of the first six gives the total of the dice that show its number.
    takes: {box: box}
    is: sum(dice where it == position(box, every box))
  open_boxes:
    text: The boxes that you have not filled in yet.
    is: every box where me.sheet(it) == none
  would_score:
    text: What the dice would score now in a box that is open, if anything.
    takes: {box: box}
    is: points(box) if box in open_boxes and points(box) > 0 else none
    shown_to: everyone
  total:
    text: All that a player has scored.
    takes: {who: player}
    is: sum(who.sheet(box) for box in every box where who.sheet(box) != none)
    shown_to: everyone

phases:
  playing:
    text: Take twelve turns each. Roll five dice, roll any of them again up to ${rerolls} times, and fill in a box.
    turns: {each: count(every box)}
    do: dice = sorted(roll(5))
    offer: [reroll, score]
  finish:
    text: The sheets are full.
    do: end highest_total

actions:
  reroll:
    text: Roll some or all of the dice again.
    free: true
    choose:
      numbers: 1 to 5 of dice
    requires:
      roll_left: {that: rerolls_left > 0, otherwise: You have no rolls left. Fill in a box.}
    do:
      - rerolls_left -= 1
      - dice -= numbers
      - dice = sorted(dice + roll(count(numbers)))
  score:
    text: Fill in an open box with what the dice score there, even if that is nothing.
    sentence: ${me} fills in ${box}.
    choose:
      box: open_boxes
    do:
      - say: That scores ${points(box)}.
      - me.sheet(box) = points(box)

rules:
  choice:
    text: Choice scores the total of all the dice.
    adjusts: points
    if: box == choice
    to: sum(dice)
  four_alike:
    text: Four alike scores the total of four dice that show the same number.
    adjusts: points
    if: box == four_alike
    to: sum(first(sets(dice, 4))) if some(sets(dice, 4)) else 0
  full_house:
    text: A full house is three of one number and two of another, and scores the total of all the dice.
    adjusts: points
    if: box == full_house
    to: sum(dice) if sorted(count(alike) for alike in grouped(dice)) == [2, 3] else 0
  little_straight:
    text: A little straight is 1, 2, 3, 4, 5, and scores 30.
    adjusts: points
    if: box == little_straight
    to: 30 if dice == 1 to 5 else 0
  big_straight:
    text: A big straight is 2, 3, 4, 5, 6, and scores 30.
    adjusts: points
    if: box == big_straight
    to: 30 if dice == 2 to 6 else 0
  yacht:
    text: A yacht is five alike, and scores 50.
    adjusts: points
    if: box == yacht
    to: 50 if same(dice) else 0

endings:
  highest_total:
    text: The highest total wins.
    highest: total(player)

standing: total(player) + sum(position(box, every box) + 3 for box in every box where player.sheet(box) == none)

rulings:
  five_alike: Five alike may be scored as four alike, counting four of the dice, but not as a full house.

colours: {table: green}
