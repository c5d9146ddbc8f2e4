format: 1
id: customs-check
name: Customs Check
version: 1.0.0
extends: night-ferry >= 1.0, < 2
text: After a crossing with a hole, the captain learns in secret which side one of its crew is on.

add:
  rules.customs_check:
    text: After a crossing with a hole, the captain searches another member of its crew, and learns their side.
    after: phases.crossing
    if: holes > 0 and leaks < most_leaks
    do:
      - ask: me
        text: Pick whom to search.
        sentence: ${me} searches ${suspect}.
        choose: {suspect: crew without me}
      - tell: me
        about: suspect.role
        what: it.side
