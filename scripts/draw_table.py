"""Makes docs/table.svg, the picture in docs/playing.md, from the real table in the middle of a game."""

import asyncio
import os
import re
from pathlib import Path

import rulewright
from rulewright.bots import make_bot
from rulewright.records import Match
from rulewright.session import HotSeat, Session
from rulewright_cli.table.app import TableApp

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "table.svg"
GAME, SEED, SIZE = "noble-petition", 5, (104, 34)


def mid_game() -> Match:
    """A moment at which seat 1 has a few cards to choose among."""
    match = Match.begin(rulewright.load(GAME), SEED)
    bot = make_bot("random", match.game, SEED)
    while len(match.steps) < 9 or match.state.seat != 1 or sum(m.action == "play" for m in match.state.moves()) < 2:
        match.play(bot.choose(match.state))
    return match


async def screenshot() -> str:
    app = TableApp(HotSeat(Session(mid_game(), ["human", "mcts"])), pace=0)
    async with app.run_test(size=SIZE) as pilot:
        await pilot.press("enter")
        await pilot.pause(0.5)
        return app.export_screenshot(title=f"rulewright play {GAME}", simplify=True)


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    # Without its web fonts, the picture fetches nothing.
    svg = re.sub(r"@font-face \{.*?\}\s*", "", asyncio.run(screenshot()), flags=re.DOTALL)
    PICTURE.write_text(svg.replace("Fira Code,", "DejaVu Sans Mono, Menlo, Consolas,"), encoding="utf-8")
