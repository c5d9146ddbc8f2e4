"""`rulewright lsp`: the language server."""

import signal
from typing import Annotated

import typer

from rulewright_cli import output, progress


def run(stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = False) -> None:  # some editors always pass it
    """Serve an editor, on standard input and output.

    It shows problems as you type, completes names, and finds and renames them. The editor starts it by itself.
    """
    if output.at_terminal():
        output.tell("This is for an editor to start, and it is now waiting for one. Press Ctrl-C to stop.")
    for request in (signal.SIGINT, signal.SIGTERM):
        signal.signal(request, signal.SIG_DFL)  # it has nothing to save, and a tidy end would wait for more input
    with progress.hidden():
        from rulewright_cli.language_server.server import serve

        serve()
