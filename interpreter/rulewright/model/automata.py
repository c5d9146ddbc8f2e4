"""Reads the automata: players that have no seat, and that only the rules act for."""

from __future__ import annotations

from rulewright import limits
from rulewright.language.types import FLAG, PLAYER, list_of
from rulewright.model.ruleset import Automaton, Printed
from rulewright.model.steps import StepChecker
from rulewright.source.nodes import Map, Scalar, as_map
from rulewright.spelling import capital


def read_automata(checker: StepChecker, document: Map) -> tuple[Automaton, ...]:
    """Those that are in this game, numbered after the seats. The name of one that is left out means `none`."""
    names, found = checker.names, list[Automaton]()
    domain = names.domains[PLAYER]
    for key, node in document.map("automata").pairs():
        body, player = as_map(node), None
        if len(domain.labels) == 2 * limits.SEATS:
            message = f"There are more than {2 * limits.SEATS} seats and automata."
            checker.problems.error(key.span, "limit", message, "Have fewer automata.")
        elif "if" not in body or checker.fixed(body.get("if"), FLAG):
            player = len(domain.labels)
            domain.labels[player] = capital(key.text.replace("_", " "))
            names.automata[player] = key.text
            for member in domain.members.values():
                assert isinstance(member, Printed)
                member.values.append(player + 1 if member.name == "number" else None)
        automaton = Automaton(key.text, checker.text(body), key.span, PLAYER, player, player)
        names.add_value(key, automaton)
        found += [] if player is None else [automaton]
    if "automata" in document:
        key, players = Scalar("automata", document.keys["automata"].span), [one.value for one in found]
        names.add_value(key, Automaton(key.text, "", key.span, list_of(PLAYER), players, players))
    return tuple(found)
