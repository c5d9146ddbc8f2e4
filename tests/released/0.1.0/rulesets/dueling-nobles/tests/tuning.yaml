# Every number in the game is an option. These change them all, and check that the rules follow.

name: The deal and the nobles follow their options
options:
  nobles_dealt: 2
  nobles_kept: 1
  starting_cards: 4
  starting_gold: 10
  gold_per_turn: 7
  jack_strength: 1
  queen_strength: 2
  king_strength: 3
  jack_stamina: 4
  queen_stamina: 5
  king_stamina: 6
  queen_bonus: 20
  noble_dice: 3
  king_dice: 4
  support_limit: 5
  jack_support_limit: 6
  suit_bonus: 9
shuffles: [[KS, KH, QH, JH]]
steps:
  - moves: [keep JH, keep QH]
  - play: [keep QH, keep KH]
  - expect:
      - count(me.hand) == 4 and me.gold == 17
      - strength(JH) == 1 and strength(QH) == 22 and strength(KH) == 3
      - JH.stamina == 4 and QH.stamina == 5 and KH.stamina == 6
      - dice(QH) == 3 and dice(KH) == 4
      - supports_allowed(QH) == 5 and supports_allowed(JH) == 6
      - worth(4H, QH) == 13
---
name: Prices, limits and prizes follow their options
options:
  set_size: 2
  sale_price: 30
  tax_gold: 6
  hire_price: 8
  courtyard_size: 2
  card_price: 2
  buys_per_turn: 1
  weapons_per_turn: 2
  abilities_per_turn: 2
  healing: 5
  restock_cards: 1
  substitution_price: 4
  duel_damage: 2
  duel_prize: 11
given:
  phase: income
  active: 1
  seat 1: {courtyard: [KH], hand: [4C, 5C, 2S, 3S, 9H, 9D]}
  seat 2: {courtyard: [JS, KS], gold: 4}
  KH.stamina: 2
  noble_pile: [JH]
dice: [6, 6, 1, 1]
steps:
  - play: [sell 4C 5C, tax KH, done, hire, buy]
  - moves: [done]
  - expect: me.gold == 1 + 30 + 6 - 8 - 2
  - play: [done, arm 2S KH, arm 3S JH, heal 9H KH, restock 9D]
  - expect: KH.stamina == 3 and count(me.hand) == 2
  - play: [done, challenge KH JS, substitute KS, done, done]
  - expect: KS.stamina == 1 and players.gold == [38, 1]
