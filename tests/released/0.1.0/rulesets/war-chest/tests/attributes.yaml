name: A Berserker chains maneuvers for one hand coin, shedding face up while it is bolstered
covers: [WC-48, WC-64, WC-77, OP-13]
given:
  phase: spend_coins
  seat 1: {army: [berserker], hand: [berserker, berserker]}
  seat 2: {army: [scout], hand: [royal]}
  f4.stack: [berserker, berserker, berserker]
  h3.stack: [scout]
steps:
  - play: [move berserker g3, go_berserk]
  - expect:
      g3.stack: [berserker, berserker]
  - offered: [move, control, attack]
  - play: [control berserker, go_berserk, attack berserker scout]
  - expect:
      g3: {stack: [berserker], marker: A}
      seat 1: {hand: [berserker], discards: [berserker face_up, berserker face_up, berserker face_up], box: []}
  - asked: 2
---
name: A Berserker need not go on
covers: [WC-48]
given:
  phase: spend_coins
  seat 1: {army: [berserker], hand: [berserker]}
  seat 2: {hand: [royal]}
  f4.stack: [berserker, berserker]
steps:
  - play: [move berserker f5, decline]
  - expect:
      f5.stack: [berserker, berserker]
  - asked: 2
---
name: A Berserker of two sheds first, so it can't then attack a Knight
covers: [WC-77]
given:
  phase: spend_coins
  seat 1: {army: [berserker], hand: [berserker]}
  seat 2: {army: [knight], hand: [royal]}
  f4.stack: [berserker, berserker]
  f6.stack: [knight]
steps:
  - play: [move berserker f5, go_berserk]
  - offered: [move]
---
name: A Berserker can't shed a coin if it could then do nothing
covers: [WC-48, WC-77]
given:
  phase: spend_coins
  seat 1: {army: [berserker, archer, scout], hand: [berserker]}
  seat 2: {army: [knight], hand: [royal]}
  f1.stack: [berserker, berserker]
  e2.stack: [archer]
  g1.stack: [scout]
  f2.stack: [knight, knight]
steps:
  - play: attack berserker knight
  - moves: [decline]
---
name: A Berserker that the Ensign moves may chain
covers: [WC-67]
given:
  phase: spend_coins
  seat 1: {army: [ensign, berserker], hand: [ensign]}
  seat 2: {hand: [royal]}
  f4.stack: [ensign]
  f5.stack: [berserker, berserker]
steps:
  - play: [order_move ensign berserker f6, go_berserk, move berserker f7]
  - expect:
      f7.stack: [berserker]
---
name: No unit of one coin can attack a Knight, by any means
covers: [WC-33, WC-53, WC-69]
given:
  phase: spend_coins
  seat 1:
    army: [scout, archer, crossbowman, cavalry, lancer, marshall]
    hand: [scout, archer, crossbowman, cavalry, lancer, marshall]
  seat 2: {army: [knight], hand: [royal]}
  f5.stack: [scout]
  g2.stack: [archer]
  h4.stack: [crossbowman]
  d5.stack: [cavalry]
  f1.stack: [lancer]
  f6.stack: [marshall]
  f4.stack: [knight]
steps:
  - refused: attack scout knight
    because: unprotected
  - offered: [move, control, bolster, pass]
---
name: A bolstered unit can attack a Knight
covers: [WC-53]
given:
  phase: spend_coins
  seat 1: {army: [scout, lancer], hand: [scout, lancer]}
  seat 2: {army: [knight], hand: [royal, knight]}
  f5.stack: [scout, scout]
  f1.stack: [lancer, lancer]
  f4.stack: [knight, knight]
steps:
  - play: [attack scout knight, pass royal, joust lancer knight]
  - expect:
      f4.stack: []
---
name: Recruiting a Mercenary gives its unit a free maneuver, and nothing else
covers: [WC-57, WC-73]
given:
  phase: spend_coins
  seat 1: {army: [knight, mercenary], hand: [royal, knight], supply: [mercenary, mercenary, knight]}
  seat 2: {army: [scout], hand: [royal, scout]}
  g3.stack: [mercenary]
  h3.stack: [scout]
steps:
  - play: recruit royal mercenary
  - offered: [move, control, attack, decline]
  - play: control mercenary
  - expect:
      seat 1: {hand: [knight], discards: [royal face_down, mercenary face_up]}
  - play: [pass royal, recruit knight knight]
  - asked: 2
---
name: A Mercenary that is not on the board gets nothing
covers: [WC-73]
given:
  phase: spend_coins
  seat 1: {army: [mercenary], hand: [royal], supply: [mercenary]}
  seat 2: {hand: [royal]}
