format: 1
id: standing-guard
name: Standing Guard
version: 1.0.0
extends: valley-wardens >= 1.0, < 2
text: An easier game, in which a remedy also slows its weed down.

add:
  rules.remedies_protect:
    text: A weed whose remedy you have doesn't grow in a village where a warden is.
    instead_of: grow
    if: weed.remedy and village in players.post
    do: {say: "A warden keeps the ${weed} out of ${village}."}
