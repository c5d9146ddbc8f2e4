"""Small games with a flaw planted in each, and their fair twins: how many does `playtest` find, and how many not there?

python tests/benchmarks/flaws.py [--minutes 2] [--jobs N | --cpu] [--seeds 1 2] [--only WORD]
"""

import argparse
import json
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

import rulewright
from rulewright.lab.playtesting.checkup import CheckupSettings, playtest
from rulewright.lab.playtesting.schedule import Clock
from rulewright.runtime.interface import checked_of

FOLDER = Path(__file__).parent / "planted"
STYLES = ("plain", "gaudy", "sombre")


class Case(NamedTuple):
    name: str
    game: str
    rows: dict | None = None
    options: dict | None = None
    players: int | None = 2  # None for every number that it takes
    kind: str | None = None  # that must be found, or several that serve; None for a fair game, which must get none
    evidence: dict | None = None

    def load(self, folder, players=None):
        ruleset = FOLDER / f"{self.game}.yaml"
        if not ruleset.exists():
            ruleset = self.game
        elif self.rows:
            text = ruleset.read_text(encoding="utf-8").replace("ROWS", json.dumps(self.rows))
            (ruleset := Path(folder) / ruleset.name).write_text(text, encoding="utf-8")
        return rulewright.load(ruleset, options=self.options, players=players or self.players)

    def run(self, folder, clock, **settings):
        game = self.load(folder)
        counts = [] if self.players else checked_of(game).ruleset.player_counts
        others = [self.load(folder, count) for count in counts if count != game.players]
        return playtest(game, clock, CheckupSettings(other_tables=others, options=self.options or {}, **settings))

    def is_planted(self, finding):
        return (
            finding["kind"] in (self.kind or "").split()
            and (self.evidence or {}).items() <= finding["evidence"].items()
        )

    def wrongly_blamed(self, results):
        """In a fair game any finding, and in another any row but the one that was changed."""
        named = (one for one in results["findings"] if "route" in one["evidence"] or not self.kind)
        return [one for one in named if not (self.kind and self.is_planted(one))]


def cards(worths, copies=1, **changed):
    rows = {f"c{at}": {"worth": worth, "style": STYLES[at % 3], "copies": copies} for at, worth in enumerate(worths)}
    return {name: row | ({"worth": changed[name]} if name in changed else {}) for name, row in rows.items()}


