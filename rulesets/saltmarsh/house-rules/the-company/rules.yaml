format: 1
id: the-company
name: The Company
version: 1.0.0
extends: saltmarsh >= 1.0, < 2
text: A game for one. The salt company takes the sites that you wanted, and you must beat its score.

change:
  players: 1
  boards.site.cells.reed_bed.grows: 3 reed
  boards.site.cells.clay_pit.grows: 2 clay
  boards.site.cells.jetty.grows: 3 fish
add:
  automata.company:
    text: Your rival. It never pays for anything, and never eats.
  components.errand:
    text: Says where the company sends a worker.
    one_for_each: site
    copies: 0 if it.site in [shore, inn] else 1
  zones.errands:
    text: The company's errands, face down.
    holds: errand
    seen_by: nobody
    starts_with: every errand
    refill_from: done
  zones.done: {text: The errands that the company has run., holds: errand, layout: stack}
  rules.company_arrives:
    text: Shuffle the errands. The company has three workers.
    after: phases.set_up
    do: [shuffle errands, draw 3 from company.inland to company.home]
  rules.company_works:
    text: >
      After each of your turns, if the company has a worker at home, turn up an errand. If that site has room, the worker
      goes there and takes its heap. At the yard it takes the oldest building, and at the wharf the oldest order.
    after: turn
    if: some(company.home)
    do:
      - draw 1 from errands to done
      - let place = done.top.site
      - if: has_room(place)
        then:
          - draw 1 from company.home to place.crew
          - company.stock += place.heap
          - place.heap = []
          - if: place == yard
            then: move bottom(drafts, 1) to company.buildings
          - if: place == wharf
            then: move bottom(port, 1) to company.shipped
