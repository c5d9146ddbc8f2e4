"""What compiled rules call on that stays in Python on any back end: the witness, observers, and hidden pieces."""

from __future__ import annotations

from typing import Any

from rulewright.language.definitions import Builtin, Items, definition_of, host
from rulewright.language.slots import OBSERVER, WITNESS, Slots

# The runtime supplies these by name, as they need to know who sees what.
TIDY = Builtin("tidy", notes=True, is_host=True)
STUCK = Builtin("stuck", writes=True, is_host=True)
SUPPOSE = Builtin("suppose", is_host=True)
MIXED = Builtin("mixed", writes=True, is_host=True, work=16, items=Items.REORDERED)
ONE_OF_EACH = Builtin("one_of_each", is_host=True, work=32, items=Items.IN_ORDER)
DISTINCT_SETS = Builtin("distinct_sets", is_host=True, makes_long_lists=True, work=32)


@host(writes=True)
def _tell(s: Slots, method: str, *told: Any) -> None:
    getattr(s[WITNESS], method)(s, *told)


@host(notes=True)
def _observe(s: Slots, probe: Any, value: Any, locals_probe: Any, shown: list[Any]) -> Any:
    if s[OBSERVER] is not None:
        if locals_probe:
            s[OBSERVER](s, locals_probe, dict(zip(probe.shows, shown, strict=True)))
        s[OBSERVER](s, probe, value)
    return value


# In code that is watched for what it reads, the observer is a list: of pieces, and of negated slots.


@host(notes=True)
def _see(s: Slots, pieces: Any) -> Any:
    """Notes a piece, or each in a list."""
    if isinstance(pieces, list):
        if pieces and type(pieces[0]) is int and None not in pieces:
            s[OBSERVER].extend(pieces)
        else:
            for piece in pieces:
                _see(s, piece)
    elif pieces is not None:
        s[OBSERVER].append(pieces)
    return pieces


@host(notes=True)
def _see_slot(s: Slots, slot: int) -> int:
    s[OBSERVER].append(-slot)
    return slot


TELL, OBSERVE, SEE, SEE_SLOT = map(definition_of, (_tell, _observe, _see, _see_slot))
