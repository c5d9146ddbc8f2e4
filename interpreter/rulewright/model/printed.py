"""Reads printed fields and their values, for the rows of a component and the cells and paths of a board."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from rulewright.language.types import FLAG, NUMBER, SHAPE, STEPS, TERRAIN, TEXT, UNKNOWN, Type, list_of
from rulewright.model.goods_cells import alternatives_in, read_goods
from rulewright.model.names import Names
from rulewright.model.options import declare_words
from rulewright.model.polyominoes import shape_in
from rulewright.model.recorder import Namespace, name_span
from rulewright.model.recovery import is_heard
from rulewright.model.ruleset import Printed
from rulewright.model.steps import StepChecker
from rulewright.model.tiles import without_number
from rulewright.problems import suggest
from rulewright.source.cells import items_of
from rulewright.source.nodes import Broken, Map, Node, Scalar, Seq, as_map


@dataclass(frozen=True)
class FieldSpec:
    """A printed field as it is declared."""

    key: Scalar
    body: Map  # its `text` and `default`, if it has them
    type: Type
    is_row_name: bool = False

    @property
    def may_default(self) -> bool:
        return not self.is_row_name and "is" not in self.body


def _type_of(field: Node) -> tuple[Node | None, str]:
    """Where a field's type is written, and its words. Any field may be left out, so `or none` adds nothing."""
    written = field.get("type") if isinstance(field, Map) else field
    return written, " ".join(written.text.split()).removesuffix(" or none") if isinstance(written, Scalar) else ""


def gather_words(names: Names, fields: Map, rows: Map) -> None:
    """Declare the sets of words that `word`, `name` and listed fields bring."""
    for key, node in fields.pairs():
        written, kind = _type_of(node)
        known = names.types.get(key.text)
        if isinstance(written, Seq):
            listed = [word.text for word in written.items if isinstance(word, Scalar)]
            if known is None or known not in names.domains or listed != list(names.domains[known].by_name):
                declare_words(names, key, written.items)
            else:  # another component lists the same words
                for word in (word for word in written.items if isinstance(word, Scalar)):
                    refer_to_word(names, word, known)
        elif kind in ("word", "name", "list of word"):
            domain = names.domains[known] if known and known.kind == "word" else names.add_type(key, "word")
            values = [
                as_map(node).get("default"),
                *(as_map(row).get(key.text) for row in rows.entries.values()),
            ]
            words = rows.keys.values() if kind == "name" else _words_in(values, split=kind != "word")
            for word in words if not domain.closed else ():
                if word.text not in domain.by_name and names.is_usable(word, "a word", as_word=True):
                    domain.add(word.text)
                    names.recorder.declare(word, Namespace.ITEM, domain.type)


def refer_to_word(names: Names, word: Scalar, type_: Type) -> None:
    """A word that a product makes from a range, such as `2 to 10`, is written nowhere."""
    if names.recorder.is_on and name_span(word).text == word.text:
        names.recorder.refer(word, Namespace.ITEM, type_)


def refer_to_fields(names: Names, owner: Type, row: Map) -> None:
    """For a row that this game leaves out, and so doesn't read."""
    for key, value in row.pairs():
        names.recorder.refer(key, Namespace.MEMBER, owner)
        if isinstance(member := names.domains[owner].members.get(key.text), Printed):
            for word in _words_in([value], split=True):
                refer_to_word(names, word, member.type.leaf)


def _words_in(values: Iterable[Node | None], split: bool) -> Iterable[Scalar]:
    for value in values:
        for item in items_of(value) if split and value else [value]:
            if isinstance(item, Scalar) and item.text not in ("", "none"):
                yield item


def field_specs(names: Names, fields: Map, taken: Iterable[str]) -> list[FieldSpec]:
    specs = []
    for key, node in fields.pairs():
        written, kind = _type_of(node)
        own = names.types.get(key.text, UNKNOWN)
        special = {"word": own, "name": own, "list of word": list_of(own), "text": TEXT, "steps": STEPS}
        special |= {} if "abilities" in names.types else {"abilities": STEPS}
        _check_keys(names, key, node)
        if isinstance(written, Scalar) and kind not in special and not {"goods"} & set(kind.split()[:3:2]):
            allowed = [
                *special,
                *(name for name, t in names.types.items() if t.kind in ("word", "number", "flag", "cell")),
            ]
            allowed += [
                f"{lists} {name}" for lists in ("list of", "list of list of") for name in allowed[len(special) :]
            ]
            allowed += [f"goods of {name}" for name, t in names.types.items() if t.kind == "word"]
            if not names.find(Scalar(kind, written.span), allowed, "type of field"):
                written = None
        type_ = own if isinstance(written, Seq) else special.get(kind) or names.read_type(written)
        if key.text in taken:
            names.clash(key, "something that the table's entries can say")
        else:
            specs.append(FieldSpec(key, as_map(node), type_, kind == "name"))
    return specs


