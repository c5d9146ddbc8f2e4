"""The no-leak property: two games that differ only in something a seat never saw must look the same to that seat.

A random game is played and written down. One chance outcome or secret choice is then swapped, and the game is played
again from there. Whether the swap is still unseen is judged here from the true tables, never from what the engine
says that a seat knows.
"""

import random
from collections import Counter
from dataclasses import dataclass, field
from unittest import mock

from rulewright import IllegalMove, RuleError
from rulewright.bots import make_bot
from rulewright.language import slots
from rulewright.language.chance import Outcomes, Script
from rulewright.language.slots import WHERE
from rulewright.records import Match, RecordedStep
from rulewright.records.peeking import peek_in
from rulewright.records.record import script_of
from rulewright.runtime import views
from rulewright.runtime.alike import BLIND, specimen
from rulewright.runtime.interface import (
    checked_of,
    engine_of,
    find_move,
    naming_of,
    play_witnessed,
    slots_of,
    start_witnessed,
)
from rulewright.runtime.log import log_entries
from rulewright.runtime.witness import Witness

PROBES = frozenset({"action", "effect", "rule", "step", "branch", "ending"})
FAILING = "blunder"  # a test's ruleset may give this name to an action that fails, which random play then avoids


class Leak(AssertionError):
    pass


@dataclass
class Step:
    """The start of a game or one move, with all that happened until the next decision."""

    before: object = None
    at: int | None = None
    after: object = None
    outcomes: Outcomes | None = None
    path: list = field(default_factory=list)  # the way that the rules went
    sights: list = field(default_factory=list)  # (how many outcomes of chance came before, piece, its viewers)
    answers: list = field(default_factory=list)  # for each `tell`, its hearers and the true answer


@dataclass
class Swap:
    kind: str
    step: int
    pieces: tuple = ()  # two pieces that change places from here on
    outcome: int = 0  # which of the step's shuffles, picks or dice is the first to differ
    move: int | None = None  # the move that is made instead


