name: The first game has fixed armies, and seat 1 starts
covers: [WC-11]
options: {armies: first_game}
steps:
  - expect:
      seat 1: {army: [swordsman, pikeman, crossbowman, light_cavalry]}
      seat 2: {army: [archer, cavalry, lancer, scout]}
  - asked: 1
