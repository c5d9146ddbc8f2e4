"""Rulesets as PettingZoo environments."""

import copy
import logging
import pickle
import random
from functools import partial
from os.path import basename
from pathlib import Path

import pytest

import rulewright
from support import SHIPPED, shipped

pettingzoo_test = pytest.importorskip("pettingzoo.test")
np = pytest.importorskip("numpy")
rl = pytest.importorskip("rulewright.rl")

ODD = str(Path(__file__).with_name("odd-choices.yaml"))
MAIN_GAMES = ["noble-petition", "duel-of-nobles", "dueling-nobles", "coup-de-card", "war-chest"]
VARIED_GAMES = pytest.mark.parametrize("ruleset", [*MAIN_GAMES, "war-chest-nobility", "goofspiel", ODD], ids=basename)


def started(ruleset, seed=1, **settings):
    env = rl.GameEnv(shipped(ruleset), **settings)
    env.reset(seed=seed)
    return env


def allowed(env):
    return np.flatnonzero(env.observe(env.agent_selection)["action_mask"]).tolist()


def offered(env):
    return [env.action_names[action] for action in allowed(env)]


def take(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def seen(env, agent):
    numbers = env.observe(agent)["observation"].tolist()
    return {name: number for name, number in zip(env.observation_names, numbers, strict=True) if number}


def random_decisions(env, most, seed=1):
    """Plays on at random, pausing before each move."""
    choice = random.Random(seed).choice
    for _ in range(most):
        if (state := env.game_state).over:
            return
        yield state
        for action in env.actions_for(choice(state.moves())):
            env.step(action)


@pytest.mark.filterwarnings(
    "error",
    "ignore:Action mask numpy array is all zeros",  # as it is once a game is over
    "ignore:Observation space for each agent probably should be",  # what older versions say of any dict with a mask
    "ignore:Observation is not a NumPy array",
)
@pytest.mark.parametrize("ruleset", [*MAIN_GAMES, "tic-tac-toe", "hearts", ODD], ids=basename)
def test_it_passes_the_api_test_and_the_seed_test(ruleset):
    make = partial(rl.GameEnv, shipped(ruleset))
    pettingzoo_test.api_test(make(), num_cycles=60)
    pettingzoo_test.seed_test(make, num_cycles=25)


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_every_shipped_ruleset_gives_the_game_of_the_same_seed(ruleset):
    env, state, choice = started(ruleset, seed=5), shipped(ruleset).start(seed=5), random.Random(1).choice
    for _ in range(12):
        if not state.over:
            assert env.agent_selection == f"seat_{state.seat}"
            move = choice(state.moves())
            for action in env.actions_for(move):
                env.step(action)
            state.play(move)
    assert env.game_state.view(1) == state.view(1)
    assert env.observation_space("seat_1").contains(env.observe("seat_1"))


@VARIED_GAMES
def test_the_masks_lead_to_each_legal_move_in_exactly_one_way(ruleset):
    def ends(draft):
        return [draft.move] if draft.move is not None else [at for s in draft.options for at in ends(draft.after(s))]

    env = started(ruleset)
    for state in random_decisions(env, 100):
        assert sorted(ends(env._draft)) == list(range(len(state.moves())))


@VARIED_GAMES
def test_nothing_that_a_seat_is_given_depends_on_what_is_hidden_from_it(ruleset):
    env = started(ruleset)
    for number, state in enumerate(random_decisions(env, 40)):
        if number % 3 and ruleset != ODD:
            continue
        for seat, agent in enumerate(env.agents, 1):
            twin = copy.copy(env)
            twin._state = state.sample(seat, seed=number)
            twin._ask()
            for part, numbers in env.observe(agent).items():
                assert np.array_equal(twin.observe(agent)[part], numbers)
            if seat == state.seat:
                assert twin._draft.left == env._draft.left


def test_a_move_takes_one_step_for_each_choice_and_only_its_player_sees_them():
    env = started("noble-petition")
    take(env, "draw")
    agent, move = env.agent_selection, env.game_state.moves()[0]
    other = next(one for one in env.agents if one != agent)
    _, card, spot = str(move).split()
    assert [env.action_names[n] for n in env.actions_for(move)] == [f"place card={card}", f"place spot={spot}"]
    before = seen(env, other)
    take(env, f"place card={card}")
    assert (env.agent_selection, seen(env, agent)[f"steps place card={card}"]) == (agent, 1)
    assert seen(env, other) == before
    assert not env.observe(other)["action_mask"].any()
    with pytest.raises(rulewright.IllegalMove, match="steps taken so far"):
        env.actions_for(env.game_state.moves()[-1])
    take(env, f"place spot={spot}")
    assert seen(env, other)[f"pile({spot}) height {card}"] == 1


@pytest.mark.parametrize(
    ("move", "steps"),
    [
        ("wait", ["wait"]),
        ("bid 7", ["bid amount=7"]),
        ("bid -5", ["bid amount=?", "digit -"]),
        ("bid 150", ["bid amount=?", "digit 1", "end"]),
        ("bid 1500", ["bid amount=?", "digit 1", "digit 0"]),
        ("peek stack#3", ["peek tile=?", "digit 3"]),
        ("peek stack#10", ["peek tile=?", "digit 1", "digit 0"]),
        ("steal seat2.hand", ["steal tile=?"]),
        ("burn none", ["burn tiles=none"]),
        ("burn seat2.hand", ["burn tiles=?"]),
        ("pick none false", ["pick player=none", "pick loudly=false"]),
        ("scuff low@1#2", ["scuff tile=low", "in 1.spot", "digit 2"]),
    ],
)
def test_how_a_move_is_spelt(move, steps):
    env = started(ODD)
    assert [env.action_names[action] for action in env.actions_for(move)] == steps


def test_twins_are_told_apart_by_place_and_owner_and_waiting_rules_by_name():
    env = started(ODD)
    take(env, "scuff tile=low")
    assert offered(env) == ["in 1.spot", "in 2.spot"]
    take(env, "in 2.spot")
    assert offered(env) == ["of seat1", "of seat2"]
    take(env, "of seat2")
    assert offered(env) == ["resolve rule=first_echo", "resolve rule=second_echo"]
    take(env, "resolve rule=second_echo")
    assert seen(env, "seat_2").items() >= {"purse is": 301, "wear(tile low of 2) is": 1, "favourite is low": 1}.items()
    take(env, "haggle")
    assert (env.agent_selection, offered(env)) == ("seat_1", [f"price price={n}" for n in (200, 201, 202)])


def test_an_observation_holds_the_view_and_no_more():
    env = started(ODD)
    take(env, "scheme goal=3")
    first, second = seen(env, "seat_1"), seen(env, "seat_2")
    public = {
        "asked 2": 1,
        "phase play": 1,
        "turn": 2,
        "stack holds ?": 11,
        "spot(2) holds low": 2,
        "spot(2) owners 2": 1,
        "spot(2) face up low": 2,
        "load(tile low of 1) holds ?": 1,
        "throws is sum": 8,
        "throws is max": 6,
    }
    assert first.items() >= {**public, "seat 1": 1, "plan(1) is": 3, "plan(2) hidden": 1, "hand(2) holds ?": 1}.items()
    assert second.items() >= {**public, "seat 2": 1, "plan(1) hidden": 1, "hand(1) holds ?": 1}.items()
    assert "plan(1) is" not in second
    assert first["rolled(die cube) is"] in range(1, 7)


def test_each_agent_is_paid_its_payoff_at_the_end():
    env = started("leduc-poker")
    take(env, "raise", "raise", "fold")
    paid = {}
    for agent in env.agent_iter():
        paid[agent] = env.last()[1:]
        env.step(None)
    assert paid == {
        "seat_1": (-3, True, False, {"outcome": "win", "ending": "folded", "place": 2}),
        "seat_2": (3, True, False, {"outcome": "win", "ending": "folded", "place": 1}),
    }


def test_an_unfinished_game_is_truncated_and_pays_nothing():
    env = started(ODD)
    take(env, *["wait"] * 6)
    assert env.last()[1:4] == (0, False, True)


@pytest.mark.parametrize("action", [0, -1, 999, None, 1.0, "call"])
def test_an_action_outside_the_mask_is_refused_and_changes_nothing(action):
    env = started("leduc-poker")
    before = seen(env, "seat_1")
    with pytest.raises(rulewright.IllegalMove, match=r"The mask allows 1 \(call\), 2 \(raise\)\."):
        env.step(action)
    assert seen(env, "seat_1") == before


def test_resets_after_a_seed_give_new_games_that_follow_from_it():
    def deals(seed):
        env = started("hearts", seed)
        return [(env.reset(), seen(env, "seat_1"))[1] for _ in range(2)]

    first, second = deals(3)
    assert first != second
    assert deals(np.int64(3)) == [first, second] != deals(4)


def test_it_can_be_pickled_in_the_middle_of_a_move():
    env = started(ODD)
    take(env, "scuff tile=low")
    again = pickle.loads(pickle.dumps(env))
    assert (offered(again), seen(again, "seat_1")) == (offered(env), seen(env, "seat_1"))


def test_it_takes_what_load_takes_and_a_position(tmp_path):
    position = tmp_path / "start.yaml"
    position.write_text("seat 3: {hand: [QS]}", encoding="utf-8")
    env = rl.env("crazy-eights", ["queens-skip"], {"hand_size": 2}, 3, position=position, render_mode="ansi")
    env.reset(seed=1)
    assert seen(env, "seat_1")["hand(3) holds ?"] == 3
    assert "Seat 2 draws 2 cards" in env.render()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("ruleset", ["tic-tac-toe", "goofspiel", ODD], ids=basename)
def test_it_passes_the_render_test(ruleset, caplog):
    caplog.set_level(logging.INFO, "rulewright.rl")
    pettingzoo_test.render_test(partial(rl.env, ruleset))


def test_a_person_is_shown_each_public_line_once(caplog, capsys):
    caplog.set_level(logging.INFO, "rulewright.rl")
    env = started("tic-tac-toe", render_mode="human")
    for _ in range(2):
        caplog.clear()
        env.reset()
        take(env, "mark spot=b2", "mark spot=a1")
        assert env.render() is None
        assert len(caplog.messages) >= 2 and caplog.messages == env.game_state.log(1)
    assert capsys.readouterr().out == ""


def test_a_person_is_shown_no_hand(caplog):
    caplog.set_level(logging.INFO, "rulewright.rl")
    state = started("crazy-eights", render_mode="human").game_state
    hands = [zone for zone in state.view(1)["zones"] if zone["name"] == "hand" and zone["of"] == 1]
    held = {piece["label"] for piece in hands[0]["pieces"]}
    assert any(label in "\n".join(state.log(1)) for label in held)
    assert caplog.messages and not any(label in "\n".join(caplog.messages) for label in held)


def test_a_person_who_would_see_nothing_is_told_why(caplog):
    caplog.set_level(logging.WARNING, "rulewright.rl")
    with pytest.warns(UserWarning, match="logging.basicConfig"):
        started("tic-tac-toe", render_mode="human")


def test_the_wrapper_hands_on_every_name_in_the_manual():
    """PettingZoo's wrappers did not before 1.24.3."""
    env = rl.env("tic-tac-toe")
    assert "mark spot=b2" in env.action_names and "turn" in env.observation_names
    env.reset()
    assert len(env.game_state.moves()) == 9 and len(env.actions_for("mark b2")) == 1


def test_two_questions_with_one_name_have_steps_of_their_own(game_of):
    ask = "{ask: seat(1), choose: {amount: 1 to 2}}"
    env = rl.GameEnv(
        game_of(f"phases: {{play: {{do: [{ask}, {ask}, end over]}}}}\nendings: {{over: {{outcome: draw}}}}")
    )
    env.reset()
    take(env, "amount amount=2")
    assert offered(env) == ["amount#2 amount=1", "amount#2 amount=2"]


@pytest.mark.parametrize("use", [lambda env: env.game_state, lambda env: env.actions_for("mark a1")])
def test_use_before_reset_says_so(use):
    with pytest.raises(RuntimeError, match=r"Call reset\(\) first"):
        use(rl.env("tic-tac-toe"))


def test_bad_settings_are_reported_at_once():
    with pytest.raises(ValueError, match="no render mode 'rgb_array'"):
        started("hearts", render_mode="rgb_array")
    with pytest.raises(rulewright.RulesetError, match="no position `nowhere`"):
        rl.env("hearts", position="nowhere")
    with pytest.raises(ValueError, match="The agents are seat_1, seat_2"):
        started("hearts").observe("player_0")
