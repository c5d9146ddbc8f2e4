"""Writes a small working game, one round a card list, a copy of another, or a house rule, to start from."""

import json
import os
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rulewright.problems import refuse
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of
from rulewright.source import catalog
from rulewright.source.files import write_whole
from rulewright.source.includes import is_house_rule
from rulewright.source.schemas import Kind, standalone
from rulewright.source.writer import quoted
from rulewright.spelling import capital
from rulewright.starter.copying import copied_files, original_of
from rulewright.starter.from_cards import FirstRules, first_rules
from rulewright.starter.house_rule import template_values
from rulewright.starter.templates import filled


def write_starter(folder: Path, base: Game | None = None, players: int | None = None) -> list[Path]:
    """A game, or a house rule for `base`, whose id is the folder's name. Gives the files to edit.

    A house rule extends the house rules that `base` was loaded with too, and keeps its settings and `players`.
    """
    id_ = _id_for(folder)
    if base and id_ in (layer.id for layer in checked_of(base).assembly.layers):
        refuse("duplicate-id", f"`{id_}` is the id of what it would extend.", "Give the folder another name.")
    title = _title_for(id_)
    values: dict[str, object] = {"id": quoted(id_), "name": quoted(title)}
    if base:
        values |= {"label": id_.replace("-", "_"), "notice": quoted(f"{title} is in play.")}
        values |= template_values(base, folder, players)
    template = "house-rule" if base else "game"
    texts = {
        folder / "rules.yaml": filled(f"{template}.yaml.jinja", values),
        folder / "tests" / "first.yaml": filled(f"{template}-test.yaml.jinja", values),
    }
    _write_folder(folder, {path: text.encode() for path, text in texts.items()}, is_for_house_rule=bool(base))
    return list(texts)


def write_from_cards(folder: Path, cards: Sequence[str]) -> FirstRules:
    """A game round card lists, which are copied into the folder unless they are there."""
    id_ = _id_for(folder)
    made = first_rules(cards, folder, {"id": quoted(id_), "name": quoted(_title_for(id_))})
    _write_folder(folder, {folder / place: data for place, data in made.contents.items()}, is_for_house_rule=False)
    return made


def write_copy(folder: Path, like: str) -> list[Path]:
    """A copy of a bundled or installed ruleset, whose id is the folder's name. Gives its files, the main one first."""
    id_, main = _id_for(folder), original_of(like)
    if id_ == catalog.id_of(main):
        refuse("duplicate-id", f"`{id_}` is the id of what it would copy.", "Give the folder another name.")
    contents = {folder / place: data for place, data in copied_files(main, id_, _title_for(id_)).items()}
    top, rules = catalog.header(main), folder / "rules.yaml"
    is_for_house_rule = top is not None and is_house_rule(top)
    if b"yaml-language-server" not in contents[rules]:
        schema = f".schema/{'house-rule' if is_for_house_rule else 'ruleset'}.schema.json"
        contents[rules] = f"# yaml-language-server: $schema={schema}\n".encode() + contents[rules]
    _write_folder(folder, contents, is_for_house_rule)
    return list(contents)


def _write_folder(folder: Path, contents: dict[Path, bytes], is_for_house_rule: bool) -> None:
    """With the schemas that an editor gives help from."""
    if os.path.isfile(folder):
        refuse("already-there", f"`{folder}` is a file.", "Name a folder that is new or empty.")
    for path in (*contents, folder / "rules.yml"):
        if os.path.lexists(path):
            refuse("already-there", f"`{path}` is there already.", "Name a folder that is new or empty.")
    kinds: tuple[Kind, ...] = ("house-rule", "house-rule-part") if is_for_house_rule else ("ruleset", "ruleset-part")
    schemas = {
        folder / ".schema" / f"{kind}.schema.json": (json.dumps(standalone(kind), indent=1) + "\n").encode()
        for kind in (*kinds, "scenario", "position")
    }
    _write_all({path: data for path, data in schemas.items() if not os.path.lexists(path)} | contents)


def _write_all(contents: dict[Path, bytes]) -> None:
    """Or none, since half a game would stand in the way of the next try."""
    new_folders = {parent for path in contents for parent in path.parents if not os.path.lexists(parent)}
    written = []
    try:
        for path, data in contents.items():
            write_whole(path, data, replace=False)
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


def _title_for(id_: str) -> str:
    return " ".join(capital(word) for word in re.split("[-_]+", id_) if word)
