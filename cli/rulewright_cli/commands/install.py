"""`rulewright install`: keeps a ruleset, so that its id finds it from anywhere."""

from typing import TYPE_CHECKING, Annotated

import typer

from rulewright_cli import output, progress
from rulewright_cli.problems import HAS_ERRORS, show_problems

if TYPE_CHECKING:
    from rulewright.packages.misfits import Misfit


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
        done = install(source, tag=tag, subfolder=subfolder, replace=replace, before_replacing=_confirm)
    entry = done.entry
    show_problems(done.warnings)
    for id_ in done.faulty:
        output.warn(f"`{id_}` fails when it is played. {_how_to_see(id_)}")
    if done.was_there:
        output.say(f"{entry.id} {entry.version} is installed already, and is the same.")
        return
    in_place_of = f", in place of {done.replaced.version}" if done.replaced else ""
    output.say(f"Installed {entry.id} {entry.version}{in_place_of}.")
    for other in done.broken:
        output.say(f"{other.id} stays installed, but no longer fits. {_how_to_see(other.id)}")
    if done.house_rules:
        output.say(f"Its house rules: {', '.join(other.id for other in done.house_rules)}.")
    if entry.id not in done.faulty:
        output.say(f"Play it with `{output.command_line('play', entry.id)}`.")


def _confirm(misfits: "list[Misfit]") -> None:
    """Only a person is asked. A script has said what it wants, with --replace."""
    for misfit in misfits:
        warning = misfit.as_warning()
        output.warn(f"{warning.message} {warning.hint}")
    with progress.hidden():
        if output.at_terminal() and not typer.confirm("Replace it all the same?", err=True):
            output.say("Nothing was changed.")
            raise typer.Exit(HAS_ERRORS)


def _how_to_see(id_: str) -> str:
    return f"`{output.command_line('validate', id_)}` says why."
