format: 1
id: goofspiel
name: Goofspiel
version: 1.0.1
kind: card game
mechanisms: [sealed bids, simultaneous moves]
credit: An unofficial implementation of a well-known game, also called the Game of Pure Strategy.
text: Two players with equal hands bid in secret for one prize after another. The higher total wins.
players: 2

options:
  cards:
    text: How many prizes there are, and how many cards each player holds.
    default: 13
    min: 1
    max: 13  # to go higher, widen both products below as well

components:
  card:
    text: Each player has the numbers from 1 to ${cards} to bid with.
    per: player
    fields: {value: number}
    product: {value: 1 to 13}
    copies: 1 if it.value <= cards else 0
  prize:
    text: The prizes are worth from 1 to ${cards} points.
    fields: {value: number}
    product: {value: 1 to 13}
    copies: 1 if it.value <= cards else 0

zones:
  deck:
    text: The prizes still to come, face down.
    holds: prize
    seen_by: nobody
    starts_with: every prize
  middle:
    text: The prizes so far. The top one is being bid for.
    holds: prize
    layout: stack
  hand:
    text: The cards that you have not bid yet. Both players can see them.
    per: player
    holds: card
    starts_with: every card
  bids:
    text: The cards that you have bid, with the latest on top.
    per: player
    holds: card
    layout: stack

counters:
  points:
    text: The total of the prizes that you have taken.
    per: player

phases:
  setup:
    text: Shuffle the prizes.
    do: shuffle deck
  round:
    text: Turn up a prize, and both bid at once in secret. The higher bid takes its value; on a tie, nobody does.
    repeat: {until: empty(deck) or empty(players.hand)}
    do:
      - draw 1 from deck to middle
      - ask: players
        text: Bid for the ${middle.top.value}.
        together: true
        offer: bid
      - for: me in players
        do:
          - if: all(me.bids.top.value > player.bids.top.value for player in opponents)
            then:
              - me.points += middle.top.value
              - say: ${me} takes the ${middle.top.value}.
  scoring:
    text: Compare the totals.
    do: end all_bid

actions:
  bid:
    text: Bid a card from your hand. It is spent, whether it wins or not.
    choose:
      card: me.hand
    do: move card to me.bids

endings:
  all_bid:
    text: When every card has been bid, the higher total wins.
    highest: player.points

standing: player.points + sum(player.hand.value)
