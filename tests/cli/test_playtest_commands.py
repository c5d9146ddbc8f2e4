"""`simulate`, `compare` and `sweep`, as a designer runs them."""

import csv
import json
import re
from html.parser import HTMLParser

import pytest
from lab.planted import FAILING, RACE, edited
from typer.testing import CliRunner

from rulewright_cli import output
from rulewright_cli.app import app
from rulewright_cli.report import of_comparison
from support import ROOT, write_ruleset


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ruleset(tmp_path, RACE, "2 to 3")

    def invoke(line, status=0, **environment):
        command, *rest = line.split()
        result = CliRunner().invoke(app, [command, "rules.yaml", *rest], catch_exceptions=False, env=environment)
        assert result.exit_code == status, result.output
        return result

    return invoke


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text += data


def test_the_json_has_the_fixed_keys_and_the_seats_set_the_number_of_players(run):
    line = "simulate --games 9 --seed 4 --seats greedy,random,random --json"
    results = json.loads(run(line).stdout)
    assert {"games", "seed", "draws", "losses", "unfinished", "errors", "endings", "findings"} <= set(results)
    assert [(seat["seat"], seat["player"]) for seat in results["seats"]] == [
        (1, "greedy"),
        (2, "random"),
        (3, "random"),
    ]
    assert set(results["seats"][0]) == {"seat", "player", "wins", "win_rate", "interval"}
    assert results["actions"]["dash"]["mean"] + results["actions"]["cash"]["mean"] == pytest.approx(12)
    assert "players" not in results
    assert run(line).stdout == run(line).stdout
    rotated = json.loads(run(f"{line} --rotate").stdout)
    for key in ("seats", "players"):
        assert [entry["player"] for entry in rotated[key]] == ["greedy", "random", "random"]


def test_a_seat_bears_a_players_name_only_if_that_player_keeps_it(run):
    line = "simulate --games 2 --jobs 1 --seats greedy,random"
    assert "Seat 1 (greedy)" in run(line).stdout
    assert "Seat 1 (" not in run(f"{line} --rotate").stdout


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize("command", ["simulate", "compare --set relic_cost=99", "sweep --vary relic_cost=0,99"])
def test_the_manual_names_every_key_of_the_json(run, tmp_path, command):
    write_ruleset(tmp_path, edited(("default: 0", "default: 9")))
    results = json.loads(run(f"{command} --games 30 --seed 1 --rotate --json").stdout)
    documented = set(re.findall(r"`(\w+)`", (ROOT / "docs/playtesting.md").read_text(encoding="utf-8")))
    assert keys_in(results) - documented == {"line", "dash", "cash", "lucky_six", "total", "all_spent"} | (
        {"relic_cost"} if "sweep" in command else set()
    )


