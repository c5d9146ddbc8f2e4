"""Identical pieces are one move, unless the rules can tell them apart; and a set is one move, however it is made."""

import random
from itertools import combinations

import pytest

from rulewright import IllegalMove
from rulewright.language.builtins.sets import distinct_subsets
from rulewright.language.editions import Edition
from rulewright.runtime.interface import find_move, in_edition
from support import play, texts, zone
from support.native import also_natively


@pytest.fixture
def game_of(game_of):
    """Native code has a form of its own for this."""
    return also_natively(game_of)


FLOCK = """
    components: {sheep: {copies: 3}}
    zones:
      meadow: {holds: sheep, starts_with: every sheep, ordered: ORDERED}
      pen: {holds: sheep}
    counters: {score: {}, COUNTER}
    phases: {go: {turns: forever, do: [BEFORE {offer: OFFER}]}}
    actions: {herd: {TAKES choose: {one: meadow}, do: "score = 1 if TEST else 2"}}
    endings: {never: {when: false, outcome: draw}}
"""


def flock(game_of, test, counter="other: {}", before="", offer="herd", ordered="false"):
    text = FLOCK.replace("TAKES", "takes: {leader: sheep}," if "(" in offer else "")
    for key, value in {"TEST": test, "COUNTER": counter, "BEFORE": before, "OFFER": offer, "ORDERED": ordered}.items():
        text = text.replace(key, value)
    return game_of(text).start(1)


def scores(state):
    """What each move scores."""
    return sorted(play(state.copy(), move).view(1)["counters"][0]["value"] for move in texts(state))


@pytest.mark.parametrize(
    ("test", "setting"),
    [
        ("one == black", {"counter": "black: {type: sheep, start: sheep_2}"}),
        ("one == me.pet", {"counter": "pet: {per: player, type: sheep, start: sheep_3}"}),
        ("one in shorn", {"counter": "shorn: {type: list of sheep, start: '[sheep_2, sheep_3]'}"}),
        ("one == sheep_3", {}),
        ("one == leader", {"offer": '"herd(last(every sheep where it in meadow))"'}),
        ("one == leader", {"before": "let ram = random(meadow),", "offer": "herd(ram)"}),
        ("one == meadow.top", {"ordered": "true"}),
    ],
)
def test_the_twin_that_the_rules_know_is_a_move_of_its_own(game_of, test, setting):
    assert scores(flock(game_of, test, **setting)) == [1, 2]


def test_twins_whose_position_is_asked_for_are_each_a_move(game_of):
    assert scores(flock(game_of, "position(one, meadow) == 2", ordered="true")) == [1, 2, 2]


@pytest.mark.parametrize("setting", [{}, {"ordered": "true"}, {"counter": "all: {type: list of sheep, start: meadow}"}])
def test_other_twins_are_still_one_move(game_of, setting):
    assert texts(flock(game_of, "one in meadow", **setting)) == ["herd sheep"]


@pytest.mark.parametrize("black", [1, 2, 3])
def test_a_secret_counter_does_not_show_in_the_moves(game_of, black):
    counter = f"black: {{type: sheep, start: sheep_{black}, seen_by: nobody, range: every sheep}}"
    state = flock(game_of, "one == black", counter)
    assert texts(state) == [f"herd sheep@meadow#{number}" for number in (1, 2, 3)]


def test_a_program_that_names_no_one_twin_gets_the_first_and_a_person_is_asked(game_of):
    state = flock(game_of, "one == black", "black: {type: sheep, start: sheep_2}")
    assert find_move(state, "herd sheep") == 0
    with pytest.raises(IllegalMove, match="could be `herd sheep@meadow#1` or `herd sheep@meadow#2`"):
        find_move(state, "herd sheep", prefixes=True)


STORES = """
    components: {good: {fields: {kind: name}, table: {wool: {copies: 12}, clay: {copies: 12}}}}
    zones:
      barn: {holds: good, starts_with: every good, ordered: false}
      cart: {holds: good}
    counters: {score: {}, dice: {type: list of number, start: "[4, 1, 4, 1, 6]"}}
    formulas: {loads: {takes: {size: number}, is: size of barn}}
    phases: {go: {turns: forever, offer: load}}
    actions: {load: {choose: {CHOICES}, do: "STEP"}}
    endings: {never: {when: false, outcome: draw}}
"""


def stores(game_of, choices, step="score += 1"):
    return game_of(STORES.replace("CHOICES", choices).replace("STEP", step)).start(1)


