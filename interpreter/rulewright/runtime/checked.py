"""A checked ruleset with its tables and wording: all that can be known of a game without compiling it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rulewright.backends.compiling import collector_paused
from rulewright.language import slots
from rulewright.language.editions import Edition
from rulewright.language.slots import WHERE, Slots
from rulewright.model.check import check
from rulewright.model.steps import StepChecker
from rulewright.problems import Problems
from rulewright.runtime.results import Result, ResultCache
from rulewright.runtime.speech import Speech
from rulewright.runtime.table import Table
from rulewright.runtime.titles import Titles
from rulewright.runtime.wording import Wording
from rulewright.source import Assembly


class CheckedGame:
    """Checks the rules for one number of players and one set of options, and raises RulesetError if they fail."""

    def __init__(
        self,
        assembly: Assembly,
        problems: Problems,
        players: int | None,
        options: Mapping[str, object],
        edition: Edition,
    ) -> None:
        self.assembly, self.settings, self.edition = assembly, dict(options), edition
        with collector_paused():
            self.ruleset, self.names = check(assembly.document, problems, players, options)
        self.checker = StepChecker(self.names)  # for positions, scenarios and the debugger
        self.table = Table(self.ruleset)
        self.wording = Wording(self.table, self.names)
        self.speech = Speech(self.table, self.names)
        self.titles = Titles(self.ruleset, self.names)
        # The parts of views and moves that never change, worded as they have been needed.
        self.printed_in_views: dict[int, dict[str, Any]] = {}  # by piece
        self.headings_in_views: dict[int, dict[str, Any]] = {}  # by slot
        self.tokens_in_moves: dict[object, Any] = {}  # by value and seat
        self._results = ResultCache(self.ruleset)
        self._phase_names = [None, *self.ruleset.phases]

    @property
    def settings_as_paths(self) -> dict[str, str]:
        """The options that were set, as a house rule would change them."""
        paths = {}
        for option in (self.ruleset.options[name] for name in self.settings):
            if option.type.kind == "list":
                value = f"[{', '.join(self.names.show(option.type.item, item) for item in option.value)}]"
            else:
                value = self.names.show(option.type, option.value)
            paths[f"options.{option.name}.default"] = value
        return paths

    def phase_name(self, s: Slots) -> str | None:
        return self._phase_names[int(s[slots.PHASE])]

    def result(self, s: Slots) -> Result | None:
        return self._results.of(s)

    def can_read(self, s: Slots, viewer: int, piece: int) -> bool:
        """Whether the viewer can tell this very piece's face: by sight, or by remembering its position."""
        if self.table.sees(s, viewer, piece):
            return True
        return self.table.ordered[s[WHERE + piece]] and s[slots.KNOWN][viewer].knows(piece)
