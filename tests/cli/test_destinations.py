"""A command's file replaces only an earlier one of its kind, and is written whole or not at all."""

import codecs
import json
import os
import random
import stat
from contextlib import contextmanager
from pathlib import Path

import pytest
from lab.planted import RACE
from typer.testing import CliRunner

from rulewright import lab, rulebook
from rulewright_cli.app import app
from rulewright_cli.documents import OutputKind, kind_of
from support import SHIPPED, shipped, write_ruleset

PLAYTEST = "rules.yaml --games 2 --jobs 1 --seed 1"
WRITERS = [
    (OutputKind.RULEBOOK, "rules rules.yaml --out", ".md"),
    (OutputKind.RULEBOOK, "rules rules.yaml --out", ".txt"),
    (OutputKind.RULEBOOK, "rules rules.yaml --out", ".html"),
    (OutputKind.CARDS, "cards rules.yaml --out", ".html"),
    (OutputKind.SCHEMA, "schema scenario --out", ".json"),
    (OutputKind.MERGED_RULES, "show rules.yaml --out", ".yaml"),
    (OutputKind.REPORT, f"simulate {PLAYTEST} --report", ".html"),
    (OutputKind.GAMES, f"simulate {PLAYTEST} --csv", ".csv"),
    (OutputKind.GAMES, f"compare {PLAYTEST} --set head_start=1 --csv", ".csv"),
    (OutputKind.GAMES, f"sweep {PLAYTEST} --vary head_start=0,1 --csv", ".txt"),
]
PEOPLES_OWN = [
    b"# Race\n\nVersion 2, for 2 players.\n\n## Components\n\n**Cards.** Nine.\n\n## Thanks\n\nTo the club.\n",
    b"Race\n====\nVersion 2, for 2 players.\n\nMy notes\n--------\nToo long.\n",
    b"<!doctype html>\n<title>Race: rules</title>\n<style></style>\n",
    b"game,seed,winner\n1,7,me\n",
    b'{"$schema": "http://json-schema.org/draft-07/schema#", "title": "a ruleset"}',
    bytes(range(256)),
]
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes or limits")


@pytest.fixture(autouse=True)
def _in_a_games_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_ruleset(tmp_path, RACE)


def run(line, status=0):
    result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert result.exit_code == status, f"{line}\n{result.output}"
    return result


def files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@contextmanager
def full_disk(room):
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_no_output_replaces_a_file_of_another_kind():
    chooser, outputs = random.Random(4), []
    for number, (kind, command, ending) in enumerate(WRITERS):
        run(f"{command} {number}{ending}")
        outputs.append((kind, Path(f"{number}{ending}").read_bytes()))
    run("simulate rules.yaml --seed 1 --game 1 --save game.jsonl")
    others = [(None, data) for data in (*PEOPLES_OWN, Path("game.jsonl").read_bytes(), Path("rules.yaml").read_bytes())]
    for (kind, command, ending), own in zip(WRITERS, outputs, strict=True):
        path = Path(f"there{ending}")
        strangers = [data for its_kind, data in outputs + others if its_kind is not kind]
        for data in chooser.sample(strangers, 8):
            path.write_bytes(data)
            refusal = run(f"{command} {path}", 2)
            assert (path.read_bytes(), refusal.stdout) == (data, "")
            assert "--force" in refusal.stderr
        earlier = chooser.choice([data for its_kind, data in outputs if its_kind is kind]).decode()
        as_windows_saves = earlier.replace("\r\n", "\n").replace("\n", "\r\n").encode("utf-16")
        for data, flag in ((chooser.choice([b"", as_windows_saves]), ""), (chooser.choice(strangers), "--force")):
            path.write_bytes(data)
            run(f"{command} {path} {flag}")
            assert path.read_bytes() == own[1]


def test_what_the_first_release_wrote_is_known():
    kept = list((Path(__file__).parent / "outputs-0.1.0").iterdir())
    assert len(kept) == 6
    assert [kind_of(path) for path in kept] == [OutputKind[path.stem.upper()] for path in kept]


@pytest.mark.parametrize("name", SHIPPED)
def test_every_bundled_games_rulebook_is_known_for_one(name):
    for form in (rulebook.as_markdown, rulebook.as_text):
        Path("book").write_text(form(shipped(name)), encoding="utf-8")
        assert kind_of(Path("book")) is OutputKind.RULEBOOK


@pytest.mark.parametrize(
    "files_asked_for",
    [
        "--csv notes.txt",
        "--csv a.html --report new/../A.html",
        "--csv a.html/b.csv --report a.html",
        "--csv fine.csv --report notes.html",
    ],
)
def test_a_refusal_comes_before_any_game_and_leaves_nothing(monkeypatch, files_asked_for):
    monkeypatch.setattr(lab, "simulate", lambda *_: pytest.fail("The games were played."))
    for name in ("notes.txt", "notes.html"):
        Path(name).write_text("Mine.", encoding="utf-8")
    before = files()
    run(f"simulate {PLAYTEST} {files_asked_for}", 2)
    assert files() == before


