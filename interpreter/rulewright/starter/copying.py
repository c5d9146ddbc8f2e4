"""Copies a bundled or installed ruleset under another id."""

from pathlib import Path

from rulewright.problems import Problems, Span, refuse, suggest
from rulewright.source import catalog, read_documents
from rulewright.source.archive import read_limited
from rulewright.source.dependencies import dependencies_under
from rulewright.source.files import is_inside
from rulewright.source.nodes import Map, as_map
from rulewright.source.writer import quoted


def original_of(id_: str) -> Path:
    """The main file of the ruleset to copy."""
    main = catalog.find(id_)
    if main is None:
        hint = suggest(id_, [entry.id for entry in catalog.listing() if not entry.extends], " ").strip()
        message = f"No bundled or installed ruleset is called `{id_}`."
        refuse("not-found", message, hint or "`rulewright list` shows them.")
    return main


def copied_files(main: Path, id_: str, title: str) -> dict[Path, bytes]:
    """Every file of the ruleset by its path in the copy, the main one first, with comments and layout as they were.

    Its house rules get new ids too, so that installing the copy would hide none of the original's.
    """
    folder, house_rules = catalog.folder_of(main), catalog.house_rules_of(main)
    new_ids = {catalog.id_of(one): f"{id_}-{catalog.short_name(one)}" for one in house_rules}
    new_ids[catalog.id_of(main)] = id_
    files = {Path("rules.yaml"): _renamed(main, new_ids, title)}
    for path in sorted(folder.rglob("*")) if folder else ():
        place = path.relative_to(main.parent)
        is_hidden = any(name.startswith((".", "__")) for name in place.parts)
        if path != main and path.is_file() and is_inside(path, main.parent) and not is_hidden:
            files[place] = _renamed(path, new_ids) if path.suffix in catalog.SUFFIXES else read_limited(path)
    return files


def _renamed(path: Path, new_ids: dict[str, str], title: str = "") -> bytes:
    tops = [as_map(node) for node in read_documents(path, Problems())]
    edits = [edit for top in tops for edit in _edits(top, new_ids, title)]
    if not edits:
        return read_limited(path)
    text = edits[0][0].file.text
    for span, new in sorted(edits, key=lambda edit: -edit[0].start):
        text = text[: span.start] + new + text[span.end :]
    return text.encode()


def _edits(top: Map, new_ids: dict[str, str], title: str) -> list[tuple[Span, str]]:
    """For each place where a ruleset, a house rule or a scenario names one of the old ids, what to write instead."""
    named = (*top.scalars("id"), *top.scalars("with"), *top.scalars("prefer"))
    edits = [(one.span, quoted(new_ids[one.text])) for one in named if one.text in new_ids]
    for key in ("extends", "overrides", "conflicts"):
        for other in dependencies_under(top, key):
            if other.name in new_ids:
                as_written = other.span.file.text[other.span.start : other.span.end]
                edits.append((other.span, as_written.replace(other.name, new_ids[other.name], 1)))
    return edits + [(name.span, quoted(title)) for name in top.scalars("name") if title]
