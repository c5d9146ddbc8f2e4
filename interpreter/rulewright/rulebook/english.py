"""Reads expressions out in English, with the values of the options worked in."""

from __future__ import annotations

from rulewright.language import syntax
from rulewright.language.syntax import Syntax
from rulewright.language.types import FLAG, NUMBER, PLAYER
from rulewright.model import ir
from rulewright.rulebook import call_phrases, condition_phrases, list_phrases
from rulewright.rulebook.brackets import series, without_pause
from rulewright.rulebook.phrasing import PRONOUNS, Phrasing, field_name
from rulewright.rulebook.words import (
    definite,
    plural,
    possessive,
)
from rulewright.runtime.wording import spaced

_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "without": "except", "to": "to"}


class English(Phrasing):
    """Expressions that mean different things never read alike: `Brackets` sets their parts apart."""

    def value(self, tree: Syntax) -> str:
        tree = self.checked.pruned(tree)
        if goods := self.checked.goods(tree):
            return spaced(series(goods))
        if setting := self.checked.setting(tree):
            return spaced(setting)
        if self.checked.type(tree) == FLAG and not isinstance(tree, syntax.IfElse):
            holds = self.checked.settled(tree)
            return f"whether {self.holds(tree)}" if holds is None else str(holds).lower()
        match tree:
            case syntax.Name():
                return self._name(tree)
            case syntax.Sort(words=(whose, member)) if member.text in self.checked.members_of_players:
                return possessive("your opponent" if whose.text == "enemy" else "you", spaced(member.text))
            case syntax.Sort():
                return list_phrases.sort(tree.words)
            case syntax.Where(source=syntax.Sort(), condition=syntax.Name(text=word)) if word in self.checked.keywords:
                return f"{self.value(tree.source)} with {spaced(word)}"
            case syntax.Binary(operator="without", right=syntax.Name(text=word)) if word in self.checked.keywords:
                return f"{self.value(tree.left)} without {spaced(word)}"
            case syntax.Binary(operator="in") if self.checked.type(tree).is_many:
                sort = list_phrases.sort(tree.left.words if isinstance(tree.left, syntax.Sort) else [tree.left])
                return f"{sort} in {self.brackets.last(tree.right, self.value(tree.right))}"
            case syntax.Every():
                return f"all the {plural(tree.kind.text)}"
            case syntax.ListOf(items=(item,)):
                return f"just {self.last(item)}"
            case syntax.ListOf():
                return series([self.last(item) for item in tree.items]) or "nothing"
            case syntax.Field():
                return self._field(tree)
            case syntax.Call(target=syntax.Field() as board) if self.brackets.is_own_board(board):
                return call_phrases.space_of(self, self.place(board), tree.args)
            case syntax.Call(target=syntax.Field() as counter, args=(which,)):  # it is kept per two things
                return f"{self.place(counter)} for {self.last(which)}"
            case syntax.Call():
                return call_phrases.call(self, tree)
            case syntax.Unary(operator="-"):
                return f"minus {self.term(tree.operand)}"
            case syntax.Binary(operator=syntax.AMOUNT):
                return f"{self.term(tree.left)} of {self.last(tree.right)}"
            case syntax.Binary(operator="of"):
                return f"the sets of {self.inner(tree.left)} among {self.last(tree.right)}"
            case syntax.Binary(operator=sign) if sign in _SIGNS:
                return self._arithmetic(tree)
            case syntax.IfElse():
                return self._cases(tree)
            case syntax.Where():
                source, tests = list_phrases.sifted(self, tree)
                return self.whole_list(source) + list_phrases.which(self, tests, many=True)
            case syntax.ForEach():
                return f"{self.side(tree.item)}, for each {list_phrases.all_bound(self, tree, 'each')}"
            case syntax.Quoted():
                return f"the words “{tree.text}”"
            case syntax.Supposing():
                return f"{self.side(tree.value)}, supposing {self.use(tree.effect)}"
        return f"whether {self.holds(tree)}"

    def items(self, tree: Syntax) -> str:
        return list_phrases.items(self, tree)

    def clauses(self, tree: Syntax, true: bool) -> tuple[str, list[str]]:
        return condition_phrases.clauses_of(self, tree, true)

    def is_joined_call(self, tree: syntax.Call) -> bool:
        return call_phrases.is_joined(self, tree)

    def _name(self, tree: syntax.Name) -> str:
        name = tree.text
        if isinstance(self.checked.expr(tree), ir.Const) and name not in (*self.ruleset.boards, "seats", "automata"):
            return self.ruleset.titles.get(name) or spaced(name)  # a number, a word or a label
        if name == "self" and (piece := self.checked.type(tree)).kind == "piece":
            return f"this {spaced(piece.name)}"
        if name == "who" and self.checked.type(tree) == PLAYER:
            return "the given player"
        if name == "seats" and not self.brackets.is_whole(tree):
            return "all the players (in or out)"
        return PRONOUNS.get(name) or definite(name)

    def _arithmetic(self, tree: syntax.Binary) -> str:
        """A run of sums, or of lists that are put together, is read from the left and needs no brackets."""
        left, right = tree.left, tree.right
        if tree.operator == "without":
            return f"{self.whole_list(left)} except {self.inner(right)}"
        if tree.operator == "+" and self.checked.type(tree).is_many:
            start = self.value(left) if self.is_operation(left, "+") else self.whole_list(left)
            return f"{start} together with {self.whole_list(right)}"
        start = (
            self.value(left)
            if self.is_operation(tree, "+", "-") and self.is_operation(left, "+", "-")
            else self.term(left)
        )
        return f"{start} {_SIGNS[tree.operator]} {self.term(right)}"

    def _cases(self, tree: Syntax) -> str:
        cases = []
        while isinstance(tree, syntax.IfElse):
            cases.append(f"{self.side(tree.then)} if {without_pause(self.holds(tree.condition))}")
            tree = self.checked.pruned(tree.otherwise)
        return f"{', '.join(cases)}, and otherwise {self.side(tree)}"

    def _field(self, tree: syntax.Field) -> str:
        name, base = field_name(tree), self.checked.type(tree.base)
        if base.kind == "zone" and name in ("top", "bottom"):
            return f"the {name} {self.noun(tree.base)} of {self.brackets.last(tree.base, self.value(tree.base))}"
        if base.item.kind == "zone" and name in ("top", "bottom") and isinstance(tree.base, syntax.Field):
            zone, owners = field_name(tree.base), tree.base.base
            whose = "" if self.brackets.is_whole(owners) else f" of {self.last(owners)}"
            return f"the {name} {self.noun(tree.base)} of each {zone}{whose}"
        if self.brackets.is_own_board(tree.base) and tree.name.text in self.ruleset.boards[base.item.name].cells:
            return f"{name} on {self.place(tree.base)}"
        if base.per and not self.checked.type(tree).is_many:
            return f"{self.place(tree.base)} for {name}"
        if base.is_goods and self.checked.type(tree) == NUMBER:
            return f"the {name} in {self.last(tree.base)}"
        if self.checked.type(tree).is_goods and base.is_many:
            return f"the total {name} of {self.last(tree.base)}"
        if base.is_many:
            return f"the {name} of each {list_phrases.one(self, tree.base)}"
        owner = self.last(tree.base)
        is_name = isinstance(tree.base, syntax.Name | syntax.Field) or self.brackets.is_numbered(tree.base)
        return possessive(owner, name) if is_name or owner.startswith(("your ", "its ")) else f"the {name} of {owner}"
