# Two jokers, which have a rank and nothing else: `from: [standard-deck, jokers]`.
fields:
  rank: word

table:
  joker: {rank: joker, copies: 2}
