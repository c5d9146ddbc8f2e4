format: 1
id: superko
name: Superko
version: 1.0.0
extends: go >= 1.0, < 2
text: No stone may bring back any earlier position, so a game is never drawn.

remove: [endings.cycle]
add:
  actions.place.requires.no_repeat:
    that: (repeats supposing lay(spot)) == 0
    otherwise: That would bring back an earlier position.
