"""Writing a match down, and reading it back whole, cut off or damaged."""

import errno
import json
import os
import random

import pytest
from records.dice_and_cards import RULES

import rulewright
from rulewright import limits
from rulewright.language.editions import LATEST
from rulewright.records import Match, NotSaved, RecordFile, read_record
from rulewright.records.peeking import peek_in
from rulewright.records.record import fingerprint
from rulewright.records.saving import fresh_path, last_game
from support import write_ruleset

SEATS = ["human", "random"]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """Its file is gone by the time that any record is read."""
    path = write_ruleset(tmp_path_factory.mktemp("rules"), RULES)
    loaded = rulewright.load(path, options={"goal": 30})
    path.unlink()
    return loaded


@pytest.fixture
def match(game, tmp_path):
    match = Match.begin(game, seed=1)
    match.save_to(tmp_path / "game.jsonl", SEATS)
    for move in ("take 3", "steal", "gamble", "take 1"):
        match.play(move)
    return match


def seen(match):
    return [(state.view(1), state.view(2), state.log(1), state.log(2)) for state in match.states]


def rewrite(path, number, change):
    lines = path.read_text(encoding="utf-8").splitlines()
    lines[number - 1 : number] = change(lines[number - 1])
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def with_keys(**keys):
    return lambda line: [json.dumps(json.loads(line) | keys)]


@pytest.mark.parametrize("seed", [1, 99, None])
def test_a_record_replays_without_its_seed_or_its_rulesets_files(match, seed):
    chooser = random.Random(3)
    while not match.state.over:
        match.play(chooser.choice(match.state.moves()))
    assert {"dice", "picks"} == {kind for step in match.steps for kind in step.chance}
    rewrite(match.file.path, 1, with_keys(seed=seed))
    again = Match.of(read_record(match.file.path))
    assert seen(again) == seen(match)
    assert again.state.result == match.state.result


def test_quitting_does_not_roll_the_dice_anew(match, game):
    again = Match.of(read_record(match.file.path), game)
    assert [again.play("gamble").chance for _ in range(5)] == [match.play("gamble").chance for _ in range(5)]


def test_a_starting_position_is_kept_in_the_record(game, tmp_path):
    position = tmp_path / "late.yaml"
    position.write_text("phase: race\nseat 2: {hand: [AS], points: 29}\ndo: shuffle deck\n", encoding="utf-8")
    match = Match.begin(game, 1, str(position))
    match.save_to(tmp_path / "game.jsonl", SEATS)
    match.play("steal")
    position.unlink()
    assert seen(Match.of(read_record(match.file.path), game)) == seen(match)


def test_a_cut_at_any_byte_of_the_last_line_loses_only_that_line(match):
    path = match.file.path
    whole = path.read_bytes()
    start = whole.rindex(b"\n", 0, -1) + 1
    for end in range(start, len(whole)):
        path.write_bytes(whole[:end])
        record = read_record(path)
        is_whole = end == len(whole) - 1  # only its line end is missing
        assert len(record.steps) == 3 + is_whole
        RecordFile.reopen(record)
        assert path.read_bytes() == (whole if is_whole else whole[:start])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("zeros", [0, 41])
def test_a_cut_inside_a_letter_loses_only_its_line(match, encoding, zeros):
    path = match.file.path
    text = ("\ufeff" if encoding.startswith("utf-16") else "") + path.read_text(encoding="utf-8") + '{"n":5,"move":"'
    whole = f"{text}é🂡".encode(encoding)
    for end in range(len(text.encode(encoding)) - 1, len(whole)):
        path.write_bytes(whole[:end] + bytes(zeros))
        record = read_record(path)
        assert (len(record.steps), record.cut_off) == (4, True)


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "  \n\n").encode("utf-16"),
        lambda text: text.encode("ascii") + b"\0" * 40,
    ],
)
def test_a_record_goes_on_however_an_editor_or_a_power_cut_left_it(match, game, saved_as):
    path = match.file.path
    path.write_bytes(saved_as(path.read_text(encoding="utf-8")))
    record = read_record(path)
    again = Match.of(record, game)
    again.file = RecordFile.reopen(record)
    again.play("take 2")
    assert [step.text for step in read_record(path).steps] == ["take 3", "steal", "gamble", "take 1", "take 2"]


