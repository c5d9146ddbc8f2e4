format: 1
id: rising-prices
name: Rising Prices
version: 1.0.0
extends: glassworks >= 1.0, < 2
text: The most famous glassmaker is charged more.

add:
  rules.fame_has_a_price:
    text: While you have more fame than each of the others, every work costs you 1 sand more, whatever you save.
    adjusts: price
    if: all(fame(me) > fame(other) for other in opponents)
    to: so_far + 1 sand