steps:
  - play: recruit royal mercenary
  - asked: 2
---
name: A Pikeman and its attacker both lose a coin, even their last, and even a Knight
covers: [WC-58, WC-74]
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [knight]}
  seat 2: {army: [pikeman], hand: [royal]}
  f4.stack: [knight]
  f5.stack: [pikeman]
steps:
  - play: attack knight pikeman
  - expect:
      seat 1: {box: [knight]}
      seat 2: {box: [pikeman]}
  - asked: 2
---
name: Charges set off the Pikeman, and shots don't
covers: [WC-33, WC-78]
given:
  phase: spend_coins
  seat 1: {army: [cavalry, lancer, archer, crossbowman], hand: [cavalry, lancer, archer, crossbowman, royal]}
  seat 2: {army: [pikeman], bag: [royal]}
  d5.stack: [cavalry, cavalry]
  f1.stack: [lancer]
  g5.stack: [archer]
  h4.stack: [crossbowman]
  f4.stack: [pikeman, pikeman, pikeman, pikeman]
steps:
  - play: [charge cavalry e5 pikeman, joust lancer pikeman, volley archer pikeman, shoot crossbowman pikeman]
  - expect:
      seat 1: {box: [cavalry, lancer]}
      f4.stack: []
---
name: The Royal Guard's commander chooses where its loss comes from
covers: [WC-59, WC-79]
given:
  phase: spend_coins
  seat 1: {army: [knight, archer], hand: [knight, archer]}
  seat 2: {army: [scout, royal_guard], hand: [royal, scout], supply: [scout, royal_guard, royal_guard]}
  f4.stack: [knight]
  f3.stack: [archer]
  f5.stack: [royal_guard]
steps:
  - play: attack knight royal_guard
  - asked: 2
  - play: lose_from_supply
  - expect:
      f5.stack: [royal_guard]
      seat 2: {supply: [scout, royal_guard], box: [royal_guard]}
  - play: [pass royal, volley archer royal_guard, lose_from_stack]
  - expect:
      f5.stack: []
      seat 2: {supply: [scout, royal_guard], box: [royal_guard, royal_guard]}
---
name: With none of its coins in the supply, a Royal Guard is hit like any unit
covers: [WC-59]
given:
  phase: spend_coins
  seat 1: {army: [knight], hand: [knight]}
  seat 2: {army: [royal_guard, scout], supply: [scout], hand: [royal]}
  f4.stack: [knight]
  f5.stack: [royal_guard]
steps:
  - play: attack knight royal_guard
  - expect:
      f5.stack: []
---
name: The supply doesn't save a Royal Guard from a Pikeman
covers: [WC-79]
given:
  phase: spend_coins
  seat 1: {army: [royal_guard], hand: [royal_guard], supply: [royal_guard]}
  seat 2: {army: [pikeman], supply: [pikeman], hand: [royal]}
  f4.stack: [royal_guard]
  f5.stack: [pikeman, pikeman]
steps:
  - play: attack royal_guard pikeman
  - expect:
      f4.stack: []
      f5.stack: [pikeman]
      seat 1: {supply: [royal_guard]}
---
name: A Scout deploys to its side's locations or next to a friend
covers: [WC-60]
given:
  phase: spend_coins
  seat 1: {army: [scout, knight], hand: [scout]}
  seat 2: {army: [archer], hand: [royal]}
  f1.stack: [knight]
  g1.stack: [archer]
steps:
  - moves: [deploy scout e2, deploy scout h1, deploy scout f2, pass scout]
---
name: A Swordsman may step after attacking, even into the hex that it cleared
covers: [WC-61]
given:
  phase: spend_coins
  seat 1: {army: [swordsman], hand: [swordsman, swordsman]}
  seat 2: {army: [scout], hand: [royal, scout]}
  f4.stack: [swordsman]
  f5.stack: [scout]
steps:
  - play: attack swordsman scout
  - offered: [move, decline]
  - play: move swordsman f5
  - expect:
      f5.stack: [swordsman]
      seat 1: {hand: [swordsman]}
  - play: [pass royal, move swordsman f6]
  - asked: 2
---
name: A Swordsman that dies on a Pikeman takes no step
covers: [WC-61]
given:
  phase: spend_coins
  seat 1: {army: [swordsman], hand: [swordsman]}
  seat 2: {army: [pikeman], hand: [royal]}
  f4.stack: [swordsman]
  f5.stack: [pikeman]
steps:
  - play: attack swordsman pikeman
  - asked: 2
