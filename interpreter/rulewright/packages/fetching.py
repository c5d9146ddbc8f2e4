"""Gets a ruleset's files from a folder, a package, a git repository or a web address. Nothing of it is run."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote
from urllib.request import url2pathname

from rulewright.packages.gathering import gather
from rulewright.packages.git import check_out, without_login
from rulewright.packages.renaming import named_as
from rulewright.packages.web import download
from rulewright.problems import refuse, suggest
from rulewright.source import archive, catalog
from rulewright.source.archive import Package
from rulewright.source.files import entries, is_inside

_URL = re.compile(r"[a-z][a-z0-9+]+://|[\w.-]+@[\w.-]+:", re.IGNORECASE)
# After the host: the repository's path, then `@tag`.
_GIT_URL = re.compile(r"(?P<url>(?:\w+://[^/]*|[\w.-]+@[\w.-]+:)[^@]*)(?:@(?P<tag>.*))?")


@dataclass(frozen=True)
class Fetched:
    package: Package  # with no facts, unless it was packed
    source: str  # where it came from, as `install` takes it but with no password


def fetch(source: str, scratch: Path, tag: str | None = None, subfolder: str | None = None) -> Fetched:
    """`scratch` is an empty folder to work in."""
    if not _URL.match(source):
        return _from_disk(source, tag, subfolder or "", scratch)
    address, _, fragment = source.partition("#")
    is_git = re.match(r"git\+|git://|ssh://|[\w.-]+@", source) or re.search(r"\.git/?(@|$)", address)
    if is_git or tag or subfolder or (fragment and source.startswith("file:")):
        if parts := _GIT_URL.fullmatch(address.removeprefix("git+")):
            inner = unquote(fragment.removeprefix("subdirectory="))  # as pip writes it
            return _from_git(parts["url"], tag or parts["tag"], subfolder or inner, scratch)
    elif re.match("https?://", source, re.IGNORECASE):
        return _from_web(address, scratch)
    elif source.startswith("file://"):
        return _from_disk(url2pathname(re.sub("^file://(localhost)?", "", address)), None, "", scratch)
    hint = "Give a folder, a package, or an address that starts with `https://` or `git+https://`."
    refuse("bad-source", f"`{without_login(source)}` is not an address that can be installed from.", hint)


def _from_disk(name: str, tag: str | None, subfolder: str, scratch: Path) -> Fetched:
    path = Path(name)
    if not os.path.exists(name):
        hint = suggest(name, map(str, entries(path.parent)), "Give a folder, a package, or a git or web address.")
        refuse("not-found", f"There is no file or folder called `{name}`.", hint)
    if os.path.isfile(path) and (tag or subfolder):
        refuse("bad-source", f"`{name}` is a file, so it has no tags or folders.", "Give it alone.")
    is_bare_repository = os.path.isfile(path / "HEAD") and os.path.isdir(path / "objects")
    if tag or is_bare_repository:
        return _from_git(Path(os.path.abspath(path)).as_uri(), tag, subfolder, scratch)
    if archive.is_package(path):
        package = archive.read_package(name, archive.read_limited(path))
    else:
        package = Package({}, gather(_main_in(path, subfolder, name)))
    return Fetched(package, os.path.abspath(path / subfolder))


def _main_in(root: Path, subfolder: str, name: str) -> Path:
    inner = subfolder.replace("\\", "/").strip("/")
    if re.match(".:", inner) or not is_inside(root / inner, root):
        refuse("outside-folder", f"`{subfolder}` leads outside `{name}`.", "Name a folder inside it.")
    if main := catalog.main_file(root / inner):
        return main
    mains = sorted(main for depth in range(1, 4) for main in root.glob("*/" * depth + "rules.y*ml"))
    others = [main.parent.relative_to(root).as_posix() for main in mains[:12]]
    hint = f"Name its folder with `--subfolder`: {', '.join(others)}." if others else "Check that it is a ruleset."
    where = f"`{name}`, under `{inner}`" if inner else f"`{name}`"
    refuse("no-rules", f"There is no `rules.yaml` in {where}.", hint)


def _from_git(url: str, tag: str | None, subfolder: str, scratch: Path) -> Fetched:
    name = ("git+" if "://" in url else "") + without_login(url) + (f"@{tag}" if tag else "")
    clone = check_out(url, tag, scratch, name)
    with named_as({clone: name}):
        files = gather(_main_in(clone, subfolder, name))
    return Fetched(Package({}, files), name + (f"#{subfolder}" if subfolder else ""))


def _from_web(url: str, scratch: Path) -> Fetched:
    name = without_login(url).partition("?")[0]  # a signed address keeps its secret in the query
    if without_login(url) != url:
        refuse("bad-source", f"`{name}` was given with a login.", "Download the file, and install that.")
    data = download(url, name)
    if name.lower().endswith(catalog.SUFFIXES):
        main = scratch / "download" / "rules.yaml"
        archive.write_files(main.parent, {main.name: data})
        with named_as({main: name}):
            return Fetched(Package({}, gather(main)), name)
    if not data.startswith(b"PK"):
        hint = "Link to the file itself, not to a page about it. For a git repository, put `git+` in front."
        refuse("bad-package", f"`{name}` is not a package.", hint)
    return Fetched(archive.read_package(name, data), name)
