"""What War Chest's scenarios can't say: the published position counts, and that secrets hold in every channel."""

import re
from collections import Counter, defaultdict

import pytest
import yaml

import rulewright
from support import ROOT, shipped

BASE = ROOT / "rulesets" / "war-chest"
NOBILITY = ROOT / "rulesets" / "war-chest-nobility"


def labels(view, zone, of):
    """What lies in a zone, with `?` for each coin that the viewer can't name."""
    (pieces,) = (found["pieces"] for found in view["zones"] if (found["name"], found["of"]) == (zone, of))
    return sorted(piece.get("label", "?") for piece in pieces)


# The published counts


def shared_and_own(view):
    """A position as its viewer has it: the markers and initiative; then their units, hand, discards and supply."""
    seat = view["seat"]
    (army,) = (found["value"] for found in view["counters"] if (found["name"], found["of"]) == ("army", seat))
    own = [
        (zone["name"], zone["of"], piece["label"], piece["face_up"])
        for zone in view["zones"]
        for piece in zone["pieces"]
        if (piece["label"] in army if zone["name"] == "stack" else zone["of"] == seat and zone["name"] != "bag")
    ]
    shared = [counter["value"] for counter in view["counters"] if counter["name"] in ("marker", "initiative")]
    return tuple(shared), tuple(sorted(own))


def outcomes_of_turn(state):
    outcomes, seat = [], state.seat
    for move in state.moves():
        after = state.copy()
        after.play(move)
        assert after.seat != seat, "This early, a turn is one move."
        outcomes.append((move.action, *shared_and_own(after.view(seat))))
    return outcomes


def count_positions(start, turns):
    """The number of distinct positions after each turn.

    Every position lists its own moves, but views are slow. No unit can reach an enemy this early, so a move never
    touches the other player's coins, and positions that differ only in those share the views of what follows.
    """
    (shared, first), (_, second) = (shared_and_own(start.view(seat)) for seat in (1, 2))
    positions, counts = {(shared, first, second): (start, None)}, []
    for _ in range(turns):
        outcomes, following = {}, {}
        for (shared, mover, waiting), (before, last_move) in positions.items():
            state = before.copy()
            if last_move is not None:
                state.play(last_move)
            if (shared, mover) not in outcomes:
                outcomes[shared, mover] = outcomes_of_turn(state)
            for move, (action, now_shared, moved) in zip(state.moves(), outcomes[shared, mover], strict=True):
                assert move.action == action
                following[now_shared, waiting, moved] = state, move
        positions = following
        counts.append(len(positions))
    return counts


@pytest.mark.parametrize(
    ("position", "published"),
    [("first-round-a", [21, 504, 2664, 15318]), ("first-round-b", [12, 192, 1072, 6432])],
    ids=["WC-81", "WC-82"],
)
def test_the_first_four_turns_reach_the_published_numbers_of_positions(position, published):
    assert count_positions(shipped("war-chest").start(seed=1, position=position), 4) == published


# Secrets. Each test plays two games that differ in a secret, and compares all that a seat is given.


@pytest.fixture
def start(tmp_path):
    def start(ruleset, seats, **rest):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.yaml"
        position = {"phase": "spend_coins", **rest}
        for number, zones in enumerate(seats, 1):
            coins = {zone: text.split() for zone, text in zones.items()}
            army = {coin for held in coins.values() for coin in held} - {"royal"}
            position[f"seat {number}"] = coins | {"army": sorted(army)}
        path.write_text(yaml.safe_dump(position), encoding="utf-8")
        players = len(seats) if len(seats) > 2 else None
        return shipped(ruleset, players).start(seed=3, position=path, log=True)

    return start


def given_to(seat, state):
    """The sample is read through every seat's eyes, since a bot can do just that."""
    players = [zone["of"] for zone in state.view(seat)["zones"] if zone["name"] == "hand"]
    sample = state.sample(seat, seed=len(state.log(seat)))
    guesses = [
        labels(view, zone, view["seat"])
        for view in map(sample.view, players)
        for zone in ("hand", "extra_coin", "discards")
    ]
    return state.view(seat), state.log(seat), [str(move) for move in state.moves() if state.seat == seat], guesses


def play_alike(games, moves, unaware, aware):
    """Play each move in both games, or each of a pair in its own. Only the `aware` seats can tell them apart."""
    for move in moves:
        for state, text in zip(games, (move, move) if isinstance(move, str) else move, strict=True):
            state.play(text)
        for seat in unaware:
            assert given_to(seat, games[0]) == given_to(seat, games[1]), move
    for seat in aware:
        assert games[0].log(seat) != games[1].log(seat)


def guesses_at(state, seat, zone, holder):
    return {tuple(labels(state.sample(seat, seed=seed).view(holder), zone, holder)) for seed in range(30)}


def test_face_down_coins_stay_secret_through_every_action_and_a_refill(start):
    first = {"hand": "royal scout scout", "bag": "scout"}
    hands = [("knight archer royal", "pikeman"), ("pikeman knight archer", "royal")]
    games = [start("war-chest", [first, {"hand": hand, "bag": bag, "supply": "lancer"}]) for hand, bag in hands]
    moves = [
        "pass royal",
        ("claim_initiative royal", "claim_initiative pikeman"),
        "pass scout",
        ("recruit knight lancer", "recruit archer lancer"),
        "pass scout",
        ("pass archer", "pass knight"),
    ]
    play_alike(games, moves, unaware=[1], aware=[2])
    told = games[0].log(1)
    assert {"Seat 2: claim_initiative ?", "Seat 2: recruit ? lancer", "Seat 2: pass ?"} <= set(told)
    assert not re.search("knight|archer|pikeman", " ".join(told))
    assert labels(games[0].view(1), "hand", 2) == ["?"] * 3


