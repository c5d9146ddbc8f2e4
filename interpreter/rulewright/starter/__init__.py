"""Writes a small working game, or a house rule for any ruleset, for a designer to start from."""

import json
import os
import re
import textwrap
import unicodedata
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from rulewright.model.ir import Local
from rulewright.model.ruleset import Effect, Group
from rulewright.problems import NOWHERE
from rulewright.runtime.game import Game
from rulewright.source import catalog
from rulewright.source.archive import refuse, unpacked_folder
from rulewright.source.nodes import Scalar, as_map
from rulewright.source.schemas import Kind, standalone
from rulewright.source.writer import on_one_line

_WIDTH = 116


def write_starter(folder: Path, base: Game | None = None) -> list[Path]:
    """A game, or a house rule for `base`, whose id is the folder's name. Gives the files to edit."""
    name = unicodedata.normalize("NFC", Path(os.path.abspath(folder)).name)
    words = "".join(letter if f"_{letter}".isidentifier() or letter == "-" else " " for letter in name).split()
    id_ = "-".join(words).strip("-")
    if not id_.strip("_"):
        refuse("bad-name", f"`{name}` can't be made into an id.", "Give the folder a name such as `my-game`.")
    if base and id_ in (layer.id for layer in base._engine.assembly.layers):
        refuse("duplicate-id", f"`{id_}` is the id of what it would extend.", "Give the folder another name.")
    title = " ".join(word[:1].upper() + word[1:] for word in re.split("[-_]+", id_) if word)
    values: dict[str, object] = {"id": _yaml(id_), "name": _yaml(title)}
    if base:
        values |= _about(base, folder) | {"label": id_.replace("-", "_"), "notice": _yaml(f"{title} is in play.")}
    template = "house-rule" if base else "game"
    texts = {
        folder / "rules.yaml": _filled(f"{template}.yaml.jinja", values),
        folder / "tests" / "first.yaml": _filled(f"{template}-test.yaml.jinja", values),
    }
    if os.path.isfile(folder):
        refuse("already-there", f"`{folder}` is a file.", "Name a folder that is new or empty.")
    for path in (*texts, folder / "rules.yml"):
        if os.path.lexists(path):
            refuse("already-there", f"`{path}` is there already.", "Name a folder that is new or empty.")
    kinds: tuple[Kind, ...] = ("house-rule", "house-rule-part") if base else ("ruleset", "ruleset-part")
    schemas = {
        folder / ".schema" / f"{kind}.schema.json": json.dumps(standalone(kind), indent=1) + "\n"
        for kind in (*kinds, "scenario", "position")
    }
    for path, text in (schemas | texts).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    return list(texts)


def _filled(template: str, values: dict[str, object]) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined)
    environment.filters["commented"] = lambda text: textwrap.fill(
        text, _WIDTH, initial_indent="## ", subsequent_indent="##   "
    )
    return environment.from_string(files(__name__).joinpath(template).read_text(encoding="utf-8")).render(values)


def _yaml(text: str) -> str:
    return on_one_line(Scalar(text, NOWHERE))


def _about(base: Game, folder: Path) -> dict[str, object]:
    """What a house rule can reach in the game."""
    ruleset = base._engine.ruleset
    removable = (rule for rule in ruleset.rules.values() if rule.name in base._engine.assembly.document.map("rules"))

    def seen(name: str, locals_: tuple[Local, ...]) -> str:
        return name + (f"({' '.join(local.name for local in locals_)})" if locals_ else "")

    targets = [seen(action.name, action.locals) for action in ruleset.actions.values()]
    routines: list[Group | Effect] = [*ruleset.groups.values(), *ruleset.effects.values()]
    targets += [seen(routine.name, routine.takes) for routine in routines if "." not in routine.name]
    targets += [*(f"phases.{name}" for name in ruleset.phases), "turn"]
    stored = [*ruleset.zones, *(counter for counter in ruleset.counters if not counter.built_in)]
    lists = {
        "A rule can come `before` or `after` these, and can use the names in brackets:": targets,
        "A rule with `adjusts` and `to` changes one of these:": [
            seen(formula.name, formula.takes) for formula in ruleset.formulas.values()
        ],
        "The zones and counters are:": [(f"{thing.per}." if thing.per else "") + thing.name for thing in stored],
        "The endings are:": [f"endings.{name}" for name in ruleset.endings],
    }
    for component in ruleset.components.values():
        fields = ", ".join([*component.fields, "copies"])
        lists[f"The rows of components.{component.name}.table, which have {fields}:"] = list(component.rows)
    return {
        "extends": _yaml(_extends(base, folder)),
        "first": next(iter(ruleset.phases.values())),  # a rule on it would be missed if it has an `if`
        "action": next(iter(ruleset.actions), ""),
        "changes": list(_changes(base)),
        "removals": [(f"rules.{rule.name}", _note(rule.text)) for rule in removable],
        "lists": lists.items(),
    }


def _changes(base: Game) -> Iterator[tuple[str, str]]:
    """Each option, and one row's number for each component, as an edit that leaves the value as it is."""
    document = base._engine.assembly.document
    for option in base._engine.ruleset.options.values():
        body = document.map("options").map(option.name)
        allowed = ", ".join(word.text for word in body.scalars("one_of"))
        if option.low is not None and option.high is not None:
            allowed = f"{option.low} to {option.high}"
        note = _note(option.text + f" ({allowed})" * bool(allowed))
        yield f"options.{option.name}.default: {on_one_line(body.entries['default'])}", note
    for component, node in document.map("components").entries.items():
        cells = (
            f"components.{component}.table.{row}.{field}: {value.number}"
            for row, values in as_map(node).map("table").entries.items()
            for field, value in as_map(values).entries.items()
            if isinstance(value, Scalar) and value.number is not None
        )
        if edit := next(cells, None):
            yield edit, f"Any field of any {component} can be changed like this."


def _note(text: str) -> str:
    return textwrap.shorten("".join(c if c.isprintable() else " " for c in text), _WIDTH, placeholder=" ...")


def _extends(base: Game, folder: Path) -> str:
    """Its id where that will find it, since a path can't be published."""
    main = next(layer.path for layer in base._engine.assembly.layers if layer.id == base.id)
    assert main
    numbers = [*re.findall(r"[0-9]+", re.split("[a-z]", base.version)[0]), "0"]
    lowest = base.version if re.search("[a-z]", base.version) else f"{numbers[0]}.{numbers[1]}"
    versions = f">= {lowest}, < {int(numbers[0]) + 1}"
    found = next(catalog.bases_called(base.id, folder), None)
    if found and (os.path.samefile(found, main) or unpacked_folder(main)):
        return f"{base.id} {versions}"
    if unpacked_folder(main):
        refuse("not-found", f"`{base.id}` is only in a package.", "Run `rulewright install` on it first.")
    try:
        path = Path(os.path.relpath(os.path.realpath(catalog.folder_of(main) or main), os.path.realpath(folder)))
    except ValueError:
        refuse("not-found", f"`{base.id}` is on another drive.", "Run `rulewright install` on it first.")
    return f"{'' if path.parts[0] == '..' else './'}{path.as_posix()} {versions}"
