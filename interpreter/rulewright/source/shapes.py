"""Checks nodes against a JSON Schema, and repairs what it reports so that later checks can go on."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from rulewright.problems import Problem, Problems, Span, suggest
from rulewright.source import yaml_traps as traps
from rulewright.source.fitting import IS_OF_TYPE, number_of, surely_fits
from rulewright.source.nodes import Broken, Map, Node, Scalar, Seq, as_map
from rulewright.source.part_hints import part_asked_for, part_hint, sheet_hint
from rulewright.source.schemas import MAIN_FILE_KEYS, Kind, Schema, holds_names, linked
from rulewright.source.trees import is_empty, plain, rename, take
from rulewright.spelling import all_nearest, capital, nearest

if TYPE_CHECKING:
    from jsonschema import ValidationError

_GOES_WITH = {"then": {"if"}, "else": {"if"}, "do": {"for", "while"}}
_INSTEAD = {
    **dict.fromkeys(("elif", "else_if", "else if"), "Write `else:`, and under it a step of its own, `- if: ...`."),
    **dict.fromkeys(("repeat", "times"), "To do something three times, write `for: n in 1 to 3`."),
}
_IN_A_TELL = (
    "Say which pieces under `about`, and ask `which`, `what` or `how_many` of `it`, as in `which: it.colour == red`."
)
_ELSEWHERE = {
    ("`turns`", "next"): "Set `up_next` at the end of the turn, as in `up_next = min(players by it.time)`.",
    ("an action", "let"): "For a value that its requirements and steps share, write a formula.",
}
_EXAMPLES = {"takes": "amount: number", "choose": "piece: me.hand", "requires": "can_pay: me.gold >= 2"}


def check_schema(node: Node, schema: Kind, problems: Problems) -> None:
    """Reports what breaks the schema. Misspelt keys are renamed, and bad values become `Broken`."""
    check_shape(node, linked(schema), problems)


def check_shape(node: Node, schema: Schema, problems: Problems) -> Node:
    """The same for any part of a schema. Gives the node, or what now stands in its place."""
    if surely_fits(plain(node), schema):
        return node
    validator = _validator_class()(schema)
    root = Seq([node], node.span)
    while True:
        faults = [_SchemaError(root, error, problems) for error in validator.iter_errors(plain(root.items[0]))]
        # A mended key can change which branch applies and what is missing, so the rest waits for that.
        mended = [fault.mend() for fault in faults]
        if not any(mended):
            break
    for fault in sorted(faults, key=lambda fault: fault.error.validator != "additionalProperties"):
        fault.report()
    return root.items[0]


@cache
def _validator_class() -> Any:
    """A validator for which a scalar, being text, has every type that it can be read as."""
    from jsonschema import Draft7Validator, ValidationError, validators

    def const(_: Any, expected: int, value: Any, schema: Schema) -> Iterator[ValidationError]:
        if number_of(value) != expected:
            yield ValidationError(schema["title"])

    types = Draft7Validator.TYPE_CHECKER.redefine_many(
        {
            "integer": lambda _, value: IS_OF_TYPE["integer"](value),
            "boolean": lambda _, value: IS_OF_TYPE["boolean"](value),
        }
    )
    extend: Any = validators.extend
    return extend(Draft7Validator, {"const": const}, type_checker=types)


class _SchemaError:
    """One of jsonschema's errors, tied to the node that it is about."""

    def __init__(self, root: Seq, error: "ValidationError", problems: Problems) -> None:
        self.error = error
        self.problems = problems
        self.schema = cast(Schema, error.schema)
        self.parent: Any = root
        self.step: Any = 0
        self.trail: list[tuple[Any, Any, Node]] = [(root, 0, root.items[0])]
        for step in error.absolute_path:
            self.parent, self.step = self.trail[-1][2], step
            self.trail.append((self.parent, step, _child(self.parent, step)))
        self.node = self.trail[-1][2]
        # A key that some kinds of step or rule have, but not this kind.
        self.is_stray = "propertyNames" in list(error.schema_path)[-2:-1]
        if self.is_stray:
            self.schema = {"properties": dict.fromkeys(self.schema["enum"]), "title": self.schema["title"]}
        self.title: str = self.schema.get("title", "")

    def replace(self, node: Node) -> None:
        (self.parent.entries if isinstance(self.parent, Map) else self.parent.items)[self.step] = node

    def unknown_keys(self) -> list[str]:
        if not isinstance(self.node, Map):
            return []
        if self.is_stray:
            return [key for key in self.node.entries if key == self.error.instance]
        if self.error.validator == "additionalProperties":
            return [key for key in self.node.entries if key not in self.schema["properties"]]
        return []

    def mend(self) -> bool:
        """Repairs what has a clear meaning, and says whether it did."""
        node, mended = self.node, False
        if isinstance(node, Map):
            for key in self.unknown_keys():
                known = self.schema["properties"]
                free = [name for name in known if name not in node]
                meant = all_nearest(key, free) or list(filter(None, [nearest(key, free)]))
                if key == "that" and "tell" in node:
                    self.say_unknown(node.keys[key], _IN_A_TELL)
                    self.replace(Broken(node.span))
                    return True
                if meant and not (key in MAIN_FILE_KEYS and self.title == "an included file"):
                    self.respell(node, key, meant)
                    mended = True
                elif self.is_indented_sibling(node, key):
                    message = f"`{key}` is indented so far that it has become a key of `{self.step}`."
                    hint = f"Line it up with `{self.step}`, and move the lines under it with it."
                    self.problems.error(node.keys[key].span, "bad-indent", message, hint)
                    self.parent.put(node.keys[key], node.entries[key])
                    take(node, key)
                    mended = True
            mended = mended or self.join_to_step_above(node)
        elif isinstance(node, Seq) and self.error.validator == "type" and self.wants_keys():
            maps = [item for item in node.items if isinstance(item, Map)]
            if len(maps) == len(node.items) and "required" not in self.schema:
                if maps:
                    message = f"Expected {self.title} here, but this is a list."
                    self.problems.error(self.mark(), "wrong-shape", message, "Take the dashes away.")
                joined = Map({}, node.span)
                for key_node, value in (pair for item in maps for pair in item.pairs()):
                    joined.put(key_node, value)
                self.replace(joined)
                mended = True
        return mended

    def respell(self, node: Map, key: str, meant: list[str]) -> None:
        """Where it is in doubt which key was meant, the value is no second mistake."""
        is_slip = meant == all_nearest(key, meant)
        fitting = meant if is_slip and len(meant) == 1 else [name for name in meant if self.fits(node, key, name)]
        offered = fitting or meant
        self.say_unknown(node.keys[key], f"Did you mean {' or '.join(f'`{name}`' for name in offered[:3])}?")
        rename(node, key, offered[0])
        if len(fitting) != 1:
            node.entries[offered[0]] = Broken(node.entries[offered[0]].span)

    def fits(self, node: Map, key: str, name: str) -> bool:
        return bool(_validator_class()(self.schema["properties"][name] or {}).is_valid(plain(node.entries[key])))

    def is_indented_sibling(self, node: Map, key: str) -> bool:
        inner = as_map(node.entries[key]).entries.keys()
        is_named = len(self.trail) == 3 and isinstance(self.parent, Map) and key not in self.parent
        return is_named and bool(inner) and inner <= self.schema["properties"].keys()

    def join_to_step_above(self, node: Map) -> bool:
        """Deals with a dash before `then`, `else` or `do`."""
        is_item = isinstance(self.parent, Seq) and self.step > 0 and self.parent.items[self.step :][:1] == [node]
        above = self.parent.items[self.step - 1] if is_item and self.error.validator == "anyOf" else None
        if not isinstance(above, Map) or not node.entries or node.entries.keys() & above.entries.keys():
            return False
        key = next(iter(node.keys.values()))
        if not above.entries.keys() & _GOES_WITH.get(key.text, set()):
            return False
        message = f"The dash makes this `{key.text}` a step of its own."
        hint = f"Put a space in place of the dash, so that `{key.text}` lines up with `{next(iter(above.entries))}`."
        self.problems.error(key.span, "bad-indent", message, hint)
        for name, value in node.pairs():
            above.put(name, value)
        self.replace(Broken(node.span))
        return True

    def wants_keys(self) -> bool:
        return "object" in self.schema.get("type", ()) and "string" not in self.schema["type"]

    def mark(self) -> Span:
        """The place to mark: a value on one line, or else its key or its first line."""
        file, start, end = self.node.span
        line_end = file.text.find("\n", start, end)
        if isinstance(self.parent, Map) and (line_end >= 0 or isinstance(self.node, Map)):
            return self.parent.keys[self.step].span
        return Span(file, start, end if line_end < 0 else line_end)

    def say_unknown(self, key: Scalar, hint: str) -> None:
        self.problems.error(key.span, "unknown-key", f"`{key.text}` is not a key of {self.title}.", hint)

    def report(self) -> None:
        if isinstance(self.node, Broken) or any(_child(p, step) is not n for p, step, n in self.trail):
            return
        word = self.error.validator
        if isinstance(self.node, Map) and (self.is_stray or word == "additionalProperties"):
            self.report_unknown(self.node)
        elif isinstance(self.node, Map) and word == "required":
            self.report_missing(self.node)
        elif word == "anyOf":
            keys = ", ".join(f"`{branch['required'][0]}`" for branch in self.schema["anyOf"])
            message = f"{capital(self.title)} needs one of the keys {keys}."
            # An unknown key, reported and gone by now, was most likely meant for one of them.
            if plain(self.node) == self.error.instance:
                self.problems.error(self.mark(), "missing-key", message, "Add one, or check the indentation.")
            self.replace(Broken(self.node.span))
        else:
            self.problems.add(self.bad_value())
            self.replace(self.names_alone() if self.step in ("takes", "choose", "let") else Broken(self.node.span))

    def names_alone(self) -> Map:
        """The names that were being declared, so that their uses are not reported as well."""
        names = Map({}, self.node.span)
        for item in self.node.items if isinstance(self.node, Seq) else [self.node]:
            for name in re.findall(r"(?:^|,) *([^\W\d]\w*)", item.text) if isinstance(item, Scalar) else ():
                names.put(Scalar(name, item.span), Broken(item.span))
        return names

    def report_unknown(self, node: Map) -> None:
        known = self.schema["properties"]
        keys = self.unknown_keys()
        if keys and self.title.endswith("step") and len(keys) == len(node.entries):
            key = node.keys[keys[0]]
            first, _, rest = key.text.partition(" ")
            hint = "A one-line step has no colon. For a line in the log, write `say:` and a text in quotes."
            if re.search(r"\{ *\w+$", key.text):
                hint = traps.GOODS_IN_A_LINE
            elif first in known and rest:
                hint = f"The colon comes straight after the first word: `{first}: {rest}`."
            elif self.title != "a step":
                hint = suggest(key.text, known)
            message = f"The colon makes `{key.text}` a key, and no step has that key."
            self.problems.error(key.span, "unknown-key", message, hint)
            self.replace(Broken(node.span))
            return
        for name in keys:
            missing = [key for key in self.schema.get("required", ()) if key not in node]
            if name in MAIN_FILE_KEYS and self.title == "an included file":
                hint = "It belongs in the main file alone."
            elif len(missing) == 1 and len(keys) == 1:
                hint = f"Did you mean `{missing[0]}`? That is needed here."
                node.put(Scalar(missing[0], node.keys[name].span), Broken(node.keys[name].span))
            elif name in _INSTEAD and self.title.endswith("step"):
                hint = _INSTEAD[name]
            elif (self.title, name) in _ELSEWHERE:
                hint = _ELSEWHERE[self.title, name]
            elif self.title == "a board" and part_asked_for(name):
                hint = part_hint(name, str(self.step).rpartition(".")[2])
            elif self.title == "a house rule" and name in linked("ruleset")["properties"]:
                hint = f"Put it under `add:` or `change:`, with a dotted path such as `{name}.NAME`."
            else:
                free = [key for key in known if key not in node]
                hint = suggest(name, free, f"Check its indentation, or choose from: {', '.join(known)}.")
            self.say_unknown(node.keys[name], hint)
            if len(self.trail) == 1 and "include" in known and as_map(node.entries[name]).entries:
                # A section's names are lost, just as if a file could not be included.
                node.put(Scalar("include", node.keys[name].span), Broken(node.keys[name].span))
            take(node, name)

    def report_missing(self, node: Map) -> None:
        if missing := [key for key in self.schema["required"] if key not in node]:
            span = self.mark()
            message = f"{capital(self.title)} needs {' and '.join(f'`{key}`' for key in missing)}."
            hint = f"Add a line that starts `{missing[0]}:`, or check the indentation."
            self.problems.error(span, "missing-key", message, hint)
            for key in missing:
                node.put(Scalar(key, span), Broken(span))

    def bad_value(self) -> Problem:
        node, span = self.node, self.mark()
        if self.error.validator == "enum":
            words = self.schema["enum"]
            written = node.text if isinstance(node, Scalar) else ""
            message = f"`{written}` is not allowed here." if written else "One word is needed here."
            return Problem(span, "wrong-value", message, suggest(written, words, self.schema.get("x-hint", "")))
        if is_empty(node):
            hint = self.example() or "Write it after the colon, or indent the lines below."
            return Problem(span, "empty-value", f"Expected {self.title} here, but there is nothing.", hint)
        if isinstance(node, Scalar):
            if self.wants_keys() and (problem := traps.missing_space(node.span, node.text)):
                return problem
            written = node.text if len(node.text) < 40 else node.text[:37] + "..."
            code = "wrong-shape" if self.wants_keys() else "wrong-value"
            words = re.findall(r"`(\w+)`", self.title) or ["true", "false"] * (self.schema.get("type") == "boolean")
            hint = self.example() or suggest(written, words, f"Write {self.title}.")
            return Problem(span, code, f"Expected {self.title} here, but this is `{written}`.", hint)
        if isinstance(node, Seq):
            found = f"a list of {len(node.items)}" if self.error.validator != "type" else "a list"
            hint = self.example() or f"Write {self.title}. A text that starts with `[` needs double quotes."
            if self.step == "per" and len(node.items) == 2 and isinstance(second := node.items[1], Scalar):
                hint = f"Only a counter can be per two things. {sheet_hint(second.text)}"
            return Problem(span, "wrong-shape", f"Expected {self.title} here, but this is {found}.", hint)
        message = f"Expected {self.title} here, but a colon makes this a key with a value."
        return Problem(span, "wrong-shape", message, "Check the indentation. A text with a colon needs quotes.")

    def example(self) -> str:
        if not self.wants_keys():
            return ""
        if holds_names(self.schema) or "properties" not in self.schema:
            such = f", such as `{_EXAMPLES[self.step]}`" if self.step in _EXAMPLES else ""
            return f"Write each on a line of its own below, indented, as `name:` and its value{such}."
        keys = self.schema.get("required") or [key for key in self.schema["properties"] if key != "text"][:3]
        return f"Write its keys below it, indented, such as {', '.join(f'`{key}:`' for key in keys)}."


def _child(parent: Any, step: Any) -> Any:
    return parent.entries.get(step) if isinstance(parent, Map) else parent.items[step]


def steps_schema() -> Schema:
    schema: Schema = linked("ruleset")["properties"]["effects"]["additionalProperties"]["properties"]["do"]
    return schema
