"""Costs and stocks as one value."""

import pytest

import rulewright
from support import play, said, texts, write_ruleset

TABLE = """
words: {resource: [wood, iron_ore, brick, gold]}
options:
  grant: {default: 1 gold}
  toll: {default: 2}
components:
  card:
    fields: {cost: goods of resource, bonus: resource, ways: list of goods of resource}
    table:
      hut:
        cost: COST
        bonus: wood
        ways: 2 wood or 1 brick, 1 gold
      mill: {cost: {brick: 2, wood: 1}}
zones:
  built: {holds: card, starts_with: every card}
counters:
  stock:
    per: player
    start: 3 wood, 1 brick
  favourite: {start: brick}
phases:
  go: {turns: forever, offer: act}
actions:
  act:
    ACTION
endings:
  over: {when: false, outcome: draw}
"""


def game(tmp_path, action="{}", cost="1 wood", **keys):
    text = TABLE.replace("ACTION", action.replace("\n", "\n    ")).replace("COST", cost)
    return rulewright.load(write_ruleset(tmp_path, text), **keys)


def value(tmp_path, expression, **keys):
    state = game(tmp_path, f"do:\n  - say: ${{{expression}}}", **keys).start(seed=1, log=True)
    return said(play(state, "act"))[0]


def complaint(tmp_path, **keys):
    with pytest.raises(rulewright.RulesetError) as error:
        game(tmp_path, **keys)
    (problem,) = (one for one in error.value.problems if one.severity == "error")
    return f"{problem.message} {problem.hint}"


VALUES = {
    "me.stock": "3 wood, 1 brick",
    "2 brick, 1 wood": "1 wood, 2 brick",
    "me.stock + 1 gold, 1 wood": "4 wood, 1 brick, 1 gold",
    "gold + me.stock + [brick, wood]": "4 wood, 2 brick, 1 gold",
    "gold + wood": "1 wood, 1 gold",
    "mill.cost - me.stock": "1 brick",
    "mill.cost - built.bonus": "2 brick",
    "me.stock - me.stock": "nothing",
    "min(me.stock, mill.cost)": "1 wood, 1 brick",
    "toll * favourite": "2 brick",
    "4 favourite": "4 brick",
    "me.stock * 2": "6 wood, 2 brick",
    "built.cost": "2 wood, 2 brick",
    "sum(card.cost for card in built)": "2 wood, 2 brick",
    "[hut.cost <= me.stock, mill.cost <= me.stock, me.stock >= 3 wood, gold <= me.stock]": "true, false, true, false",
    "[me.stock == [brick, wood, wood, wood], me.stock == [], me.stock != 3 wood]": "true, false, true",
    "[me.stock.wood, count(me.stock, favourite), count(me.stock), me.stock.gold]": "3, 1, 4, 0",
    "players.stock.wood": "6",
    "me.stock where it != wood": "1 brick",
    "2 of me.stock": "[2 wood], [1 wood, 1 brick]",
    "0 to 1 of me.stock": "[], [1 wood], [1 brick]",
    "mixes(2, [gold, wood])": "[2 wood], [1 wood, 1 gold], [2 gold]",
    "hut.ways": "[2 wood], [1 brick, 1 gold]",
    "[gold, wood] if toll > count(built) else me.stock": "3 wood, 1 brick",
    "[gold, wood] if toll == count(built) else me.stock": "1 wood, 1 gold",
    "grant": "1 gold",
}


def test_what_is_worked_out(tmp_path):
    lines = "".join(f"\n  - say: ${{{expression}}}" for expression in VALUES)
    state = play(game(tmp_path, f"do:{lines}").start(seed=1, log=True), "act")
    assert dict(zip(VALUES, said(state), strict=True)) == VALUES


@pytest.mark.parametrize(
    "typed",
    [
        "2 brick, 1 iron_ore",
        "1 Iron Ore and 2 bricks",
        "2x brick; iron ore",
        "brick x2 + iron_ore",
        "2 brick 1 iron_ore",
        "[brick, iron_ore, brick]",
        "{iron_ore: 1, brick: toll}",
        "toll * brick + iron_ore",
    ],
)
def test_the_ways_to_type_a_cost(tmp_path, typed):
    assert value(tmp_path, "hut.cost", cost=typed) == "1 iron_ore, 2 brick"


