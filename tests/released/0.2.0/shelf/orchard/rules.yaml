# yaml-language-server: $schema=.schema/ruleset.schema.json
#
# A whole small game, for you to turn into your own. A line that starts with # is a comment.
# After each change, run `rulewright validate` and `rulewright test` on this folder.
format: 1
id: orchard
name: Orchard
version: 0.1.0
text: Dive for treasure, and come up before the sharks find you. The first to ${target} points wins.
players: 2 to 4
turn_limit: 500

# Numbers to tune. Try another without editing: --set target=30
options:
  target:
    text: The points that win the game.
    default: 20
    min: 1
    max: 100
  sharks_to_flee:
    text: How many sharks make a diver drop everything.
    default: 2
    min: 1
    max: 4

# What is in the box. Each row of the table is one kind of card.
components:
  card:
    text: What a diver may find.
    fields:
      worth: number
      bites: flag
    table:
      shell: {worth: 1, copies: 8}
      coin: {worth: 2, copies: 5}
      pearl: {worth: 5, copies: 2}
      shark: {worth: 0, bites: true, copies: 5}

# The places where cards can be. For a hand, write `per: player` and `seen_by: holder`.
zones:
  sea:
    text: The deck, face down.
    holds: card
    seen_by: nobody
    starts_with: every card
    refill_from: discards
  net:
    text: What has been found on this dive, face up.
    holds: card
  discards:
    text: The cards of earlier dives.
    holds: card
    layout: stack

# Values that change in play.
counters:
  points:
    text: The treasure that you have brought up.
    per: player

# Names for things that are worked out.
formulas:
  haul:
    text: The total worth of the cards in the net.
    is: sum(net.worth)

# The order of play, from top to bottom.
phases:
  set_up:
    text: Shuffle the sea.
    do: shuffle sea
  diving:
    text: Take turns. Dive as often as you dare, then surface.
    turns: forever
    offer: [dive, surface]

# What a player may do. `me` is the player who is doing it.
actions:
  dive:
    text: Turn up the top card of the sea, and put it in the net.
    free: true  # the turn goes on
    do: draw 1 from sea to net
  surface:
    text: Score the cards in the net, discard them, and end your turn.
    requires:
      has_dived:
        that: not empty(net)
        otherwise: You must dive at least once.
    do:
      - me.points += haul
      - say: ${me} now has ${me.points} points.
      - move net to discards

# Special cases. Each has a name, so that a house rule can change or remove it.
rules:
  shark_attack:
    text: With ${sharks_to_flee} sharks in the net, you discard it all, score nothing, and your turn ends.
    after: dive
    if: count(net where it.bites) >= sharks_to_flee
    do:
      - say: Sharks! ${me} drops the net.
      - move net to discards
      - leave turn

endings:
  rich:
    text: The first player to have ${target} points wins.
    when: some(players where it.points >= target)
    highest: player.points

# How well `player` is doing, which guides the bots.
standing: player.points
