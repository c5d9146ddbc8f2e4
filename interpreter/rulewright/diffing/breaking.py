"""Finds the changes between two versions of a ruleset that a house rule for the first would not survive."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulewright.model.check import run_checker
from rulewright.model.declarations import known_type, type_of
from rulewright.model.options import player_counts
from rulewright.model.recorder import Recorder
from rulewright.model.recovery import TolerantProblems
from rulewright.problems import Problems
from rulewright.source import Assembly
from rulewright.source.differences import Difference
from rulewright.source.edits import schema_at
from rulewright.source.former_names import FormerNames, former_names
from rulewright.source.nodes import Map, Node, as_map
from rulewright.source.schemas import holds_names
from rulewright.spelling import listing

_ROWS = (("table",), ("cells",))


@dataclass(frozen=True)
class BreakingChange:
    """One such change, in words."""

    text: str
    is_gone: bool = False  # a name is no more, which a former name would mend

    def __str__(self) -> str:
        return self.text


def breaking_changes(old: Assembly, new: Assembly, found: Sequence[Difference]) -> list[BreakingChange]:
    """`found` are the differences between the two."""
    former = former_names(new.document)
    # A path into something that has gone is no news, and nor is each row's loss of a field.
    gone = [one for one in found if one.kind == "removed" and _is_written(old.document, one.path, former)]
    fields = {(one.path[1], one.path[3]) for one in gone if one.path[2:3] == ("fields",) and len(one.path) == 4}
    changes = [
        BreakingChange(f"`{'.'.join(one.path)}` is gone.", holds_names(schema_at(one.path[:-1])))
        for one in gone
        if len(one.path) != 5 or (one.path[1], one.path[4]) not in fields
    ]
    before, after = _Interface(old), _Interface(new)
    changes += _lost_words(before, after, former, {one.path[3] for one in gone if one.path[2:-1] in _ROWS})
    changes += _changed_usages(before.usages, after.usages, former)
    counts = [player_counts(one.document, Problems()) for one in (old, new)]
    if lost := [str(count) for count in counts[0] if count not in counts[1]]:
        changes.append(BreakingChange(f"The game is no longer for {listing(lost, 'or')} players."))
    return changes


def _is_written(document: Map, path: Sequence[str], former: FormerNames) -> bool:
    """Whether a house rule could have named it. The path has the new names, and rows' rules are in their sections."""
    node: Node = document
    for name in path:
        keys = as_map(node).entries
        key = name if name in keys else next((old for old in keys if name in former.get(old, ())), None)
        if key is None:
            return len(path) == 2 or path[-2:-1] in (("requires",), ("choose",), ("takes",))
        node = keys[key]
    return True


def _renewed(text: str, former: FormerNames) -> str:
    return re.sub(r"\w+", lambda word: former.get(word[0], [word[0]])[0], text)


class _Interface:
    """What expressions can name in one version, and how."""

    def __init__(self, assembly: Assembly) -> None:
        self.ruleset, self.names = run_checker(assembly.document, TolerantProblems(), None, {}, Recorder())
        self.usages = dict(self._all_usages())

    def _all_usages(self) -> Iterator[tuple[str, str]]:
        names = self.names
        for name, value in names.values.items():
            if type_ := type_of(value):
                yield name, f"`{type_}`"
        for owner, domain in names.domains.items():
            for name, member in domain.members.items() if owner.kind != "word" else ():
                if type_ := type_of(member):
                    yield f"{owner}.{name}", f"`{type_}`"
        for name, signature in names.signatures.items():
            takes = ", ".join(f"{local.name}: {local.type}" for local in signature.takes)
            gives = known_type(names.recorder.formula_types.get(name))
            yield f"{name}()", f"the {signature.kind} `{name}({takes}){f' -> {gives}' if gives else ''}`"
        for name, action in self.ruleset.actions.items() if self.ruleset else ():
            for choice in action.choices:
                yield f"actions.{name}.choose.{choice.local.name}", f"`{choice.local.type}`"

    def words(self) -> dict[str, set[str]]:
        domains = self.names.domains.items()
        return {type_.name: set(domain.by_name) for type_, domain in domains if type_.kind in ("word", "cell")}


def _lost_words(old: _Interface, new: _Interface, former: FormerNames, told: set[str]) -> Iterator[BreakingChange]:
    """And cells. A list of words is one value, so the differences don't name them."""
    now = new.words()
    for name, words in old.words().items():
        kept = now.get(name, now.get(_renewed(name, former)))
        lost = sorted(
            word for word in words - told if kept is not None and kept.isdisjoint([word, *former.get(word, ())])
        )
        if lost:
            some = [f"`{word}`" for word in lost[:8]] + [f"{len(lost) - 8} more"] * (len(lost) > 8)
            yield BreakingChange(f"`{name}` no longer has {listing(some, 'or')}.", is_gone=True)


def _changed_usages(old: dict[str, str], new: dict[str, str], former: FormerNames) -> Iterator[BreakingChange]:
    fresh = {name.rpartition(".")[2]: name for name in new if name not in old and name.count(".") < 2}
    for name, usage in old.items():
        now = name if name in new else _renewed(name, former)
        if now in new and not _is_same(usage, new[now], former):
            yield BreakingChange(f"`{now.removesuffix('()')}` was {usage}, and is now {new[now]}.")
        elif now not in new and name.count(".") < 2 and (moved := fresh.get(name.rpartition(".")[2])):
            yield BreakingChange(f"`{name}` has another owner, and is now written `{moved}`.")


def _is_same(old: str, new: str, former: FormerNames) -> bool:
    before, after = re.findall(r"\w+", old), re.findall(r"\w+", new)
    return len(before) == len(after) and all(
        a == b or b in former.get(a, ()) for a, b in zip(before, after, strict=True)
    )