@pytest.mark.parametrize(
    ("line", "change", "words"),
    [
        (3, lambda line: [line[:12]], "can't be read"),
        (3, lambda line: [], "entry 2 is due"),
        (3, lambda line: ["[" * 5000], "can't be read"),
        (2, with_keys(move="take 9"), "can't be played"),
        (2, with_keys(seat=2), "Seat 1's decision"),
        (2, with_keys(move=3), "`move` is missing"),
        (2, with_keys(dice=[4]), "chance on this line"),
        (2, with_keys(undo=7, peek=False), "never made"),
        (3, with_keys(picks=["no_such_card"]), "not among"),
        (3, with_keys(picks=[]), "chance on this line"),
        (4, with_keys(dice=[7]), "can't show"),
        (1, with_keys(shuffles=[[1]]), "`shuffles`"),
        (1, with_keys(seats=["human"]), "each seat"),
        (1, with_keys(layers=[{}]), "`layers`"),
        (2, with_keys(do="no_such_counter += 1"), "can't be played"),
        (5, lambda line: [line.replace("}", ",}")], "can't be read"),
        (5, lambda line: [line + line], "can't be read"),
        (5, lambda line: ['{"n":4}'], "`seat` is missing"),
        (1, lambda line: [line.replace('"default":"3"', '"default":"4"')], "hash"),
    ],
)
def test_damage_is_reported_at_its_line(match, game, line, change, words):
    rewrite(match.file.path, line, change)
    with pytest.raises(rulewright.RulesetError) as caught:
        Match.of(read_record(match.file.path), game)
    (problem,) = caught.value.problems
    assert (problem.code, problem.file, problem.line) == ("damaged-record", str(match.file.path), line)
    assert words in problem.message


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "not-a-record"),
        (b"format: 1\n", "not-a-record"),
        (b"\x80\x04\0\x95}", "not-text"),
        (b'{"rulewright_record":1,"ga', "damaged-record"),
        (b'{"rulewright_record":3}\n', "newer-format"),
        (b'{"new":1,"rulewright_record":3}\nnot JSON at all', "newer-format"),
        (b'{"rulewright_record":0}\n', "damaged-record"),
    ],
)
def test_other_files_are_refused(tmp_path, data, code):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(rulewright.RulesetError) as caught:
        read_record(tmp_path / "file")
    assert caught.value.problems[0].code == code


def test_keys_and_remarks_that_a_later_release_adds_are_passed_over_and_kept(match, game):
    path = match.file.path
    rewrite(path, 1, with_keys(release="99.0", clock=300))
    rewrite(path, 5, lambda line: [*with_keys(seconds=3)(line), '{"n":5,"chat":"Well played."}'])
    before, record = path.read_bytes(), read_record(path)
    again = Match.of(record, game)
    assert seen(again) == seen(match)
    again.file = RecordFile.reopen(record)
    again.play("take 2")
    assert path.read_bytes().startswith(before) and len(read_record(path).steps) == 5


def test_a_later_line_can_raise_the_format(match):
    rewrite(match.file.path, 4, with_keys(rulewright_record=LATEST + 1))
    with pytest.raises(rulewright.RulesetError, match=r":4:1: error\[newer-format\]"):
        read_record(match.file.path)


