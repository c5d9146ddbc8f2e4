"""`rulewright review`, on small games whose true chances are known."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import rulewright
from rulewright.records import Match, read_record
from rulewright.records.record import PlayerNote
from rulewright.session import HotSeat, Session
from rulewright_cli.app import app
from rulewright_cli.typed_requests import answer
from support import write_ruleset

# Whoever leaves a multiple of three wins.
NIM = """
counters:
  heap: {start: 7}
phases:
  game: {turns: forever, offer: take}
actions:
  take:
    choose: {amount: 1 to 2}
    requires: {left: amount <= heap}
    do: heap -= amount
endings:
  last: {when: heap == 0, winners: me}
"""
# Seat 1 wins with the one ace of four, whether it is on top or not.
DRAW = """
components:
  card: {fields: {wins: flag}, table: {ace: {wins: true}, blank: {copies: 3}}}
zones:
  deck: {holds: card, seen_by: nobody, starts_with: every card}
  shown: {holds: card}
phases:
  deal: {do: shuffle deck}
  game: {turns: {each: 1}, offer: flip}
  finish: {do: end told}
actions:
  flip:
    do: [{if: me == seat(1), then: draw 1 from deck to shown}]
endings:
  told: {winners: seat(1) if shown.top.wins else seat(2)}
"""
# Investing pays, and only who has invested twice may feast.
SAVING = """
counters:
  gold: {per: player}
  shares: {per: player}
phases:
  game: {turns: {each: 4}, offer: [beg, invest, feast]}
  finish: {do: end rich}
actions:
  beg: {do: me.gold += 1}
  invest: {do: [me.gold += 3, me.shares += 1]}
  feast: {requires: {able: me.shares >= 2}, do: me.gold += 20}
endings:
  rich: {highest: player.gold}
standing: player.gold
"""
PENNIES = """
counters:
  side: {per: player}
phases:
  game:
    do: [{ask: players, together: true, offer: show}, end told]
actions:
  show: {choose: {number: 1 to 2}, do: me.side = number}
endings:
  told: {winners: seat(1) if same(players.side) else seat(2)}
"""


@pytest.fixture(autouse=True)
def _here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(text, moves, name="game.jsonl", seats=("human", "human"), seconds=(), seed=1):
    match = Match.begin(rulewright.load(write_ruleset(Path.cwd(), text)), seed)
    match.save_to(Path(name), seats)
    for at, move in enumerate(moves):
        match.play(move, seconds=seconds[at] if seconds else None)
    return match


def run(*arguments):
    return CliRunner().invoke(app, ["review", *arguments], catch_exceptions=False)


def reviewed(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def first_seats(game):
    return [moment["seats"][0] for moment in game["chances"]]


def test_a_mistake_is_found_with_the_better_move_on_both_back_ends(monkeypatch):
    saved(NIM, ["take 1", "take 1", "take 1", "take 1", "take 2", "take 1"])
    results = reviewed("game.jsonl")
    (game,) = results["games"]
    assert first_seats(game) == [1, 1, 1, 0, 0, 0, 0] and all(moment["certain"] for moment in game["chances"])
    (point,) = game["turning_points"]
    assert (point["move"], point["cause"], point["better"]["text"]) == (3, "mistake", "take 2")
    assert "Seat 1's `take 1` was a mistake, and the chances of Seat 1 fell from 100% to 0%" in point["message"]
    monkeypatch.setenv("RULEWRIGHT_BACKEND", "python")
    assert reviewed("game.jsonl") == results


def test_luck_counts_when_it_comes_to_light():
    games = {}
    for seed in range(12):
        games[saved(DRAW, ["flip", "flip"], f"{seed}.jsonl", seed=seed).state.result.winners[0]] = f"{seed}.jsonl"
    lucky, unlucky = reviewed(games[1], games[2])["games"]
    assert first_seats(lucky) == [pytest.approx(0.25, abs=0.04), 1, 1]
    assert first_seats(unlucky) == [pytest.approx(0.25, abs=0.04), 0, 0]
    assert [(point["move"], point["cause"]) for point in lucky["turning_points"]] == [(1, "luck")]


def test_a_secret_answer_moves_nothing_until_all_have_answered():
    saved(PENNIES, ["show 1", "show 2"])
    (game,) = reviewed("game.jsonl")["games"]
    start, between, end = first_seats(game)
    assert 0.3 < start == between < 0.7 and end == 0
    assert [(point["first_move"], point["move"]) for point in game["turning_points"]] == [(1, 2)]


def test_a_lead_in_standing_is_worth_what_it_proves_to_be():
    """Each of 60 turns adds a coin's toss, so Seat 1 wins 88% of games from 5 ahead, and loses 8%."""
    text = SAVING.replace("each: 4", "each: 30").replace("[beg, invest, feast]", "beg")
    text = text.replace("me.gold += 1", "me.gold += random(0 to 1)")
    saved(text.replace("gold: {per: player}", "gold: {per: player, start: 5 if it == seat(1) else 0}"), [])
    (start,) = reviewed("game.jsonl")["games"][0]["chances"]
    assert start["seats"] == pytest.approx([0.88, 0.08], abs=0.07) and not start["certain"]


