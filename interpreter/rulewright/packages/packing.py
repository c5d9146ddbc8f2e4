"""Makes a package of a ruleset that passes its checks and its scenarios."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rulewright.packages.gathering import gather
from rulewright.packages.inspection import inspect
from rulewright.problems import Problem, RulesetError
from rulewright.source import archive, catalog
from rulewright.source.includes import FORMAT
from rulewright.source.stack import Given, locate, wanted_under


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
    facts = {
        "id": top.text("id"),
        "name": top.text("name", top.text("id")),
        "version": top.text("version"),
        "format": FORMAT,
        "licence": top.text("licence") or None,
        "extends": [f"{wanted.name} {wanted.versions}".strip() for wanted in wanted_under(top, "extends")],
    }
    usual = f"{facts['id']}-{facts['version']}.zip"
    path = Path(usual if out is None else out)
    path = path / usual if path.is_dir() else path
    if path.suffix.lower() in catalog.SUFFIXES or (
        path.is_file() and path.stat().st_size and not archive.is_package(path)
    ):
        archive.refuse("bad-setting", f"`{path}` is not a place for a package.", f"Give a name such as `{usual}`.")
    data = archive.package_bytes(archive.Package(facts, files))
    archive.check_size(str(path), 1, len(data))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    about = sorted(files), inspection.passed, inspection.warnings, bool(facts["licence"])
    return Packed(top.text("id"), top.text("version"), path, *about)
