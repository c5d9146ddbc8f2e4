format: 1
id: king-of-the-hill
name: King of the Hill
version: 1.0.0
extends: chess >= 1.0, < 2
text: You also win by bringing your king to one of the four squares in the middle.

change:
  formulas.dead_position: {text: "No position is dead, as a bare king can still walk to the hill.", is: false}
add:
  endings.hill_taken:
    text: You win if your king is on d4, d5, e4 or e5.
    during: playing
    timing: end_of_turn
    when: active.own_king.cell in [d4, d5, e4, e5]
    winners: active
