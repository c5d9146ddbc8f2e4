# Each player has a clan by lot, which is a word and not a piece.
format: 1
id: clans
name: Clans
version: 1.0.0
players: 2
options:
  wolf_bonus: {default: 0}
words:
  clan: [bear, wolf, hawk, boar, stag]
counters:
  kin: {per: player, type: clan, start: bear}
  land: {per: player}
  hills: {}
  coast: {}
phases:
  lots:
    do:
      - for: player in players
        do: player.kin = random(every clan)
  settling:
    turns: {each: 6}
    do:
      - hills = random(1 to 8)
      - coast = random(1 to 8)
      - me.land += wolf_bonus if me.kin == wolf else 0
      - offer: [climb, sail]
  finish: {do: end widest}
actions:
  climb: {do: me.land += hills}
  sail: {do: me.land += coast}
endings:
  widest: {highest: player.land}
standing: player.land
