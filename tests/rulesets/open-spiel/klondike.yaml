format: 1
id: open-spiel-klondike
version: 1.0.0
extends: klondike
text: OpenSpiel's solitaire has its whole stock face up, and every third card of it can be played.
remove: [actions.give_up.requires.nothing_to_turn]
change:
  options.passes.default: 1
  options.patience.default: 1000
  formulas.loose_cards.is: waste where remainder(position(it, waste), 3) == 1
add:
  rules.open_stock: {after: phases.deal, do: draw 24 from stock to waste}
