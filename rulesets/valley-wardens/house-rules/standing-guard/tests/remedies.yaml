name: A warden with the remedy keeps a weed out
given:
  phase: summer
  ragwort: {remedy: true}
  seed_fall: 2
  seeds: [Mill, Cross]
steps:
  - play: rest
  - expect: [Cross.growth.ragwort == 0, Mill.growth.ragwort == 1]
