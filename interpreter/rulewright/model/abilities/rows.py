"""Reads what components say about abilities, and checks those of their rows and keywords."""

from __future__ import annotations

import re
from itertools import product

from rulewright.language import statements as st
from rulewright.language.clauses import cut, keywords_in
from rulewright.language.scripts import parse_script
from rulewright.language.statements import Script
from rulewright.language.types import FLAG, NUMBER, PLAYER, Type
from rulewright.model import build, ir, whereabouts
from rulewright.model.abilities import changes, events, ledger
from rulewright.model.abilities.checker import ScriptChecking
from rulewright.model.ability_registry import PieceRules, Printing, RowAction
from rulewright.model.build import const, get
from rulewright.model.names import Names, Scope, Signature
from rulewright.model.recorder import Namespace
from rulewright.model.ruleset import Component, Counter, Effect, Formula, Zone
from rulewright.problems import Span, suggest
from rulewright.source.cells import field_type
from rulewright.source.nodes import Map, Node, Scalar, Seq, as_map

_KEYS = ("in_play", "keywords", "works_if", "targetable", "when_triggered")
_KEYWORD = re.compile(r"(?P<name>[^\W\d]\w*(?: [^\W\d]\w*)*)(?:\s+(?P<number>-?\d{1,9}))?\.?")
_ABILITIES = "Start it with `after EVENT:`, `before EVENT:`, `instead_of EVENT:`, `aura:` or `action:`."


def ability_fields(names: Names, body: Map) -> list[str]:
    """A ruleset's own type of that name hides this one."""
    fields = body.map("fields")
    return [name for name in fields.entries if field_type(fields, name) == "abilities" not in names.types]


