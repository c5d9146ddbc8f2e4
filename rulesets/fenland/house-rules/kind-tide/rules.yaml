format: 1
id: kind-tide
name: Kind Tide
version: 1.0.0
extends: fenland >= 1.0, < 2
text: The flood leaves something behind. Whoever moves it takes one of the good that the flooded field yields.

add:
  rules.silt:
    text: After you move the flood, take one of that field's good.
    after: tide
    do: me.stock += flood.land.yields
