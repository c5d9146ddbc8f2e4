"""Finds a scenario's words in a line of the log, or in a reason, though a name in them has since changed."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import islice, product

from rulewright.problems import Problem
from rulewright.source.former_names import FormerNames, former_name_warning, respelt
from rulewright.source.nodes import Scalar
from rulewright.spelling import plural

_MOST_TRIES = 256
Swap = tuple[int, int, str]  # a stretch of the text, and what takes its place


def find_wording(wanted: Scalar, former: FormerNames, is_there: Callable[[str], bool]) -> list[Problem] | None:
    """The warnings for the former names that had to give way. None if it is not there under any names.

    A name may stand as a plain word too, which stays as it was, so each place is tried both ways.
    """
    text = wanted.text
    if is_there(text):
        return []
    for chosen in islice(product(*_swaps(text, former)), _MOST_TRIES):
        swaps, renewed = [swap for swap in chosen if swap], text
        for start, end, new in reversed(swaps):
            renewed = renewed[:start] + new + renewed[end:]
        if swaps and is_there(renewed):
            return [former_name_warning(wanted.part(start, end), new) for start, end, new in swaps]
    return None


def former_names_in(text: str, former: FormerNames) -> Iterator[re.Match[str]]:
    forms = sorted({form for old in former if old.strip() for form in (old, plural(old))}, key=len, reverse=True)
    either = "|".join(re.escape(form).replace("_", "[_ ]") for form in forms)
    return re.finditer(rf"(?<![^\W_])(?:{either})(?![^\W\d_])", text, re.IGNORECASE) if forms else iter(())


def _swaps(text: str, former: FormerNames) -> Iterator[list[Swap | None]]:
    """For each former name in the text, the ways to write it now, and last None for as it is."""
    for found in former_names_in(text, former):
        names = filter(None, (respelt(found[0], old, new) for old, news in former.items() for new in news))
        forms = dict.fromkeys(form for name in names for form in (name, name.replace("_", " ")))
        yield [*((*found.span(), form) for form in forms), None]
