"""Applies a house rule's `remove`, `change` and `add`, and `--set`, by dotted paths of names."""

from collections.abc import Iterator, Sequence

from rulewright.problems import Problems, suggest
from rulewright.source.assembly import Change, Verb
from rulewright.source.nodes import Broken, Map, Node, Scalar, Seq
from rulewright.source.schemas import Schema, holds_names, linked, under
from rulewright.source.shapes import check_shape
from rulewright.source.stack import StackedRules
from rulewright.source.tables import ROW_SOURCES
from rulewright.source.trees import copied, is_empty, long_form, take
from rulewright.spelling import nearest

_FIXED = ("format", "id", "version", "include")
Names = tuple[str, ...]  # a dotted path, split


class Patcher:
    """Edits one document, layer by layer, and keeps the account."""

    def __init__(self, document: Map, members: Sequence[StackedRules]) -> None:
        self.document = document
        self.members = members
        self.changes: list[Change] = []
        self._at: dict[Names, list[Change]] = {}
        self._below: dict[Names, dict[int, Change]] = {}

    def apply(self, house_rule: Map, layer: int, problems: Problems) -> None:
        # Removing comes first, so that a name can be taken away and given to something new.
        for path in house_rule.scalars("remove"):
            self.edit("remove", path, None, layer, problems)
        for path, value in house_rule.map("change").pairs():
            self.edit("change", path, value, layer, problems)
        for path, value in house_rule.map("add").pairs():
            self.edit("add", path, value, layer, problems)

    def edit(self, verb: Verb, written: Scalar, value: Node | None, layer: int, problems: Problems) -> None:
        edit = _Edit(verb, written, problems)
        if any(name.startswith("x-") for name in edit.path) or not edit.is_allowed():
            return
        earlier = [] if verb == "set" else list(self._overlapping(edit.path, layer))
        overwrites = False
        for other in earlier:
            if self.members[layer].overrides(self.members[other.layer]):
                overwrites = overwrites or (other.path, other.verb) == (edit.path, verb)
            elif not self.members[layer].builds_on(self.members[other.layer]):
                path = ".".join(edit.path if len(edit.path) > len(other.path) else other.path)
                message = f"Two house rules write `{path}`: {written.span} and {other.span}."
                hint = "Play with one of them, or name the other under this one's `overrides` or `extends`."
                problems.error(written.span, "clash", message, hint)
                return
        if change := edit.make(self.document, value, layer, overwrites):
            self.changes.append(change)
            # Each layer's sources of rows are used up before the next layer, so they never clash.
            if not (len(edit.path) == 3 and edit.path[0] == "components" and edit.path[2] in ROW_SOURCES):
                self._at.setdefault(change.path, []).append(change)
                for length in range(1, len(change.path)):
                    self._below.setdefault(change.path[:length], {})[layer] = change

    def check_edited(self, problems: Problems) -> None:
        """Edits that are each in order can still leave a thing without a key, or with two that conflict."""
        things = dict.fromkeys(change.path[:2] for change in self.changes if len(change.path) > 2)
        for section, name in things:
            parent = self.document.map(section)
            if section != "components" and name in parent:
                schema = under(under(linked("ruleset"), section), name)
                parent.entries[name] = _checked(parent.keys[name], parent.entries[name], schema, problems)

    def _overlapping(self, path: Names, layer: int) -> Iterator[Change]:
        found = [change for n in range(len(path)) for change in self._at.get(path[: n + 1], ())]
        found += self._below.get(path, {}).values()
        return (change for change in found if change.layer != layer)


