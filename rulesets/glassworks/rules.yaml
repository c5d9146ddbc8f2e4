format: 1
id: glassworks
name: Glassworks
version: 1.0.0
kind: card game
mechanisms: [engine building, costs and discounts, cards from a spreadsheet]
credit: An original game, written for Rulewright.
licence: MIT
text: >
  You run a glassworks. Fetch materials from the quay and spend them on works, most of which make all your later works
  cheaper. When somebody has ${goal} fame, the round is played out, and the most famous wins.
players: 2 to 4
turn_limit: 600

options:
  goal: {text: The fame that brings on the end of the game., default: 16, min: 1, max: 40}
  room: {text: How many goods you may keep at the end of your turn., default: 8, min: 3, max: 20}
  on_show: {text: How many works of each grade are for sale at once., default: 3, min: 1, max: 6}

words:
  good: [sand, potash, lime, tin, coin]
  grade: [bench, furnace, gallery]

components:
  work:
    text: Tools, kilns and showpieces.
    fields:
      grade: {type: grade, text: The row in which it is sold.}
      cost: {type: goods of good, text: What it costs before your savings.}
      saves: {type: goods of good, text: What it takes off the cost of each later work of yours.}
      fame: {type: number, default: 0, text: What it scores.}
    csv: works.csv
  medal:
    text: The guild gives each to the first player whose works save enough.
    fields:
      needs: {type: goods of good, text: What your works must save between them.}
      fame: {type: number, text: What it scores.}
    table:
      Clear_Glass: {needs: 3 sand + 3 lime, fame: 3}
      Green_Glass: {needs: 3 sand + 3 potash, fame: 3}
      Milk_Glass: {needs: 3 lime + 3 tin, fame: 3}
      Mirror_Glass: {needs: 3 potash + 3 tin, fame: 3}
      All_Trades: {needs: 2 sand + 2 potash + 2 lime + 2 tin, fame: 4}

zones:
  pile:
    text: The works of one grade that are still to come, face down.
    per: grade
    holds: work
    seen_by: nobody
    starts_with: every work where it.grade == holder
    when_short: take_what_is_there
  row: {text: The works of one grade that can be built., per: grade, holds: work, layout: row}
  guild: {text: The medals that nobody has won yet., holds: medal, starts_with: every medal, layout: row}
  works: {text: The works that you have built., per: player, holds: work, layout: stack}
  medals: {text: The medals that you have won., per: player, holds: medal, layout: count}

counters:
  quay:
    text: The materials that can be fetched. What is spent comes back here.
    type: goods of good
    start: (count(players) + 2) * (1 sand, 1 potash, 1 lime, 1 tin)
  stock:
    text: Your materials and coins. A coin stands in for any one material, and coins never run out.
    per: player
    type: goods of good

formulas:
  savings:
    text: What a player's works save between them.
    takes: {player: player}
    is: player.works.saves
    shown_to: everyone
  fame:
    text: The fame of a player's works and medals.
    takes: {player: player}
    is: sum(player.works.fame) + sum(player.medals.fame)
    shown_to: everyone
  price:
    text: A work's price is its cost, less your savings.
    takes: {work: work}
    is: work.cost - savings(me)
  lacking:
    text: The part of a work's price that you don't have.
    takes: {work: work}
    is: price(work) - me.stock

phases:
  set_up:
    text: Shuffle each grade's pile, and turn up ${on_show} works from it.
    do:
      - for: grade in every grade
        do: [shuffle grade.pile, draw on_show from grade.pile to grade.row]
  round:
    text: Everyone has one turn in each round.
    repeat: {until: some(fame(player) >= goal for player in players)}
  trading:
    text: Do one thing. Then, if you have more than ${room} goods, give back the rest.
    in: round
    turns: {each: 1}
    do:
      - offer: [fetch, haul, build, sell, wait]
      - if: count(me.stock) > room
        then: {offer: give_back, text: "You have room for only ${room} goods."}
  judging:
    text: The guild names its master.
    do: end most_famous

effects:
  take:
    text: Take goods from the quay.
    takes: {goods: goods of good}
    do: [quay -= goods, me.stock += goods]
  spend:
    text: Materials go back to the quay, and coins are gone.
    takes: {goods: goods of good}
    do: [me.stock -= goods, quay += goods without coin]

actions:
  fetch:
    text: Take three different materials from the quay.
    choose: {goods: 3 of distinct(quay)}
    do: take(goods)
  haul:
    text: Take any two materials from the quay.
    choose: {goods: 2 of quay}
    do: take(goods)
  build:
    text: Pay a work's price, with a coin for each material that you lack. Take it, and turn up another.
    choose: {work: every grade.row}
    requires:
      can_pay:
        text: You must have the materials, or coins to stand in for them.
        that: count(lacking(work)) <= me.stock.coin
        otherwise: You lack ${lacking(work)}.
    do:
      - spend(price(work) - lacking(work) + count(lacking(work)) * coin)
      - move work to me.works
      - draw 1 from work.grade.pile to work.grade.row
  sell:
    text: Give one material back to the quay, and take a coin for it.
    choose: {material: distinct(me.stock) without coin}
    do: [spend(material), me.stock += 1 coin]
  wait:
    text: Do nothing, if there is nothing else that you can do.
    requires:
      stuck:
        that: not (can(sell) or can(haul) or can(build))
        otherwise: There is something that you can do.
  give_back:
    text: Give back goods until you have ${room}.
    choose: {goods: count(me.stock) - room of me.stock}
    do: spend(goods)

rules:
  medals_are_won:
    text: After you build, take each medal whose needs your savings meet.
    after: build
    do: move guild where it.needs <= savings(me) to me.medals

endings:
  most_famous:
    text: The most fame wins. In a tie, so does the player with fewer works.
    highest: [fame(player), -count(player.works)]

standing: 10 * fame(player) + 7 * count(savings(player)) + count(player.stock) + player.stock.coin

invariants:
  nothing_is_lost:
    text: Every material is on the quay or in somebody's stock.
    that: count(quay + players.stock without coin) == 4 * (count(players) + 2)

measures:
  works_built: {text: How many works a player built., per: player, is: count(player.works)}

colours: {potash: purple, lime: green, tin: "#4d5966", bench: "#2f7440", furnace: "#a8382b", gallery: "#25609e", table: teal}

pictures:
  icons: {all: icons/*.svg}
