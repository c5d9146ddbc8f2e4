"""The forms of expression, by the type that they give. A list's type is its item's with an `s`.

`{number}` is a hole for a number. In `{flag it card}`, `it` is a card, and in `{flag x card}` so is the fresh name
`{x}`. `T` and `U` stand for any types. Before a form, `!` says that it may well fault or give `none`, and each
`@word` that it needs `me`, `chance`, or a feature of the table. A `{trap}` is a number that is very likely to
fault, and stands where the manual says that it is not worked out.
"""

import re
from collections import defaultdict
from typing import NamedTuple

ITEMS = ["number", "number", "number", "card", "card", "player", "cell", "suit", "flag", "numbers", "cards"]

_LEAVES = """
number: 0 | 1 | 2 | 3 | -1 | 7 | size | pot | pot | tally | clock | count(deck) | count(players) | spot.height
number: @me me.gold | @me me.gold | @me me.bid | @me me.number | @me count(me.hand) | ! maybe | ! huge | ! 2147483647
number: repeats | @me me.returns
number: ! -2147483648 | ! 65536 | ! die_1.rolled
flag: true | false | lit | lit | hard | (maybe == none) | (chief != none) | (chosen == none) | @me me.used
flag: some(bag) | empty(shelf) | (active == none) | (chief == active) | @me (spot.ruler == me) | (up_next != chief)
player: seat(1) | last(seats) | @me me | @me me | @me active | @me @two opponent | ! chief | ! active | ! up_next
card: ace | @naming duke_2 | first(every card) | ! chosen | ! deck.top | ! discards.bottom
cell: spot | spot | board(2) | last(board)
suit: trump | trump | ace.suit | last(every suit)
direction: way | way | first(every direction) | item(every direction, 5)
numbers: marks | marks | (1 to 3) | [2, 0, -1] | [1, 1] | [3] | (0 to size) | seats.gold | ! [1, none] | ! [huge, 1]
flags: [lit, hard] | seats.used | shelf.wild
players: players | players | seats | turn_order | @me opponents
cards: deck | discards | shelf | bag | kept | @me me.hand | @me me.hand | @me me.hand | (every card) | players.hand
cards: board.pile | top(deck, 3)
cells: board | board | spot.neighbours
routes: first(route, 7) | last(route, 5) | spot.paths
suits: (every suit) | shelf.suit
goods: purse | purse | (2 cups, 1 coins) | (1 trump) | ace.price | (purse + shelf.suit) | shelf.price
zone: deck | discards | bag | shelf | spot.pile | trump.stock | @me me.hand | @me me.hand
pile: deck | discards | spot.pile
numberss: [[1, 2], [2], [2, 1]] | [marks, [1]]
cardss: (1 of shelf) | (2 of top(deck, 3))
trap: (maybe + 1) | chosen.rank | (count(deck where it.wild) / (pot - pot)) | first(marks where it > 99) | (huge * huge)
trap: sum((every card).bonus + [maybe]) | item(sorted(seats.gold), 9) | (1 / 0)
tile: slab | sod | turf | item(every tile, 1 + remainder(clock + pot, 5))
feature: first(slab.features) | last(sod.features) | item(every feature, 1 + remainder(clock, 5))
small: 0 | 1 | 1 | 2 | 2 | 3
"""