def test_a_teammate_learns_no_more_than_an_opponent(start):
    hands = [("knight archer", "scout"), ("scout archer", "knight")]
    others = [{"hand": "royal"}] * 3
    games = [start("war-chest", [{"hand": hand, "bag": bag}, *others]) for hand, bag in hands]
    play_alike(games, [("pass knight", "pass scout")], unaware=[2, 3, 4], aware=[1])


def test_the_warrior_priests_coin_is_secret_if_it_is_spent_face_down(start):
    coins = [("warrior_priest archer", "knight"), ("warrior_priest knight", "archer")]
    games = [
        start(
            "war-chest",
            [{"hand": hand, "bag": bag}, {"hand": "royal"}],
            **{"g3.stack": ["warrior_priest"]},
        )
        for hand, bag in coins
    ]
    play_alike(games, ["control warrior_priest", ("pass knight", "pass archer")], unaware=[2], aware=[1])


def test_what_is_public_is_in_every_view_and_every_sample(start):
    seats = [{"hand": "knight archer", "bag": "royal scout", "supply": "lancer lancer", "box": "scout"}]
    state = start("war-chest", [*seats, {"hand": "royal"}])
    state.play("recruit knight lancer")
    view = state.view(2)
    assert labels(view, "discards", 1) == ["?", "lancer"]
    assert (labels(view, "hand", 1), labels(view, "bag", 1)) == (["?"], ["?", "?"])
    assert (labels(view, "supply", 1), labels(view, "box", 1)) == (["lancer"], ["scout"])
    assert labels(state.view(1), "discards", 1) == ["knight", "lancer"]
    unseen = ["archer", "knight", "royal", "scout"]
    assert guesses_at(state, 2, "discards", 1) == {tuple(sorted([coin, "lancer"])) for coin in unseen}
    assert guesses_at(state, 1, "discards", 1) == {("knight", "lancer")}


def test_a_player_can_work_out_their_own_bag_but_not_the_next_draw():
    state = shipped("war-chest").start(seed=2)
    view = state.view(1)
    coins = Counter(labels(view, "hand", 1) + labels(view, "bag", 1))
    assert coins.pop("royal") == 1
    assert list(coins.values()) == [2] * 4
    assert labels(view, "bag", 2) == ["?"] * 6
    drawn = set()
    for seed in range(8):
        sample = state.sample(1, seed=seed)
        for _ in range(6):
            sample.play(next(move for move in sample.moves() if move.action == "pass"))
        drawn.add(tuple(labels(sample.view(1), "hand", 1)))
    assert len(drawn) > 1


def spy_games(start, *coins):
    royal = {"hand": "royal"}
    return [
        start("war-chest-nobility", [royal, {"hand": hand, "bag": bag}, royal, royal], decrees=["spy"])
        for hand, bag in coins
    ]


def test_only_the_spy_sees_the_hand(start):
    games = spy_games(start, ("knight archer", "scout"), ("scout archer", "knight"))
    play_alike(games, ["proclaim spy"], unaware=[1, 3, 4], aware=[])
    play_alike(games, ["spy_on seat2", "throw_out archer"], unaware=[3, 4], aware=[1])


def test_the_spy_remembers_the_hand_but_sees_neither_the_new_coin_nor_what_is_spent_face_down(start):
    (state,) = spy_games(start, ("knight archer", "scout lancer"))
    state.play("proclaim spy")
    state.play("spy_on seat2")
    assert labels(state.view(1), "hand", 2) == ["archer", "knight"]
    assert guesses_at(state, 1, "hand", 2) == {("archer", "knight")}
    state.play("throw_out archer")
    assert labels(state.view(1), "hand", 2) == ["?", "knight"]
    assert guesses_at(state, 1, "hand", 2) == {("knight", "lancer"), ("knight", "scout")}
    (new_coin,) = set(labels(state.view(2), "hand", 2)) - {"knight"}
    play_alike([state, state.copy()], [("pass knight", f"pass {new_coin}")], unaware=[1, 3, 4], aware=[2])


# The files


def test_fixed_armies_are_refused_for_four_players():
    with pytest.raises(rulewright.RulesetError, match="for two players"):
        rulewright.load("war-chest", players=4, options={"armies": "crecy"})


def test_the_base_game_says_nothing_about_nobility():
    words = re.compile(r"nobility|decree|proclaim|\bseal|bannerman|bishop|\bearl\b|herald|NB-", re.IGNORECASE)
    files = list(BASE.rglob("*.yaml"))
    assert files
    assert [path.name for path in files if words.search(path.read_text(encoding="utf-8"))] == []


def test_a_new_unit_takes_under_30_lines():
    text = (BASE / "house-rules" / "halberdier" / "rules.yaml").read_text(encoding="utf-8")
    assert len(text.splitlines()) < 30


def test_every_rule_is_cited_by_a_scenario():
    cited = defaultdict(set)
    for path in (*BASE.glob("tests/*.yaml"), *NOBILITY.glob("tests/*.yaml")):
        for series, number in re.findall(r"\b(WC|NB|OP)-([0-9]+)", path.read_text(encoding="utf-8")):
            cited[series].add(int(number))
    table_talk = {46}
    assert cited == {"WC": set(range(1, 81)) - table_talk, "NB": set(range(1, 31)), "OP": set(range(1, 14))}