def test_what_people_never_used_counts_over_all_their_games():
    saved(SAVING, ["beg", "invest"] * 4, seats=("human", "mcts"))
    invest, feast = reviewed("game.jsonl")["rulesets"][0]["unused"]
    assert (invest["name"], invest["offered"], invest["bot_would"], invest["example"]["move"]) == ("invest", 4, 4, 1)
    assert (feast["name"], feast["offered"], feast["bots_games_with_it"]) == ("feast", 0, 10)
    saved(SAVING, ["invest"], "other.jsonl")
    assert [one["name"] for one in reviewed(".", "game.jsonl")["rulesets"][0]["unused"]] == ["feast"]
    assert len(reviewed(".", "game.jsonl")["games"]) == 2


def test_nothing_is_called_unused_after_a_chance_or_two_in_part_of_a_game():
    saved(SAVING, ["beg", "invest"] * 2, seats=("human", "mcts"))
    assert reviewed("game.jsonl")["rulesets"][0]["unused"] == []


def test_times_and_notes_stand_in_their_places():
    moves = ["take 1", "take 2", "take 1", "take 1", "take 2"]
    match = saved(NIM, moves, seats=("human", "mcts"), seconds=[2, 99, 4000, 1, 31.5])
    for note in (PlayerNote(1, 2, "<script>so\x1b[2J slow"), PlayerNote(1, 9, "", 2), PlayerNote(1, 9, "Good", 4)):
        match.write(note.as_json())
    results = reviewed("game.jsonl")
    assert results["games"][0]["longest_thoughts"] == [5, 1]  # a bot's time and a break are left out
    assert [note["after"] for note in results["games"][0]["notes"]] == [2, 5, 5]
    assert results["rulesets"][0]["ratings"] == [4]

    said = " ".join(run("game.jsonl", "--report", "out.html").stdout.split())
    assert said.index("Move 1: Seat 1 took 2.0 s") < said.index("After move 2, Seat 1 noted") < said.index("4 of 5: ")
    assert "as breaks: 1 move" in said and "\x1b" not in said
    page = Path("out.html").read_text("utf-8")
    assert "&lt;script&gt;so" in page and "<script" not in page and page.count("<svg") == 2
    assert run("game.jsonl", "--report", "out.html").exit_code == 0  # it replaces its own


def test_a_table_at_a_terminal_keeps_times_and_notes(monkeypatch):
    saved(NIM, [])
    table = HotSeat(Session.resume(read_record(Path("game.jsonl"))), keeps_time=True)
    with monkeypatch.context() as clock:
        clock.setattr("time.monotonic", iter([100.0, 112.34]).__next__)
        table.decision()
        table.play(table.decision(), 0)
    table.needs_curtain()
    answer(table, "note", "my turn")
    (game,) = reviewed("game.jsonl")["games"]
    assert game["moves"][0]["seconds"] == 12.3
    assert game["notes"] == [{"seat": 2, "after": 1, "text": "my turn", "rating": None}]


def test_a_game_with_no_moves_or_no_people_is_still_told():
    saved(NIM, [], seats=("random", "random"))
    result = run("game.jsonl", "--report", "out.html")
    assert result.exit_code == 0 and "Only bots played" in result.stdout and "It is not finished." in result.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("game.jsonl missing.jsonl", "There is no file `missing.jsonl`"),
        ("rules.yaml", "is not a saved game"),
        ("empty", "no saved games in"),
        ("game.jsonl --report game.jsonl", "ends in .html"),
        ("game.jsonl damaged.jsonl", "damaged.jsonl:2"),
    ],
)
def test_a_wrong_file_is_refused(arguments, words):
    saved(NIM, ["take 1", "take 2"])
    Path("damaged.jsonl").write_text(
        Path("game.jsonl").read_text("utf-8").replace("take 1", "take 9"), encoding="utf-8"
    )
    Path("empty").mkdir()
    result = run(*arguments.split())
    assert result.exit_code in (1, 2) and words in result.output
