"""Plays bundled games to their end in Chromium, against `easy` bots, and takes screenshots to look at.

Seat 1 moves only by touching things: with a mouse at a desktop up to the middle of the game, and then with a finger on
a phone. A bot picks its moves. It fails if a move can't be reached, another one is made, or the page has an error.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from playwright.sync_api import sync_playwright
from web.browsing import DESKTOP, PHONE, Screen
from web.serving import PATIENCE, ThreadServer

import rulewright
from rulewright.session import Session
from rulewright.source import catalog

BOT = "easy"
SETTINGS = {
    "chess": {"options": {"idle_moves": 15}},
    "crazy-eights": {"players": 3},
    "fenland": {"players": 3, "options": {"goal": 6}},
    "gin-rummy": {"options": {"most_deals": 2}},
    "hearts": {"options": {"passing": "left"}},
    "kite-festival": {"players": 3},
    "polder": {"players": 3},
    "saltmarsh": {"players": 3},
    "towpath": {"players": 3},
    "war-chest-nobility": {},  # it extends another, but is a game in its own right
}


def middle_of(game, seed):
    """Half the moves that bots take to finish it."""
    session = Session.begin(game, [BOT] * game.players, seed)
    while not session.state.over:
        session.play_bot()
    return len(session.match.steps) // 2


class ClickedGame:
    def __init__(self, server, screens, name, seed, folder):
        settings = SETTINGS.get(name, {})
        game = rulewright.load(name, **settings)
        self.server, self.screens, self.name, self.folder = server, screens, name, folder
        self.table = server.open(game, ["human"] + [BOT] * (game.players - 1), seed, options=settings.get("options"))
        self.middle = middle_of(game, seed)

    def wait_for_bots(self):
        """Gives seat 1's scene, and the move to make unless the game is over."""

        def look():
            play = self.table.served.play
            assert not self.table.served.trouble, self.table.served.trouble
            if set(play.thinking) - {1}:
                return None
            turn = play.thinking and replace(play.bot_turn(1), player=BOT)
            return play.scene_json(1), turn and str(turn.state.moves()[turn.choose()])

        deadline = time.monotonic() + PATIENCE
        while not (found := self.server.wait_for(self.table.room.read(look))):
            assert time.monotonic() < deadline, "A bot doesn't move."
            time.sleep(0.02)
        return found

    def photograph(self, moment, *sizes):
        """The last of those screens is left at the table."""
        for size in sizes:
            for screen in self.screens.values():
                screen.page.goto("about:blank")
            page = self.screens[size].visit(self.table.urls[1])
            page.wait_for_load_state("networkidle")
            if moment == "end":
                page.locator("dialog.result").wait_for()
                page.screenshot(path=self.folder / f"{self.name}-{size}-result.png")
                page.get_by_role("button", name="Close", exact=True).click()
            page.screenshot(path=self.folder / f"{self.name}-{size}-{moment}.png")
        return self.screens[size]

    def play(self):
        screen = self.screens["desktop"]
        if self.table.served.is_picking:
            screen.visit(self.table.urls[1]).locator("[data-deck]").first.click()
            screen.page.wait_for_selector("#bar[data-revision]")
        clicked, (scene, text) = 0, self.wait_for_bots()
        self.photograph("opening", "phone", "desktop")
        while text:
            before = len(self.table.served.session.match.steps)
            if before >= self.middle and screen is self.screens["desktop"]:
                screen = self.photograph("middle", "desktop", "phone")
            screen.wait_for(scene["revision"])
            screen.make(next(move for move in scene["decision"]["moves"] if move["text"] == text))
            screen.page.wait_for_selector(f"#bar:not([data-revision='{scene['revision']}'])")
            wanted, (scene, text) = text, self.wait_for_bots()
            made = next(step.text for step in self.table.served.session.match.steps[before:] if step.seat == 1)
            assert made == wanted, f"The touches for `{wanted}` made `{made}`."
            clicked += 1
        screen.page.locator("dialog.result").wait_for()
        self.photograph("end", "desktop", "phone")
        session = self.table.served.session
        session.save(self.folder / f"{self.name}.jsonl")
        return f"{clicked} of {len(session.match.steps)} moves by touching. {session.state.result}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the screenshots and the saved games")
    parser.add_argument("games", nargs="*", help="all the bundled ones, if none is named")
    parser.add_argument("--seed", type=int, default=1)
    arguments, failed = parser.parse_args(), False
    bundled = [entry.id for entry in catalog.listing() if not entry.extends or entry.id in SETTINGS]
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["RULEWRIGHT_HOME"] = home
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        screens = {"desktop": Screen(browser, DESKTOP, scale=1), "phone": Screen(browser, PHONE, scale=1)}
        with ThreadServer() as server:
            for name in arguments.games or bundled:
                try:
                    report = ClickedGame(server, screens, name, arguments.seed, arguments.folder).play()
                    assert not (errors := [error for screen in screens.values() for error in screen.errors]), errors
                except AssertionError as failure:
                    report, failed = f"FAILED. {failure}", True
                    for size, screen in screens.items():
                        screen.errors.clear()
                        if screen.page.url != "about:blank":
                            screen.page.screenshot(path=arguments.folder / f"{name}-{size}-failed.png")
                print(f"{name}: {report}", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
