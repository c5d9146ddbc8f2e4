"""Words on their way to and from the user's shell: commands to paste, and the wildcards that Windows leaves to us."""

import glob
import os
import re
import sys
from collections.abc import Collection, Sequence
from enum import Enum

# These mean themselves in every shell. PowerShell splits a word such as `-a.b`, and zsh looks up one such as `=a`.
_PLAIN = re.compile(r"[\w./][\w./:=+-]*|--?[\w-]*")


class Shell(Enum):
    """A command line with its own way of quoting."""

    POSIX = "sh"
    CMD = "cmd"
    POWERSHELL = "powershell"


def users_shell() -> Shell:
    """The one that started this command."""
    import shellingham  # type: ignore[import-untyped]

    try:
        name, _ = shellingham.detect_shell()
    except (OSError, RuntimeError):
        return Shell.POWERSHELL if sys.platform == "win32" else Shell.POSIX
    return {"cmd": Shell.CMD, "powershell": Shell.POWERSHELL, "pwsh": Shell.POWERSHELL}.get(name, Shell.POSIX)


def command_line(command: str, *words: str, shell: Shell | None = None) -> str:
    """A `rulewright` command to paste into the user's shell. Its argument comes first, and then any options."""
    if words and words[0].startswith("-") and os.path.lexists(words[0]):  # a file that would pass for an option
        words = (f"./{words[0]}", *words[1:])
    if not all(map(_PLAIN.fullmatch, words)):
        shell = shell or users_shell()
        words = tuple(_quoted(word, shell) for word in words)
    return " ".join(["rulewright", command, *words])


def _quoted(word: str, shell: Shell) -> str:
    if _PLAIN.fullmatch(word):
        return word
    if shell is Shell.POSIX:
        # A backslash goes outside the quotes too, as fish reads it inside them.
        return "'" + re.sub(r"['\\]", r"'\\\g<0>'", word) + "'"
    if shell is Shell.POWERSHELL:
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    # cmd expands %NAME% even in quotes, so each % goes outside them, behind a caret.
    return "^%".join(map(_in_double_quotes, word.split("%")))


def _in_double_quotes(text: str) -> str:
    """As a Windows program reads them. A quote is doubled, since cmd would take `\\"` for the end."""
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", text).replace('"', '""')
    return f'"{escaped}"'


def expand_paths(words: Sequence[str], options_with_values: Collection[str]) -> list[str]:
    """What a Windows shell doesn't do: `~` is the home folder, and an argument may hold wildcards.

    An option's value is never a pattern, and variables have been expanded already if that was wanted.
    """
    expanded = []
    is_value = False
    for word in words:
        path = os.path.expanduser(word) if re.match(r"~([/\\]|\Z)", word) else word
        is_pattern = not is_value and not word.startswith("-") and re.search("[*?]", word)
        matches = glob.glob(path.replace("[", "[[]"), recursive=True) if is_pattern else []
        expanded += sorted(matches) or [path]
        is_value = not is_value and word in options_with_values
    return expanded
