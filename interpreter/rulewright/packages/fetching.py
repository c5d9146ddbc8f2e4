"""Gets a ruleset's files from a folder, a package, a git repository or a web address. Nothing of it is run."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from rulewright.packages.gathering import gather
from rulewright.packages.git import check_out, without_login
from rulewright.packages.web import download
from rulewright.problems import Problems, refuse, suggest
from rulewright.source import archive, catalog
from rulewright.source.archive import Package
from rulewright.source.files import decode, entries, is_inside
from rulewright.source.renaming import named_as

_URL = re.compile(r"[a-z][a-z0-9+]+://|[\w.-]+@[\w.-]+:", re.IGNORECASE)
# After the host: the repository's path, then `@tag`. An `@` is part of the path if it starts a name, or if the path
# goes on to end in `.git`.
_GIT_URL = re.compile(
    r"(?P<url>(?:\w+://[^/]*|[\w.-]+@[\w.-]+:)(?:[^@]*?(?:@.*?/.*?)??\.git/?|(?:[^@]|(?<=/)@)*))(?:@(?P<tag>.*))?"
)
_MARKUP = re.compile(r"\s*<[a-z!?]", re.IGNORECASE)
_FORMAT_KEY = re.compile(r"""(^|[{,])[ \t]*["']?format["']?[ \t]*:""", re.MULTILINE)
_LINK_TO_FILE = "Link to the file itself, not to a page about it. For a git repository, put `git+` in front."


@dataclass(frozen=True)
class Fetched:
    """The files of a ruleset, in memory."""

    package: Package  # with no facts, unless it was packed
    source: str  # where it came from, as `install` takes it but with no password
    is_lone_file: bool = False  # a download that is one YAML file, whatever its address ends in


def fetch(source: str, scratch: Path, tag: str | None = None, subfolder: str | None = None) -> Fetched:
    """`scratch` is an empty folder to work in."""
    if not _URL.match(source):
        return _from_disk(source, tag, subfolder or "", scratch)
    address, _, fragment = source.partition("#")
    is_git = re.match(r"git\+|git://|ssh://|[\w.-]+@", source) or re.search(r"\.git/?(@|$)", address)
    if is_git or tag or subfolder or (fragment and source.startswith("file:")):
        if parts := _GIT_URL.fullmatch(address.removeprefix("git+")):
            inner = unquote(fragment.removeprefix("subdirectory="))  # as pip writes it
            return _from_git(parts["url"], tag or unquote(parts["tag"] or ""), subfolder or inner, scratch)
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
    name = ("git+" if "://" in url else "") + without_login(url) + (f"@{_escaped(tag)}" if tag else "")
    clone = check_out(url, tag, scratch, name)
    with named_as({clone: name}):
        files = gather(_main_in(clone, subfolder, name))
    return Fetched(Package({}, files), name + (f"#{_escaped(subfolder)}" if subfolder else ""))


def _escaped(part: str) -> str:
    """So that the address which `list` shows is read back the same."""
    return part.replace("%", "%25").replace("#", "%23")


def _from_web(url: str, scratch: Path) -> Fetched:
    name = without_login(url).partition("?")[0]  # a signed address keeps its secret in the query
    if without_login(url) != url:
        refuse("bad-source", f"`{name}` was given with a login.", "Download the file, and install that.")
    got = download(url, name)
    # What it holds says what it is. An address may be a short link, and may end in `.yaml` though it is a page.
    if archive.starts_as_package(got.data):
        return Fetched(archive.read_package(name, got.data), name)
    file = decode(name, got.data, Problems())
    text = file.text if file else ""
    if _MARKUP.match(text):
        refuse("bad-package", f"`{name}` is a web page, not a package or a YAML file.", _LINK_TO_FILE)
    is_named_yaml = any(urlsplit(one).path.lower().endswith(catalog.SUFFIXES) for one in (url, got.url))
    if not (is_named_yaml or _FORMAT_KEY.search(text)):
        refuse("bad-package", f"`{name}` is not a package, or a ruleset in YAML.", _LINK_TO_FILE)
    main = scratch / "download" / "rules.yaml"
    archive.write_files(main.parent, {main.name: got.data})
    with named_as({main: name}):
        return Fetched(Package({}, gather(main)), name, is_lone_file=True)
