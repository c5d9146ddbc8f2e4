"""Tells what a later Rulewright wrote from what is merely wrong."""

from functools import cache

from rulewright.problems import NOWHERE, Problem, Problems
from rulewright.source.files import give_up
from rulewright.source.nodes import Map

FORMAT = 1  # of rulesets and house rules
UPGRADE = "Upgrade Rulewright to use it."


def check_format(top: Map, problems: Problems) -> None:
    """Stops at a newer format, in which nothing else can be judged."""
    written = top.scalar("format")
    if written and written.number is not None and written.number > FORMAT:
        message = f"These rules are in format {written.number}, and this Rulewright reads format {FORMAT}."
        problems.error(written.span, "newer-format", message, UPGRADE)
        give_up(problems)


@cache
def this_release() -> str:
    from importlib.metadata import version

    return version("rulewright")


def if_newer(release: object, what: str) -> list[Problem]:
    """An explanation for errors in something that a later release wrote, since keys and built-ins can be added."""
    from packaging.version import Version

    try:
        if not isinstance(release, str) or Version(release) <= Version(this_release()):
            return []
    except ValueError:
        return []
    message = f"{what} was made by Rulewright {release}, and may use something that {this_release()} doesn't have."
    return [Problem(NOWHERE, "newer-format", message, UPGRADE, "warning")]
