# Every number in the game is an option. These change them all, and check that the rules follow.

name: The deal and the nobles follow their options
options:
  starting_nobles: 4
  starting_cards: 1
  starting_gold: 10
  cards_per_round: 4
  gold_per_round: 7
  jack_reputation: 5
  queen_reputation: 6
  king_reputation: 7
  servant_limit: 1
  supporter_limit: 3
  jack_supporter_limit: 4
  suit_bonus: 5
  joker_worth: 20
  noble_dice: 2
  king_dice: 3
steps:
  - expect:
      - count(me.court) == 4 and count(me.hand) == 5 and me.gold == 17
      - JH.reputation == 5 and QH.reputation == 6 and KH.reputation == 7
      - room(QH, servant) == 1 and room(QH, supporter) == 3 and room(JH, supporter) == 4
      - worth(7H, QH) == 12 and worth(joker_1, QH) == 20
      - dice(JH) == 2 and dice(KH) == 3
---
name: Prices and prizes follow their options
options:
  set_size: 2
  sale_price: 30
  card_price: 2
  buys_per_round: 1
  donation_price: 4
  dowry_price: 8
  levy_gold: 6
  prayer: 6
  attacks_per_turn: 1
  queen_bonus: 9
  duel_damage: 2
  duel_prize: 11
given:
  phase: posturing
  active: 1
  seat 1: {court: [QH], hand: [4C, 4D, AH]}
  seat 2: {court: [KS, JS]}
dice: [1, 1, 1]
steps:
  - play: [sell_out 4C 4D, pass, buy, pass, donate QH, pass, dowry, pass, levy QH, pass]
  - expect: seat(1).gold == 30 - 2 - 4 - 8 + 6 and not can(buy)
  - play: [pass, pray QH, attack QH KS]
  - said: QH 10, KS 2.
  - expect: QH.reputation == 8 and KS.reputation == 1 and seat(1).gold == 33
  - asked: 2
