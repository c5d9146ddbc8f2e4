# The two decks, and where the cards lie.

options:
  jack_strength: {text: A jack's strength., default: 11}
  queen_strength: {text: A queen's strength before her bonus., default: 12}
  king_strength: {text: A king's strength., default: 13}
  jack_stamina: {text: A jack's full stamina., default: 2, min: 1}
  queen_stamina: {text: A queen's full stamina., default: 2, min: 1}
  king_stamina: {text: A king's full stamina., default: 3, min: 1}

components:
  noble:
    text: The twelve jacks, queens and kings, who fight the duels.
    fields:
      title: word
      suit: word
      base_strength: number
      full_stamina: number
    product:
      title:
        jack: {label: J, base_strength: jack_strength, full_stamina: jack_stamina}
        queen: {label: Q, base_strength: queen_strength, full_stamina: queen_stamina}
        king: {label: K, base_strength: king_strength, full_stamina: king_stamina}
      suit: &suits
        clubs: {label: C, symbol: ♣, ink: black}
        diamonds: {label: D, symbol: ♦, ink: red}
        hearts: {label: H, symbol: ♥, ink: red}
        spades: {label: S, symbol: ♠, ink: black}
  card:
    text: The other forty cards, with no jokers. Any of them can support a noble, and a 2 or a 3 can be a weapon.
    fields:
      rank: word
      suit: word
      value: number
      is_weapon: flag
    product:
      rank:
        A: {value: 0}
        2: {value: 2, is_weapon: true}
        3: {value: 3, is_weapon: true}
        4: {value: 4}
        5: {value: 5}
        6: {value: 6}
        7: {value: 7}
        8: {value: 8}
        9: {value: 9}
        10: {value: 10}
      suit: *suits

zones:
  noble_pile:
    text: The nobles for hire, face down. It is never refilled.
    holds: noble
    seen_by: nobody
    starts_with: every noble
  support_deck:
    text: The cards to draw, face down. When it runs out, the discards are shuffled to make a new one.
    holds: card
    seen_by: nobody
    starts_with: every card
    refill_from: discards
    when_short: take_what_is_there
  discards:
    text: Used support cards, face up. Anyone may look through them.
    holds: card
  lost_nobles:
    text: Nobles who ran out of stamina. They never return.
    holds: noble
  candidates:
    text: The nobles that you are dealt to choose from.
    per: player
    holds: noble
    seen_by: holder
    ordered: false
  courtyard:
    text: Your nobles, face up.
    per: player
    holds: noble
  hand:
    text: Your support cards, which only you see.
    per: player
    holds: card
    seen_by: holder
    ordered: false
  weapon:
    text: A noble's one weapon, face up. It stays from duel to duel.
    per: noble
    holds: card
  backing:
    text: The support cards played for a noble in the duel under way.
    per: noble
    holds: card

counters:
  gold:
    text: What you pay for nobles, cards and substitutions with.
    per: player
    start: starting_gold
  stamina:
    text: A noble is lost when this runs out.
    per: noble
    start: it.full_stamina

formulas:
  cards_left:
    text: How many support cards can still be drawn, counting the discards.
    is: count(support_deck) + count(discards)
