"""For `keep_release.py`: writes one small file of each stored format that the bundled games' saves don't show."""

import json
import os
import shutil
from pathlib import Path

import openpyxl
from decks.duel import OWN, write_duel
from PIL import Image
from released.surface import succeed
from web.serving import Line, ThreadServer, move

import rulewright
from rulewright.records import Match, read_record

ALLOTMENTS = """\
format: 1
id: allotments
name: Allotments
version: 1.0.0
players: 2
words:
  crop: [bean, leek]
components:
  plot:
    fields: {harvest: goods of crop}
    csv: plots.xlsx#Plots
boards:
  land: {grid: grows, reach: 5}
zones:
  stack: {holds: plot, starts_with: every plot}
  ground: {holds: plot, per: land}
counters:
  basket: {per: player, start: 1 bean}
phases:
  digging: {turns: {each: 2}, offer: dig}
  weighing: {do: end most_leeks}
actions:
  dig:
    choose: {spot: land where empty(it.ground)}
    do: [me.basket += stack.top.harvest, move stack.top to spot.ground]
endings:
  most_leeks: {highest: player.basket.leek}
pictures:
  faces: {bed: bed.png}
  icons: {leek: leek.svg}
"""
PLOTS = [["name", "harvest", "copies"], ["bed", "1 bean, 2 leek", 3], ["border", "1 leek", 1]]
SCENARIO = """\
name: A plot gives its harvest
steps:
  - play: dig centre
  - expect: seat(1).basket == 1 bean + centre.ground.top.harvest
  - expect: bed_1.harvest.leek == 2
"""
ICON = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>\n'


def keep_allotments(kept: Path) -> None:
    """A package with pictures and a workbook, and a saved game with goods and a board that grows."""
    folder = Path("allotments")
    (folder / "tests").mkdir(parents=True)
    for name, text in {"rules.yaml": ALLOTMENTS, "tests/digging.yaml": SCENARIO, "leek.svg": ICON}.items():
        (folder / name).write_text(text, encoding="utf-8")
    Image.new("RGB", (8, 8), "green").save(folder / "bed.png")
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Plots")
    for row in PLOTS:
        sheet.append(row)
    book.save(folder / "plots.xlsx")
    succeed("pack", folder, "--out", kept / "allotments.zip")
    succeed("simulate", folder, "--seed", 1, "--game", 1, "--save", kept / "saved-games" / "allotments.jsonl")


def keep_decks_and_table(kept: Path) -> None:
    """Deck lists, and a server's table whose saved game has brought decks, move times and a note."""
    decks = shutil.copytree(write_duel("."), kept / "deck-lists" / "duel").parent
    listed = "# My own\n" + "".join(f"{count} {name}\n" for name, count in OWN.items())
    (decks / "own.txt").write_text(listed, encoding="utf-8")
    (decks / "own.csv").write_text("name,count\n" + "".join(f"{n},{c}\n" for n, c in OWN.items()), encoding="utf-8")
    with ThreadServer() as server:
        table = server.open(rulewright.load("duel"), path="duel")
        with Line(table.urls[1]) as one, Line(table.urls[2]) as two:
            one.ask("deck", list=listed)
            two.hear("table")
            two.ask("deck", ready="tide")
            record = Path(table.served.entry.record)
            for seat in (1, 2, 1):
                move(table.urls[seat], str(Match.of(read_record(record)).state.moves()[0]))
            one.socket.send(json.dumps({"do": "note", "text": "A slow start."}))
            one.ask("name", name="North")
            one.hear("table", lambda _: table.served.entry.names[0] == "North")
    shutil.copy(record, kept / "saved-games" / "served-duel.jsonl")
    (entry,) = (Path(os.environ["RULEWRIGHT_HOME"]) / "tables").glob("*.json")
    (kept / "tables").mkdir()
    text = entry.read_text("ascii").replace(json.dumps(str(record)), '"served-duel.jsonl"')
    (kept / "tables" / entry.name).write_text(text.replace(json.dumps(os.getcwd())[1:-1], "."), "ascii")
