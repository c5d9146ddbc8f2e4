"""Starts the right front end for a session, and says at the end where the game is."""

from __future__ import annotations

import os
import sys

from rulewright.problems import RuleError
from rulewright.records import NotSaved
from rulewright.session import HotSeat, Session
from rulewright_cli import output, progress
from rulewright_cli.playing.printing import say_result
from rulewright_cli.playing.prompt import Prompt

_NARROWEST = 60


def has_screen(plain: bool) -> bool:
    """Whether a full-screen table can be drawn and answered."""
    has_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    can_draw = has_unicode and os.environ.get("TERM") != "dumb" and output.width() >= _NARROWEST
    return not plain and output.at_terminal() and can_draw


def run_front_end(session: Session, plain: bool, pace: float) -> None:
    hot_seat = HotSeat(session, keeps_time=output.at_terminal())
    try:
        with progress.hidden():
            if has_screen(plain):
                _at_table(hot_seat, pace)
            else:
                Prompt(hot_seat).run()
    except RuleError as fault:
        # A fault in a prompt or in a bot's thinking is not in the record, so only going on meets it again.
        command = _command("replay" if session.has_failed_move else "resume", session)
        output.tell(f"The game is saved up to this fault. To see it again: {command}")
        if hot_seat.hides_faults:
            how = "That command shows them." if session.has_failed_move else "Add --debug to see them."
            output.tell(f"The values involved are left out here, as they may tell secrets. {how}")
        raise hot_seat.readable(fault) from None
    except NotSaved:
        output.tell(f"The last move could not be saved, so it was not made. {_how_to_go_on(session)}")
        raise
    except KeyboardInterrupt:
        output.tell(f"\nSaved. {_how_to_go_on(session)}")
        raise
    if session.state.over:
        output.tell(f"To see it again: {_command('replay', session)}")
    else:
        output.tell(f"Saved. {_how_to_go_on(session)}")


def _at_table(hot_seat: HotSeat, pace: float) -> None:
    from rulewright_cli.table.app import TableApp

    session, app = hot_seat.session, TableApp(hot_seat, pace)
    app.run()
    if app.failure:
        raise app.failure
    if app.return_code:
        output.tell(f"Saved. {_how_to_go_on(session)}")
        sys.exit(app.return_code)
    if result := session.state.result:
        say_result(result)


def _how_to_go_on(session: Session) -> str:
    return f"To go on: {_command('resume', session)}"


def _command(name: str, session: Session) -> str:
    return output.command_line(name, str(session.path))
