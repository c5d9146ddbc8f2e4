"""What each release offered and wrote, kept as files. `scripts/keep_release.py` adds a release; none is ever redone."""

import json
from pathlib import Path

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


def kept(release, name):
    return json.loads((release / f"{name}.json").read_text(encoding="utf-8"))


def in_every_release(pattern):
    return [path for release in RELEASES for path in sorted(release.glob(pattern))]


def short(path):
    """For a test's id."""
    return path.relative_to(Path(__file__).parent).as_posix() if isinstance(path, Path) else None
