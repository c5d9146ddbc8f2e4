"""One table: its game, what each screen is sent, and what people ask of it. It knows no transport and no threads."""

from __future__ import annotations

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rulewright.model.ruleset import Decks
from rulewright.problems import IllegalMove, RuleError
from rulewright.records import Match, read_record
from rulewright.records.record import Json
from rulewright.records.saving import games_folder
from rulewright.runtime.game import Game
from rulewright.runtime.interface import checked_of, with_decks
from rulewright.session import HUMAN, Session
from rulewright.session.debugger import RulesSource
from rulewright.session.remote import NotAsked, RemotePlay
from rulewright.source.decks import GivenDeck
from rulewright_cli import output
from rulewright_cli.web import limits
from rulewright_cli.web.loading import with_ready_decks
from rulewright_cli.web.rules import SharedRules, keep_pictures, rules_of_game, rules_of_setup
from rulewright_cli.web.store import TableEntry, TableStore, new_token

# A player who could try every seed could work out the deck.
_SEED_BITS = 112


class ServedTable:
    """While people pick their decks, it holds a game with the default ones, which nobody is shown."""

    def __init__(self, store: TableStore, entry: TableEntry, rules: SharedRules, play: RemotePlay) -> None:
        self.store, self.entry = store, entry
        self.trouble = ""  # why play has stopped, as everyone may read it
        self.news_for_host = ""
        self.is_behind_the_rules = False  # they have been edited, and can't follow this game
        self.generation = 0  # raised when the game is replaced, so that screens get its whole log
        self._take(rules, play)

    def _take(self, rules: SharedRules, play: RemotePlay) -> None:
        self.rules, self.play, self.session = rules, play, play.session
        rules.share_with(play.session.match)
        self.generation += 1

    @classmethod
    def begin(cls, store: TableStore, game: Game, entry: TableEntry, seed: int | None) -> ServedTable:
        """`entry` gets its record's path, and is saved."""
        rules = rules_of_game(game)
        table = cls(store, entry, rules, _new_play(rules.game, entry, seed))
        store.save(entry)
        table.note_result()
        return table

    @classmethod
    def reopen(cls, store: TableStore, entry: TableEntry) -> ServedTable:
        record = read_record(Path(entry.record))
        rules = rules_of_setup(record.setup, lambda: Match.game_of(record))
        table = cls(store, entry, rules, RemotePlay(Session.resume(record, game=rules.game), record))
        with suppress(IllegalMove, RuleError):  # that seat is then asked again
            table.play.make_early_answers()
        table.note_result()
        return table

    def rematch_entry(self) -> TableEntry:
        old = self.entry
        entry = new_entry(self.session.game, old.seats, old.source, old.pictures, picks_decks=True)
        return replace(entry, names=list(old.names), command=old.command)

    # What is sent

    @property
    def is_picking(self) -> bool:
        return bool(self.entry.decks)

    def legend_json(self) -> Json:
        pictures = {kind: self.entry.pictures.get(kind, {}) for kind in ("backs", "boards", "icons")}
        return self.rules.legend() | {"pictures": pictures}

    def update_json(self, seat: int | None, since: int | None) -> Json:
        """All that a screen shows. `since` is the session's revision that its log has reached."""
        common = {"type": "table", "seat": seat, "players": self.entry.seats, "names": self.entry.names}
        if self.is_picking:
            return common | {"picking": self._picking_json(seat)}
        request, play = self.play.undo_request, self.play
        return common | {
            "scene": self.illustrated(play.scene_json(seat)),
            "log": self.session.events_json(seat, since),
            "steps": len(self.session.match.steps),
            "undo": request and {"seat": request.seat, "waiting_for": request.waiting_for},
            "can_undo": seat is not None and play.can_undo(seat),
            "notes": [note.as_json() for note in play.notes if note.seat == seat],
            "trouble": self.trouble,
            "has_rematch": bool(self.entry.rematch),
        }

    def state_json(self, seat: int | None) -> Json:
        if self.is_picking:
            return {"revision": 0, "view": None, "moves": [], "log": []}
        return self.play.state_json(seat)

    def past_json(self, seat: int | None, at: int) -> Json:
        self.require_started()
        return {"type": "past", "at": at, "scene": self.illustrated(self.play.past_json(seat, at))}

    def illustrated(self, scene: Json) -> Json:
        """Only a face that is in the scene gets its picture, so a page has no other to ask for."""
        files = {kind: self.entry.pictures.get(kind, {}) for kind in ("faces", "emblems")}
        labels = scene["labels"]
        return scene | {kind: {one: of[one] for one in labels if one in of} for kind, of in files.items()}

    def has_picture(self, name: str) -> bool:
        return any(name in files.values() for files in self.entry.pictures.values())

    # Changes

    def require_started(self) -> None:
        if self.is_picking:
            raise NotAsked("The game begins when everyone has picked a deck.")

    def move(self, seat: int, text: str, revision: int) -> None:
        """Raises RuleError only if the move was not made."""
        self.require_started()
        before, self.trouble = self.play.revision, ""
        try:
            self.play.play(seat, text, revision)
        except RuleError as fault:
            self.report(fault)
            if self.play.revision == before:
                raise self.session.readable(fault, seat) from None
        except IllegalMove:
            if self.play.revision == before:  # otherwise it is another seat's early answer, which is asked for again
                raise
        self.note_result()

    def report(self, fault: RuleError) -> None:
        """The host may be playing too, so is told the line and not the values."""
        problem = self.session.readable(fault, None).problem
        self.trouble = f"A rule failed: {problem.message} The host has been told where."
        self.tell_host(f"{problem} To see it again: {output.command_line('replay', self.entry.record)}")

    def tell_host(self, news: str) -> None:
        self.news_for_host = news
        output.tell(f"{self.entry.title}: {news}")

    def note_result(self) -> None:
        result = self.session.state.result
        if (text := str(result) if result and not self.is_picking else "") != self.entry.result:
            self.entry.result = text
            with suppress(OSError):  # the record has it, and this is only for the lobby's list
                self.store.save(self.entry)

    def ask_to_undo(self, seat: int, revision: int) -> None:
        self.play.ask_to_undo(seat, revision)
        self.trouble = ""

    def answer_undo(self, seat: int, agrees: bool) -> None:
        self.play.answer_undo(seat, agrees)
        self.trouble = ""

    def rename(self, seat: int, name: str) -> None:
        name = " ".join(output.safe(name).split())
        if len(name) > limits.NAME_LENGTH:
            raise limits.RequestRefused(f"A name may have {limits.NAME_LENGTH} letters at the most.", 400)
        self.entry.names[seat - 1] = name
        self.store.save(self.entry)

    def add_note(self, seat: int, text: str, rating: int | None) -> None:
        self.require_started()
        if len(text) > limits.NOTE_LENGTH:
            raise limits.RequestRefused(f"A note may have {limits.NOTE_LENGTH:,} letters at the most.", 400)
        if sum(note.seat == seat for note in self.play.notes) >= limits.NOTES:
            raise limits.RequestRefused(f"A seat may leave {limits.NOTES} notes in a game.")
        if rating not in (None, 1, 2, 3, 4, 5) or not (rating or text.strip()):
            raise IllegalMove("Write a note, or give a rating from 1 to 5.")
        self.play.add_note(seat, text.strip(), rating)

    def follow_rules(self, game: Game, may_cut: bool) -> None:
        """Goes on under edited rules. Raises, and changes nothing, if they can't follow the game so far."""
        rules = self.rules
        if not rules.is_same_as(game):
            rules = rules_of_game(game)
            self.is_behind_the_rules = True
            self.tell_host(self.session.follow(rules.game, self.entry.source["options"], may_cut))
            self.play.start_afresh()
        elif self.news_for_host:
            self.tell_host("The rules are those of this game.")
        self.is_behind_the_rules = False
        self._take(rules, self.play)
        self.trouble, self.entry.pictures = "", keep_pictures(game, self.store)
        self.store.save(self.entry)
        self.note_result()

    def source(self) -> RulesSource:
        setup = self.session.match.setup
        return RulesSource(**self.entry.source, edition=setup.edition, decks=setup.decks)

    # Picking decks

    @property
    def _decks(self) -> Decks:
        decks = checked_of(self.session.game).ruleset.decks
        assert decks
        return decks

    def _picking_json(self, seat: int | None) -> Json:
        decks, picks = self._decks, self.entry.decks
        ready = [{"name": deck.name, "text": deck.text, "cards": deck.cards} for deck in decks.ready.values()]
        waiting_for = [number for number, pick in enumerate(picks, 1) if pick is None]
        return {"text": decks.text, "ready": ready, "waiting_for": waiting_for, "picked": seat and picks[seat - 1]}

    def pick_deck(self, seat: int, ready: str | None, pasted: str) -> None:
        """Raises RulesetError with all that is wrong with a list. Nobody else is told of it."""
        if not self.is_picking:
            raise IllegalMove("The game has begun, so the decks are settled.")
        if ready is not None and ready not in self._decks.ready:
            raise IllegalMove("There is no such ready deck.")
        if ready is None:
            # As a list of lines, since a text of one line would be taken for the name of a file.
            trial = checked_of(with_decks(self.session.game, [pasted.splitlines() or [""]])).ruleset.decks
            assert trial
            pick = {"name": "", "cards": trial.seated[seat - 1].cards}
        else:
            pick = {"name": ready, "cards": self._decks.ready[ready].cards}
        self._keep_picks({seat: pick})

    def take_default_decks(self, seats: Sequence[int]) -> None:
        if self.is_picking:
            self._keep_picks(
                {seat: _default_pick(self._decks, seat) for seat in seats if not self.entry.decks[seat - 1]}
            )

    def _keep_picks(self, new: dict[int, Json]) -> None:
        picks = [new.get(seat, pick) for seat, pick in enumerate(self.entry.decks, 1)]
        entry, unseen = replace(self.entry, decks=picks), Path(self.entry.record)
        if not all(picks):
            self.store.save(entry)
            self.entry.decks = picks
            return
        given: list[GivenDeck] = [pick["name"] or pick["cards"] for pick in picks if pick]
        game, names = self.session.game, tuple(deck for deck in given if isinstance(deck, str))
        rules = rules_of_game(with_ready_decks(game, names) if len(names) == len(given) else with_decks(game, given))
        entry.decks = []
        play = _new_play(rules.game, entry, self.session.match.setup.seed)
        self.store.save(entry)
        self.entry.decks, self.entry.record = [], entry.record
        self._take(rules, play)
        self.note_result()
        with suppress(OSError):
            unseen.unlink()


