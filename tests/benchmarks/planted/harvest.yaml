# Three dice are rolled for each turn, and the player takes one. As it stands, it is fair.
format: 1
id: harvest
name: Harvest
version: 1.0.0
players: 2 to 3
turn_limit: 60
options:
  head_start: {default: 0}
  late_fine: {text: What the third seat starts behind by., default: 0}
  fishing_bonus: {default: 0}
  farming_fine: {default: 0}
  is_blind: {text: The dice are rolled after the choice., default: false}
  interest: {text: What the leader gains after each round., default: 0}
counters:
  food: {per: player}
  river: {}
  forest: {}
  field: {}
phases:
  set_up:
    do:
      - seat(1).food = head_start
      - if: count(players) == 3
        then: last(players).food -= late_fine
  round: {repeat: {times: 6}}
  working:
    in: round
    turns: {each: 1}
    do: [weather(), {offer: [fish, hunt, farm]}]
  winter:
    in: round
    do:
      - for: player in players where it.food == max(players.food)
        do: player.food += interest
  finish: {do: end most_food}
effects:
  weather:
    do:
      - river = random(1 to 6)
      - forest = random(1 to 6)
      - field = random(1 to 6)
  look:
    do:
      - if: is_blind
        then: weather()
actions:
  fish: {do: [look(), me.food += river + fishing_bonus]}
  hunt: {do: [look(), me.food += forest]}
  farm: {do: [look(), me.food += field - farming_fine]}
endings:
  most_food: {highest: player.food}
standing: player.food
