"""Decides what a rulebook says, and in what order: the designer's texts first, then what the rules add to them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from rulewright.language.types import FLAG
from rulewright.model.ir import Requirement, Use, walk
from rulewright.model.ruleset import Action, Effect, Ending, Formula, Group, Named, Option, Phase, Rule
from rulewright.rulebook.book import Book, Entry, Point, Section, Table
from rulewright.rulebook.english import quoted, sentence, title
from rulewright.rulebook.equipment import Equipment
from rulewright.rulebook.in_force import Name, settled
from rulewright.runtime.game import Game
from rulewright.runtime.wording import listing, some, spaced
from rulewright.source.differences import Difference
from rulewright.source.nodes import Map, Scalar, as_map

# Beyond this many letters, a condition read out in full is harder to follow than the designer's own words.
_LONGEST_PHRASE = 50
_LONGEST_CROSS_REFERENCE = 5
_NOT_FOR_PLAYERS = ("formulas", "effects", "measures", "invariants", "personas", "standing", "rulings")
_DONE = {"add": "Adds", "change": "Changes", "remove": "Removes"}
T = TypeVar("T")


def compose(game: Game) -> Book:
    return _Composer(game).book()


class _Composer:
    def __init__(self, game: Game) -> None:
        self.engine = engine = game._engine
        self.ruleset = engine.ruleset
        self.equipment = equipment = Equipment(engine)
        self.written, self.english, self.live = equipment.written, equipment.english, equipment.live

    def book(self) -> Book:
        ruleset, equipment = self.ruleset, self.equipment
        phases = [phase for phase in self.in_force("phases", ruleset.phases) if phase.parent is None]
        # Play proper starts at the first loop, or in a game with none, at the first decision.
        loops = [at for at, phase in enumerate(phases) if phase.repeat or phase.turns]
        first = loops[0] if loops else next((at for at, phase in enumerate(phases) if self.live.asks(phase)), 0)
        sections: dict[str, Iterable[Entry | Table | str]] = {
            "House rules in force": self.house_rules(),
            "Components": equipment.components(),
            "The table": [*equipment.boards(), *equipment.zones()],
            "Things to keep track of": equipment.counters(),
            "Setting up": [*self.teams(), *map(self.phase, phases[:first])],
            "How play goes": map(self.phase, phases[first:]),
            "Actions": self.actions(),
            "In more detail": map(self.effect, self.shared_effects()),
            "Special rules": self.rules(),
            "Pieces with rules of their own": self.pieces(),
            "How the game ends": self.endings(),
            "Terms": map(self.formula, self.in_force("formulas", ruleset.formulas)),
            "Options": self.options(),
            "Rulings": (self.entry("rulings", ruling) for ruling in ruleset.rulings.values()),
            "Credit": self.credits(),
        }
        filled = (Section(heading, list(parts)) for heading, parts in sections.items())
        return Book(ruleset.name, self.subtitle(), ruleset.text, [section for section in filled if section.parts])

    def in_force(self, section: str, things: Mapping[str, T]) -> list[T]:
        return [thing for name, thing in things.items() if (section, name) in self.live]

    def subtitle(self) -> str:
        counts = sorted(self.ruleset.player_counts)
        is_run = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
        players = f"{counts[0]} to {counts[-1]}" if is_run else listing([*map(str, counts)], "or")
        shown = f" The numbers here are those for {self.ruleset.seats}." * (len(counts) > 1)
        return f"Version {self.ruleset.version}, for {players} player{'s' * (counts != [1])}.{shown}"

    def entry(
        self, section: str, thing: Named, points: Iterable[Point | str] = (), parts: Iterable[Entry] = ()
    ) -> Entry:
        made = [Point(sentence(point)) if isinstance(point, str) else point for point in points]
        mark = self.written.mark(self.written.path(section, thing.name))
        # What only one thing calls on is told right there.
        own = [self.effect(self.ruleset.effects[name]) for name in self.live.only_for((section, thing.name))]
        return Entry(title(thing.name), thing.text, made, mark, [*own, *parts])

    def needs_spelling_out(self, section: str, thing: Named) -> bool:
        return not thing.text or self.written.outruns_text(self.written.path(section, thing.name))

    def steps(self, section: str, thing: Named) -> list[Point]:
        if not self.needs_spelling_out(section, thing):
            return []
        steps = self.english.steps(self.written.body(section, thing.name).list("do"))
        return [Point("As changed, it goes like this:", steps or [Point("Nothing happens.")])] if thing.text else steps

    def see_also(self, name: Name) -> Iterator[str]:
        """The special rules that bear on it, or on the effects and formulas that it names, if they are few."""
        near = [name, *(other for other in self.live.uses[name] if other[0] in ("effects", "formulas"))]
        rules = {rule for other in near for rule in self.live.named("rules", other)}
        groups = self.ruleset.groups
        names = [
            title(rule.name)
            for rule in self.ruleset.rules.values()
            if rule.name in rules and not self.written.row_of("rules", rule.name) and not groups.keys() & rule.targets
        ]
        if 0 < len(names) <= _LONGEST_CROSS_REFERENCE:
            yield f"See the special rule{'s' * (len(names) > 1)} {listing(names)}"

    def members(self, group: Group) -> list[str]:
        return [name for name in group.actions if ("actions", name) in self.live]

    def offered(self, by: Name) -> str:
        """The actions that it offers, with a group's name in place of a long run of them."""
        names = [title(name) for name in self.live.named("actions", by)]
        for group in sorted(self.ruleset.groups.values(), key=lambda group: -len(group.actions)):
            members = set(map(title, self.members(group)))
            if len(members) > _LONGEST_CROSS_REFERENCE and members <= set(names) and len(names) > 8:
                names = [name for name in names if name not in members] + [f"any {quoted(group.name)}"]
        return listing(names, "or")

    def house_rules(self) -> Iterator[Entry]:
        for number, layer in list(enumerate(self.engine.assembly.layers))[1:]:
            points = []
            for verb, done in _DONE.items():
                by_kind: dict[str, dict[str, None]] = {}
                for change in self.engine.assembly.changes:
                    is_told = verb != "add" or change.path[0] not in _NOT_FOR_PLAYERS
                    subject, _, part = Difference("changed", change.path).subject.partition(":")
                    if (change.layer, "change" if part else change.verb) == (number, verb) and is_told:
                        kind, _, name = subject.rpartition(" ") if change.path[1:] else (subject, "", "")
                        by_kind.setdefault(spaced(kind), {})[quoted(name) if name else ""] = None
                things = [f"the {kind}{'s' * (len(ns) > 1)} {listing([*ns])}".strip() for kind, ns in by_kind.items()]
                points += [Point(f"{done} {'; '.join(things)}.")] * bool(things)
            text = self.written.text(Map({"text": Scalar(layer.text, self.ruleset.span)}, self.ruleset.span))
            yield Entry(f"{layer.name} {layer.version}", text or layer.text, points)

    def teams(self) -> Iterator[Entry]:
        if teams := self.ruleset.teams:
            points = []
            for team, name in enumerate(self.written.document.scalars("teams")):
                seats = [str(seat + 1) for seat, its in enumerate(teams) if its == team]
                points += [Point(f"{title(name.text)}: seat{'s' * (len(seats) > 1)} {listing(seats)}.")] * bool(seats)
            yield Entry("Teams", points=points)

    def phase(self, phase: Phase) -> Entry:
        name = "phases", phase.name
        points: list[Point | str] = [*self.flow(phase), *self.steps("phases", phase)]
        if actions := self.offered(name):
            points.append(f"What you can do: {actions}")
        inner = (self.ruleset.phases[child] for child in self.live.named("phases", name))
        return self.entry("phases", phase, [*points, *self.see_also(name)], map(self.phase, inner))

    def flow(self, phase: Phase) -> Iterator[str]:
        """When and how often it is played. Where it has a text, that is trusted with the conditions."""
        body, english = self.written.body("phases", phase.name), self.english
        turns, repeat = body.map("turns"), body.map("repeat")
        in_full = self.needs_spelling_out("phases", phase)
        if in_full and phase.condition and not settled(phase.condition):
            yield f"Play this only if {english.condition(body.get('if'))}"
        if phase.repeat and (in_full or phase.children):
            ends = [f"{english.value(repeat.get('times'))} times"] * ("times" in repeat)
            ends += [f"until {english.condition(repeat.get('until'))}"] * ("until" in repeat and in_full)
            if ends or not phase.repeat.until:
                yield f"Repeat this {', or '.join(ends) or 'until the game ends'}"
        if phase.turns and (in_full or phase.children):
            each = english.value(turns.get("each"))
            yield (
                "Players take turns"
                + f", {each} each" * bool(each)
                + ", and a turn has these parts" * bool(phase.children)
            )
        if phase.turns and in_full:
            for key, lead in (("order", "The order is"), ("first", "The first to go is")):
                yield from [f"{lead} {english.value(turns.get(key))}"] * (key in turns)
            for key, lead in (("skip", "You miss your turn if"), ("until", "The turns stop when")):
                yield from [f"{lead} {english.condition(turns.get(key))}"] * (key in turns)

    def actions(self) -> Iterator[Entry]:
        for action in self.in_force("actions", self.ruleset.actions):
            if not self.written.row_of("actions", action.name):
                yield self.action(action)
        for group in self.ruleset.groups.values():
            if members := [title(name) for name in self.members(group)]:
                yield self.entry("groups", group, [f"This is any of: {listing(members, 'or')}"])

    def action(self, action: Action) -> Entry:
        name, body = ("actions", action.name), self.written.body("actions", action.name)
        points: list[Point | str] = []
        choices = [self.english.choice(key.text, node) for key, node in body.map("choose").pairs()]
        is_plain = not any(isinstance(part, Use) for part in walk(*action.choices))
        is_short = is_plain and all(len(choice) < _LONGEST_PHRASE for choice in choices)
        if choices and (is_short or self.needs_spelling_out("actions", action)):
            points.append(f"Choose {', then '.join(choices)}")
        if secret := [spaced(choice.local.name) for choice in action.choices if choice.secret]:
            points.append(f"The others are not told the {listing(secret)}")
        points += self.conditions(action.name, action.requirements)
        points += self.steps("actions", action)
        if action.free:
            points.append("Afterwards, it is still your move")
        if then := self.offered(name):
            points.append(f"It leads to: {then}")
        return self.entry("actions", action, [*points, *self.see_also(name)])

    def conditions(self, action: str, needs: Iterable[Requirement]) -> Iterator[Point | str]:
        reasons = []
        for node in (self.written.requirement(action, need) for need in needs if not settled(need.condition)):
            body = as_map(node)
            if text := self.written.text(body):
                yield text
            elif reason := self.english.text(body.get("otherwise")):
                reasons.append(sentence(reason))
            else:
                yield f"Only if {self.english.condition(body.get('that') or node)}"
        if reasons:
            yield f"What can stop you: {' '.join(reasons)}"

    def pieces(self) -> Iterator[Entry]:
        own: dict[tuple[str, str], list[Entry]] = {}
        for action in self.in_force("actions", self.ruleset.actions):
            if row := self.written.row_of("actions", action.name):
                own.setdefault(row, []).append(self.action(action))
        for rule in self.in_force("rules", self.ruleset.rules):
            if row := self.written.row_of("rules", rule.name):
                own.setdefault(row, []).append(self.rule(rule))
        for component in self.ruleset.components.values():
            for name in component.rows:
                if entries := own.get((component.name, name)):
                    mark = self.written.mark(("components", component.name, "table", name))
                    parts = [replace(entry, mark="") if entry.mark == mark else entry for entry in entries]
                    yield Entry(title(name), component.rows[name].text, mark=mark, parts=parts)

    def rules(self) -> Iterator[Entry | str]:
        rules = self.in_force("rules", self.ruleset.rules)
        rules = [rule for rule in rules if not self.written.row_of("rules", rule.name)]
        if self.ruleset.active_player_picks:
            yield "When several rules fall due together, the player whose turn it is picks their order."
        yield from map(self.rule, rules)

    def rule(self, rule: Rule) -> Entry:
        if not self.needs_spelling_out("rules", rule):
            return self.entry("rules", rule)
        body = self.written.body("rules", rule.name)
        targets = listing(
            ["each turn" if t == "turn" else quoted(t.removeprefix("phases.")) for t in rule.targets], "or"
        )
        when = [f"during {listing([quoted(phase.text) for phase in body.scalars('during')], 'or')}"] * (
            "during" in body
        )
        if "if" in body and not self.english.settled(body.get("if")):
            when.append(f"if {self.english.condition(body.get('if'))}")
        if rule.kind == "adjusts":
            return self.entry("rules", rule, [", ".join([*when, f"{targets} is {self.english.value(body.get('to'))}"])])
        lead = sentence(", ".join([f"{spaced(rule.kind)} {targets}", *when]) + ":")
        return self.entry(
            "rules", rule, [Point(lead, self.english.steps(body.list("do")) or [Point("Nothing happens.")])]
        )

    def endings(self) -> Iterator[Entry | str]:
        for ending in self.in_force("endings", self.ruleset.endings):
            yield self.entry(
                "endings", ending, self.outcome(ending) if self.needs_spelling_out("endings", ending) else ()
            )
        if limit := self.ruleset.turn_limit:
            counted = some(limit, self.ruleset.limit_counts or "turn").replace(str(limit), f"{limit:,}", 1)
            yield f"A game that is still going after {counted} stops unfinished."

    def outcome(self, ending: Ending) -> Iterator[str]:
        body = self.written.body("endings", ending.name)
        if "when" in body:
            at = "At the end of a turn, the" if ending.at_end_of_turn else "The"
            yield f"{at} game ends if {self.english.condition(body.get('when'))}"
        if ending.kind in ("highest", "lowest"):
            first, *tie_breaks = map(self.english.value, body.list(ending.kind))
            yield f"The {ending.kind} wins, going by {first}" + "".join(f", then by {key}" for key in tie_breaks)
        elif ending.kind == "winners":
            yield f"The win goes to {self.english.value(body.get('winners'))}"
        else:
            yield "It is a draw" if ending.kind == "draw" else "Everyone loses"

    def shared_effects(self) -> list[Effect]:
        """A field's steps are left out, as they are told with its pieces."""
        told = {name for user in self.live.uses for name in self.live.only_for(user)}
        return [e for e in self.in_force("effects", self.ruleset.effects) if "." not in e.name and e.name not in told]

    def effect(self, effect: Effect) -> Entry:
        return self.entry("effects", effect, self.steps("effects", effect))

    def formula(self, formula: Formula) -> Entry:
        if not self.needs_spelling_out("formulas", formula):
            return self.entry("formulas", formula)
        node, english = self.written.node(self.written.path("formulas", formula.name)), self.english
        parts = [f"The {spaced(key.text)} is {english.value(part)}" for key, part in as_map(node).map("let").pairs()]
        whole = as_map(node).get("is") or node
        last = (
            f"It holds if {english.condition(whole)}" if formula.value.type == FLAG else f"It is {english.value(whole)}"
        )
        return self.entry("formulas", formula, [*parts, last])

    def options(self) -> Iterator[Entry]:
        for option in self.ruleset.options.values():
            value = self.engine.names.show(option.type, option.value)
            mark = self.written.mark(("options", option.name))
            yield Entry(f"{option.name} = {value}", f"{option.text} {self.allowed(option)}".strip(), mark=mark)

    def allowed(self, option: Option) -> str:
        if words := [word.text for word in self.written.body("options", option.name).scalars("one_of")]:
            return f"({listing(words, 'or')})"
        if option.high is None:
            return "" if option.low is None else f"({option.low} or more)"
        return f"({option.high} or less)" if option.low is None else f"({option.low} to {option.high})"

    def credits(self) -> Iterator[Entry]:
        for layer in self.engine.assembly.layers:
            if layer.credit or layer.licence:
                yield Entry(layer.name, layer.credit, [Point(f"Licence: {layer.licence}")] * bool(layer.licence))
