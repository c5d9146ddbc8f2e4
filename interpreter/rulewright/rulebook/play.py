"""The rulebook's account of play: phases, actions, effects, rules, endings and formulas.

A designer's text is trusted to tell the steps. They are read out only where there is no text, or where a house rule
has changed them and left the text.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulewright.language.types import FLAG
from rulewright.model.ir import ME, Offer, Use, is_var, walk
from rulewright.model.ruleset import Action, Effect, Ending, Formula, Group, Named, Phase, Rule
from rulewright.rulebook.book import BookEntry, Bullet
from rulewright.rulebook.flow import PhaseTiming
from rulewright.rulebook.reachability import PartName, Reachability, certain_steps
from rulewright.rulebook.steps import StepReader
from rulewright.rulebook.words import a, cited, ends_in_preposition, inflected, moment, quoted, sentence, title
from rulewright.rulebook.written import Written
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.wording import spaced
from rulewright.source.nodes import Map, as_map
from rulewright.spelling import listing

# Beyond this many letters, a choice read out in full is harder to follow than the designer's own words.
_LONGEST_CHOICE = 60
_MOST_RULES_NAMED = 5
# An offer of more actions than this names its large groups in place of their actions.
_MOST_ACTIONS_NAMED = 8
_SMALLEST_GROUP_NAMED = 6
_NOTHING = (Bullet("Nothing happens."),)


class Play:
    """Makes the entries for phases, actions, effects, rules, endings and formulas."""

    def __init__(
        self, checked_game: CheckedGame, written: Written, reachable: Reachability, reader: StepReader
    ) -> None:
        self.ruleset, self.written, self.reachable, self.reader = checked_game.ruleset, written, reachable, reader
        self.flow = PhaseTiming(reachable, reader)

    def entry(
        self, section: str, thing: Named, points: Iterable[Bullet | str] = (), parts: Iterable[BookEntry] = ()
    ) -> BookEntry:
        made = _as_points(points)
        if rule := self.reachable.replacement((section, thing.name)):
            what = "this" if section == "formulas" else "what this does"
            made.insert(0, Bullet(f"The special rule {cited(rule)} always takes the place of {what}."))
        mark = self.written.mark(self.written.path(section, thing.name))
        # What only one thing calls on is told right there.
        own = [self.effect(self.ruleset.effects[name]) for name in self.reachable.only_for((section, thing.name))]
        return BookEntry(title(thing.name), thing.text, made, mark, [part.within(mark) for part in (*own, *parts)])

    def needs_spelling_out(self, section: str, thing: Named) -> bool:
        return not thing.text or self.written.outruns_text(self.written.path(section, thing.name))

    def _spelt_out(self, thing: Named, points: Iterable[Bullet | str]) -> list[Bullet]:
        """Under a text, which they overrule, the points need a word of warning."""
        made = _as_points(points)
        return [Bullet("As changed, it goes like this:", made or _NOTHING)] if thing.text else made

    def _steps(self, section: str, thing: Named) -> list[Bullet]:
        if not self.needs_spelling_out(section, thing) or self.reachable.replacement((section, thing.name)):
            return []
        return self._spelt_out(thing, self.reader.steps(self.written.body(section, thing.name).list("do")))

    def _see_also(self, name: PartName) -> Iterator[str]:
        """The special rules that bear on it, or on the effects and formulas that it names, if they are few."""
        near = [name, *(other for other in self.reachable.uses[name] if other[0] in ("effects", "formulas"))]
        rules = {rule for other in near for rule in self.reachable.named("rules", other)} - {
            self.reachable.replacement(name)
        }
        names = [
            cited(rule.name)
            for rule in self.ruleset.rules.values()
            if rule.name in rules and not rule.is_woven and not self.written.row_of("rules", rule.name)
            if self.ruleset.groups.keys().isdisjoint(rule.targets)
        ]
        if 0 < len(names) <= _MOST_RULES_NAMED:
            yield f"See the special {inflected('rule', len(names))} {listing(names)}"

    def _members(self, group: Group) -> list[str]:
        return [title(name) for name in group.actions if ("actions", name) in self.reachable]

    def _listed(self, actions: Iterable[str]) -> str:
        names = [title(name) for name in actions]
        for group in sorted(self.ruleset.groups.values(), key=lambda group: -len(group.actions)):
            members = set(self._members(group))
            if len(names) > _MOST_ACTIONS_NAMED and len(members) >= _SMALLEST_GROUP_NAMED and members <= set(names):
                names = [name for name in names if name not in members] + [f"any {title(group.name)}"]
        return listing(names, "or")

    def _offers(self, phase: Phase, is_spelt_out: bool) -> Iterator[str]:
        """Each offer that always comes up is told by itself. One that depends on the table is nobody's free choice."""
        told: set[str] = set()
        for step in certain_steps(phase.steps):
            if not isinstance(step, Offer):
                continue
            names = [one.action for one in step.offered if ("actions", one.action) in self.reachable]
            if names := list(dict.fromkeys(names)):
                who = "you" if is_var(step.who, ME) else "those who are asked"
                verb = "can" if len(names) > 1 else "must"
                yield f"What {who} {verb} do{' next' if told else ''}: {self._listed(names)}"
                told.update(names)
        others = [name for name in self.reachable.named("actions", ("phases", phase.name)) if name not in told]
        if others and not is_spelt_out:
            yield f"It can {'also ' if told else ''}lead to {self._listed(others)}"

    def phase(self, phase: Phase) -> BookEntry:
        name, body = ("phases", phase.name), self.written.body("phases", phase.name)
        points: list[Bullet | str] = []
        if is_spelt_out := self.needs_spelling_out("phases", phase):
            told: list[Bullet | str] = [*self.flow.in_full(phase, body), *self.reader.steps(body.list("do"))]
            points += self._spelt_out(phase, told) if told or "offer" not in body else []
        else:
            points += self.flow.outline(phase, body)
        points += [*self._offers(phase, is_spelt_out), *self._see_also(name)]
        inner = [self.phase(self.ruleset.phases[child]) for child in self.reachable.named("phases", name)]
        if inner and phase.turns:
            points.append("A turn has these parts:")
        return self.entry("phases", phase, points, inner)

    def groups(self) -> Iterator[BookEntry]:
        for group in self.ruleset.groups.values():
            if members := self._members(group):
                printed = ", as told on a piece that has it" * (not self.written.has("groups", group.name))
                yield self.entry("groups", group, [f"This means {listing(members, 'or')}{printed}"])

    def action(self, action: Action) -> BookEntry:
        name, body = ("actions", action.name), self.written.body("actions", action.name)
        points: list[Bullet | str] = []
        choices = self.reader.choices(body)
        is_plain = not any(isinstance(part, Use) for part in walk(*action.choices))
        is_short = is_plain and all(len(choice) < _LONGEST_CHOICE for choice in choices)
        if choices and (is_short or self.needs_spelling_out("actions", action)):
            points.append(f"Choose {', then '.join(choices)}")
        if secret := [spaced(choice.local.name) for choice in action.choices if choice.secret]:
            points.append(f"The others are not told the {listing(secret)}")
        points += self.reader.requirements(self.written.requirement(action.name, need) for need in action.requirements)
        points += self._steps("actions", action)
        if not self.needs_spelling_out("actions", action) and (
            then := self._listed(self.reachable.named("actions", name))
        ):
            points.append(f"It can lead to {then}")
        if action.free:
            points.append("Afterwards, it is still your move")
        return self.entry("actions", action, [*points, *self._see_also(name)])

    def effect(self, effect: Effect) -> BookEntry:
        return self.entry("effects", effect, self._steps("effects", effect))

    def rule(self, rule: Rule) -> BookEntry:
        hidden = self.reachable.overruled.get(rule.name, {})
        if hidden and ("rules", rule.name) not in self.reachable:
            return replace(self.entry("rules", rule), text=f"This rule never applies, {self.why_never(rule.name)}.")
        limits = [f"It never applies to {moment(at)}, where {cited(by)} takes its place" for at, by in hidden.items()]
        if not self.needs_spelling_out("rules", rule):
            return self.entry("rules", rule, limits)
        body = self.written.body("rules", rule.name)
        when = list(_during(body))
        if "if" in body and not self.reader.settled(body.get("if")):
            when.append(f"if {self.reader.condition(body.get('if'))}")
        if rule.kind == "adjusts":
            point = Bullet(sentence(", ".join([*when, self._adjustment(rule, body)])))
        else:
            lead = [f"{spaced(rule.kind)} {listing([moment(name) for name in rule.targets], 'or')}"]
            if body.text("timing") == "when_settled":
                lead.append("once the whole move is done")
            point = Bullet(sentence(", ".join([*lead, *when]) + ":"), self.reader.steps(body.list("do")) or _NOTHING)
        return self.entry("rules", rule, [*self._spelt_out(rule, [point]), *limits])

    def why_never(self, rule: str) -> str:
        hiders = dict.fromkeys(self.reachable.overruled[rule].values())
        return f"because a later rule always takes its place: see {listing([cited(name) for name in hiders])}"

    def _adjustment(self, rule: Rule, body: Map) -> str:
        subject, to = listing([quoted(name) for name in rule.targets]), body.get("to")
        is_one = len(rule.targets) == 1
        if all(self.ruleset.formulas[name].value.type == FLAG for name in rule.targets):
            hold, do_not = ("holds", "does not hold") if is_one else ("hold", "do not hold")
            holds = self.reader.settled(to)
            if holds is None:
                return f"{subject} {hold} only if {self.reader.condition(to)}"
            return f"{subject} {hold if holds else do_not}"
        value = self.reader.value(to)
        if step := re.fullmatch(r"what it would have been (plus|minus) (\d+)", value):
            value = f"{step[2]} {'more' if step[1] == 'plus' else 'less'}"
        return f"{subject} {'is' if is_one else 'are'} {value}"

    def ending(self, ending: Ending) -> BookEntry:
        if not self.needs_spelling_out("endings", ending):
            return self.entry("endings", ending)
        return self.entry("endings", ending, self._spelt_out(ending, self._outcome(ending)))

    def _outcome(self, ending: Ending) -> Iterator[str]:
        body = self.written.body("endings", ending.name)
        if "when" in body:
            when = [*_during(body), *(["at the end of a turn"] if ending.at_end_of_turn else [])]
            yield ", ".join([*when, f"the game ends if {self.reader.condition(body.get('when'))}"])
        if ending.kind in ("highest", "lowest"):
            score, *tie_breaks = [self.reader.value(node) for node in body.list(ending.kind)] or ["0"]
            yield f"A player's score is {score}. The {ending.kind} wins"
            if tie_breaks:
                yield f"A tie goes to the {ending.kind} by {', then by '.join(tie_breaks)}"
        elif ending.kind == "winners":
            yield f"The win goes to {self.reader.value(body.get('winners'))}"
        else:
            yield {"win": "Everyone wins", "draw": "It is a draw", "loss": "Everyone loses"}[ending.kind]

    def formula(self, formula: Formula) -> BookEntry:
        points = []
        if self.needs_spelling_out("formulas", formula):
            points = self._spelt_out(formula, self._definition(formula))
        entry = self.entry("formulas", formula, points)
        if ends_in_preposition(formula.name) and len(formula.takes) == 1:
            return replace(entry, title=f"{entry.title} {a(formula.takes[0].name)}")
        return entry

    def _definition(self, formula: Formula) -> Iterator[str]:
        node = self.written.node(self.written.path("formulas", formula.name))
        for key, part in as_map(node).map("let").pairs():
            yield f"Let the {spaced(key.text)} be {self.reader.value(part)}"
        whole = as_map(node).get("is") or node
        if formula.value.type != FLAG:
            yield f"It is {self.reader.value(whole)}"
        elif (holds := self.reader.settled(whole)) is None:
            yield f"It holds if {self.reader.condition(whole)}"
        else:
            yield f"It {'holds' if holds else 'does not hold'}, unless a special rule says otherwise"

    def of_row(self, component: str, row: str) -> Iterator[tuple[str, Action | Rule]]:
        """The actions and rules that a row brings and play can reach, each with its section."""
        body = as_map(self.written.node(("components", component, "table", row)))
        for section, things in (("actions", self.ruleset.actions), ("rules", self.ruleset.rules)):
            yield from (
                (section, things[name]) for name in body.map(section).entries if (section, name) in self.reachable
            )

    def ability(self, thing: Action | Rule) -> BookEntry:
        return self.action(thing) if isinstance(thing, Action) else self.rule(thing)


def _as_points(points: Iterable[Bullet | str]) -> list[Bullet]:
    return [Bullet(sentence(point)) if isinstance(point, str) else point for point in points]


def _during(body: Map) -> Iterator[str]:
    if phases := [quoted(phase.text) for phase in body.scalars("during")]:
        yield f"during {listing(phases, 'or')}"
