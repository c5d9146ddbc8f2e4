"""Why a move can't be made, told without giving away anything that its player can't see."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, NoReturn

from rulewright.compiler.hosts import ONE_OF_EACH
from rulewright.compiler.requirements import safe_parts_first
from rulewright.language import slots
from rulewright.language.slots import Slots
from rulewright.language.values import Fault
from rulewright.model import ir
from rulewright.model.origins import is_sets
from rulewright.model.ruleset import Action
from rulewright.problems import Problem, RuleError, Span, suggest
from rulewright.runtime.evaluator import Evaluator
from rulewright.runtime.matching import spells_set, spelt_out, words_of
from rulewright.runtime.naming import Naming, Token
from rulewright.runtime.texts import spoken_for, text_for
from rulewright.runtime.twins import Twins
from rulewright.runtime.witnessed import WitnessedPlay
from rulewright.runtime.wording import spaced
from rulewright.spelling import listing

_MOST_TRIED = 2_000
_MOST_LISTED = 20


@dataclass(frozen=True)
class Refusal:
    """Why a move can't be made, with the requirement that it fails if there is one."""

    reason: str
    requirement: str = ""
    span: Span | None = None
    values: tuple[tuple[str, str], ...] = ()  # of the requirement's parts
    has_no_choice: bool = False  # a choice is made from an empty list
    titled: str = ""  # the reason as people read it, where that may differ

    def __str__(self) -> str:
        return self.reason


class Refusals:
    """Explains a text that is no legal move, and a decision that has none."""

    def __init__(self, evaluator: Evaluator, witnessed: WitnessedPlay, twins: Twins) -> None:
        self._evaluator, self._compiled, self._witnessed, self._twins = evaluator, evaluator.compiled, witnessed, twins

    def why_not(self, naming: Naming, text: str) -> Refusal:
        """For a text that matches no legal move. An action's bare name asks why it has none."""
        text = spelt_out(naming, text)
        s, words = naming.s, words_of(text)
        if s[slots.SEAT] is None:
            return Refusal("The game is over.")
        site = self._compiled.site(s)
        offered = {action.name.casefold(): (action, args) for _, action, args in site.entries}
        legal = list(dict.fromkeys(naming.actions[move[0]].name for move in naming.moves))
        instead = f"You can {listing([f'`{name}`' for name in legal], 'or')}."
        if not words:
            return Refusal(f"No move was given. {instead}")
        if words[0] not in offered:
            if any(action.name.casefold() == words[0] for action in naming.actions):
                return Refusal(f"`{words[0]}` is not on offer now. {instead}")
            return Refusal(f"There is no move called `{words[0][:40]}`. {suggest(words[0][:40], legal, instead)}")
        action, args = offered[words[0]]
        bound = {ir.ME: s[slots.ACTIVE]} | self._compiled.locals_at(s)
        bound |= dict(zip(action.takes, [self._evaluator.evaluate(arg, s, bound) for arg in args], strict=True))
        if not site.own_parts:
            bound[ir.ME] = s[slots.SEAT]
        search = _RefusalSearch(self._evaluator, self._witnessed, naming, action, action.name in legal, text)
        return search.refusal(words[1:], bound, 0, 0)[1]

    def require_moves(self, s: Slots) -> None:
        """Raise RuleError if the player who is asked has no move."""
        try:
            if not s[slots.MOVES]:
                self.stuck(s)
        except Fault as error:
            raise RuleError(Problem(self._compiled.site(s).span, error.code, error.message, error.hint)) from None

    def stuck(self, s: Slots) -> NoReturn:
        """Compiled code calls this when it has found no move."""
        who = f"Seat {s[slots.SEAT] + 1}"
        now = s[:]
        now[slots.TRAIL] = now[slots.WITNESS] = now[slots.OBSERVER] = None
        names = [action.name for _, action, _ in self._compiled.site(s).entries]
        reasons = []
        for name in names[:6]:
            refusal = self.why_not(Naming(self._compiled, self._twins, now), name)
            by = f" by `{refusal.requirement}` ({refusal.span})" if refusal.requirement else ""
            reasons.append(f"`{name}` is refused{by}: {refusal.reason}")
        offered = listing([f"`{name}`" for name in names], "or") or "nothing"
        hint = " ".join(
            [*reasons, "If that is as it should be, offer a way to pass, or test `can(...)` before asking."]
        )
        raise Fault("no-legal-move", f"{who} must make a move of {offered}, but none is legal.", hint)


