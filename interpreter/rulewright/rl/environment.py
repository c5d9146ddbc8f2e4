"""A game as a PettingZoo AEC environment."""

from __future__ import annotations

import logging
import operator
import warnings
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils import OrderEnforcingWrapper  # type: ignore[import-untyped]

from rulewright.problems import IllegalMove
from rulewright.rl.features import Features
from rulewright.rl.steps import PartialMove, StepTable, first_draft
from rulewright.runtime.game import Game, load
from rulewright.runtime.interface import checked_of, compiled_of, engine_of, find_move, slots_of
from rulewright.runtime.log import log_entries
from rulewright.runtime.moves import Move
from rulewright.runtime.positions import PathLike
from rulewright.runtime.setting_aside import with_cards_for, with_whole_pool
from rulewright.runtime.state import State
from rulewright.source.decks import GivenDeck

Observation = dict[str, Any]
RENDER_MODES = ["ansi", "human"]
_LOGGER = logging.getLogger("rulewright.rl")


def env(
    ruleset: PathLike,
    house_rules: Sequence[PathLike] = (),
    options: Mapping[str, object] | None = None,
    players: int | None = None,
    *,
    prefer: Sequence[PathLike] = (),
    decks: Sequence[GivenDeck] | None = None,
    position: PathLike | None = None,
    render_mode: str | None = None,
) -> AECEnv[str, Observation, int | None]:
    """The environment of a ruleset, loaded as by `rulewright.load`."""
    game = load(ruleset, house_rules, options, players, prefer=prefer, decks=decks)
    return OrderEnforcingWrapper(GameEnv(game, position=position, render_mode=render_mode))


class GameEnv(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """The agents are `seat_1`, `seat_2` and so on. Each of their actions is one step of a move."""

    _state: State
    _draft: PartialMove
    _entries_shown: int  # of the log, in the mode `human`

    def __init__(self, game: Game, *, position: PathLike | None = None, render_mode: str | None = None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"There is no render mode {render_mode!r}. Use 'ansi', 'human' or None.")
        # The spaces must be the same whatever the seats bring, or they would tell of it.
        game = with_cards_for(with_whole_pool(game), position)
        if position is not None:
            engine_of(game).positions.load(position)  # so that a bad one is reported now
        self.game, self.render_mode, self._position = game, render_mode, position
        self.metadata = {"name": game.id, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = [f"seat_{seat}" for seat in range(1, game.players + 1)]
        self._steps = StepTable(compiled_of(game))
        self._features = Features(checked_of(game), self._steps.names)
        self._seeds = Random()
        count, bounds = len(self._steps.names), self._features.bounds()
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(observation=spaces.Box(*bounds), action_mask=spaces.Box(0, 1, (count,), np.int8))
            for agent in self.possible_agents
        }

    @property
    def action_names(self) -> list[str]:
        """What each action means."""
        return list(self._steps.names)

    @property
    def observation_names(self) -> list[str]:
        """What each number of an observation means."""
        return self._features.names()

    @property
    def game_state(self) -> State:
        """A copy of the game as it stands, secrets and all."""
        self._require_reset()
        return self._state.copy()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With a seed, this is the game of `game.start(seed)`, and the games of later resets follow from it."""
        if seed is None:
            seed = self._seeds.getrandbits(64)
        else:
            seed = operator.index(seed)  # it may be one of NumPy's integers
            self._seeds.seed(seed)
        self._state = self.game.start(seed, self._position, log=self.render_mode is not None)
        self._entries_shown = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._ask()

    def step(self, action: int | None) -> None:
        self._require_reset()
        if self._state.over:
            self._was_dead_step(action)
            return
        draft = self._draft.after(self._legal(action))
        if draft.move is None:
            self._draft = draft
            return
        state = self._state.copy()  # a rule that fails must not leave the game looking finished
        state.play(state.moves()[draft.move])
        self._state = state
        self._ask()

    def observe(self, agent: str) -> Observation:
        self._require_reset()
        seat, names = self._seat(agent), self._steps.names
        mask, taken = np.zeros(len(names), np.int8), []
        if seat == self._state.seat:
            mask[self._draft.options] = 1
            taken = [names[step] for step in self._draft.taken]
        return {"observation": self._features.encode(self._state.view(seat), taken), "action_mask": mask}

    def actions_for(self, move: Move | str) -> list[int]:
        """The actions that make a legal move, or what remains of it."""
        self._require_reset()
        draft, at = self._draft, find_move(self._state, move)
        if at not in draft.left:
            raise IllegalMove(f"The steps taken so far can't lead to `{move}`.")
        while draft.move is None:
            draft = draft.after(draft.left[at][0])
        return list(draft.taken[len(self._draft.taken) :])

    def render(self) -> str | None:
        """For `ansi`, the log as the selected agent has seen it. For `human`, nothing: new lines go to `logging`."""
        self._require_reset()
        if self.render_mode == "human":
            self._show_news()
            return None
        return "\n".join(self._state.log(self._seat(self.agent_selection))) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this beside `render`."""

    def _show_news(self) -> None:
        """As an onlooker sees it, since whoever watches may be playing a seat too."""
        if not _LOGGER.isEnabledFor(logging.INFO):
            advice = "To see the game in the render mode 'human', call logging.basicConfig(level=logging.INFO)."
            warnings.warn(advice, stacklevel=2)
        entries, onlooker = log_entries(slots_of(self._state)), checked_of(self.game).table.onlooker
        for entry in entries[self._entries_shown :]:
            if (text := entry.texts[onlooker]) is not None:
                _LOGGER.info("%s", text)
        self._entries_shown = len(entries)

    def _require_reset(self) -> None:
        if not hasattr(self, "_state"):
            raise RuntimeError("There is no game yet. Call reset() first.")

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise ValueError(f"There is no agent {agent!r}. The agents are {', '.join(self.possible_agents)}.")
        return self.possible_agents.index(agent) + 1

    def _legal(self, action: Any) -> int:
        try:
            step = operator.index(action)
        except TypeError:
            step = -1
        if step not in self._draft.options:
            legal = [f"{one} ({self._steps.names[one]})" for one in self._draft.options]
            listed = ", ".join(legal if len(legal) <= 6 else [*legal[:5], "and more"])
            raise IllegalMove(f"{self.agent_selection} can't take the action {action} now. The mask allows {listed}.")
        return step

    def _ask(self) -> None:
        """Turn to the next decision, or settle up."""
        self._draft = first_draft(self._steps, self._state)
        self.agent_selection = self.possible_agents[(self._state.seat or 1) - 1]
        if result := self._state.result:
            for seat, agent in enumerate(self.agents, 1):
                self.rewards[agent] = result.payoffs[seat]
                (self.truncations if result.unfinished else self.terminations)[agent] = True
                self.infos[agent] = {"outcome": result.outcome, "ending": result.ending, "place": result.places[seat]}
            self._accumulate_rewards()
        if self.render_mode == "human":  # PettingZoo's custom is that this mode needs no call to `render`
            self._show_news()