class _Edit:
    """One `add`, `change`, `remove` or `--set`, with its dotted path."""

    def __init__(self, verb: Verb, written: Scalar, problems: Problems) -> None:
        self.verb: Verb = verb
        self.written = written
        self.problems = problems
        self.names: list[Scalar] = []
        self.keys: list[Scalar] = []
        at = 0
        for name in written.text.split("."):
            self.names.append(Scalar(name.strip(), written.part(at, at + len(name))))
            at += len(name) + 1
        self.path = tuple(name.text for name in self.names)

    def is_allowed(self) -> bool:
        path = self.path
        if not all(path):
            message, hint = "This path has a name missing.", "Join names with one dot: `rules.my_rule`."
        elif path[0] in _FIXED:
            message, hint = f"The game's `{path[0]}` can't be changed.", "A house rule has its own."
        elif len(path) == 1 and self.verb != "remove" and holds_names(under(linked("ruleset"), path[0])):
            message = f"`{path[0]}` is a whole section, and a path must name one thing in it."
            hint = f"Join the names with dots on one line, as in `{path[0]}.NAME:`."
        else:
            return True
        self.problems.error(self.written.span, "bad-path", message, hint)
        return False

    def make(self, document: Map, value: Node | None, layer: int, overwrites: bool) -> Change | None:
        if (found := self.parent(document)) is None:
            return None
        parent, schema = found
        name = self.names[-1]
        old = parent.get(name.text)
        if old is None and self.verb == "remove" and overwrites:
            return None
        if old is None and not self.may_create(document, schema):
            self.not_there(parent, schema, len(self.path) - 1)
            return None
        if old is not None and self.verb == "add" and not overwrites and not is_empty(old):
            message = f"`{self.written.text}` is there already ({parent.keys[name.text].span})."
            hint = "Put it under `change` to replace it, or choose another name."
            if isinstance(old, Map) and holds_names(under(schema, name.text)):
                hint = f"Add each thing by its own path, as in `{self.written.text}.NAME`."
            self.problems.error(name.span, "already-there", message, hint)
            return None
        self.keys.append(parent.keys.get(name.text, name))
        if value is None:
            if name.text in schema.get("required", ()):
                message = f"`{name.text}` can't be removed, because {schema['title']} needs it."
                self.problems.error(name.span, "bad-path", message, "Put it under `change` instead.")
                return None
            take(parent, name.text)
        else:
            value = _checked(name, value, under(schema, name.text), self.problems)
            parent.put(name, value)
        return Change(
            layer,
            self.verb,
            self.path,
            self.written.span,
            old,
            value and copied(value),
            tuple(self.names),
            tuple(self.keys),
        )

    def may_create(self, document: Map, schema: Schema) -> bool:
        name, path = self.path[-1], self.path
        if self.verb == "add":
            return name in schema.get("properties", ()) or schema.get("additionalProperties") is not False
        if self.verb != "set" or (path[0] == "components" and name in ROW_SOURCES):
            return False
        # Any card's cost can be tried, even where its row leaves that field to the default.
        is_row = len(path) == 5 and path[0] == "components" and path[2] == "table"
        fields = document.map("components").map(path[1]).map("fields").entries if is_row else {}
        return name in fields or name in schema.get("properties", ())

    def parent(self, document: Map) -> tuple[Map, Schema] | None:
        parent, schema = document, linked("ruleset")
        for place, name in enumerate(self.names[:-1]):
            inner, node = under(schema, name.text), parent.get(name.text)
            is_container = name.text in schema.get("properties", ()) and "object" in inner.get("type", ())
            if node is None and self.verb == "add" and is_container and "items" not in inner:
                node = Map({}, name.span)
            if node is None:
                self.not_there(parent, schema, place)
                return None
            if isinstance(node, Broken):
                return None
            if not isinstance(node, Map):
                node = long_form(node, inner)
            # A lone `if` step is still a list of steps.
            if not isinstance(node, Map) or "step" in inner.get("title", ""):
                here = ".".join(self.path[: place + 1])
                kind = "a list, whose items have no names" if isinstance(node, Seq | Map) else "a single value"
                hint = f"Change `{here}` as a whole. To add steps, add a rule with `before` or `after`."
                self.problems.error(self.names[place + 1].span, "bad-path", f"`{here}` is {kind}.", hint)
                return None
            parent.put(name, node)
            self.keys.append(parent.keys[name.text])
            parent, schema = node, inner
        return parent, schema

    def not_there(self, parent: Map, schema: Schema, place: int) -> None:
        name = self.names[place]
        where = f"`{'.'.join(self.path[:place])}`" if place else "The ruleset"
        keys = list(schema.get("properties", ()))
        known = [*parent.entries, *(keys if self.verb in ("add", "set") else ())]
        if place == 2 and self.path[0] == "components" and name.text in ROW_SOURCES:
            hint = f"Its rows are all in `components.{self.path[1]}.table`, by name."
        elif place == 2 and name.text in parent.map("table"):
            hint = f"Did you mean `{'.'.join((*self.path[:2], 'table', *self.path[2:]))}`?"
        elif self.verb == "change" and (name.text in keys or not nearest(name.text, known)):
            listed = "" if name.text in keys else suggest(name.text, known)
            hint = f"To write something that is not there yet, put it under `add`. {listed}".strip()
        else:
            hint = suggest(name.text, known) or "`rulewright show` prints what is there."
        self.problems.error(name.span, "not-there", f"{where} has no `{name.text}`.", hint)


def _checked(key: Scalar, value: Node, schema: Schema, problems: Problems) -> Node:
    """Checks a value under its key, so that a problem with the whole of it marks the key."""
    holder = Map({key.text: value}, key.span, {key.text: key})
    check_shape(holder, {"properties": {key.text: schema}}, problems)
    return holder.entries[key.text]
