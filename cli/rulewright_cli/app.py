"""The `rulewright` command: its list of commands, and how each kind of failure ends one."""

import atexit
import gc
import os
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Annotated, Any

import typer

from rulewright.problems import IllegalMove, RuleError, RulesetError
from rulewright_cli import output
from rulewright_cli.problems import show_fault, show_problems, tally

HAS_ERRORS = 1
WRONG_USAGE = 2
INTERRUPTED = 130

# In the order of `--help`. Each is the function `run` in the module of its name under `commands`.
COMMANDS = """
    list play resume replay new validate test simulate compare sweep rules cards show diff pack install uninstall schema
"""

# Without Rich's markup, help starts faster and brackets in a message stay brackets.
app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _say_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        output.say(f"rulewright {version('rulewright')}")
        raise typer.Exit


@app.callback()
def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_say_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Write, test and play tabletop games as data."""


def _guarded(command: Callable[..., None]) -> Callable[..., None]:
    """Turns whatever a user can cause into a message and an exit status."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        try:
            command(**arguments)
        except BrokenPipeError:
            # The reader has what it wanted. Python flushes once more as it exits, and that must go somewhere.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except KeyboardInterrupt:
            output.tell("\nStopped.")
            raise typer.Exit(INTERRUPTED) from None
        except (RulesetError, RuleError) as error:
            raise typer.Exit(_report(error, as_json=arguments.get("as_json", False))) from None
        except (IllegalMove, OSError) as error:
            reason = str(error)
            if isinstance(error, OSError) and error.filename:
                reason = f"`{error.filename}`: {error.strerror}."
            output.tell(output.styled("error", "red", bold=True), f": {reason}")
            raise typer.Exit(HAS_ERRORS) from None

    return run


def _report(error: RulesetError | RuleError, as_json: bool) -> int:
    problems = [error.problem] if isinstance(error, RuleError) else error.problems
    if as_json:
        output.say_json({"ok": False, "problems": [problem.as_json() for problem in problems]})
    elif isinstance(error, RuleError):
        show_fault(error)
    else:
        show_problems(problems)
        output.tell(f"Found {tally(problems)}.")
    return WRONG_USAGE if any(problem.code == "bad-setting" for problem in problems) else HAS_ERRORS


for _name in COMMANDS.split():
    _module = import_module(f"rulewright_cli.commands.{'listing' if _name == 'list' else _name}")
    app.command(_name)(_guarded(_module.run))


def main() -> None:
    atexit.register(gc.freeze)  # so that the last collection has nothing to look at
    output.prepare_streams()
    app(prog_name="rulewright")
