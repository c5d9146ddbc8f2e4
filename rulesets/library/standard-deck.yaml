# The 52 playing cards, from AC to KS. A component takes them with `from: standard-deck`.
fields:
  rank: word
  suit: word
  colour: word
  value: number

product:
  rank:
    A: {value: 1}
    2: {value: 2}
    3: {value: 3}
    4: {value: 4}
    5: {value: 5}
    6: {value: 6}
    7: {value: 7}
    8: {value: 8}
    9: {value: 9}
    10: {value: 10}
    J: {value: 11}
    Q: {value: 12}
    K: {value: 13}
  suit:
    clubs: {label: C, symbol: ♣, colour: black, ink: black}
    diamonds: {label: D, symbol: ♦, colour: red, ink: red}
    hearts: {label: H, symbol: ♥, colour: red, ink: red}
    spades: {label: S, symbol: ♠, colour: black, ink: black}
