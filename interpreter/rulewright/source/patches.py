"""Applies a house rule's `remove`, `change` and `add`, and `--set`, by dotted paths of names."""

from collections.abc import Iterator, Sequence

from rulewright.problems import Problems, suggest
from rulewright.source.assembly import Change, Verb
from rulewright.source.clashes import Referee
from rulewright.source.edits import DottedPath, Edit, checked, grafted, is_source_of_rows
from rulewright.source.nodes import Broken, Map, Node, Scalar, Seq
from rulewright.source.schemas import Schema, holds_names, linked, under
from rulewright.source.stack import StackedRules
from rulewright.source.tables import ROW_SOURCES
from rulewright.source.trees import copied, is_empty, long_form, take
from rulewright.spelling import nearest

_FIXED = ("format", "id", "version", "include")


class Patcher:
    """Edits one document, layer by layer, and keeps the account."""

    def __init__(self, document: Map, members: Sequence[StackedRules], referee: Referee) -> None:
        self.document = document
        self.members = members
        self.referee = referee
        self.changes: list[Change] = []
        self._at: dict[DottedPath, list[Change]] = {}
        self._below: dict[DottedPath, dict[int, Change]] = {}

    def apply(self, edit: Edit, problems: Problems) -> None:
        placing = _Placing(edit.verb, edit.written, problems)
        if any(name.startswith("x-") for name in edit.path) or not placing.is_allowed() or edit in self.referee.dropped:
            return
        value, earlier = edit.value, list(self._overlapping(edit))
        overwrites = any(
            self.members[edit.layer].overrides(self.members[other.layer])
            and (other.path, other.verb) == (edit.path, edit.verb)
            for other in earlier
        )
        if edit.is_contested and earlier:
            # The referee has let both stand, so it is no mistake that the other has filled this place or emptied it.
            if grafted(self.document, (), edit) is None and edit.verb != "set":
                return
            overwrites = placing.refills = True
        elif row := self._row_to_keep(edit):
            value, overwrites = row, True
        if change := placing.make(self.document, value, edit.layer, overwrites):
            self.changes.append(change)
            if not edit.brings_rows:
                self._at.setdefault(change.path, []).append(change)
                for length in range(1, len(change.path)):
                    self._below.setdefault(change.path[:length], {})[edit.layer] = change

    def _row_to_keep(self, edit: Edit) -> Node | None:
        """If it adds a row that another house rule's sheet has brought."""
        if edit.verb != "add" or edit.value is None or len(edit.path) != 4 or edit.path[::2] != ("components", "table"):
            return None
        _, component, _, name = edit.path
        table = self.document.map("components").map(component).map("table")
        if name not in table:
            return None
        old, new = (table.keys[name], table.entries[name]), (Scalar(name, edit.written.span), edit.value)
        return self.referee.row_to_keep(self.document, component, old, new)

    def check_edited(self, problems: Problems) -> None:
        """Edits that are each in order can still leave a thing without a key, or with two that conflict."""
        things = dict.fromkeys(change.path[:2] for change in self.changes if len(change.path) > 2)
        for section, name in things:
            parent = self.document.map(section)
            if section != "components" and name in parent:
                schema = under(under(linked("ruleset"), section), name)
                parent.entries[name] = checked(parent.keys[name], parent.entries[name], schema, problems)

    def _overlapping(self, edit: Edit) -> Iterator[Change]:
        path = edit.path
        found = [change for n in range(len(path)) for change in self._at.get(path[: n + 1], ())]
        found += self._below.get(path, {}).values()
        return (change for change in found if change.layer != edit.layer or edit.verb == "set")


class _Placing:
    """Follows the dotted path of one edit, and makes the edit there."""

    def __init__(self, verb: Verb, written: Scalar, problems: Problems) -> None:
        self.verb: Verb = verb
        self.written = written
        self.problems = problems
        self.refills = False  # whether it may put back what another house rule has removed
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
            value = checked(name, value, under(schema, name.text), self.problems)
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
        if self.verb == "add" or self.refills:
            return name in schema.get("properties", ()) or schema.get("additionalProperties") is not False
        if self.verb != "set" or path == ("decks", "files") or is_source_of_rows(path):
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
        elif place == 2 and is_source_of_rows(self.path[:3]):
            hint = f"Its rows are all in `boards.{self.path[1]}.{'cells' if name.text == 'csv' else 'paths'}`, by name."
        elif place == 2 and name.text in parent.map("table"):
            hint = f"Did you mean `{'.'.join((*self.path[:2], 'table', *self.path[2:]))}`?"
        elif self.verb == "change" and (name.text in keys or not nearest(name.text, known)):
            listed = "" if name.text in keys else suggest(name.text, known)
            hint = f"To write something that is not there yet, put it under `add`. {listed}".strip()
        else:
            hint = suggest(name.text, known) or "`rulewright show` prints what is there."
        self.problems.error(name.span, "not-there", f"{where} has no `{name.text}`.", hint)
