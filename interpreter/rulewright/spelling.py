"""Finds the name that a misspelt one was meant to be."""

from collections.abc import Iterable


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The closest of the known names, if any is close. Of equals, the first wins."""
    folded = name.casefold()
    best, least = None, max(1, min(3, len(name) // 3)) + 1
    for candidate in known:
        if candidate != name and abs(len(candidate) - len(name)) < least:
            slips = _slips(folded, candidate.casefold(), least)
            if slips < least:
                best, least = candidate, slips
    return best


def _slips(a: str, b: str, enough: int) -> int:
    """Letters added, dropped, changed or swapped, up to `enough`. difflib misjudges short names."""
    before: list[int] = []
    above = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        row = [i]
        for j, y in enumerate(b, 1):
            cost = min(above[j] + 1, row[-1] + 1, above[j - 1] + (x != y))
            if i > 1 and j > 1 and x == b[j - 2] and y == a[i - 2]:
                cost = min(cost, before[j - 2] + 1)
            row.append(cost)
        if min(row) >= enough:
            return enough
        before, above = above, row
    return above[-1]
