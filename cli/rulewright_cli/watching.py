"""Runs a check again whenever a file of a ruleset is saved."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import typer

from rulewright.source.pictures import MEDIA_TYPES
from rulewright.source.workbooks import WORKBOOK_SUFFIXES
from rulewright_cli import output, progress, streams

_WATCHED_SUFFIXES = (".yaml", ".yml", ".csv", ".tsv", ".txt", *WORKBOOK_SUFFIXES, *MEDIA_TYPES)
_POLL_SECONDS = 0.3


def stamps_in(folders: set[Path]) -> dict[str, tuple[int, int]]:
    """The time and size of each file that a ruleset in those folders might read."""
    stamps: dict[str, tuple[int, int]] = {}
    for folder in folders:
        for root, inner, names in os.walk(folder):
            # A lone file may lie in a home folder, which is too much to walk three times a second.
            deep = len(Path(root).relative_to(folder).parts) >= 3 or len(stamps) > 1000
            inner[:] = [] if deep else [name for name in inner if not name.startswith(".")]
            stamps |= stamps_of(os.path.join(root, name) for name in names if name.lower().endswith(_WATCHED_SUFFIXES))
    return stamps


def stamps_of(paths: Iterable[str]) -> dict[str, tuple[int, int]]:
    stamps = {}
    for path in paths:
        with suppress(OSError):  # an editor is in the middle of saving it
            status = os.stat(path)
            stamps[path] = status.st_mtime_ns, status.st_size
    return stamps


def folders_of(rulesets: Sequence[str], house_rules: Sequence[str], decks: Sequence[str]) -> set[Path]:
    """Where the files are, as far as that can be told while they have mistakes in them."""
    from rulewright.problems import Problems, RulesetError
    from rulewright.source import assemble

    paths = [Path(name) for name in (*rulesets, *house_rules, *decks) if os.path.exists(name)]
    for ruleset in rulesets:
        try:
            paths += (layer.path for layer in assemble(ruleset, Problems(), house_rules).layers if layer.path)
        except RulesetError as error:
            paths += (Path(problem.file) for problem in error.problems if os.path.isfile(problem.file))
    return {path if path.is_dir() else path.parent for path in paths}


def watch_files(check: Callable[[], int], folders: Callable[[], set[Path]]) -> None:
    """Until Ctrl-C, which is the way to stop and so no failure."""
    watched: set[Path] = set()
    try:
        while True:
            watched |= folders()
            stamps = stamps_in(watched)
            if output.has_colour(sys.stdout):
                output.say(output.Styled("\x1b[2J\x1b[H"))  # clears the screen
            status = check()
            if not watched or streams.is_output_lost():
                raise typer.Exit(status)
            output.tell("Watching for changes. Press Ctrl-C to stop.")
            with progress.hidden():
                while stamps_in(watched) == stamps:
                    time.sleep(_POLL_SECONDS)
    except KeyboardInterrupt:
        raise typer.Exit from None
