format: 1
id: war-chest
name: War Chest
version: 1.0.1
kind: war game
mechanisms: [bag building, hex movement, area control, teams]
credit: An unofficial implementation. The game is by Trevor Benjamin and David Thompson, and is published by AEG.
text: >
  Two sides fight for the locations on a board of hexes. Your coins are both your troops and your orders: a coin
  on the board is a unit, and a matching coin from your hand makes it act. The first side to hold
  ${markers} locations wins. With four players, seats 1 and 3 play against seats 2 and 4.
players: [2, 4]
teams: [A, B]
include: [table.yaml, armies.yaml, actions.yaml, units.yaml, playtesting.yaml]
turn_limit: 2000
due_rules: active_player_picks

options:
  hand_size:
    text: How many coins each player draws in a round.
    default: 3
    min: 1
  markers:
    text: How many control markers a side has. It wins when all of them are on the board.
    default: 6 if count(players) == 2 else 8
    min: 3 if count(players) == 2 else 4
    max: 10 if count(players) == 2 else 14

phases:
  muster:
    text: >
      Each side starts with a marker on each of its home locations, which count towards the ${markers} that it needs.
      Side A has e2 and h1, and side B has d7 and g6. With four players, A also has b5, and B has j3.
      No unit starts on the board. Choose the armies, and fill the bags.
  round:
    text: Rounds follow one another until a side wins.
    repeat: forever
  draw_coins:
    text: Each player draws ${hand_size} coins from their bag.
    in: round
    do:
      - for: player in players
        do: draw hand_size from player.bag to player.hand
  spend_coins:
    text: Starting with whoever has the initiative, take turns to spend one coin, until every hand is empty.
    in: round
    turns:
      first: initiative
      skip: empty(me.hand)
    do:
      - offer:
          - coin_action
          - maneuver(ready_units, with_coin)
        text: Spend a coin.

rules:
  last_marker_wins:
    text: The game ends the moment that a side places its last marker.
    after: seize
    if: count(held_by(me.team)) >= markers
    do: end all_markers_placed

endings:
  all_markers_placed:
    text: The side that holds ${markers} locations at once wins. Nothing else ends the game.
    winners: me.team

rulings:
  no_draws: There is no draw. A game that passes the turn limit is unfinished.
  fixed_armies: >
    The first-game and historical armies are for two players. Seat 1 is side A and takes the army named first.
    In a historical battle, a toss gives the initiative.
  first_initiative: >
    With four players, a deal gives the initiative to a random player, and a draft to the player who picked second.
    The lower seat of the side that wins the toss names the first picker.
  teammates: >
    A teammate's units are friendly for tactics and attributes. The player who grants a move or an attack chooses
    it. The unit's commander decides on its attribute, and uses their own bag, discards and supply. Teammates
    may talk only so that everyone hears.
  order_of_attributes: >
    An action runs to its end before any attribute that follows it. If several are due, the player whose turn it
    is puts them in order.
  clear_path: Every hex of a move of two steps must be empty.
  cavalry_charge: The Cavalry's tactic needs both its step and its attack.
  orders: The Ensign and the Marshall can't pick themselves, and need a unit that can obey.
  footman_order: >
    The Footman that you name acts first. The other must then act if it can. The tactic is allowed with one Footman.
  light_cavalry_distance: The Light Cavalry's card gives it two steps. Here they must end exactly two hexes away.
  fallen_priest: >
    A Warrior Priest that dies on a Pikeman draws no coin, though the Russian rulebook is reported to give it one. If
    it attacks a Royal Guard, the defender chooses before the draw.
  first_edition: The Berserker, Footman and Warrior Priest are those of the first printing, and a draft has no bans.

colours: {table: "#4a3526"}

pictures:
  icons: {all: icons/*.svg}
