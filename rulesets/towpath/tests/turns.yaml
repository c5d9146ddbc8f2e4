name: An engineer is used only where gangs run short
given:
  phase: digging
  seat 1: {hand: [chalk_gang, chalk_gang, engineer, engineer, rock_gang]}
steps:
  - refused: dig Aldby_Hythe
    because: 4 gangs that can dig rock
  - play: dig Aldby_Brindle
  - expect: [seat(1).score == 5, seat(1).locks_left == 21, count(seat(1).hand where it.digs == none) == 1]
---
name: Of two canals between the same towns, each goes to a different player
given:
  phase: digging
  Irwell_Jarrow: {owner: seat(1)}
  seat 1: {hand: [peat_gang, peat_gang]}
  seat 2: {hand: [peat_gang, peat_gang]}
steps:
  - refused: dig Irwell_Jarrow_2
    because: not_both
  - play: [recruit, dig Irwell_Jarrow_2]
  - expect: Irwell_Jarrow_2.owner == seat(2)
---
name: A charter is secret
given:
  phase: digging
  seat 1: {charters: [Aldby_to_Garth]}
steps:
  - hidden: {piece: Aldby_to_Garth, from: 2}
---
name: After the last round, charters and the longest waterway are scored
given:
  phase: digging
  seat 1: {charters: [Elmet_to_Jarrow], hand: [rock_gang, rock_gang], locks_left: 5}
  seat 2: {charters: [Aldby_to_Garth]}
  Elmet_Frome: {owner: seat(1)}
  Aldby_Hythe: {owner: seat(2)}
steps:
  - play: [dig Frome_Jarrow, recruit, recruit]
  - result: {ending: reckoned, scores: [14, -7]}
---
name: A gang from the fair brings a second from the deck, but an engineer comes alone
given:
  phase: digging
  fair: [rock_gang, engineer]
steps:
  - play: [hire rock_gang, hire engineer]
  - expect: [count(seat(1).hand) == 2, count(seat(2).hand) == 1, count(fair) == 2]
---
name: Of two charters one is kept, and nobody holds more than four
given:
  phase: digging
  office: [Aldby_to_Garth, Aldby_to_Nene]
  seat 2: {charters: [Corve_to_Hythe, Corve_to_Marsk, Frome_to_Lydd, Hythe_to_Nene]}
steps:
  - play: [petition, keep Aldby_to_Nene]
  - expect: ["seat(1).charters == [Aldby_to_Nene]", office.bottom == Aldby_to_Garth]
  - refused: petition
    because: has_room
