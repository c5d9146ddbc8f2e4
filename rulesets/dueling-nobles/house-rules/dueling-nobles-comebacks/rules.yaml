# `rulewright tune` found these values, for more comebacks with no edge for the dealer, in a game that stays short.
format: 1
id: dueling-nobles-comebacks
name: Dueling Nobles, Comebacks
version: 1.0.0
text: Gold comes from income and not from winning duels, and nobles are cheaper, so whoever falls behind can rebuild.
extends: dueling-nobles >= 1.0, < 2

change:
  options.gold_per_turn.default: 3
  options.duel_prize.default: 0
  options.hire_price.default: 4
