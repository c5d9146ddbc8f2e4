"""Walks two outlines side by side."""

import re
from collections.abc import Iterator

from rulewright.diffing.parsing import tree_of
from rulewright.source.differences import Difference
from rulewright.source.former_names import KEY, FormerNames, former_names
from rulewright.source.meanings import Value
from rulewright.source.nodes import Map, as_map
from rulewright.source.outline import Branch, Part, outline

_LOOKS = ("colours", "pictures")  # their keys only use names


def differences(old: Map, new: Map) -> list[Difference]:
    """Other ways to write the same thing, such as one step for a list of one, are no difference."""
    before, after = outline(old, tree_of), outline(new, tree_of)
    for whole in (before, after):
        whole.parts.pop(KEY, None)  # the renaming itself is told instead
    former, earlier = former_names(new), former_names(old)
    found = list(_compare(before, after, (), former))
    fresh = {name: names for name, names in former.items() if name not in earlier}
    return _without_mere_renamings(found, fresh) if fresh else found


def _without_mere_renamings(found: list[Difference], former: FormerNames) -> list[Difference]:
    """A new name is told once, and not again wherever it is used."""
    told = {(*one.old, *one.new) for one in found if one.kind == "renamed" and one.path[0] not in _LOOKS}
    kept, untold = list[Difference](), dict[tuple[str, str], Difference]()
    for one in found:
        before, after = (re.findall(r"\w+|\S", "\n".join(lines)) for lines in (one.old, one.new))
        pairs = [(a, b) for a, b in zip(before, after, strict=False) if a != b]
        is_use = one.kind == "changed" or (one.kind == "renamed" and one.path[0] in _LOOKS)
        is_alike = is_use and len(before) == len(after) and pairs
        if is_alike and all(b in former.get(a, ()) for a, b in pairs):
            untold |= {(a, b): Difference("renamed", (KEY, a), (a,), (b,)) for a, b in pairs if (a, b) not in told}
        else:
            kept.append(one)
    return [*untold.values(), *kept]


def _compare(old: Part | None, new: Part | None, path: tuple[str, ...], former: FormerNames) -> Iterator[Difference]:
    if all(part is None or (isinstance(part, Value) and part.is_implied) for part in (old, new)):
        return  # if a default has changed, that is told where the default is given
    if old is None or new is None:
        yield Difference("added" if old is None else "removed", path, _summary(old), _summary(new))
    elif isinstance(old, Branch) and isinstance(new, Branch):
        renamed = _renamed(old, new, former)
        for key, name in renamed.items():
            yield Difference("renamed", (*path, key), (key,), (name,))
        old = _with_keys(old, renamed)
        for key in old.parts | new.parts:
            yield from _compare(old.parts.get(key), new.parts.get(key), (*path, key), former)
        yield from _compare_order(old, new, path)
    elif old.meaning != new.meaning:
        before, after = old.lines, new.lines
        if before == after and isinstance(old, Value) and isinstance(new, Value):  # only spaces or line breaks differ
            before, after = (old.exactly,), (new.exactly,)
        yield Difference("changed", path, before, after)


def _renamed(old: Branch, new: Branch, former: FormerNames) -> dict[str, str]:
    fresh, found = new.parts.keys() - old.parts.keys(), {}
    for key in old.parts:
        if key not in new.parts and (name := next((one for one in former.get(key, ()) if one in fresh), None)):
            found[key] = name
            fresh.remove(name)
    return found


def _with_keys(branch: Branch, renamed: dict[str, str]) -> Branch:
    parts = {renamed.get(key, key): part for key, part in branch.parts.items()}
    queues = {queue: [renamed.get(key, key) for key in keys] for queue, keys in branch.queues.items()}
    return Branch(branch.node, parts, queues)


def _compare_order(old: Branch, new: Branch, path: tuple[str, ...]) -> Iterator[Difference]:
    for queue in old.queues.keys() & new.queues.keys():
        shared = set(old.queues[queue]) & set(new.queues[queue])
        if [key for key in old.queues[queue] if key in shared] != [key for key in new.queues[queue] if key in shared]:
            was, now = [key for key in old.parts if key in new.parts], [key for key in new.parts if key in old.parts]
            yield Difference("reordered", path, (", ".join(was),), (", ".join(now),))
            return


def _summary(part: Part | None) -> tuple[str, ...]:
    if part is None:
        return ()
    text = as_map(part.node).text("text") if isinstance(part, Branch) else ""
    return (" ".join(text.split()),) if text else part.lines
