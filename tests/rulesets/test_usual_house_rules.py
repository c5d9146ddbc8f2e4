"""The bundled rules say what they mean, so they hold when a house rule changes the numbers that they came with."""

import pytest

import rulewright
from support import play, random_play, texts, zone

JACK = "add: {components.card.table.JD.points: -10}"
HEARTS = "2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH, AH"


@pytest.fixture
def changed(tmp_path):
    """Starts a bundled game under a house rule, from a position if one is given."""

    def load(game, edits):
        rule = tmp_path / "ours.yaml"
        rule.write_text(f"format: 1\nid: ours\nversion: 0.1.0\nextends: {game}\n{edits}\n", encoding="utf-8")
        return rulewright.load(rule)

    def start(game, edits, position=None, seed=1):
        if position is None:
            return load(game, edits).start(seed)
        (tmp_path / "position.yaml").write_text(position, encoding="utf-8")
        return load(game, edits).start(seed, tmp_path / "position.yaml")

    start.load = load
    return start


def played_out(state, seed=0):
    list(random_play(state, seed))
    return state.result


def scores(state):
    return list(state.result.scores.values())


@pytest.mark.parametrize(
    ("taken", "ending", "expected"),
    [
        (["QS, AH, KH, QH", "2H, 3H, 4H, 5H, 6H, 7H, 8H", "JD, 9H, 10H, JH"], "all_played", [16, 7, -7, 0]),
        ([f"QS, {HEARTS}", "JD", ""], "shot_the_moon", [0, 16, 26, 26]),
        (["", "", f"QS, JD, {HEARTS}"], "shot_the_moon", [26, 26, -10, 26]),
    ],
)
def test_the_moon_takes_every_penalty_card_whatever_a_bonus_card_is_worth(changed, taken, ending, expected):
    seats = ", ".join(f"seat {seat}: {{taken: [{cards}]}}" for seat, cards in enumerate(taken, 1))
    state = changed("hearts", JACK, f"{{phase: scoring, {seats}}}")
    assert (state.result.ending, scores(state)) == (ending, expected)


def test_a_bonus_that_a_rule_gives_does_not_hide_the_moon(changed):
    rule = "add: {rules.jack: {adjusts: points_of, if: JD in player.taken, to: so_far - 10}}"
    state = changed("hearts", rule, f"{{phase: scoring, seat 2: {{taken: [QS, JD, {HEARTS}]}}}}")
    assert scores(state) == [26, -10, 26, 26]


def test_a_bonus_card_may_go_on_the_first_trick(changed):
    state = changed("hearts", JACK, "{phase: trick, seat 1: {hand: [2C]}, seat 2: {hand: [JD, 4S, 5H]}}")
    assert sorted(texts(play(state, "play 2C"))) == ["play 4S", "play JD"]


def test_a_heart_that_costs_nothing_still_breaks_hearts(changed):
    hands = "seat 1: {hand: [AD, 3H, 9S]}, seat 2: {hand: [2H]}, seat 3: {hand: [3D]}, seat 4: {hand: [4D]}"
    state = changed(
        "hearts", "add: {components.card.table.2H.points: 0}", f"{{phase: trick, leader: seat(1), {hands}}}"
    )
    assert "play 3H" in texts(play(state, "play AD", "play 2H", "play 3D", "play 4D"))


@pytest.mark.parametrize(
    ("players", "more", "each", "opening"),
    [
        (3, "", 17, "2C"),
        (5, "", 10, "2C"),
        (6, "", 8, "2C"),
        (5, "remove: [components.card.table.2C, components.card.table.2D]", 10, "3C"),
    ],
)
def test_hearts_deals_the_deck_round_any_table(changed, players, more, each, opening):
    game = changed.load("hearts", f"change: {{players: {players}}}\n{more}")
    for seed in range(8):
        state = game.start(seed)
        assert [len(zone(state, seat, "hand", seat)) for seat in range(1, players + 1)] == [each] * players
        assert texts(state) == [f"play {opening}"]
        assert sum(played_out(state, seed).scores.values()) in (26, 26 * (players - 1))


