"""Makes a package of a ruleset that passes its checks and its scenarios."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rulewright.packages.gathering import gather
from rulewright.packages.inspection import check, inspect
from rulewright.problems import Problem, RulesetError, refuse
from rulewright.source import archive, catalog
from rulewright.source.dependencies import dependencies_under, is_path
from rulewright.source.files import write_whole
from rulewright.source.formats import FORMAT, this_release
from rulewright.source.nodes import Map
from rulewright.source.renaming import named_as
from rulewright.source.scratch import scratch_folder
from rulewright.source.stack import Given, locate


@dataclass(frozen=True)
class Packed:
    """What `pack` wrote."""

    id: str
    version: str
    path: Path
    files: Sequence[str]
    scenarios: int
    warnings: Sequence[Problem]
    has_licence: bool


def pack(ruleset: Given, out: Given | None = None, *, force: bool = False) -> Packed:
    """Writes `out`, which is `ID-VERSION.zip` by default. Raises RulesetError, and then writes nothing.

    Without `force`, only an earlier package or an empty file is written over.
    """
    main = locate(ruleset)
    inspection = inspect(main)
    if inspection.faults or inspection.failures:
        raise RulesetError([*inspection.faults, *inspection.warnings] if inspection.faults else inspection.failures)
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
        "extends": [
            f"{dependency.name} {dependency.versions}".strip() for dependency in dependencies_under(top, "extends")
        ],
    }
    path = _destination(out, usual=f"{id_}-{version}.zip")
    _check_replaceable(path, [main, *(main.parent / name for name in files)], force)
    if unwritable := [name for name in files if re.search(r"[\ud800-\udfff]", name)]:
        refuse("bad-name", f"The name of the file {unwritable[0]!a} is not in UTF-8.", "Rename it.")
    data = archive.package_bytes(archive.Package(facts, files))
    archive.check_size(str(path), len(files) + 1, len(data))
    if not _has_local_base(main, top):
        _try_out(data, str(path))
    write_whole(Path(os.path.realpath(path)) if path.is_symlink() else path, data, replace=True)
    return Packed(id_, version, path, sorted(files), inspection.passed, inspection.warnings, bool(facts["licence"]))


def _destination(out: Given | None, usual: str) -> Path:
    path = Path(usual if out is None else out)
    path = path / usual if path.is_dir() else path
    if path.suffix.lower() in catalog.SUFFIXES:
        refuse("bad-setting", f"`{path}` would be taken for a YAML file.", f"Give a name such as `{usual}`.")
    return path


def _check_replaceable(path: Path, inputs: Sequence[Path], force: bool) -> None:
    if not os.path.exists(path):
        if os.path.lexists(path) and not force:
            hint = "Give `--out` another name, or add `--force` to follow it."
            refuse("bad-setting", f"`{path}` is a link that leads nowhere.", hint)
        return
    if not path.is_file():
        refuse("bad-setting", f"`{path}` is there already, and is not a file.", "Give `--out` another name.")
    if any(os.path.exists(file) and path.samefile(file) for file in inputs):
        refuse("bad-setting", f"`{path}` is one of the files to be packed.", "Give `--out` another name.")
    if not force and path.stat().st_size and not archive.has_manifest(path):
        hint = "Give `--out` another name, or add `--force` to replace it."
        refuse("bad-setting", f"`{path}` is there already, and is not a package.", hint)


def _has_local_base(main: Path, top: Map) -> bool:
    """Whether it extends something that lies beside it, and that a copy elsewhere would not find."""
    own = catalog.folder_of(main) or main
    names = (dependency.name for dependency in dependencies_under(top, "extends") if not is_path(dependency.name))
    return any(next(catalog.bases_called(name, own), None) != catalog.find(name) for name in names)


def _try_out(data: bytes, name: str) -> None:
    """Checks the package as others will get it, away from the files that were left out."""
    with scratch_folder() as scratch:
        folder = scratch / "ruleset"
        archive.write_files(folder, archive.read_package(name, data).files)
        with named_as({folder: name}):
            check(folder / "rules.yaml")
