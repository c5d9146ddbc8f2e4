"""The search against release 1's and against OpenSpiel's, side by side, with 95% intervals.

Seats are rotated and each deal is played from both sides. Times are processor time a move, on one core. Where the time
is to be equal, the number of our playouts follows the peer's time from game to game, and both means are printed.
"""

import argparse
import random
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import fmean, stdev

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import rulewright
from benchmarks import release_1
from rulewright.backends.choice import Backend
from rulewright.bots.thinking import thinker_of
from rulewright.lab.statistics import share_interval, t_value
from rulewright.language.chance import Script
from rulewright.language.editions import Edition
from rulewright.runtime.interface import engine_of, in_edition, start_witnessed

FOR_TWO = ["noble-petition", "duel-of-nobles", "dueling-nobles", "coup-de-card", "war-chest", "war-chest-nobility"]
FOR_TWO += ["goofspiel", "market-day"]
ALL = [*FOR_TWO, "crazy-eights", "hearts", "leduc-poker", "tic-tac-toe"]
LONGEST = 600  # decisions, after which a game is undecided


class Timed:
    """Our search, warmed up, with the time that it has taken."""

    def __init__(self, game, playouts):
        self.game, self.playouts, self.times, self._since = game, playouts, [], 0
        assert thinker_of(engine_of(game), Backend.NATIVE).prepare() is None
        state = game.start(0)
        for _ in range(8):
            state = game.start(0) if state.over else state
            state.play(game.bot("mcts:8", 0).choose(state))

    def choose(self, state, seed):
        began = time.process_time()
        move = self.game.bot(f"mcts:{self.playouts}", seed).choose(state)
        self.times.append(time.process_time() - began)
        return str(move)

    def keep_to(self, their_times):
        """Aims a little under, if it has taken more time than the peer so far."""
        if (recent := self.times[self._since :]) and their_times:
            target = fmean(their_times) * min(1, fmean(their_times) / fmean(self.times)) ** 2
            self.playouts = min(max(2, round(self.playouts * min(max(target / fmean(recent), 0.5), 2))), 999_999)
            self._since = len(self.times)


def _mean(values, digits=1):
    reach = t_value(0.05, len(values) - 1) * stdev(values) / len(values) ** 0.5
    return f"{fmean(values):.{digits}f} ± {reach:.{digits}f}"


def _times(ours, theirs):
    return f"{1000 * fmean(ours):.1f} ms a move against {1000 * fmean(theirs):.1f}"


def _record(results):
    won, lost = results.count(1), results.count(-1)
    low, high = share_interval(won, won + lost) if won + lost else (0, 1)
    return (
        f"won {won}, lost {lost}, undecided {results.count(0)}: {won / (won + lost or 1):.0%} ({low:.0%} to {high:.0%})"
    )


def _outcome(state, seat):
    winners = state.result.winners if state.over else []
    return 0 if len(winners) != 1 else 1 if winners == [seat] else -1


def _as_in_release_1(opponent, players):
    """Its own files, with the meaning that they had, so that a seed gives the same game in both."""
    return in_edition(rulewright.load(opponent.folder, players=players), Edition.FIRST)


def speed(given):
    """`mcts` against release 1's, both asked at each decision of the same games."""
    for name in given.rulesets or ALL:
        with closing(release_1.Opponent(name)) as opponent:
            game, theirs, seed = _as_in_release_1(opponent, None), [], 0
            ours, state = Timed(game, given.playouts), None
            while len(theirs) < given.decisions:
                if not state or state.over:
                    opponent.start(seed := seed + 1)
                    state = game.start(seed)
                    opponent.ask("mcts:8", 0)  # it warms up too
                move = str(state.moves()[0])
                if len(state.moves()) > 1:
                    move = ours.choose(state, seed)
                    theirs.append(opponent.ask(f"mcts:{given.playouts}", seed)[1])
                state.play(move)
                assert opponent.play(move) == len(state.moves())
        thirds = [sum(theirs[at::3]) / sum(ours.times[at::3]) for at in range(3)]
        ratio = f"{sum(theirs) / sum(ours.times):.1f} times (its thirds: {min(thirds):.1f} to {max(thirds):.1f})"
        print(f"{name}: {ratio}; {_times(ours.times, theirs)}", flush=True)


