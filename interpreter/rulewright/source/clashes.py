"""Finds where house rules that know nothing of each other write one place, and settles what can be settled."""

import os
from collections.abc import Iterator, Sequence
from functools import cache

from rulewright.problems import Clash
from rulewright.source.assembly import SetAside
from rulewright.source.edits import DottedPath, Edit, grafted, meaning_at
from rulewright.source.maps import BOARD_SHEETS
from rulewright.source.nodes import Map, Node, Scalar, as_map
from rulewright.source.preferences import PreferenceOrder
from rulewright.source.stack import StackedRules
from rulewright.source.trees import copied, plain
from rulewright.source.writer import on_one_line

_LONGEST_VALUE = 40
Rivals = tuple[Edit, Edit]  # the second has the path of the first, or one inside it


class Referee:
    """Looks at all the edits before any is made, since a later house rule or a setting may settle a clash."""

    def __init__(self, members: Sequence[StackedRules], edits: Sequence[Edit], preferences: PreferenceOrder) -> None:
        """The edits are in the order in which they would be made, with the player's settings last."""
        self.members, self.preferences = members, preferences
        self.set_aside: list[SetAside] = []
        self.dropped: set[Edit] = set()
        self.clashes: list[Clash] = []
        self._order = {edit: place for place, edit in enumerate(edits)}
        self._at: dict[DottedPath, list[Edit]] = {}
        self._below: dict[DottedPath, list[Edit]] = {}
        self._knows = cache(self._layer_knows)
        for edit in edits:
            self._at.setdefault(edit.path, []).append(edit)
            for length in range(1, len(edit.path)):
                self._below.setdefault(edit.path[:length], []).append(edit)

    def settle(self, document: Map) -> None:
        """Drops or trims the edits that lose. Of two that still clash, it drops the later."""
        pairs = list(self._rivals())
        for edit in {edit for pair in pairs for edit in pair}:
            for other in (*self._covering(edit), *self._below.get(edit.path, ())):
                other.is_contested = True
        for outer, inner in pairs:
            self._make_room(outer, inner)
        decided = [(pair, choice) for pair in pairs if (choice := self._deciding(*pair))]
        decided.sort(key=lambda entry: -entry[1][0])
        # An edit that is dropped no longer writes over its base's, which may then clash in its turn.
        count = -1
        while count != len(self.dropped):
            count = len(self.dropped)
            for pair, (rank, winner) in decided:
                if self._disagree(document, *pair):
                    self.preferences.stated[rank].is_used = True
                    self._give_way(*pair, winner)
        for outer, inner in pairs:
            if not self._deciding(outer, inner) and self._disagree(document, outer, inner):
                self.clashes.append(self._clash(outer, inner))
                self.dropped.add(max(outer, inner, key=self._order.__getitem__))

    def row_to_keep(
        self, document: Map, component: str, old: tuple[Scalar, Node], new: tuple[Scalar, Node]
    ) -> Node | None:
        """For two rows of one name, which no path shows to meet if one is from a sheet. None if they aren't rivals."""
        first, second = (
            Edit(key.span.file.layer, "add", Scalar(f"components.{component}.table.{key.text}", key.span), row)
            for key, row in (old, new)
        )
        if not first.layer or first.layer == second.layer or self._knows(second.layer, first.layer):
            return None
        if self._disagree(document, first, second):
            if (choice := self._deciding(first, second)) is None:
                self.clashes.append(self._clash(first, second))
                return first.value
            self.preferences.stated[choice[0]].is_used = True
            winner, loser = (first, second) if self.members[first.layer] is choice[1] else (second, first)
            self.set_aside.append(SetAside(loser.layer, loser.path, winner.layer))
            return winner.value
        return first.value

    def _layer_knows(self, later: int, earlier: int) -> bool:
        author, other = self.members[later], self.members[earlier]
        return author.builds_on(other) or author.overrides(other)

    def _may_write_over(self, later: Edit, earlier: Edit) -> bool:
        if later.verb == "set":
            return self._order[later] > self._order.get(earlier, -1)
        if later.layer == earlier.layer:  # a sheet's row, which is in no order, comes after its layer's edits
            return earlier in self._order and self._order[later] > self._order[earlier]
        return earlier.verb != "set" and later.layer > earlier.layer and self._knows(later.layer, earlier.layer)

    def _covering(self, edit: Edit) -> Iterator[Edit]:
        """The edits of its path, and of each path that leads to it."""
        return (other for length in range(len(edit.path)) for other in self._at.get(edit.path[: length + 1], ()))

    def _rivals(self) -> Iterator[Rivals]:
        for inner in self._order:
            for outer in self._covering(inner):
                earlier, later = sorted((outer, inner), key=self._order.__getitem__)
                if earlier is later or earlier.brings_rows or (outer.path == inner.path and outer is later):
                    continue
                if not self._may_write_over(later, earlier):
                    yield outer, inner

    def _written_over_by(self, edit: Edit) -> Iterator[Edit]:
        return (one for one in self._covering(edit) if one not in self.dropped and self._may_write_over(one, edit))

    def _make_room(self, outer: Edit, inner: Edit) -> None:
        """Whoever settles a clash by writing the inner path needs that place, even if the outer edit removes it."""
        if any(self._written_over_by(outer)):
            return
        for last in self._written_over_by(inner):
            if self._may_write_over(last, outer) and last.value and not self._fits(last, outer):
                self.dropped.add(outer)

    def _fits(self, inner: Edit, outer: Edit) -> bool:
        return inner.path != outer.path and grafted(outer.value, outer.path, inner) is not None

    def _final_value(self, edit: Edit) -> Node | None:
        """With what its own house rule, those that extend it and the player go on to change inside it."""
        value = edit.value
        for inner in self._below.get(edit.path, ()):
            if inner not in self.dropped and self._may_write_over(inner, edit):
                value = grafted(value, edit.path, inner) or value
        return value

    def _disagree(self, document: Map, outer: Edit, inner: Edit) -> bool:
        if any(edit in self.dropped or any(self._written_over_by(edit)) for edit in (outer, inner)):
            return False
        whole, part = self._final_value(outer), self._final_value(inner)
        if inner.path != outer.path:
            other = grafted(whole, outer.path, Edit(inner.layer, inner.verb, inner.written, part))
            if other is None:
                return part is not None  # what has no place is as good as removed
            part = other
        elif _names_files(outer) and not self._share_a_folder(outer, inner):
            return True
        if repr(whole and plain(whole)) == repr(part and plain(part)) and (whole is None) == (part is None):
            return False
        return meaning_at(document, outer.path, whole) != meaning_at(document, outer.path, part)

    def _share_a_folder(self, one: Edit, other: Edit) -> bool:
        return os.path.samefile(self.members[one.layer].path.parent, self.members[other.layer].path.parent)

    def _deciding(self, one: Edit, other: Edit) -> tuple[int, StackedRules] | None:
        return self.preferences.deciding(self.members[one.layer], self.members[other.layer])

    def _give_way(self, outer: Edit, inner: Edit, winner: StackedRules) -> None:
        """A larger edit that loses keeps all but the contested part, if that has a place in it."""
        won, lost = (outer, inner) if self.members[outer.layer] is winner else (inner, outer)
        if lost is inner or not self._fits(inner, outer):
            self.dropped.add(lost)
        elif not inner.brings_rows:
            own = Edit(inner.layer, inner.verb, inner.written, inner.value and copied(inner.value))
            outer.value = grafted(outer.value, outer.path, own)
        entry = SetAside(lost.layer, lost.path if lost in self.dropped else inner.path, won.layer)
        if entry not in self.set_aside:
            self.set_aside.append(entry)

    def _clash(self, outer: Edit, inner: Edit) -> Clash:
        earlier, later = sorted((outer, inner), key=lambda edit: edit.layer)
        ids = self.members[earlier.layer].id, self.members[later.layer].id
        path = ".".join(inner.path)
        sides = (f"`{id_}` {_deed(edit, inner.path)}" for id_, edit in zip(ids, (earlier, later), strict=True))
        message = f"Two house rules disagree on `{path}`: {', and '.join(sides)}."
        setting = _setting(inner if inner.value or inner.path != outer.path else outer)
        own_value = f", or give your own value, as in `--set {setting}`" if setting else ""
        hint = (
            f"Choose one with `--prefer {ids[0]}` or `--prefer {ids[1]}`{own_value}. To settle it for good, write a "
            "third house rule that `extends` both, and there `change` it or `prefer` one of them."
        )
        return Clash(later.written.span, "clash", message, hint, ids=ids, setting=setting)


