name: The cards under the columns are known, but not those of the stock
shuffles: [[5H, 2S, 3S]]
steps:
  - known: {piece: 2S, to: 1}
  - expect: 2S.face_down
  - expect: count(stock) == 24