def _default_pick(decks: Decks, seat: int) -> Json:
    deck = decks.seated[seat - 1]
    is_ready = deck.name in decks.ready and decks.ready[deck.name].cards == deck.cards
    return {"name": deck.name if is_ready else "", "cards": deck.cards}


def new_entry(
    game: Game, seats: Sequence[str], source: Json, pictures: dict[str, dict[str, str]], picks_decks: bool
) -> TableEntry:
    """With new links, and no record yet."""
    picks: list[Json | None] = []
    if (decks := checked_of(game).ruleset.decks) and picks_decks and HUMAN in seats:
        picks = [None if name == HUMAN else _default_pick(decks, seat) for seat, name in enumerate(seats, 1)]
    tokens = [new_token() if name == HUMAN else None for name in seats]
    base = checked_of(game).assembly.layers[0].id
    return TableEntry(base, game.name, "", list(seats), tokens, source, pictures, [""] * len(seats), picks)


def _new_play(game: Game, entry: TableEntry, seed: int | None) -> RemotePlay:
    seed = secrets.randbits(_SEED_BITS) if seed is None else seed
    session = Session.begin(game, entry.seats, seed, options=entry.source["options"])
    name = f"{game.id[:80]}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}.jsonl"
    session.save(games_folder() / name)
    entry.record = str((games_folder() / name).absolute())
    return RemotePlay(session)
