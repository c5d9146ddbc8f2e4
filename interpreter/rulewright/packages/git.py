"""Checks out one commit of a repository, within limits on time and room."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from rulewright import limits
from rulewright.problems import refuse

_MOST_SECONDS = 300
_SECONDS_BETWEEN_LOOKS = 0.1
_LEAST_BYTES = 4096  # what any file or folder takes on a disk, so that the limit bounds their number too
# Set inside a git hook, where they would make the hook's repository pass for this one.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")
# No transport may run a program, and nothing may wait for a password.
_SETTINGS = {"GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh", "GIT_TERMINAL_PROMPT": "0"}


def check_out(url: str, tag: str | None, scratch: Path, name: str) -> Path:
    """Gives the folder, inside `scratch`, that holds the files. `name` is for messages."""
    if tag and not re.fullmatch(r"\w[\w./+-]*", tag):
        refuse("bad-source", f"`{tag}` is not the name of a tag, a branch or a commit.", "Write it like `v1.0.0`.")
    git = _Git(url, scratch, name)
    wanted = "--", url, tag or "HEAD"
    complaint = git.run("init", "--quiet", "--template=") or git.run("fetch", "--quiet", "--depth", "1", *wanted)
    if "shallow" in complaint:  # a plain web server can't leave the history out
        complaint = git.run("fetch", "--quiet", *wanted)
    if complaint := complaint or git.run("checkout", "--quiet", "FETCH_HEAD"):
        message = f"`{name}` couldn't be fetched: {without_login(complaint).rstrip('.')}."
        refuse("fetch-failed", message, "Check the address and the tag.")
    return git.clone


def without_login(text: str) -> str:
    """A login may be a password or a token. The user `git` is neither, and is part of the address."""
    return re.sub(r"(?<=://)(?!git@)[^/\s]*@", "", text)


class _Git:
    def __init__(self, url: str, scratch: Path, name: str) -> None:
        program = shutil.which("git")
        if program is None:
            refuse("no-git", "Installing from a repository needs git.", "Install git, or ask for a package instead.")
        self.program, self.scratch, self.name = program, scratch, name
        self.clone = scratch / "clone"
        self.clone.mkdir()
        self.deadline = time.monotonic() + _MOST_SECONDS
        # Over HTTP a helper does the fetching and would outlive git, so they are stopped as a group.
        # A group of its own has no terminal, which ssh needs to ask for a passphrase.
        self.is_group = sys.platform != "win32" and url.lower().startswith("http")

    def run(self, *arguments: str) -> str:
        """What git complains of, or nothing."""
        log = self.scratch / "git.log"
        with log.open("wb") as stream:
            process = subprocess.Popen(
                [self.program, "-c", "core.autocrlf=false", *arguments],
                cwd=self.clone,
                env={key: value for key, value in os.environ.items() if key not in _HOOK_VARIABLES} | _SETTINGS,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=stream,
                start_new_session=self.is_group,
            )
        try:
            self.watch(process)
        finally:
            if process.poll() is None:
                self.stop(process)
        if process.returncode == 0:
            return ""
        said = log.read_text(encoding="utf-8", errors="replace").strip().partition("\n")[0]
        return said.removeprefix("fatal: ") or "git failed"

    def watch(self, process: subprocess.Popen[bytes]) -> None:
        """Waits for the end. Git has no limit of its own on what it writes."""
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_BETWEEN_LOOKS)
            if _room_taken(self.scratch) > limits.REPOSITORY_BYTES:
                message = f"`{self.name}` is larger than the limit of {limits.REPOSITORY_BYTES:,} bytes."
                refuse("too-large", message, "If you trust it, clone it yourself and install the ruleset's folder.")
            if time.monotonic() > self.deadline:
                message = f"`{self.name}` took more than {_MOST_SECONDS} seconds to fetch."
                refuse("fetch-failed", message, "Try again later.")

    def stop(self, process: subprocess.Popen[bytes]) -> None:
        if sys.platform != "win32" and self.is_group:
            os.killpg(process.pid, signal.SIGKILL)
        else:
            process.kill()
        process.wait()


def _room_taken(folder: Path) -> int:
    total = 0
    for parent, folders, files in os.walk(folder):
        for name in (*folders, *files):
            with suppress(OSError):  # git renames and deletes files as it goes
                total += max(os.lstat(os.path.join(parent, name)).st_size, _LEAST_BYTES)
    return total
