"""Starts the right front end for a sitting, and says at the end where the game is."""

from __future__ import annotations

import os
import sys

from rulewright.problems import RuleError
from rulewright.records import NotSaved
from rulewright_cli import output
from rulewright_cli.playing.printing import say_result
from rulewright_cli.playing.prompt import Prompt
from rulewright_cli.playing.sitting import Sitting

_NARROWEST = 60


def has_screen(plain: bool) -> bool:
    """Whether a full-screen table can be drawn and answered."""
    has_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    can_draw = has_unicode and os.environ.get("TERM") != "dumb" and output.width() >= _NARROWEST
    return not plain and output.at_terminal() and can_draw


def host(sitting: Sitting, plain: bool, pace: float) -> None:
    if sitting.bench or sitting.trace:
        sitting.match.write({"debug": True})  # a trace tells secrets too
    try:
        if has_screen(plain):
            _at_table(sitting, pace)
        else:
            Prompt(sitting).run()
    except RuleError as fault:
        # A fault in a prompt or in a bot's thinking is not in the record, so only going on meets it again.
        command = _command("replay" if sitting.has_failed_move else "resume", sitting)
        output.tell(f"The game is saved up to this fault. To see it again: {command}")
        if sitting.hides_faults:
            how = "That command shows them." if sitting.has_failed_move else "Add --debug to see them."
            output.tell(f"The values involved are left out here, as they may tell secrets. {how}")
        raise sitting.readable(fault) from None
    except NotSaved:
        output.tell(f"The last move could not be saved, so it was not made. {_how_to_go_on(sitting)}")
        raise
    except KeyboardInterrupt:
        output.tell(f"\nSaved. {_how_to_go_on(sitting)}")
        raise
    if sitting.state.over:
        output.tell(f"To see it again: {_command('replay', sitting)}")
    else:
        output.tell(f"Saved. {_how_to_go_on(sitting)}")


def _at_table(sitting: Sitting, pace: float) -> None:
    from rulewright_cli.table.app import TableApp

    app = TableApp(sitting, pace)
    app.run()
    if app.failure:
        raise app.failure
    if app.return_code:
        output.tell(f"Saved. {_how_to_go_on(sitting)}")
        sys.exit(app.return_code)
    if result := sitting.state.result:
        say_result(result)


def _how_to_go_on(sitting: Sitting) -> str:
    return f"To go on: {_command('resume', sitting)}"


def _command(name: str, sitting: Sitting) -> str:
    return output.command_line(name, str(sitting.path))
