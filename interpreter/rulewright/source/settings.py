"""Finds the settings that meet in one value, such as an option and the dotted path of its default."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from rulewright.problems import NOWHERE, Problem, Problems, Span
from rulewright.source.nodes import Node, Scalar, Seq, as_map
from rulewright.source.schemas import linked, under
from rulewright.source.trees import long_form, plain
from rulewright.source.yaml_reader import clean, parse_text

Value = TypeVar("Value")


@dataclass(frozen=True)
class Setting:
    """An option's name or a dotted path, and its value as YAML."""

    name: str
    value: str

    @property
    def path(self) -> tuple[str, ...]:
        return _path(self.name)

    def __str__(self) -> str:
        return f"{self.name}={self.value}"


@dataclass(frozen=True)
class Overlap:
    """Two settings that give one place different values."""

    loser: Setting
    winner: Setting

    @property
    def message(self) -> str:
        return f"`{self.loser}` and `{self.winner}` set the same thing, and `{self.winner}` wins."

    def as_problem(self, span: Span = NOWHERE) -> Problem:
        return Problem(span, "set-twice", self.message, "Leave one of them out.", "warning")


def as_yaml(value: object) -> str:
    """A setting's value, from Python data."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(as_yaml, value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def overlaps(given: Iterable[tuple[str, object]]) -> Iterator[Overlap]:
    """Paths are set in the order in which each was first given, and options after them all."""
    settings = [Setting(name, as_yaml(value)) for name, value in given]
    last = {setting.name: setting for setting in settings}
    for setting in dict.fromkeys(settings):
        if _undoes(last[setting.name], setting):
            yield Overlap(setting, last[setting.name])
    in_order = sorted(last.values(), key=lambda setting: "." not in setting.name)
    for place, earlier in enumerate(in_order):
        if later := next((other for other in reversed(in_order[place + 1 :]) if _undoes(other, earlier)), None):
            yield Overlap(earlier, later)


def overridden(earlier: Mapping[str, object], later: Mapping[str, object]) -> Iterator[Overlap]:
    """What `laid_over` changes of the earlier settings."""
    for old in (Setting(name, as_yaml(value)) for name, value in earlier.items()):
        for new in (Setting(name, as_yaml(value)) for name, value in later.items()):
            if _undoes(new, old):
                yield Overlap(old, new)


def laid_over(earlier: Mapping[str, Value], later: Mapping[str, Value]) -> dict[str, Value]:
    """Both lots of settings, where the later wins however each names the value."""
    replaced = [_path(name) for name in later]
    kept = {
        name: value for name, value in earlier.items() if not any(_is_within(_path(name), path) for path in replaced)
    }
    return {**kept, **later}


def _path(name: str) -> tuple[str, ...]:
    names = tuple(part.strip() for part in clean(name).split("."))
    return names if len(names) > 1 else ("options", *names, "default")


def _is_within(inner: tuple[str, ...], outer: tuple[str, ...]) -> bool:
    return inner[: len(outer)] == outer


def _undoes(later: Setting, earlier: Setting) -> bool:
    if _is_within(earlier.path, later.path):
        place = earlier.path
    elif _is_within(later.path, earlier.path):
        place = later.path
    else:
        return False
    old, new = _value_at(earlier, place), _value_at(later, place)
    return old is not None and (new is None or plain(old) != plain(new))


def _value_at(setting: Setting, place: tuple[str, ...]) -> Node | None:
    """What a setting gives a place that is its own, or inside its own."""
    node: Node | None = parse_text(setting.name, setting.value, Problems())
    schema = linked("ruleset")
    for depth, name in enumerate(place):
        if depth >= len(setting.path) and node is not None:
            node = as_map(long_form(node, schema) if isinstance(node, Scalar | Seq) else node).get(name)
        schema = under(schema, name)
    return node
