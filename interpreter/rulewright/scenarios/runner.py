"""Plays one scenario, step by step, until something is not as it says."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rulewright.language import slots
from rulewright.language.chance import KINDS, Script
from rulewright.language.types import FLAG
from rulewright.model import ir
from rulewright.model.names import Scope
from rulewright.model.positions import Placed, read_position
from rulewright.model.steps import StepChecker
from rulewright.model.traits import Trait, applies
from rulewright.problems import IllegalMove, Problem, Problems, suggest
from rulewright.runtime.game import Game, Observer
from rulewright.runtime.interface import (
    check_invariants,
    checked_of,
    compiled_of,
    engine_of,
    evaluator_of,
    find_move,
    naming_of,
    play_witnessed,
    run_steps,
    slots_of,
    start_witnessed,
)
from rulewright.runtime.log import log_entries
from rulewright.runtime.matching import matches, spells_set, words_of
from rulewright.runtime.naming import Token
from rulewright.runtime.refusals import Refusal
from rulewright.runtime.state import State
from rulewright.scenarios.former_wording import find_wording
from rulewright.source.former_names import FormerNames, former_names
from rulewright.source.nodes import Map, Node, Scalar, as_map


class Mismatch(Exception):
    """What was expected, and what was there."""


def _list(texts: list[str]) -> str:
    return ", ".join(texts if len(texts) <= 30 else [*texts[:30], "..."]) or "nothing"


def _lists(body: Map, key: str) -> list[list[str]]:
    return [[item.text for item in Map({"": node}, node.span).scalars("")] for node in body.list(key)]


def _begins(words: list[str], choices: Sequence[list[Token]]) -> bool:
    """Whether the words make a move's first choices, each in full."""
    for tokens in choices:
        if not words:
            break
        if not tokens:
            words = words[1:] if words[0] == "none" else words
        elif len(words) >= len(tokens) and spells_set(words[: len(tokens)], tokens):
            words = words[len(tokens) :]
        else:
            return False
    return not words