def test_a_start_and_a_default_may_be_written_with_keys(game_of):
    rules = """
        words: {resource: [wood, ore]}
        options: {grant: {default: {ore: 2, wood: count(players) + 1}}}
        counters: {stock: {per: player, start: {wood: 1, ore: 3}}}
        phases: {go: {turns: forever, offer: act}}
        actions: {act: {do: {say: '${me.stock}|${grant}'}}}
        endings: {over: {when: false, outcome: draw}}
        """
    loaded = game_of(rules)
    assert said(play(loaded.start(seed=1, log=True), "act")) == ["1 wood, 3 ore|3 wood, 2 ore"]
    with pytest.raises(rulewright.RulesetError, match="A value is needed here, not keys"):
        game_of(rules.replace("{wood: 1, ore: 3}", "{type: number}").replace("{ore: 2, wood: count(players) + 1}", "2"))


def test_a_cost_in_a_spreadsheet(tmp_path):
    (tmp_path / "cards.csv").write_text('name,cost,ways\nfort,"1 wood, 3 gold",1 wood / 2 gold\nwell,free,\n', "utf-8")
    text = TABLE.replace("    table:", "    csv: cards.csv\n    table:").replace("COST", "wood")
    text = text.replace("ACTION", "do: {say: '${fort.cost}|${fort.ways}|${well.cost}'}")
    state = play(rulewright.load(write_ruleset(tmp_path, text)).start(seed=1, log=True), "act")
    assert said(state) == ["1 wood, 3 gold|[1 wood], [2 gold]|nothing"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"cost": "2 wod"}, "Did you mean `wood`?"),
        ({"cost": "3"}, "Write `3 wood`"),
        ({"cost": "1 wood or 1 gold"}, "list of goods of resource"),
        ({"cost": "999999999 wood"}, "limit of 20,000"),
        ({"action": "do: me.stock += {wood: 1}"}, "Write them as `1 wood, 3 ore`"),
        ({"action": "do:\n  - me.stock += {wood: 1}"}, "Write them as `1 wood, 3 ore`"),
        ({"action": "requires: {dear: toll > abs(me.stock)}"}, "use the type `goods of resource`"),
        ({"action": "do: me.stock += 2 wod"}, "Did you mean `wood`?"),
        ({"action": "do: me.stock += 2"}, "as in `2 wood`"),
        ({"action": "do: me.stock.wood += 2"}, "`me.stock += 1 wood`"),
        ({"action": "requires: {poor: me.stock < hut.cost}"}, "`not hut.cost <= me.stock`"),
        ({"action": "requires: {rich: me.stock.wod > 1}"}, "Did you mean `wood`?"),
    ],
)
def test_a_mistake_is_explained(tmp_path, keys, words):
    assert words in complaint(tmp_path, **keys)


def test_goods_are_chosen_and_paid(tmp_path):
    action = "choose: {given: 2 of me.stock}\ndo: [me.stock -= given, opponent.stock += given]"
    state = game(tmp_path, action).start(seed=1, log=True)
    assert texts(state) == ["act wood wood", "act wood brick"]
    assert texts(play(state, "act brick wood")) == ["act wood wood", "act wood brick", "act brick brick"]
    assert texts(play(state.copy(), "act 2 Brick"))[-1] == "act brick brick"
    assert "Seat 2's stock: 4 wood, 2 brick." in state.log(1)


def test_paying_what_is_not_there_is_a_fault(tmp_path):
    state = game(tmp_path, "do: me.stock -= mill.cost").start(seed=1)
    with pytest.raises(rulewright.RuleError, match="1 short"):
        state.play("act")


@pytest.mark.parametrize("given", ["2 brick, wood", {"brick": 2, "wood": 1}, ["brick", "wood", "brick"]])
def test_an_option_can_be_goods(tmp_path, given):
    assert value(tmp_path, "grant", options={"grant": given}) == "1 wood, 2 brick"
