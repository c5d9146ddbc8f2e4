"""Reads a ruleset and its house rules, and merges them into one document."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from types import MappingProxyType

from rulewright.problems import Problems, RulesetError, SourceFile, Span
from rulewright.source import catalog
from rulewright.source.assembly import Assembly, Layer
from rulewright.source.cells import check_cells
from rulewright.source.clashes import Referee
from rulewright.source.decks import expand_decks
from rulewright.source.dependencies import dependencies_under
from rulewright.source.edits import Edit, edits_of
from rulewright.source.former_names import add_former_names, check_former_words
from rulewright.source.includes import read_whole
from rulewright.source.maps import expand_boards
from rulewright.source.nodes import Map, Scalar
from rulewright.source.patches import Patcher
from rulewright.source.preferences import PreferenceOrder
from rulewright.source.stack import Given, StackedRules, in_order, stack
from rulewright.source.stray_rows import check_rows_with
from rulewright.source.tables import check_added_rows, check_step_fields, expand_components
from rulewright.source.yaml_reader import clean, parse_text


def assemble(
    ruleset: Given,
    problems: Problems,
    house_rules: Sequence[Given] = (),
    settings: Mapping[str, str] = MappingProxyType({}),
    prefer: Sequence[Given] = (),
) -> Assembly:
    """Adds what is wrong to `problems`, and raises `RulesetError` only if nothing usable could be read.

    `settings` maps dotted paths to YAML text. An option's name in it only settles a clash; the checker sets the option.
    """
    try:
        asked_for, members = stack(ruleset, house_rules, problems)
    except RulesetError as error:
        for problem in error.problems:
            problems.add(problem)
        raise RulesetError(problems.in_order()) from None
    preferences = PreferenceOrder(members, prefer, problems)
    if preferences.stated:
        # Only the merged rules show whose rules meet, and each file is read knowing its place in the order.
        with suppress(RulesetError):
            trial = _merge(asked_for, members, settings, preferences, Problems())
            preferences.put_rules_last(trial.document, members)
        members = in_order(members, problems)
    assembly = _merge(asked_for, members, settings, preferences, problems)
    if not problems.has_errors:
        preferences.warn_of_needless(problems)
    return assembly


def _merge(
    asked_for: StackedRules,
    members: Sequence[StackedRules],
    settings: Mapping[str, str],
    preferences: PreferenceOrder,
    problems: Problems,
) -> Assembly:
    tops = [read_whole(member.path, number, problems) for number, member in enumerate(members)]
    layers = [_layer(top, member) for top, member in zip(tops, members, strict=True)]
    document, last = tops[0], len(members) - 1
    edits = [list(edits_of(top, number)) if number else [] for number, top in enumerate(tops)]
    paths = [_setting(name, text, last) for name, text in settings.items() if "." in name]
    options = [_setting(f"options.{name}.default", text, last) for name, text in settings.items() if "." not in name]
    everything = [*(edit for own in edits for edit in own), *(edit for edit, _ in paths + options)]
    referee = Referee(members, everything, preferences)
    referee.settle(document)
    patcher = Patcher(document, members, referee)
    for number, member in enumerate(members):
        if number:
            for edit in edits[number]:
                patcher.apply(edit, problems)
            check_added_rows(document, number, problems)
        expand_components(document, member.path.parent, number, problems, partial(referee.row_to_keep, document))
        expand_boards(document, member.path.parent, number, problems)
        expand_decks(document, member.path.parent, number, problems)
        add_former_names(document, tops[number], problems)
    for clash in referee.clashes:
        problems.add(clash)
    for edit, found in paths:
        _set(patcher, edit, found, problems)
    if paths:
        expand_components(document, members[-1].path.parent, last, problems)
        expand_boards(document, members[-1].path.parent, last, problems)
        expand_decks(document, members[-1].path.parent, last, problems)
    patcher.check_edited(problems)
    check_step_fields(document, problems)
    check_cells(document, problems)
    check_rows_with(document, problems)
    check_former_words(document, problems)
    played = tops[members.index(asked_for)]
    if played is not document:
        for key in ("id", "name", "version"):
            document.entries[key] = played.get(key) or played.entries["id"]
    ranked = (
        replace(layer, preferred=preferences.place_of(member)) for layer, member in zip(layers, members, strict=True)
    )
    return Assembly(document, tuple(ranked), tuple(patcher.changes), tuple(referee.set_aside))


def _layer(top: Map, member: StackedRules) -> Layer:
    named = (dependency.name for dependency in dependencies_under(top, "overrides"))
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
        overrides=(*named, *(other.id for other in member.preferred_to)),
    )


def _setting(path: str, text: str, layer: int) -> tuple[Edit, Problems]:
    """The edit, and what is wrong with its value."""
    found = Problems()
    path = clean(path)
    written = Scalar(path, Span(SourceFile("--set", path, layer), 0, len(path)))
    return Edit(layer, "set", written, parse_text(f"--set {path}", text, found, layer)), found


def _set(patcher: Patcher, edit: Edit, found: Problems, problems: Problems) -> None:
    patcher.apply(edit, found)
    for problem in found.in_order():
        # Every path is at the start of a "file" of the same name, which would make them one problem.
        span = problem.span._replace(file=replace(problem.span.file, name=f"--set {edit.written.text}"))
        problems.add(replace(problem, span=span, code="bad-setting"))
