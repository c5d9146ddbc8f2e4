"""The names of the bots that can play a game, and the making of one."""

from __future__ import annotations

import re

from rulewright.bots.bot import Bot, Strategy
from rulewright.bots.evaluation import evaluation_of
from rulewright.bots.greedy import Greedy
from rulewright.bots.search import TreeSearch
from rulewright.problems import refuse, suggest
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, engine_of

BUILT_IN = ("random", "greedy", "mcts")
LEVELS = {"easy": "mcts:8", "normal": "mcts:200", "hard": "mcts:2000"}  # a persona of the same name wins
_SEARCH = re.compile(r"mcts:([1-9][0-9]{0,5})")


def bot_names(game: Game) -> list[str]:
    """The built-in bots, then the game's personas. `mcts:N` is a name too."""
    return list(dict.fromkeys([*BUILT_IN, *LEVELS, *checked_of(game).ruleset.personas]))


def make_bot(name: str, game: Game, seed: int | None = None) -> Bot:
    """A bot by name. The same seed gives the same choices, from a source that the game's own chance doesn't share."""
    ruleset = checked_of(game).ruleset
    persona = ruleset.personas.get(name)
    kind = persona.bot if persona else LEVELS.get(name, name)
    sized = _SEARCH.fullmatch(kind)
    if kind not in BUILT_IN and not sized:
        hint = suggest(name, bot_names(game))
        if name.startswith("mcts:"):
            hint = "After `mcts:` comes a number of iterations from 1 to 999999, as in `mcts:100`."
        refuse("bad-setting", f"There is no bot called `{name}`.", hint)
    strategy: Strategy | None = None
    if kind != "random":
        evaluation = evaluation_of(engine_of(game), (persona and persona.standing) or ruleset.standing)
        strategy = Greedy(evaluation) if kind == "greedy" else TreeSearch(evaluation, int(sized[1]) if sized else None)
    return Bot(name, strategy, persona.prefers if persona else {}, seed)
