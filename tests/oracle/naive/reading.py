"""What the manual decides by how the rules are written, and not by how a game goes."""

from functools import cache

from rulewright.language import builtins, slots
from rulewright.language.types import PLAYER
from rulewright.model import ir
from rulewright.model.origins import Origins

_SAFE_FUNCTIONS = ("not", "==", "!=", "in", "same", "empty", "some", "count")


class Reading:
    def __init__(self, ruleset):
        self.ruleset = ruleset
        self.origins = Origins(ruleset)  # the checker's analysis of where values come from is taken as given
        self.hooks, self.reached = cache(self._hooks), cache(self._reached)
        self.uses_chance, self.may_leave = cache(self._uses_chance), cache(self._may_leave)
        self.turn_operand = cache(self._turn_operand)
        self.follows_hidden_faces = cache(self.origins.follows_hidden_faces)
        self.is_just_a_list = cache(self._is_just_a_list)

    def _hooks(self, target, *kinds):
        return [hook for hook in self.ruleset.hooks if hook.target == target and (not kinds or hook.kind in kinds)]

    def _called_by(self, part, is_supposed):
        match part:
            case ir.Use():
                name, own = part.formula, [self.ruleset.formulas[part.formula].value]
            case ir.Invoke():
                name, own = part.effect, self.ruleset.effects[part.effect].steps
            case ir.Offered():
                action = self.ruleset.actions[part.action]
                if is_supposed:
                    return action.conditions
                name, own = part.action, [*action.conditions, *action.steps]
            case _:
                return []
        hooks = self.hooks(name, "adjusts", "instead_of") if is_supposed else self.hooks(name)
        return [*own, *(one for hook in hooks for one in (hook.condition, hook.value, *hook.steps) if one)]

    def _reached(self, root):
        """Every part that can run because this one does. Inside an expression, steps are only ever supposed."""
        found, queue = set(), [(root, False)]
        while queue:
            part, is_supposed = entry = queue.pop()
            if entry not in found:
                found.add(entry)
                is_supposed = is_supposed or isinstance(part, ir.Expr)
                queue += ((inner, is_supposed) for inner in (*part.parts, *self._called_by(part, is_supposed)))
        return {part for part, _ in found}

    def _uses_chance(self, part):
        return part is not None and any(map(ir.is_chance, self.reached(part)))

    def _may_leave(self, step):
        return any(isinstance(part, ir.Leave) for part in self.reached(step))

    def _is_just_a_list(self, name):
        """Whether a formula can be gone through one item at a time, if its value is such a list."""
        value = self.ruleset.formulas[name].value
        calls_itself = any(isinstance(part, ir.Use) and part.formula == name for part in self.reached(value))
        return isinstance(value, ir.Each | ir.Use) and not self.hooks(name) and not calls_itself

    def _turn_operand(self, call):
        """Which operand of a comparison is whoever's turn it is, unless the other is the word `none`."""
        if call.function.name not in ("==", "!=", "in", "position", "without"):
            return None
        places = [at for at, arg in enumerate(call.args) if self._is_whose_turn(arg)]
        if len(places) != 1:
            return None
        others = self.origins.of(call.args[1 - places[0]])
        return None if any(isinstance(one, ir.Const) and one.value is None for one in others) else places[0]

    def _is_whose_turn(self, expr):
        if expr.type != PLAYER or not (isinstance(expr, ir.Var) or _names_the_turn(expr)):
            return False
        sources = self.origins.of(expr)
        return any(map(_names_the_turn, sources)) and all(_names_the_turn(one) or _is_seated(one) for one in sources)


def _names_the_turn(expr):
    if isinstance(expr, ir.Read) and isinstance(expr.address, ir.Address):
        return expr.address.base == slots.ACTIVE and expr.address.index is None
    return ir.is_var(expr, ir.ME) or (isinstance(expr, ir.Apply) and expr.function is builtins.UP_NEXT)


def _is_seated(expr):
    if isinstance(expr, ir.Const):
        return None not in (expr.value if isinstance(expr.value, list) else [expr.value])
    if isinstance(expr, ir.Lookup):
        return expr.index.type == PLAYER and None not in expr.table
    return isinstance(expr, ir.StillIn)


def is_safe(expr, items=()):
    """Whether a part of a requirement is what docs/evaluation.md calls safe. `items` are the items of zones."""
    match expr:
        case ir.Lookup(index=index) | ir.Address(index=ir.Expr() as index):
            return isinstance(index, ir.Var) and (index.local.name == "me" or index.local in items)
        case ir.Each():
            return ir.is_zone(expr.source) and all(is_safe(part, (*items, expr.local)) for part in expr.parts)
        case ir.Apply() if expr.function.name not in _SAFE_FUNCTIONS:
            return False
        case ir.Apply() | ir.Logic() | ir.Read() | ir.Address() | ir.Const() | ir.Var() | ir.StillIn():
            return all(is_safe(part, items) for part in expr.parts)
    return False
