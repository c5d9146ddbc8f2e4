"""`rulewright install`: keeps a ruleset, so that its id finds it from anywhere."""

from typing import Annotated

import typer

from rulewright_cli import output, progress
from rulewright_cli.problems import show_problems


def run(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="A folder, a package, or a git or HTTP URL.")],
    tag: Annotated[str | None, typer.Option("--tag", metavar="TAG", help="A git tag, branch or commit.")] = None,
    subfolder: Annotated[
        str | None, typer.Option("--subfolder", metavar="PATH", help="Where the ruleset is in a repository.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace an installed ruleset of the same id.")] = False,
) -> None:
    """Check a ruleset or house rule, and install it.

    A git URL starts with git+ or ends with .git, and may go on with @TAG and #SUBFOLDER.
    """
    from rulewright.packages import install

    with progress.doing("Fetching and checking the ruleset"):  # not by its URL, which may hold a password
        done = install(source, tag=tag, subfolder=subfolder, replace=replace)
    entry = done.entry
    show_problems(done.warnings)
    for other in done.broken:
        output.warn(f"`{other.id}` doesn't work with this version. {_how_to_see(other.id)}")
    for id_ in done.faulty:
        output.warn(f"`{id_}` fails when it is played. {_how_to_see(id_)}")
    if done.was_there:
        output.say(f"{entry.id} {entry.version} is installed already, and is the same.")
        return
    in_place_of = f", in place of {done.replaced.version}" if done.replaced else ""
    output.say(f"Installed {entry.id} {entry.version}{in_place_of}.")
    if done.house_rules:
        output.say(f"Its house rules: {', '.join(other.id for other in done.house_rules)}.")
    if entry.id not in done.faulty:
        output.say(f"Play it with `{output.command_line('play', entry.id)}`.")


def _how_to_see(id_: str) -> str:
    return f"`{output.command_line('validate', id_)}` says why."
