name: The flooded field gives one good
given:
  phase: working
  c3: {land: [clay_8]}
dice: [3, 4]
steps:
  - play: drown c3
  - expect: me.stock == 1 clay
