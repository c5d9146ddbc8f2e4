# Ore is dug and then sold, at prices that change. It has no standing.
format: 1
id: foundry
name: Foundry
version: 1.0.0
players: 2
options:
  can_polish: {text: An action that takes a turn and bears on nothing., default: false}
  can_pawn: {text: Selling but always for less., default: false}
  can_mint: {text: Coins for nothing., default: false}
  dividend: {text: The tenths of their coins that a player gains each turn., default: 0}
counters:
  ore: {per: player}
  coins: {per: player}
  shine: {per: player}
  seam: {}
  price: {}
  wage: {}
phases:
  working:
    turns: {each: 8}
    do:
      - me.coins += me.coins * dividend / 10
      - seam = random(1 to 3)
      - price = random(2 to 4)
      - wage = random(1 to 6)
      - offer: [dig, sell, labour, polish, pawn, mint]
  finish: {do: end richest}
actions:
  dig: {requires: {has_room: me.ore < 5}, do: me.ore += seam}
  sell: {requires: {has_ore: me.ore > 0}, do: [me.coins += price * me.ore, me.ore = 0]}
  labour: {do: me.coins += wage}
  polish: {requires: {allowed: can_polish}, do: me.shine += 1}
  pawn: {requires: {allowed: can_pawn and me.ore > 0}, do: [me.coins += me.ore, me.ore = 0]}
  mint: {requires: {allowed: can_mint}, do: me.coins += 9}
endings:
  richest: {highest: player.coins}
