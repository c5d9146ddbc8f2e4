format: 1
id: card-duel-frontier
name: Card Duel, the Frontier
version: 1.0.0
extends: card-duel >= 1.0, < 2
licence: MIT
text: An expansion of twelve cards from the desert's edge, which any deck may have.
add:
  components.card.csv: frontier.csv
