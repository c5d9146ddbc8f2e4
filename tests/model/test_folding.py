"""What is worked out before play is bounded for the whole ruleset, and the rest is left to play."""

import pytest

from rulewright.model import ir
from rulewright.model.check import check
from rulewright.model.reach import all_roots
from rulewright.problems import Problems, RulesetError
from rulewright.source import assemble
from support import write_ruleset

ENDING = "endings:\n  done: {outcome: draw}\n"


def checked(folder, text):
    problems = Problems()
    return check(assemble(write_ruleset(folder, text + ENDING), problems).document, problems)[0]


def in_steps(*steps):
    return "counters:\n  total: {start: 1}\nphases:\n  sums:\n    do:\n" + "".join(f"      - {s}\n" for s in steps)


def items_held(ruleset):
    """In all of the constants and tables, counting once what they share."""
    parts = list(ir.walk(*all_roots(ruleset)))
    lists = [part.value for part in parts if isinstance(part, ir.Const) and isinstance(part.value, list)]
    lists += [part.table for part in parts if isinstance(part, ir.Lookup)]
    return sum(
        len(ones) + sum(len(one) for one in ones if type(one) is list) for ones in {id(x): x for x in lists}.values()
    )


@pytest.mark.parametrize(
    "value",
    [
        "count(item(2 of (1 to 440), total))",
        "item(1 to 20000, total)",
        "item(reversed(sorted(1 to 9000) + (1 to 9000)), total)",
    ],
)
def test_many_big_constants_are_left_to_play(tmp_path, value):
    ruleset = checked(tmp_path, in_steps(*[f"total = {value}"] * 200, "total = 2 + 3 * 4"))
    assert items_held(ruleset) <= 500_000
    assert ruleset.phases["sums"].steps[-1].value.value == 14


def test_what_is_left_to_play_comes_out_the_same(game_of):
    steps = ["total += item(1 to 20000, 2 + total - total)"] * 30 + ["say: ${total}", "end done"]
    state = game_of(in_steps(*steps) + ENDING).start(seed=1)
    assert [counter["value"] for counter in state.view(1)["counters"] if counter["name"] == "total"] == [61]


def test_the_uses_of_a_long_table_share_it(tmp_path):
    pieces = (
        "components:\n  coin: {copies: 5000}\n"
        "zones:\n  bank: {holds: coin, starts_with: every coin}\n  purse: {holds: coin, per: player}\n"
    )
    ruleset = checked(tmp_path, pieces + in_steps(*["total = item(every coin, total).holder.number"] * 200))
    assert items_held(ruleset) < 20_000


DOUBLED = "  o0: {default: 1 to 100}\n" + "".join(f"  o{n + 1}: {{default: '[o{n}, o{n}]'}}\n" for n in range(40))
SETS = "".join(f"  o{n}: {{default: 2 of (1 to 440)}}\n" for n in range(200))
SEARCHES = "".join(f"  o{n}: {{default: count((1 to 5000) where it in (1 to 5000))}}\n" for n in range(200))


@pytest.mark.parametrize("options", [DOUBLED, SETS, SEARCHES], ids=["shared lists", "memory", "time"])
def test_what_must_be_known_before_play_has_a_limit_in_all(tmp_path, options):
    with pytest.raises(RulesetError) as caught:
        checked(tmp_path, f"options:\n{options}" + in_steps("end done"))
    (problem,) = caught.value.problems
    assert problem.code == "limit"
    assert "too much to work out" in problem.message


def test_each_row_of_a_big_table_can_look_into_a_long_list(tmp_path):
    rules = (
        "options:\n  curve: {default: 1 to 20000}\n"
        "components:\n  card:\n    product: {rank: 1 to 900}\n"
        "    fields:\n      rank: number\n"
        "      cost: {type: number, default: 'item(curve, 7) + count(curve) * first(curve)'}\n"
        "zones:\n  deck: {holds: card, starts_with: every card}\n"
    )
    ruleset = checked(tmp_path, rules + in_steps("end done"))
    assert set(ruleset.components["card"].fields["cost"].values) == {20007}