def _check_keys(names: Names, key: Scalar, field: Node) -> None:
    if isinstance(field, Map) and "is" in field and "default" in field:
        message = "A field that is worked out has no use for a `default`."
        names.problems.error(field.keys["default"].span, "unknown-key", message, "Remove it, or remove `is`.")
    elif isinstance(field, Map) and "is" not in field and "type" not in field:
        message = f"The field `{key.text}` needs a `type`."
        names.problems.error(
            key.span, "missing-key", message, "Add one, such as `type: number`, or work it out with `is`."
        )


def row_values(
    checker: StepChecker, owner: Type, specs: list[FieldSpec], name: Scalar, row: Map, other_keys: Collection[str]
) -> dict[str, Any]:
    """The value of every field. A `steps` field keeps its node, to be checked with the effects."""
    known = [*(spec.key.text for spec in specs), *other_keys]
    for key in row.keys.values():
        if key.text not in other_keys:
            checker.names.recorder.refer(key, Namespace.MEMBER, owner)
        if key.text not in known and key.text not in checker.names.broken and is_heard(checker.problems):
            hint = suggest(key.text, known, "Declare it under `fields`.")
            if key.text[:1].isdecimal() and " " in key.text:
                hint = "Inside `{ }` a comma starts the next field. Write `1 wood + 3 ore`, or put the goods in quotes."
            checker.problems.error(key.span, "unknown-field", f"There is no field called `{key.text}`.", hint)
    values = {}
    for spec in specs:
        node = name if spec.is_row_name else row.get(spec.key.text)
        if node is None or (isinstance(node, Scalar) and not node.text):
            node = spec.body.get("default")
        elif "is" in spec.body:
            message = f"`{spec.key.text}` is worked out by its `is`, so it can't be given here."
            checker.problems.error(node.span, "bad-value", message, "Remove this value, or make it part of the `is`.")
        values[spec.key.text] = _value(checker, spec.type, node)
    return values


def left_out(type_: Type) -> Any:
    """What a row has that gives no value."""
    return [] if type_.is_many else False if type_ == FLAG else None


def _value(checker: StepChecker, type_: Type, node: Node | None) -> Any:
    if node is None or isinstance(node, Broken) or type_.leaf == UNKNOWN:
        return left_out(type_)
    if type_ == STEPS:
        return node
    if type_.is_goods:
        return read_goods(checker, type_, node)
    if type_.item.is_goods:  # such as the ways to pay
        return [read_goods(checker, type_.item, item) for item in alternatives_in(node)]
    if type_ == SHAPE and checker.names.pictures is not None:
        return shape_in(checker.names, node)
    if type_.is_many:
        return [_value(checker, type_.item, item) for item in items_of(node)]
    if not isinstance(node, Scalar):
        hint = "Give a single value."
        if type_.kind == "word":
            hint += f" For several, the field's type is `{'goods' if isinstance(node, Map) else 'list'} of {type_}`."
        checker.problems.error(node.span, "wrong-type", f"One {type_} is needed here.", hint)
        return None
    if type_ == TEXT:
        return node.text
    if type_ == FLAG and node.flag is not None:
        return node.flag
    if type_ in (NUMBER, FLAG):
        return checker.fixed(node, type_)
    if type_ == TERRAIN and checker.names.tile:
        node = without_number(checker.names, node)
    words = checker.names.domains[type_].by_name
    if type_.kind == "cell" and not words:
        message = f"The cells of `{type_}` aren't known yet."
        checker.problems.error(node.span, "unknown-name", message, f"Write `{type_}` above this board.")
        return None
    if type_.kind == "cell" and node.text not in words:  # as a spreadsheet has it, such as `Old Ford`
        typed = "_".join(node.text.casefold().split())
        if len(meant := [cell for cell in words if cell.casefold() == typed]) == 1:
            return words[meant[0]]
    if node.text in words or (node.text != "none" and checker.names.find(node, words, str(type_))):
        refer_to_word(checker.names, node, type_)
        return words[node.text]
    return None
