"""Games that are small enough to list every world of. Each has one shuffle of its deck, and says what it proves."""

CARDS = """
components:
  card:
    fields: {colour: word, rank: number}
    table:
      r1: {colour: red, rank: 1}
      r2: {colour: red, rank: 2}
      r3: {colour: red, rank: 3}
      b1: {colour: blue, rank: 1}
      b3: {colour: blue, rank: 3}
endings: {over: {outcome: draw}}
"""
ZONES = """
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  row: {holds: card, seen_by: nobody}
  pile: {holds: card, seen_by: everyone}
"""
ROLES = """
components:
  token:
    fields: {is_spy: flag}
    table: {ann: {is_spy: true}, bo: {is_spy: true}, cy: {is_spy: false}, di: {is_spy: false}}
zones:
  deck: {holds: token, seen_by: nobody, starts_with: every token}
  role: {holds: token, per: player, seen_by: nobody}
words: {job: [help, harm]}
endings: {over: {outcome: draw}}
"""
DEAL_ROLES = "deal: {do: [shuffle deck, {for: p in players, do: draw 1 from deck to p.role}]}"
WAIT = "wait: {turns: {each: 1}, offer: pass}\n  stop: {do: end over}"


def with_cards(rest):
    return CARDS + ZONES + rest.replace("WAIT", WAIT)


def with_roles(rest):
    return ROLES + rest.replace("WAIT", WAIT).replace("DEAL", DEAL_ROLES)


# By name: the rules, and how many decisions are made before seat 2 is asked for samples.
GAMES = {
    "a seen card is followed through hidden moves": (
        with_cards("""
phases:
  deal:
    do:
      - shuffle deck
      - draw 1 from deck to pile
      - move pile to seat(1).hand
      - draw 2 from deck to seat(1).hand
      - {ask: seat(1), offer: bury}
      - draw 1 from deck to seat(1).hand
      - {ask: seat(1), offer: play}
      - {ask: seat(1), offer: bury}
  WAIT
actions:
  bury: {choose: {card: me.hand}, do: move card to row}
  play: {choose: {card: me.hand}, do: move card to pile}
  pass: {}
"""),
        3,
    ),
    "who doesn't follow suit had none, until they drew": (
        with_cards("""
phases:
  deal:
    do:
      - shuffle deck
      - draw 1 from deck to pile
      - draw 2 from deck to seat(1).hand
      - {ask: seat(1), offer: play}
      - draw 1 from deck to seat(1).hand
      - {ask: seat(1), offer: play}
  WAIT
actions:
  play:
    choose: {card: me.hand}
    requires: {follow: card.colour == pile.top.colour or not some(me.hand where it.colour == pile.top.colour)}
    do: move card to pile
  pass: {}
"""),
        2,
    ),
    "who asks for a rank holds one": (
        with_cards("""
phases:
  deal: {do: [shuffle deck, draw 2 from deck to seat(1).hand, {ask: seat(1), offer: want}]}
  WAIT
actions:
  want: {choose: {rank: 1 to 3}, requires: {held: some(me.hand where it.rank == rank)}}
  pass: {}
"""),
        1,
    ),
    "a card that is buried was one that may be": (
        with_cards("""
phases:
  deal: {do: [shuffle deck, draw 3 from deck to seat(1).hand, {ask: seat(1), offer: bury}]}
  WAIT
actions:
  bury: {choose: {card: me.hand where it.rank > 1}, do: move card to row}
  pass: {}
"""),
        1,
    ),
    "a sum is made public as the cards are dealt": (
        with_cards("""
counters: {total: {}}
phases:
  deal: {do: [shuffle deck, draw 3 from deck to seat(1).hand, total = sum(seat(1).hand.rank)]}
  WAIT
actions: {pass: {}}
"""),
        0,
    ),
    "a comparison is said": (
        with_cards("""
phases:
  deal: {do: [shuffle deck, draw 2 from deck to row, {ask: seat(1), offer: weigh}]}
  WAIT
actions:
  weigh: {do: {if: row.top.rank > row.bottom.rank, then: {say: The top is higher.}, else: {say: It isn't.}}}
  pass: {}
"""),
        1,
    ),
    "a told count outlasts a hidden move": (
        with_cards("""
phases:
  deal:
    do:
      - shuffle deck
      - draw 3 from deck to seat(1).hand
      - {tell: everyone, about: seat(1).hand, how_many: it.colour == red}
      - {ask: seat(1), offer: bury}
      - {tell: everyone, about: row, which: it.rank == 1}
  WAIT
actions:
  bury: {choose: {card: me.hand}, do: move card to row}
  pass: {}
"""),
        1,
    ),
    "a mission is made together": (
        with_roles("""
counters: {harms: {}}
phases:
  DEAL
  mission: {do: {ask: "[seat(1), seat(3)]", together: true, offer: work}}
  WAIT
actions:
  work:
    choose: {job: every job}
    secret: job
    requires: {loyal: job == help or me.role.top.is_spy}
    do: harms += 1 if job == harm else 0
  pass: {}
"""),
        2,
    ),
    "a mission is made in turn": (
        with_roles("""
counters: {harms: {}, did: {per: player, type: job, seen_by: holder, range: every job, start: help}}
phases:
  DEAL
  mission:
    do:
      - {ask: seat(2), offer: pass}
      - {ask: seat(1), offer: work}
      - {ask: seat(3), offer: work}
      - harms = count([seat(1), seat(3)] where it.did == harm)
  WAIT
actions:
  work:
    choose: {job: every job}
    secret: job
    requires: {loyal: job == help or me.role.top.is_spy}
    do: me.did = job
  pass: {}
"""),
        3,
    ),
}