def wares(count, copies, **changed):
    """Each is worth its price and a little more."""
    prices = [1 + at // 3 % 5 for at in range(count)]
    rows = cards([price + 2 for price in prices], copies)
    return {
        name: row | {"gold": price} | changed.get(name, {})
        for (name, row), price in zip(rows.items(), prices, strict=True)
    }


def scattered(count):
    """Worths that differ by design, as most games' do."""
    random = Random(count)
    return [random.randint(3, 6) for _ in range(count)]


def too(kind, name):
    return {"kind": kind, "evidence": {"name": name}}


STRONG, WEAK = "overpowered", "underpowered"
GRADED = [2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5]
CASES = [
    Case("fair dice", "harvest", players=None),
    Case("head start", "harvest", options={"head_start": 1}, kind="seat_advantage", evidence={"seats": [1]}),
    Case("third seat", "harvest", None, {"late_fine": 2}, None, "seat_disadvantage", {"seats": [3], "players": 3}),
    Case("strong action", "harvest", options={"fishing_bonus": 4}, **too(STRONG, "fish")),
    Case("weak action", "harvest", options={"farming_fine": 4}, **too(WEAK, "farm")),
    Case("dominant action", "harvest", options={"fishing_bonus": 5}, **too("dominant_strategy", "fish")),
    Case("blind choice", "harvest", options={"is_blind": True}, kind="no_skill"),
    Case("interest", "harvest", options={"interest": 2}, kind="runaway_leader"),
    Case("fair race", "climb"),
    Case("slipping", "climb", options={"slip": 4}, kind="stalls"),
    Case("lift", "climb", options={"lift": 12}, kind="quick_wins"),
    Case("momentum", "climb", options={"momentum": 5}, kind="runaway_leader"),
    Case("fair vigil", "vigil", players=None),
    Case("easy vigil", "vigil", options={"goal": 16}, players=1, kind="always_won nearly_always_won"),
    Case("hard vigil", "vigil", options={"goal": 34}, kind="never_won seldom_won"),
    Case("fair 12 equal cards", "fashion", cards([4] * 12, 2)),
    Case("fair 12 graded cards", "fashion", cards(GRADED, 2)),
    Case("fair 60 cards", "fashion", cards(scattered(60))),
    Case("fair 150 cards", "fashion", cards([4] * 150)),
    Case("fair cards for three", "fashion", cards(scattered(24)), players=3),
    Case("strong of 12 graded", "fashion", cards(GRADED, 2, c4=11), **too(STRONG, "c4")),
    Case("strong of 60", "fashion", cards(scattered(60), c17=14), **too(STRONG, "c17")),
    Case("strong for three", "fashion", cards(scattered(24), c5=12), players=3, **too(STRONG, "c5")),
    Case("weak of 12", "fashion", cards([6] * 12, 2, c7=0), **too(WEAK, "c7")),
    Case("highest card", "fashion", cards(range(0, 240, 10)), kind="dominant_strategy"),
    Case("fair market", "bazaar", wares(15, 2)),
    Case("fair market of 45", "bazaar", wares(45, 1)),
    Case("bargain", "bazaar", wares(15, 2, c1={"worth": 9}), **too(STRONG, "c1")),
    Case("bargain of 45", "bazaar", wares(45, 1, c20={"worth": 14}), **too(STRONG, "c20")),
    Case("dear and idle", "bazaar", wares(15, 2, c13={"worth": 0}), **too(WEAK, "c13")),
    Case("never affordable", "bazaar", wares(15, 2, c8={"gold": 30}), **too("unused_choice", "c8")),
    Case("fair units", "muster", cards([3] * 6)),
    Case("strong unit", "muster", cards([3] * 6, c2=7), **too(STRONG, "c2")),
    Case("weak unit", "muster", cards([5] * 6, c3=0), **too(WEAK, "c3")),
    Case("fair decks", "salon", cards([3, 3, 3, 4, 4, 4] * 3, 2)),
    Case("strong deck", "salon", cards([4] * 6 + [5] * 6 + [4] * 6, 2), **too(STRONG, "south")),
    Case("fair heap", "heap", options={"is_tossed": True}),
    Case("solved heap", "heap", kind="seat_advantage", evidence={"seats": [1]}),
    Case("heap for seat 2", "heap", options={"size": 16}, kind="seat_advantage", evidence={"seats": [2]}),
    Case("fair bids", "gavel", players=None),
    Case("ties to seat 1", "gavel", None, {"first_seat_takes_ties": True}, None, "seat_advantage", {"seats": [1]}),
    Case("free bids", "gavel", options={"is_free": True}, players=3, kind="dominant_strategy"),
    Case("fair foundry", "foundry"),
    Case("idle action", "foundry", options={"can_polish": True}, **too(WEAK, "polish")),
    Case("worse sale", "foundry", options={"can_pawn": True}, **too(WEAK, "pawn")),
    Case("mint", "foundry", options={"can_mint": True}, **too(STRONG, "mint")),
    Case("dividends", "foundry", options={"dividend": 8}, kind="runaway_leader"),
    Case("fair standoff", "standoff"),
    Case("waiting pays", "standoff", options={"best_odds": 3}, kind="stalls"),
    Case("fair levee", "levee", cards(GRADED, 2), players=None),
    Case("hard for four", "levee", cards(GRADED, 2), {"crowding": 16}, None, "never_won seldom_won", {"players": 4}),
    Case("strong for the team", "levee", cards(GRADED, 2, c4=12), **too(STRONG, "c4")),
    Case("fair draft", "banquet", cards(GRADED, 2), players=3),
    Case("strong in a draft", "banquet", cards(GRADED, 2, c4=12), players=3, **too(STRONG, "c4")),
    Case("weak in a draft", "banquet", cards([5] * 12, 2, c7=0), players=3, **too(WEAK, "c7")),
    Case("fair clans", "clans"),
    Case("strong clan", "clans", options={"wolf_bonus": 1}, **too(STRONG, "wolf")),
    Case("fair supply", "barracks", wares(12, 1)),
    Case("cheap unit", "barracks", wares(12, 1, c4={"worth": 9}), **too(STRONG, "c4")),
    Case("dear unit", "barracks", wares(12, 1, c10={"worth": 1}), **too(WEAK, "c10")),
    Case("fair spells", "skirmish", wares(15, 1)),
    Case("strong spell", "skirmish", wares(15, 1, c4={"worth": 12}), **too(STRONG, "c4")),
    Case("weak spell", "skirmish", wares(15, 1, c10={"worth": 0}), **too(WEAK, "c10")),
    Case("fair spoils", "spoils", cards(GRADED)),
    Case("best of the spoils", "spoils", cards(GRADED, c4=13), **too(STRONG, "c4")),
    Case("pure guessing", "hands", kind="no_skill"),
    Case("unbeaten sign", "hands", options={"has_bomb": True}, **too("dominant_strategy overpowered", "bomb")),
    Case(
        "card-duel",
        "card-duel",
        options={"components.card.table.Marsh_Adder.attack": 7, "components.card.table.Marsh_Adder.health": 7},
        **too(STRONG, "Marsh_Adder"),
    ),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=2)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--only", nargs="+", default=[""], help="the cases whose names have one of these")
    parser.add_argument("--skip", nargs="+", default=[], help="and none of these")
    parser.add_argument("--cpu", action="store_true", help="count one core's time, as on a busy machine")
    parser.add_argument("--keep", type=Path, help="a folder for each run's results")
    given = parser.parse_args()
    found, alarms, blamed = [], [], []
    for case in CASES:
        is_wanted = any(word in case.name for word in given.only) and not any(word in case.name for word in given.skip)
        for seed in given.seeds if is_wanted else ():
            clock = Clock(given.minutes, time.process_time if given.cpu else time.monotonic)
            with tempfile.TemporaryDirectory() as folder:
                results = case.run(folder, clock, seed=seed, jobs=1 if given.cpu else given.jobs)
            if given.keep:
                (given.keep / f"{case.name} {seed}.json").write_text(json.dumps(results), encoding="utf-8")
            wrong, is_found = case.wrongly_blamed(results), any(map(case.is_planted, results["findings"]))
            (blamed if case.kind else alarms).append(bool(wrong))
            found += [is_found] if case.kind else []
            verdict = ("found" if is_found else "MISSED") if case.kind else "FALSE ALARM" if wrong else "clear"
            kinds = ", ".join(f"{one['kind']} {one['evidence'].get('name', '')}".strip() for one in results["findings"])
            took = f"{results['games']:7,} games {clock.spent:4.0f} s"
            print(f"{case.name:22} seed {seed} {took}  {verdict:12}{kinds}", flush=True)
            for one in wrong:
                print(f"    {one['message']}")
    print(f"Found {sum(found)} of {len(found)} flaws, and blamed a sound row as well in {sum(blamed)}.")
    print(f"Raised a false alarm on {sum(alarms)} of {len(alarms)} fair games.")


if __name__ == "__main__":
    main()
