"""Reads the formulas, effects, groups and actions."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from rulewright.language.types import STEPS, UNKNOWN, Type, list_of
from rulewright.model import ir
from rulewright.model.abilities.rows import RowAbilities
from rulewright.model.abilities.step_fields import requirement_of, steps_of_field
from rulewright.model.ability_registry import EventTarget
from rulewright.model.definition_kinds import DefinitionKind
from rulewright.model.names import Scope, Signature
from rulewright.model.recorder import Namespace
from rulewright.model.recovery import recovering
from rulewright.model.ruleset import Action, Component, Effect, Formula, Group
from rulewright.model.sentences import read_sentence
from rulewright.model.steps import StepChecker
from rulewright.problems import NOWHERE, Span
from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map
from rulewright.source.sections import section as section
from rulewright.spelling import nearest


class Routines:
    """Declares every formula, effect, group and action first, so that they can name each other in any order."""

    def __init__(self, checker: StepChecker, document: Map, rows: RowAbilities) -> None:
        self.checker, self.names, self.rows = checker, checker.names, rows
        self.formulas: dict[str, Formula] = {}
        self.effects: dict[str, Effect] = {}
        self.actions: dict[str, Action] = {}
        self.groups: dict[str, Group] = {}
        self._document = document.span
        self._nodes: dict[str, Node] = {}
        self._groups_of: dict[str, list[str]] = {}  # by action: in the order written, each after those that it is in
        self._under_way: set[str] = set()
        for kind in ("formula", "effect", "group", "action"):
            for key, node in section(document, f"{kind}s"):
                self._declare(kind, key, node)
        self._choices: dict[str, tuple[tuple[ir.Choice, ...], Scope]] = {}
        self._declare_actions_of_rows()
        self.names.abilities.targets_of = self._targets_of
        self.names.abilities.requirement_of = self._requirement_of
        with recovering(checker.problems, document.span):
            self._fill_groups()

    def _declare_actions_of_rows(self) -> None:
        """What each does, and which pieces have it, is woven in later."""
        self.rows.parse()
        for group in self.rows.groups:
            if group.text not in self.names.signatures:
                self._declare("group", group, Map({}, group.span))
        for key, piece, groups in self.rows.actions.values():
            body = Map({}, key.span)
            body.put(Scalar("groups", key.span), Seq([*groups], key.span))
            self._declare("action", key, body)
            if self._nodes.get(key.text) is body:
                choice = ir.Choice(key.span, piece, ir.Const(NOWHERE, list_of(piece.type), []))
                self._choices[key.text] = (choice,), Scope().bind(piece)
                self.names.used.add(piece)

    def _choices_of(self, action: Signature) -> tuple[tuple[ir.Choice, ...], Scope]:
        if action.name not in self._choices:
            body, scope = as_map(self._nodes[action.name]), Scope().bind(*action.takes)
            for key in (key for key, _ in body.map("choose").pairs() if key.text in scope.locals.keys() - {"me"}):
                self.names.clash(key, "something that the action takes")
            self._choices[action.name] = self.checker.choices(body, scope)
        return self._choices[action.name]

    def _targets_of(self, name: str) -> Iterator[EventTarget]:
        """A group stands for each of its actions."""
        signature = self.names.signatures[name]
        if signature.kind == "effect":
            yield EventTarget(name, signature.takes, Scope().bind(*signature.takes))
        for action in (self.names.signatures[one] for one in signature.actions):
            takes = (*(choice.local for choice in self._choices_of(action)[0]), *action.takes)
            scope = Scope().bind(*reversed(takes))
            yield EventTarget(action.name, takes, self.in_group(scope, name, action.takes))

    def _requirement_of(self, name: str) -> Formula | None:
        known, signature = self.names.abilities.requirements, self.names.signatures.get(name)
        if name not in known and signature and not self.names.sealed:
            known[name] = requirement_of(self.checker, signature, as_map(self._nodes[name]).list("do"))
        return known.get(name)

    def check_bodies(self, components: dict[str, Component]) -> None:
        for name, signature in self.names.signatures.items():
            with recovering(self.checker.problems, self._document):
                if signature.kind != "formula":
                    self._check_body(signature, as_map(self._nodes[name]))
                elif name in self._nodes:  # or else it is a keyword
                    self._formula(name)
        for component in components.values():
            for field in component.fields.values():
                if field.type == STEPS and f"{component.name}.{field.name}" not in self.names.abilities.fields:
                    self.effects[f"{component.name}.{field.name}"] = steps_of_field(self.checker, component, field)
        self.rows.check()

    def _check_body(self, signature: Signature, body: Map) -> None:
        name = signature.name
        about = name, self.checker.text(body), signature.span, signature.takes
        scope = Scope().bind(*signature.takes)
        if signature.kind == "effect":
            self.effects[name] = Effect(*about, self.checker.body(body, scope))
        elif signature.kind == "group":
            self.groups[name] = Group(*about, signature.actions, self.checker.requirements(body, scope))
        else:
            choices, scope = self._choices_of(signature)
            requirements = (*self._group_requirements(signature), *self.checker.requirements(body, scope))
            steps = self.checker.body(body, scope)
            sentence = read_sentence(self.names, body, choices)
            self.actions[name] = Action(*about, choices, requirements, steps, body.flag("free"), sentence)

    def _declare(self, kind: str, key: Scalar, node: Node) -> None:
        names, name = self.names, key.text
        takes = tuple(
            self.checker.local(param, names.read_type(type_), DefinitionKind.PARAMETER)
            for param, type_ in as_map(node).map("takes").pairs()
        )
        if not names.is_usable(key, f"this {kind}"):
            return
        if name == "turn":
            names.clash(key, "a player's turn")
        elif other := names.signatures.get(name):
            names.clash(key, f"the {other.kind} at {other.span}")
        elif kind == "formula" and not takes and (value := names.values.get(name)):
            names.clash(key, f"the {type(value).__name__.lower()} at {value.span}")
        else:
            self._nodes[name] = node
            names.chosen_by |= dict.fromkeys(as_map(node).map("choose").entries, name)
            actions = (name,) if kind == "action" else ()
            names.signatures[name] = Signature(kind, name, key.span, takes, partial(self._gives, name), actions)

    def _fill_groups(self) -> None:
        signatures = {name: one for name, one in self.names.signatures.items() if name in self._nodes}
        groups = [name for name, signature in signatures.items() if signature.kind == "group"]
        parents: dict[str, list[str]] = {name: [] for name in signatures}
        for name, member in signatures.items():
            member.takes = self._takes(name)
        for name, member in signatures.items():
            for key in as_map(self._nodes[name]).scalars("groups"):
                if not self.names.find(key, groups, "group", Namespace.ROUTINE):
                    continue
                expected, given = ([local.type for local in s.takes] for s in (signatures[key.text], member))
                if expected == given:
                    parents[name].append(key.text)
                elif UNKNOWN not in expected + given:
                    takes = ", ".join(f"{local.name}: {local.type}" for local in signatures[key.text].takes)
                    hint = f"Write `takes: {{{takes}}}`." if takes else "Remove its `takes`."
                    message = f"`{name}` must take what its group `{key.text}` takes."
                    self.checker.problems.error(key.span, "wrong-arguments", message, hint)
        for name in (name for name, signature in signatures.items() if signature.kind == "action"):
            self._groups_of[name] = list(_ancestors(name, parents, {name}))
            for group in self._groups_of[name]:
                signatures[group].actions += (name,)

    def _group_requirements(self, action: Signature) -> Iterator[ir.Requirement]:
        """Those of the action's groups, about what the action itself takes."""
        for group in self._groups_of.get(action.name, ()):
            yield from self.checker.requirements(
                as_map(self._nodes[group]), self.in_group(Scope(), group, action.takes)
            )

    def in_group(self, scope: Scope, group: str, takes: tuple[ir.Local, ...]) -> Scope:
        """The scope, with the group's names for what one of its actions takes."""
        for own, given in zip(self.names.signatures[group].takes, takes, strict=True):
            scope = scope.alias(own.name, given, self.names.recorder.place_of(own))
        return scope

    def _takes(self, name: str, seen: tuple[str, ...] = ()) -> tuple[ir.Local, ...]:
        """What it takes. Left out, that is what its first group takes."""
        body, signatures = as_map(self._nodes[name]), self.names.signatures
        group = next((key.text for key in body.scalars("groups")), "")
        if "takes" in body or not group or name in seen:
            return signatures[name].takes
        group = group if group in signatures else nearest(group, signatures) or ""  # a slip is reported elsewhere
        return self._takes(group, (*seen, name)) if group in self._nodes else ()

    def _gives(self, name: str, used_at: Span) -> Type:
        body = as_map(self._nodes[name])
        if "gives" in body:
            return self.names.read_type(body.get("gives"))
        if name in self._under_way:
            message = f"`{name}` depends on itself, so its type can't be worked out."
            hint = "If it is meant to call itself, give it a type, such as `gives: number`."
            self.checker.problems.error(used_at, "circular", message, hint)
            return UNKNOWN
        return self._formula(name).value.type

    def _formula(self, name: str) -> Formula:
        if name in self.formulas:
            return self.formulas[name]
        self._under_way.add(name)
        checker, signature, node = self.checker, self.names.signatures[name], self._nodes[name]
        body, scope = as_map(node), Scope().bind(*signature.takes)
        lets = []
        for key, part in body.map("let").pairs():
            value = checker.read(part, scope)
            lets.append((checker.local(key, value.type), value))
            scope = scope.bind(lets[-1][0])
        tree = checker.syntax_in(body.get("is") if isinstance(node, Map) else node, scope)
        gives = self._gives(name, signature.span) if "gives" in body else None
        if tree is None:
            result = checker.read(None, scope)
        else:
            result = checker.want(tree, scope, gives) if gives else checker.check(tree, scope)
        for local, value in reversed(lets):
            result = ir.Let(result.span, result.type, local, value, result)
        self._under_way.remove(name)
        self.names.recorder.formula_types[name] = gives or result.type
        self.formulas[name] = Formula(name, checker.text(body), signature.span, signature.takes, result)
        return self.formulas[name]


def _ancestors(name: str, parents: dict[str, list[str]], seen: set[str]) -> Iterator[str]:
    for parent in parents[name]:
        if parent not in seen:
            seen.add(parent)
            yield from _ancestors(parent, parents, seen)
            yield parent
