format: 1
id: herons
name: Herons
version: 1.0.0
extends: polder >= 1.0, < 2
text: Whoever lays the tile that completes a block of two by two scores a point, as a heron lands there.

add:
  shapes.block: [XX, XX]
  rules.a_heron_lands:
    text: After you lay a tile, score 1 for each block of two by two tiles that it is part of.
    after: lay
    do: me.score += count(placements(block, land where some(it.ground), as_drawn) where spot in it)
