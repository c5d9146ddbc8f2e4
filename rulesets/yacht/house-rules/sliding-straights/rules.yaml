format: 1
id: sliding-straights
name: Sliding Straights
version: 1.0.0
extends: yacht >= 1.0, < 2
text: A little straight is any four numbers in a row, and a big straight any five.

change:
  rules.little_straight.text: A little straight is four numbers in a row, and scores 15.
  rules.little_straight.to: 15 if some(runs(dice, 4)) else 0
  rules.big_straight.text: A big straight is five numbers in a row, and scores 30.
  rules.big_straight.to: 30 if some(runs(dice, 5)) else 0
