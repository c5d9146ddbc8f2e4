format: 1
id: open-spiel-gin
version: 1.0.0
extends: gin-rummy
text: Where OpenSpiel's gin rummy differs.
remove:
  - actions.discard.requires.not_just_taken
  - actions.knock.requires.not_just_taken
change:
  options.most_deals.default: 1
  formulas.is_undercut.is: lead < 0
add:
  rules.short_runs:
    text: A longer run is laid down in parts.
    adjusts: melds
    if: all(card in me.hand for card in cards)
    to: so_far where count(it) <= 5
  phases.wall:
    text: With two cards left in the stock, the last discard may be taken to knock with.
    in: round
    after: playing
    if: knocker == none
    turns: {order: [next(last_to_draw)], each: 1}
    offer: [pass, take_to_knock]
  actions.take_to_knock:
    requires:
      would_knock: can(knock) supposing take_upcard()
    do: [take_upcard(), offer: knock]
  effects.take_upcard:
    do: move discards.top to me.hand
