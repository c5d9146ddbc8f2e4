text: The first round of a first game, where each player has drawn a pair.
phase: spend_coins
seat 1:
  army: [swordsman, pikeman, crossbowman, light_cavalry]
  hand: [light_cavalry, light_cavalry, royal]
  bag: [swordsman, swordsman, pikeman, pikeman, crossbowman, crossbowman]
  supply: [swordsman, swordsman, swordsman, pikeman, pikeman, crossbowman, crossbowman, crossbowman,
           light_cavalry, light_cavalry, light_cavalry]
seat 2:
  army: [archer, cavalry, lancer, scout]
  hand: [scout, scout, cavalry]
  bag: [royal, archer, archer, cavalry, lancer, lancer]
  supply: [archer, archer, cavalry, cavalry, lancer, lancer, scout, scout, scout]
