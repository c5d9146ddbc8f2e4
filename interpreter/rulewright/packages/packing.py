"""Makes a package of a ruleset that passes its checks and its scenarios."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rulewright.packages.gathering import gather
from rulewright.packages.inspection import inspect
from rulewright.problems import Problem, RulesetError, refuse
from rulewright.source import archive, catalog
from rulewright.source.files import write_whole
from rulewright.source.formats import FORMAT, this_release
from rulewright.source.stack import Given, locate
from rulewright.source.wanted import wanted_under


@dataclass(frozen=True)
class Packed:
    id: str
    version: str
    path: Path
    files: Sequence[str]
    scenarios: int
    warnings: Sequence[Problem]
    has_licence: bool


def pack(ruleset: Given, out: Given | None = None) -> Packed:
    """Writes `out`, which is `ID-VERSION.zip` by default. Raises RulesetError, and then writes nothing."""
    main = locate(ruleset)
    inspection = inspect(main, playouts=True)
    if inspection.failures:
        raise RulesetError(inspection.failures)
    top, files = catalog.header(main), gather(main)
    assert top
    id_, version = top.text("id"), top.text("version")
    facts = {
        "release": this_release(),
        "id": id_,
        "name": top.text("name", id_),
        "version": version,
        "format": FORMAT,
        "licence": top.text("licence") or None,
        "extends": [f"{wanted.name} {wanted.versions}".strip() for wanted in wanted_under(top, "extends")],
    }
    path = _destination(out, usual=f"{id_}-{version}.zip")
    data = archive.package_bytes(archive.Package(facts, files))
    archive.check_size(str(path), len(files) + 1, len(data))
    write_whole(path, data, replace=True)
    return Packed(id_, version, path, sorted(files), inspection.passed, inspection.warnings, bool(facts["licence"]))


def _destination(out: Given | None, usual: str) -> Path:
    """Only an earlier package, or an empty file, is written over."""
    path = Path(usual if out is None else out)
    path = path / usual if path.is_dir() else path
    if path.suffix.lower() in catalog.SUFFIXES:
        refuse("bad-setting", f"`{path}` would be taken for a YAML file.", f"Give a name such as `{usual}`.")
    if path.exists() and not (path.is_file() and (not path.stat().st_size or archive.has_manifest(path))):
        refuse("bad-setting", f"`{path}` is there already, and is not a package.", "Give `--out` another name.")
    return path
