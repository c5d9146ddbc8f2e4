name: A turn brings a crystal and a card, and a fresh creature waits
decks: [pack, forge]
given:
  phase: acting
  seat 1: {hand: [Burr_Fox, Old_Tortoise], crystals: 1, mana: 1}
steps:
  - refused: play Old_Tortoise
    because: can_pay
  - play: play Burr_Fox
  - offered: [done]
  - play: [done, done]
  - expect: me.mana == 2 and count(me.hand) == 2
  - play: [attack Burr_Fox Forge_Queen, allow]
  - expect: opponent.life == 19
---
name: Guards come first, but not for what is flying, and keywords settle a fight
decks: [tide, pack]
given:
  phase: acting
  seat 1: {field: [Gull_Scout, Shell_Sentry, Pearl_Diver]}
  seat 2: {field: [Old_Tortoise, Marsh_Adder]}
steps:
  - refused: attack Pearl_Diver Pack_Warden
  - play: attack Gull_Scout Marsh_Adder
  - play: attack Shell_Sentry Old_Tortoise
  - expect: Old_Tortoise.damage == 1 and Shell_Sentry.damage == 0 and shield(Shell_Sentry) == 0
  - play: attack Pearl_Diver Old_Tortoise
  - expect:
      - Old_Tortoise.damage == 2
      - me.graveyard == [Gull_Scout]
---
name: A response can be answered, and the last one takes effect first
decks: [tide, tide]
given:
  phase: acting
  seat 1: {hand: [Fog_Dancer, Undertow, Storm_Whale], mana: 8}
  seat 2: {hand: [Undertow, Ferryman], mana: 3}
steps:
  - play: [play Fog_Dancer, respond Undertow, respond Undertow, allow]
  - play: target Undertow
  - expect: me.field == [Fog_Dancer] and count(players.graveyard) == 2 and empty(stack)
---
name: A trap is a secret until it springs
decks: [forge, pack]
given:
  phase: acting
  seat 1: {hand: [Tripwire], mana: 2}
  seat 2: {field: [Grey_Leader]}
steps:
  - play: set Tripwire
  - not_said: Tripwire
    to: 2
  - play: [done, attack Grey_Leader Forge_Queen]
  - expect: me.graveyard == [Grey_Leader] and opponent.life == 20
---
name: Those that die together see each other die, and tokens leave the game
decks: [barrow, pack]
given:
  phase: acting
  seat 1: {hand: [Black_Frost], field: [Bell_Ringer, Restless_Bones], mana: 8}
  seat 2: {field: [Den_Mother]}
steps:
  - play: [use Barrow_King, play Black_Frost]
  - expect: opponent.life == 18 and count(me.graveyard) == 3 and count(opponent.field) == 2
---
name: Actions work where their cards say, and need their costs
decks: [barrow, forge]
given:
  phase: acting
  seat 1: {field: [Glutton, Restless_Bones], mana: 4}
steps:
  - play: [feed Glutton, target Restless_Bones, rise Restless_Bones]
  - play: [feed Glutton, target Restless_Bones]
  - expect: power(Glutton) == 5 and me.mana == 1
  - offered: [attack, done]
---
name: A borrowed creature attacks and goes home, and spells win the game
decks: [forge, pack]
given:
  phase: acting
  seat 1: {hand: [Press_Gang, Hot_Rivet], camp: [Great_Bellows], mana: 4}
  seat 2: {field: [Hill_That_Walks], life: 10}
steps:
  - play: [play Press_Gang, target Hill_That_Walks, attack Hill_That_Walks Pack_Warden, done]
  - expect: me.field == [Hill_That_Walks] and me.life == 3
  - play: [done, play Hot_Rivet, allow, target Pack_Warden]
  - result: {ending: hero_falls, winners: [1]}
---
name: The log names the card that triggers, and still tells what it does
given:
  phase: acting
  seat 1: {hand: [Hot_Rivet], mana: 1}
  seat 2: {field: [Soot_Imp, Bell_Ringer]}
steps:
  - play: [play Hot_Rivet, target Soot_Imp]
  - said: Bell Ringer triggers.
    to: 1
  - said: life goes down from 20 to 19