def strength(given):
    """Against release 1's `mcts` at the same time a move."""
    for name in given.rulesets or FOR_TWO:
        with closing(release_1.Opponent(name, 2)) as opponent:
            game, theirs, results = _as_in_release_1(opponent, 2), [], []
            ours = Timed(game, 5 * given.playouts)
            for number in range(given.games):
                seed, seat = given.seed + number // 2, number % 2 + 1
                opponent.start(seed)
                state = game.start(seed)
                for decision in range(LONGEST):
                    if state.over:
                        break
                    if len(state.moves()) == 1:
                        move = str(state.moves()[0])
                    elif state.seat == seat:
                        move = ours.choose(state, LONGEST * number + decision)
                    else:
                        move, seconds = opponent.ask(f"mcts:{given.playouts}", LONGEST * number + decision)
                        if move is None:  # which leaves the game undecided
                            break
                        theirs.append(seconds)
                    state.play(move)
                    assert opponent.play(move) == len(state.moves())
                results.append(_outcome(state, seat))
                ours.keep_to(theirs)
        print(f"{name}: {_record(results)}; {_times(ours.times, theirs)}", flush=True)


def _play_both(state, other, text_of, is_ours, ours, peer, theirs, seeds):
    """One game, in our engine and in OpenSpiel's."""
    while not state.over:
        actions = {text_of(action): action for action in other.legal_actions()}
        if len(actions) == 1:
            (move,) = actions
        elif is_ours(state.seat):
            move = ours.choose(state, seeds.randrange(10**9))
        else:
            began = time.process_time()
            move = text_of(peer.step(other))
            theirs.append(time.process_time() - began)
        state.play(move)
        other.apply_action(actions[move])


def hearts(given):
    """Two seats of ours and two of OpenSpiel's C++ ISMCTS, which takes its most visited move."""
    import pyspiel

    def card(action):
        return [*map(str, range(2, 11)), *"JQKA"][action // 4] + "CDHS"[action % 4]

    game, their_game = rulewright.load("hearts"), pyspiel.load_game("hearts")
    ours, theirs, leads, seeds = Timed(game, given.playouts), [], [], random.Random(given.seed)
    rollouts, most_visited = pyspiel.RandomRolloutEvaluator(1, 1), pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    peer = pyspiel.ISMCTSBot(1, rollouts, given.exploration, 1000, -1, most_visited)
    for _ in range(given.deals):
        deal, lead = seeds.sample(range(52), 52), 0
        for odd in (0, 1):
            order = [card(one) for seat in range(4) for one in deal[seat::4]][::-1]
            state, other = start_witnessed(game, 0, script=Script(shuffles=[order]))[0], their_game.new_initial_state()
            for action in (0, *deal):  # no passing
                other.apply_action(action)
            is_ours = {odd + 1, odd + 3}.__contains__
            _play_both(state, other, lambda action: f"play {card(action)}", is_ours, ours, peer, theirs, seeds)
            lead += sum(-points if is_ours(seat) else points for seat, points in state.result.scores.items()) / 4
        leads.append(lead)
    print(f"hearts: {_mean(leads, 2)} points a deal fewer for each seat; {_times(ours.times, theirs)}")


def connect_four(given):
    """Against OpenSpiel's C++ MCTS with its solver, at the same time a move."""
    import pyspiel

    game, their_game = rulewright.load("connect-four"), pyspiel.load_game("connect_four")
    ours, theirs, results, seeds = Timed(game, given.playouts), [], [], random.Random(given.seed)
    for number in range(given.games):
        rollouts, seat = pyspiel.RandomRolloutEvaluator(1, number), number % 2 + 1
        peer = pyspiel.MCTSBot(their_game, rollouts, 2**0.5, given.playouts, 1000, True, given.seed + number, False)
        state, other = game.start(0), their_game.new_initial_state()

        def text_of(column, state=state):
            return next(text for text in map(str, state.moves()) if text.split()[1][0] == "abcdefg"[column])

        _play_both(state, other, text_of, seat.__eq__, ours, peer, theirs, seeds)
        results.append(_outcome(state, seat))
        ours.keep_to(theirs)
    print(f"connect-four: {_record(results)}; {_times(ours.times, theirs)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    sizes = {
        speed: {"playouts": 1000, "decisions": 30},
        strength: {"playouts": 100, "games": 40, "seed": 1},
        hearts: {"playouts": 1000, "deals": 100, "exploration": 10.0, "seed": 1},
        connect_four: {"playouts": 5000, "games": 100, "seed": 1},
    }
    for measure, defaults in sizes.items():
        command = commands.add_parser(measure.__name__.replace("_", "-"), help=measure.__doc__)
        command.set_defaults(measure=measure)
        for name, default in defaults.items():
            command.add_argument(f"--{name}", type=type(default), default=default)
        if measure in (speed, strength):
            command.add_argument("rulesets", nargs="*")
    given = parser.parse_args()
    given.measure(given)


if __name__ == "__main__":
    main()