@pytest.mark.parametrize(
    ("release", "more_rules", "codes"),
    [
        ("99.0", {"clocks": "3"}, ["unknown-key", "newer-format"]),
        ("0.0.1", {"clocks": "3"}, ["unknown-key"]),
        ("not a version", {"clocks": "3"}, ["unknown-key"]),
        (None, {"format": "2"}, ["newer-format"]),
        ("99.0", {"turn_limit": "1"}, ["damaged-record", "newer-format"]),
    ],
)
def test_rules_that_only_a_later_release_can_follow_are_told_from_wrong_ones(match, release, more_rules, codes):
    rules = match.setup.frozen["rules"] | more_rules
    rewrite(match.file.path, 1, with_keys(release=release, rules=rules, hash=fingerprint(rules)))
    with pytest.raises(rulewright.RulesetError) as caught:
        Match.of(read_record(match.file.path))
    assert [problem.code for problem in caught.value.problems] == codes


def test_a_move_made_elsewhere_while_a_record_is_being_opened_is_not_cut_away(match):
    record = read_record(match.file.path)
    match.play("take 2")
    with pytest.raises(NotSaved, match="Something else"):
        RecordFile.reopen(record)
    assert len(read_record(match.file.path).steps) == 5


def test_a_record_over_the_limit_is_refused(match, monkeypatch):
    monkeypatch.setattr(limits, "RECORD_BYTES", match.file.path.stat().st_size - 1)
    with pytest.raises(rulewright.RulesetError, match="too-large"):
        read_record(match.file.path)


def test_a_file_is_never_written_over(match):
    before = match.file.path.read_bytes()
    with pytest.raises(FileExistsError):
        Match.begin(match.game, 2).save_to(match.file.path, SEATS)
    assert match.file.path.read_bytes() == before


def test_a_move_that_cannot_be_saved_is_not_made(match, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before, state = match.file.path.read_bytes(), match.state
    with monkeypatch.context() as patch, pytest.raises(NotSaved):
        patch.setattr(os, "fsync", full)
        match.play("take 2")
    assert (match.state, match.file.path.read_bytes()) == (state, before)
    match.play("take 2")
    assert len(read_record(match.file.path).steps) == 5


def test_two_sessions_cannot_interleave_in_one_file(match):
    RecordFile.reopen(read_record(match.file.path)).append({"seat": 1, "move": "take 1"})
    with pytest.raises(NotSaved, match="Something else"):
        match.play("take 2")
    assert read_record(match.file.path).steps[-1].text == "take 1"


def test_the_last_game_is_found_wherever_it_was_saved(match):
    assert last_game() == match.file.path
    match.save_to(elsewhere := fresh_path("trial"), SEATS)
    assert last_game() == elsewhere != fresh_path("trial")


def test_undos_and_steps_by_hand_are_replayed_and_counted(match, game):
    match.undo(2, peek=True)
    match.do("me.points += sum(roll(2))")
    match.play("take 1")
    match.undo(3, peek=False)
    record = read_record(match.file.path)
    assert (record.undos, record.peeks, record.debugged) == (2, 1, True)
    assert seen(Match.of(record, game)) == seen(match)


def test_only_chance_or_a_newly_seen_piece_makes_an_undo_a_peek(match):
    assert peek_in(match, 3, [1]) is None
    assert "dice" in peek_in(match, 2, [1])
    match.play(next(move for move in match.state.moves() if move.action == "show"))
    assert peek_in(match, 4, [1]) is None
    assert "seen" in peek_in(match, 4, [2])


def test_seeing_a_secret_answer_makes_an_undo_a_peek(game_of):
    rules = """
        counters: {total: {}}
        phases:
          round: {repeat: forever, do: [{ask: players, together: true, offer: call}]}
        actions:
          call: {choose: {fingers: 1 to 3}, do: total += fingers}
        endings: {done: {when: total > 20, outcome: draw}}
    """
    match = Match.begin(game_of(rules), 1)
    match.play("call 1")
    assert peek_in(match, 0, [1]) is None
    match.play("call 2")
    assert "secret" in peek_in(match, 1, [2])
