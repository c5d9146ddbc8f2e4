"""A ruleset with all its files and house rules merged, and the account of where each part came from."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from rulewright.problems import Span
from rulewright.source.nodes import Map, Node, Scalar

Verb = Literal["change", "add", "remove", "set"]


@dataclass(frozen=True)
class Layer:
    """The base game, or one house rule."""

    id: str
    name: str
    version: str
    text: str = ""
    credit: str = ""
    licence: str = ""
    path: Path | None = None  # its main file
    folder: Path | None = None  # holds its tests/ and positions/; a lone file has none
    extends: tuple[str, ...] = ()  # the ids of its bases
    overrides: tuple[str, ...] = ()  # the ids of the house rules that it may write over, or is preferred to
    preferred: int = 0  # its place, from 1, among those that the player prefers, if that decided anything

    # Paths are pickled as text, since a Windows machine can't load a Unix one's, nor the other way round.

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {name: path.as_posix() for name, path in vars(self).items() if isinstance(path, Path)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, **{name: state[name] and Path(state[name]) for name in ("path", "folder")})


@dataclass(frozen=True)
class Change:
    """One edit by a house rule, or by `--set`."""

    layer: int
    verb: Verb
    path: tuple[str, ...]
    span: Span  # of the dotted path
    old: Node | None
    new: Node | None
    names: tuple[Scalar, ...] = ()  # the parts of the path, as the house rule wrote them
    keys: tuple[Scalar, ...] = ()  # the key that each of them found, or made


@dataclass(frozen=True)
class SetAside:
    """What a house rule wrote in vain, since another was preferred."""

    layer: int
    path: tuple[str, ...]
    winner: int


@dataclass(frozen=True)
class Assembly:
    """One merged document, with the layers that made it and their edits."""

    document: Map
    layers: tuple[Layer, ...]
    changes: tuple[Change, ...] = ()
    set_aside: tuple[SetAside, ...] = ()

    @property
    def preferred(self) -> list[str]:
        """What `--prefer` must name for the same rules to come out again."""
        return [layer.id for layer in sorted(self.layers, key=lambda layer: layer.preferred) if layer.preferred]
