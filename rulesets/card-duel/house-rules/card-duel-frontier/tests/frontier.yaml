name: The new cards work with the old
given:
  phase: acting
  seat 1: {hand: [Sand_Skink, Heat_Haze, Claim_Jumper], field: [Grey_Leader], mana: 6}
steps:
  - play: [trade Sand_Skink, play Heat_Haze, play Claim_Jumper]
  - expect: power(Claim_Jumper) == 3 and count(me.field) == 4
  - play: done
  - expect: count(opponent.field) == 2
