"""A small game that uses every kind of chance, for the tests of records and of playing."""

RULES = """
options:
  goal: {default: 40}
  most_taken: {default: 3}
components:
  card: {from: standard-deck}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {per: player, holds: card, seen_by: holder, ordered: false}
  shown: {holds: card}
counters:
  points: {per: player}
phases:
  deal:
    do:
      - shuffle deck
      - for: player in players
        do: draw 3 from deck to player.hand
  race:
    turns: forever
    offer: [take, gamble, show, steal]
actions:
  take:
    choose: {amount: 1 to most_taken}
    do: me.points += amount
  gamble:
    do: me.points += sum(roll(1))
  show:
    text: Lay a card down for all to see.
    choose: {card: me.hand}
    do: move card to shown
  steal:
    requires:
      behind: {that: me.points < opponent.points and not empty(opponent.hand), otherwise: You are not behind.}
    do: draw 1 from opponent.hand to me.hand
endings:
  home:
    when: some(players where it.points >= goal)
    highest: player.points
standing: player.points
"""
