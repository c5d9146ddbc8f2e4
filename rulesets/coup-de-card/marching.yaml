# Moving generals, and what it costs them.

counters:
  marched:
    text: The generals who have marched this turn.
    type: list of card
    resets: turn
    layout: hidden

actions:
  march:
    text: Move a general of yours along one path. It suffers attrition.
    sentence: ${me} marches ${general} to region ${region}.
    choose:
      general: generals_of(me)
      region: general.cell.neighbours
    requires:
      once_a_turn:
        text: It has not marched yet this turn.
        that: general not in marched
        otherwise: ${general} has already marched this turn.
      room:
        text: Its side has no general of that suit there.
        that: has_room(general, region)
        otherwise: You already have a general of ${general.suit} in region ${region}.
    free: true
    do:
      - marched += general
      - travel(general, region)

effects:
  travel:
    text: A general goes along a path, with attrition unless the path has no hardship.
    takes: {general: card, region: map}
    do:
      - let hardship = path(general.cell, region).hardship
      - move general to region.camp
      - if: hardship > 0
        then: attrition(general, hardship)
  attrition:
    text: Roll one die. The general loses from 1 to 6 percent of its army, as the die shows, rounded down.
    takes: {general: card, hardship: number}
    do:
      - let percent = sum(roll(1)) * hardship
      - let lost = min(general.army * percent / 100, general.army)
      - general.army -= lost
      - if: lost > 0
        then:
          - say: Attrition of ${percent}% takes ${lost} from the army of ${general}, and leaves ${general.army}.

rulings:
  marching: Every one of your generals may march, once a turn.