@pytest.mark.parametrize(("players", "way", "to"), [(3, "right", 3), (5, "right", 5), (6, "across", 4), (5, "left", 2)])
def test_cards_are_passed_the_way_that_is_named(changed, players, way, to):
    state = changed("hearts", f"change: {{players: {players}, options.passing.default: {way}}}")
    passed = texts(state)[0].split()[1:]
    for _ in range(players):
        state.play(state.moves()[0])
    assert set(passed) <= set(zone(state, to, "hand", to))


def test_holding_a_card_with_no_suit_does_not_bind_a_lead(changed):
    state = changed("hearts", "add: {components.card.from: jokers}", "{phase: trick, seat 1: {hand: [2C, joker]}}")
    assert texts(state) == ["play 2C"]


def test_an_opening_check_never_ends_a_round_of_leduc(changed):
    state = changed("leduc-poker", "change: {phases.betting.turns: {order: reversed(seats)}}")
    assert (state.seat, play(state, "call").seat, zone(state, 1, "middle")) == (2, 1, [])
    assert len(zone(play(state, "call"), 1, "middle")) == 1


@pytest.mark.parametrize(
    ("edits", "middle"), [("change: {components.card.table.K.value: 500}", "Q"), ("change: {name: Two Up}", "Q, J")]
)
def test_a_pair_beats_any_single_card_in_leduc(changed, edits, middle):
    position = f"{{phase: showdown, middle: [{middle}], seat 1: {{hand: [Q]}}, seat 2: {{hand: [K]}}}}"
    assert changed("leduc-poker", edits, position).result.winners == [1]


def test_the_higher_of_two_pairs_wins_in_leduc(changed):
    position = "{phase: showdown, middle: [K, J], seat 1: {hand: [J]}, seat 2: {hand: [K]}}"
    assert changed("leduc-poker", "change: {name: Two Up}", position).result.winners == [2]


def test_the_one_highest_of_three_bids_takes_the_prize(changed):
    state = changed("goofspiel", "change: {players: 3, options.cards.default: 2}", "{phase: round, deck: [1, 2]}")
    assert scores(play(state, "bid 1", "bid 1", "bid 2", "bid 2", "bid 2", "bid 1")) == [0, 0, 2]


def test_goofspiel_ends_with_the_hands_if_there_are_prizes_to_spare(changed):
    assert played_out(changed("goofspiel", "change: {components.prize.copies: 2}")).ending == "all_bid"


def test_a_card_that_takes_up_more_room_than_is_left_ends_the_selling(changed):
    edits = "add: {rules.bulky: {before: play, do: room -= 1}}"
    state = changed("market-day", edits)
    for _ in range(2):
        state.play(next(move for move in state.moves() if move.action == "play"))
    assert "play" not in {move.action for move in state.moves()}


def test_an_overfull_market_is_not_restocked(changed):
    edits = "add: {rules.glut: {before: phases.shopping, do: draw 2 from wagon to market}}"
    assert played_out(changed("market-day", edits)).ending == "best_in_show"


@pytest.mark.parametrize(
    ("edits", "dead", "is_free"),
    [
        ("remove: components.card.table.JS", "QS, KS", True),
        ("add: {components.card.table.KS.copies: 2}", "JS, QS, KS", False),
    ],
)
def test_an_ace_is_freed_when_all_generals_of_its_suit_are_dead(changed, edits, dead, is_free):
    position = f"{{phase: play, active: 1, seat 1: {{hand: [AS, KH], graveyard: [{dead}]}}}}"
    state = play(changed("coup-de-card", edits, position), "appoint KH 1")
    assert ("augment" in {move.action for move in state.moves()}) == is_free


def test_the_aces_of_a_second_deck_have_their_powers(changed):
    table = "seat 1: {court: [KS], hand: [AH, AH], gold: 1}, seat 2: {court: [QD]}"
    state = changed("duel-of-nobles", "add: {components.card.copies: 2}", f"{{phase: duelling, {table}}}")
    assert zone(play(state, "pray KS", "pray KS"), 1, "discards") == ["AH", "AH"]


def test_a_unit_with_no_coins_is_never_drafted(changed):
    game = changed.load("war-chest", "change: {components.coin.table.archer.copies: 0, options.armies.default: draft}")
    offered = {text for seed in range(12) for text in texts(game.start(seed))}
    assert len(offered) == 15 and "pick archer" not in offered
