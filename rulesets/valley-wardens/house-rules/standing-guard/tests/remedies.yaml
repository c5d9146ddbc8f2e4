name: A warden with the remedy keeps a weed out
given:
  phase: summer
  ragwort: {remedy: true}
  seeds: [Mill, Cross]
steps:
  - play: rest
  - expect: [Cross.growth.ragwort == 0, Mill.growth.ragwort == 1]
