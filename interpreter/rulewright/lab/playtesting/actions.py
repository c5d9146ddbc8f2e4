"""Is an action too strong, or never worth taking?

A game needs most of its actions, so that one can't be done without is no flaw. It is too strong if it crowds out the
others, or if it is out of line with those that do the same kind of thing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from rulewright.lab.playtesting.costs import footprint, only_throws_away
from rulewright.lab.playtesting.estimates import Effects, Estimate, Mean
from rulewright.lab.playtesting.experiments import ActionTrial, Experiment
from rulewright.lab.playtesting.games import GameNotes
from rulewright.lab.playtesting.inquiry import Conclusions, Inquiry, Testbed, place_of
from rulewright.lab.playtesting.outliers import MARGIN, Comparand, compare_peers
from rulewright.lab.playtesting.policies import Selection
from rulewright.lab.statistics import z_value

_CROWDING = 0.8  # of all the choices between actions
_SELDOM = 0.5  # times as often as a random player
_NO_LOSS = 0.04  # of a win, by doing without it
_ALPHA = 0.004
_FEWEST = 40  # trials, of an action that nothing points to


def contested_actions(testbed: Testbed) -> list[str]:
    """Those that do something, and that a player may pass over. A card's own actions are judged with the card."""
    actions, askers = testbed.ruleset.actions, testbed.lineups[0].engine.checked.names.abilities.askers
    return [
        name for name, one in actions.items() if one.steps and testbed.survey.contested[name] and name not in askers
    ]


class ActionRecord:
    """What the games show of one action. A difference is of one side's worth, in games that share their luck."""

    def __init__(self) -> None:
        self.loss, self.gain, self.strength = Mean(), Mean(), Mean()  # free less forbidden, forced less free, and both
        self.take_rate, self.beside_luck = Mean(), Mean()
        self.shown: dict[bool, Sequence[GameNotes]] = {}  # by whether it did its side good


