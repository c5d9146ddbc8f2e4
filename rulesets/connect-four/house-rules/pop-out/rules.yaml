format: 1
id: pop-out
name: Pop Out
version: 1.0.0
extends: connect-four >= 1.0, < 2
text: Instead of dropping a disc, you may take one of yours out of the bottom row. Those above it fall.

change:
  phases.dropping.offer: [drop, pop]
add:
  turn_limit: 300
  actions.pop:
    text: Take one of your discs out of the bottom row. The discs above it fall by one hole.
    sentence: ${me} pops their disc out of ${spot}.
    choose:
      spot: held_by(me) where it.row == 1
    do:
      - for: above in line(spot, north)
        do: next(above, south).disc = above.disc
      - last([spot] + line(spot, north)).disc = none
  endings.line_given_away:
    text: If falling discs make a line only for your opponent, they win.
    during: dropping
    timing: end_of_turn
    when: some(lines(held_by(next(active)), in_a_row))
    winners: next(active)
