"""The kind of class that trees and checked rulesets are made of."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def immutable(kind: type[T]) -> type[T]:
    """A dataclass that is equal only to itself, and whose fields the type checker lets nobody set.

    There are over a hundred, and each method or docstring that a dataclass writes for itself slows every start-up. So
    it has only `__init__`, and is not frozen at run time, which also makes its instances quicker to build.
    """
    kind.__doc__ = kind.__doc__ or kind.__name__
    return dataclass(eq=False, repr=False)(kind)
