# `rulewright tune` found these values, for few draws, even seats and a game that is no longer.
format: 1
id: noble-petition-decisive
name: Noble Petition, Decisive
version: 1.0.0
text: Smaller hands, and the game is played out until one is empty. There are no draws.
extends: noble-petition >= 1.0, < 2

change:
  options.hand_size.default: 4
  options.play_it_out.default: true
