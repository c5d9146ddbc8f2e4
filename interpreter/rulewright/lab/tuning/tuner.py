"""One run of `tune`: it picks the players, searches, and tries its answer on fresh seeds."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from statistics import median

from rulewright.lab.plan import Plan
from rulewright.lab.simulator import Simulator
from rulewright.lab.summary import Json
from rulewright.lab.tuning.aims import aim_of
from rulewright.lab.tuning.candidates import TriedSetting
from rulewright.lab.tuning.conclusion import TuningRun, conclusion_of, minutes_said
from rulewright.lab.tuning.halving import HalvingSearch
from rulewright.lab.tuning.parameters import Tunable, TunedParameter, parameter_of
from rulewright.lab.tuning.trials import TrialRunner, trial_runner
from rulewright.lab.workers import WorkerError, cores
from rulewright.problems import NOWHERE, RulesetError, refuse
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of
from rulewright.runtime.positions import PathLike

SKILLED, UNSKILLED = "mcts:100", "random"
# Shares of the time, by which each must be over. A search goes on for longer while it has nothing worth confirming.
_FOR_THE_PILOT, _FOR_THE_SEARCH, _FOR_A_LONG_SEARCH = 0.1, 0.7, 0.88
_PILOT_GAMES, _LEAST_FOR_A_PILOT = 24, 30  # seconds. In a shorter run, starting the workers twice would cost too much
_NEEDED_FOR_SHARES, _NEEDED_FOR_MEANS = 2000, 600  # games, in a whole run
_FIRST_GAMES, _FIRST_QUICK_GAMES = 32, 128
_LEAST_FRESH = 512
_FRESH = 1 << 64  # added to the seed


@dataclass(frozen=True)
class TuningSettings:
    """With no `seats`, skilled bots play if there is time for enough of their games."""

    seconds: float = 120
    seats: Sequence[str] = ()
    seed: int = 0
    position: PathLike | None = None
    rotate: bool = False
    jobs: int | None = None  # processes; None for every core
    progress: Callable[[str, float], None] | None = None  # told what is going on, and the share of the time used


class Tuner:
    """`load` gives the game with some values changed. Whatever is wrong with the request is raised before any play."""

    def __init__(
        self,
        load: Callable[[Mapping[str, Tunable]], Game],
        ranges: Mapping[str, Sequence[Tunable]],
        aims: Sequence[str],
        settings: TuningSettings,
    ) -> None:
        self._began, self._load, self._settings = time.monotonic(), load, settings
        self._seats, self._workers = list(settings.seats or [SKILLED]), settings.jobs or cores()
        self._notes: list[str] = []
        self._fresh: dict[TriedSetting, TriedSetting] = {}  # for a setting, its games on fresh seeds
        self.game = load({})
        simulator = Simulator(self._plan(self.game, settings.seed))
        self._aims = [aim_of(text, simulator) for text in dict.fromkeys(aims)]
        checked = checked_of(self.game)
        self._parameters = [parameter_of(checked, name, values, self._notes) for name, values in ranges.items()]
        for parameter in self._parameters:
            self._check(parameter)

    def _check(self, parameter: TunedParameter) -> None:
        """Some values may be refused, but a path that leads nowhere has all of them refused."""
        errors = []
        for at in dict.fromkeys([parameter.home, 0, len(parameter.values) - 1]):
            try:
                self._load({parameter.name: parameter.values[at]})
                return
            except RulesetError as error:
                errors.append(error)
        # What a line of the rules objects to may be allowed once another value moves too.
        span = errors[0].problems[0].span
        if len(self._parameters) == 1 or span == NOWHERE or span.file.name.startswith("--set"):
            raise errors[0]

    def _plan(self, game: Game, seed: int) -> Plan:
        return Plan(game, self._seats, seed, self._settings.position, self._settings.rotate)

    def _plan_of(self, setting: TriedSetting) -> Plan | None:
        seed = self._settings.seed + (_FRESH if setting in self._fresh.values() else 0)
        try:
            return self._plan(self._load(setting.changes) if setting.changes else self.game, seed)
        except RulesetError as error:
            setting.refusal = " ".join(filter(None, (error.problems[0].message, error.problems[0].hint)))
            return None

    def run(self) -> Json:
        """What `rulewright tune --json` prints. After Ctrl-C, or the loss of a worker, it has the best so far."""
        if not self._settings.seats:
            self._pick_players()
        is_quick = not any(bot.style.effort for bot in self._plan(self.game, 0).bots(1))
        first_games = _FIRST_QUICK_GAMES if is_quick else _FIRST_GAMES
        search = HalvingSearch(self._parameters, self._aims, self._settings.seed, first_games)
        run = TuningRun(self._parameters, search, self._fresh, self._notes)
        try:
            with trial_runner(self._workers, self._plan_of) as runner:
                run.is_search_over = self._search(search, runner)
                self._confirm(search, runner)
                if runner.why_not_native:
                    self._notes.append(f"{runner.why_not_native} Python played instead, which is slower.")
        except (KeyboardInterrupt, WorkerError) as error:
            if not any(setting.games for setting in search.tried.values()):
                raise
            run.is_stopped, run.failure = True, str(error) if isinstance(error, WorkerError) else None
        if not any(setting.games for setting in (*search.tried.values(), *self._fresh.values())):
            message = f"{self._settings.seconds:g} seconds went by before any game of {self.game.name} was over."
            refuse("bad-setting", message, "Give it more, with --minutes.")
        run.seconds = time.monotonic() - self._began
        return conclusion_of(run, self._plan(self.game, self._settings.seed), self._plan_of)

    def _play(self, runner: TrialRunner, targets: Mapping[TriedSetting, int], until: float, doing: str) -> bool:
        """`until` is a share of the run's time."""

        def tell() -> None:
            if self._settings.progress:
                used = (time.monotonic() - self._began) / self._settings.seconds
                self._settings.progress(f"{doing}, {runner.games:,} games", min(used, 1.0))

        return runner.play(targets, self._began + until * self._settings.seconds, tell)

    def _pick_players(self) -> None:
        """A hundred skilled games can't tell one setting from another, and then many random ones say more."""
        paces: list[float] = []
        if self._settings.seconds >= _LEAST_FOR_A_PILOT:
            with trial_runner(self._workers, self._plan_of) as runner:
                paces, pilot = runner.paces, {TriedSetting({}, self._aims): _PILOT_GAMES}
                self._play(runner, pilot, _FOR_THE_PILOT, "timing skilled bots")
        pace = median(paces) if paces else inf
        needed = _NEEDED_FOR_SHARES if any(aim.is_share for aim in self._aims) else _NEEDED_FOR_MEANS
        seconds = needed * pace / self._workers / (1 - _FOR_THE_PILOT)
        if seconds > self._settings.seconds:
            self._seats = [UNSKILLED]
            wait = f"about {minutes_said(seconds)}" if paces else "more time"
            self._notes.append(
                f"Skilled bots need {wait} for enough games, so every seat played at random, and better players may "
                f"want other values. Give more `--minutes`, or name the bots with `--seats`."
            )

    def _search(self, search: HalvingSearch, runner: TrialRunner) -> bool:
        """Says whether it came to its end."""
        for pool, games in search.heats():
            doing = f"{len(search.tried):,} of {search.proposer.count:,} settings"
            targets = dict.fromkeys(pool, games)
            if not self._play(runner, targets, _FOR_THE_SEARCH, doing) and (
                search.best.may_meet or not self._play(runner, targets, _FOR_A_LONG_SEARCH, doing)
            ):
                return False
        return True

    def _confirm(self, search: HalvingSearch, runner: TrialRunner) -> None:
        """The winner of a race has had luck on its side, so only games that played no part in it are believed."""
        games = max(_LEAST_FRESH, 2 * search.best.games)
        targets = {}
        for setting, share in {search.unchanged: 4, search.best: 1}.items():
            self._fresh[setting] = TriedSetting(setting.changes, self._aims, setting.places, setting.size)
            targets[self._fresh[setting]] = max(games // share, _LEAST_FRESH // 2)
        self._play(runner, targets, 1.0, "confirming")
