"""Reads a ruleset and its house rules, and merges them into one document."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from rulewright.problems import Problems, RulesetError, SourceFile, Span
from rulewright.source import catalog
from rulewright.source.assembly import Assembly, Layer
from rulewright.source.cells import check_cells
from rulewright.source.dependencies import dependencies_under
from rulewright.source.includes import read_whole
from rulewright.source.nodes import Map, Scalar
from rulewright.source.patches import Patcher
from rulewright.source.stack import Given, StackedRules, stack
from rulewright.source.stray_rows import check_rows_with
from rulewright.source.tables import check_added_rows, check_step_fields, expand_components
from rulewright.source.yaml_reader import clean, parse_text


def assemble(
    ruleset: Given,
    problems: Problems,
    house_rules: Sequence[Given] = (),
    settings: Mapping[str, str] = MappingProxyType({}),
) -> Assembly:
    """Adds what is wrong to `problems`, and raises `RulesetError` only if nothing usable could be read.

    `settings` maps dotted paths to YAML text.
    """
    try:
        asked_for, members = stack(ruleset, house_rules, problems)
    except RulesetError as error:
        for problem in error.problems:
            problems.add(problem)
        raise RulesetError(problems.in_order()) from None
    tops = [read_whole(member.path, number, problems) for number, member in enumerate(members)]
    layers = tuple(_layer(top, member) for top, member in zip(tops, members, strict=True))
    document = tops[0]
    patcher = Patcher(document, members)
    for number, member in enumerate(members):
        if number:
            patcher.apply(tops[number], number, problems)
            check_added_rows(document, number, problems)
        expand_components(document, member.path.parent, number, problems)
    if settings:
        for path, text in settings.items():
            _set(patcher, path, text, len(layers) - 1, problems)
        expand_components(document, members[-1].path.parent, len(layers) - 1, problems)
    patcher.check_edited(problems)
    check_step_fields(document, problems)
    check_cells(document, problems)
    check_rows_with(document, problems)
    played = tops[members.index(asked_for)]
    if played is not document:
        for key in ("id", "name", "version"):
            document.entries[key] = played.get(key) or played.entries["id"]
    return Assembly(document, layers, tuple(patcher.changes))


def _layer(top: Map, member: StackedRules) -> Layer:
    return Layer(
        id=top.text("id"),
        name=top.text("name", top.text("id")),
        version=top.text("version"),
        text=top.text("text"),
        credit=top.text("credit"),
        licence=top.text("licence"),
        path=member.path,
        folder=catalog.folder_of(member.path),
        extends=tuple(base.id for base in member.bases),
        overrides=tuple(dependency.name for dependency in dependencies_under(top, "overrides")),
    )


def _set(patcher: Patcher, path: str, text: str, layer: int, problems: Problems) -> None:
    found = Problems()
    path = clean(path)
    written = Scalar(path, Span(SourceFile("--set", path, layer), 0, len(path)))
    patcher.edit("set", written, parse_text(f"--set {path}", text, found, layer), layer, found)
    for problem in found.in_order():
        # Every path is at the start of a "file" of the same name, which would make them one problem.
        span = problem.span._replace(file=replace(problem.span.file, name=f"--set {path}"))
        problems.add(replace(problem, span=span, code="bad-setting"))
