format: 1
id: oklahoma
name: Oklahoma
version: 1.0.0
extends: gin-rummy >= 1.0, < 2
text: The first upcard of each deal says how much deadwood you may knock with.

add:
  counters.knock_with:
    text: The most deadwood with which you may knock in this deal.
  rules.upcard_sets_the_limit:
    text: The first upcard's value is the most deadwood for a knock. If it is an ace, only gin will do.
    after: phases.deal
    do: knock_with = 0 if discards.top.rank == A else discards.top.pips
  rules.lower_limit:
    text: The limit that the upcard set takes the place of the usual one.
    adjusts: most_deadwood
    to: knock_with
