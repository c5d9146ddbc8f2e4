"""One open decision as its seat knows it: the legal moves, what a typed text means, and why actions are barred."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress

from rulewright.language.lazy import lazy
from rulewright.language.types import DIRECTION, DUE
from rulewright.problems import IllegalMove, RuleError
from rulewright.runtime.interface import compiled_of, find_move, naming_of, slots_of, why_not
from rulewright.runtime.matching import matches, spelt_out, words_of
from rulewright.runtime.naming import is_piece
from rulewright.runtime.refusals import Refusal
from rulewright.runtime.state import State
from rulewright.session.previews import Preview, preview


class Decision:
    """A move's id is its place in `moves`, and holds only for this revision."""

    def __init__(self, state: State, revision: int, readable: Callable[[RuleError], RuleError]) -> None:
        """`readable` gives a fault as the seat may read it."""
        if state.seat is None:
            raise IllegalMove("The game is over.")
        self.seat, self.revision, self.moves = state.seat, revision, state.moves()
        self.naming = naming_of(self.moves)
        self._state, self._readable = state, readable
        self._previews: dict[int, Preview | None] = {}

    @property
    def texts(self) -> list[str]:
        return self.naming.texts

    @property
    def titled_texts(self) -> list[str]:
        return self.naming.titled_texts

    def barred_names(self) -> list[str]:
        """The actions on offer that have no legal move.

        One that only pieces bring is left out while the seat has no piece with it: a pool may have hundreds.
        """
        legal = {self.naming.actions[move[0]].name for move in self.naming.moves}
        brought = self.naming.checked.names.abilities.actions
        barred = (name for name in offered_actions(self._state) if name not in legal)
        return [name for name in barred if name not in brought or self._has_a_choice(name)]

    def _has_a_choice(self, action: str) -> bool:
        with suppress(RuleError):  # it is told in place of the reason
            return not why_not(self.moves, action).has_no_choice
        return True

    def barred_actions(self) -> dict[str, str]:
        """The same, each with the reason."""
        return {name: self._reason(name) for name in self.barred_names()}

    def _reason(self, action: str) -> str:
        try:
            return reason_with_values(why_not(self.moves, action))
        except RuleError as error:  # nobody's move depends on this text, so a fault in it needn't end the game
            return f"The reason can't be given, because a rule failed: {self._readable(error)}"

    # What a person should know of a move

    def notes_on(self, move: int) -> list[str]:
        """What a person must know of a move that its text doesn't say."""
        if self.naming.moves[move][0] in self._plain_actions and "#" not in self.naming.texts[move]:
            return []
        notes = [self._words_of_rule(move), *self._words_of_options(move), self._edges_in(move)]
        return [*filter(None, notes), *self._names_of_twins(move)]

    @lazy
    def _plain_actions(self) -> set[int]:
        """Those of the legal ones that choose no waiting rule, no numbered option and no heading."""
        numbers, actions = {move[0] for move in self.naming.moves}, self.naming.actions
        return {
            number
            for number in numbers
            if not any(choice.meanings or choice.local.type in (DUE, DIRECTION) for choice in actions[number].choices)
        }

    def preview_of(self, move: int) -> Preview | None:
        """How a tile would lie, for a move that picks one of its `headings`."""
        if self.naming.checked.ruleset.tiles and move not in self._previews:
            self._previews[move] = preview(self._state, self.naming, move)
        return self._previews.get(move)

    def _edges_in(self, move: int) -> str:
        laid = self.preview_of(move)
        return f"It would have {laid.tile}." if laid else ""

    def gloss_of(self, move: int) -> str:
        """The text of the one face that a move names, if it names just one."""
        components = self.naming.checked.ruleset.components.values()
        seen = (token for tokens in self.naming.parts[move] for token in tokens if token.value is not None)
        names = {token.text.partition("@")[0] for token in seen if token.type.kind in ("piece", "word")}
        rows = [one.rows[name] for one in components for name in names if name in one.rows]
        return rows[0].text if len(rows) == 1 else ""

    def _words_of_rule(self, move: int) -> str:
        """The text of the waiting rule that a move puts next, if it is such a move."""
        raw, checked = self.naming.moves[move], self.naming.checked
        if [choice.local.type for choice in self.naming.actions[raw[0]].choices] != [DUE]:
            return ""
        return " ".join(checked.ruleset.rules[checked.wording.waiting_hooks[raw[1][0]].rule].text.split())

    def _words_of_options(self, move: int) -> list[str]:
        raw = self.naming.moves[move]
        return [
            choice.meanings[number - 1]
            for choice, value in zip(self.naming.actions[raw[0]].choices, raw[1:], strict=False)
            if choice.meanings
            for number in (value if choice.local.type.is_many else [value])
        ]

    def _names_of_twins(self, move: int) -> list[str]:
        """For each piece of a move that only a number tells from an identical one, what the rules call it."""
        tokens = (token for tokens in self.naming.parts[move] for token in tokens)
        numbered = {
            self.naming.titled(one): one.value for one in tokens if is_piece((one.type, one.value)) and "#" in one.text
        }
        named = ((text, self.naming.twin_names.get(piece)) for text, piece in numbered.items())
        return [f"{text}: {', '.join(names)}." for text, names in named if names]

    # Typed moves. `begun` are the words of the choices that have been made already.

    def matching(self, line: str, begun: Sequence[str] = ()) -> list[int]:
        """The moves that a line could be, or be the start of."""
        return matches(self.naming, self.in_full(line, begun), prefixes=True)

    def find(self, line: str, begun: Sequence[str] = ()) -> int:
        """The one move that a line means. Raises IllegalMove, with the reason, if there is none or several."""
        return find_move(self._state, self.in_full(line, begun), prefixes=True)

    def has_value(self, move: int, word: str) -> bool:
        return any(word in token.spellings for tokens in self.naming.parts[move] for token in tokens)

    def in_full(self, line: str, begun: Sequence[str] = ()) -> str:
        """What was typed, after the words that go without saying: those chosen already, or the only action there is.

        An action's whole name is never taken for the start of a value, nor a value's for the start of an action.
        """
        line = spelt_out(self.naming, line)
        naming, first = self.naming, "".join(words_of(line)[:1])
        actions = {move.action for move in self.moves}
        starts = [start for start in (begun, actions if len(actions) == 1 else ()) if start]
        longer = [" ".join([*start, line]) for start in starts]
        if any(action.name.casefold() == first for action in naming.actions):
            if matches(naming, line, prefixes=True):
                return line
            longer = [one for one in longer if any(self.has_value(at, first) for at in matches(naming, one, True))]
            return longer[0] if longer else line
        tokens = (token for choices in naming.parts for tokens in choices for token in tokens)
        is_value = bool(longer) and any(first in token.whole_names for token in tokens)
        readings = longer if is_value else [*longer[: bool(begun)], line, *longer]
        for prefixes in (False, True):
            if reading := next((one for one in readings if matches(naming, one, prefixes)), None):
                return reading
        return longer[0] if is_value else line


def offered_actions(state: State) -> list[str]:
    """Whether or not they have a legal move."""
    entries = () if state.over else compiled_of(state).site(slots_of(state)).entries
    return list(dict.fromkeys(action.name for _, action, _ in entries))


def reason_with_values(refusal: Refusal) -> str:
    """A reason that quotes its condition gets the values in it. One in the designer's own words needs none."""
    if not (refusal.values and refusal.span and f"`{refusal.span.text}`" in refusal.reason):
        return refusal.titled or refusal.reason
    values = " and ".join(f"`{part}` is {value}" for part, value in refusal.values)
    return f"{refusal.reason} Here {values}."
