format: 1
id: lucky-dip
name: lucky-dip
version: 1.0.0
players: 2
components:
  prize: {fields: {worth: number}, product: {worth: 1 to 8}}
zones:
  bag: {holds: prize, seen_by: nobody, ordered: false, starts_with: every prize where it.worth < 5}
  sack: {holds: prize, seen_by: nobody, ordered: false, starts_with: every prize where it.worth > 4}
  shelf: {holds: prize, seen_by: nobody}
  won: {holds: prize, per: player}
phases:
  laying_out:
    do:
      - move bag to shelf
      - for: one in sack
        do: move one under shelf
  dipping: {turns: {each: 3}, offer: dip}
  closing: {do: end most}
actions:
  dip: {choose: {one: shelf}, do: move one to me.won}
endings:
  most: {highest: sum(player.won.worth)}
