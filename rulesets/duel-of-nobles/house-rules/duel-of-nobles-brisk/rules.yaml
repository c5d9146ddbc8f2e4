# `rulewright tune` found these values, for a shorter game with even seats.
format: 1
id: duel-of-nobles-brisk
name: Duel of Nobles, Brisk
version: 1.0.0
text: Each court starts with two nobles, and a lost duel costs 2 reputation, for a shorter game.
extends: duel-of-nobles >= 1.0, < 2

change:
  options.starting_nobles.default: 2
  options.duel_damage.default: 2
