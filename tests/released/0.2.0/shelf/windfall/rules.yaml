# yaml-language-server: $schema=.schema/house-rule.schema.json
#
# A house rule changes a game without editing it. To switch on a line below, take away its "# ".
# Then run `rulewright validate` and `rulewright test` on this folder. `rulewright show` prints every rule in full.
format: 1
id: windfall
name: Windfall
version: 0.1.0
text: Say here what this house rule does.
extends: crazy-eights >= 1.0, < 2

# New values for what the game has already.
change:
  options.hand_size.default: 4
  ## Any field of any card can be changed like this.
  # components.card.table.AC.value: 1

# What to take away.
remove:
  ## An eight may be played on any card.
  # - rules.eights_are_wild
  ## After playing an eight, name a suit, unless it was your last card.
  # - rules.eights_name_a_suit

# New things: rules, actions, phases, cards, counters and so on.
add:
  rules.windfall_notice:
    text: Tell everyone that this house rule is in play.
    before: phases.deal
    do:
      - say: Windfall is in play.
  # rules.windfall_cheer:
  #   text: Everyone cheers.
  #   after: play
  #   do:
  #     - say: Well played, ${me}!

## A rule can come `before` or `after` these, and can use the names in brackets:
##   play(card), draw, pass, name(suit), take_card(player), phases.deal, phases.playing, turn

## A rule with `adjusts` and `to` changes one of these:
##   matches(card)

## The zones and counters are:
##   stock, discards, player.hand, suit_to_match

## The endings are:
##   endings.empty_hand

## The rows of components.card.table, which have rank, suit, colour, value, copies:
##   AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, JC, QC, KC, AD, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, 10D, JD, QD, KD, AH,
##   2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH, AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, 10S, JS, QS, KS
