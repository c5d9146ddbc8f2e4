"""Does more thought beat less, and does some simple policy do as well as a search?"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rulewright.lab.playtesting.actions import contested_actions
from rulewright.lab.playtesting.estimates import Estimate, Mean
from rulewright.lab.playtesting.experiments import Challenge, Experiment
from rulewright.lab.playtesting.games import RANDOM, Contender, GameNotes, Usage
from rulewright.lab.playtesting.inquiry import Conclusions, Inquiry, Testbed, rate_of
from rulewright.lab.playtesting.policies import Leaning, Policy, Selection
from rulewright.language.types import NUMBER
from rulewright.problems import Span

_LITTLE_SKILL = 0.05  # of a win: what the best search must gain over random play
_CLEARLY_BETTER = 0.1  # of a win
_KEPT_SKILL = 0.8  # of what a search gains over random play. A policy that gains as much is dominant
_TOLERANCE = 0.05  # of a win, and the most that it may lose against the search
_FINALISTS, _SCREENING = 2, 12  # policies, and the deals that each has before it can be one
_MOST_POLICIES, _MOST_FAVOURITES, _MOST_FIELDS = 40, 3, 4
_USAGE_KNOWN = 12  # games


class ChallengeInquiry(Inquiry):
    """Keeps what each challenger gains over a fair part, at tables of one other kind of player."""

    def __init__(self, testbed: Testbed, name: str, urgency: float) -> None:
        super().__init__(testbed, name, urgency)
        self._gains = defaultdict[tuple[Contender, str], Mean](Mean)
        self.shown: dict[tuple[Contender, str, bool], GameNotes] = {}  # by whether the challenger did better

    def challenge(self, seed: int, challenger: Contender, bot: str) -> Experiment:
        return Challenge(self.testbed.main[seed % len(self.testbed.main)], seed, bot, challenger)

    def take(self, experiment: Experiment, games: list[GameNotes]) -> None:
        assert isinstance(experiment, Challenge)
        testbed, challenger = self.testbed, experiment.challenger
        if testbed.sides == 1:
            gains = [testbed.worth(games[0], 0) - testbed.worth(games[1], 0)]
        else:
            gains = [testbed.worth(game, game.fixture.players.index(challenger)) - testbed.fair for game in games]
        self._gains[challenger, experiment.bot].add(sum(gains), len(gains))
        for game, gain in zip(games, gains, strict=False):
            self.shown.setdefault((challenger, experiment.bot, gain >= 0), game)

    def gain(self, challenger: Contender, bot: str) -> Estimate:
        return self._gains[challenger, bot].estimate(self.testbed.scale / 2)

    def entry(self, challenger: Contender, bot: str) -> dict[str, Any]:
        gain = self.gain(challenger, bot)
        rate = gain.scaled(1, self.testbed.fair).as_json(0, 1) if self.testbed.sides > 1 else None
        return {"against": bot, "gain": gain.as_json(), "win_rate": rate}

    def result(self, challenger: Contender, bot: str, whom: str) -> str:
        gain, testbed = self.gain(challenger, bot), self.testbed
        if testbed.sides == 1:
            return f"gains {testbed.sized(gain)} over {whom}"
        fair = f", where a fair part is {testbed.fair:.0%}" if testbed.sides > 2 else ""
        return f"takes {rate_of(gain.scaled(1, testbed.fair), f'of the wins against {whom}')}{fair}"

    def main_action(self) -> Span:
        ruleset, contested = self.testbed.ruleset, self.testbed.survey.contested
        return max(ruleset.actions.values(), key=lambda one: contested[one.name], default=ruleset).span


class LadderInquiry(ChallengeInquiry):
    def __init__(self, testbed: Testbed, urgency: float) -> None:
        super().__init__(testbed, "ladder", urgency)
        players = list(dict.fromkeys([RANDOM, "greedy", testbed.skilled, testbed.expert]))
        self._top, self._beyond = (testbed.skilled, RANDOM), (testbed.expert, testbed.skilled)
        self._rungs = list(dict.fromkeys([*zip(players[1:], players, strict=False), self._top]))
        self._open = [self._top, *self._rungs]
        self._below = dict(zip(testbed.deeper, [testbed.skilled, *testbed.deeper], strict=False))

    def is_stronger(self, bot: str) -> bool:
        """Whether one of the deeper searches is shown to play a clearly better game than the one below it."""
        gain = self.gain(bot, self._below[bot])
        return gain.low() > 0 and gain.value > _CLEARLY_BETTER * min(1, 2 * self.testbed.fair)

    @property
    def skill(self) -> Estimate:
        return self.gain(*self._top)

    def experiment(self, seed: int) -> Experiment:
        return self.challenge(seed, *self.in_turn(self._open))

    def conclude(self, said: Conclusions) -> None:
        skill, scale = self.skill, self.testbed.scale
        little = _LITTLE_SKILL * scale
        for rung in self._below.items():
            if rung not in self._rungs and rung[1] in self._below and self.is_stronger(rung[1]):
                self._rungs.insert(-1, rung)
        said.figures["ladder"] = [{"player": rung[0], **self.entry(*rung)} for rung in self._rungs]
        is_open = not (skill.low(2.5) > little or skill.high(3) < little or skill.error < little / 8)
        self._open = [rung for rung in self._rungs if self.gain(*rung).error > 0.03 * scale]
        self._open += [self._top] * (16 * is_open)
        self.stay_open(bool(self._open), 1 if is_open else 0.5)
        how = f"a skilled player (`{self.testbed.skilled}`) {self.result(*self._top, 'random play')}"
        facts = {"size": skill.value, "interval": skill.interval()}
        is_unwon = any(one.kind in ("never_won", "seldom_won") for one in (*said.findings, *said.doubts))
        if is_unwon and skill.low() < little:
            return  # no game was there to be won
        if skill.high() < little and self.gain(*self._beyond).low() > 0:
            deeper = f"`{self.testbed.expert}` {self.result(*self._beyond, f'`{self.testbed.skilled}`')}"
            said.answer("skill", f"Only deep thought pays: {how}, but {deeper}.")
        elif skill.high() < little:
            shown = [self.shown[key] for key in ((*self._top, False), (*self._top, True)) if key in self.shown]
            said.find("no_skill", f"Skill hardly matters: {how}.", 70, self.main_action(), shown[:1], **facts)
        elif skill.low() > 0 and (skill.value > little or not is_open):
            said.answer("skill", f"Skill matters{'' if skill.value > 2 * little else ' a little'}: {how}.")
        else:
            message = "Can't tell whether skill matters" + (f": {how}." if skill.interval() else ".")
            said.doubt("no_skill", message, skill.error, little / 3, **facts)


class StrategyInquiry(ChallengeInquiry):
    """Policies first play random players, which costs little. Only those that do as well as a search then meet it."""

    def __init__(self, testbed: Testbed, ladder: LadderInquiry, urgency: float) -> None:
        super().__init__(testbed, "strategies", urgency)
        self._ladder = ladder
        self._usage, self._games = defaultdict[Selection, Usage](Usage), 0
        self._policies: list[Contender] = list(dict.fromkeys(self._plain_policies()))[:_MOST_POLICIES]
        self._open = [(policy, RANDOM) for policy in self._policies]
        self.stay_open(bool(self._open))

    def _leanings(self) -> Iterator[Leaning]:
        survey, components = self.testbed.survey, self.testbed.ruleset.components
        numbers = [(*key, "") for key in survey.numbers]
        for key, component in survey.chosen_from.items():
            fields = [one for one in components[component].fields.values() if one.type == NUMBER and not one.built_in]
            if key[0] in self.testbed.ruleset.actions:
                numbers += [(*key, one.name) for one in fields if len(set(one.values) - {None}) > 1][:_MOST_FIELDS]
        return (Leaning(*key, sign) for key in numbers for sign in (1, -1))

    def _plain_policies(self) -> Iterator[Contender]:
        yield from (name for name, one in self.testbed.ruleset.personas.items() if one.bot == RANDOM and one.prefers)
        contested = contested_actions(self.testbed)
        yield from (Policy((Selection(name),)) for name in contested)
        for leaning in self._leanings():
            yield Policy((Selection(leaning.action),) if leaning.action in contested else (), leaning)

    def _copied_policies(self) -> Iterator[Policy]:
        """Whatever skilled players are keenest on."""
        usage = {key: one for key, one in self._usage.items() if one.offered >= 10 and one.taken > one.by_luck}
        keenest = sorted(usage, key=lambda key: (-usage[key].taken / usage[key].offered, key))
        yield from (Policy((key,)) for key in [key for key in keenest if key.name][:_MOST_FAVOURITES])
        actions = [Selection(name) for name in contested_actions(self.testbed) if self._usage[Selection(name)].offered]
        actions.sort(key=lambda key: -self._usage[key].taken / self._usage[key].offered)
        if len(actions) > 1:
            yield Policy(tuple(actions[:2]))
            leanings = [one for one in self._leanings() if Selection(one.action) in actions[:2]]
            yield from (Policy(tuple(actions[:2]), leaning) for leaning in leanings[: 2 * _MOST_FIELDS])

    def experiment(self, seed: int) -> Experiment:
        return self.challenge(seed, *self.in_turn(self._open))

    def conclude(self, said: Conclusions) -> None:
        testbed, skill = self.testbed, self._ladder.skill
        for games in self.unread(testbed.skilled, testbed.main):
            self._games += 1
            for selection, usage in games[0].usage.items():
                self._usage[selection] += usage
        if self._games >= _USAGE_KNOWN:
            self._policies = list(dict.fromkeys([*self._policies, *self._copied_policies()]))[: 2 * _MOST_POLICIES]
        # What a side can lose by playing badly is its fair part, and what it can gain by playing well is the rest.
        at_stake = skill.value / max(testbed.sides - 1, 1)
        tolerance = _TOLERANCE * testbed.scale * min(1, 2 * testbed.fair)
        tolerance = min(max((1 - _KEPT_SKILL) * at_stake, tolerance / 2), tolerance)
        alive = [policy for policy in self._policies if self._may_be_dominant(policy, tolerance)]
        screened = sorted((one for one in alive if self.gain(one, RANDOM).trials >= _SCREENING), key=self._promise)
        has_skill = skill.low() > _LITTLE_SKILL * testbed.scale / 2
        finalists = screened[:_FINALISTS] if has_skill else []
        dominant = [one for one in screened if has_skill and self._is_dominant(one, tolerance, 2)]
        best = min(dominant, key=lambda one: one.size if isinstance(one, Policy) else 1, default=None)
        self._open = [(one, RANDOM) for one in alive if self.gain(one, RANDOM).error > 0.02 * testbed.scale]
        is_close = [one for one in finalists if self.gain(one, testbed.expert).error > tolerance / 6]
        self._open += [(one, testbed.expert) for one in (*is_close, *is_close[:1])] * max(1, len(self._open) // 8)
        is_sure = any(self._is_dominant(one, tolerance, 3) for one in dominant)
        is_moot = skill.high() < _LITTLE_SKILL * testbed.scale
        self.stay_open(bool(self._open) and not (is_sure or is_moot))
        said.figures["strategies"] = [
            {"policy": _text(one), "results": [self.entry(one, bot) for bot in (RANDOM, testbed.expert)]}
            for one in sorted(self._policies, key=lambda one: -self.gain(one, RANDOM).value)
            if self.gain(one, RANDOM).trials
        ]
        if best:
            self._find(said, best)
        elif not is_moot and self._policies:
            self._say_less(said, finalists[0] if finalists else None, bool(alive and self._open), tolerance)

    def _may_be_dominant(self, policy: Contender, tolerance: float) -> bool:
        skill, against_search = self._ladder.skill, self.gain(policy, self.testbed.expert)
        is_outdone = self.gain(policy, RANDOM).high(2.5) < _KEPT_SKILL * skill.low(1)
        return not is_outdone and against_search.high(2.5) > -tolerance / 2

    def _promise(self, policy: Contender) -> float:
        """Lowest for the best, and of two alike for the simpler."""
        size = policy.size if isinstance(policy, Policy) else 1
        against_search = self.gain(policy, self.testbed.expert)
        return 0.01 * self.testbed.scale * size - self.gain(policy, RANDOM).value - min(against_search.high(1), 0)

    def _is_dominant(self, policy: Contender, tolerance: float, z: float) -> bool:
        gain = self.gain(policy, self.testbed.expert)
        return gain.low(z) > -tolerance and gain.value > -tolerance / 2

    def _find(self, said: Conclusions, policy: Contender) -> None:
        testbed = self.testbed
        gain, named = self.gain(policy, testbed.expert), _subject(policy)
        how = self.result(policy, testbed.expert, f"a search (`{testbed.expert}`)")
        definition = testbed.ruleset.actions.get(named.action) or testbed.ruleset.personas.get(named.action)
        said.find(
            "dominant_strategy",
            f"A simple policy does as well as a search: {_text(policy)}, with any other choice made at random, {how}.",
            65,
            definition.span if definition else self.main_action(),
            [game for key, game in self.shown.items() if key == (policy, testbed.expert, True)],
            name=named.name or named.action,
            action=named.action if isinstance(policy, Policy) else None,
            policy=_text(policy),
            size=gain.value,
            interval=gain.interval(),
        )

    def _say_less(self, said: Conclusions, best: Contender | None, is_open: bool, tolerance: float) -> None:
        gain = self.gain(best, self.testbed.expert) if best else Estimate()
        if best and is_open and gain.trials >= 10 and gain.value > -2 * tolerance:
            how = self.result(best, self.testbed.expert, "a search")
            message = f"A simple policy may do as well as a search: {_text(best)} {how}."
            said.doubt("dominant_strategy", message, gain.error, tolerance / 3, policy=_text(best))
        elif is_open:
            said.doubt("too_few_games", "Can't tell whether some simple policy does as well as a search.", 2, 1)
        else:
            said.answer("strategies", f"No simple policy does as well as a search, of {len(self._policies)} tried.")


def _text(policy: Contender) -> str:
    return policy.text if isinstance(policy, Policy) else f"the persona `{policy}`"


def _subject(policy: Contender) -> Selection:
    if not isinstance(policy, Policy):
        return Selection(policy)
    return policy.selections[0] if policy.selections else Selection(policy.leaning.action if policy.leaning else "")
