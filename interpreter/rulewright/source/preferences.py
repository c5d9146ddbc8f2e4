"""Which house rule wins where two clash: what `--prefer` says, and a house rule's own `prefer`."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from rulewright.problems import NOWHERE, Problems, Span, suggest
from rulewright.source import catalog
from rulewright.source.nodes import Map, as_map
from rulewright.source.sections import section
from rulewright.source.stack import Given, StackedRules

_KINDS_OF_RULE = ("before", "after", "instead_of", "adjusts")
_ANY_ACTION = "*"


@dataclass(eq=False)
class Preference:
    """One house rule that is to win, with all that it extends."""

    member: StackedRules
    owner: StackedRules | None = None  # the house rule that says so of its bases; None is the player
    span: Span = NOWHERE
    is_used: bool = False

    def favours(self, winner: StackedRules, loser: StackedRules) -> bool:
        if self.owner and not self.owner.builds_on(loser):
            return False
        return self._brings(winner) and not self._brings(loser)

    def _brings(self, member: StackedRules) -> bool:
        return member is self.member or self.member.builds_on(member)


class PreferenceOrder:
    """All that were stated, weakest first: those of house rules in their order, and then the player's."""

    def __init__(self, members: Sequence[StackedRules], prefer: Sequence[Given], problems: Problems) -> None:
        self.stated: list[Preference] = []
        for owner in members[1:]:
            bases = {member.id: member for member in members[1:] if owner.builds_on(member)}
            for name in owner.top.scalars("prefer"):
                if name.text in bases:
                    self.stated.append(Preference(bases[name.text], owner, name.span))
                else:
                    message = f"`{name.text}` is not one of the house rules that `{owner.id}` extends."
                    problems.error(name.span, "not-found", message, suggest(name.text, bases) or "Add it to `extends`.")
        named = [member for given in prefer if (member := _named(given, members, problems))]
        self.stated += (Preference(member) for at, member in enumerate(named) if member not in named[at + 1 :])

    def deciding(self, one: StackedRules, other: StackedRules) -> tuple[int, StackedRules] | None:
        """The place of the strongest preference that tells two house rules apart, and the one that it favours."""
        for rank in reversed(range(len(self.stated))):
            for winner, loser in ((one, other), (other, one)):
                if self.stated[rank].favours(winner, loser):
                    return rank, winner
        return None

    def put_rules_last(self, document: Map, members: Sequence[StackedRules]) -> None:
        """Of rules on one action or formula the later has the last word, so a winner must follow its rivals."""
        targets: list[set[tuple[str, str]]] = [set() for _ in members]
        for key, rule in section(document, "rules"):
            targets[key.span.file.layer].update(_targets(as_map(rule), document))
        for (one, mine), (other, theirs) in combinations(list(zip(members, targets, strict=True))[1:], 2):
            if _meet(mine, theirs) and (decided := self.deciding(one, other)):
                rank, winner = decided
                loser = other if winner is one else one
                if not _must_follow(loser, winner, members) and not winner.builds_on(loser):
                    winner.preferred_to.append(loser)
                    self.stated[rank].is_used = True

    def warn_of_needless(self, problems: Problems) -> None:
        for preference in self.stated:
            # A player's choice may have made a house rule's needless, which is no fault of that file.
            if not preference.is_used and not preference.owner:
                message = f"`--prefer {preference.member.id}` changes nothing, as there is no clash left for it to win."
                hint = "Leave it out. `--set`, a later `--prefer` and a house rule that extends it all come first."
                problems.warning(NOWHERE, "needless-prefer", message, hint)

    def place_of(self, member: StackedRules) -> int:
        """Counted from 1 among the player's preferences. It is 0 if it is not one, or if it decided nothing."""
        used = [one.member for one in self.stated if one.is_used and not one.owner]
        return used.index(member) + 1 if member in used else 0


def _named(given: Given, members: Sequence[StackedRules], problems: Problems) -> StackedRules | None:
    """By its id, or as `--with` may have named it."""
    name = unicodedata.normalize("NFC", os.fspath(given))
    game, *house_rules = members
    found = [member for member in house_rules if member.id == name]
    if name and (main := catalog.main_file(Path(given))):
        found += (member for member in house_rules if os.path.samefile(member.path, main))
    if found := found or [member for member in house_rules if member.path.stem == name]:
        return found[0]
    what = "the game itself, not a house rule" if name == game.id else "not a house rule that is in play"
    hint = suggest(name, (member.id for member in house_rules)) or "Lay it on with `--with`, or leave `--prefer` out."
    problems.error(NOWHERE, "bad-setting", f"`{name}` can't be preferred: it is {what}.", hint)
    return None


def _must_follow(later: StackedRules, earlier: StackedRules, members: Sequence[StackedRules]) -> bool:
    ahead = [later]
    for member in ahead:
        ahead += [other for other in members if other not in ahead and member.follows(other)]
    return earlier in ahead


def _targets(rule: Map, document: Map) -> Iterator[tuple[str, str]]:
    for kind in _KINDS_OF_RULE:
        for name in rule.scalars(kind):
            target = name.text.rpartition(".")[2]
            yield kind, _ANY_ACTION if target in document.map("groups") else target


def _meet(mine: set[tuple[str, str]], theirs: set[tuple[str, str]]) -> bool:
    shared_kinds = {kind for kind, _ in mine} & {kind for kind, _ in theirs}
    return bool(mine & theirs) or any((kind, _ANY_ACTION) in mine | theirs for kind in shared_kinds)