---
name: A Warrior Priest draws a coin that must be spent at once, and this can chain
covers: [WC-62, WC-75]
picks: [warrior_priest, knight]
given:
  phase: spend_coins
  seat 1: {army: [warrior_priest, archer, knight], hand: [warrior_priest, archer], bag: [warrior_priest, knight]}
  seat 2: {army: [scout], hand: [royal]}
  g3.stack: [warrior_priest]
  h3.stack: [scout]
steps:
  - play: [control warrior_priest, attack warrior_priest scout]
  - moves: [deploy knight e2, deploy knight h1, pass knight]
  - play: pass knight
  - expect:
      seat 1: {hand: [archer], bag: []}
  - asked: 2
---
name: A Warrior Priest's move earns no coin
covers: [WC-62]
given:
  phase: spend_coins
  seat 1: {army: [warrior_priest, knight], hand: [warrior_priest], bag: [knight]}
  seat 2: {hand: [royal]}
  f4.stack: [warrior_priest]
steps:
  - play: move warrior_priest f5
  - asked: 2
---
name: A refill for the Warrior Priest includes the coin that just paid
covers: [WC-15, WC-34]
given:
  phase: spend_coins
  seat 1: {army: [warrior_priest], hand: [warrior_priest]}
  seat 2: {hand: [royal]}
  g3.stack: [warrior_priest]
steps:
  - play: control warrior_priest
  - expect:
      seat 1: {extra_coin: [warrior_priest], discards: []}
---
name: The Warrior Priest's coin is private, and a Royal Coin keeps all its uses
covers: [WC-80]
picks: [royal]
given:
  phase: spend_coins
  seat 1:
    army: [warrior_priest, royal_guard, knight, archer]
    hand: [warrior_priest]
    bag: [royal, knight]
    supply: [archer]
  seat 2: {army: [scout], hand: [scout]}
  g3.stack: [warrior_priest]
  f6.stack: [royal_guard]
  initiative: seat(2)
  active: 1
steps:
  - play: control warrior_priest
  - hidden: {piece: royal, from: 2}
  - not_said: royal
    to: 2
  - offered: [claim_initiative, recruit, pass, escort]
---
name: With nothing to draw, the Warrior Priest gets nothing
covers: [WC-80]
players: 4
given:
  phase: spend_coins
  seat 1: {army: [marshall], hand: [marshall]}
  seat 2: {army: [scout], hand: [royal]}
  seat 3: {army: [warrior_priest, knight], hand: [knight]}
  f4.stack: [marshall]
  f6.stack: [scout]
  f5.stack: [warrior_priest]
steps:
  - play: [order_attack marshall, attack warrior_priest scout]
  - asked: 2
---
name: A Warrior Priest that dies on a Pikeman draws no coin
covers: [OP-4]
given:
  phase: spend_coins
  seat 1: {army: [warrior_priest, knight], hand: [warrior_priest], bag: [knight]}
  seat 2: {army: [pikeman], hand: [royal]}
  f4.stack: [warrior_priest]
  f5.stack: [pikeman]
steps:
  - play: attack warrior_priest pikeman
  - asked: 2
---
name: The Royal Guard's commander chooses before the Warrior Priest draws
covers: [OP-4]
given:
  phase: spend_coins
  seat 1: {army: [warrior_priest, knight], hand: [warrior_priest], bag: [knight]}
  seat 2: {army: [royal_guard], supply: [royal_guard], hand: [royal]}
  f4.stack: [warrior_priest]
  f5.stack: [royal_guard]
steps:
  - play: attack warrior_priest royal_guard
  - expect:
      seat 1: {bag: [knight]}
  - play: lose_from_supply
  - expect:
      seat 1: {extra_coin: [knight]}
---
name: An attack that the Marshall orders sets off the Swordsman, the Berserker and the Warrior Priest
covers: [WC-72]
given:
  phase: spend_coins
  seat 1:
    army: [marshall, swordsman, berserker, warrior_priest, knight]
    hand: [marshall, marshall, marshall]
    bag: [knight]
  seat 2: {army: [archer, scout], hand: [royal, archer, archer]}
  f3.stack: [marshall]
  f4.stack: [swordsman]
  e5.stack: [berserker, berserker]
  g4.stack: [warrior_priest]
  f5.stack: [scout, scout, scout]
steps:
  - play: [order_attack marshall, attack swordsman scout]
  - offered: [move, decline]
  - play: [decline, pass royal, order_attack marshall, attack berserker scout]
  - offered: [go_berserk, decline]
  - play: [decline, pass archer, order_attack marshall, attack warrior_priest scout]
  - offered: [deploy, pass]
