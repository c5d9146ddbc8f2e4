"""Reads out the statements of a script: its blocks, choices and abilities."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from rulewright.language import statements as st
from rulewright.language import syntax
from rulewright.language.clauses import keywords_in
from rulewright.language.parser import parse
from rulewright.language.statements import Quantity, Script
from rulewright.language.types import FLAG
from rulewright.model.abilities import changes
from rulewright.model.names import Names, Scope
from rulewright.problems import Problems
from rulewright.rulebook import list_phrases
from rulewright.rulebook.book import Bullet
from rulewright.rulebook.english import English
from rulewright.rulebook.words import a, definite, moment, plural, quoted, sentence, times, title
from rulewright.runtime.wording import spaced
from rulewright.source.nodes import Node, Scalar
from rulewright.spelling import capital, listing

_WHOSE = {"my": "your", "enemy": "an opponent's"}


class ScriptReader:
    """`plain` reads a one-line step, or one that is written with YAML's keys."""

    def __init__(self, names: Names, english: English, plain: Callable[[Node], Iterator[Bullet]]) -> None:
        self._names, self._english, self._plain = names, english, plain

    def steps(self, script: Script) -> list[Bullet]:
        return [point for statement in script for point in self._statement(statement)]

    def abilities(self, script: Script) -> list[Bullet]:
        """As `steps`, but a plain line lists keywords."""
        points = []
        for statement in script:
            if isinstance(statement, Scalar):
                points += [Bullet(sentence(title(word.text))) for word in keywords_in(statement)]
            else:
                points += self._statement(statement)
        return points

    def _tree(self, text: Scalar) -> syntax.Syntax:
        return parse(text, "expression", Problems(), is_sort=True) or syntax.Name(text.span, text.text)

    def _value(self, text: Scalar) -> str:
        return self._english.items(self._tree(text))

    def _holds(self, text: Scalar) -> str:
        return self._english.holds(self._tree(text))

    def _under(self, head: str, body: Script, otherwise: Script = ()) -> Iterator[Bullet]:
        yield Bullet(f"{capital(head)}:", self.steps(body))
        if otherwise:
            yield Bullet("Otherwise:", self.steps(otherwise))

    def _statement(self, statement: st.Statement | Node) -> Iterator[Bullet]:
        match statement:
            case st.Bracketed():
                yield from self.steps(statement.body)
            case st.Conditional():
                yield from self._under(f"if {self._holds(statement.condition)}", statement.body, statement.otherwise)
            case st.ForLoop():
                binding = parse(statement.binding, "binding", Problems())
                assert isinstance(binding, syntax.Binding)
                yield from self._under(f"for each {list_phrases.bound(self._english, binding)}", statement.body)
            case st.WhileLoop():
                yield from self._under(f"for as long as {self._holds(statement.condition)}", statement.body)
            case st.Repetition():
                count = self._value(statement.times)
                often = times(count) if count.isdecimal() else f"as many times as {count}"
                yield from self._under(f"do this {often}", statement.body)
            case st.Require():
                yield Bullet(f"Only if {self._holds(statement.condition)}.")
            case st.Create():
                yield Bullet(sentence(self._creation(statement)))
            case st.Remove():
                yield Bullet(f"Remove {self._english.inner(self._tree(statement.pieces))} from the game.")
            case st.EndChanges():
                yield Bullet(f"End all changes to {self._english.inner(self._tree(statement.pieces))}.")
            case st.Pick() | st.Modes() | st.May():
                yield from self._choice(statement)
            case st.Statement():
                yield from self._lasting(statement)
            case Scalar() if change := self._change(statement):
                yield Bullet(sentence(change))
            case _:
                yield from self._plain(statement)

    def _creation(self, statement: st.Create) -> str:
        noun = "copy" if statement.is_copy else statement.what.text
        rest = f" of {self._english.inner(self._tree(statement.what))}" if statement.is_copy else ""
        rest += f" in {self._english.place(self._tree(statement.zone))}"
        made = self._english.quantity(self._tree(statement.count), noun, rest) if statement.count else a(noun) + rest
        return f"create {made}" + (f", and call that {definite(statement.keep_as.text)}" if statement.keep_as else "")

    def _choice(self, statement: st.Pick | st.Modes | st.May) -> Iterator[Bullet]:
        who = self._english.place(self._tree(statement.who)) if statement.who else "you"
        must = "" if who == "you" else f"{who} must "
        if isinstance(statement, st.May):
            yield from self._under(f"{who} may", statement.body, statement.otherwise)
        elif isinstance(statement, st.Modes):
            options = [Bullet(f"Option {at}:", self.steps(body)) for at, (_, body) in enumerate(statement.options, 1)]
            yield Bullet(capital(f"{must}choose {statement.count} of these:"), options)
        else:
            words = f"{f'{who} may ' if statement.is_optional else must}choose {self._picked(statement)}"
            if statement.body is None:
                yield Bullet(sentence(words))
            else:
                yield from self._under(f"{words}, and then", statement.body, statement.otherwise)

    def _picked(self, pick: st.Pick) -> str:
        english, among, name = self._english, self._tree(pick.among), pick.name.text
        chance = ", at random" if pick.is_random else ""
        if pick.quantity == Quantity.ONE:
            return list_phrases.choice(english, name, among) + chance
        noun, which = english.noun(among), list_phrases.among_which(english, among, "", many=True, word="from")
        if pick.count:
            words = "up to " * (pick.quantity == Quantity.UP_TO) + english.quantity(self._tree(pick.count), noun, which)
        else:
            words = f"any number of {plural(noun)}{which}"
        return f"{words}{chance}, as {definite(name)}"

    def _lasting(self, statement: st.Statement) -> Iterator[Bullet]:
        match statement:
            case st.OncePer():
                yield from self._under(f"at most once a {statement.period}", statement.body)
            case st.Trigger():
                once = "the next time only, " * statement.is_once
                yield from self._under(once + self._event(statement.event), statement.body)
            case st.Aura():
                yield from self._under("at all times", statement.body)
            case st.OwnAction():
                test = f", if {self._holds(statement.condition)}" if statement.condition else ""
                yield from self._under(f"as the action {quoted(statement.name.text)}{test}", statement.body)
            case st.WhileIn():
                zones = listing([definite(zone.text) for zone in statement.zones], "or")
                yield from self._under(f"while this is in {zones}" if zones else "wherever this is", statement.body)
            case st.Until():
                ends = [f"just {self._event(event, is_next=True)}" for event in statement.events]
                ends += [f"{self._value(statement.leaves)} leaves play"] if statement.leaves else []
                yield from self._under(f"until {listing(ends, 'or') or 'the end of the game'}", statement.body)

    def _event(self, event: st.Event, is_next: bool = False) -> str:
        name, whose = event.name.text, _WHOSE.get(event.whose, "")
        what = "turn" if name == "turn" else moment(name)
        if name == "turn" and not whose:
            what = "this turn" if is_next and event.kind == "after" else "the next turn" if is_next else "each turn"
        elif whose:
            what = f"{whose} {'next ' * is_next}{what}"
        values = self._english.handed([self._tree(value) for value in event.values])
        test = f", if {self._holds(event.condition)}" if event.condition else ""
        return f"{spaced(event.kind)} {what}{values}{test}"

    def _change(self, line: Scalar) -> str:
        """A line that changes what a formula gives. Nothing, for any other."""
        if not self._names.abilities.components:
            return ""
        if isinstance(turned := changes.in_front(line), st.Conditional):
            return f"if {self._holds(turned.condition)}, {self._change(_only_line(turned.body))}"
        if isinstance(turned, st.ForLoop) and isinstance(
            each := parse(turned.binding, "binding", Problems()), syntax.Binding
        ):
            inner = self._change(_only_line(turned.body))
            return inner and f"for each {list_phrases.bound(self._english, each)}, {inner}"
        line, pieces = changes.with_pieces(line)
        tree = parse(line, "step", Problems())
        change = changes.written_change(self._names, tree, Scope()) if tree else None
        if change is None:
            return ""
        english, step, name = self._english, change.step, change.formula.name
        subject = english.arguments([self._tree(pieces)] if pieces else change.args) if pieces or change.args else ""
        if change.formula.gives(step.span) == FLAG and (holds := english.checked.settled(step.value)) is not None:
            return f"{quoted(name)} {'holds' if holds else 'does not hold'} for {subject or 'you'}"
        target = f"{definite(name)} of {subject}" if subject else definite(name)
        value = english.inner(step.value)
        words = {"=": f"set {target} to {value}", "+=": f"add {value} to {target}", "-=": f"take {value} from {target}"}
        return re.sub(r"the ([\w ]+?) of you\b", r"your \1", words[step.operator])


def _only_line(script: Script) -> Scalar:
    assert isinstance(script[0], Scalar)
    return script[0]
