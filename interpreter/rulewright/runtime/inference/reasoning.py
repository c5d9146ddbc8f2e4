"""Takes one seat through the past of a game, move by move, and keeps its lineage."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress
from random import Random

from rulewright.language.slots import ANSWERS, FRAME, KNOWN, SEAT, WHERE, Slots
from rulewright.problems import RuleError
from rulewright.runtime.engine import Engine
from rulewright.runtime.inference.episodes import Episode, reads_of_move
from rulewright.runtime.inference.evidence import Consequence, Evidence, Invariance, Legality, MadeMove, OwnMoves
from rulewright.runtime.inference.lineage import Lineage, LostTrack
from rulewright.runtime.inference.reenacting import CannotTell
from rulewright.runtime.inference.study import Study
from rulewright.runtime.inference.templates import Blanks
from rulewright.runtime.inference.trials import SECRET, Trial, Unusable
from rulewright.runtime.journal import Confused, Happening, Seen, Told
from rulewright.runtime.table import mask_of, numbers_in

_LONGEST_STRETCH = 12  # moves made in secret, whose result is seen only after the last
_GLANCES = 12  # at the invariants. If any keeps to them, it is enough to deal until one does


class Reasoner:
    """Whether it looks at a move may hang only on what the seat knows. That the rules read *some* hidden face does."""

    def __init__(self, engine: Engine, viewer: int, lineage: Lineage) -> None:
        self._engine, self._table, self._viewer, self.lineage = engine, engine.checked.table, viewer, lineage
        self.done = 0  # episodes
        self._coming: list[Happening] = []  # the rest of the episode's, last first
        self._singled: set[int] = set()

    def follow(self, episodes: Sequence[Episode]) -> None:
        while self.done < len(episodes):
            self.done += 1
            after = episodes[self.done - 1].after
            known = after[KNOWN][self._viewer]
            is_on_track = False
            with suppress(LostTrack):
                self._follow(episodes[max(self.done - 1 - _LONGEST_STRETCH, 0) : self.done])
                is_on_track = mask_of(self.lineage.token_at) == known.hidden
            if not is_on_track:
                self.lineage = Lineage(self._table, after, known)
            self.learn_from_own_moves(after, episodes[self.done - 1].listed_next)

    def _follow(self, recent: Sequence[Episode]) -> None:
        episode, viewer = recent[-1], self._viewer
        happenings, consulted = episode.journal.happenings[viewer], episode.journal.consultations[viewer]
        if consulted and consulted.reads >= len(episode.journal.reads) - len(episode.listed_next):
            consulted = None  # that is for the next move to answer for
        self._coming, self._singled = happenings[::-1], set()
        # Answers that are given together are not known until the last of them.
        if episode.given.move is None or not self._is_unannounced(episode):
            self._take_in_choices(episode.before)
            stretch = self._stretch(recent)
            answers = stretch[-1 - len(episode.before[ANSWERS]) :] if episode.given.move else []
            for answer in (one for one in answers if self._was_constrained(one)):
                self._learn_from_legality(self._made(answer), answer.before)
            made = list(map(self._made, stretch)) if answers else []
            secret = [one for one, move in zip(stretch, made, strict=False) if not move.is_whole]
            if any(map(self._was_constrained, secret)) or (consulted and (secret or len(answers) > 1)):
                self._learn_from(stretch, made, 0)
            elif consulted:
                while len(happenings) - len(self._coming) < consulted.happenings:
                    self.lineage.follow(self._coming.pop())
                    self._singled.clear()
                self._take_in_choices(episode.before)
                self._learn_from([episode], [], consulted.chances)
        while self._coming:
            self.lineage.follow(self._coming.pop())

    def is_hidden_in(self, s: Slots, reads: Collection[int]) -> bool:
        hidden = s[KNOWN][self._viewer].hidden
        return bool(hidden) and any(read >= 0 and hidden >> read & 1 for read in set(reads))

    def _is_unannounced(self, episode: Episode) -> bool:
        return len(episode.after[ANSWERS]) > len(episode.before[ANSWERS]) and not self._has_moved_pieces(episode)

    def _was_constrained(self, episode: Episode) -> bool:
        """Whether it is another seat's move, whose legality may have hung on hidden faces."""
        return episode.before[SEAT] != self._viewer and self.is_hidden_in(episode.before, episode.listed)

    def _made(self, episode: Episode) -> MadeMove:
        return MadeMove(self._engine, episode, self._viewer, self._singled)

    def _take_in_choices(self, before: Slots) -> None:
        """Follows what comes next, while it only shows faces, tells facts or says which pieces of a hand were which.

        The world before the move is then still a world of the same tokens, and evidence need not say again what showed.
        """
        while self._coming:
            if not isinstance(happening := self._coming[-1], Told):
                table, among = self._table, list(numbers_in(happening.among))
                zones = {before[WHERE + piece] for piece in among}
                if len(zones) > 1 or any(table.ordered[zone] for zone in zones):
                    return
                if any(table.sees(before, self._viewer, piece) for piece in among):
                    return
                self._singled.update([happening.piece] if isinstance(happening, Seen) else happening.placed)
            self.lineage.follow(self._coming.pop())

    def _stretch(self, recent: Sequence[Episode]) -> Sequence[Episode]:
        """The last episode, and those just before it whose moves were secret and left the pieces alone."""
        start, actions = len(recent) - 1, self._engine.compiled.actions
        while start > 0 and self._is_quiet(earlier := recent[start - 1]):
            start -= 1
            assert earlier.journal.made
            if not (earlier.after[ANSWERS] or any(one.secret for one in actions[earlier.journal.made[0]].choices)):
                # This one is of use only if it may have set a secret counter to a value that all know.
                is_needed = (
                    start < len(recent) - 2 and not earlier.before[ANSWERS] and not recent[start + 1].after[ANSWERS]
                )
                return recent[start + (not is_needed) :]
            if earlier.after[ANSWERS] and not earlier.before[ANSWERS]:
                break
        return recent[start:]

    def _is_quiet(self, episode: Episode) -> bool:
        has_chance = any(vars(episode.outcomes).values())
        is_eventful = has_chance or episode.journal.happenings[self._viewer] or self._has_moved_pieces(episode)
        return episode.given.move is not None and not is_eventful

    def _has_moved_pieces(self, episode: Episode) -> bool:
        places = slice(WHERE, WHERE + len(self._table.faces))
        return bool(episode.before[places] != episode.after[places])

    def _learn_from_legality(self, made: MadeMove, before: Slots) -> None:
        """If the rules allowed it without reading anything hidden, they would have in every world."""
        if made.is_whole and not self._engine.compiled.site(before).own_parts:
            with suppress(RuleError):
                reads = reads_of_move(self._engine, before, made.move)
                if min(reads, default=0) >= 0 and self.lineage.token_at.keys().isdisjoint(reads):
                    return
        self._learn(Legality(self._engine, made), before)

    def _learn_from(self, episodes: Sequence[Episode], made: Sequence[MadeMove], chances: int) -> None:
        before = episodes[0].before
        if before[ANSWERS] or not self._can_learn():
            return
        with suppress(CannotTell, RuleError, Unusable):
            evidence = Consequence(self._engine, self._viewer, episodes, made, chances)
            # After a deal, it is far quicker to go by whole hands than by each place in the deck.
            if chances and not any(isinstance(happening, Confused) for happening in self._coming):
                by_hands = self._trial(evidence, before, episodes[-1].after)
                if Study(by_hands, self.lineage).learn(only_bans=True):
                    return
            self._learn(evidence, before)

    def learn_from_own_moves(self, s: Slots, listed: Collection[int]) -> None:
        self._singled = set()
        if s[SEAT] == self._viewer and self.is_hidden_in(s, listed):
            self._learn(OwnMoves(self._engine, s), s)

    def learn_from_invariants(self, s: Slots) -> None:
        """Only if few deals keep to them."""
        if s[FRAME] and self._can_learn():
            trial, random = self._trial(Invariance(self._engine), s), Random(0)
            with suppress(Unusable):
                worlds = (
                    trial.within_bans(trial.shuffled(random), range(len(trial.tokens)), random) for _ in range(_GLANCES)
                )
                if all(trial.run(world)[0] for world in worlds):
                    self._learn(Invariance(self._engine), s)

    def _can_learn(self) -> bool:
        """A world with cards of a secret deck in it would need the deck to be guessed too."""
        labels = self.lineage.paths.labels
        return min([labels[token] for token in self.lineage.token_at.values()], default=-1) >= 0

    def _learn(self, evidence: Evidence, s: Slots) -> None:
        if self._can_learn():
            with suppress(Unusable):
                Study(self._trial(evidence, s), self.lineage).learn()

    def _trial(self, evidence: Evidence, s: Slots, later: Slots | None = None) -> Trial:
        """Pieces have one role if they lie alike in a zone that has no order, now or in the later state."""
        lineage, ordered, blanks = self.lineage, self._table.ordered, Blanks(self._engine, s, self._viewer)
        heaps: dict[tuple[int, int], list[int]] = {}
        for piece, token in lineage.token_at.items():
            zone = (later or s)[WHERE + piece]
            if not ordered[zone] and piece not in self._singled:
                heaps.setdefault((zone, lineage.pool[token]), []).append(piece)
        roles: dict[int, Hashable] = {}
        for key in sorted(heaps):
            looks = {piece: blanks.look_of(piece) for piece in heaps[key]}
            if len(set(looks.values())) > 1:  # which token has which look is not known
                lineage.mix(sorted(looks, key=looks.__getitem__), ())
            roles.update((piece, (key, look)) for piece, look in looks.items())
        places = sorted(lineage.token_at, key=lineage.token_at.__getitem__)
        by_place = [roles.get(piece, lineage.token_at[piece]) for piece in places]
        trial = Trial(evidence, blanks.template(places, SECRET), lineage, by_place)
        trial.chosen = [at for at, piece in enumerate(places) if piece in self._singled]
        return trial
