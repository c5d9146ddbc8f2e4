format: 1
id: all-five-count
name: All Five Count
version: 1.0.0
extends: yacht >= 1.0, < 2
text: Four alike scores the fifth die too, and five alike is also a full house.

change:
  rules.four_alike.text: Four alike scores the total of all the dice, if four show the same number.
  rules.four_alike.to: sum(dice) if some(sets(dice, 4)) else 0
  rules.full_house.text: A full house is three alike and two alike, and scores the total of all the dice.
  rules.full_house.to: sum(dice) if all(count(alike) >= 2 for alike in grouped(dice)) else 0
  rulings.five_alike: Five alike may be scored as four alike or as a full house.
