"""Renames a thing wherever it is used, and checks the result before the editor is given it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from rulewright.language import syntax
from rulewright.model.definition_kinds import DefinitionKind as Kind
from rulewright.model.semantics import Definition, SemanticModel
from rulewright.problems import Problem, Problems, RulesetError, Span
from rulewright.scenarios.former_wording import former_names_in
from rulewright.scenarios.suite import Suite
from rulewright.source import archive, catalog
from rulewright.source.deck_lists import folded
from rulewright.source.former_names import KEY, FormerNames, respelt
from rulewright.source.nodes import Map, as_map
from rulewright.source.overlay import overlaid
from rulewright.source.yaml_reader import parse_file
from rulewright_cli.language_server.navigation import (
    Identity,
    UseSearch,
    definitions_at,
    identity,
    owner_of,
    place_of,
    references_to,
    search_for,
)
from rulewright_cli.language_server.places import WORD, Cursor, line_at, real_path, written
from rulewright_cli.language_server.snapshot import Snapshot

Edit = tuple[Span, str]
_IN_EXPRESSIONS = (Kind.LOCAL, Kind.CHOICE, Kind.PARAMETER, Kind.OPTION, Kind.BOARD, Kind.FORMULA, Kind.AUTOMATON)


class CannotRename(Exception):
    """The message says why not."""


@dataclass(frozen=True)
class Renaming:
    """A new name, and the edits that bring it about."""

    old: str
    new: str
    edits: list[Edit]
    owner: Path | None  # the main file that could list the former name; None if no other file could use it


def renamed_thing(snapshot: Snapshot, cursor: Cursor) -> Definition:
    found = snapshot.model_at(cursor)
    definitions = definitions_at(snapshot, cursor)
    if not (found and definitions):
        raise CannotRename("There is no name here to rename.")
    name = definitions[0].name
    if not definitions[0].span:
        raise CannotRename(f"`{name}` is part of the language.")
    sources = (one for one in found[0].model.definitions if one.name == name and one.kind in (Kind.WORD, Kind.CELL))
    thing = next((one for one in (*definitions, *sources) if one.is_written), None)
    if thing is None or thing.span is None:
        raise CannotRename(f"`{name}` is made from what is at {definitions[0].span}, so change that instead.")
    if thing.span.file.sheet:
        raise CannotRename(f"`{name}` is in a workbook. Rename it there, and list it under `former_names`.")
    if not _is_users(snapshot, real_path(thing.span.file.name)):
        raise CannotRename(f"`{name}` belongs to {thing.span.file.name}, which is not one of your own files.")
    return thing


def rename(snapshot: Snapshot, cursor: Cursor, new: str) -> Renaming:
    thing = renamed_thing(snapshot, cursor)
    old, new = thing.name, "_".join(new.split()) if thing.kind == Kind.ROW else new.strip()
    if not syntax.is_name(new) or new in syntax.RESERVED:
        raise CannotRename(f"`{new}` can't be a name. Use letters, digits and `_`, and no reserved word.")
    if new == old:
        return Renaming(old, new, [], None)
    search = search_for(snapshot, cursor, thing)
    before = _problems(snapshot, search)
    for problem in (one for one in before if one.code in ("syntax", "yaml-syntax")):
        if old in WORD.findall(written(line_at(problem.span.file, problem.span.start))):
            raise CannotRename(f"Mend {problem.span} first. It has `{old}` in it, but can't be read.")
    spans = _places(snapshot, search, thing, new)
    texts = _edited(snapshot, ((span, text) for span in spans if (text := respelt(written(span), old, new))))
    # Names that are made of the old one, such as `red_7` of `red`, show as former names once it is gone.
    trial = snapshot.supposing(texts, {old: [new]})
    after = _problems(trial, search)
    _refuse_new_errors(before, after, new)
    known = {problem.message for problem in before}
    made = (one for one in after if one.code == "former-name" and one.message not in known)
    texts |= _edited(trial, map(_as_edit, made))
    trial = snapshot.supposing(texts)
    texts |= _edited(trial, map(_as_edit, _in_expected_words(trial, search, {old: [new]})))
    edits = [edit for path, text in texts.items() for edit in _differences(snapshot, path, text)]
    return Renaming(old, new, edits, None if thing.kind == Kind.LOCAL else owner_of(snapshot, thing))


def _as_edit(former_name: Problem) -> Edit:
    return former_name.span, former_name.hint.split("`")[1]


def _in_expected_words(trial: Snapshot, search: UseSearch, former: FormerNames) -> Iterator[Problem]:
    """Only playing a scenario tells whether a word under `said` or `because` is the name."""

    def expects_it(body: Map) -> bool:
        steps = map(as_map, body.list("steps"))
        texts = (text for step in steps for key in ("said", "because") for text in step.scalars(key))
        return any(any(former_names_in(text.text, former)) for text in texts)

    files = [
        path
        for path in search.side_files
        if any(expects_it(as_map(one)) for one in parse_file(trial.file(path), Problems()) or ())
    ]
    for main in dict.fromkeys(role.main for path in files if (role := trial.role(path))):
        with overlaid(trial.texts), suppress(RulesetError):
            suite = Suite(main)
            verdicts = [suite.run(one, former=former) for one in suite.scenarios if expects_it(one.body)]
            for warning in (warning for verdict in verdicts for warning in verdict.warnings):
                if warning.span.file.text == trial.text_of(real_path(warning.file)):
                    yield warning


def _is_users(snapshot: Snapshot, path: Path) -> bool:
    """What is bundled or installed is not, unless the editor has its folder open."""
    shelves = map(real_path, (catalog.bundled_folder(), catalog.installed_folder()))
    is_shelved = any(path.is_relative_to(shelf) for shelf in shelves) or archive.unpacked_folder(path)
    is_opened = any(path.is_relative_to(folder) for folder in snapshot.folders)
    return snapshot.role(path) is not None and (is_opened or not is_shelved)


def _places(snapshot: Snapshot, search: UseSearch, thing: Definition, new: str) -> list[Span]:
    models = search.models(snapshot)
    together = _renamed_together(thing, models)
    uses = list(references_to(set(together), models))
    if thing.kind in _IN_EXPRESSIONS or (thing.kind in (Kind.ZONE, Kind.COUNTER) and not thing.owner):
        for span in (use.span for use in uses):
            in_scope = (one for model in models for one in model.names_in_scope(span.file.name, span.line, span.column))
            if any(one.name == new and one.type and not one.takes for one in in_scope):
                raise CannotRename(f"`{new}` already means something else at {span}.")
    given = set(_given_headings(snapshot, search, thing))
    uses = [use for use in uses if not (_is_in_table(use.span) and folded(use.span.text) in given)]
    if sheet := next((use.span.file.name for use in uses if use.span.file.sheet), None):
        raise CannotRename(f"`{thing.name}` is used in {sheet}, and an editor can't change a workbook.")
    spans = [one.span for one in together.values() if one.span and one.is_written] + [use.span for use in uses]
    for main in search.games if thing.kind != Kind.LOCAL else ():
        assembly = snapshot.rules(main).assembly
        if assembly and (key := assembly.document.map(KEY).keys.get(thing.name)):
            spans.append(key.span)
    return spans


def _given_headings(snapshot: Snapshot, search: UseSearch, thing: Definition) -> Iterator[str]:
    """A column that `headings` ties to the field keeps its heading."""
    for assembly in filter(None, (snapshot.rules(main).assembly for main in search.games)):
        for section in ("components", "boards") if thing.kind == Kind.FIELD else ():
            for body in map(as_map, assembly.document.map(section).entries.values()):
                yield folded(body.map("headings").text(thing.name))


def _is_in_table(span: Span) -> bool:
    return Path(span.file.path).suffix.lower() not in catalog.SUFFIXES


def _renamed_together(thing: Definition, models: list[SemanticModel]) -> dict[Identity, Definition]:
    """One use can mean several things, as `card` does in a rule on two actions. So can a word and its row."""
    together = {identity(thing): thing}
    meanings: dict[object, list[Definition]] = {}
    for model in models:
        for use in model.references:
            if use.definition.name == thing.name and use.definition.span:
                meanings.setdefault(place_of(use.span), []).append(use.definition)
        for one in model.definitions:
            if one.name == thing.name and one.span:
                meanings.setdefault(place_of(one.span), []).append(one)
                if one.kind == Kind.ROW and not one.is_written and thing.kind in (Kind.WORD, Kind.CELL, Kind.ROW):
                    together[identity(one)] = one
    count = 0
    while count < len(together):
        count = len(together)
        for some in meanings.values():
            if any(identity(one) in together for one in some):
                together |= {identity(one): one for one in some}
    return together


def _edited(snapshot: Snapshot, edits: Iterable[Edit]) -> dict[Path, str]:
    texts: dict[Path, str] = {}
    by_place = {place_of(span): (span.end, text) for span, text in edits}
    for (path, start), (end, text) in sorted(by_place.items(), reverse=True):
        if _is_users(snapshot, path):
            whole = texts.get(path, snapshot.text_of(path))
            texts[path] = whole[:start] + text + whole[end:]
    return texts


def _problems(snapshot: Snapshot, search: UseSearch) -> list[Problem]:
    found = [problem for main in search.games for problem in snapshot.rules(main).problems]
    roles = ((path, snapshot.role(path)) for path in search.side_files)
    return found + [problem for path, role in roles if role for problem in snapshot.side_file(path, role).problems]


def _refuse_new_errors(before: list[Problem], after: list[Problem], new: str) -> None:
    known = {(real_path(problem.file), problem.line) for problem in before if problem.severity == "error"}
    for problem in after:
        if problem.severity == "error" and (real_path(problem.file), problem.line) not in known:
            raise CannotRename(f"With the name `{new}`, there would be an error at {problem.span}: {problem.message}")


def _differences(snapshot: Snapshot, path: Path, text: str) -> Iterator[Edit]:
    """Whole words, so that the editor shows each as one name for another. No line is added or taken away."""
    file = snapshot.file(path)
    for start, old, new in zip(file.line_starts, file.text.split("\n"), text.split("\n"), strict=True):
        if old == new:
            continue
        a, b = (re.findall(r"\w+|\W", line) for line in (old, new))
        for verb, a_from, a_to, b_from, b_to in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
            if verb != "equal":
                ends = (start + len("".join(a[:at])) for at in (a_from, a_to))
                yield Span(file, *ends), "".join(b[b_from:b_to])