class ActionInquiry(Inquiry):
    def __init__(self, testbed: Testbed, urgency: float) -> None:
        super().__init__(testbed, "actions", urgency)
        self._records = {name: ActionRecord() for name in contested_actions(testbed)}
        self._open = list(self._records)
        self._z = z_value(_ALPHA / len(self._records))

    def experiment(self, seed: int) -> Experiment:
        testbed, selection = self.testbed, Selection(self.in_turn(self._open))
        lineup = testbed.main[seed % len(testbed.main)]
        return ActionTrial(lineup, seed, testbed.skilled, seed // len(testbed.main) % testbed.sides, selection)

    def take(self, experiment: Experiment, games: list[GameNotes]) -> None:
        assert isinstance(experiment, ActionTrial)
        record = self._records[experiment.selection.action]
        free, forbidden, forced = (self.testbed.worth(game, experiment.side) for game in games)
        record.loss.add(free - forbidden)
        record.gain.add(forced - free)
        record.strength.add(forced - forbidden)
        if free > forbidden:
            record.shown.setdefault(True, games[:2])
        if forced < free:
            record.shown.setdefault(False, [games[2], games[0]])

    def _read_games(self) -> None:
        for games in self.unread(self.testbed.skilled, self.testbed.main):
            for game in games:
                for name, record in self._records.items():
                    if usage := game.usage.get(Selection(name)):
                        record.take_rate.add(usage.taken, usage.offered)
                        record.beside_luck.add(usage.taken, usage.by_luck)

    def _among_peers(self) -> dict[str, Comparand]:
        alike, ruleset, scale = defaultdict[object, list[str]](list), self.testbed.ruleset, self.testbed.scale
        strengths = {name: record.strength.estimate(scale) for name, record in self._records.items()}
        for name in (name for name, strength in strengths.items() if strength.trials > 8):
            alike[footprint(ruleset, ruleset.actions[name]), ruleset.actions[name].free].append(name)
        judged: dict[str, Comparand] = {}
        for names in (names for names in alike.values() if len(names) > 2):
            values, errors, trials = np.array([strengths[name] for name in names]).T
            effects = Effects(list(names), values, np.diag(errors**2), trials)
            judged |= {str(one.key): one for one in compare_peers(effects, {}, scale)}
        return judged

    def conclude(self, said: Conclusions) -> None:
        self._read_games()
        peers, before = self._among_peers(), len(said.findings) + len(said.doubts)
        crowding = next((name for name in self._records if self._crowds_out(name)), None)
        self._open, said.figures["actions"], is_suspicious = [], [], False
        for name, record in self._records.items():
            verdict, is_open = self._judge(said, name, peers.get(name), crowding)
            is_new = record.loss.estimate().trials < _FEWEST
            self._open += [name] * (3 if is_open else is_new)
            said.figures["actions"].append(
                self._entry(name, verdict or ("unclear" if is_open or is_new else "in_line"))
            )
            is_suspicious = is_suspicious or (is_open and not verdict)
        self.stay_open(bool(self._open), 1.5 if is_suspicious else 0.5)
        if before == len(said.findings) + len(said.doubts):
            if any(one["verdict"] == "unclear" for one in said.figures["actions"]):
                said.doubt("too_few_games", "Can't tell whether every action is worth taking.", 2, 1, type="action")
            else:
                said.answer("actions", "No action crowds out the others, and none is shown to be never worth taking.")

    def _entry(self, name: str, verdict: str) -> dict[str, Any]:
        record, scale = self._records[name], self.testbed.scale
        return {
            "name": name,
            "take_rate": record.take_rate.estimate().as_json(0, 1),
            "loss_if_forbidden": record.loss.estimate(scale / 2).as_json(*self.testbed.bounds),
            "gain_if_forced": record.gain.estimate(scale / 2).as_json(*self.testbed.bounds),
            "verdict": verdict,
            **place_of(self.testbed.ruleset.actions[name].span),
        }

    def _crowds_out(self, name: str) -> bool:
        """Skilled players take little else, even counting the moves by which they come to be able to take it."""
        record, actions = self._records[name], self.testbed.ruleset.actions
        rivals = [other for other in self._records if other != name and actions[other].free == actions[name].free]
        # It is no flaw that playing a card beats throwing it away.
        rivals = [other for other in rivals if not only_throws_away(self.testbed.ruleset, actions[other])]
        is_always_there = all(
            self.testbed.survey.contested[name] >= _CROWDING * self.testbed.survey.contested[other] for other in rivals
        )
        is_preferred = record.take_rate.estimate().low() > _CROWDING and record.beside_luck.estimate().low() > 1.3
        return bool(rivals) and not actions[name].free and is_always_there and is_preferred

    def _judge(self, said: Conclusions, name: str, peer: Comparand | None, crowding: str | None) -> tuple[str, bool]:
        """Its verdict if it is a flaw, and whether more games could change that."""
        testbed, record, scale = self.testbed, self._records[name], self.testbed.scale
        loss, harm = record.loss.estimate(scale / 2), record.gain.estimate(scale / 2).scaled(-1)
        rate, span = record.take_rate.estimate().value, testbed.ruleset.actions[name].span
        habit = f"skilled players take it at {rate:.0%} of their chances"

        def facts(size: Estimate) -> dict[str, Any]:
            return {
                "type": "action",
                "name": name,
                "size": size.value,
                "interval": size.interval(*self.testbed.bounds),
                "take_rate": rate,
            }

        def is_shown(size: Estimate, z: float = self._z) -> bool:
            return size.low(z) > 0 and size.low() > MARGIN * scale

        if name == crowding or (peer and peer.is_out_of_line and peer.excess.value > 0):
            if is_shown(loss):
                message = f"The action `{name}` is too strong: {habit}, and forbidding it loses {testbed.sized(loss)}."
                shown = record.shown.get(True, ())
                said.find("overpowered", message, 30 + 100 * loss.value / scale, span, shown, **facts(loss))
                return "too_strong", not is_shown(loss, self._z + 1) or bool(peer and peer.is_open and name != crowding)
            return "", loss.high() > 2 * MARGIN * scale
        seldom = record.beside_luck.estimate()
        is_shunned = seldom.high() < _SELDOM or bool(peer and peer.is_out_of_line)
        if crowding or not (is_shunned or seldom.value < _SELDOM):
            is_suspect = bool(peer and peer.is_open and peer.is_suspect)
            return ("crowded_out", False) if crowding and seldom.value < _SELDOM else ("", is_suspect)
        how = f"{habit}, forbidding it loses nothing to speak of, and being made to take it loses {testbed.sized(harm)}"
        if is_shunned and is_shown(harm) and loss.high() < _NO_LOSS * scale:
            message, shown = f"The action `{name}` is never worth taking: {how}.", record.shown.get(False, ())
            said.find("underpowered", message, 10 + 40 * harm.value / scale, span, shown, **facts(harm))
            return "too_weak", not is_shown(harm, self._z + 1)
        is_open = loss.low() < _NO_LOSS * scale / 2 and harm.high() > 1.5 * MARGIN * scale
        is_open = is_open and max(loss.error, harm.error) > _NO_LOSS * scale / 5
        if is_open and harm.low() > 0 and loss.value < _NO_LOSS * scale:
            how = f"{habit}, and being made to take it loses {testbed.sized(harm)}"
            message = f"The action `{name}` may never be worth taking: {how}."
            said.doubt("underpowered", message, loss.error, _NO_LOSS * scale / 2, **facts(harm))
        return "", is_open
