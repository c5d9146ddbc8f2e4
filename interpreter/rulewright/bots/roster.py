"""The names of the bots that can play a game, and the making of one."""

from __future__ import annotations

from rulewright.backends.choice import Backend
from rulewright.bots.bot import Bot, Style
from rulewright.bots.thinking import Effort
from rulewright.model.bot_names import BUILT_IN, LEVELS, SIZES, search_size
from rulewright.problems import refuse, suggest
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of

_STYLES = {
    "random": Style(),
    "greedy": Style(Effort()),
    "mcts": Style(Effort(1000)),
    # The most work keeps a move to about a second in a heavy game.
    "easy": Style(Effort(12, most_work=1_000_000), lapses=35),
    "normal": Style(Effort(200, most_work=8_000_000)),
    "hard": Style(Effort(10_000, most_work=40_000_000)),
}


def bot_names(game: Game) -> list[str]:
    """The built-in bots, then the game's personas. `mcts:N` and `mcts:Ns` are names too."""
    return list(dict.fromkeys([*BUILT_IN, *LEVELS, *checked_of(game).ruleset.personas]))


def make_bot(name: str, game: Game, seed: int | None = None, backend: Backend | None = None) -> Bot:
    """A bot by name. The same seed gives the same choices, from a source that the game's own chance doesn't share."""
    ruleset = checked_of(game).ruleset
    persona = ruleset.personas.get(name)  # it wins over a level of the same name
    kind = persona.bot if persona else name
    size = search_size(kind)
    if kind not in _STYLES and not size:
        refuse(
            "bad-setting",
            f"There is no bot called `{name}`.",
            SIZES if name.startswith("mcts:") else suggest(name, bot_names(game)),
        )
    style = Style(Effort(*size)) if size else _STYLES[kind]
    standing = (persona and persona.standing) or ruleset.standing
    return Bot(name, style._replace(standing=standing, prefers=persona.prefers if persona else {}), seed, backend)
