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
from typing import NoReturn

from rulewright import limits
from rulewright.packages.git_messages import explain
from rulewright.problems import refuse, suggest
from rulewright.source.scratch import remove_tree

_MOST_SECONDS = 300
_SECONDS_BETWEEN_LOOKS = 0.1
_LEAST_BYTES = 4096  # what any file or folder takes on a disk, so that the limit bounds their number too
# Set inside a git hook, where they would make the hook's repository pass for this one.
_HOOK_VARIABLES = re.compile(
    "GIT_(DIR|WORK_TREE|INDEX_FILE|(ALTERNATE_)?OBJECT_DIRECTOR(Y|IES)|COMMON_DIR|QUARANTINE_PATH|NAMESPACE)"
)
_SETTINGS = {
    "GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh",  # no transport may run a program
    "GIT_TERMINAL_PROMPT": "0",  # nothing may wait for a password
    "LANGUAGE": "en",  # its words go into our messages. `LC_ALL` would also change how it reads an address
    "LC_MESSAGES": "C",
}
# The user's settings must not change the files, and their hooks are for their own work.
_CONFIG = ("core.autocrlf=false", "core.eol=lf", "core.longpaths=true", f"core.hooksPath={os.devnull}")
# What `git check-ref-format` forbids, and a first sign that `git fetch` would take for an order.
_NO_REF = re.compile(r"^[-+]|[\0-\x20\x7f~^:?*\[\\]|\.\.|@\{")
_COMMIT = re.compile("[0-9a-fA-F]{4,64}")
_HASH_BY_LENGTH = {40: "sha1", 64: "sha256"}
_ALL_HISTORY = "+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"


def check_out(url: str, tag: str | None, scratch: Path, name: str) -> Path:
    """Gives the folder, inside `scratch`, that holds the files. `name` is for messages."""
    if tag and _NO_REF.search(tag):
        refuse("bad-source", f"`{tag}` is not the name of a tag, a branch or a commit.", "Write it like `v1.0.0`.")
    git, revision = _Git(url, scratch, name), tag or "HEAD"
    git.start("sha1")
    # One call nearly always does, and each call over ssh may ask for a passphrase.
    commit = "FETCH_HEAD" if git.fetch_tip(revision) else _fetch_with_care(git, revision)
    git.require("checkout", "--quiet", "--detach", commit, "--")
    return git.clone


def _fetch_with_care(git: "_Git", revision: str) -> str:
    """Gives the commit. It goes by what the repository lists, since git's complaints differ between versions."""
    listed = (line.partition("\t") for line in git.require("ls-remote", "--", git.url).splitlines())
    refs = {ref: id_ for id_, _, ref in listed if len(id_) in _HASH_BY_LENGTH}
    if not refs:
        git.fail("the repository is empty", "Check the address.")
    git.start(_HASH_BY_LENGTH[len(next(iter(refs.values())))])
    meanings = (prefix + revision for prefix in ("", "refs/", "refs/tags/", "refs/heads/"))  # in git's own order
    if ref := next((meaning for meaning in meanings if meaning in refs), None):
        if not git.fetch_tip(ref):  # a plain web server can't leave the history out
            git.require("fetch", "--quiet", "--", git.url, ref)
        return "FETCH_HEAD"
    if _COMMIT.fullmatch(revision):
        is_whole = len(revision) in _HASH_BY_LENGTH
        return "FETCH_HEAD" if is_whole and git.fetch_tip(revision) else _search_history(git, revision)
    names = [found[1] for ref in refs if (found := re.fullmatch(r"refs/(?:heads|tags)/([^^]+)", ref))]
    if revision == "HEAD":
        git.fail("the repository has no default branch", f"Name one with `--tag`: {', '.join(names[:12])}.")
    git.fail(f"the repository has no tag or branch `{revision}`", suggest(revision, names, "Check the tag."))


def _search_history(git: "_Git", start: str) -> str:
    """The commit whose id starts so. No server looks up a short id, and some don't look up a whole one."""
    git.require("fetch", "--quiet", "--", git.url, *_ALL_HISTORY)
    commits = [id_ for id_ in git.require("rev-list", "--all").split() if id_.startswith(start.lower())]
    if not commits:
        git.fail(f"the repository has no commit, tag or branch `{start}`", "Check it, and that it has been pushed.")
    if len(commits) > 1:
        git.fail(f"{len(commits)} commits have an id that starts with `{start}`", "Give more of the id.")
    return commits[0]


def without_login(text: str) -> str:
    """A login may be a password or a token. The user `git` is neither, and is part of the address."""
    return re.sub(r"(?<=://)(?!git@)[^/\s]*@", "", text)


class _Git:
    """Runs git in one clone. All of its calls share the limits."""

    def __init__(self, url: str, scratch: Path, name: str) -> None:
        program = shutil.which("git")
        if program is None:
            refuse("no-git", "Installing from a repository needs git.", "Install git, or ask for a package instead.")
        self.program, self.url, self.scratch, self.name = program, url, scratch, name
        self.clone = scratch / "clone"
        self.output, self.log = scratch / "git.out", scratch / "git.log"
        self.environment = {key: value for key, value in os.environ.items() if not _HOOK_VARIABLES.fullmatch(key)}
        self.environment |= _SETTINGS
        self.deadline = time.monotonic() + _MOST_SECONDS
        # Over HTTP a helper does the fetching and would outlive git, so they are stopped as a group.
        # A group of its own has no terminal, which ssh needs to ask for a passphrase.
        self.is_group = sys.platform != "win32" and url.lower().startswith("http")

    def start(self, hash_: str) -> None:
        """With an empty clone, which must use the same hash as the repository does."""
        remove_tree(self.clone)
        self.clone.mkdir()
        self.environment["GIT_DEFAULT_HASH"] = hash_  # an old git passes over this, where it would refuse an option
        self.require("init", "--quiet", "--template=")

    def fetch_tip(self, revision: str) -> bool:
        return self.run("fetch", "--quiet", "--depth", "1", "--", self.url, revision)

    def require(self, *arguments: str) -> str:
        """What git prints, or a refusal that gives its complaint."""
        if not self.run(*arguments):
            self.fail(*explain(without_login(self.log.read_text(encoding="utf-8", errors="replace"))))
        return self.output.read_text(encoding="utf-8", errors="replace")

    def fail(self, reason: str, hint: str) -> NoReturn:
        refuse("fetch-failed", f"`{self.name}` couldn't be fetched: {reason}.", hint)

    def run(self, *arguments: str) -> bool:
        """Whether it worked."""
        with self.output.open("wb") as output, self.log.open("wb") as log:
            process = subprocess.Popen(
                [self.program, *(word for setting in _CONFIG for word in ("-c", setting)), *arguments],
                cwd=self.clone,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=log,
                start_new_session=self.is_group,
            )
        try:
            self.watch(process)
        finally:
            if process.poll() is None:
                self.stop(process)
        return process.returncode == 0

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
