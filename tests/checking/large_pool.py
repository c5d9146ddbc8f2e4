"""Measures what a large pool of cards costs: `python tests/checking/large_pool.py [CARDS]`.

The same two decks are played from the whole pool, and from a pool of only their own cards.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import rulewright
from rulewright.lab import Plan, RunSettings, simulate

RULES = """\
format: 1
id: pool
name: Pool
version: 1.0.0
players: 2
components:
  card: {csv: cards.csv, fields: {cost: number, power: number, tribe: word, on_play: steps}}
zones:
  deck: {holds: card, per: player, seen_by: nobody, when_short: take_what_is_there}
  hand: {holds: card, per: player, seen_by: holder, ordered: false}
  field: {holds: card, per: player}
counters: {life: {per: player, start: 30}, boost: {per: card, resets: turn}}
decks: {start_in: deck, size: 30, max_copies: 2, files: "*.txt"}
formulas:
  strength: {takes: {unit: card}, is: unit.power + unit.boost}
phases:
  set_up: {do: {for: me in players, do: [shuffle me.deck, draw 4 from me.deck to me.hand]}}
  main: {turns: {each: 20}, do: draw 1 from me.deck to me.hand, offer: [play, attack]}
  finish: {do: end time}
actions:
  play: {choose: {card: me.hand}, do: [move card to me.field, card.on_play()]}
  attack: {do: opponent.life -= sum(strength(unit) for unit in me.field)}
endings: {time: {highest: player.life}}
"""
ABILITIES = (
    "me.life += it.cost + {n}",
    "opponent.life -= count(me.field where it.tribe == t{tribe}) + {n}",
    "draw 1 from me.deck to me.hand; it.boost += {n}",
)
GAMES = {"native": 20_000, "python": 1_000}
ROUNDS = 5


def write(folder, numbers, in_decks):
    """Every card has steps of its own."""
    folder.mkdir()
    rows = (f"Card {n},{n % 9},{n % 7},t{n % 5},{ABILITIES[n % 3].format(n=n, tribe=n % 5)}\n" for n in numbers)
    (folder / "cards.csv").write_text("name,cost,power,tribe,on_play\n" + "".join(rows), encoding="utf-8")
    (folder / "rules.yaml").write_text(RULES, encoding="utf-8")
    for name, cards in (("one", in_decks[::2]), ("two", in_decks[1::2])):
        (folder / f"{name}.txt").write_text("".join(f"2 Card {n}\n" for n in cards), encoding="utf-8")
    return folder


def timed(work, *arguments):
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def ready_to_play(folder):
    game = rulewright.load(folder)
    game.start(seed=1)
    return game


def decisions(game, games):
    return simulate(Plan(game, seed=1), RunSettings(games, 1))["pace"]["decisions"]["mean"] * games


def main(size=2000):
    in_decks = sorted(Random(1).sample(range(size), 30))
    with tempfile.TemporaryDirectory() as folder:
        games = {}
        for count, numbers in ((size, range(size)), (len(in_decks), in_decks)):
            games[count], seconds = timed(ready_to_play, write(Path(folder) / str(count), numbers, in_decks))
            print(f"A pool of {count:,} cards loads and starts in {seconds:.2f} s")
        for backend, many in GAMES.items():
            os.environ["RULEWRIGHT_BACKEND"] = backend
            rates = {count: [] for count in games}
            for _ in range(ROUNDS):  # in turns, so that a busy moment slows both
                for count, game in games.items():
                    made, seconds = timed(decisions, game, many)
                    rates[count].append(made / seconds)
            for count, found in rates.items():
                print(f"{backend}, a pool of {count:,}: {max(found):,.0f} decisions a second at best")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
