"""Starts the right front end for a sitting, and says at the end where the game is."""

from __future__ import annotations

import os
import shlex
import sys

from rulewright.problems import RuleError
from rulewright.records import NotSaved
from rulewright_cli import output
from rulewright_cli.playing.prompt import Prompt
from rulewright_cli.playing.sitting import Sitting


def has_screen(plain: bool) -> bool:
    """Whether a full-screen table can be drawn and answered."""
    at_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    has_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    return not plain and at_terminal and has_unicode and os.environ.get("TERM") != "dumb" and output.width() >= 60


def host(sitting: Sitting, plain: bool, pace: float) -> None:
    if sitting.bench or sitting.trace:
        sitting.match.write({"debug": True})  # a trace tells secrets too
    try:
        if has_screen(plain):
            _at_table(sitting, pace)
        else:
            Prompt(sitting).run()
    except RuleError:
        output.tell(f"The game is saved up to this fault. `rulewright replay {_quoted(sitting)}` shows it again.")
        raise
    except NotSaved:
        output.tell(f"The last move could not be saved, so it was not made. {_how_to_go_on(sitting)}")
        raise
    except KeyboardInterrupt:
        output.tell(f"\nSaved. {_how_to_go_on(sitting)}")
        raise
    if sitting.state.over:
        output.tell(f"To see it again: rulewright replay {_quoted(sitting)}")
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
    if sitting.state.over:
        output.say(str(sitting.state.result))


def _how_to_go_on(sitting: Sitting) -> str:
    return f"To go on: rulewright resume {_quoted(sitting)}"


def _quoted(sitting: Sitting) -> str:
    path = str(sitting.path)
    return f'"{path}"' if os.name == "nt" else shlex.quote(path)
