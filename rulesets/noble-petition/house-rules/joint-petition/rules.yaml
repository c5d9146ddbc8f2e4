format: 1
id: joint-petition
name: Joint Petition
version: 1.0.0
text: Cards of one rank stand together, so it pays to save a pair.
extends: noble-petition >= 1.0, < 2

add:
  rules.call_for_a_second:
    text: After a play, you may second it once.
    after: play
    if: some(me.hand)
    do:
      - offer:
          - second(card)
          - rest
        text: Second ${card} with another ${card.rank}?
  actions.second:
    text: Put a card of the rank that you just played on the pile that is now due, whatever lies there.
    sentence: ${me} seconds the petition with ${card}.
    takes: {led: card}
    choose:
      card: me.hand
    requires:
      same_rank:
        that: card.rank == led.rank
        otherwise: It must have the rank of the card that you just played.
    do: put_down(card, due)
  actions.rest:
    text: Let your play stand alone.
    sentence: ${me} lets the play stand alone.
