name: Three decrees are shown, and then the draft begins
covers: [NB-2]
steps:
  - expect: count(decrees) == 3
  - offered: [pick]
