"""What `show` prints plays the same as the rules that it was given."""

import json
import random

import pytest
from source.sample import GAME, edited, house_rule, only_problem, rules_of, write
from typer.testing import CliRunner

import rulewright
from rulewright.runtime.interface import checked_of
from rulewright.source import catalog
from rulewright_cli.app import app
from support import random_play

BUNDLED = [entry.id for entry in catalog.listing() if entry.origin == "bundled"]


def shown(folder, *arguments):
    result = CliRunner().invoke(app, ["show", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return write(folder / "shown" / "rules.yaml", result.stdout)


def printed_values(row):
    """Steps are left out, as they hold their places in a file."""
    return [value for value in row.values.values() if isinstance(value, int | str | list | None)]


def behaviour(game):
    """What is printed on the pieces, the order of rules, and all that a seeded game offers and shows."""
    ruleset = checked_of(game).ruleset
    rows = {
        (component.name, row.name): (row.copies, row.text, row.symbol, row.ink, printed_values(row))
        for component in ruleset.components.values()
        for row in component.rows.values()
    }
    state = game.start(seed=5)
    offers = [[str(move) for move in state.moves()] for _ in random_play(state, 5, most=25)]
    return list(rows.items()), list(ruleset.rules), list(ruleset.actions), offers, state.view(1)


@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_ruleset_and_house_rule(tmp_path, name):
    assert behaviour(rulewright.load(shown(tmp_path, name))) == behaviour(rulewright.load(name))


def awkward(folder, chooser):
    """A game and a house rule in which much depends on the file that each part is in."""

    def some(*lines):
        return [line for line in lines if chooser.random() < 0.6]

    def brings(name):
        rule = f"{{after: take, do: total = total * 2 + {chooser.randint(1, 9)} - total / 3 * 6}}"
        return f"rules: {{{name}: {rule}}}, actions: {{use_{name}: {{groups: moves}}}}"

    by_value = some("value: {1: {points: 7}}", "rank: {A: {value: 14}, K: {copies: 2}}", "suit: {hearts: {value: 0}}")
    rows = some("AS: {value: 3}", f"2C: {{{brings('two')}}}", f"KD: {{{brings('king')}}}")
    values = f"rows_with: {{{', '.join(by_value)}}}, table: {{{', '.join(rows)}}}"
    card = f"{{from: standard-deck, fields: {{points: number}}, {values}}}"
    start, end = GAME.index("  card:"), GAME.index("zones:")
    text = f"{GAME[:start]}  card: {card}\n{GAME[end:]}counters: {{total: }}\ngroups: {{moves: }}\n"
    game = write(
        folder / "game" / "rules.yaml",
        text.replace("[take]", "[take, moves]").replace("  take:\n", "  rest: {groups: moves}\n  take:\n"),
    )
    added = some(
        "rules.late: {after: take, do: total += 1}",
        "actions.wait: {groups: moves}",
        "components.card.table.AC.rules.ace: {after: take, do: total = 0 - total}",
        f"components.card.table.joker: {{rank: joker, {brings('wild')}}}",
    )
    return game, house_rule(folder, "extra", "add:\n" + "".join(f"  {line}\n" for line in added))


@pytest.mark.parametrize("seed", range(12))
def test_rules_whose_meaning_goes_by_their_origin(tmp_path, seed):
    game, extra = awkward(tmp_path, random.Random(seed))
    settings = {"components.card.table.AH.value": "1", "hand_size": "4"} if seed % 2 else {}
    flags = [word for name, value in settings.items() for word in ("--set", f"{name}={value}")]
    printed = shown(tmp_path, game, "--with", extra, *flags)
    assert behaviour(rulewright.load(printed)) == behaviour(rulewright.load(game, [extra], settings))


def test_a_slip_in_rows_with_is_not_tidied_away(game, tmp_path):
    write(game / "rules.yaml", edited("    table:", "    rows_with: {cost: {9: {copies: 2}}}\n    table:"))
    with pytest.raises(rulewright.RulesetError, match="`9`"):
        rulewright.load(shown(tmp_path, game))


def test_what_a_house_rule_has_emptied(game, tmp_path):
    write(game / "rules.yaml", edited("turns: forever", "turns: {each: 2}"))
    printed = shown(tmp_path, game, "--with", house_rule(tmp_path, "long", "remove: phases.main.turns.each"))
    assert rules_of(printed)["phases"]["main"]["turns"] == {}


def test_any_text_comes_back_as_it_was(game, tmp_path):
    signs = [
        *"\u2028\u2029\x85\u202e\u2066\u200f\ufeff\xa0\u3000\x1b\0\n\r\t\\\"'#:-,[]{}()?!&*|>%@` aé🎲",
        "\\u",
        "---",
    ]
    chooser = random.Random(1)
    texts = ["".join(chooser.choices(signs, k=chooser.randint(1, 5))) for _ in range(600)]
    rulings = {f"r{at}": text for at, text in enumerate(texts)}
    words = {f"w{at}": [text, "b"] for at, text in enumerate(texts)}
    write(game / "rules.yaml", f"{GAME}rulings: {json.dumps(rulings)}\nwords: {json.dumps(words)}\n")
    assert rules_of(shown(tmp_path, game)) == rules_of(game)


def test_a_line_separator_in_a_files_name(tmp_path):
    game = write(tmp_path / "one\u2028 two: 3.yaml", GAME)
    assert rules_of(shown(tmp_path, game)) == rules_of(game)


def test_an_emoji_as_json_writes_it(game):
    pair = "\\ud83d\\uDE00"
    texts = f'rulings: {{a: "{pair}{pair}!", b: \'{pair}\', c: "\\\\ud83d", d: {pair}}}\n'
    write(game / "rules.yaml", GAME + texts)
    assert rules_of(game)["rulings"] == {"a": "😀😀!", "b": pair, "c": "\\ud83d", "d": pair}
    problem = only_problem(write(game / "rules.yaml", f'{GAME}rulings: {{a: "{pair}", b: [x]}}\n'))
    assert problem.span.text == "[x]"


def test_half_of_an_emoji(game):
    assert "other half" in only_problem(write(game / "rules.yaml", f'{GAME}text: "\\ud83d!"\n')).message


def test_a_line_separator_in_a_setting(game):
    assert rules_of(game, **{"rules.second.text": "Once\u2028more"})["rules"]["second"]["text"] == "Once\nmore"
