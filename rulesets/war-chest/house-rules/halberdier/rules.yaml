format: 1
id: war-chest-halberdier
name: The Halberdier
version: 1.0.0
text: Adds one unit to deals and drafts. Copy this file to make a unit of your own.
extends: war-chest >= 1.0, < 2
add:
  components.coin.table.halberdier:
    text: Drags its target in, and digs in on the locations that it takes.
    symbol: Ha
    copies: 4
    actions:
      hook:
        text: The Halberdier pulls in an enemy that is two hexes away along an empty straight line, and attacks it.
        sentence: ${me} hooks the ${target} with their ${unit}.
        groups: tactic
        choose:
          unit: units where it.kind == halberdier
          target: enemies where gap(unit, it) == 2 and clear_line(unit, it) and may_attack(unit, it)
        do:
          - move target.cell.stack to first(between(unit.cell, target.cell)).stack
          - strike(unit, target)
    rules:
      halberdier_digs_in:
        text: When the Halberdier takes control of a location, it is bolstered from the supply.
        after: seize
        if: unit.kind == halberdier and some(in_supply(unit))
        do: move first(in_supply(unit)) to unit.cell.stack
