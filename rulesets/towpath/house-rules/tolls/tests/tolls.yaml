name: A rival's canal carries you for half
given:
  phase: last_round
  seat 1: {charters: [Elmet_to_Jarrow]}
  Elmet_Frome: {owner: seat(1)}
  Frome_Jarrow: {owner: seat(2)}
steps:
  - play: [recruit, recruit]
  - result: {scores: [8, 0]}
