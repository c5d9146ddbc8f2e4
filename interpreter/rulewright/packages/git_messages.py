"""Picks the cause of a failure out of all that git, and the ssh under it, wrote."""

import re

_MOST_LINES = 3
_LONGEST_LINE = 300
# Warnings and advice, ssh's banners and traces, and what git adds to every failure over ssh.
_BESIDE_THE_POINT = re.compile(
    r"warning:|hint:|debug\d|\*\*|@|\d\d:\d\d:\d\d"
    r"|could not read from remote repository|please make sure you have|and the repository exists",
    re.IGNORECASE,
)
_HINTS = {
    "host key verification failed": "Connect to the host once with `ssh`, and check its key.",
    r"permission denied( \(|, please)": "Check that the host knows your ssh key, or use an `https://` address.",
    "could not read (username|password)|authentication failed": (
        "It is private, or is not there. Check the address, or log in to the host with git first."
    ),
}


def explain(log: str) -> tuple[str, str]:
    """The reason, and a hint. A cause comes after whatever else was said, so the last lines are kept."""
    lines = [re.sub(r"^(fatal|error): ", "", line.strip()).rstrip(".") for line in log.splitlines()]
    lines = [line[:_LONGEST_LINE] for line in dict.fromkeys(lines) if re.search(r"\w", line)]
    causes = [line for line in lines if not _BESIDE_THE_POINT.match(line)] or lines
    reason = "; ".join(causes[-_MOST_LINES:]) or "git failed"
    hints = (hint for words, hint in _HINTS.items() if re.search(words, reason, re.IGNORECASE))
    return reason, next(hints, "Check the address, and that you may read the repository.")
