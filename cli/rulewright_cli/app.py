"""The `rulewright` command: its list of commands, and how each kind of failure ends one."""

import atexit
import gc
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperOption

from rulewright.problems import IllegalMove, RuleError, RulesetError
from rulewright_cli import output, progress, shells, signals, streams
from rulewright_cli.clashes import TypedCommand, typed_command
from rulewright_cli.problems import HAS_ERRORS, INTERRUPTED, exit_status, file_trouble, show_fault, show_problems, tally

# In the order of `--help`. Each is the function `run` in the module of its name under `commands`.
COMMANDS = """
    list serve play resume replay new validate test playtest simulate compare sweep matchups profile
    tune review rules cards show diff pack install uninstall schema lsp
"""
# A program that talks to these reads them in the encoding that it writes in, which is the system's.
_DIALOGUES = ("play", "resume")


class _Command(TyperCommand):
    """Reads arguments alike on every system, and writes them in help as the manual does, with no braces or types."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if self.name not in _DIALOGUES:
            streams.redirect_as_utf8()
        if sys.platform == "win32":
            options = (param for param in self.params if isinstance(param, TyperOption) and not param.is_flag)
            args = shells.expand_paths(args, {name for option in options for name in option.opts})
        words = list(args)  # parsing uses them up
        rest = super().parse_args(ctx, args)
        typed_command.set(TypedCommand(self.name or "", words, ctx.params))
        return rest

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(name for name, _ in self._arguments())]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        options = (param.get_help_record(ctx) for param in self.get_params(ctx) if param.param_type_name == "option")
        for title, rows in (("Arguments", self._arguments()), ("Options", list(filter(None, options)))):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def _arguments(self) -> list[tuple[str, str]]:
        rows = []
        for param in self.params:
            if isinstance(param, TyperArgument):
                default = f"  [default: {param.default}]" if isinstance(param.default, str) else ""
                rows.append((param.metavar or "", f"{param.help}{default}"))
        return rows


def _say_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        output.say(f"rulewright {version('rulewright')}")
        raise typer.Exit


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
            with progress.doing("Working"):
                command(**arguments)
        except KeyboardInterrupt:
            output.tell("\nStopped.")
            raise typer.Exit(INTERRUPTED) from None
        except (RulesetError, RuleError) as error:
            raise typer.Exit(_report(error, as_json=arguments.get("as_json", False))) from None
        except (IllegalMove, OSError) as error:
            output.complain(file_trouble(error) if isinstance(error, OSError) else str(error))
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
    return exit_status(problems)


def _app_with(names: Sequence[str]) -> typer.Typer:
    # Without Rich's markup, help starts faster and brackets in a message stay brackets.
    made = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    made.callback()(_top)
    for name in names:
        module = import_module(f"rulewright_cli.commands.{'listing' if name == 'list' else name}")
        # Left to itself, Typer cuts a summary off at the end of the line.
        summary = (module.run.__doc__ or "").partition("\n\n")[0]
        made.command(name, cls=_Command, short_help=summary)(_guarded(module.run))
    return made


def __getattr__(name: str) -> typer.Typer:
    """`app`, with every command, is made only if it is imported."""
    if name != "app":
        raise AttributeError(name)
    return _app_with(COMMANDS.split())


def main() -> None:
    atexit.register(gc.freeze)  # so that the last collection has nothing to look at
    streams.prepare()
    signals.stop_as_on_ctrl_c()
    # Typer works out every option of every command that it has, so it is given only the one that is asked for.
    names = COMMANDS.split()
    app = _app_with([word for word in sys.argv[1:2] if word in names] or names)
    try:
        # On Windows, Typer would expand variables and wildcards in every word, even one that was in quotes.
        app(prog_name="rulewright", windows_expand_args=False)
    except SystemExit as ending:
        if failure := streams.output_failure():
            output.complain(f"The output could not all be written: {failure.strerror}.")
            sys.exit(ending.code or HAS_ERRORS)
        raise
