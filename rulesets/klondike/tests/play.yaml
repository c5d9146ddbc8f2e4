name: The deal is seven columns, with only their top cards face up
shuffles: [[5H, 2S, 3S]]
steps:
  - expect: ["(count(one.pile) for one in column) == 1 to 7", count(column.pile where it.face_up) == 7]
  - hidden: {piece: 2S, from: 1}
  - known: {piece: 5H, to: 1}
---
name: A card takes along those on it, and uncovers the one beneath
given:
  phase: playing
  column 1: {pile: [2C face_down, 9H, 8S]}
  column 2: {pile: [10C]}
  column 3: {pile: [10D]}
steps:
  - refused: build 9H 3
    because: must_fit
  - play: build 9H 2
  - expect: ["column(2).pile == [10C, 9H, 8S]", 2C.face_up]
---
name: Only a king goes in an empty column, and not from a column of its own
given:
  phase: playing
  waste: [KH]
  column 1: {pile: [KS]}
  column 2: {pile: [QD]}
steps:
  - refused: build QD 3
    because: must_fit
  - refused: build KS 3
    because: gets_somewhere
  - play: build KH 3
---
name: A foundation goes up from the ace, and a card may come back from it
given:
  phase: playing
  waste: [2H, AH]
  column 1: {pile: [3S]}
steps:
  - refused: home 3S
    because: comes_next
  - play: [home AH, home 2H, build 2H 1]
  - expect: cards_home == 1
---
name: The stock is turned in threes, as often as allowed, and then you may give up
options: {passes: 2}
given:
  phase: playing
  do: ["move stock without [5C, 6C, 7C, 8C] to column(7).pile face_down", turn column(7).pile.top face_up]
steps:
  - play: flip
  - expect: waste.top == 6C
  - refused: give_up
  - play: [flip, turn_over, flip]
  - expect: waste.top == 6C
  - play: flip
  - refused: turn_over
    because: pass_left
  - play: give_up
  - result: {ending: stuck, outcome: loss}
---
name: The last card home wins
given:
  phase: playing
  waste: [KS]
  do:
    - for: card in sorted(stock)
      do: move card to card.suit.foundation
steps:
  - play: home KS
  - result: {ending: all_home, outcome: win}
---
name: With nothing to turn, moves that get no further end the game
options: {patience: 3}
given:
  phase: playing
  column 1: {pile: [6S, 5D]}
  column 2: {pile: [6C]}
  column 3: {pile: [AH]}
  do: [move stock to column(7).pile face_down]
steps:
  - play: [build 5D 2, build 5D 1, build 5D 2, home AH, build 5D 1, build 5D 2]
  - play: build 5D 1
  - result: {ending: stuck, outcome: loss}
