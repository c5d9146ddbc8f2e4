"""The games of an experiment differ in just the one thing."""

from collections import Counter

import pytest

import rulewright
from benchmarks.flaws import Case, cards, wares
from rulewright.lab.figures import MoveElement
from rulewright.lab.playtesting.costs import cost_field, costs_of, footprint
from rulewright.lab.playtesting.experiments import ActionTrial, DuplicateDeal, Exchange, MirroredOrders
from rulewright.lab.playtesting.games import FORCED_TIMES, Fixture, GameRunner, GameUnderWay, GameWatch
from rulewright.lab.playtesting.lineups import deck_lineups, lineup_of
from rulewright.lab.playtesting.policies import Leaning, Order, Policy, Selection
from rulewright.lab.playtesting.survey import Route, Survey
from rulewright.runtime.imagined import imagined_in_python
from rulewright.runtime.inference.dealing import deal, dealer_of
from rulewright.runtime.interface import checked_of
from rulewright.runtime.plain_pools import PlainPools
from support import shipped

OWN_DECKS = Case("", "salon", cards([4] * 18, 2))


def runner_of(game):
    lineup = lineup_of(game)
    return GameRunner(lineup, Survey([lineup], lambda: None).watch)


@pytest.fixture(scope="module")
def fashion(tmp_path_factory):
    return runner_of(Case("", "fashion", cards(range(12))).load(tmp_path_factory.mktemp("fashion")))


def draws(runner, notes):
    """Each seat's rows, in the order in which they came."""
    rows, found = runner.elements.rows, [[], []]
    for drawing in runner.play(notes.fixture, notes.picks, in_full=True).luck.drawings:
        found[drawing.player] += (rows[piece].name for piece in drawing.pieces)
    return found


def moves(runner, notes, side):
    game, made = GameUnderWay(runner, notes.fixture, False), []
    game.on_move = lambda s, move: made.append(runner.reader.action_of(move))
    game.play(notes.picks)
    return made[side::2]


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        (Case("", "fashion", cards(range(12))), [(Route.DRAWN, "card")]),  # and not the crown, which the leader gets
        (Case("", "bazaar", wares(9, 2)), [(Route.TAKEN, "ware")]),
        (Case("", "muster", cards([3] * 6)), [(Route.USED, "unit")]),
        (OWN_DECKS, [(Route.DRAWN, "card")]),
        (Case("", "banquet", cards(range(12), 2), players=3), [(Route.TAKEN, "card")]),  # though they are dealt first
        (Case("", "clans"), [(Route.DRAWN, "clan")]),
        (Case("", "barracks", wares(6, 1)), [(Route.TAKEN, "unit")]),  # and not the ground, which keeps changing
        (Case("", "harvest"), []),
    ],
    ids=lambda value: getattr(value, "game", ""),
)
def test_the_survey_finds_how_players_come_by_their_pieces(tmp_path, case, expected):
    assert [group[:2] for group in Survey([lineup_of(case.load(tmp_path))], lambda: None).groups] == expected


@pytest.mark.parametrize(("name", "infers"), [("kite-festival", True), ("noble-petition", False)])
def test_players_infer_only_where_there_is_something_to_infer(name, infers):
    assert Survey([lineup_of(shipped(name))], lambda: None).watch.infers is infers


def test_plain_pools_deal_all_that_is_hidden_and_nothing_else(fashion):
    s = GameUnderWay(fashion, Fixture(0, 1, ("random", "random")), False).s
    fashion.engine.witnessed.apply(s, None, fashion.engine.forward_model())
    zones = {zone.name: zone for zone in fashion.lineup.ruleset.zones}
    own, other = zones["hand"].slots
    dealer, streams = dealer_of(PlainPools(fashion.engine, s, 0).deals([1], 1)), [1]
    met, game = Counter(), imagined_in_python(fashion.engine)
    for _ in range(450):
        deal(world := [], game, dealer, streams)
        assert world[own] == s[own] and len(world[other]) == 2
        met.update(world[other])
    assert sorted(met) == sorted(s[other] + s[zones["deck"].base]) and 65 < min(met.values()) < max(met.values()) < 135


def test_a_twin_has_two_cards_exchanged_and_no_other(fashion):
    base = fashion.play(Fixture(0, 5, ("greedy",) * 2), in_full=True).notes
    before = draws(fashion, base)
    again, twin = Exchange(0, 5, "greedy", base.picks, MoveElement("card", before[0][3])).run(fashion)
    (_, lost), (_, got) = twin.surplus
    assert (again.picks, again.winners, lost.name) == (base.picks, base.winners, before[0][3])
    swap = {lost.name: got.name, got.name: lost.name}
    assert draws(fashion, twin) == [[swap.get(row, row) for row in hand] for hand in before] != before