class ScenarioRunner:
    """Plays one scenario, and raises Mismatch at the first step that is not as it says."""

    state: State

    def __init__(self, body: Map, on_step: Callable[[str], None], former: FormerNames) -> None:
        self.body, self.on_step, self.former = body, on_step, former
        self.warnings: list[Problem] = []
        self.at = body.entries["name"].span  # the step that is under way
        self.scope = Scope()
        self.told = 0  # how much of the log came before the last `play`
        self.script = Script(
            [die.number or 0 for die in body.scalars("dice")] if "dice" in body else None,
            _lists(body, "shuffles"),
            [item.text for item in body.scalars("picks")],
            orders=_lists(body, "orders"),
        )

    def play(self, game: Game, observer: Observer | None, probes: frozenset[str]) -> None:
        body, self.probes = self.body, probes
        self.checked, self.evaluator = checked_of(game), evaluator_of(game)
        self.former = {**former_names(self.checked.assembly.document), **self.former}
        position = engine_of(game).positions.read(body.entries["given"], Problems()) if "given" in body else None
        self.scope = position.scope if position else self.scope
        seed = body.scalar("seed")
        self.state, _ = start_witnessed(game, seed.number if seed else 1, position, True, self.script, observer, probes)
        self._check_invariants()
        handlers = self._handlers()
        for node in body.list("steps"):
            step = as_map(node)
            self._check_companions(step)
            for key in step.entries:
                if key in handlers:
                    self.at = step.entries[key].span
                    handlers[key](step)
        for kind in KINDS:
            if left := getattr(self.script, kind):
                self.at = body.entries[kind].span
                raise Mismatch(f"Expected all the {kind} to be used.", f"These were left: {left}.")

    def _handlers(self) -> dict[str, Callable[[Map], None]]:
        """What each key of a step does."""
        return {
            "play": self._play,
            "refused": self._refused,
            "moves": self._moves,
            "offered": self._offered,
            "asked": self._asked,
            "expect": self._expect,
            "hidden": lambda step: self._knowledge(step.map("hidden"), "from", False),
            "known": lambda step: self._knowledge(step.map("known"), "to", True),
            "said": lambda step: self._log(step, "said"),
            "not_said": lambda step: self._log(step, "not_said"),
            "result": self._result,
            "do": self._do,
        }

    def _check_companions(self, step: Map) -> None:
        """Such a key beside another step would be read as a test, and test nothing."""
        for key, owners in (("because", ["refused"]), ("to", ["said", "not_said"])):
            if key in step and not any(owner in step for owner in owners):
                self.at = step.keys[key].span
                wanted = " or ".join(f"`{owner}`" for owner in owners)
                raise Mismatch(f"Expected `{key}` to stand beside {wanted}.", "Move it to that step, or remove it.")

    def _check_invariants(self) -> None:
        if not self.state.over:
            check_invariants(self.state)

    @contextmanager
    def _checking(self) -> Iterator[StepChecker]:
        with self.checked.names.reporting_to(Problems()) as problems:
            yield self.checked.checker
        problems.raise_errors()

    def _now(self) -> str:
        if self.state.over:
            return str(self.state.result)
        return f"Seat {self.state.seat} is asked, and can make: {_list([str(move) for move in self.state.moves()])}."

    def _seat(self, node: Node | None) -> int:
        with self._checking() as checker:
            return checker.number(node, 1, self.checked.ruleset.seats, "The seat", 1)

    def _play(self, step: Map) -> None:
        self.told = len(log_entries(slots_of(self.state)))
        for move in step.scalars("play"):
            self.at = move.span
            self.on_step(f"Seat {self.state.seat}: {move.text}" if self.state.seat else move.text)
            try:
                play_witnessed(self.state, move.text, self.script)
            except IllegalMove as illegal:
                raise Mismatch(f"Expected `{move.text}` to be legal. {illegal}", self._now()) from None
            self._check_invariants()

    def _refused(self, step: Map) -> None:
        for move in step.scalars("refused"):
            self.at = move.span
            if matches(naming_of(self.state.moves()), move.text):
                raise Mismatch(f"Expected `{move.text}` to be refused.", "It is legal.")
            if legal := self._legal_move_begun_by(move.text):
                raise Mismatch(
                    f"Expected `{move.text}` to be refused.", f"It is the start of `{legal}`, which is legal."
                )
            self._check_spelling(move.text)
            try:
                find_move(self.state, move.text)
            except IllegalMove as illegal:
                refusal: Refusal = illegal.args[1]
                because = step.text("because")
                is_meant = because == refusal.requirement or because in refusal.reason
                if not is_meant and not self._finds(step.scalar("because"), [refusal.reason]):
                    found = f"{refusal.requirement}: {refusal.reason}" if refusal.requirement else refusal.reason
                    raise Mismatch(f"Expected it to be refused because of `{because}`.", f"Found {found}") from None

    def _legal_move_begun_by(self, text: str) -> str | None:
        """A move with its last choices left off is always refused, so it stands for every way to go on."""
        moves = self.state.moves()
        action, *words = words_of(text) or [""]
        for move, choices in zip(moves, naming_of(moves).parts, strict=True):
            if move.action.casefold() == action and _begins(words, choices):
                return str(move)
        return None

    def _check_spelling(self, move: str) -> None:
        """A misspelt move is always refused, so its scenario could never fail."""
        checked, ruleset = self.checked, self.checked.ruleset
        action, *words = words_of(move) or [""]
        actions = [known.name for known in compiled_of(self.state).actions]
        if action not in map(str.casefold, actions):
            raise Mismatch(f"Expected `{action}` to be an action.", suggest(action, actions) or "There is none.")
        names = [
            label for domain in checked.names.domains.values() for label in (*domain.labels.values(), *domain.by_name)
        ]
        names += (row.symbol for component in ruleset.components.values() for row in component.rows.values())
        names += (*checked.names.zones, *ruleset.rules, "none", "true", "false")
        known = {name.casefold() for name in names}
        for word in (part for whole in words if whole not in known for part in re.split("[@#.]", whole)):
            if word not in known and not re.fullmatch(r"(seat)?[-(]?[0-9]*\)?", word):
                hint = suggest(word, names, "Nothing in the game has that name.")
                raise Mismatch(f"Expected `{word}` to be something that a move could name.", hint)

    def _moves(self, step: Map) -> None:
        naming = naming_of(self.state.moves())
        listed = {move.text: matches(naming, move.text) for move in step.scalars("moves")}
        missing = [text for text, found in listed.items() if len(found) != 1]
        extra = [text for at, text in enumerate(naming.texts) if [at] not in listed.values()]
        if missing or extra:
            found = f"Listed but not legal: {_list(missing)}. Legal but not listed: {_list(extra)}."
            raise Mismatch("Expected exactly these moves.", found)

    def _offered(self, step: Map) -> None:
        wanted = [name.text for name in step.scalars("offered")]
        legal = list(dict.fromkeys(move.action for move in self.state.moves()))
        if set(wanted) != set(legal):
            raise Mismatch(f"Expected moves of {_list(wanted)}.", f"Found {_list(legal)}.")

    def _asked(self, step: Map) -> None:
        if (seat := self._seat(step.get("asked"))) != self.state.seat:
            raise Mismatch(f"Expected seat {seat} to be asked.", self._now())

    def _expect(self, step: Map) -> None:
        for node in step.list("expect"):
            self.at = node.span
            if isinstance(node, Map):
                self._expect_table(node)
                continue
            with self._checking() as checker:
                condition = checker.read(node, self.scope, FLAG)
            self._expect_true(condition)

    def _expect_true(self, condition: ir.Expr) -> None:
        if isinstance(condition, ir.Logic) and condition.operator == "and":
            self._expect_true(condition.left)
            self._expect_true(condition.right)
        elif not self.evaluator.evaluate(condition, slots_of(self.state), probes=self.probes):
            self.at, inner = condition.span, condition
            while applies(inner, Trait.NEGATES):
                inner = inner.args[0]
            parts = inner.args if isinstance(inner, ir.Apply | ir.Use) else ()
            found = [f"`{part.span.text}` is {self._shown(part)}" for part in parts if not isinstance(part, ir.Const)]
            raise Mismatch(f"Expected `{condition.span.text}`.", f"But {' and '.join(found) or 'it is false'}.")

    def _shown(self, expr: ir.Expr) -> str:
        s = slots_of(self.state)
        return self.checked.wording.value(s, expr.type, self.evaluator.evaluate(expr, s))

    def _expect_table(self, body: Map) -> None:
        with self._checking() as checker:
            wanted = read_position(checker, body, self.scope)
        s = slots_of(self.state)
        if wanted.phase not in (0, s[slots.PHASE]):
            raise Mismatch(f"Expected the phase `{body.text('phase')}`.", f"It is `{self.checked.phase_name(s)}`.")
        if wanted.active not in (None, s[slots.ACTIVE]):
            whose = "nobody's" if s[slots.ACTIVE] is None else f"seat {s[slots.ACTIVE] + 1}'s"
            raise Mismatch(f"Expected it to be seat {body.text('active')}'s turn.", f"It is {whose}.")
        if wanted.rest or wanted.steps:
            raise Mismatch("`rest` and `do` set a table up, and can't be expected.", "Remove them.")
        for slot, span, pieces in wanted.zones:
            self.at = span
            self._expect_zone(slot, pieces)
        for counter in wanted.counters:
            self.at = counter.span
            if self.evaluator.evaluate(counter.target, s) != self.evaluator.evaluate(counter.value, s):
                expected = f"Expected `{counter.target.span.text}` to be {self._shown(counter.value)}."
                raise Mismatch(expected, f"It is {self._shown(counter.target)}.")

    def _expect_zone(self, slot: int, pieces: Sequence[Placed]) -> None:
        """Facings and owners are each compared only if some piece is written with one."""
        s, table, wording = slots_of(self.state), self.checked.table, self.checked.wording
        with_facings = any(placed.face_up is not None for placed in pieces)
        with_owners = any(placed.says_whose for placed in pieces)

        def text(piece: int, face_up: bool | None) -> str:
            label, owner = wording.label(piece), self.checked.ruleset.pieces[piece].owner
            if with_owners and owner is not None:
                label += f" of seat {owner + 1}"
            if not with_facings:
                return label
            face_up = table.arrives_up[slot] if face_up is None else face_up
            return f"{label} {'face_up' if face_up else 'face_down'}"

        listed = [text(placed.piece, placed.face_up) for placed in pieces]
        found = [text(piece, table.is_face_up(s, piece)) for piece in s[slot]]
        is_same = listed == found if table.ordered[slot] else Counter(listed) == Counter(found)
        if not is_same:
            raise Mismatch(f"Expected {wording.zone(s, slot)} to hold {_list(listed)}.", f"It holds {_list(found)}.")

    def _knowledge(self, body: Map, seat_key: str, wanted: bool) -> None:
        seat, label = self._seat(body.get(seat_key)), body.scalar("piece")
        with self._checking() as checker:
            piece = checker.read(label, self.scope)
            if piece.type.kind not in ("piece", "unknown"):
                checker.problems.error(piece.span, "wrong-type", "This is not a piece.", "Give a piece's label.")
        number = self.evaluator.evaluate(piece, slots_of(self.state))
        if number is None or slots_of(self.state)[slots.KNOWN][seat - 1].knows(number) != wanted:
            expected = f"Expected seat {seat} {'to' if wanted else 'not to'} know where {piece.span.text} is."
            raise Mismatch(expected, "It doesn't." if wanted else "It does.")

    def _log(self, step: Map, key: str) -> None:
        viewer = self._seat(step.get("to")) - 1 if "to" in step else self.checked.table.referee
        entries = [entry for entry in log_entries(slots_of(self.state))[self.told :] if entry.texts[viewer]]
        lines = [entry.texts[viewer] or "" for entry in entries]
        # `not_said` keeps to the short forms, so that a new sentence never makes a scenario fail that passed.
        spoken = [self.checked.speech.without_underscores(entry.sentences[viewer] or "") for entry in entries]
        for wanted in step.scalars(key):
            if self._finds(wanted, lines + spoken if key == "said" else lines) != (key == "said"):
                expected = f"Expected {'a' if key == 'said' else 'no'} line that holds `{wanted.text}`."
                raise Mismatch(expected, f"The log has: {' | '.join(lines) or 'nothing'}")

    def _finds(self, wanted: Scalar | None, lines: list[str]) -> bool:
        warnings = wanted and find_wording(wanted, self.former, lambda text: any(text in line for line in lines))
        self.warnings += warnings or ()
        return warnings is not None

    def _result(self, step: Map) -> None:
        result, wanted = self.state.result, step.map("result")
        if result is None:
            raise Mismatch("Expected the game to be over.", self._now())
        facts: dict[str, list[object]] = {
            "ending": [result.ending],
            "outcome": [result.outcome],
            "winners": [*result.winners],
            "scores": [*(result.scores or {}).values()],
        }
        for key, found in facts.items():
            listed = [item.text if item.number is None else item.number for item in wanted.scalars(key)]
            is_same = set(listed) == set(found) if key == "winners" else listed == found
            if key in wanted and not is_same:
                self.at = wanted.entries[key].span
                raise Mismatch(f"Expected the {key} to be {_list([*map(str, listed)])}.", str(result))

    def _do(self, step: Map) -> None:
        with self._checking() as checker:
            steps = checker.steps(step.list("do"), self.scope)
        self.on_step("do")
        run_steps(self.state, steps, self.script)