def _names_files(edit: Edit) -> bool:
    """One file name means two files in two folders."""
    keys = {"components": ("csv",), "boards": BOARD_SHEETS, "decks": ("files",)}.get(edit.path[0], ())
    return edit.value is not None and any(key in as_map(edit.value) for key in keys)


def _short(value: Node | None) -> str:
    text = on_one_line(value) if value else ""
    return text if len(text) <= _LONGEST_VALUE else ""


def _deed(edit: Edit, contested: DottedPath) -> str:
    what = "it" if edit.path == contested else f"all of `{'.'.join(edit.path)}`"
    if edit.value is None:
        return f"removes {what} ({edit.written.span})"
    if edit.path == contested and (value := _short(edit.value)):
        return f"makes it `{value}` ({edit.written.span})"
    return f"writes {what}{' one way' if edit.path == contested else ''} ({edit.written.span})"


def _setting(edit: Edit) -> str:
    """A name with no dot is taken for an option's, so `--set` can't reach a key at the top of a ruleset."""
    path, value = edit.path, _short(edit.value)
    if not value or len(path) == 1 or edit.brings_rows:
        return ""
    is_option = len(path) == 3 and path[::2] == ("options", "default") and isinstance(edit.value, Scalar)
    return f"{path[1] if is_option and value.lstrip('-').isalnum() else '.'.join(path)}={value}"