def test_any_game_of_a_run_can_be_played_again_and_saved(run, tmp_path):
    common = "simulate --seed 4 --seats mcts:10,random --rotate"
    run(f"{common} --games 4 --jobs 1 --csv out/games.csv")
    with (tmp_path / "out/games.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 4
    for row in rows:
        again = json.loads(run(f"{common} --game {row['game']} --save {row['game']}.jsonl --json").stdout)
        assert again["seats"] == [row["seat_1"], row["seat_2"]]
        assert again["result"]["scores"] == {"1": int(row["score_1"]), "2": int(row["score_2"])}
    replayed = json.loads(CliRunner().invoke(app, ["replay", "4.jsonl", "--json"]).stdout)
    assert [step["move"] for step in replayed["moves"]] == again["moves"]


@pytest.mark.parametrize(
    "rules",
    [
        FAILING,
        RACE + "invariants:\n  modest: {that: seat(1).total != 12}\n",
        RACE + "  ratio: 1 / (seat(1).total - 12)\n",
        edited(("standing: player.total", "standing: 1 / (player.total - 12)")),
    ],
    ids=["rule", "invariant", "measure", "standing"],
)
def test_a_failure_is_counted_and_its_game_shows_it_again(run, tmp_path, rules):
    write_ruleset(tmp_path, rules)
    (finding,) = json.loads(run("simulate --games 40 --seed 1 --json", 1).stdout)["findings"]
    shown = run(f"simulate --seed 1 --game {finding['evidence']['game']}", 1)
    assert finding["evidence"]["problem"]["message"] in shown.stderr


def test_a_length_that_never_varies_is_said_once():
    shown = CliRunner().invoke(app, "simulate hearts --games 3 --seed 1 --jobs 1").stdout
    assert "Every game took " in shown and "median game" not in shown


def test_the_page_stands_alone_and_a_rulesets_text_stays_text(run, tmp_path):
    nasty = "<script>x</script> [red] `<b>`"
    path = write_ruleset(tmp_path, edited(("{per: player, is:", f"{{text: '{nasty}', per: player, is:")))
    path.write_text(path.read_text(encoding="utf-8").replace("Trial", "<img src=x>"), encoding="utf-8")
    shown = run("simulate --games 60 --seed 1 --set head_start=9 --report page.html").stdout
    page = Page(tmp_path / "page.html")
    assert nasty in shown
    assert "<script>x</script>" in page.text
    assert not {"script", "img", "b", "link"} & set(page.tags)
    assert page.tags.count("svg") == 6
    assert all(link.startswith("#") for link in page.links)
    assert page.text.index("Seat 1 is favoured") < page.text.index("Who wins")


@pytest.mark.parametrize("command", ["simulate", "sweep --vary head_start=0,1"])
def test_a_few_games_are_never_called_all_clear(run, tmp_path, command):
    shown = run(f"{command} --games 4 --seed 1 --jobs 1 --report page.html").stdout
    for text in (" ".join(shown.split()), Page(tmp_path / "page.html").text):
        assert "Nothing is amiss" not in text
        assert re.search(r"Open questions.*4 games are too few to rule out a seat .* games would tell", text, re.S)


def test_an_all_clear_says_how_closely_the_seats_are_known(run):
    shown = " ".join(run("simulate --games 500 --seed 1 --jobs 1").stdout.split())
    assert re.search(r"Nothing is amiss that these games can show\. .* good to 4\.\d points either way", shown)


def test_a_game_for_one_is_always_won_and_its_score_is_shown(run, tmp_path):
    write_ruleset(tmp_path, RACE, 1)
    line = "simulate --games 110 --seed 1 --jobs 1"
    (score,) = json.loads(run(f"{line} --json").stdout)["scores"]["seats"]
    shown = run(f"{line} --report page.html").stdout
    for text in (shown, Page(tmp_path / "page.html").text):
        assert "Always won" in text
        assert re.search(rf"Spread.*Seat 1 *{score['mean']:.1f}.*{score['standard_deviation']:.2f}", text, re.S)


def test_the_page_is_written_though_the_reader_of_the_results_has_left(run, tmp_path, monkeypatch):
    def leave(_):
        raise OSError("The pipe is closed.")

    monkeypatch.setattr(output, "say_json", leave)
    run("simulate --games 1 --json --report page.html", 1)
    assert "Who wins" in Page(tmp_path / "page.html").text


def test_compare_lays_the_change_on_one_ruleset_or_on_both_of_two(run, tmp_path):
    shown = run("compare --games 60 --seed 1 --set head_start=9 --report page.html").stdout
    assert "Seat 1 wins: up from" in shown
    assert "Seat 1 wins: up from" in Page(tmp_path / "page.html").text
    both = json.loads(run("compare rules.yaml --games 20 --set head_start=9 --json").stdout)
    assert both["base"] == both["changed"]


def test_sweep_takes_options_paths_and_the_number_of_players(run, tmp_path):
    path = "components.card.table.relic.cost"
    results = json.loads(run(f"sweep --vary head_start=0..99:99 --vary {path}=0,999 --games 20 --json").stdout)
    assert [list(point["values"].values()) for point in results["points"]] == [[0, 0], [0, 999], [99, 0], [99, 999]]
    assert [point["seats"][0]["wins"] == 20 for point in results["points"]] == [False, False, True, True]
    assert [point["choices"][2]["mean"] > 0 for point in results["points"]] == [True, False, True, False]
    shown = run("sweep --vary players=2..3 --games 5 --report page.html", COLUMNS="40").stdout
    assert max(map(len, shown.splitlines())) <= 40
    assert "Seat 3" in shown
    assert "svg" in Page(tmp_path / "page.html").tags


def test_sweep_gives_flags_as_flags_and_tells_a_measure_from_an_ending_of_its_name(run, tmp_path):
    write_ruleset(tmp_path, edited(("options:", "options:\n  fast: {default: true}")) + "  line: 7\n")
    line = "sweep --vary fast=true,false --games 2"
    assert [point["values"] for point in json.loads(run(f"{line} --json").stdout)["points"]] == [
        {"fast": True},
        {"fast": False},
    ]
    assert re.search(r"false .* 7\.00\n", run(line).stdout)


def test_tables_of_several_sizes_are_not_described_as_one_of_them(run):
    assert "Players: greedy in every seat." in run("sweep --vary players=2..3 --seats greedy --games 1").stdout


def test_the_rows_of_games_never_replace_the_rows_of_pieces(run, tmp_path):
    cards = "name,worth,cost\ncoin,2,0\n"
    (tmp_path / "cards.csv").write_text(cards, encoding="utf-8")
    write_ruleset(
        tmp_path, re.sub(r"table:\n(      .*\n)+", "csv: cards.csv\n", RACE).replace("copies: 3", "copies: 9")
    )
    assert "holds the game's pieces" in run("simulate --games 1 --csv cards.csv", 2).stderr
    assert (tmp_path / "cards.csv").read_text(encoding="utf-8") == cards


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("simulate --seats gredy,random", "Did you mean `greedy`?"),
        ("simulate --seats human,random", "use `play`"),
        ("simulate --seats random,", "a bot for each seat"),
        ("simulate --seats random,random --players 3", "the game has 3 seats"),
        ("simulate --seats mcts", "a bot for each seat, as in `mcts,mcts`"),
        ("simulate --games 0", "--games"),
        ("simulate --game 100", "write --games"),
        ("simulate --report page.pdf", ".html"),
        ("simulate --csv rules.yaml", "a file of its own"),
        ("compare", "a second ruleset"),
        ("sweep --vary head_start=3-8", "OPTION=3..8"),
        ("sweep --vary head_strat=1..2", "Did you mean `head_start`?"),
        ("sweep --vary head_start=1..999999999", "more than 400"),
        ("sweep --vary head_start=1..2 --set head_start=1", "both set and varied"),
    ],
)
def test_wrong_usage_says_what_to_do(run, line, words):
    assert words in run(line, 2).stderr


def test_only_a_run_of_random_players_suggests_better_ones(run):
    assert "Try `--seats greedy,greedy`." in " ".join(run("simulate --games 2 --jobs 1").stdout.split())
    assert "Try `--seats" not in " ".join(run("simulate --games 2 --jobs 1 --seats random,greedy").stdout.split())


def test_an_unclear_verdict_beside_an_interval_that_misses_zero_is_explained(run):
    results = json.loads(run("compare --set head_start=1 --games 4 --seed 1 --jobs 1 --json").stdout)
    for interval, verdict in (([0.01, 0.2], "can't tell*"), ([-0.01, 0.2], "can't tell")):
        results["differences"] = [results["differences"][0] | {"verdict": "unclear", "interval": interval}]
        (section,) = of_comparison.describe("one", "other", results).sections
        assert section.tables[0].rows[0][-1] == verdict
        assert ("number of figures tested" in section.text) == verdict.endswith("*")
