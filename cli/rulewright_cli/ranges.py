"""Reads `--vary`: a name, and the values to try."""

import re

import typer

_WHOLE = r"\s*(-?[0-9]{1,10})\s*"
_HOW = "write OPTION=3..8, OPTION=10..50:5 for steps of 5, or OPTION=a,b,c"


def bad_vary(reason: str) -> typer.BadParameter:
    return typer.BadParameter(f"{reason}.", param_hint="--vary")


def parse_vary(text: str, most: int) -> tuple[str, list[int | str]]:
    """A range of more than `most` values is cut to one more than that."""
    name, _, listed = (part.strip() for part in text.partition("="))
    values: list[int | str] = []
    # A comma inside brackets belongs to a value that is a list.
    for part in re.findall(r"(?:\[[^\]]*\]|[^,])+", listed):
        if span := re.fullmatch(rf"{_WHOLE}(?:\.\.|to){_WHOLE}(?::\s*([1-9][0-9]{{0,9}})\s*)?", part):
            first, last, step = int(span[1]), int(span[2]), int(span[3] or 1)
            way = 1 if first <= last else -1
            values += range(first, last + way, step * way)[: most + 1]
        elif ".." in part or re.fullmatch(r"\s*[0-9]+-[0-9]+\s*", part):  # as a path's value, 3-8 would be -5
            raise bad_vary(f"{_HOW}, not `{text}`")
        elif part.strip():
            values.append(_value(part.strip()))
    if not name or not values:
        raise bad_vary(f"{_HOW}, not `{text}`")
    return name, list(dict.fromkeys(values))


def _value(text: str) -> int | str:
    """As it will stand in the JSON: a number, a flag, or the text itself."""
    if re.fullmatch(_WHOLE, text):
        return int(text)
    return {"true": True, "false": False}.get(text, text)
