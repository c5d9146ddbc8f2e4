format: 1
id: tolls
name: Tolls
version: 1.0.0
extends: towpath >= 1.0, < 2
text: A charter can also be met along other players' canals, for half of its worth.

change:
  formulas.charter_points.is: >-
    promise.worth if is_met(promise, who)
    else promise.worth / 2 if promise.goal in connected(promise.start, canal where it.owner != none)
    else -promise.worth
  formulas.charter_points.text: Its worth if your canals join its towns, half if anybody's do, and else minus its worth.
