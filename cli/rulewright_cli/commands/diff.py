"""`rulewright diff`: what differs between two rulesets, in the game's own terms."""

from typing import TYPE_CHECKING, Annotated

import typer

from rulewright_cli import output, progress
from rulewright_cli.options import HouseRules, Players, Prefer, Settings, load_assembly

if TYPE_CHECKING:
    from rulewright.source import Assembly
    from rulewright.source.differences import Difference

_COLOURS = {"added": "green", "removed": "red", "changed": "yellow", "renamed": "yellow", "reordered": "yellow"}


def run(
    first: Annotated[str, typer.Argument(metavar="A", help="An id, a folder, a YAML file or a package.")],
    second: Annotated[str | None, typer.Argument(metavar="[B]", help="The one to set it against.")] = None,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
) -> None:
    """Say what differs between two rulesets.

    With both A and B, --with and --set are laid on both. With A alone, they are what differs.
    For two versions of one ruleset, it also says which changes would break a house rule.
    """
    from rulewright.diffing import differences

    if second is None and not (house_rules or settings or prefer):
        raise typer.BadParameter("give a second ruleset, or --with or --set.", param_hint="B")
    if second is None:
        old = load_assembly(first, players=players)
    else:
        old = load_assembly(first, house_rules, settings, players, prefer=prefer)
    new = load_assembly(second or first, house_rules, settings, players, prefer=prefer)
    with progress.doing("Comparing the rules"):
        found = differences(old.document, new.document)
    output.say(output.styled(f"From {_title(old)} to {_title(new)}", bold=True))
    for difference in found:
        _say(difference)
    output.say(f"{output.counted(len(found), 'difference')}." if found else "The rules are the same.")
    if found and second is not None and [one.id for one in old.layers] == [one.id for one in new.layers]:
        _say_what_breaks(old, new, found)


def _say_what_breaks(old: "Assembly", new: "Assembly", found: "list[Difference]") -> None:
    from rulewright.diffing import breaking_changes

    with progress.doing("Looking for what would break"):
        changes = breaking_changes(old, new, found)
    output.say()
    if not changes:
        output.say("Every name still works, so none of this would keep a house rule from loading.")
        return
    output.say(output.styled("What would break a house rule that uses it", bold=True))
    for change in changes:
        output.say(f"  {change}")
    if any(change.is_gone for change in changes):
        output.say("If something has only been renamed, list its former name under `former_names`.")


def _title(assembly: "Assembly") -> str:
    return " with ".join(f"{layer.name} {layer.version}" for layer in assembly.layers)


def _say(difference: "Difference") -> None:
    from difflib import SequenceMatcher

    old, new = difference.old, difference.new
    head = "  ", output.styled(difference.kind.capitalize(), _COLOURS[difference.kind]), " "
    if difference.kind == "renamed":
        output.say(*head, f"{difference.subject} to {new[0]}")
        return
    if len(old) == len(new) == 1 and len(old[0]) + len(new[0]) < 50:
        output.say(*head, f"{difference.subject}, from {old[0] or 'nothing'} to {new[0] or 'nothing'}")
        return
    output.say(*head, difference.subject)
    if difference.kind in ("added", "removed"):
        for line in filter(None, old + new):
            output.say(f"      {line}")
        return
    for verb, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        if verb == "equal":
            for line in old[old_from:old_to]:
                output.say(f"      {line}")
            continue
        for line in old[old_from:old_to]:
            output.say(output.styled(f"    - {line}", "red"))
        for line in new[new_from:new_to]:
            output.say(output.styled(f"    + {line}", "green"))
