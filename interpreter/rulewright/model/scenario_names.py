"""Checks the names in a scenario without playing it: for an editor, and to find former names."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulewright.language.types import FLAG, Type
from rulewright.model.names import Scope
from rulewright.model.positions import read_position
from rulewright.model.recorder import Namespace, requirements_of
from rulewright.model.steps import StepChecker
from rulewright.source.former_names import FormerNames
from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map

MOVE_KEYS = ("play", "refused", "moves", "offered")
CHANCE_KEYS = ("shuffles", "picks", "orders")


def check_settings(checker: StepChecker, document: Map, former: FormerNames, scenario: Map) -> None:
    """These come first, as the game that the rest is checked in can't be loaded without them."""
    for key in scenario.map("options").keys.values():
        if "." not in key.text:
            checker.names.find(key, document.map("options").entries, "option", Namespace.VALUE)
    for name in scenario.scalars("decks"):
        checker.names.recorder.refer(name, Namespace.DECK)
    words = _Words(checker, document, former)
    for node in (*scenario.map("options").entries.values(), *scenario.list("decks")):
        words.values_in(node)


def check_scenario(checker: StepChecker, document: Map, former: FormerNames, scenario: Map) -> None:
    names, words = checker.names, _Words(checker, document, former)
    scope = read_position(checker, scenario.map("given")).scope
    for node in (node for key in CHANCE_KEYS for node in scenario.list(key)):
        words.values_in(node)
    for step in map(as_map, scenario.list("steps")):
        actions = [words.move(move) for key in MOVE_KEYS for move in step.scalars(key)]
        if because := step.scalar("because"):
            words.requirement(because, actions)
        _check_expressions(checker, step, scope)
        if (ending := step.map("result").scalar("ending")) and not words.is_former(
            ending, ending.text in names.endings
        ):
            names.recorder.refer(ending, Namespace.ENDING)


def _check_expressions(checker: StepChecker, step: Map, scope: Scope) -> None:
    for node in step.list("expect"):
        if isinstance(node, Map):
            read_position(checker, node, scope)
        else:
            checker.read(node, scope, FLAG)
    for key in ("hidden", "known"):
        checker.read(step.map(key).get("piece"), scope)
    checker.steps(step.list("do"), scope)


def _words_of(text: Scalar) -> Iterator[Scalar]:
    return (Scalar(word[0], text.part(*word.span())) for word in re.finditer(r"\w+", text.text))


class _Words:
    """Ties the words of moves to what they name. Only play can tell a wrong one, so only a former name is reported."""

    def __init__(self, checker: StepChecker, document: Map, former: FormerNames) -> None:
        self.names, self.document = checker.names, document
        self.former = {name.casefold() for name in former}

    def is_former(self, word: Scalar, is_known: bool) -> bool:
        """A label may be made of several names, as `red_7` is."""
        typed = f"_{word.text.casefold().replace(' ', '_')}_"
        if is_known or not any(re.search(rf"_{re.escape(name)}\d*_", typed) for name in self.former):
            return False
        self.names.problems.error(word.span, "unknown-name", f"Nothing here is called `{word.text}`.")
        return True

    def move(self, move: Scalar) -> str:
        """Gives the name of its action."""
        first, *rest = [*_words_of(move)] or [move]
        actions = {name.casefold(): name for name, one in self.names.signatures.items() if one.kind == "action"}
        action = actions.get(first.text.casefold(), "")
        asked = [local for local in self.names.asked if local.name.casefold() == first.text.casefold()]
        for local in asked if not action else ():
            self.names.recorder.refer_to_local(Scalar(local.name, first.span), Scope().bind(local))
        if not self.is_former(first, bool(action or asked)):
            self.names.recorder.refer(Scalar(action, first.span), Namespace.ROUTINE)
        for word in rest:
            self.value(word)
        return action

    def values_in(self, node: Node) -> None:
        if isinstance(node, Scalar):
            for line in re.finditer(r"[^\W\d][\w ]*\w", node.text):  # a deck's line has a name with spaces
                if " " in line[0] and self._items(Scalar(line[0].replace(" ", "_"), node.part(*line.span()))):
                    return
            for word in _words_of(node):
                self.value(word)
        elif isinstance(node, Seq | Map):
            for inner in node.items if isinstance(node, Seq) else (*node.keys.values(), *node.entries.values()):
                self.values_in(inner)

    def value(self, word: Scalar) -> None:
        if word.text.isdecimal() or self._items(word):
            return
        if word.text in self.names.zones:
            self.names.refer_to_zone(word)
        elif not self.is_former(word, word.text in self.document.map("rules")):
            self.names.recorder.refer(word, Namespace.RULE)

    def _items(self, word: Scalar) -> bool:
        """Whether it is a row, a word or a cell, in any case."""
        names, is_found = self.names, False
        for type_, domain in names.domains.items():
            key = "by folded name", type_
            if key not in names.tables:
                rows = names.box.cards if type_.name == names.box.pool else ()
                labels = {name: domain.labels[value] for name, value in domain.by_name.items()}
                labels |= {name: name for name in (*rows, *domain.labels.values())}
                names.tables[key] = [{name.casefold(): label for name, label in labels.items()}]
            if label := names.tables[key][0].get(word.text.casefold()):
                is_found = True
                if word.text.casefold().startswith(label.casefold()):  # a copy, such as `gem_2`, starts with its row
                    span = word.span._replace(end=min(word.span.end, word.span.start + len(label)))
                    names.recorder.refer(Scalar(label, span), Namespace.ITEM, type_)
        return is_found

    def requirement(self, because: Scalar, actions: list[str]) -> None:
        """It may be a part of the reason instead."""
        owners: list[Type] = [
            requirements_of(name) for name, one in self.names.signatures.items() if set(one.actions) & set(actions)
        ]
        for owner in owners:
            self.names.recorder.refer(because, Namespace.REQUIREMENT, owner)
        if because.text.casefold() in self.former:
            self.is_former(because, because.text in _requirement_names(self.document))


def _requirement_names(node: Node) -> set[str]:
    inner = node.items if isinstance(node, Seq) else as_map(node).entries.values()
    return set(as_map(node).map("requires").entries).union(*map(_requirement_names, inner))
