"""Decides what sections a rulebook has, in what order, and what goes in each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import TypeVar

from rulewright.model.ruleset import Option, Rule
from rulewright.problems import RulesetError
from rulewright.rulebook.boards import Boards
from rulewright.rulebook.book import Book, BookEntry, Bullet, Chapter, ChapterTitle
from rulewright.rulebook.decks import deck_entries
from rulewright.rulebook.dice import dice_entries
from rulewright.rulebook.equipment import Equipment
from rulewright.rulebook.play import Play
from rulewright.rulebook.precedence import precedence
from rulewright.rulebook.reachability import Reachability
from rulewright.rulebook.steps import StepReader
from rulewright.rulebook.words import cited, counted, inflected, quoted, title
from rulewright.rulebook.written import Written
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of
from rulewright.runtime.setting_aside import with_whole_pool
from rulewright.runtime.wording import spaced
from rulewright.source.differences import Difference
from rulewright.source.nodes import Scalar
from rulewright.spelling import listing

_NOT_FOR_PLAYERS = ["formulas", "effects", "measures", "invariants", "personas", "standing", "rulings"]
_NOT_FOR_PLAYERS += ["pictures", "colours"]
_DONE = {"add": "Adds", "change": "Changes", "remove": "Removes"}
T = TypeVar("T")


class Contents:
    """Gathers one game's entries into the chapters of a book."""

    def __init__(self, game: Game) -> None:
        with suppress(RulesetError):  # `validate` tells of what is wrong with a card that nobody brought
            game = with_whole_pool(game)
        self.checked_game = checked_game = checked_of(game)
        self.ruleset, self.written = checked_game.ruleset, Written(checked_game)
        self.reachable = Reachability(self.ruleset)
        reader = StepReader(checked_game, self.written, self.reachable)
        self.equipment = Equipment(checked_game, self.written, reader)
        self.play = Play(checked_game, self.written, self.reachable, reader)

    def book(self) -> Book:
        ruleset, equipment, play = self.ruleset, self.equipment, self.play
        phases = [phase for phase in self._reachable_of("phases", ruleset.phases) if phase.parent is None]
        # Play proper starts at the first loop, or in a game with none, at the first decision.
        loops = [at for at, phase in enumerate(phases) if phase.repeat or phase.turns]
        first = loops[0] if loops else next((at for at, phase in enumerate(phases) if self.reachable.asks(phase)), 0)
        sections: dict[ChapterTitle, Iterable[BookEntry | str]] = {
            ChapterTitle.HOUSE_RULES: self._house_rules(),
            ChapterTitle.COMPONENTS: [*equipment.components(), *dice_entries(ruleset), *equipment.shapes()],
            ChapterTitle.KEYWORDS: equipment.keywords(),
            ChapterTitle.DECKS: deck_entries(ruleset, self.written, equipment.reader),
            ChapterTitle.TABLE: [*Boards(self.checked_game, self.written).entries(), *equipment.zones()],
            ChapterTitle.COUNTERS: equipment.counters(),
            ChapterTitle.SETUP: [*self._teams(), *self._automata(), *map(play.phase, phases[:first])],
            ChapterTitle.PLAY: map(play.phase, phases[first:]),
            ChapterTitle.ACTIONS: [*map(play.action, self._reachable_of("actions", ruleset.actions)), *play.groups()],
            ChapterTitle.EFFECTS: (play.effect(ruleset.effects[name]) for name in self.reachable.shared_effects()),
            ChapterTitle.RULES: self._rules(),
            ChapterTitle.PIECES: self._pieces(),
            ChapterTitle.ENDINGS: self._endings(),
            ChapterTitle.TERMS: map(play.formula, self._reachable_of("formulas", ruleset.formulas)),
            ChapterTitle.OPTIONS: map(self._option, ruleset.options.values()),
            ChapterTitle.RULINGS: (play.entry("rulings", ruling) for ruling in ruleset.rulings.values()),
            ChapterTitle.CREDIT: self._credits(),
        }
        filled = (Chapter(heading.value, list(parts)) for heading, parts in sections.items())
        return Book(ruleset.name, self._subtitle(), ruleset.text, [section for section in filled if section.parts])

    def _reachable_of(self, section: str, things: Mapping[str, T]) -> list[T]:
        """Without what is told with its pieces, and what the checker has made of their abilities."""
        names = (name for name in things if (section, name) in self.reachable and self.written.has(section, name))
        return [things[name] for name in names if section == "formulas" or not self.written.row_of(section, name)]

    def _subtitle(self) -> str:
        counts = sorted(self.ruleset.player_counts)
        lead = f"Version {self.ruleset.version}, for"
        if len(counts) == 1:
            return f"{lead} {counted(counts[0], 'player')}."
        is_run = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
        players = f"{counts[0]} to {counts[-1]}" if is_run else listing([str(count) for count in counts], "or")
        return f"{lead} {players} players. The numbers here are those for {self.ruleset.seats}."

    def _house_rules(self) -> Iterator[BookEntry]:
        for number, layer in enumerate(self.checked_game.assembly.layers[1:], 1):
            edited = {done: self._edited(number, verb) for verb, done in _DONE.items()}
            points = [Bullet(f"{done} {things}.") for done, things in edited.items() if things]
            points += self._set_aside(number)
            for rule in self._never_run():
                if rule.span.file.layer == number:
                    points.append(
                        Bullet(f"Its rule {cited(rule.name)} never applies, {self.play.why_never(rule.name)}.")
                    )
            text = self.written.filled_in(Scalar(layer.text, self.ruleset.span)) or layer.text
            yield BookEntry(f"{layer.name} {layer.version}", text, points)

    def _set_aside(self, layer: int) -> Iterator[Bullet]:
        assembly = self.checked_game.assembly
        sentences = []
        for edit in (edit for edit in assembly.set_aside if edit.layer == layer):
            subject = Difference("changed", edit.path).subject.partition(":")[0]
            kind, _, name = subject.rpartition(" ")
            thing, winner = f"{kind} {quoted(name)}" if edit.path[1:] else subject, assembly.layers[edit.winner].name
            sentences.append(f"Where it disagrees with {winner} on the {thing}, {winner} is followed.")
        return map(Bullet, dict.fromkeys(sentences))

    def _edited(self, layer: int, verb: str) -> str:
        """Such as `the cards “cap” and “bow”; the rule “tithe”`. To add or remove a part is to change the whole."""
        by_kind: dict[str, list[str]] = {}
        for change in self.checked_game.assembly.changes:
            subject, _, part = Difference("changed", change.path).subject.partition(":")
            if change.layer != layer or change.verb == "set" or ("change" if part else change.verb) != verb:
                continue
            if verb == "add" and change.path[0] in _NOT_FOR_PLAYERS:
                continue
            is_named = len(change.path) > 1 and change.path != ("decks", "files")
            kind, _, name = subject.rpartition(" ") if is_named else (subject, "", "")
            names = by_kind.setdefault(kind, [])
            if name and quoted(name) not in names:
                names.append(quoted(name))
        return "; ".join(
            f"the {inflected(kind, len(names))} {listing(names)}" if names else f"the {spaced(kind)}"
            for kind, names in by_kind.items()
        )

    def _teams(self) -> Iterator[BookEntry]:
        if teams := self.ruleset.teams:
            points = []
            for team, name in enumerate(self.written.document.scalars("teams")):
                if seats := [str(seat + 1) for seat, its in enumerate(teams) if its == team]:
                    points.append(Bullet(f"{title(name.text)}: {inflected('seat', len(seats))} {listing(seats)}."))
            yield BookEntry("Teams", points=points)

    def _automata(self) -> Iterator[BookEntry]:
        for automaton in self.ruleset.automata:
            plain = "It has all that a player has, and counts as an opponent. It has no turns: the rules act for it."
            yield BookEntry(title(automaton.name), automaton.text, [Bullet(plain)])

    def _rules(self) -> Iterator[BookEntry | str]:
        if self.ruleset.active_player_picks:
            yield "When several rules fall due together, the player whose turn it is picks their order."
        yield from map(self.play.rule, [*self._reachable_of("rules", self.ruleset.rules), *self._never_run()])
        if points := list(precedence(self.reachable)):
            yield BookEntry(
                "Which comes first", "Where several of these rules apply at once, their order counts.", points
            )

    def _never_run(self) -> list[Rule]:
        return [self.ruleset.rules[name] for name in self.reachable.overruled if ("rules", name) not in self.reachable]

    def _pieces(self) -> Iterator[BookEntry]:
        for component in self.ruleset.components.values():
            for row in component.rows.values():
                if abilities := [self.play.ability(thing) for _, thing in self.play.of_row(component.name, row.name)]:
                    mark = self.written.mark(("components", component.name, "table", row.name))
                    yield BookEntry(row.heading, row.text, mark=mark, parts=[part.within(mark) for part in abilities])

    def _endings(self) -> Iterator[BookEntry | str]:
        yield from map(self.play.ending, self._reachable_of("endings", self.ruleset.endings))
        if limit := self.ruleset.turn_limit:
            length = counted(limit, self.ruleset.limit_counts or "turn")
            text = self.written.filled_in(self.written.document.map("turn_limit").scalar("text"))
            yield f"A game that is still going after {length} stops unfinished. {text}".rstrip()

    def _option(self, option: Option) -> BookEntry:
        value = self.checked_game.names.show(option.type, option.value)
        text = f"{option.text} {self._allowed(option)}".strip()
        return BookEntry(f"{option.name} = {value}", text, mark=self.written.mark(("options", option.name)))

    def _allowed(self, option: Option) -> str:
        if words := [word.text for word in self.written.body("options", option.name).scalars("one_of")]:
            return f"({listing(words, 'or')})"
        if option.high is None:
            return "" if option.low is None else f"({option.low} or more)"
        return f"({option.high} or less)" if option.low is None else f"({option.low} to {option.high})"

    def _credits(self) -> Iterator[BookEntry]:
        for layer in self.checked_game.assembly.layers:
            if layer.credit or layer.licence:
                yield BookEntry(
                    layer.name, layer.credit, [Bullet(f"Licence: {layer.licence}")] if layer.licence else []
                )