def test_what_a_side_draws_is_what_it_could_expect_on_the_whole(fashion):
    games = [fashion.play(Fixture(0, seed, ("random",) * 2), in_full=True).notes for seed in range(100)]
    surpluses = [game.surplus.get((0, MoveElement("card", "c11")), 0) for game in games]
    assert min(surpluses) < -0.3 and max(surpluses) > 0.5 and abs(sum(surpluses)) < 15


def test_a_duplicate_deal_passes_the_hands_on(fashion):
    first, second = (draws(fashion, notes) for notes in DuplicateDeal(0, 3, "random").run(fashion))
    assert [hand[:2] for hand in second] == [hand[:2] for hand in reversed(first)]
    assert [hand[2:] for hand in second] == [hand[2:] for hand in first]


def test_and_the_order_of_decks_that_are_alike(tmp_path):
    OWN_DECKS.load(tmp_path)
    runner = runner_of(rulewright.load(tmp_path / "salon.yaml", decks="north"))
    first, second = (draws(runner, notes) for notes in DuplicateDeal(0, 3, "random").run(runner))
    assert second == first[::-1] != first


def test_an_action_is_forbidden_to_one_side_and_forced_on_it(tmp_path):
    runner = runner_of(Case("", "harvest", options={"farming_fine": 9}).load(tmp_path))
    free, forbidden, _ = ActionTrial(0, 1, "greedy", 1, Selection("fish")).run(runner)
    assert "fish" in moves(runner, free, 1) and "fish" not in moves(runner, forbidden, 1)
    assert "fish" in moves(runner, forbidden, 0)
    forced, _ = MirroredOrders(0, 1, "greedy", (Order(0, Selection("farm"), True),)).run(runner)
    assert [move == "farm" for move in moves(runner, forced, 0)] == [at < FORCED_TIMES for at in range(6)]


def test_a_policy_goes_by_the_faces_that_it_sees_and_no_others(game_of):
    text = """
    components: {card: {fields: {worth: number}, table: {low: {worth: 1, copies: 5}, high: {worth: 9}}}}
    zones: {row: {holds: card, seen_by: SIGHT, starts_with: every card}}
    counters: {points: {per: player}}
    phases: {deal: {do: shuffle row}, main: {turns: {each: 1}, offer: take}, finish: {do: end best}}
    actions: {take: {choose: {card: row}, do: me.points += card.worth}}
    endings: {best: {highest: player.points}}
    """
    policy = Policy((Selection("take", "card", "high"),), Leaning("take", "card", "worth", 1))
    scores = {}
    for sight in ("everyone", "nobody"):
        runner = GameRunner(lineup_of(game_of(text.replace("SIGHT", sight))), GameWatch())
        scores[sight] = {runner.play(Fixture(0, seed, (policy, "random"))).notes.score for seed in range(20)}
    assert scores == {"everyone": {9}, "nobody": {1, 9}}


def test_tables_that_share_one_compiled_game_play_as_their_own_would():
    game = shipped("card-duel")
    seated = deck_lineups(game, ["barrow", "pack"])
    assert [(lineup.decks, lineup.game) for lineup, _ in seated] == [
        (("barrow", "pack"), game),
        (("pack", "barrow"), game),
    ]
    shared, own = (GameRunner(one, GameWatch()) for one in (seated[0][0], lineup_of(seated[0][1])))
    for seed in range(3):
        first, second = (runner.play(Fixture(0, seed, ("random",) * 2)).notes for runner in (shared, own))
        assert (first.picks, first.used, first.winners) == (second.picks, second.used, second.winners)


def test_a_cost_is_known_by_its_name_or_by_its_being_paid(tmp_path):
    ruleset = checked_of(Case("", "bazaar", wares(6, 2)).load(tmp_path)).ruleset
    ware = ruleset.components["ware"]
    assert list(costs_of(ware, cost_field(ruleset, ware)).values()) == [1, 1, 1, 2, 2, 2]
    assert footprint(ruleset, ruleset.actions["buy"]) == {"purse", "points", "bought"}
    ruleset = checked_of(shipped("glassworks")).ruleset
    work = ruleset.components["work"]
    assert costs_of(work, cost_field(ruleset, work))["Sieve"] == 3
