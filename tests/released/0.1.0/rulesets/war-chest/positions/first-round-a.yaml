text: The first round of a first game, where each player has drawn three different units.
phase: spend_coins
seat 1:
  army: [swordsman, pikeman, crossbowman, light_cavalry]
  hand: [swordsman, pikeman, crossbowman]
  bag: [royal, swordsman, pikeman, crossbowman, light_cavalry, light_cavalry]
  supply: [swordsman, swordsman, swordsman, pikeman, pikeman, crossbowman, crossbowman, crossbowman,
           light_cavalry, light_cavalry, light_cavalry]
seat 2:
  army: [archer, cavalry, lancer, scout]
  hand: [archer, cavalry, lancer]
  bag: [royal, archer, cavalry, lancer, scout, scout]
  supply: [archer, archer, cavalry, cavalry, lancer, lancer, scout, scout, scout]
