"""What may be changed: each option or dotted path, the values to try, and how large a change each of them is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rulewright.lab.wording import spelt
from rulewright.language.types import FLAG, NUMBER
from rulewright.model.ruleset import Option
from rulewright.problems import refuse, suggest
from rulewright.runtime.checked import CheckedGame
from rulewright.source.nodes import FLAGS, Map, Node, Scalar, as_map
from rulewright.source.settings import Setting
from rulewright.source.writer import on_one_line

Tunable = int | str  # a flag is an int too
MOST_VALUES = 10_000


@dataclass(frozen=True)
class TunedParameter:
    """`current` is what the game has now, which need not be among the values. It is None if that can't be told."""

    name: str
    values: tuple[Tunable, ...]
    current: Tunable | None

    @cached_property
    def is_ordered(self) -> bool:
        return all(type(value) is int for value in self.values)

    @cached_property
    def sizes(self) -> list[float]:
        """By value, the share of the whole range that it moves. Any other word or flag is the whole of it."""
        if self.is_ordered and type(self.current) is int:
            numbers = list(map(int, self.values))
            width = max(*numbers, self.current) - min(*numbers, self.current) or 1
            return [abs(number - self.current) / width for number in numbers]
        return [float(self.is_change(at)) for at in range(len(self.values))]

    @cached_property
    def home(self) -> int:
        """The place of the value that is the least change."""
        return self.sizes.index(min(self.sizes))

    def is_change(self, at: int) -> bool:
        return self.current is None or _squeezed(self.values[at]) != _squeezed(self.current)


def parameter_of(checked: CheckedGame, name: str, values: Sequence[Tunable], notes: list[str]) -> TunedParameter:
    """With no values, those that the option allows. Values that it doesn't allow are left out, with a note."""
    path, options = Setting(name, "").path, checked.ruleset.options
    is_option = len(path) == 3 and path[::2] == ("options", "default")
    if is_option and path[1] not in options:
        hint = suggest(path[1], options) or "Give a dotted path, such as `counters.NAME.start`, for any other value."
        counters = checked.assembly.document.map("counters")
        hint = f"Did you mean `counters.{path[1]}.start`?" if path[1] in counters else hint
        refuse("bad-setting", f"There is no option called `{path[1]}`.", hint)
    option = options[path[1]] if is_option else None
    current = _value_of(checked, option) if option else _written_at(checked, path)
    values = values or _allowed(checked, name, option)
    if type(current) is bool:
        values = [FLAGS.get(str(value).lower(), value) for value in values]
    if all(type(value) is int for value in values):
        values = sorted(values)
        values = _within(option, values, notes) if option else values
    return TunedParameter(name, tuple(dict.fromkeys(values)), current)


def _allowed(checked: CheckedGame, name: str, option: Option | None) -> Sequence[Tunable]:
    if option and option.type == FLAG:
        return [False, True]
    if option and option.type.kind == "word":
        return list(checked.names.domains[option.type].by_name)
    has_ends = option and option.type == NUMBER and option.low is not None and option.high is not None
    if option and has_ends and (option.high or 0) - (option.low or 0) < MOST_VALUES:
        return range(option.low or 0, (option.high or 0) + 1)
    refuse("bad-setting", f"`{name}` needs the values to try.", f"Write `{name}=1..5`, or `{name}=a,b,c`.")


def _within(option: Option, values: Sequence[Tunable], notes: list[str]) -> Sequence[Tunable]:
    low, high = option.low, option.high
    kept = [one for one in values if (low is None or low <= int(one)) and (high is None or int(one) <= high)]
    limits = " and ".join(f"{word} {end}" for word, end in (("at least", low), ("at most", high)) if end is not None)
    if not kept:
        refuse("bad-setting", f"The option `{option.name}` can't have any of those values.", f"It must be {limits}.")
    if len(kept) < len(values):
        notes.append(f"`{option.name}` must be {limits}, so only {kept[0]} to {kept[-1]} could be tried.")
    return kept


def _value_of(checked: CheckedGame, option: Option) -> Tunable:
    if option.type in (NUMBER, FLAG):
        value: int = option.value
        return value
    if option.type.kind == "list":
        return f"[{', '.join(checked.names.show(option.type.item, item) for item in option.value)}]"
    return checked.names.show(option.type, option.value)


def _written_at(checked: CheckedGame, path: tuple[str, ...]) -> Tunable | None:
    document = checked.assembly.document
    node = _node_at(document, path) or _default_at(document, path)
    if not isinstance(node, Scalar):
        return on_one_line(node) if node else None
    if node.number is not None:
        return node.number
    if option := checked.ruleset.options.get(node.text):
        return _value_of(checked, option)
    return node.flag if node.text.lower() in ("true", "false") else node.text


def _node_at(document: Map, path: tuple[str, ...]) -> Node | None:
    for name in path[:-1]:
        document = document.map(name)
    return document.get(path[-1])


def _default_at(document: Map, path: tuple[str, ...]) -> Node | None:
    """What holds where nothing is written."""
    if path[0] == "counters" and path[2:] == ("start",):
        return _zero_of(document.map("counters").get(path[1]), "number")
    if len(path) == 5 and path[0] == "components" and path[2] == "table":
        component = document.map("components").map(path[1])
        if path[4] == "copies":
            return component.get("copies") or Scalar("1", component.span)
        field = component.map("fields").get(path[4])
        return field and (as_map(field).get("default") or _zero_of(field, "number"))
    return None


def _zero_of(declared: Node | None, usual_type: str) -> Node | None:
    if declared is None:
        return None
    type_ = declared.text if isinstance(declared, Scalar) else as_map(declared).text("type")
    zero = {"number": "0", "flag": "false"}.get(type_ or usual_type)
    return Scalar(zero, declared.span) if zero else None


def _squeezed(value: Tunable) -> str:
    return "".join(spelt(value).split())
