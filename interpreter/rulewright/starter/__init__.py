"""Writes a small working game, or a house rule for any ruleset, for a designer to start from."""

import json
import os
import re
import textwrap
import unicodedata
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from rulewright.problems import refuse
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of
from rulewright.source.files import write_whole
from rulewright.source.schemas import Kind, standalone
from rulewright.source.writer import quoted
from rulewright.spelling import capital
from rulewright.starter.house_rule import WIDTH, template_values


def write_starter(folder: Path, base: Game | None = None, players: int | None = None) -> list[Path]:
    """A game, or a house rule for `base`, whose id is the folder's name. Gives the files to edit.

    A house rule extends the house rules that `base` was loaded with too, and keeps its settings and `players`.
    """
    id_ = _id_for(folder)
    if base and id_ in (layer.id for layer in checked_of(base).assembly.layers):
        refuse("duplicate-id", f"`{id_}` is the id of what it would extend.", "Give the folder another name.")
    title = " ".join(capital(word) for word in re.split("[-_]+", id_) if word)
    values: dict[str, object] = {"id": quoted(id_), "name": quoted(title)}
    if base:
        values |= {"label": id_.replace("-", "_"), "notice": quoted(f"{title} is in play.")}
        values |= template_values(base, folder, players)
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
    _write_all({path: text for path, text in schemas.items() if not os.path.lexists(path)} | texts)
    return list(texts)


def _write_all(texts: dict[Path, str]) -> None:
    """Or none, since half a game would stand in the way of the next try."""
    new_folders = {parent for path in texts for parent in path.parents if not os.path.lexists(parent)}
    written = []
    try:
        for path, text in texts.items():
            write_whole(path, text.encode(), replace=False)
            written.append(path)
    except BaseException:
        for path in written:
            path.unlink()
        for parent in sorted(new_folders, reverse=True):
            with suppress(OSError):
                parent.rmdir()
        raise


def _id_for(folder: Path) -> str:
    name = unicodedata.normalize("NFC", Path(os.path.abspath(folder)).name)
    words = "".join(letter if f"_{letter}".isidentifier() or letter == "-" else " " for letter in name).split()
    id_ = "-".join(words).strip("-")
    if not id_.strip("_"):
        refuse("bad-name", f"`{name}` can't be made into an id.", "Give the folder a name such as `my-game`.")
    return id_


def _filled(template: str, values: dict[str, object]) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined)
    environment.filters["commented"] = lambda text: textwrap.fill(
        text, WIDTH, initial_indent="## ", subsequent_indent="##   "
    )
    return environment.from_string(files(__name__).joinpath(template).read_text(encoding="utf-8")).render(values)
