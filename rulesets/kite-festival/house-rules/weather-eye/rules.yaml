format: 1
id: weather-eye
name: Weather Eye
version: 1.0.0
extends: kite-festival >= 1.0, < 2
text: A third kind of hint, which tells a player how many of their kites are ready to fly, but not which.

add:
  actions.count_ready:
    text: Tell another player how many of their kites are ready to fly.
    sentence: ${me} counts the kites that ${friend} could fly.
    groups: hint
    choose: {friend: players without me}
    do:
      - tell: everyone
        about: friend.hand
        how_many: is_ready(it)
      - calls -= 1
