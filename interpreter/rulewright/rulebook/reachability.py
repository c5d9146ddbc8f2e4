"""Works out which parts of a ruleset can come up with the options as they are set."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from rulewright.model import ir
from rulewright.model.ruleset import Hook, Phase, Ruleset
from rulewright.model.shadowing import replaces, shadowed_hooks

PartName = tuple[str, str]  # a section and a name in it, such as ("actions", "draw")
_DEEPEST = 3  # how many effects may be told one inside another


def joined(operator: str, left: bool | None, right: bool | None) -> bool | None:
    """`and` or `or`, where None stands for a side that is not known."""
    decisive = operator == "or"
    if decisive in (left, right):
        return decisive
    return None if None in (left, right) else not decisive


def settled(expr: ir.Expr | None) -> bool | None:
    """Whether a condition holds, if that is known before play."""
    if isinstance(expr, ir.Logic):
        return joined(expr.operator, settled(expr.left), settled(expr.right))
    return bool(expr.value) if isinstance(expr, ir.Const) else None


def certain_steps(steps: ir.Steps) -> Iterator[ir.Step]:
    """The outermost steps, with any `if` that the options decide replaced by its branch."""
    for step in steps:
        if isinstance(step, ir.If) and (holds := settled(step.condition)) is not None:
            yield from certain_steps(step.then if holds else step.otherwise)
        else:
            yield step


def reachable_parts(roots: Iterable[ir.Part | None]) -> Iterator[ir.Part]:
    """All that is inside, but for the branches that the options rule out."""
    stack = [root for root in roots if root][::-1]
    while stack:
        yield (part := stack.pop())
        if isinstance(part, ir.If) and (holds := settled(part.condition)) is not None:
            stack += (part.then if holds else part.otherwise)[::-1]
        elif not isinstance(part, ir.Can):  # asking about an action doesn't offer it
            stack += part.parts[::-1]


class Reachability:
    """What play can reach from the phases. `uses` gives what each part names directly."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.uses: dict[PartName, list[PartName]] = {}
        self._hooks: dict[str, list[Hook]] = {}
        self._shadowed = shadowed_hooks(ruleset)
        for hook in ruleset.hooks:
            if settled(hook.condition) is not False and hook not in self._shadowed:
                self._hooks.setdefault(hook.target, []).append(hook)
        waiting = [("phases", phase.name) for phase in ruleset.phases.values() if phase.parent is None]
        waiting += [
            ("endings", end.name) for end in ruleset.endings.values() if end.when and settled(end.when) is not False
        ]
        waiting += [("rules", hook.rule) for hook in self._hooks.get("turn", ())]
        waiting += [("formulas", shown.name) for shown in ruleset.shown]
        while waiting:
            name = waiting.pop()
            if name not in self.uses and not self._is_off(*name):
                self.uses[name] = list(dict.fromkeys(self._named_by(*name)))
                waiting += self.uses[name]

    @cached_property
    def hooks(self) -> list[Hook]:
        """Those that can apply, in the order in which they do."""
        return [hook for target, hooks in self._hooks.items() if self._has_target(target) for hook in hooks]

    @cached_property
    def overruled(self) -> dict[str, dict[str, str]]:
        """For each rule that a later one hides: the targets at which it does, each with that later rule."""
        found: dict[str, dict[str, str]] = {}
        for hook, hider in self._shadowed.items():
            if self._has_target(hook.target) and settled(hook.condition) is not False:
                found.setdefault(hook.rule, {})[hook.target] = hider.rule
        return found

    def replacement(self, name: PartName) -> str:
        """The rule that always takes the place of a phase, action, effect or formula, if there is one."""
        for hook in reversed(self._hooks_on(*name)):
            is_certain = hook.condition is None or settled(hook.condition)
            if hook.kind in ("instead_of", "adjusts") and is_certain and replaces(hook):
                return hook.rule
        return ""

    def _has_target(self, target: str) -> bool:
        if target.startswith("phases."):
            return ("phases", target.removeprefix("phases.")) in self
        return target == "turn" or any((section, target) in self for section in ("actions", "effects", "formulas"))

    def _hooks_on(self, section: str, name: str) -> list[Hook]:
        if section in ("rules", "endings", "groups", "rulings"):
            return []
        return self._hooks.get(f"phases.{name}" if section == "phases" else name, [])

    def only_for(self, user: PartName) -> list[str]:
        """The effects that nothing else calls on, and so can be told inside it."""
        if _is_printed(user) or self._depth(user) > _DEEPEST:
            return []
        effects = (("effects", name) for name in self.named("effects", user))
        return [effect[1] for effect in effects if self._callers[effect] == [user] and not _is_printed(effect)]

    def shared_effects(self) -> list[str]:
        """The effects that are not told inside anything else, nor with a piece."""
        inside = {name for user in self.uses for name in self.only_for(user)}
        reached = (name for name in self.ruleset.effects if ("effects", name) in self)
        return [name for name in reached if name not in inside and not _is_printed(("effects", name))]

    def _depth(self, name: PartName) -> int:
        """How far it is down a chain of effects that each have one caller, up to just past the deepest told."""
        depth = 0
        while depth <= _DEEPEST and name[0] == "effects" and len(self._callers[name]) == 1:
            name, depth = self._callers[name][0], depth + 1
        return depth

    @cached_property
    def _callers(self) -> dict[PartName, list[PartName]]:
        callers: dict[PartName, list[PartName]] = defaultdict(list)
        for user, names in self.uses.items():
            for name in names:
                if name != user:
                    callers[name].append(user)
        return callers

    def __contains__(self, name: PartName) -> bool:
        return name in self.uses

    def named(self, section: str, by: PartName) -> list[str]:
        return [name for kind, name in self.uses.get(by, ()) if kind == section and (kind, name) in self]

    def asks(self, phase: Phase) -> bool:
        """Whether a player has anything to decide in it."""
        return any(section == "actions" for section, _ in self.reached_from([("phases", phase.name)]))

    def reached_from(self, names: Iterable[PartName]) -> set[PartName]:
        seen, waiting = set(), list(names)
        while waiting:
            if (name := waiting.pop()) in self and name not in seen:
                seen.add(name)
                waiting += self.uses[name]
        return seen

    def parts(self, name: PartName) -> Iterator[ir.Part]:
        """Its own expressions and steps."""
        return reachable_parts(_body(self.ruleset, *name))

    def _is_off(self, section: str, name: str) -> bool:
        if section == "actions":
            return any(settled(need.condition) is False for need in self.ruleset.actions[name].requirements)
        if section == "phases":
            return settled(self.ruleset.phases[name].condition) is False
        return False

    def _named_by(self, section: str, name: str) -> Iterator[PartName]:
        for part in self.parts((section, name)):
            match part:
                case ir.Offered():
                    yield "actions", part.action
                case ir.Invoke():
                    yield "effects", part.effect
                case ir.Use():
                    yield "formulas", part.formula
                case ir.End():
                    yield "endings", part.ending
        if section == "phases":
            yield from (("phases", child) for child in self.ruleset.phases[name].children)
        yield from (("rules", hook.rule) for hook in self._hooks_on(section, name))


def _is_printed(name: PartName) -> bool:
    """Whether it is the effect that stands for a field of steps."""
    return name[0] == "effects" and "." in name[1]


def _body(ruleset: Ruleset, section: str, name: str) -> Iterable[ir.Part | None]:
    match section:
        case "phases":
            phase = ruleset.phases[name]
            loops = (vars(loop).values() for loop in (phase.repeat, phase.turns) if loop)
            return phase.condition, *(expr for loop in loops for expr in loop), *phase.steps
        case "actions":
            action = ruleset.actions[name]
            return *action.choices, *(need.condition for need in action.requirements), *action.steps
        case "effects":
            return ruleset.effects[name].steps
        case "formulas":
            return [ruleset.formulas[name].value]
        case "endings":
            return ruleset.endings[name].when, ruleset.endings[name].value
    hooks = (hook for hook in ruleset.hooks if hook.rule == name)
    return [part for hook in hooks for part in (hook.condition, hook.value, *hook.steps)]
