"""What Noble Petition's scenarios can't show: its starting position and its persona."""

from rulewright.bots import make_bot
from support import shipped

RED_FACES = {"JH", "QH", "KH", "JD", "QD", "KD"}
LOW_BLACKS = {"2C", "3C", "4C", "2S", "3S", "4S"}


def zones(state, seat, name):
    return [zone["pieces"] for zone in state.view(seat)["zones"] if zone["name"] == name]


def test_the_unfair_deal_fixes_six_cards_a_hand_and_leaves_the_rest_to_chance():
    extras, starters = set(), set()
    for seed in range(20):
        state = shipped("noble-petition").start(seed=seed, position="unfair-deal")
        for seat, fixed in ((1, RED_FACES), (2, LOW_BLACKS)):
            hand = [piece["label"] for piece in zones(state, seat, "hand")[seat - 1]]
            [extra] = [label for label in hand if label not in fixed]
            assert len(hand) == 7
            extras.add(extra)
        tops = [pile[-1]["fields"]["colour"] for pile in zones(state, 1, "pile")]
        assert tops.count("red") + tops.count("black") == 5
        assert state.seat == (1 if tops.count("red") >= 3 else 2)
        starters.add(state.seat)
    assert len(extras) > 15
    assert starters == {1, 2}


def test_the_eager_persona_draws_only_when_it_cannot_play():
    game = shipped("noble-petition")
    bot, chances = make_bot("eager", game, seed=1), 0
    for seed in range(10):
        state = game.start(seed=seed)
        while not state.over:
            move = bot.choose(state)
            if any(legal.action == "play" for legal in state.moves()):
                chances += 1
                assert move.action == "play"
            state.play(move)
    assert chances > 50
