format: 1
id: coup-de-card-reserves
name: Coup de Card, Reserves
version: 1.0.0
text: The player who goes second starts with more cards, which makes up for the other's first turn.
extends: coup-de-card >= 1.0, < 2

add:
  options.reserves:
    text: How many more cards the player who goes second starts with.
    default: 2  # `rulewright tune` found it, for even seats between random players
    min: 0
    max: 10
  rules.second_player_reserves:
    text: The player who goes second draws ${reserves} more cards at the start.
    after: phases.set_up
    do: draw reserves from seat(2).deck to seat(2).hand
