"""Works out what a new house rule starts with: its bases, its first edits, and all that it could reach."""

import os
import textwrap
from collections.abc import Iterator
from pathlib import Path

from rulewright.model.ir import Local
from rulewright.model.ruleset import Effect, Group, Ruleset
from rulewright.problems import refuse
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of
from rulewright.source import Layer, catalog
from rulewright.source.archive import unpacked_folder
from rulewright.source.nodes import Scalar, as_map
from rulewright.source.settings import laid_over
from rulewright.source.writer import on_one_line, quoted

WIDTH = 116


def template_values(base: Game, folder: Path, players: int | None) -> dict[str, object]:
    ruleset, assembly = checked_of(base).ruleset, checked_of(base).assembly
    changes, additions = _settings(base)
    if players is not None:
        changes["players"] = str(players)
    suggestions = [*_option_suggestions(base), *_row_suggestions(base)]
    removable = (rule for rule in ruleset.rules.values() if rule.name in assembly.document.map("rules"))
    return {
        "extends": _extends(assembly.layers, folder),
        "prefer": [quoted(id_) for id_ in assembly.preferred],
        "changes": changes.items(),
        "additions": additions.items(),
        "suggestions": [(path, value, note) for path, value, note in suggestions if path not in changes | additions],
        "removals": [(f"rules.{rule.name}", _note(rule.text)) for rule in removable],
        "first": next(iter(ruleset.phases.values())),  # a rule on it would be missed if it has an `if`
        "action": next(iter(ruleset.actions), ""),
        "lists": _names_in_reach(ruleset).items(),
    }


def _extends(layers: tuple[Layer, ...], folder: Path) -> list[str]:
    """The game, and each house rule that no other brings with it."""
    game, *house_rules = layers
    brought = {id_ for layer in house_rules for id_ in layer.extends}
    bases = [game, *(layer for layer in house_rules if layer.id not in brought)]
    nearby = [path for base in bases if base.path for path in catalog.house_rules_of(base.path)]
    return [quoted(f"{_name(base, folder, nearby)} {_range(base.version)}") for base in bases]


def _settings(base: Game) -> tuple[dict[str, str], dict[str, str]]:
    """What the game was loaded with, as the paths and values for `change` and for `add`."""
    changes: dict[str, str] = {}
    additions: dict[str, str] = {}
    for edit in checked_of(base).assembly.changes:
        if edit.verb == "set" and edit.new:
            (changes if edit.old else additions)[".".join(edit.path)] = on_one_line(edit.new)
    return laid_over(changes, checked_of(base).settings_as_paths), additions


def _option_suggestions(base: Game) -> Iterator[tuple[str, str, str]]:
    """Each option's path, the value that it has, and a note."""
    for option in checked_of(base).ruleset.options.values():
        body = checked_of(base).assembly.document.map("options").map(option.name)
        allowed = ", ".join(word.text for word in body.scalars("one_of"))
        if option.low is not None and option.high is not None:
            allowed = f"{option.low} to {option.high}"
        note = _note(f"{option.text} ({allowed})" if allowed else option.text)
        yield f"options.{option.name}.default", on_one_line(body.entries["default"]), note


def _row_suggestions(base: Game) -> Iterator[tuple[str, str, str]]:
    """The same for one number in each component's table."""
    for component, node in checked_of(base).assembly.document.map("components").entries.items():
        numbers = (
            (f"components.{component}.table.{row}.{field}", str(value.number))
            for row, values in as_map(node).map("table").entries.items()
            for field, value in as_map(values).entries.items()
            if isinstance(value, Scalar) and value.number is not None
        )
        if first := next(numbers, None):
            yield *first, f"Any field of any {component} can be changed like this."


def _names_in_reach(ruleset: Ruleset) -> dict[str, list[str]]:
    """Under the heading that each list gets."""
    routines: list[Group | Effect] = [*ruleset.groups.values(), *ruleset.effects.values()]
    stored = [*ruleset.zones, *(counter for counter in ruleset.counters if not counter.built_in)]
    lists = {
        "A rule can come `before` or `after` these, and can use the names in brackets:": [
            *(_signature(action.name, action.locals) for action in ruleset.actions.values()),
            *(_signature(routine.name, routine.takes) for routine in routines if "." not in routine.name),
            *(f"phases.{name}" for name in ruleset.phases),
            "turn",
        ],
        "A rule with `adjusts` and `to` changes one of these:": [
            _signature(formula.name, formula.takes) for formula in ruleset.formulas.values()
        ],
        "The zones and counters are:": [f"{one.per}.{one.name}" if one.per else one.name for one in stored],
        "The endings are:": [f"endings.{name}" for name in ruleset.endings],
    }
    for component in ruleset.components.values():
        fields = ", ".join([*component.fields, "copies"])
        lists[f"The rows of components.{component.name}.table, which have {fields}:"] = list(component.rows)
    return lists


def _signature(name: str, locals_: tuple[Local, ...]) -> str:
    return f"{name}({' '.join(local.name for local in locals_)})" if locals_ else name


def _note(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.shorten(printable, WIDTH, placeholder=" ...")


def _range(version: str) -> str:
    """From this minor version, or this very pre-release, up to the next major one."""
    from packaging.version import Version

    parsed = Version(version)
    lowest = version if parsed.is_prerelease else f"{parsed.major}.{parsed.minor}"
    return f">= {lowest}, < {parsed.major + 1}"


def _name(base: Layer, folder: Path, nearby: list[Path]) -> str:
    """Its id where that will find it, since a path can't be published."""
    main = base.path
    assert main
    found = next(catalog.bases_called(base.id, folder, nearby), None)
    if found and (os.path.samefile(found, main) or unpacked_folder(main)):
        return base.id
    if unpacked_folder(main):
        refuse("not-found", f"`{base.id}` is only in a package.", "Run `rulewright install` on it first.")
    try:
        path = Path(os.path.relpath(os.path.realpath(base.folder or main), os.path.realpath(folder)))
    except ValueError:
        refuse("not-found", f"`{base.id}` is on another drive.", "Run `rulewright install` on it first.")
    return path.as_posix() if path.parts[:1] == ("..",) else f"./{path.as_posix()}"
