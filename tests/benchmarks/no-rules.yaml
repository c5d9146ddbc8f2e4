# What a game costs before it has any rules, which no compiler can save.
format: 1
id: no-rules
name: No Rules
version: 1.0.0
players: [2, 4]

options:
  deck_size: {default: 52}
  hand_size: {default: 13}
  turns_each: {default: 13}

components:
  card: {copies: deck_size}

zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}

phases:
  deal:
    do:
      - shuffle deck
      - for: player in players
        do: draw hand_size from deck to player.hand
  waiting:
    turns: {each: turns_each}
    offer: [wait, rest, idle]
  scoring:
    do: end over

actions: {wait: {}, rest: {}, idle: {}}

endings:
  over: {highest: player.number}
