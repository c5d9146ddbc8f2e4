"""Keeps what a release offers and writes, under tests/released/VERSION, for every later release to be held to.

Run it with the released Rulewright installed: `python scripts/keep_release.py CHECKOUT_OF_THE_RELEASE`. Any rulesets
put in that folder's `odd-rules` beforehand get saved games too, which is how a meaning that is to change is pinned.
"""

import json
import os
import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1] / "tests"
sys.path.insert(0, str(TESTS))

from keep_formats import keep_allotments, keep_decks_and_table  # noqa: E402
from released import surface  # noqa: E402
from released.surface import succeed  # noqa: E402

KEPT = TESTS / "released" / version("rulewright")
# A few, since every release's are tested in every run.
GAMES = ("card-duel", "fenland", "yacht")
WITH_SCENARIOS = ("fenland", "yacht")  # card-duel's are slow, and its saved game holds its rules
SEEDS = (1,)
# Games with everything that a saved game can hold: each a command, and what is typed.
SESSIONS = {
    "undo-and-steps-by-hand": (
        "tic-tac-toe --seats human,human --debug",
        "mark a1\nmark b2\nundo\nmark c3\nreload\nmark a2\n",
    ),
    "position-and-options": (
        "noble-petition --seats human,random --from unfair-deal --set hand_size=6 --debug",
        "do shuffle draw_pile\n1\n1\nundo\n2\n",
    ),
    "house-rules": ("crazy-eights --with aces-reverse --with twos-draw-two --seats random,random,random", ""),
}


def keep(name: str, facts: object) -> None:
    (KEPT / f"{name}.json").write_text(json.dumps(facts, indent=1) + "\n", encoding="utf-8")


def keep_seeded_games() -> None:
    listed = json.loads(surface.run("list", "--json").stdout)
    counts = {game["id"]: max(game["players"]) for game in listed["rulesets"]}
    games = [(name, counts[name], seed) for name in GAMES for seed in SEEDS]
    keep("seeded-games", [{"game": game, "went": surface.seeded_game(*game)} for game in games])


def keep_saved_games() -> None:
    saved = KEPT / "saved-games"
    for name, (command, typed) in SESSIONS.items():
        succeed("play", *command.split(), "--seed", 3, "--save", saved / f"{name}.jsonl", typed=typed)
    for name in GAMES:
        succeed("simulate", name, "--seed", 1, "--game", 1, "--save", saved / f"{name}.jsonl")
    keep_allotments(KEPT)
    keep_decks_and_table(KEPT)
    if (KEPT / "odd-rules").exists():
        shutil.copytree(KEPT / "odd-rules", ".", dirs_exist_ok=True)
    for rules in sorted(KEPT.glob("odd-rules/*")):
        for seed in range(1, 5):
            succeed("simulate", rules.name, "--seed", seed, "--game", 1, "--save", saved / f"{rules.stem}-{seed}.jsonl")
    keep("saved-games", {path.name: surface.as_played(path) for path in sorted(saved.iterdir())})


def keep_package_and_shelf() -> None:
    succeed("new", "orchard")
    succeed("new", "windfall", "--extends", "crazy-eights", "--set", "hand_size=4")
    succeed("pack", "orchard", "--out", "orchard.zip")
    succeed("install", "orchard.zip")
    succeed("install", "windfall")
    shutil.copy("orchard.zip", KEPT)
    shutil.copytree(Path(os.environ["RULEWRIGHT_HOME"]) / "rulesets", KEPT / "shelf")
    for receipt in (KEPT / "shelf").glob("*/.installed.json"):  # it names the folder that this ran in
        receipt.write_text(receipt.read_text("utf-8").replace(json.dumps(os.getcwd())[1:-1], "downloads"), "utf-8")


def main(checkout: Path) -> None:
    for name in WITH_SCENARIOS:
        left_out = shutil.ignore_patterns("__*", "house-rules")
        shutil.copytree(checkout / "rulesets" / name, KEPT / "rulesets" / name, ignore=left_out)
    (KEPT / "docs").mkdir()
    for page in ("python.md", "pettingzoo.md"):
        shutil.copy(checkout / "docs" / page, KEPT / "docs")
    keep("flags", surface.flags())
    keep("python-names", surface.python_names())
    keep("json-keys", surface.json_outputs())
    keep_seeded_games()
    keep_saved_games()
    keep_package_and_shelf()


if __name__ == "__main__":
    if (KEPT / "rulesets").exists():
        sys.exit(f"{KEPT} is kept already, and must stay as it is.")
    released = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RULEWRIGHT_HOME"] = str(Path(scratch) / "home")
        os.chdir(scratch)
        main(released)
        os.chdir(released)
