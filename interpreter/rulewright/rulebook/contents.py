"""Decides what a rulebook says, and in what order: the designer's texts first, then what the rules add to them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from rulewright.language.types import FLAG
from rulewright.model.ruleset import Action, Ending, Named, Option, Phase, Rule
from rulewright.rulebook.book import Book, Entry, Point, Section, Table
from rulewright.rulebook.english import English, quoted, sentence, title
from rulewright.rulebook.equipment import Equipment
from rulewright.rulebook.in_force import InForce, Name, settled
from rulewright.rulebook.written import Written
from rulewright.runtime.game import Game
from rulewright.runtime.wording import listing, spaced
from rulewright.source.differences import Difference
from rulewright.source.nodes import Map, Node, Scalar, as_map

# Beyond this many letters, a condition read out in full is harder to follow than the designer's own words.
_LONGEST_PHRASE = 90
_DONE = {"add": "Adds", "change": "Changes", "remove": "Removes"}
T = TypeVar("T")


def compose(game: Game) -> Book:
    return _Composer(game).book()


class _Composer:
    def __init__(self, game: Game) -> None:
        self.engine = engine = game._engine
        self.ruleset = engine.ruleset
        self.written, self.english, self.live = Written(engine), English(engine), InForce(engine.ruleset)
        self.equipment = Equipment(engine, self.written, self.english)

    def book(self) -> Book:
        ruleset, equipment = self.ruleset, self.equipment
        phases = [phase for phase in self.in_force("phases", ruleset.phases) if phase.parent is None]
        first = next((at for at, phase in enumerate(phases) if self.live.asks(phase)), 0)
        sections: dict[str, Iterable[Entry | Table | str]] = {
            "House rules in force": self.house_rules(),
            "Components": equipment.components(),
            "The table": [*equipment.boards(), *equipment.zones()],
            "Things to keep track of": equipment.counters(),
            "Setting up": [*self.teams(), *map(self.phase, phases[:first])],
            "How play goes": map(self.phase, phases[first:]),
            "Actions": map(self.action, self.in_force("actions", ruleset.actions)),
            "Special rules": self.rules(),
            "How the game ends": self.endings(),
            "In more detail": self.details(),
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
        return Entry(title(thing.name), thing.text, made, mark, [*parts])

    def needs_spelling_out(self, section: str, thing: Named) -> bool:
        return not thing.text or self.written.outruns_text(self.written.path(section, thing.name))

    def steps(self, section: str, thing: Named) -> list[Point]:
        if not self.needs_spelling_out(section, thing):
            return []
        steps = self.english.steps(self.written.body(section, thing.name).list("do"))
        return [Point("As changed, it goes like this:", steps or [Point("Nothing happens.")])] if thing.text else steps

    def see_also(self, name: Name) -> Iterator[str]:
        """The special rules that bear on it, and on the effects and formulas that it names."""
        near = [name, *(other for other in self.live.uses[name] if other[0] in ("effects", "formulas"))]
        rules = {rule for other in near for rule in self.live.named("rules", other)}
        if names := [title(rule) for rule in self.ruleset.rules if rule in rules]:
            yield f"Special rules: {listing(names)}"

    def house_rules(self) -> Iterator[Entry]:
        changes = self.engine.assembly.changes
        for number, layer in list(enumerate(self.engine.assembly.layers))[1:]:
            points = []
            for verb, done in _DONE.items():
                paths = (change.path for change in changes if (change.layer, change.verb) == (number, verb))
                subjects = (spaced(Difference("changed", path).subject.partition(":")[0]) for path in paths)
                if things := list(dict.fromkeys(subjects)):
                    points.append(Point(f"{done} {listing(things)}."))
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
        if actions := [title(action) for action in self.live.named("actions", name)]:
            points.append(f"Action{'s' * (len(actions) > 1)}: {listing(actions, 'or')}")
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

    def action(self, action: Action) -> Entry:
        name, body = ("actions", action.name), self.written.body("actions", action.name)
        points: list[Point | str] = []
        choices = [self.english.choice(key.text, node) for key, node in body.map("choose").pairs()]
        if choices and (self.needs_spelling_out("actions", action) or max(map(len, choices)) < _LONGEST_PHRASE // 2):
            points.append(f"Choose {', then '.join(choices)}")
        if secret := [spaced(choice.local.name) for choice in action.choices if choice.secret]:
            points.append(f"The others are not told the {listing(secret)}")
        for need in action.requirements:
            if not settled(need.condition):
                points.append(self.requirement(self.written.requirement(action.name, need)))
        points += self.steps("actions", action)
        if action.free:
            points.append("This is free: afterwards, choose an action again")
        if then := [title(other) for other in self.live.named("actions", name)]:
            points.append(f"It leads to: {listing(then, 'or')}")
        return self.entry("actions", action, [*points, *self.see_also(name)])

    def requirement(self, node: Node) -> str:
        body = as_map(node)
        if text := self.written.text(body):
            return text
        if reason := self.english.text(body.get("otherwise")):
            return f"Not allowed: {reason}"
        return f"Only if {self.english.condition(body.get('that') or node)}"

    def rules(self) -> Iterator[Entry | str]:
        rules = self.in_force("rules", self.ruleset.rules)
        if rules and self.ruleset.active_player_picks:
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
            counted = f"runs of {quoted(self.ruleset.limit_counts)}" if self.ruleset.limit_counts else "turns"
            yield f"A game that is still going after {limit:,} {counted} stops unfinished."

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

    def details(self) -> Iterator[Entry]:
        for effect in self.in_force("effects", self.ruleset.effects):
            if "." not in effect.name:  # a field's steps are told with its pieces
                yield self.entry("effects", effect, self.steps("effects", effect))
        for formula in self.in_force("formulas", self.ruleset.formulas):
            points = []
            if self.needs_spelling_out("formulas", formula):
                node = self.written.node(self.written.path("formulas", formula.name))
                parts = as_map(node).map("let").pairs()
                points = [f"The {spaced(key.text)} is {self.english.value(part)}" for key, part in parts]
                whole = as_map(node).get("is") or node
                is_flag = formula.value.type == FLAG
                points += [
                    f"It holds if {self.english.condition(whole)}" if is_flag else f"It is {self.english.value(whole)}"
                ]
            yield self.entry("formulas", formula, points)

    def options(self) -> Iterator[Entry]:
        for option in self.ruleset.options.values():
            mark = self.written.mark(("options", option.name))
            points = [Point(sentence(allowed)) for allowed in self.allowed(option)]
            yield Entry(
                f"{option.name} = {self.engine.names.show(option.type, option.value)}", option.text, points, mark
            )

    def allowed(self, option: Option) -> Iterator[str]:
        if words := [word.text for word in self.written.body("options", option.name).scalars("one_of")]:
            yield f"It can be {listing(words, 'or')}"
        elif option.low is not None and option.high is not None:
            yield f"It can be from {option.low} to {option.high}"
        elif option.low is not None or option.high is not None:
            yield f"It is at least {option.low}" if option.high is None else f"It is at most {option.high}"

    def credits(self) -> Iterator[Entry]:
        for layer in self.engine.assembly.layers:
            if layer.credit or layer.licence:
                yield Entry(layer.name, layer.credit, [Point(f"Licence: {layer.licence}")] * bool(layer.licence))
