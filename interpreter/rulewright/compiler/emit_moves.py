"""Emits the code that lists an action's legal moves."""

from __future__ import annotations

from contextlib import ExitStack, nullcontext
from dataclasses import replace
from functools import reduce
from itertools import takewhile

from rulewright import limits
from rulewright.compiler.emit_lists import ListEmitter
from rulewright.compiler.writer import Bound
from rulewright.language import slots
from rulewright.language.types import FLAG
from rulewright.model import ir
from rulewright.model.ruleset import Action, Zone

_NOT_TOO_MANY = f"if len(moves) > {limits.MOVES}: too_many_moves()"


class MoveEmitter(ListEmitter):
    def find_moves(self, action: Action, number: int | None, me: ir.Local) -> None:
        """Append each legal move to `moves`; or, with no number, return True at the first."""
        tidy = self.temp() if number is not None and any(self._may_be_alike(c, me) for c in action.choices) else ""
        start = self.keep("len(moves)") if tidy else ""
        if tidy:
            self.line(f"{tidy} = False")
        with ExitStack() as stack:
            untested, most = list(action.requirements), 1
            self._test(untested, action.choices, stack)
            for at, choice in enumerate(action.choices, 1):
                most *= self.facts.longest(choice.among)
                if number is not None and at > 1 and most > limits.MOVES:
                    self.line(_NOT_TOO_MANY)
                self.facts.note_item(choice.local, choice.among)
                seen = self.temp()
                if tidy and self.module.twin_bits(choice.local.type.leaf):
                    self.line(f"{seen} = 0")
                among = self._sifted(choice, untested, action.choices[at:], stack)
                if at == len(action.choices) and self._try_each(replace(choice, among=among), untested, action, number):
                    break
                item = self.keep(stack.enter_context(self.each(among)))
                stack.enter_context(self.binding({choice.local: Bound(item, len(self.loops))}))
                self._test(untested, action.choices[at:], stack)
                if tidy and self._may_be_alike(choice, me):
                    self._notice_alike(choice, me, item, seen, tidy)
            else:
                self.line(self._found(action, number))
        if number is not None and most * (1 + len(self.module.ruleset.actions)) >= limits.LIST_LENGTH:
            self.line(_NOT_TOO_MANY)
        if tidy:
            self.line(f"if {tidy} and len(moves) > {start} + 1: tidy(S, {self.local(me)}, moves, {start})")

    def _found(self, action: Action, number: int | None) -> str:
        move = ", ".join([str(number), *map(self.local, action.locals)])
        return "return True" if number is None else f"moves.append(({move},))"

    def _try_each(self, choice: ir.Choice, untested: list[ir.Requirement], action: Action, number: int | None) -> bool:
        """Write a last choice out value by value, if those are few and fixed, such as the cells of a small board."""
        few = self.facts.few_items(choice.among, [requirement.condition for requirement in untested])
        may_be_alike = choice.local.type.leaf.kind == "piece" or self._may_repeat(choice.among)
        if not few or may_be_alike or self.is_kept(choice.among):
            return False
        return self.write_out(few, lambda: self._found(action, number), choice.local)

    def _sifted(
        self, choice: ir.Choice, untested: list[ir.Requirement], later: tuple[ir.Choice, ...], stack: ExitStack
    ) -> ir.Expr:
        """What to choose among, less what fails requirements of the form `ITEM'S CONDITION or GENERAL EXCUSE`.

        The excuse is tested once, and if it holds the items needn't be looked at.
        """

        def is_about_it(requirement: ir.Requirement) -> bool:
            reads = requirement.condition.free
            return choice.local in reads and not any(other.local in reads for other in later)

        ready = list(takewhile(is_about_it, untested))
        if self.loops and ready and self.level_of(ready[0].condition) == 0 == self.level_of(choice.among):
            # It doesn't depend on the earlier choices, so the items that pass are found only once.
            item = ir.var(choice.local, choice.span)
            among = ir.Each(
                choice.among.span, choice.among.type, choice.among, choice.local, untested.pop(0).condition, item
            )
            return self._sifted(replace(choice, among=among), untested, later, stack)
        terms = [_alternatives(requirement.condition) for requirement in ready]
        excuses = [[t for t in row if choice.local not in t.free and self.facts.cannot_fail(t)] for row in terms]
        while excuses and not excuses[-1]:
            excuses.pop()
        if not excuses:
            return choice.among
        items = ir.Local("", choice.among.type)
        self.facts.drawn_from[items] = choice.among
        left = ir.var(items, choice.among.span)
        name = self.temp()
        self.line(f"{name} = {self.value(choice.among)}")
        stack.enter_context(self.binding({items: Bound(name, len(self.loops))}))
        for row, general in zip(terms, excuses, strict=False):
            own = _any_of([term for term in row if term not in general])
            with self.block(f"if not {self.value(_any_of(general))}:") if general else nullcontext():
                kept = ir.Each(left.span, left.type, left, choice.local, own, ir.var(choice.local, left.span))
                self.line(f"{name} = {self.value(kept)}")
            untested.pop(0)
        return left

    def _test(self, untested: list[ir.Requirement], unbound: tuple[ir.Choice, ...], stack: ExitStack) -> None:
        """Test each requirement as soon as its choices are made, but never ahead of an earlier one."""
        while untested and not any(choice.local in untested[0].condition.free for choice in unbound):
            condition = untested.pop(0).condition
            if self.loops:
                self.branch(condition, otherwise="continue")
            else:
                stack.enter_context(self.block(f"if {self.value(condition)}:"))

    def _may_be_alike(self, choice: ir.Choice, me: ir.Local) -> bool:
        """Whether two of its values might be one move: twins, hidden pieces, or a value that is listed twice."""
        leaf = choice.local.type.leaf
        return bool(self.module.twin_bits(leaf)) or self._may_be_blind(choice, me) or self._may_repeat(choice.among)

    def _may_be_blind(self, choice: ir.Choice, me: ir.Local) -> bool:
        if not self.module.blind_spots(choice.local.type.leaf):
            return False
        places = self.facts.places(choice.among)
        return places is None or not all(self._is_told_apart(*place, me) for place in places)

    def _is_told_apart(self, zone: Zone, holder: ir.Expr | None, me: ir.Local) -> bool:
        is_mine = ir.is_var(holder, me) and zone.seen_by in ("holder", "team")
        is_open = zone.seen_by == "everyone" and self.module.ruleset.facing_base is None
        return zone.ordered or is_mine or is_open

    def _may_repeat(self, among: ir.Expr) -> bool:
        return not self.facts.is_distinct(among)

    def _notice_alike(self, choice: ir.Choice, me: ir.Local, item: str, seen: str, tidy: str) -> None:
        type_, module = choice.local.type, self.module
        if self._may_repeat(choice.among) or (type_.kind != "piece" and type_.item.kind != "piece"):
            self.line(f"{tidy} = True")
            return
        bits = module.twin_bits(type_.leaf)
        with ExitStack() as stack:
            if type_.kind == "list":
                piece = self.temp()
                stack.enter_context(self.block(f"for {piece} in {item}:"))
                item = piece
            if bits:
                bit = self.keep(self.mark(choice, f"{module.constant(bits)}[{item}]"))
                with self.block(f"if {bit}:"):
                    self.line(f"if {seen} & {bit}: {tidy} = True")
                    self.line(f"{seen} |= {bit}")
            if self._may_be_blind(choice, me):
                facing, spots = module.ruleset.facing_base, module.constant(module.blind_spots(type_.leaf))
                is_down = f"not S[{facing} + {item}] and " if facing else ""
                is_blind = self.mark(choice, f"{is_down}{spots}[{self.local(me)}][S[{slots.WHERE} + {item}]]")
                self.line(f"if {is_blind}: {tidy} = True")


def _alternatives(condition: ir.Expr) -> list[ir.Expr]:
    if isinstance(condition, ir.Logic) and condition.operator == "or":
        return [*_alternatives(condition.left), *_alternatives(condition.right)]
    return [condition]


def _any_of(terms: list[ir.Expr]) -> ir.Expr:
    return reduce(lambda left, right: ir.Logic(right.span, FLAG, "or", left, right), terms)