@pytest.mark.parametrize(
    ("choices", "count"),
    [
        ("goods: 12 of barn", 13),
        ("goods: loads(12)", 13),
        ("goods: (11 of barn) + (12 of barn)", 25),
        ("goods: 0 to 24 of barn", 169),
        ("goods: (12 of barn) where wool in it.kind", 12),
        ("goods: 5 of barn, more: 5 of (barn without goods)", 36),
        ("a: barn, b: barn without a, c: 'barn without [a, b]', d: 'barn without [a, b, c]'", 16),
        ("pair: 2 of dice", 5),
        ("pair: '2 of [4, 1, 4, 1, 6]'", 5),
        ("pair: (2 of dice) where sum(it) == 5", 1),
        ("many: 12 of (every good).kind", 13),
        ("route: '[[1, 2], [2, 1]]'", 2),
    ],
)
def test_moves_are_counted_once_each(game_of, choices, count):
    assert len(set(texts(state := stores(game_of, choices)))) == len(state.moves()) == count


def test_a_large_set_can_be_typed_and_refused(game_of):
    state = stores(game_of, "goods: 12 of barn", "move goods to cart")
    with pytest.raises(IllegalMove, match="Choose 12 of wool or clay"):
        state.play("load wool")
    state.play("load" + " clay wool" * 6)
    assert sorted(zone(state, 1, "cart")) == ["clay"] * 6 + ["wool"] * 6


def test_counting_sets_still_counts_every_one(game_of):
    assert scores(stores(game_of, "pair: 2 of dice", "score = count(2 of dice)")) == [10] * 5


def test_one_twin_twice_is_not_two_twins(game_of):
    state = stores(
        game_of, "a: barn where it.kind == wool, b: barn where it.kind == wool", "score = 1 if a == b else 2"
    )
    assert texts(state) == ["load wool@barn#1 wool@barn#1", "load wool@barn#1 wool@barn#2"]
    assert scores(state) == [1, 2]


def test_the_same_pieces_in_another_order_are_another_move(game_of):
    state = stores(game_of, "pair: '[[wool_1, clay_1], [clay_1, wool_1]]'", "move pair to cart")
    assert [zone(play(state.copy(), move), 1, "cart") for move in texts(state)] == [["wool", "clay"], ["clay", "wool"]]


@pytest.mark.parametrize("seed", range(30))
def test_distinct_sets_are_the_first_of_each_among_all_sets(seed):
    chance = random.Random(seed)
    kinds = [chance.randrange(4) for _ in range(chance.randrange(10))]
    sizes = chance.sample(range(-1, 8), 3)
    first = {}
    for some in (some for size in sizes if size >= 0 for some in combinations(range(len(kinds)), size)):
        first.setdefault(tuple(sorted(kinds[at] for at in some)), list(some))
    assert distinct_subsets(sizes, range(len(kinds)), kinds) == list(first.values())


def test_blind_moves_go_in_the_order_of_their_zones_whatever_their_slots(game_of):
    rules = """
        components: {card: {copies: 75}}
        zones:
          near: {holds: card, ordered: false, seen_by: nobody}
          far: {holds: card, ordered: false, seen_by: nobody}
          deck: {holds: card, starts_with: every card}
        phases:
          deal: {do: [draw 1 from deck to near, draw 1 from deck to far]}
          main: {turns: forever, offer: take}
        actions: {take: {choose: {one: far + near}}}
        endings: {done: {when: false, outcome: draw}}
        """
    near, far = map(str, game_of(rules).start().moves())
    assert "near" in near and "far" in far


def test_a_cell_that_is_listed_twice_is_one_move(game_of):
    game = game_of("""
        boards: {field: {grid: {columns: 9, rows: 9}}}
        counters: {marked: {type: field or none}}
        phases: {go: {turns: forever, offer: [twice, far_apart, nowhere]}}
        actions:
          twice: {choose: {spot: "[a1, b2, a1]"}, do: marked = spot}
          far_apart: {choose: {spot: "[a1 if marked == none else b1, g9]"}, do: marked = spot}
          nowhere: {choose: {spot: "[next(a1, west), next(a2, west)]"}, do: marked = spot}
        endings: {never: {when: false, outcome: draw}}
    """)
    assert texts(game.start()) == ["twice a1", "twice b2", "far_apart a1", "far_apart g9", "nowhere none"]


@pytest.mark.parametrize("dice", [[3, 1, 3], [2, 2, 2, 2], [6, 1, 6, 1, 4], [5, 1, 5, 2, 2, 3, 5, 1]])
def test_each_set_of_dice_is_one_move_except_in_the_first_edition(game_of, dice):
    game = game_of(f"""
        counters: {{dice: {{start: {dice}}}}}
        phases: {{main: {{turns: forever, offer: keep}}}}
        actions: {{keep: {{choose: {{numbers: 1 to 3 of dice}}, do: dice -= numbers}}}}
        endings: {{done: {{when: empty(dice), outcome: draw}}}}
    """)
    every_way = [way for size in (1, 2, 3) for way in combinations(dice, size)]
    firsts = {}
    for way in every_way:
        firsts.setdefault(tuple(sorted(way)), way)

    def offered(rules):
        return [tuple(map(int, str(move).split()[1:])) for move in rules.start(seed=1).moves()]

    assert offered(game) == list(firsts.values())
    if len(dice) <= 5:
        assert offered(in_edition(game, Edition.FIRST)) == list(dict.fromkeys(every_way))
