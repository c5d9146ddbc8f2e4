"""What 0.2.0 first stored opens whole: deck lists, times and notes, a server's table, pictures and workbooks."""

import json
import shutil
from pathlib import Path

import pytest
from web.serving import ThreadServer, move, state

import rulewright
from released import in_every_release, kept, short
from released.surface import succeed
from rulewright.records import read_record
from rulewright_cli.web.rules import keep_pictures
from rulewright_cli.web.store import TableStore

OWN = {"Unit_7": 2, "Éclair": 2, "Old_Oak": 2, "Hush": 2}


@pytest.mark.parametrize("deck", in_every_release("deck-lists/own.*"), ids=short)
def test_a_deck_list_gives_its_cards(deck):
    shutil.copy(deck, ".")
    succeed("simulate", deck.with_name("duel"), "--decks", deck.name, "--game", 1, "--seed", 1, "--save", "game.jsonl")
    assert read_record(Path("game.jsonl")).setup.decks == [OWN, OWN]


@pytest.mark.parametrize("path", in_every_release("saved-games/served-duel.jsonl"), ids=short)
def test_a_saved_game_has_its_decks_times_and_note(path):
    record = read_record(path)
    assert record.setup.decks == [OWN, {"Gate_Warden": 2, "Reef_Giant": 2, "Hush": 2, "Spark_Imp": 2}]
    assert [step.seconds is not None for step in record.steps] == [True] * 3
    assert [(note.seat, note.at, note.text) for note in record.notes] == [(1, 3, "A slow start.")]


@pytest.mark.parametrize("path", in_every_release("tables/*.json"), ids=short)
def test_a_server_goes_on_with_a_table_at_the_same_links(path):
    written, release = json.loads(path.read_bytes()), path.parents[1]
    shutil.copy(path, TableStore().folder)
    shutil.copy(release / "saved-games" / written["record"], ".")
    with ThreadServer() as server:
        (entry,) = server.rooms.entries.values()
        assert {key: getattr(entry, key) for key in written} == written
        _, second = (seat["url"] for seat in server.server.lobby.links_json(entry)["seats"])
        assert second.endswith(written["tokens"][1]) and state(second)["revision"] == 3
        move(second, "wait")
    steps = kept(release, "saved-games")[written["record"]]["steps"]
    assert [step.text for step in read_record(Path(written["record"])).steps] == [*steps, "wait"]


@pytest.mark.parametrize("package", in_every_release("allotments.zip"), ids=short)
def test_a_package_has_its_pictures_and_its_workbook(package):
    succeed("cards", package, "--out", "cards.html")
    page = Path("cards.html").read_text(encoding="utf-8")
    assert "Harvest: 1 bean, 2 leek" in page
    succeed("install", package)
    pictures = keep_pictures(rulewright.load("allotments"), TableStore())
    assert TableStore().picture(pictures["icons"]["leek"]).read_bytes().startswith(b"<svg")
    assert [TableStore().picture(name).read_bytes()[:4] for name in set(pictures["faces"].values())] == [b"\x89PNG"]