class RowAbilities:
    """Declares keywords and the actions of rows before anything is checked, so that all can name them."""

    def __init__(
        self, checker: ScriptChecking, document: Map, components: dict[str, Component], counters: list[Counter]
    ) -> None:
        self.checker, self.names, self.registry = checker, checker.names, checker.names.abilities
        self.components = components
        self.bodies = {key.text: as_map(node) for key, node in document.map("components").pairs()}
        self.formulas: dict[str, Formula] = {}
        self.effects: list[Effect] = []
        self.actions: dict[str, tuple[Scalar, ir.Local, list[Scalar]]] = {}  # each with its piece and its groups
        self.groups: list[Scalar] = []
        self._scripts: list[tuple[PieceRules, str, str, Script]] = []  # each with its row or its keyword
        self._printed: dict[str, dict[str, int]] = {}  # by keyword, by row
        self._activations: dict[object, Span] = {}
        self.registry.rows = {name: component.rows.keys() for name, component in components.items()}
        self.registry.when_created = {name for name, body in self.bodies.items() if "when_created" in body}
        self.registry.when_triggered = {name for name, body in self.bodies.items() if "when_triggered" in body}
        self.registry.per_player = {name for name, component in components.items() if component.per_player}
        for name, body in self.bodies.items():
            if name in components and (ability_fields(self.names, body) or not body.entries.keys().isdisjoint(_KEYS)):
                self._declare(components[name], body)
        if self.registry.components:
            ledger.declare(self.names, counters)

    def _declare(self, component: Component, body: Map) -> None:
        piece = Type("piece", component.name)
        if "in_play" not in body:
            zones = [zone.name for zone in self.names.zones.values() if zone.holds == piece]
            hint = f"Add `in_play:` to it, with one or more of these zones: {', '.join(zones)}."
            message = f"`{component.name}` has abilities, but doesn't say in which zones they work."
            self.checker.problems.error(component.span, "missing-key", message, hint)
        zones_in_play = self._zones(piece, tuple(body.scalars("in_play")))
        as_holder = body.text("steps_run_as") != "actor"
        rules = PieceRules(
            piece, zones_in_play, tuple(component.rows), "works_if" in body, "targetable" in body, as_holder
        )
        self.registry.components[component.name] = rules
        self.registry.fields.update(f"{component.name}.{field}" for field in ability_fields(self.names, body))
        for key, node in body.map("keywords").pairs():
            self._declare_keyword(rules, key, as_map(node))
        if ability_fields(self.names, body) or rules.keywords:
            self.groups.append(Scalar(f"{component.name}_actions", component.span))

    def _zones(self, piece: Type, written: tuple[Scalar, ...]) -> tuple[Zone, ...]:
        known = {name: zone for name, zone in self.names.zones.items() if zone.holds == piece}
        for name in (name for name in written if name.text in known):
            self.names.refer_to_zone(name)
        found = {name.text for name in written if self.names.find(name, known, f"zone of {piece}")}
        return tuple(zone for name, zone in known.items() if name in found or not written)

    def _declare_keyword(self, rules: PieceRules, key: Scalar, body: Map) -> None:
        names, gives = self.names, NUMBER if body.flag("number") else FLAG
        if other := names.signatures.get(key.text):
            names.clash(key, f"the keyword at {other.span}")
        elif names.is_usable(key, "a keyword"):
            takes = (ir.Local(rules.type.name, rules.type),)
            names.signatures[key.text] = Signature("formula", key.text, key.span, takes, lambda _: gives)
            rules.keywords[key.text] = gives
            self._printed[key.text] = {}

    def parse(self) -> None:
        """Finds the actions that rows bring."""
        for name, rules in self.registry.components.items():
            body, known = self.bodies[name], events.names_for_hints(self.names, self.components[name])
            written: list[tuple[str, str, Node | None]] = [
                ("", keyword, body.map("keywords").map(keyword).get("abilities")) for keyword in rules.keywords
            ]
            for field in ability_fields(self.names, body):
                written += ((row.name, "", row.values.get(field)) for row in self.components[name].rows.values())
            for row, keyword, node in written:
                if nodes := node.items if isinstance(node, Seq) else [node] if node else []:
                    script = parse_script(nodes, self.checker.problems, known)
                    self._scripts.append((rules, row, keyword, script))
                    self._declare_actions(rules, script)

    def _declare_actions(self, rules: PieceRules, script: Script) -> None:
        for statement in script:
            if isinstance(statement, st.WhileIn):
                self._declare_actions(rules, statement.body)
            elif isinstance(statement, st.OwnAction):
                groups = list(statement.groups) or [Scalar(f"{rules.type}_actions", statement.span)]
                made = statement.name, ir.Local(rules.type.name, rules.type), groups
                self.names.recorder.declare(statement.name, Namespace.ROUTINE)
                self.registry.actions.add(statement.name.text)
                first, piece, known = self.actions.setdefault(statement.name.text, made)
                if piece.type != rules.type or {one.text for one in known} != {one.text for one in groups}:
                    message = f"The action `{first.text}` at {first.span} is in other groups, or of other pieces."
                    self.checker.problems.error(
                        statement.name.span, "name-taken", message, "Give this one another name."
                    )

    def check(self) -> None:
        registry = self.registry
        for name, key in product(self.components, ("when_created", "when_triggered")):
            if (body := self.bodies.get(name)) and key in body:
                piece = ir.Local("it", Type("piece", name))
                script = parse_script(body.list(key), self.checker.problems)
                steps = self.checker.block(script, Scope().bind(piece)).steps
                self.effects.append(Effect(f"{name}.{key}", "", body.keys[key].span, (piece,), steps))
        for name, rules in registry.components.items():
            for key in ("works_if", "targetable"):
                if node := self.bodies[name].get(key):
                    piece = ir.Local("it", rules.type)
                    value = self.checker.read(node, Scope().bind(piece), FLAG)
                    self.formulas[f"{name}.{key}"] = Formula(f"{name}.{key}", "", node.span, (piece,), value)
        for rules, row, keyword, script in self._scripts:
            registry.is_live = not row or self.names.box.in_play(rules.type.name, row)
            registry.row = (rules.type.name, row) if row else None
            self._check(rules, row, keyword, script, rules.in_play)
        registry.is_live, registry.row = True, None
        for name, rules in registry.components.items():
            for keyword in rules.keywords:
                self.formulas[keyword] = self._keyword_formula(rules, keyword, self.bodies[name].map("keywords"))

    def _check(self, rules: PieceRules, row: str, keyword: str, script: Script, zones: tuple[Zone, ...]) -> None:
        checker, registry = self.checker, self.registry
        for statement in script:
            source = Printing(rules, zones, row, keyword, ir.Local("self", rules.type), ir.Local("me", PLAYER))
            scope = Scope().bind(source.piece, source.me).fixing("Name the piece with `let`.", source.piece)
            match statement:
                case st.WhileIn():
                    self._check(rules, row, keyword, statement.body, self._zones(rules.type, statement.zones))
                case st.Trigger(is_once=False):
                    reactions = list(events.reactions(checker, statement.event, statement.body, scope))
                    registry.reactions += ((source, one) for one in reactions if registry.is_live)
                case st.Aura():
                    scope = changes.aura_scope(self.names, statement.body, scope)
                    adjustments = list(changes.aura(checker, statement.body, scope))
                    registry.adjustments += ((source, one) for one in adjustments if registry.is_live)
                case st.OwnAction():
                    self._check_action(source, statement, scope)
                case Scalar() if row and zones is rules.in_play:
                    for word in keywords_in(statement):
                        self._print_keyword(rules, row, word)
                case st.Unreadable():
                    pass
                case st.OncePer() | st.Conditional():
                    self._report_early_condition(statement)
                case _:
                    self._report_no_ability(statement.span)

    def _report_early_condition(self, statement: st.OncePer | st.Conditional) -> None:
        head = statement.span.text
        hint = f"Write `after EVENT: {head}: STEPS`, or `action: {head}: STEPS`."
        if isinstance(statement, st.Conditional):
            hint += f" For a standing change, write `aura {head}: CHANGE`."
        self.checker.problems.error(statement.span, "wrong-kind", "An ability can't start with a condition.", hint)

    def _report_no_ability(self, span: Span) -> None:
        hint = f"{_ABILITIES} What happens when the piece is played goes in a field of the type `steps`."
        self.checker.problems.error(span, "wrong-kind", "This is no ability: it doesn't say when it happens.", hint)

    def _check_action(self, source: Printing, statement: st.OwnAction, scope: Scope) -> None:
        checker, name = self.checker, statement.name.text
        signature = self.names.signatures.get(name)
        scope = scope.bind(*(signature.takes if signature and signature.kind == "action" else ()))
        test = checker.noted(checker.read(statement.condition, scope, FLAG)) if statement.condition else None
        block = checker.block(statement.body, scope)
        self.registry.written += block.steps
        self.registry.note_move(name)
        key = name, source.component, source.row, source.keyword, source.zones
        if (other := self._activations.setdefault(key, statement.span)) is not statement.span:
            message = f"This piece has an action called `{name}` already, at {other}."
            checker.problems.error(statement.span, "name-taken", message, "Name each, as in `action heal: ...`.")
        elif self.registry.is_live:
            condition = build.all_of(test, *block.needs)
            self.registry.activations.append((source, RowAction(statement.span, name, condition, block.steps)))

    def _print_keyword(self, rules: PieceRules, row: str, word: Scalar) -> None:
        found, problems = _KEYWORD.fullmatch(word.text), self.checker.problems
        if not found or found["name"].count(" ") > 2:
            self._report_no_ability(word.span)
            return
        typed = found["name"].replace(" ", "_")
        name = next((one for one in rules.keywords if one.casefold() == typed.casefold()), "")
        self.names.recorder.refer(Scalar(name, cut(word, *found.span("name")).span), Namespace.ROUTINE)
        if not name:
            hint = suggest(typed, rules.keywords, f"Define it under the component's `keywords`. Or: {_ABILITIES}")
            problems.error(
                cut(word, *found.span("name")).span, "unknown-name", f"There is no keyword called `{typed}`.", hint
            )
        elif bool(found["number"]) != (rules.keywords[name] == NUMBER):
            hint = f"Write `{name}`, or give the keyword `number: true`." if found["number"] else f"Write `{name} 1`."
            message = f"The keyword `{name}` {'takes no' if found['number'] else 'needs a'} number."
            problems.error(word.span, "wrong-arguments", message, hint)
        else:
            self._printed[name][row] = int(found["number"] or 1)

    def _keyword_formula(self, rules: PieceRules, keyword: str, keywords: Map) -> Formula:
        signature, gives, printed = self.names.signatures[keyword], rules.keywords[keyword], self._printed[keyword]
        piece, cast = get(signature.takes[0]), bool if gives == FLAG else int
        column = [cast(printed.get(one.row, 0)) for one in self.names.pieces]
        value = build.table(column, gives, piece)
        if works := whereabouts.works(rules, piece, get(ir.ME)):
            is_printed = build.table(list(map(bool, column)), FLAG, piece)
            value = build.either(build.all_of(is_printed, works), value, const(cast(0), gives))
        text = (
            self.checker.text(keywords.map(keyword))
            if isinstance(keywords.get(keyword), Map)
            else self.checker.text(keywords, keyword)
        )
        return Formula(keyword, text, signature.span, signature.takes, value)