_BRANCHES = """
number: ({number} + {number}) | ({number} - {number}) | ({number} * {small}) | (-({number})) | abs({number})
number: ({number} / (abs({number}) + 1)) | remainder({number}, 3) | ({number} / -2) | remainder({number}, -4)
number: ! ({number} / {number}) | ! remainder({number}, {number}) | ! ({number} * {number}) | ! (huge + {number})
number: ! (huge - {number}) | ! ({number} * 1073741824) | ! abs(huge) | ! (huge / -1) | ! (-huge) | (huge / 1000000000)
number: max({number}, {number}) | min({number}, {number}) | sum({numbers}) | sum({numbers}) | count({flags})
number: count({Ts}) | count({Ts} where {flag it T}) | max({numbers} + [{number}]) | min({numbers} + [maybe, 2])
number: ! max({numbers}) | ! min({numbers}) | ! position({T}, {Ts}) | ! distance({cell}, {cell}) | ! {card}.bonus
number: ! path({cell}, {cell}).toll | {card}.rank | {card}.rank | {player}.gold | {cell}.height | @wear {card}.wear
number: (maybe if maybe != none else {number}) | distance(spot, spot) | (max([0] + {cards}.bonus) / 1000)
number: @grid {cell}.column | @hex {cell}.q | @tokens count({player}.reserve) | @chance sum(roll({small}))
number: @chance first(roll(1, 1 + {small})) | ! @chance sum(roll({number}, {number}))
number: sum({trap} for {x} in {Ts} where clock < 0) | sum({trap} + {x} for {x} in marks where {x} > 2147483646)
number: count({trap} for {x} in {Ts}) | sum(({trap} if clock < 0 else {number x T}) for {x} in {Ts})
flag: (clock < 0 and {trap} > 0) | some({x} == 0 or {trap} > 0 for {x} in 0 to 2) | some({trap} for {x} in {Ts})
flag: all({x} > 0 and {trap} > 0 for {x} in [0, pot]) | (0 in (({trap} if {x} > 0 else 0) for {x} in 0 to size))
flag: same(({trap} if {x} > 1 else {x}) for {x} in 0 to 2) | empty([0, 1] where it == 0 or {trap} > 0)
small: remainder({number}, 3) | min(2, count({Ts})) | ! min({number}, 4)
flag: ({number} < {number}) | ({number} <= {number}) | ({number} > {number}) | ({number} >= {number})
flag: ({T} == {T}) | ({T} != {T}) | ({T} in {Ts}) | ({T} not in {Ts}) | (not {flag}) | ({card} in {zone})
flag: ({flag} and {flag}) | ({flag} or {flag}) | ({flag} and {flag}) | ({flag} or {flag})
flag: all({flags}) | some({flags})
flag: some({Ts}) | empty({Ts}) | same({Ts}) | some({Ts} where {flag it T}) | empty({Ts} where {flag it T})
flag: all({flag x T} for {x} in {Ts}) | {card}.wild | ({card}.suit == cups) | ({card}.bonus == none)
flag: ({suit} in {zone}.suit) | ({card}.holder == {player}) | ({cell}.ruler == active) | (active in board.ruler)
flag: ({card}.cell == {cell}) | (position({T}, {Ts}) == {small}) | (distance({cell}, {cell}) == 1) | same(board.ruler)
flag: (path({cell}, {cell}) != none) | (maybe != none and maybe > {number}) | (chosen != none and chosen.wild)
flag: (some(discards) and discards.top == {card}) | ({number} in [0, 2, 3]) | (maybe in {numbers}) | same({cards}.bonus)
flag: @facing {card}.face_up | @facing {card}.face_down | @out {player}.out | @teams ({player}.team == {player}.team)
flag: @attachments ({card}.attached_to == none) | @straight (direction({cell}, {cell}) == {direction})
flag: @straight (next({cell}, {direction}) == none) | @straight some(lines({cells}, 2 + remainder({small}, 2)))
flag: @tokens some({cell}.posted where it.owner == {player})
player: next({player}) | next({player}, {number}) | ! seat({number}) | ! {card}.holder | ! {cell}.ruler
player: @chance roll_off(seats) | ! @chance roll_off({players})
card: ! {pile}.top | ! {pile}.bottom | (discards.top if some(discards) else {card}) | ! @attachments {card}.attached_to
cell: @ring next({cell}) | @ring next({cell}, {number}) | ! @straight next({cell}, {direction}) | ! {card}.cell
cell: ! board({number})
suit: {card}.suit
direction: item(every direction, 1 + remainder({number} + pot, 8)) | (way if {flag} else south)
direction: ! direction(spot, {cell})
numbers: ({small} to {small} + 2) | ! ({number} to {small}) | {card}.pips | {cards}.rank | {cards}.pips | {players}.gold
numbers: ! {cards}.bonus | @chance roll({small}) | @chance shuffled({numbers}) | flat({numberss})
numbers: ({numbers} without maybe) | (sorted({cards}.bonus) without maybe) | {cells}.height
players: ({players} + {player}) | @teams {player}.team.members | @chance shuffled({players}) | ! {cells}.ruler
players: (board.ruler without chief without spot.ruler where it != none) | ! (board.ruler without active)
cards: {zone} | {zone} | top({pile}, {small}) | bottom({pile}, {number}) | ({cards} + {card}) | flat({cardss})
cards: {players}.hand | {cells}.pile | ({zone} where {flag it card}) | ({zone} where it.suit == {suit})
cards: @attachments {cards}.backers
cells: {cell}.neighbours | @straight line({cell}, {direction}) | @straight between({cell}, {cell})
cells: @straight flat(lines({cells}, 2)) | ! @straight flat(lines({cells} + [ace.cell], {number}))
cells: connected({cell}, {cells}) | connected({cell}, board where it.height == {number}) | around({cells})
cells: connected({cell}, board where it.ruler == {player}) | connected({cell}, {routes}) | flat(regions({cells}))
number: count(regions({cells}))
number: longest_trail({routes}) | longest_trail({routes} by it.toll) | longest_trail({routes}, {cells})
number: ! longest_trail({routes} by {number}) | ! distance({cell}, {cell}, {routes} by it.toll * {small})
flag: (distance({cell}, {cell}, {routes} by it.toll) == none)
flag: (distance({cell}, {cell}, {cells}) == {small}) | (distance({cell}, {cell}, {routes}) == {small})
routes: {cell}.paths | first({cells}.paths, 7) | ({routes} where {cell} not in it.ends)
tile: {feature}.tile | ! {cell}.ground.top | ! ({tile} if {flag} else none)
feature: last({tile}.features) | last(joined({feature})) | ! ({feature} if {flag} else none)
number: @tiles open_edges({feature}) | @tiles count(joined({feature})) | @tiles sum(joined({feature}).claims)
number: @tiles count(land) | @tiles position(last(headings({tile})), every direction)
number: @tiles sum(position(w, every direction) for w in headings({tile}, {cell}))
flag: @tiles (terrain({tile}, south) == road) | ! @tiles (terrain({tile}, {direction}) == moor)
flag: @tiles (land({small}, {number}) in land) | @straight (board({number}, {small}) == {cell})
cells: @grid leaps({cell}, {small}, {number}) | @straight rays({cell}, [{direction}, south, north_west])
cells: @straight rays({cell}, every direction, {cells}) | @tiles @grid flat(placements(hook, {cells}, turned))
cells: @tiles @grid flat(placements(item(every shape, 1 + remainder({number}, 3)), {cells}, flipped))
suits: {cards}.suit | @chance shuffled({suits})
goods: ({goods} + {goods}) | ({goods} - {goods}) | min({goods}, {suits}) | ({small} * {goods}) | ({goods} + {suit})
goods: ! ({goods} * {number}) | {card}.price | first(({small} of {goods}) + [purse])
goods: last(mixes({small}, {suits} + cups)) | last([purse] + (0 to 2 of {goods}))
goods: sum({goods x T} for {x} in {Ts}) | ({goods} where it != {suit})
flag: ({goods} <= {goods}) | ({goods} >= {suits}) | ({goods} == {goods})
number: level | {player}.tab({suit}) | seat(1).tab.coins | sum({player}.tab) | sum(seats.tab({suit}))
number: ({goods}).cups | count({goods}, {suit}) | count({Ts}, {T}) | count({small} of {goods})
numberss: ({small} of first({numbers} + [1], 4)) | (1 to 2 of first({numbers} + [1], 3))
cardss: ({small} of last(reversed({cards}), 5)) | (0 to 2 of first(reversed({cards}), 4))
numberss: grouped({numbers}) | grouped({numbers} by {U it number}) | sets(first({numbers} + [1], 6), {small})
numberss: runs(first({numbers} + [2], 7), {small}) | ! runs([1, 2, 2, maybe], {number})
numberss: best_split(first({numbers} + [1], 6), {numberss} by {number it numbers})
cardss: grouped({cards} by {U it card}) | sets(first(reversed({cards}), 6), {small} by [it.suit, {U it card}])
cardss: runs(first(reversed({cards}), 7), {small} by [{flag it card}, {number it card}])
cardss: runs(top(deck, 6), 2 by it.suit) | sets(top(deck, 6), 1 by it.bonus) | runs(top(deck, 6), 1 by it.bonus)
cardss: best_split(first(reversed({cards}), 6), {cardss} by sum(it.rank))
numbers: (left * right for left in {numbers} for right in 1 to {small} where right != left)
flag: (("heads" if {flag} else "tails") == "heads") | ("a" in sorted(["b", "a" if {flag} else "c"]))
zone: {player}.hand | {cell}.pile | {suit}.stock | (shelf if {flag} else bag) | @attachments {card}.backers
zone: @teams {player}.team.camp
pile: {cell}.pile
T: ({T} if {flag} else {T}) | first({Ts} + [{T}]) | last([{T}] + {Ts}) | max(({Ts} + [{T}]) by {number it T})
T: min(({Ts} + [{T}]) by [{U it T}, {number it T}]) | ! first({Ts} where {flag it T}) | ! last(reversed({Ts}))
T: ! item({Ts}, {number}) | ! max({Ts} by {number it T}) | ! min({Ts} by {number it T})
number: ! rank({number}, {numbers} by {U it number}) | ! first_or_none({numbers}) | ! last_or_none({numbers})
number: prize({player}, {numbers}, {players} by [{flag it player}, {number it player}])
T: @chance random({Ts} + [{T}]) | ! @chance random({Ts})
card: max(({cards} + [ace]) by it.bonus) | min(({cards} + [ace]) by [it.bonus, it.rank])
number: ! ({number} if {flag} else none)
Ts: ({Ts} where {flag it T}) | ({Ts} where {flag it T}) | ({T x U} for {x} in {Us}) | ({T x U} for {x} in {Us})
Ts: ({T x U} for {x} in {Us} where {flag x U}) | [{T}, {T}] | [{T}] | ({Ts} + {Ts}) | ({Ts} if {flag} else {Ts})
Ts: ({Ts} without {T}) | ({Ts} without {Ts}) | sorted({Ts}) | sorted({Ts} by {U it T}) | reversed({Ts})
Ts: distinct({Ts}) | first(sorted({Ts} by [{flag it T}, {number it T}]), {number}) | last(reversed({Ts}), {small})
"""


class Form(NamedTuple):
    text: str
    is_risky: bool
    needs: frozenset[str]


def form(text):
    flags, rest = re.fullmatch(r"((?:! |@\w+ )*)(.*)", text.strip()).groups()
    return Form(rest, "!" in flags, frozenset(re.findall(r"@(\w+)", flags)))


def _by_type(lines):
    found = defaultdict(list)
    for line in lines.strip().splitlines():
        type_, texts = line.split(": ", 1)
        found[type_] += map(form, texts.split(" | "))
    return found


LEAVES, BRANCHES = _by_type(_LEAVES), _by_type(_BRANCHES)
