format: 1
id: thoughtful
name: Thoughtful
version: 1.0.0
extends: klondike >= 1.0, < 2
text: You know where every card of the columns lies, so the game is a puzzle.

add:
  rules.all_shown:
    text: After the deal, look at the face-down cards of the columns. They still can't be moved until they are uncovered.
    after: phases.deal
    do: show column.pile
