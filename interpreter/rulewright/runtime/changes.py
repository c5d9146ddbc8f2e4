"""Words the changes to counters, for each viewer since their log last spoke of them."""

from __future__ import annotations

import collections
from collections.abc import Callable, Iterable, Iterator
from itertools import compress, groupby, pairwise
from operator import ne
from typing import Any, NamedTuple

from rulewright.language.slots import ACTIVE, WHERE, Slots
from rulewright.language.types import FLAG, NUMBER, PLAYER, TEAM, Type
from rulewright.model.ruleset import Counter
from rulewright.runtime.allowance import Allowance
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.speech import PARTICIPLE, is_common_noun, with_and
from rulewright.runtime.texts import Disclosure
from rulewright.runtime.wording import HIDDEN, some, spaced
from rulewright.spelling import capital, is_plural, listing


class CounterLine(NamedTuple):
    """A line about a counter, in its short form and as a player would say it."""

    text: str
    sentence: str


def _without_same_owner(earlier: str, subject: str) -> str:
    """So that cells of one player's board are listed as `Seat 1's a1, a2 and a3`."""
    owner, has_one, cell = subject.partition("'s ")
    return cell if has_one and earlier.startswith(owner + has_one) else subject


class CounterChanges:
    """Keeps an account for each viewer, so that a line for one player makes no break in another's log."""

    def __init__(
        self, checked: CheckedGame, s: Slots, disclosure: Callable[[Slots, int], Disclosure], allowance: Allowance
    ) -> None:
        self.table, self.wording, self.disclosure = checked.table, checked.wording, disclosure
        self._slots, self._allowance = checked.wording.told_slots, allowance
        self._speech = checked.speech
        self._latest: list[Any] = []
        self._compared: tuple[list[Any], list[Any], list[tuple[int, Any, Any]]] = [], [], []
        self._told = [self._values(s)] * (self.table.referee + 1)  # by viewer; the lists are shared, so never changed
        self._mover: int | None = None
        self._chosen: set[tuple[Type, Any]] = set()

    def played(self, player: int, chosen: Iterable[tuple[Type, Any]]) -> None:
        """What the move's own line names."""
        self._mover, self._chosen = player, set(chosen)

    def _values(self, s: Slots) -> list[Any]:
        """While nothing changes it is the very same list, so that viewers share the work of comparing."""
        self._allowance.copy(len(self._slots))
        now = list(map(s.__getitem__, self._slots))
        if now != self._latest:
            self._latest = now
        return self._latest

    def _changed(self, told: list[Any], now: list[Any]) -> list[tuple[int, Any, Any]]:
        """Each slot that differs, with its old value and its new one."""
        if told is now:
            return []
        if self._compared[0] is not told or self._compared[1] is not now:
            self._allowance.copy(2 * len(now))
            places = compress(range(len(now)), map(ne, told, now))
            self._compared = told, now, [(self._slots[at], told[at], now[at]) for at in places]
        self._allowance.handle(len(self._compared[2]))
        return self._compared[2]

    def take(self, s: Slots, viewer: int) -> list[CounterLine]:
        """The lines that bring the viewer up to date."""
        now = self._values(s)
        lines = self._lines(s, viewer, self._told[viewer], now)
        self._told[viewer] = now
        return lines

    def skip(self, s: Slots, viewer: int) -> None:
        self._told[viewer] = self._values(s)

    def would_tell(self, before: Slots, s: Slots, viewer: int) -> bool:
        return bool(self._lines(s, viewer, self._values(before), self._values(s)))

    def skip_unseen(self, s: Slots) -> None:
        """Pieces are about to show, and what happened to them out of sight must stay untold."""
        now = self._values(s)
        for viewer, told in enumerate(self._told):
            if not all(self._sees(s, viewer, slot) for slot, _, _ in self._changed(told, now)):
                self._allowance.copy(16 * len(now))
                values = zip(self._slots, told, now, strict=True)
                self._told[viewer] = [
                    old if old == new or self._sees(s, viewer, at) else new for at, old, new in values
                ]

    def rolled(self, slot: int, value: int) -> None:
        """The roll has a line of its own."""
        self._allowance.copy(len(self._slots) * len(self._told))
        if slot in self._slots:
            at = self._slots.index(slot)
            self._told = [[*told[:at], value, *told[at + 1 :]] for told in self._told]

    def _sees(self, s: Slots, viewer: int, slot: int) -> bool:
        counter = self.table.counter_at[slot]
        is_on_piece = counter.per is not None and counter.per.kind == "piece"
        if is_on_piece and s[WHERE + slot - counter.base] in self.table.boxes:
            return False
        return counter.seen_by == "everyone" or self.table.sees(s, viewer, slot - counter.base)

    def _lines(self, s: Slots, viewer: int, told: list[Any], now: list[Any]) -> list[CounterLine]:
        if not (differences := self._changed(told, now)):
            return []
        changed = {
            slot: old for slot, old, new in differences if self._sees(s, viewer, slot) and self._is_news(slot, old, new)
        }
        disclosure = self.disclosure(s, viewer)
        return [
            line
            for counter, slots in groupby(self._in_order(s, list(changed)), self.table.counter_at.__getitem__)
            for line in self._counter_lines(s, disclosure, counter, {slot: changed[slot] for slot in slots})
        ]

    def _in_order(self, s: Slots, slots: list[int]) -> list[int]:
        """What a move cost is told before the income of the player whose turn has since begun."""
        counters = map(self.table.counter_at.__getitem__, slots)
        owners = {slot: slot - one.base for slot, one in zip(slots, counters, strict=True) if one.per == PLAYER}
        if self._mover == s[ACTIVE] or self._mover not in owners.values():
            return slots
        return sorted(slots, key=lambda slot: slot in owners and owners[slot] == s[ACTIVE])

    def _is_news(self, slot: int, old: Any, new: Any) -> bool:
        """Not if the counter only keeps what was just chosen, or marks an empty thing as its chooser's."""
        counter, leaves = self.table.counter_at[slot], self.wording.leaves
        if counter.type == PLAYER and (counter.per, slot - counter.base) in self._chosen:
            return (old, new) != (None, self._mover) or counter.per == PLAYER
        if counter.type.is_goods or counter.type.per:
            self._allowance.put_in_words([old, new])
            return True
        if counter.type.is_many:
            self._allowance.put_in_words([old, new])
            differ = set(leaves(counter.type, old)).symmetric_difference(leaves(counter.type, new))
            return not (differ and differ <= self._chosen)
        if counter.type.kind in ("piece", "cell") and counter.per is None:
            return (counter.type, new) not in self._chosen
        return not self.wording.is_reset(slot, new)

    def _counter_lines(
        self, s: Slots, disclosure: Disclosure, counter: Counter, olds: dict[int, Any]
    ) -> Iterator[CounterLine]:
        name = spaced(counter.name)
        changes = [
            (slot, text) for slot, old in olds.items() if (text := self._change(s, disclosure, counter, slot, old))
        ]

        def spoken(slot: int, subjects: list[str]) -> str:
            return self._sentence(s, disclosure, counter, slot, olds[slot], subjects)

        if counter.per is None:
            yield from (CounterLine(f"{name.capitalize()}: {text}.", spoken(slot, [])) for slot, text in changes)
        elif counter.per in (PLAYER, TEAM):
            for slot, text in changes:
                who = self.wording.subject(s, counter, slot)
                if counter.built_in:
                    line = f"{who} is {'out' if s[slot] else 'back in'}."
                    yield CounterLine(line, line)
                else:
                    yield CounterLine(f"{who}'s {name}: {text}.", spoken(slot, [who]))
        else:
            named = [(self._subject(s, disclosure, counter, slot), text) for slot, text in changes]
            if counter.per.kind == "piece":
                named.sort()  # the order of the slots is that of the faces
            alike: dict[str, list[str]] = {}
            for subject, text in named:
                alike.setdefault(text, []).append(subject)
            slot_with = {text: slot for slot, text in changes}
            for text, subjects in alike.items():
                if counter.per.kind == "cell":
                    subjects[1:] = [_without_same_owner(*pair) for pair in pairwise(subjects)]
                whose = listing(subjects)
                line = f"{capital(name)} of {whose}: {text}." if " " in whose else f"{whose}'s {name}: {text}."
                yield CounterLine(line, spoken(slot_with[text], subjects))

    def _sentence(
        self, s: Slots, disclosure: Disclosure, counter: Counter, slot: int, old: Any, subjects: list[str]
    ) -> str:
        name, new, whose = spaced(counter.name), s[slot], listing(subjects)
        thing, _, state = name.rpartition(" ")
        if counter.type == FLAG and thing and not whose and PARTICIPLE.fullmatch(state):  # such as `hearts_broken`
            return capital(f"{thing} {'are' if is_plural(thing) else 'is'} {'now' if new else 'no longer'} {state}.")
        if counter.type == FLAG:
            verb = "are" if len(subjects) > 1 else "is"
            line = f"{whose or 'the game'} {verb} {'now' if new else 'no longer'} marked “{name}”."
            return line if counter.per and counter.per.kind == "cell" and " " not in whose else capital(line)
        subject = f"{whose}'s {name}" if counter.per in (PLAYER, TEAM) else f"the {name}"
        if counter.per and counter.per.kind == "cell":
            subject += f" at {'the ' if is_common_noun(subjects[0].replace(' ', '_')) else ''}{whose}"
        elif counter.per not in (None, PLAYER, TEAM):
            subject += f" of {whose}"
        is_many = is_plural(name)
        if counter.type.is_goods and (news := self._gains_and_losses(counter.type, old, new, is_many)):
            return capital(f"{subject} {news}.")
        if is_many and counter.type == NUMBER and counter.per not in (PLAYER, TEAM):
            subject, is_many = f"the number of {subject.removeprefix('the ')}", False
        if counter.type == NUMBER and None not in (old, new):
            return capital(
                f"{subject} {'go' if is_many else 'goes'} {'up' if new > old else 'down'} from {old} to {new}."
            )
        now = self.wording.value(s, counter.type, new, disclosure.readable_in(counter, new))
        if counter.type.per and counter.per in (PLAYER, TEAM) and now != "nothing":
            return capital(f"{subject} now {'have' if is_many else 'has'} {self._new_entries(counter.type, old, new)}.")
        if counter.type.kind == "cell" and now.isdigit():
            zones = [zone.name for zone in self.table.ruleset.zones if zone.per == counter.type]
            now = f"{spaced(zones[0] if len(zones) == 1 else counter.type.name)} {now}"  # as `pile 3` is named
        if self.wording.names.owned_cell(counter.type.leaf, 0):
            now = self._speech.without_underscores(now)
        if counter.type.is_many and counter.type.leaf == counter.type.item:
            now = with_and(now)
        news = "cleared" if now in ("none", "nothing") else f"now {now}"
        return capital(f"{subject} {'are' if is_many else 'is'} {news}.")

    def _gains_and_losses(self, type_: Type, old: list[int] | None, new: list[int] | None, is_many: bool) -> str:
        before, after = collections.Counter(old or ()), collections.Counter(new or ())
        return ", and ".join(
            f"{verb}{'' if is_many else 's'} {with_and(self.wording.names.show(type_, sorted(goods.elements())))}"
            for verb, goods in (("gain", after - before), ("lose", before - after))
            if goods
        )

    def _new_entries(self, type_: Type, old: list[Any], new: list[Any]) -> str:
        """Only those that differ, as a player's sheet may be long."""
        names = self.wording.names
        labels = names.domains[names.types[type_.per]].labels.values()
        changed = [(spaced(at), now) for at, was, now in zip(labels, old, new, strict=False) if was != now]
        if type_.item == FLAG:
            return listing([f"{'a' if now else 'no'} mark for {at}" for at, now in changed])
        return listing([f"{names.show(type_.item, now)} for {at}" for at, now in changed])

    def _change(self, s: Slots, disclosure: Disclosure, counter: Counter, slot: int, old: Any) -> str | None:
        """None if it names a piece that the viewer can't read, as it may or may not be the one that it was."""
        if counter.type == FLAG:
            return "yes" if s[slot] else "no"
        now = self.wording.value(s, counter.type, s[slot], disclosure.readable_in(counter, s[slot]))
        if counter.type.leaf.kind == "piece":
            return None if HIDDEN in now else now
        return now if old is None or counter.type.is_many else f"{now}, from {self.wording.value(s, counter.type, old)}"

    def _subject(self, s: Slots, disclosure: Disclosure, counter: Counter, slot: int) -> str:
        assert counter.per
        table, wording = self.table, self.wording
        if counter.per.kind != "piece":
            subject = wording.subject(s, counter, slot)
            return spaced(f"{counter.per.name} {subject}" if subject.isdigit() else subject)
        piece = slot - counter.base
        zone = s[WHERE + piece]
        per = table.zone_at[zone].per
        where = f"{'at' if per and per.kind == 'cell' else 'in'} {wording.zone(s, zone, disclosure.viewer)}"
        if not table.sees(s, disclosure.viewer, piece):
            return f"{some(1, counter.per.name)} {where}"
        return f"{wording.label(piece)} {where}" if wording.has_copies(piece) else wording.label(piece)
