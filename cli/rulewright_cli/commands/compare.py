"""`rulewright compare`: what a change does to play."""

from functools import partial
from typing import Annotated

import typer

from rulewright_cli.options import Ruleset
from rulewright_cli.report.options import Options, with_options


@with_options
def run(
    ruleset: Ruleset,
    other: Annotated[str | None, typer.Argument(metavar="[OTHER]", help="A ruleset to set against it.")] = None,
    *,
    options: Options,
) -> None:
    """Play two versions on the same seeds, and say what changed.

    With one ruleset, --with and --set are the change. With two, they are laid on both.
    """
    from rulewright.lab import compare
    from rulewright_cli.report.of_comparison import describe
    from rulewright_cli.report.playtest import Playtest, title_of

    house_rules, settings = options.house_rules, options.settings
    if other is None and not (house_rules or settings or options.prefer):
        raise typer.BadParameter("give a second ruleset, or --with or --set.", param_hint="OTHER")
    test = Playtest(options)
    changed = test.plan(other or ruleset, house_rules, settings)
    base = test.plan(ruleset, house_rules, settings) if other else test.plan(ruleset, is_unchanged=True)
    first, second = title_of(base.game, settings if other else None), title_of(changed.game, settings)
    if other and first == second:
        first, second = f"{first} ({ruleset})", f"{second} ({other})"
    test.run(partial(compare, base, changed), partial(describe, first, second), plans=2)
