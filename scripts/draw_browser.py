"""Makes docs/browser.jpg, the README's picture, from two real tables in Chromium. It needs the extra `test`."""

import base64
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

import rulewright

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "browser.jpg"
SEED, NAMES = 3, ("Red", "Blue", "Yellow", "Purple")
FRAME = """<body style="margin: 0; padding: 20px; display: flex; gap: 24px; background: #fff">
<img src="data:image/png;base64,{}" style="border-radius: 12px; height: 780px">
<img src="data:image/png;base64,{}" style="border-radius: 28px; border: 8px solid #000; height: 764px">"""


def screenshot(browser: Browser, name: str, players: int, moves: int, width: int, height: int) -> str:
    """As base64. Bots play the first moves through the seats' links, and go on until seat 1 has a choice."""
    game, context = rulewright.load(name, players=players), browser.new_context(reduced_motion="reduce")
    state, bot = game.start(SEED), game.bot("easy", seed=SEED)
    command = [sys.executable, "-m", "rulewright_cli", "serve", name, "--json", "--port", "0", "--seed", str(SEED)]
    with tempfile.TemporaryDirectory() as home:
        seats, environment = ["--seats", ",".join(["human"] * players)], os.environ | {"RULEWRIGHT_HOME": home}
        with subprocess.Popen([*command, *seats], stdout=subprocess.PIPE, env=environment) as server:
            try:
                urls = [seat["url"] for seat in json.loads(server.stdout.readline())["seats"]]
                revision = 0
                while revision < moves or state.seat != 1 or len(state.moves()) < 3:
                    move = bot.choose(state)
                    body = {"move": str(move), "revision": revision}
                    revision = context.request.post(f"{urls[state.seat - 1]}/move", data=body).json()["revision"]
                    state.play(move)
                for url, player in reversed(list(zip(urls, NAMES, strict=False))):
                    page = context.new_page()
                    page.set_viewport_size({"width": width, "height": height})
                    page.goto(url)
                    page.locator(".own .plate").click()
                    page.get_by_role("textbox").fill(player)
                    page.keyboard.press("Enter")
                    page.locator(".own .plate").get_by_text(player).wait_for()
                page.mouse.click(0, 0)
                page.wait_for_load_state("networkidle")
                return base64.b64encode(page.screenshot()).decode()
            finally:
                context.close()
                server.terminate()


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        shots = screenshot(chromium, "fenland", 3, 110, 1280, 780), screenshot(chromium, "hearts", 4, 11, 390, 844)
        both = chromium.new_page(viewport={"width": 1714, "height": 820})
        both.set_content(FRAME.format(*shots))
        both.screenshot(path=PICTURE, quality=88)