def test_a_file_that_appears_during_a_run_is_kept(monkeypatch):
    def simulate(*arguments, usual=lab.simulate):
        Path("games.csv").write_text("Mine.", encoding="utf-8")
        return usual(*arguments)

    monkeypatch.setattr(lab, "simulate", simulate)
    assert json.loads(run(f"simulate {PLAYTEST} --json --csv games.csv", 1).stdout)["games"] == 2
    assert Path("games.csv").read_text(encoding="utf-8") == "Mine."


def test_merged_rules_that_were_edited_or_are_being_read_are_kept():
    run("show rules.yaml --out mine.yaml")
    assert "holds the game's" in run("show mine.yaml --out mine.yaml --force", 2).stderr
    run("validate mine.yaml --playouts 0")
    Path("mine.yaml").write_bytes(Path("mine.yaml").read_bytes().replace(b"copies: 3", b"copies: 4"))
    run("show rules.yaml --out mine.yaml", 2)


def test_the_default_name_for_cards_is_guarded_too():
    Path("trial-cards.html").write_text("Mine.", encoding="utf-8")
    assert "trial-cards.html" in run("cards rules.yaml", 2).stderr


@needs_posix
def test_a_link_is_judged_by_what_it_leads_to_and_stays_a_link():
    link, target = Path("link.md"), Path("target")
    link.symlink_to(target)
    assert "leads nowhere" in run("rules rules.yaml --out link.md", 2).stderr
    target.write_text("Mine.", encoding="utf-8")
    target.chmod(0o600)
    run("rules rules.yaml --out link.md", 2)
    run("rules rules.yaml --out link.md --force")
    assert (link.is_symlink(), kind_of(target), stat.S_IMODE(target.stat().st_mode)) == (
        True,
        OutputKind.RULEBOOK,
        0o600,
    )


@needs_posix
def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        run(f"simulate {PLAYTEST} --csv pipe")
        assert len(reader.read().splitlines()) == 3
    assert Path("pipe").is_fifo()


@needs_posix
@pytest.mark.parametrize(("command", "ending"), [writer[1:] for writer in WRITERS])
def test_a_full_disk_leaves_the_earlier_file_and_the_results_are_printed(command, ending):
    printed = run(f"{command} good{ending}").stdout
    before = files()
    with full_disk(200):
        failed = run(f"{command} good{ending}", 1)
    assert files() == before
    assert f"`good{ending}`: " in failed.stderr
    assert PLAYTEST not in command or failed.stdout == printed


@needs_posix
def test_a_disk_that_fills_during_a_run_costs_no_games():
    with full_disk(2000):
        failed = run("simulate rules.yaml --games 300 --jobs 1 --json --csv games.csv", 1)
    assert json.loads(failed.stdout)["games"] == 300
    assert not Path("games.csv").exists()


@needs_posix
def test_one_game_is_told_though_it_cannot_be_saved():
    command = "simulate rules.yaml --seed 1 --game 1 --save"
    printed = run(f"{command} whole.jsonl").stdout
    for room in (10, Path("whole.jsonl").stat().st_size - 10):
        with full_disk(room):
            assert run(f"{command} cut.jsonl", 1).stdout == printed
        assert not Path("cut.jsonl").exists()


@needs_posix
def test_new_on_a_full_disk_leaves_nothing():
    run("new first")
    before = files()
    with full_disk(max(path.stat().st_size for path in Path("first/.schema").iterdir()) - 1):
        assert "second" in run("new games/second", 1).stderr
    assert files() == before


def test_new_replaces_nothing():
    mine = Path("fresh/.schema/scenario.schema.json")
    mine.parent.mkdir(parents=True)
    mine.write_text("Mine.", encoding="utf-8")
    run("new fresh")
    assert mine.read_text(encoding="utf-8") == "Mine."


@pytest.mark.parametrize(("ending", "start"), [("line", b"game,"), ("финиш", codecs.BOM_UTF8 + b"game,")])
def test_a_table_has_a_mark_for_excel_when_it_needs_one(tmp_path, ending, start):
    write_ruleset(tmp_path, RACE.replace("line", ending))
    for _ in range(2):
        run(f"simulate {PLAYTEST} --csv games.csv")
        assert Path("games.csv").read_bytes().startswith(start)


def test_a_schema_is_written_as_it_is_printed():
    run("schema --out s.json")
    assert Path("s.json").read_bytes() == run("schema").stdout.encode()
