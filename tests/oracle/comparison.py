"""Plays random games on the engine and on the naive interpreter, and compares them after every move.

Native code must have the very same slots as the Python back end, its fuel and its frames included.
"""

import random
from collections import Counter

from oracle import merging
from oracle.adapter import Compiled, EngineGame, NativeEngineGame
from oracle.naive import phases
from oracle.naive.moves import Move
from oracle.naive.reading import Reading
from oracle.naive.stops import Fault, GameOver, Undecided
from oracle.naive.world import World
from rulewright.language import slots

_OF_THE_TURNS = {"active": slots.ACTIVE, "turn_order": slots.ORDER, "up_next": slots.UP_NEXT, "phase": slots.PHASE}


class Disagreement(AssertionError):
    pass


class NaiveGame:
    """One game on the naive interpreter."""

    def __init__(self, reading, seed, most_effort):
        self.world = World(reading, seed, most_effort)
        self._flow = phases.play(self.world)
        self.decision = self.result = self.fault = None

    def advance(self, move, orders):
        self.world.effort.done, self.world.recorded_orders, self.decision = 0, orders, None
        try:
            self.decision = self._flow.send(move)
        except GameOver as over:
            self.result = over.result
        except Fault as fault:
            self.fault = fault.summary


class Comparison:
    """Games of one ruleset. `tally` counts their moves, and how they stopped."""

    def __init__(self, ruleset, players=None, passes_off=frozenset(), most_effort=50_000, is_verified=False):
        self.compiled = Compiled(ruleset, players, passes_off, is_verified)
        self.fully_optimised = Compiled(ruleset, players) if passes_off else None
        self.reading, self.most_effort, self.tally = Reading(self.compiled.ruleset), most_effort, Counter()

    def play(self, seed, most_moves):
        naive = NaiveGame(self.reading, seed, self.most_effort)
        watched, unwatched = (EngineGame(self.compiled, seed, is_watched) for is_watched in (True, False))
        engines = {"watched": watched, "unwatched": unwatched}
        if self.fully_optimised:
            engines["fully optimised"] = EngineGame(self.fully_optimised, seed, is_watched=False)
        native = NativeEngineGame(self.compiled, seed)
        chooser, at, move = random.Random(seed), None, None
        for number in range(most_moves + 1):
            unwatched.advance(at)
            if unwatched.fault and unwatched.fault[0] == "endless":  # which takes minutes with a log
                del engines["watched"]
                watched = unwatched
            for engine in engines.values():
                if engine is not unwatched:
                    engine.advance(at)
            native.advance(at)
            if difference := native.difference_from(unwatched):
                raise Disagreement(f"native code: {difference}; game {seed}, after {number} moves")
            try:
                naive.advance(move, watched.orders)
            except Undecided:
                self.tally["too much work to follow"] += 1
                return
            if watched.fault in [fault.summary for fault in naive.world.faults_if_told]:
                self.tally["a fault in a line of the log"] += 1
                return
            if naive.world.has_guessed and naive.fault != watched.fault:
                self.tally["a fault after hidden pieces were moved"] += 1
                return
            for name, engine in engines.items():
                _compare(naive, engine, f"game {seed}, {name}, after {number} moves (the last was {move})")
            if naive.fault or naive.result:
                self.tally[f"fault {naive.fault[0]}" if naive.fault else naive.result.outcome] += 1
                return
            if self.fully_optimised and unwatched.fuel != engines["fully optimised"].fuel:
                fuels = f"{unwatched.fuel} is left, but with every pass {engines['fully optimised'].fuel}"
                raise Disagreement(f"fuel: {fuels}; game {seed}, after {number} moves")
            listed = watched.moves()
            if any(engine.moves() != listed for engine in engines.values()):
                raise Disagreement(f"moves: they hang on how the engine is run; game {seed}, after {number} moves")
            at = chooser.randrange(len(listed))
            is_blind, members = listed[at]
            move = Move(*members[naive.world.chance.below(len(members)) if is_blind else 0])
            self.tally["moves"] += 1
        self.tally["still going"] += 1


def _compare(naive, engine, when):
    for what, expected, found in _readings(naive, engine):
        if repr(expected) != repr(found):  # so that 1 doesn't pass for true, nor a tuple for a list
            raise Disagreement(f"{what}: the manual gives {expected}, and the engine {found}; {when}")
    if naive.decision and (complaint := merging.complaint(naive.world, naive.decision, engine.moves())):
        raise Disagreement(f"moves: {complaint}; {when}")


def _readings(naive, engine):
    yield "fault", naive.fault, engine.fault
    if naive.fault:
        return
    world, ruleset = naive.world, naive.world.ruleset
    yield "result", naive.result and tuple(naive.result), engine.result
    yield "asked", naive.decision and naive.decision.player, engine.asked
    for stored in (*ruleset.zones, *(one for one in ruleset.counters if not one.position)):  # those keep hashes
        yield stored.name, [world.memory[slot] for slot in stored.slots], list(map(engine.read, stored.slots))
    pieces = range(len(ruleset.pieces))
    yield "places", list(map(world.where, pieces)), [engine.read(slots.WHERE + piece) for piece in pieces]
    if base := ruleset.facing_base:
        yield "facing", list(map(world.is_face_up, pieces)), [engine.read(base + piece) for piece in pieces]
    for name, slot in _OF_THE_TURNS.items():
        yield name, world.memory[slot], engine.read(slot)
    yield "turns", world.turns, engine.turns
    yield "chance", world.chance.counters, engine.chance_counters
