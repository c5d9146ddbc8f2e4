"""The debugger: where the rules come from, where the flow is, and the value of an expression."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import rulewright
from rulewright.language import slots
from rulewright.language.editions import LATEST, Edition
from rulewright.model import ir
from rulewright.model.names import Scope
from rulewright.problems import Problems, RuleError, SourceFile, Span
from rulewright.records import Setup
from rulewright.records.match import Watcher
from rulewright.runtime.interface import checked_of, compiled_of, evaluator_of, in_edition, slots_of
from rulewright.runtime.state import State
from rulewright.source.decks import GivenDeck
from rulewright.source.frozen import preferred_in
from rulewright.source.nodes import Scalar


@dataclass(frozen=True)
class RulesSource:
    """Where a game's rules are read from."""

    ruleset: str
    house_rules: Sequence[str] = ()
    options: dict[str, object] = field(default_factory=dict)
    players: int | None = None
    edition: Edition = LATEST  # a saved game keeps the one that it began in
    prefer: Sequence[str] = ()
    decks: Sequence[GivenDeck] = ()

    @classmethod
    def of(
        cls,
        setup: Setup,
        ruleset: str | None = None,
        house_rules: Sequence[str] | None = None,
        prefer: Sequence[str] | None = None,
    ) -> RulesSource:
        """A record names no folders, so without `ruleset` its rules are looked for by their ids."""
        game, *laid_on = setup.layer_ids
        preferred = preferred_in(setup.frozen)
        if ruleset:
            game, laid_on, preferred = ruleset, [], []
        laid_on, preferred = [*laid_on, *(house_rules or ())], [*preferred, *(prefer or ())]
        return cls(game, laid_on, setup.options, setup.players, setup.edition, preferred, setup.decks)

    def load(self) -> rulewright.Game:
        game = rulewright.load(
            self.ruleset, self.house_rules, self.options, self.players, prefer=self.prefer, decks=self.decks
        )
        return in_edition(game, self.edition)


class RuleTrace:
    """The rules that have run since they were last taken."""

    def __init__(self, game: rulewright.Game) -> None:
        from rulewright.checking.trace import Tracer

        self._tracer = Tracer(game)
        self.watcher = Watcher(self._tracer, self._tracer.probes)

    def take(self) -> list[str]:
        return self._tracer.take()


@dataclass
class Debugger:
    """What a session has under `--debug`: the rules to reload, and whether a shared screen shows every secret."""

    source: RulesSource
    shows_all: bool = True


def _named_locals(state: State) -> dict[ir.Local, object]:
    bound = {} if state.over else compiled_of(state).locals_at(slots_of(state))
    return {local: value for local, value in bound.items() if local.name.isidentifier() and local.type.kind != "answer"}


def prompt_at(state: State) -> str:
    """What the seat that is asked would read. A fault in it is shown in its place, so that it can be mended."""
    assert state.seat
    try:
        return state.view(state.seat)["prompt"] or ""
    except RuleError as error:
        return str(error)


def where(state: State) -> list[str]:
    checked, s = checked_of(state), slots_of(state)
    if state.over:
        return ["The game is over."]
    phases, name = [], checked.phase_name(s)
    while name:
        phases.append(name)
        name = checked.ruleset.phases[name].parent
    turn = "" if s[slots.ACTIVE] is None else f", in Seat {s[slots.ACTIVE] + 1}'s turn"
    lines = [f"Phase {' > '.join(reversed(phases))}{turn}."]
    site = compiled_of(state).site(s)
    offer = ", ".join(action.name for _, action, _ in site.entries)
    lines.append(f"Seat {state.seat} is offered {offer}, at {site.span}.")
    shown = (
        f"{one.name} is {checked.wording.value(s, one.type, value)}" for one, value in _named_locals(state).items()
    )
    lines += [f"  {text}" for text in dict.fromkeys(shown)]
    lines += [f"Waiting: the rule {checked.wording.waiting_hooks[due[0]].rule}." for due in s[slots.DUE]]
    return lines


def evaluated(state: State, text: str) -> str:
    """The names that `where` lists can be used."""
    checked, s, bound = checked_of(state), slots_of(state), _named_locals(state)
    bound = {local: value for local, value in bound.items() if local.name != ir.ME.name}
    with checked.names.reporting_to(Problems()) as problems:
        node = Scalar(text, Span(SourceFile("typed", text), 0, len(text)))
        expr = checked.checker.read(node, Scope().bind(*bound))
    problems.raise_errors()
    value = evaluator_of(state).evaluate(expr, s, bound)
    if expr.type.kind == "zone" and value is not None:
        return ", ".join(map(checked.wording.label, s[value])) or "nothing"
    return checked.wording.value(s, expr.type, value)