class Twins:
    def __init__(self, game, seed, decisions):
        self.game, self.engine, self.table, self.seed = game, engine_of(game), checked_of(game).table, seed
        self.random = random.Random(seed)
        self.names = [piece.name for piece in self.engine.checked.ruleset.pieces]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.compared = Counter()
        self._step = None
        self.steps = [self._play(None, None, None)]
        while not self.steps[-1].after.over and len(self.steps) <= decisions:
            state = self.steps[-1].after
            at = self.random.randrange(len(state.moves()))
            if state.moves()[at].action != FAILING:
                self.steps.append(self._play(state, at, None))

    def _play(self, before, at, script):
        step = self._step = Step(before, at)
        real_reveal, real_tell = Witness._reveal, Witness.tell

        def reveal(witness, s, pieces, sights, onward=None):
            chance = len(witness.outcomes.shuffles), len(witness.outcomes.picks)
            step.sights += [(chance, piece, sight) for piece, sight in zip(pieces, sights, strict=True)]
            real_reveal(witness, s, pieces, sights, onward)

        def tell(witness, s, told, values, to, pieces, at_least):
            step.answers.append((to, self._true_answer(s, told, values, pieces, at_least)))
            real_tell(witness, s, told, values, to, pieces, at_least)

        with mock.patch.object(Witness, "_reveal", reveal), mock.patch.object(Witness, "tell", tell):
            if before is None:
                step.after, step.outcomes = start_witnessed(
                    self.game, self.seed, None, True, script, self._observe, PROBES
                )
            else:
                step.after = before.copy()
                step.outcomes = play_witnessed(step.after, step.after.moves()[at], script)
        self._step = None
        return step

    def _true_answer(self, s, told, values, pieces, at_least):
        question, bound = told.question, dict(zip(told.given, values, strict=True))
        zones = [s[WHERE + piece] for piece in pieces]
        places = [(zone, self.table.ordered[zone] and s[zone].index(p)) for zone, p in zip(zones, pieces, strict=True)]
        answers = [self.engine.evaluator.evaluate(question.item, s, bound | {question.local: p}) for p in pieces]
        if told.kind == "how_many":
            return sorted(places), sum(answers) if at_least is None else (at_least, sum(answers) >= at_least)
        return sorted(zip(places, map(repr, answers), strict=True))

    def _observe(self, s, probe, value):
        if self._step:
            self._step.path.append((probe.span, value))

    # What can be swapped

    def swaps(self, viewer, most):
        """Some of each kind."""
        kinds = {}
        for number, step in enumerate(self.steps):
            for swap in (*self._chance_swaps(number, step, viewer), *self._choice_swaps(number, step, viewer)):
                if not self._is_seen(swap, step, viewer, first=True):
                    kinds.setdefault(swap.kind, []).append(swap)
        return [swap for found in kinds.values() for swap in self.random.sample(found, min(most, len(found)))]

    def _chance_swaps(self, number, step, viewer):
        for at, order in enumerate(step.outcomes.shuffles):
            pieces = [self.numbers[name] for name in order if name in self.numbers]
            for _ in range(6 if len(pieces) > 1 else 0):
                # Those near the top are drawn, and so have the most to give away.
                first = pieces[-1 - int(self.random.random() ** 2 * len(pieces))]
                yield Swap("shuffle", number, (first, self.random.choice([p for p in pieces if p != first])), at)
        s = slots_of(step.before) if step.before else slots_of(step.after)
        for at, name in enumerate(step.outcomes.picks):
            piece = self.numbers.get(name)
            if piece is not None and (others := [other for other in s[s[WHERE + piece]] if other != piece]):
                yield Swap("pick", number, (piece, self.random.choice(others)), at)
        if step.outcomes.dice and any(component.sides for component in self.engine.checked.ruleset.components.values()):
            yield Swap("die", number, outcome=self.random.randrange(len(step.outcomes.dice)))

    def _choice_swaps(self, number, step, viewer):
        if step.before is None or step.before.seat == viewer + 1:
            return
        s, raws = slots_of(step.before), slots_of(step.before)[slots.MOVES]
        made = specimen(raws[step.at])
        choices = self.engine.compiled.actions[made[0]].choices
        for at in self.random.sample(range(len(raws)), min(len(raws), 30)):
            other = specimen(raws[at])
            if at == step.at:
                continue
            if slots_of(step.after)[slots.ANSWERS]:
                yield Swap("answer", number, move=at)
            if other[0] != made[0]:
                continue
            differ = [(c, a, b) for c, a, b in zip(choices, made[1:], other[1:], strict=False) if a != b]
            if differ and all(choice.secret for choice, _, _ in differ):
                yield Swap("secret choice", number, move=at)
            elif len(differ) == 1 and differ[0][0].local.type.leaf.kind == "piece":
                choice, *values = differ[0]
                a, b = ({leaf for _, leaf in self.engine.checked.wording.leaves(choice.local.type, v)} for v in values)
                pair = (*(a - b), *(b - a))
                is_pair = len(a) == len(b) and len(pair) == 2 and None not in pair
                if is_pair and s[WHERE + pair[0]] == s[WHERE + pair[1]] and not self.table.ordered[s[WHERE + pair[0]]]:
                    yield Swap("chosen piece", number, pair, move=at)

    # Whether a swap is still unseen

    def _is_seen(self, swap, step, viewer, first):
        if len({self.table.faces[piece] for piece in swap.pieces}) == 1:
            return False  # twins may be swapped in plain sight
        for (shuffles, picks), piece, sight in step.sights:
            is_since = not first or {"shuffle": shuffles, "pick": picks}.get(swap.kind, 1) > swap.outcome
            if is_since and piece in swap.pieces and sight >> viewer & 1:
                return True
        tables = [slots_of(step.after), *([slots_of(step.before)] if step.before and swap.kind != "shuffle" else [])]
        return any(self.table.sees(s, viewer, piece) for piece in swap.pieces for s in tables)

    def _public(self, s, viewer, other):
        """The true table, with the swapped pieces exchanged, and without the counters that the seat can't see."""
        table = self.table

        def value(type_, held):
            leaves = self.engine.checked.wording.leaves(type_, held)
            return [table.faces[other.get(v, v)] if t.kind == "piece" and v is not None else v for t, v in leaves]

        def piece(number):
            component, seen = self.engine.checked.ruleset.pieces[number].component, table.sees(s, viewer, number)
            counters = [c for c in table.counters_on[component] if seen or c.seen_by == "everyone" or not c.built_in]
            marks = [value(counter.type, s[counter.base + number]) for counter in counters]
            attached = [zone(on.base + number) for on in table.zones_on[component]]
            return repr((table.faces[other.get(number, number)], table.is_face_up(s, number), marks, attached))

        def zone(slot):
            return list(map(piece, s[slot])) if table.ordered[slot] else sorted(map(piece, s[slot]))

        counters = [
            value(counter.type, s[slot])
            for slot, counter in table.counter_at.items()
            if not (counter.per and counter.per.kind == "piece")
            and table.sees_counter(viewer, counter, slot - counter.base)
        ]
        flow = [s[slot] for slot in (slots.SEAT, slots.ACTIVE, slots.PHASE, slots.RESULT)]
        return [zone(slot) for slot in table.zone_at if table.host[slot] is None], counters, flow

    # Playing again

    def _script(self, swap, step, other, first):
        rename = {self.names[a]: self.names[b] for a, b in other.items()}
        dice, shuffles, picks = list(step.outcomes.dice), list(step.outcomes.shuffles), list(step.outcomes.picks)
        orders = list(step.outcomes.orders)
        # Of the step in which the swap is made, what came before it stays as it was.
        for kind, outcomes in (("shuffle", shuffles), ("pick", picks), ("order", orders)):
            skipped = 0 if not first or swap.move is not None else swap.outcome if kind == swap.kind else len(outcomes)
            for at in range(skipped, len(outcomes)):
                names = outcomes[at] if kind != "pick" else outcomes[at].split(" ")
                names = [rename.get(name, name) for name in names]
                outcomes[at] = names if kind != "pick" else " ".join(names)
        if first and swap.kind == "die":
            dice[swap.outcome] = dice[swap.outcome] % 2 + 1
        return Script(dice, shuffles, picks, lenient=True, orders=orders)

    def _same_move(self, step, state, other):
        made = specimen(slots_of(step.before)[slots.MOVES][step.at])
        action, leaves = self.engine.compiled.actions[made[0]], self.engine.checked.wording.leaves

        def key(move, rename):
            parts = [leaves(choice.local.type, value) for choice, value in zip(action.choices, move[1:], strict=False)]
            return [{rename.get(v, v) if t.kind == "piece" else v for t, v in part} for part in parts]

        wanted = key(made, other)
        for at, raw in enumerate(slots_of(state)[slots.MOVES]):
            if any(one[0] == made[0] and key(one, {}) == wanted for one in (raw[1] if raw[0] == BLIND else [raw])):
                return at
        texts, text = naming_of(state.moves()).texts, str(step.before.moves()[step.at])
        return texts.index(text) if text in texts else None

    def check(self, viewer, swap, most, bots=(), front_ends=None):
        """Raises Leak if the seat can tell the two games apart before it has seen the swap.

        `front_ends` gives, for a match and a seat, all that the commands show that seat.
        """
        twins = self._compare(viewer, swap, most, bots)
        asked = [count for count, twin in enumerate(twins, 1) if twin.after.seat == viewer + 1]
        if front_ends and asked:
            games = self.steps[: swap.step + asked[-1]], [*self.steps[: swap.step], *twins[: asked[-1]]]
            self._require_same(viewer, swap, asked[-1] - 1, *(front_ends(self.match(one), viewer + 1) for one in games))
            self.compared["front ends"] += 1

    def match(self, steps):
        """The same game, as the commands keep it."""
        setup = Match.begin(self.game, self.seed).setup
        match = Match(self.game, setup, script_of(steps[0].outcomes.as_json()))
        for step in steps[1:]:
            match.repeat(RecordedStep(step.before.seat, str(step.before.moves()[step.at]), step.outcomes.as_json()))
        return match

    def _compare(self, viewer, swap, most, bots):
        """Gives the other game's steps, for as long as the swap stays unseen."""
        twins = []
        other = dict(zip(swap.pieces, swap.pieces[::-1], strict=True))
        state = self.steps[swap.step].before
        for number, step in enumerate(self.steps[swap.step : swap.step + most]):
            first = number == 0
            at = step.at if first else self._same_move(step, state, other)
            at = swap.move if first and swap.move is not None else at
            if state is not None and at is None:
                break
            twin = self._play(state, at, self._script(swap, step, other, first))
            state = twin.after
            if self._has_shown(swap, step, twin, viewer, other, first):
                if not first and step.before.seat == viewer + 1:
                    self._require_peek(viewer, swap, swap.step + number, state)
                break
            twins.append(twin)
            self.compared[swap.kind] += 1
            is_deep = number < 2 or state.seat == viewer + 1
            asked = bots if state.seat == viewer + 1 else ()
            one, two = (self._received(it, viewer + 1, is_deep, asked) for it in (step.after, state))
            bots = () if asked else bots
            self._require_same(viewer, swap, number, one, two)
        return twins

    def _require_same(self, viewer, swap, later, one, two):
        for what in one:
            if one[what] != two[what]:
                names = [self.names[piece] for piece in swap.pieces]
                told = f"seed {self.seed}: Seat {viewer + 1}'s {what} tells {swap} {names}, {later} moves later"
                raise Leak(f"{told}\n{_difference(one[what], two[what])}")

    def _require_peek(self, viewer, swap, number, twin):
        """A move of the seat's own after which it can tell the games apart must not be free to take back."""
        seat = viewer + 1
        one, two = (self._received(state, seat, False, ()) for state in (self.steps[number].after, twin))
        if one != two and not peek_in(self.match(self.steps[: number + 1]), number - 1, [seat]):
            raise Leak(f"seed {self.seed}: Seat {seat}'s free undo tells {swap}, at move {number}")

    def _has_shown(self, swap, step, twin, viewer, other, first):
        """Seen, or acted on by the rules, which may give a secret away as they would at a table."""
        s, t = slots_of(step.after), slots_of(twin.after)
        if swap.kind == "answer" and not s[slots.ANSWERS]:
            return True
        if swap.kind == "die" and first and not self._is_hidden_roll(s, t, viewer):
            return True
        if any(self._is_seen(swap, one, viewer, first) for one in (step, twin)) or step.path != twin.path:
            return True
        heard = [[answer for to, answer in one.answers if to is None or viewer in to] for one in (step, twin)]
        if heard[0] != heard[1]:
            return True
        return self._public(s, viewer, other) != self._public(t, viewer, {})

    def _is_hidden_roll(self, s, t, viewer):
        dice = [c for c in self.engine.checked.ruleset.counters if c.built_in and c.per and c.per.kind == "piece"]
        changed = [slot - die.base for die in dice for slot in die.slots if s[slot] != t[slot]]
        return changed and not any(self.table.sees(s, viewer, piece) for piece in changed)

    def _received(self, state, seat, is_deep, bots):
        got = {"view": state.view(seat), "log": state.log(seat)}
        got["sentences"] = list(filter(None, (entry.sentences[seat - 1] for entry in log_entries(slots_of(state)))))
        if state.seat == seat:
            got["moves"] = list(map(str, state.moves()))
            got["why not"] = [
                _answer(state, action.name) for _, action, _ in self.engine.compiled.site(slots_of(state)).entries
            ]
            got["bot's choice"] = [str(make_bot(bot, self.game, 1).choose(state)) for bot in bots]
        if is_deep and not state.over:
            sample = slots_of(state.sample(seat, seed=1))
            got["sample"] = views.view(self.engine, sample, self.table.referee), sample[slots.CHANCE]
        return got


def _answer(state, text):
    try:
        find_move(state, text)
    except (IllegalMove, RuleError) as refusal:
        return [str(refusal), *(getattr(one, part, ()) for one in refusal.args[1:] for part in ("values", "titled"))]
    return "legal"


def _difference(one, two):
    if type(one) is type(two) and isinstance(one, dict | list | tuple) and len(one) == len(two):
        keys = one if isinstance(one, dict) else range(len(one))
        key = next((key for key in keys if isinstance(two, dict) and key not in two), None)
        if key is None:
            key = next(key for key in keys if one[key] != two[key])
            name = one.get("name", "") if isinstance(one, dict) else ""
            return f"{name}[{key}] {_difference(one[key], two[key])}"
    return f"{str(one)[-400:]}\n  against\n{str(two)[-400:]}"


def hunt(game, seed, decisions=60, swaps=2, most=12, bots=("greedy", "mcts:4"), front_ends=None):
    """How many decisions were compared, by kind of swap."""
    twins = Twins(game, seed, decisions)
    viewer = seed % game.players
    for swap in twins.swaps(viewer, swaps):
        before = twins.compared.total()
        twins.check(viewer, swap, most, bots, front_ends)
        bots = () if twins.compared.total() > before + 3 else bots
    return twins.compared
