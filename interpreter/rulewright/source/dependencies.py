"""Reads what a house rule names under `extends`, `overrides` and `conflicts`."""

import re
from dataclasses import dataclass

from rulewright.problems import Span
from rulewright.source.nodes import Map


@dataclass
class Dependency:
    """An id or a path, with the versions that will do."""

    name: str
    versions: str
    span: Span


def dependencies_under(top: Map, key: str) -> list[Dependency]:
    found: list[Dependency] = []
    for item in top.scalars(key):
        name = re.split("[<>=!~^]", item.text)[0]
        if not name and found:
            found[-1].versions += "," + item.text  # YAML's brackets split the range at its comma
        else:
            found.append(Dependency(name.strip(), item.text[len(name) :].strip(), item.span))
    return found


def is_path(name: str) -> bool:
    """Whether a name is a path rather than an id."""
    return bool(re.search(r"[/\\]|^\.\.?$|\.ya?ml$", name))
