"""The files at one moment, and what is worked out from them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rulewright.model.analysis import Analysis, analyse
from rulewright.model.semantics import SemanticModel
from rulewright.model.side_files import GameSetup, SideAnalysis, analyse_side_file
from rulewright.problems import Problem, Problems, RulesetError, SourceFile
from rulewright.scenarios.suite import house_rule_named
from rulewright.source.files import read_source
from rulewright.source.former_names import FormerNames
from rulewright_cli.language_server.places import Cursor, real_path
from rulewright_cli.language_server.roles import Role, role_of

_MOST_KEPT = 24  # analyses; that of a large game takes some megabytes


class KeptAnalysis(NamedTuple):
    """An analysis, with the files as they were."""

    analysis: Analysis
    snapshot: Snapshot


@dataclass(frozen=True)
class Snapshot:
    """It never changes, so any thread may work from it while the user types on."""

    unsaved: Mapping[Path, str] = field(default_factory=dict)  # every file that is open, with bare line feeds
    folders: tuple[Path, ...] = ()  # that the editor has open
    saves: int = 0  # it goes up whenever a file changes on the disk
    former: FormerNames = field(default_factory=dict)  # more than the rules list, while a new name is tried out
    _kept: dict[tuple[Path, GameSetup], KeptAnalysis] = field(default_factory=dict)  # shared with later snapshots
    _legible: dict[Path, KeptAnalysis] = field(default_factory=dict)  # the last of each that got anywhere; shared too
    _files: dict[Path, SourceFile] = field(init=False, default_factory=dict)
    _roles: dict[Path, Role | None] = field(init=False, default_factory=dict)
    _sides: dict[Path, SideAnalysis] = field(init=False, default_factory=dict)

    @property
    def texts(self) -> dict[str, str]:
        return {str(path): text for path, text in self.unsaved.items()}

    def supposing(self, texts: Mapping[Path, str], former: FormerNames | None = None) -> Snapshot:
        """With texts that the user has not written, and so is not to be told about."""
        kept = {} if former else dict(self._kept)
        return replace(self, unsaved={**self.unsaved, **texts}, former=former or {}, _kept=kept, _legible={})

    def file(self, path: Path) -> SourceFile:
        if path not in self._files:
            saved = None if path in self.unsaved else read_source(path, Problems())
            self._files[path] = saved or SourceFile(str(path), self.unsaved.get(path, ""))
        return self._files[path]

    def text_of(self, path: Path) -> str:
        return self.file(path).text

    def role(self, path: Path) -> Role | None:
        if path not in self._roles:
            self._roles[path] = role_of(path, self.text_of)
        return self._roles[path]

    def rules(self, main: Path, variant: GameSetup = GameSetup()) -> Analysis:  # noqa: B008 - it is a tuple
        kept = self._kept.get((main, variant))
        if kept is None or not self._has_same_rules(kept):
            kept = KeptAnalysis(self._analyse(main, variant), self)
        self._kept[main, variant] = kept
        if variant == GameSetup() and kept.analysis.model.definitions:
            self._legible[main] = kept
        for key in [key for key in self._kept if key[0] != main or key[1] != GameSetup()][:-_MOST_KEPT]:
            del self._kept[key]
        return kept.analysis

    def last_analysis(self, main: Path) -> KeptAnalysis | None:
        """At once, though it may be a few keystrokes old, or from before the files became unreadable."""
        return self._legible.get(main)

    def folders_in_use(self) -> set[Path]:
        """Those that the analyses which are kept were read from."""
        kept = dict(self._kept)  # another thread may be adding to it
        return {main.parent for main, _ in kept}.union(*(_folders_read(one.analysis) for one in kept.values()))

    def side_file(self, path: Path, role: Role) -> SideAnalysis:
        if path not in self._sides:
            rules = partial(self.rules, role.main)
            self._sides[path] = analyse_side_file(
                path, "scenario" if role.kind == "scenario" else "position", rules, self.texts
            )
        return self._sides[path]

    def models(self, path: Path) -> list[tuple[Analysis, SemanticModel]]:
        """Those that have the file's places, each with the rules that it speaks of."""
        if (role := self.role(path)) is None:
            return []
        if role.is_side_file:
            return self.side_file(path, role).parts
        analysis = self.rules(role.main)
        return [(analysis, analysis.model)]

    def model_at(self, cursor: Cursor) -> tuple[Analysis, SemanticModel] | None:
        """A file of scenarios has one for each."""
        models = self.models(cursor.path)
        knowing = (
            pair for pair in models if pair[1].definitions_at(*cursor.place) or pair[1].passage_at(*cursor.place)
        )
        return next(knowing, models[0] if models else None)

    def _analyse(self, main: Path, variant: GameSetup) -> Analysis:
        try:
            house_rules = [house_rule_named(name, main.parent) for name in variant.house_rules]
        except RulesetError as error:
            return Analysis(SemanticModel(), list[Problem](error.problems))
        options, set_aside = dict(variant.options), dict(variant.set_aside)
        return analyse(main, house_rules, options, variant.players, self.texts, set_aside=set_aside, former=self.former)

    def _has_same_rules(self, kept: KeptAnalysis) -> bool:
        then = kept.snapshot
        if then is self:
            return True
        if then.saves != self.saves:
            return False
        folders = _folders_read(kept.analysis)
        for path in then.unsaved.keys() | self.unsaved.keys():
            is_near = not folders or any(path.is_relative_to(folder) for folder in folders)
            if is_near and then.text_of(path) != self.text_of(path):
                role = self.role(path)
                if role is None or not role.is_side_file:
                    return False
        return True


def _folders_read(analysis: Analysis) -> set[Path]:
    """Empty if the reading got nowhere."""
    layers = analysis.assembly.layers if analysis.assembly else ()
    return {real_path(layer.path).parent for layer in layers if layer.path}
