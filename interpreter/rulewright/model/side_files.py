"""Analyses the files beside a ruleset that use its names: scenarios and positions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from rulewright.model.analysis import Analysis
from rulewright.model.positions import read_position
from rulewright.model.recovery import TolerantProblems
from rulewright.model.scenario_names import check_scenario, check_settings
from rulewright.model.semantics import SemanticModel
from rulewright.model.steps import StepChecker
from rulewright.problems import Problem
from rulewright.source import check_schema, read_documents
from rulewright.source.decks import labels_in
from rulewright.source.former_names import FilesRead, Respelling
from rulewright.source.nodes import Map, as_map
from rulewright.source.overlay import Texts, overlaid
from rulewright.source.salvage import salvage_documents
from rulewright.source.settings import as_yaml
from rulewright.source.trees import plain

SideKind = Literal["scenario", "position"]
# What is wrong whichever way the game is set up. The rest is left to playing the scenario, or starting the position.
_CERTAIN = ("syntax", "unknown-name", "unknown-field", "wrong-type", "wrong-kind", "wrong-arguments")


class GameSetup(NamedTuple):
    """A way to set the game up."""

    house_rules: tuple[str, ...] = ()
    players: int | None = None
    options: tuple[tuple[str, str], ...] = ()
    set_aside: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class SideAnalysis:
    """What came of checking one such file."""

    parts: list[tuple[Analysis, SemanticModel]]  # for each document: the rules that it is read in, and its own places
    problems: list[Problem]


def analyse_side_file(
    path: Path, kind: SideKind, rules: Callable[[GameSetup], Analysis], texts: Texts | None = None
) -> SideAnalysis:
    """`rules` analyses the game that the file belongs to, and had best remember its answers."""
    respelling = Respelling()
    with overlaid(texts or {}):
        reading = respelling.read(partial(_read, path, kind, rules))
    parts = reading.or_raise()
    if respelling:
        parts = [(analysis, model.moved(respelling.as_written)) for analysis, model in parts]
    return SideAnalysis(parts, reading.problems)


def _read(
    path: Path, kind: SideKind, rules: Callable[[GameSetup], Analysis]
) -> FilesRead[list[tuple[Analysis, SemanticModel]]]:
    problems, usual = TolerantProblems(), rules(GameSetup())
    documents = read_documents(path, problems) or salvage_documents(problems.in_order())
    for node in documents:
        check_schema(node, kind, problems)
    bodies = [as_map(node) for node in documents]
    set_aside = _cards_placed(usual, [body.map("given") if kind == "scenario" else body for body in bodies])
    parts, found = [], problems.in_order()
    for body in bodies:
        tries = []
        for variant in _variants(body, kind, usual):
            analysis = rules(variant._replace(set_aside=set_aside))
            model, own = analysis.check_more(partial(_check, analysis, kind, body))
            tries.append((analysis, model, [problem for problem in own if problem.code in _CERTAIN]))
            if not tries[-1][2]:
                break
        analysis, model, own = min(reversed(tries), key=lambda one: len(one[2]))
        parts.append((analysis, model))
        # Against rules with errors, a name may only seem to be missing.
        found += own if analysis.ruleset else ()
    return FilesRead(parts, found, usual.former)


def _variants(body: Map, kind: SideKind, usual: Analysis) -> list[GameSetup]:
    """The likeliest to have been analysed already comes first. Options seldom change what names there are."""
    if kind == "position":
        counts = usual.ruleset.player_counts[1:] if usual.ruleset else ()
        return [GameSetup(), *(GameSetup(players=count) for count in counts)]
    players = body.scalar("players")
    seats = players.number if players and not (usual.ruleset and usual.ruleset.seats == players.number) else None
    variant = GameSetup(tuple(name.text for name in body.scalars("with")), seats)
    declared = usual.assembly.document.map("options") if usual.assembly else body
    options = tuple(
        (key.text, as_yaml(plain(node)))
        for key, node in body.map("options").pairs()
        if "." in key.text or key.text in declared or variant.house_rules
    )
    if any("." in name for name, _ in options):  # a path can change anything
        return [variant._replace(options=options)]
    return [variant, variant._replace(options=options)] if options else [variant]


def _cards_placed(usual: Analysis, positions: list[Map]) -> tuple[tuple[str, int], ...]:
    """In a game with decks, enough pieces for any one of the positions, so that one analysis serves them all."""
    if not usual.assembly or "decks" not in usual.assembly.document:
        return ()
    most = Counter[str]()
    for position in positions:
        most |= Counter(name for label in labels_in(position) for name in (label, *usual.former.get(label, ())))
    rows = usual.ruleset.decks.rules.numbers if usual.ruleset and usual.ruleset.decks else most
    return tuple(sorted((row, count) for row, count in most.items() if row in rows))


def _check(analysis: Analysis, kind: SideKind, body: Map, checker: StepChecker) -> None:
    assert analysis.assembly
    if kind == "position":
        read_position(checker, body)
    else:
        check_settings(checker, analysis.assembly.document, analysis.former, body)
        check_scenario(checker, analysis.assembly.document, analysis.former, body)