class _RefusalSearch:
    """Follows the typed words through an action's choices, to the furthest point that any reading gets to."""

    def __init__(
        self, evaluator: Evaluator, witnessed: WitnessedPlay, naming: Naming, action: Action, has_moves: bool, text: str
    ) -> None:
        self.as_typed = {word.casefold(): word for word in re.split(r"[][,\s]+", text)}
        self.evaluator, self.checked, self.witnessed = evaluator, evaluator.checked, witnessed
        self.naming, self.s = naming, naming.s
        self.action, self.has_moves = action, has_moves
        self.tried = 0

    def refusal(self, words: list[str], bound: dict[ir.Local, Any], made: int, met: int) -> tuple[int, Refusal]:
        action, evaluator = self.action, self.evaluator
        unbound = [choice.local for choice in action.choices[made:]]
        for requirement in action.requirements[met:]:
            if any(local in requirement.condition.free for local in unbound):
                break
            if not evaluator.evaluate(safe_parts_first(requirement.condition, action.choices), self.s, bound):
                return made + met + 1, self._unmet(requirement, bound)
            met += 1
        usage = " ".join([action.name, *(choice.local.name.upper() for choice in action.choices)])
        if not unbound or (not words and self.has_moves):
            problem = "That is too much" if words else "That is not enough" if unbound else "That can't be done"
            return len(action.choices) + len(action.requirements) + 2, Refusal(f"{problem}. The form is `{usage}`.")
        choice = action.choices[made]
        values = evaluator.evaluate(choice.among, self.s, bound)
        leaves = [self.checked.wording.leaves(choice.local.type, value) for value in values]
        named = self.naming.tokens(leaf for some in leaves for leaf in some)
        options = [(value, [named[leaf] for leaf in some]) for value, some in zip(values, leaves, strict=True)]
        options.sort(key=lambda option: any(token.value is None for token in option[1]))
        fitting = (
            (value, words[max(len(tokens), words[:1] == ["none"]) :])
            for value, tokens in options
            if not words or (len(words) >= len(tokens) and spells_set(words[: len(tokens)], tokens))
        )
        found = []
        for value, rest in islice(fitting, max(1, _MOST_TRIED - self.tried)):
            self.tried += 1
            found.append(self.refusal(rest, bound | {choice.local: value}, made + 1, met))
        if found:
            return max(found, key=lambda one: one[0])
        return made + met, self._not_among(made, words, [tokens for _, tokens in options], bound)

    def _not_among(
        self, made: int, words: list[str], options: list[list[Token]], bound: dict[ir.Local, Any]
    ) -> Refusal:
        """`options` is all that the choice is made from, and the advice names only what would be legal."""
        choice = self.action.choices[made]
        name, spellings = spaced(choice.local.name), {one for tokens in options for t in tokens for one in t.spellings}
        if not spellings:
            return Refusal(f"There is no {name} to choose.", span=choice.span, has_no_choice=True)
        legal = self._legal_values(made, bound)
        stray = next((word for word in words[: max(map(len, options))] if word not in spellings), "")
        sizes = listing([str(size) for size in sorted(set(map(len, legal)))], "or")
        absent = self._not_in_zone(choice, stray, bound) if stray else []

        def reason(of_token: Callable[[Token], str], of_word: Callable[[str], str]) -> str:
            among = _listed([token for tokens in legal for token in tokens], of_token)
            if not stray:
                return f"Choose {sizes} of {among}." if among else f"No {name} can be chosen here."
            opening = f"`{of_word(self.as_typed.get(stray, stray))[:40]}` can't be the {name} here."
            return " ".join([opening, *absent, f"Choose {among}." if among else "Nor can any other."])

        titled = reason(self.naming.titled, self.checked.titles.of)
        return Refusal(reason(lambda token: token.text, str), span=choice.span, titled=titled)

    def _legal_values(self, made: int, bound: dict[ir.Local, Any]) -> list[list[Token]]:
        """A choice's values in the legal moves that begin as the typed one does."""
        earlier = self.action.choices[:made]

        def looks(values: Sequence[Any]) -> list[Any]:
            pairs = zip(earlier, values, strict=False)
            leaves = (self.checked.wording.leaves(choice.local.type, value) for choice, value in pairs)
            return [sorted(self.naming.token(*leaf, 1).text for leaf in some) for some in leaves]

        typed = looks([bound[choice.local] for choice in earlier])
        moves = zip(self.naming.moves, self.naming.parts, strict=True)
        return [
            parts[made]
            for move, parts in moves
            if self.naming.actions[move[0]] is self.action and looks(move[1:]) == typed
        ]

    def _not_in_zone(self, choice: ir.Choice, word: str, bound: dict[ir.Local, Any]) -> list[str]:
        """A sentence, if a piece was named that the chooser can see is not in the zone to choose from."""
        checked, s, viewer = self.checked, self.s, self.s[slots.SEAT]
        among, type_ = choice.among, choice.local.type.leaf
        while whole := _part_of(among):
            among = whole
        if not ir.is_zone(among):
            return []
        reads: list[int] = []
        slot = self.evaluator.evaluate(among.address, s, bound, reads)
        rows = checked.ruleset.components[type_.name].rows.values()
        named = {row.name for row in rows if word in (row.name.casefold(), row.symbol.casefold())}
        is_absent = all(
            checked.table.sees(s, viewer, one) and checked.wording.label(one) not in named for one in s[slot]
        )
        if reads or not (named and is_absent):
            return []
        zone = checked.wording.zone(s, slot, viewer).replace(f"Seat {viewer + 1}'s", "your")
        return [f"It isn't in {zone}."]

    def _unmet(self, requirement: ir.Requirement, bound: dict[ir.Local, Any]) -> Refusal:
        evaluator, s, viewer = self.evaluator, self.s, self.s[slots.SEAT]
        self.witnessed.catch_up(s)
        reason = f"It fails `{requirement.name}`, which needs `{requirement.condition.span.text}`."
        titled = ""
        if requirement.otherwise:
            # It may speak of a choice that comes later than those that made it fail.
            pieces = (
                next((f"the {spaced(local.name)}" for local in piece.free if local not in bound), piece)
                if isinstance(piece, ir.Expr)
                else piece
                for piece in requirement.otherwise.pieces
            )
            template = ir.Template(requirement.span, tuple(pieces))
            reason = text_for(evaluator, viewer, template, s, bound)
            titled = spoken_for(evaluator, viewer, template, s, bound)
        values = {}
        for part in self._telling_parts(requirement.condition, bound):
            if not isinstance(part, ir.Const):
                with suppress(RuleError):  # play may have stopped early in a list that can't be made whole
                    values[part.span.text] = text_for(evaluator, viewer, ir.Template(part.span, (part,)), s, bound)
        return Refusal(reason, requirement.name, requirement.condition.span, tuple(values.items()), titled=titled)

    def _telling_parts(self, condition: ir.Expr, bound: dict[ir.Local, Any]) -> list[ir.Expr]:
        """The values that made a condition false. Only those that were worked out are safe to work out again."""
        if isinstance(condition, ir.Logic):
            left = self._telling_parts(condition.left, bound)
            reads: list[int] = []
            went_on = self.evaluator.evaluate(condition.left, self.s, bound, reads) == (condition.operator == "and")
            if not all(read >= 0 and self.checked.can_read(self.s, self.s[slots.SEAT], read) for read in reads):
                return left
            right = self._telling_parts(condition.right, bound) if went_on else []
            return right if went_on and condition.operator == "and" else left + right
        return list(condition.args) if isinstance(condition, ir.Apply | ir.Use) and condition.args else [condition]


def _listed(tokens: list[Token], text_of: Callable[[Token], str]) -> str:
    """Hidden pieces come last, in an order that says nothing of their faces."""
    seen = dict.fromkeys(text_of(token) for token in tokens if token.value is not None)
    texts = [*seen, *sorted({token.text for token in tokens if token.value is None})]
    return listing(texts if len(texts) <= _MOST_LISTED else [*texts[:_MOST_LISTED], "more"], "or")


def _part_of(among: ir.Expr) -> ir.Expr | None:
    """The list that this one picks from."""
    match among:
        case ir.Each() if ir.is_var(among.item, among.local):
            return among.source
        case ir.Apply() if is_sets(among):
            return among.args[1]
        case ir.Apply() if among.function is ONE_OF_EACH:
            return among.args[0]
    return None
