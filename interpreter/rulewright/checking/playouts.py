"""Quick games, at random or by bots, for the faults that no static check can find.

Everything is counted in decisions and never in seconds, so a seed finds the same on any machine.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random

from rulewright.bots import Bot, make_bot
from rulewright.checking.answers import AnswerCheck
from rulewright.checking.secrets import followed_piece, open_shuffle, telling_moves
from rulewright.checking.trace import Tracer
from rulewright.checking.turn_counts import TurnCheck
from rulewright.language import slots
from rulewright.language.chance import Script
from rulewright.problems import Problem, RuleError
from rulewright.runtime.game import Game
from rulewright.runtime.interface import (
    check_invariants,
    checked_of,
    engine_of,
    evaluator_of,
    forward_model_of,
    index_of,
    play_witnessed,
    slots_of,
    start_unwitnessed,
    start_witnessed,
    why_not,
)
from rulewright.runtime.moves import Move
from rulewright.runtime.state import State
from rulewright.runtime.texts import text_for

LONGEST_GAME = 5_000  # decisions, after which a playout is given up
USUAL_DECISIONS = 6_000  # with no number asked for, games are begun until this many have been made
USUAL_GAMES = 40
_WATCHED_GAMES = 3  # these keep a log and are searched for leaks, which is some twenty times slower
_WATCHED_DECISIONS = 400
_GUIDED_GAMES = 4
_SEARCH_COST = 10  # bots that think play so many times fewer
_MOVES_WEIGHED = 12


@dataclass(frozen=True)
class PlayoutFinding:
    """A problem that a playout met, and how to meet it again."""

    problem: Problem
    players: int
    seed: int
    games: int = 1  # how many playouts from that seed show it again
    fault: RuleError | None = None
    decks: tuple[str, ...] = ()  # their names, by seat, in a game that has ready ones


@dataclass
class Playouts:
    """What some games of one table showed."""

    game: Game
    on_decision: Callable[[str, list[str]], None] | None = None  # told each move, and the trace of what it led to
    seats: Sequence[str] = ()  # a bot for each seat, or one for all; with none, play is at random
    games: int = 0
    decisions: int = 0
    finished: int = 0
    can_sample: bool = True
    findings: list[PlayoutFinding] = field(default_factory=list)

    def run(
        self,
        games: int | None = None,
        seed: int = 1,
        share: int = 1,
        progress: Callable[[int, float], None] | None = None,
    ) -> Playouts:
        """With no number of games, plays as many as are quick, or that `share` of them if there are several tables."""
        share *= _SEARCH_COST if any(bot.style.effort for bot in self.bots(seed)) else 1
        most = max(1, USUAL_GAMES // share) if games is None else games
        while self.games < most:
            if games is None and self.games >= 2 and self.decisions >= USUAL_DECISIONS // share:
                break
            playout = _Playout(self, seed + self.games, watched=self.games < _WATCHED_GAMES)
            playout.run()
            self._review(playout)
            self.games += 1
            if progress:
                by_decisions = self.decisions * share / USUAL_DECISIONS if games is None else 0
                progress(self.games, max(self.games / most, min(by_decisions, self.games / 2, 1)))
        if self.games and not self.finished and not any(finding.fault for finding in self.findings):
            self._look_for_an_end(seed)
        return self

    def bots(self, seed: int) -> list[Bot]:
        """For one game, by seat."""
        names = [*self.seats] * (self.game.players if len(self.seats) == 1 else 1)
        return [make_bot(name, self.game, seed * len(names) + at) for at, name in enumerate(names)]

    def note(self, problem: Problem | None, seed: int, games: int = 1, fault: RuleError | None = None) -> None:
        if problem and not any((f.problem.span, f.problem.code) == (problem.span, problem.code) for f in self.findings):
            decks = checked_of(self.game).ruleset.decks
            names = tuple(deck.name for deck in decks.seated) if decks and decks.ready else ()
            self.findings.append(PlayoutFinding(problem, self.game.players, seed, games, fault, names))

    @cached_property
    def _checks(self) -> list[AnswerCheck | TurnCheck]:
        evaluator = evaluator_of(self.game)
        kinds: list[type[AnswerCheck | TurnCheck]] = [AnswerCheck, TurnCheck]
        return [kind(evaluator) for kind in kinds if kind.is_needed(evaluator.checked.ruleset)]

    def _review(self, playout: _Playout) -> None:
        """Play the game again for each check that follows it step by step, as a playout makes some moves twice."""
        for check in self._checks:
            check.begin_game()
            with suppress(RuleError):  # the playout has noted it
                state = start_unwitnessed(self.game, playout.seed, check, check.probes)
                for place in playout.moves:
                    move = state.moves()[place]
                    check.before_move(state, move)
                    state.play(move)
            while check.problems:
                self.note(check.problems.pop(0), playout.seed)

    def _look_for_an_end(self, seed: int) -> None:
        """Random players may wander for ever in a sound game, so some who try to win have a go first."""
        ruleset = checked_of(self.game).ruleset
        if not ruleset.endings:
            return  # the static check has said so
        for number in range(_GUIDED_GAMES if ruleset.standing else 0):
            try:
                if _guided_game(self.game, seed + number):
                    return
            except RuleError:
                continue
        stop = "the turn limit" if ruleset.turn_limit else f"{LONGEST_GAME:,} decisions"
        played = "The playout didn't reach" if self.games == 1 else f"None of {self.games} playouts reached"
        hint = "Check that each ending's `when` can come true"
        hint += "." if ruleset.standing else ", or add a `standing` so that players can steer toward one."
        span = next(iter(ruleset.endings.values())).span
        self.note(Problem(span, "never-ends", f"{played} an ending within {stop}.", hint, "warning"), seed, self.games)


class _Playout:
    """One game. If it is `watched`, it keeps a log and is searched for leaks."""

    def __init__(self, playouts: Playouts, seed: int, watched: bool) -> None:
        self.playouts, self.seed, self.watched = playouts, seed, watched
        self.game, self.engine = playouts.game, engine_of(playouts.game)
        self.tracer = Tracer(self.game) if playouts.on_decision else None
        self.visits: Counter[int] = Counter()
        self.moves: list[int] = []  # where each move that was made stood in its list

    def run(self) -> None:
        playouts, chooser, doing = self.playouts, Random(self.seed), "The game begins."
        bots = playouts.bots(self.seed)
        try:
            state = self._start()
            for number in range(LONGEST_GAME):
                self._tell(doing)
                if state.over:
                    self._finish(state)
                    return
                check_invariants(state)
                move = bots[slots_of(state)[slots.SEAT]].choose(state) if bots else chooser.choice(state.moves())
                self.moves.append(index_of(move))
                doing = f"Seat {state.seat}: {move}" if self.tracer else ""
                playouts.decisions += 1
                if self.watched and number < _WATCHED_DECISIONS:
                    self._watch(state, move, number)
                else:
                    slots_of(state)[slots.LOG] = None
                    state.play(move)
        except RuleError as fault:
            self._tell(doing)
            playouts.note(fault.problem, self.seed, fault=fault)

    def _start(self) -> State:
        if tracer := self.tracer:
            state, _ = start_witnessed(self.game, self.seed, log=True, observer=tracer, probes=tracer.probes)
            if self.watched:
                self._watch_start()
            return state
        # A loop that never ends is found far sooner with no log being kept, so that comes first.
        state = self.game.start(self.seed)
        return self._watch_start() if self.watched else state

    def _tell(self, doing: str) -> None:
        if self.tracer and self.playouts.on_decision and (lines := self.tracer.take()):
            self.playouts.on_decision(doing, lines)

    def _watch(self, state: State, move: Move, number: int) -> None:
        """Make the move, having first worked out all that a player or a bot might ask for."""
        place = slots_of(state)[slots.FRAME][0]
        self.visits[place] += 1
        if self.visits[place] <= 8 or number % 8 == 0:
            self._look(state, number)
        before = state.copy()
        if not self.tracer:  # as at the start, first with no log
            forward_model_of(state).apply(slots_of(state)[:], slots_of(state)[slots.MOVES][index_of(move)])
        outcomes = play_witnessed(state, move)
        if outcomes.shuffles and not state.over:
            slots_of(before)[slots.OBSERVER] = None

            def again(script: Script) -> State:
                other = before.copy()
                play_witnessed(other, move, script)
                return other

            self.playouts.note(followed_piece(state, outcomes, again), self.seed)
            self.playouts.note(open_shuffle(state, outcomes), self.seed)

    def _watch_start(self) -> State:
        state, outcomes = start_witnessed(self.game, self.seed, log=True)
        if outcomes.shuffles and not state.over:
            problem = followed_piece(
                state, outcomes, lambda script: start_witnessed(self.game, self.seed, script=script)[0]
            )
            self.playouts.note(problem, self.seed)
            self.playouts.note(open_shuffle(state, outcomes), self.seed)
        return state

    def _look(self, state: State, number: int) -> None:
        engine, s, ruleset = self.engine, slots_of(state), self.engine.checked.ruleset
        site, legal = engine.compiled.site(s), {move.action for move in state.moves()}
        if site.prompt:
            text_for(engine.evaluator, s[slots.SEAT], site.prompt, s, engine.compiled.locals_at(s))
        for _, action, _ in site.entries:
            if action.name not in legal:
                why_not(state.moves(), action.name)
        self._rate(state)
        has_secrets = s[slots.KNOWN][s[slots.SEAT]].hidden or any(c.seen_by != "everyone" for c in ruleset.counters)
        if has_secrets and self.playouts.can_sample:
            try:
                self.playouts.note(telling_moves(state, number), self.seed)
            except RuleError as fault:
                # It failed on a table that was only guessed at, which stops bots but not people.
                self.playouts.can_sample = False
                self.playouts.note(replace(fault.problem, severity="warning"), self.seed)

    def _rate(self, state: State) -> None:
        ruleset = self.engine.checked.ruleset
        for rating in filter(None, (ruleset.standing, *(persona.standing for persona in ruleset.personas.values()))):
            for player in range(ruleset.seats):
                self.engine.evaluator.rate(rating, slots_of(state), player)

    def _finish(self, state: State) -> None:
        engine = self.engine
        self.playouts.finished += bool(state.result and not state.result.unfinished)
        self._rate(state)
        for measure in engine.checked.ruleset.measures.values():
            for player in range(engine.checked.ruleset.seats) if measure.player else [None]:
                engine.evaluator.evaluate(
                    measure.value, slots_of(state), {measure.player: player} if measure.player else {}
                )


def _guided_game(game: Game, seed: int) -> bool:
    """Whether a game ends in which each player mostly makes the move that leaves them standing best."""
    engine, state, chooser = engine_of(game), game.start(seed), Random(seed)
    standing = engine.checked.ruleset.standing
    assert standing

    def worth(move: Move) -> tuple[bool, int]:
        after = state.copy()
        after.play(move)
        ended = bool(after.result and not after.result.unfinished)
        return ended, engine.evaluator.rate(standing, slots_of(after), slots_of(state)[slots.SEAT])

    for _ in range(LONGEST_GAME):
        if state.result:
            return not state.result.unfinished
        moves = state.moves()
        state.play(max(chooser.sample(moves, min(len(moves), _MOVES_WEIGHED)), key=worth))
    return False
