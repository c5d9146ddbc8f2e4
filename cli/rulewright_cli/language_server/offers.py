"""What completion offers, before it is put in the protocol's terms."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from rulewright.model.definition_kinds import DefinitionKind
from rulewright.model.semantics import Definition, SemanticModel


@dataclass(frozen=True)
class Completion:
    """One word that could go at the cursor."""

    text: str
    definition: Definition | None = None  # None for a key, or a word of the language
    doc: str = ""
    rank: int = 1  # the lowest come first
    is_key: bool = False
    is_provisional: bool = False  # there may be more at the next letter


def offers_of(definitions: Iterable[Definition], rank: int = 1) -> list[Completion]:
    return [Completion(one.name, one, one.doc, rank) for one in definitions if not one.is_removed]


def of_kinds(model: SemanticModel, *kinds: DefinitionKind) -> list[Completion]:
    return offers_of(one for one in model.definitions if one.kind in kinds)


def plain_words(words: Iterable[str], rank: int = 1) -> list[Completion]:
    return [Completion(word, rank=rank) for word in words]


def type_names(model: SemanticModel) -> list[Completion]:
    """A field of words, or an option that lists its own, also names their set."""
    kinds = DefinitionKind.COMPONENT, DefinitionKind.BOARD, DefinitionKind.WORD_SET, DefinitionKind.BUILT_IN_TYPE
    sets = {type_.name for type_ in model.values if type_.kind == "word"}
    return of_kinds(model, *kinds) + offers_of(one for one in model.definitions if one.name in sets)
