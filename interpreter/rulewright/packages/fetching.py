"""Gets a ruleset's files from a folder, a package, a git repository or a web address. Nothing of it is run."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, unquote, urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener, url2pathname

from rulewright.packages.gathering import gather
from rulewright.problems import Problem, RulesetError, suggest
from rulewright.source import archive, catalog
from rulewright.source.archive import Package, refuse
from rulewright.source.files import entries, is_inside

_SILENCE_SECONDS = 30
_GIT_SECONDS = 300
_URL = re.compile(r"[a-z][a-z0-9+]+://|[\w.-]+@[\w.-]+:", re.IGNORECASE)
# After the host: the repository's path, then `@tag`.
_GIT_URL = re.compile(r"(?P<url>(?:\w+://[^/]*|[\w.-]+@[\w.-]+:)[^@]*)(?:@(?P<tag>.*))?")
_LOGIN = re.compile(r"(?<=://)[^/\s]*@")


@dataclass(frozen=True)
class Fetched:
    package: Package  # with no facts, unless it was packed
    source: str  # where it came from, fit to be shown and kept


def fetch(source: str, scratch: Path, tag: str | None = None, subfolder: str | None = None) -> Fetched:
    """`scratch` is an empty folder to work in."""
    address, _, fragment = source.partition("#")
    is_url = bool(_URL.match(source))
    is_git = re.match(r"git\+|git://|ssh://|[\w.-]+@", source) or re.search(r"\.git/?(@|$)", address)
    if is_url and (is_git or tag or subfolder or (fragment and source.startswith("file:"))):
        parts = _GIT_URL.fullmatch(address.removeprefix("git+"))
        if not parts:
            refuse("bad-source", f"`{_public(source)}` is not an address.", "Write it like `git+https://HOST/PATH`.")
        inner = unquote(re.sub("^(subdirectory|subfolder)=", "", fragment))
        return _from_git(parts["url"], tag or parts["tag"], subfolder or inner, scratch)
    if re.match("https?://", source, re.IGNORECASE):
        return _from_web(address, scratch)
    if is_url and not source.startswith("file://"):
        hint = "Give a folder, a package, or an address that starts with `https://` or `git+`."
        refuse("bad-source", f"`{_public(source)}` is not an address that can be installed from.", hint)
    path = Path(url2pathname(re.sub("^file://(localhost)?", "", address)) if is_url else source)
    if tag or (os.path.isfile(path / "HEAD") and os.path.isdir(path / "objects")):
        return _from_git(os.path.abspath(path), tag, subfolder or "", scratch)
    if archive.is_package(path):
        return Fetched(archive.read_package(source, archive.read_limited(path)), os.path.abspath(path))
    if not source or not os.path.exists(path):
        hint = suggest(source, map(str, entries(path.parent)), "Give a folder, a package, or a git or web address.")
        refuse("not-found", f"There is no file or folder called `{source}`.", hint)
    files = gather(_main_in(path, subfolder or "", source))
    return Fetched(Package({}, files), os.path.abspath(path / (subfolder or "")))


@contextmanager
def named_as(folder: Path, name: str) -> Iterator[None]:
    """Problems in a scratch folder are told of by the name that the user knows."""
    try:
        yield
    except RulesetError as error:
        raise RulesetError([renamed(problem, folder, name) for problem in error.problems]) from None


def renamed(problem: Problem, folder: Path, name: str) -> Problem:
    file = replace(problem.span.file, name=problem.file.replace(str(folder), name))
    return replace(problem, span=problem.span._replace(file=file), message=problem.message.replace(str(folder), name))


def _public(text: str) -> str:
    """Without a login, which may be a password or a token."""
    return _LOGIN.sub("", text)


def _main_in(root: Path, subfolder: str, name: str) -> Path:
    inner = subfolder.replace("\\", "/").strip("/")
    if re.match(".:", inner) or not is_inside(root / inner, root):
        refuse("outside-folder", f"`{subfolder}` leads outside `{name}`.", "Name a folder inside it.")
    if main := catalog.main_file(root / inner):
        return main
    mains = sorted(main for depth in range(1, 4) for main in root.glob("*/" * depth + "rules.y*ml"))
    others = [main.parent.relative_to(root).as_posix() for main in mains[:12]]
    hint = f"Name its folder with `--subfolder`: {', '.join(others)}." if others else "Check that it is a ruleset."
    refuse("no-rules", f"There is no `rules.yaml` in `{name}`{f', under `{inner}`' * bool(inner)}.", hint)


def _from_git(url: str, tag: str | None, subfolder: str, scratch: Path) -> Fetched:
    name = _public(url) + (f"@{tag}" if tag else "")
    git = shutil.which("git")
    if git is None:
        refuse("no-git", "Installing from a repository needs git.", "Install git, or ask for a package instead.")
    if tag and not re.fullmatch(r"\w[\w./+-]*", tag):
        refuse("bad-source", f"`{tag}` is not the name of a tag, a branch or a commit.", "Write it like `v1.0.0`.")
    clone = scratch / "clone"
    clone.mkdir()
    # A hook's own repository must not be mistaken for this one, and no transport may run a program.
    local = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")
    environment = {key: value for key, value in os.environ.items() if key not in local}
    environment |= {"GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh", "GIT_TERMINAL_PROMPT": "0"}

    def run(*arguments: str) -> str:
        """What git complains of, or nothing."""
        command = [git, "-c", "core.autocrlf=false", *arguments]
        try:
            done = subprocess.run(
                command, cwd=clone, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=_GIT_SECONDS
            )
        except subprocess.TimeoutExpired:
            refuse("fetch-failed", f"`{name}` took more than {_GIT_SECONDS} seconds to fetch.", "Try again later.")
        said = done.stderr.decode("utf-8", "replace").strip().split("\n")[0].removeprefix("fatal: ")
        return _public(said or "git failed") if done.returncode else ""

    wanted = "--", url, tag or "HEAD"
    complaint = run("init", "--quiet", "--template=") or run("fetch", "--quiet", "--depth", "1", *wanted)
    if "shallow" in complaint:  # a plain web server can't leave the history out
        complaint = run("fetch", "--quiet", *wanted)
    if complaint := complaint or run("checkout", "--quiet", "FETCH_HEAD"):
        refuse(
            "fetch-failed", f"`{name}` couldn't be fetched: {complaint.rstrip('.')}.", "Check the address and the tag."
        )
    with named_as(clone, name):
        files = gather(_main_in(clone, subfolder, name))
    return Fetched(Package({}, files), name + (f"#{subfolder}" if subfolder else ""))


class _Redirects(HTTPRedirectHandler):
    def redirect_request(self, req: Request, fp: Any, code: int, msg: str, headers: Any, newurl: str) -> Request | None:
        if urlsplit(newurl).scheme not in ("https", req.type):
            fp.close()
            raise ValueError("it redirects to an address that is less safe")
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def _from_web(url: str, scratch: Path) -> Fetched:
    name = _public(url).partition("?")[0]  # a signed address keeps its secret in the query
    data = _download(url, name)
    if name.lower().endswith(catalog.SUFFIXES):
        main = scratch / "download" / "rules.yaml"
        archive.write_files(main.parent, {main.name: data})
        with named_as(main, name):
            return Fetched(Package({}, gather(main)), name)
    if not data.startswith(b"PK"):
        hint = "Link to the file itself, not to a page about it. For a git repository, put `git+` in front."
        refuse("bad-package", f"`{name}` is not a package.", hint)
    return Fetched(archive.read_package(name, data), name)


def _download(url: str, name: str) -> bytes:
    if _LOGIN.search(url):
        refuse("bad-source", f"`{name}` was given with a login.", "Download the file, and install that.")
    try:
        request = Request(quote(url, safe="%/:?=&+@,;[]!$'()*"), headers={"User-Agent": "rulewright"})
        with build_opener(_Redirects).open(request, timeout=_SILENCE_SECONDS) as response:
            length = response.headers.get("Content-Length", "")
            promised = int(length) if length.isdecimal() else 0
            archive.check_size(name, 1, promised)
            data: bytes = response.read(archive.MOST_BYTES + 1)
    except HTTPError as error:
        error.close()
        reason = (
            "it redirects without end" if 300 <= error.code < 400 else f"the server said {error.code} {error.reason}"
        )
    except HTTPException as error:
        reason = "the download was cut off" if "Incomplete" in type(error).__name__ else str(error) or "no answer"
    except (OSError, ValueError) as error:
        cause = getattr(error, "reason", error)
        reason = getattr(cause, "strerror", None) or str(cause)
    else:
        archive.check_size(name, 1, len(data))
        if len(data) >= promised:
            return data
        reason = f"the download was cut off after {len(data):,} of {promised:,} bytes"
    refuse("fetch-failed", f"`{name}` couldn't be fetched: {reason}.", "Check the address, and try again.")
