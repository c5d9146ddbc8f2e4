"""Reads expressions and steps out in English, with the options in force worked in."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields

from rulewright.language import syntax
from rulewright.language.parser import parse
from rulewright.model import ir
from rulewright.model.expressions import FIXED
from rulewright.problems import NOWHERE, Problems
from rulewright.rulebook.book import Point
from rulewright.runtime.engine import Engine
from rulewright.runtime.wording import listing, some, spaced
from rulewright.source.nodes import Map, Node, Scalar, as_map

_NAMES = {
    "me": "you",
    "it": "it",
    "active": "the player whose turn it is",
    "opponent": "your opponent",
    "opponents": "your opponents",
    "seats": "all the players",
    "up_next": "the player who goes next",
    "so_far": "what it would have been",
}
# By the function's name and its number of arguments.
_CALLS = {
    ("count", 1): "the number of {}",
    ("sum", 1): "the total of {}",
    ("max", 1): "the highest of {}",
    ("max", 2): "the greater of {} and {}",
    ("min", 1): "the lowest of {}",
    ("min", 2): "the lesser of {} and {}",
    ("first", 1): "the first of {}",
    ("first", 2): "the first {1} of {0}",
    ("last", 1): "the last of {}",
    ("last", 2): "the last {1} of {0}",
    ("item", 2): "number {1} of {0}",
    ("next", 1): "the next after {}",
    ("next", 2): "{1} on from {0}",
    ("seat", 1): "seat {}",
    ("roll", 1): "a roll of {} dice",
    ("roll", 2): "a roll of {} dice with {} sides",
    ("roll_off", 1): "whoever of {} rolls highest",
    ("random", 1): "a random one of {}",
    ("shuffled", 1): "{} in a random order",
    ("sorted", 1): "{} in rising order",
    ("reversed", 1): "{} in reverse",
    ("distinct", 1): "the different ones of {}",
    ("flat", 1): "{}",
    ("distance", 2): "the distance from {} to {}",
    ("remainder", 2): "what is left when {} is divided by {}",
}
# Each comparison, and its opposite.
_COMPARISONS = {
    "==": ("", "not "),
    "!=": ("not ", ""),
    "<": ("less than ", "at least "),
    "<=": ("at most ", "more than "),
    ">": ("more than ", "at most "),
    ">=": ("at least ", "less than "),
    "in": ("among ", "not among "),
    "not in": ("not among ", "among "),
}
_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "without": "except", "to": "to", "of": "of"}
_CHANGES = {"=": "{0} becomes {1}", "+=": "add {1} to {0}", "-=": "take {1} from {0}"}
_HOLE = re.compile(r"\$\{([^}]*)\}")


def sentence(text: str) -> str:
    text = text.strip()
    return capital(text) + ("" if not text or text.rstrip('"”’)')[-1:] in ".!?:。" else ".")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def title(name: str) -> str:
    return capital(spaced(name))


def quoted(name: str) -> str:
    return f"“{spaced(name)}”"


class English:
    def __init__(self, engine: Engine) -> None:
        self.checker, self.names, self.ruleset = engine.checker, engine.names, engine.ruleset
        self.words = {word for domain in self.names.domains.values() for word in domain.by_name}
        self.words |= set(self.names.copies)
        self.words -= {*self.names.values, *self.names.signatures, *self.names.types}

    def value(self, node: Node | None) -> str:
        tree = self._parsed(node)
        return self._value(tree) if tree else ""

    def condition(self, node: Node | None) -> str:
        tree = self._parsed(node)
        return self._holds(tree) if tree else ""

    def settled(self, node: Node | None) -> bool | None:
        """Whether a condition holds, if the options alone decide that."""
        tree = self._parsed(node)
        return self._settled(tree) if tree else None

    def text(self, node: Node | None) -> str:
        """A text that is filled in during play, with each gap described."""

        def described(hole: re.Match[str]) -> str:
            words, before = self.value(Scalar(hole[1].strip(), NOWHERE)), hole.string[: hole.start()]
            if re.search(r"\b(the|this|a|an|another|no|your|any)\s+$", before, re.IGNORECASE):
                return words.removeprefix("the ")
            return capital(words) if re.search(r"(^|[.!?] +)$", before) else words

        text = _HOLE.sub(described, node.text.strip()) if isinstance(node, Scalar) else ""
        return re.sub(r"\b(\w+) the \1\b", r"that \1", text)

    def choice(self, name: str, node: Node) -> str:
        tree = self._parsed(node)
        if isinstance(tree, syntax.Binary) and tree.operator == "of":
            return f"{self._value(tree.left)} from {self._value(tree.right)}"
        if isinstance(tree, syntax.ListOf):
            return listing([self._value(item) for item in tree.items], "or")
        among = self._value(tree) if tree else "nothing"
        return some(1, name) + ("" if among == f"the {spaced(name)}s" else f" from {among}")

    def steps(self, nodes: Iterable[Node]) -> list[Point]:
        return [point for node in nodes for point in self._step(node)]

    def offer(self, body: Map) -> str:
        names = (re.split(r"\W", item.text.strip())[0] for item in body.scalars("offer"))
        return listing([title(name) for name in names], "or")

    def _parsed(self, node: Node | None) -> syntax.Syntax | None:
        with self.names.reporting_to(Problems()):
            return self.checker.syntax_of(node)

    def _fixed(self, tree: syntax.Syntax) -> ir.Const | None:
        """The value of what is made of options alone."""
        if not any(name in self.ruleset.options for name in _names_in(tree)):
            return None
        with self.names.reporting_to(Problems()) as problems:
            expr = self.checker.value(tree, FIXED)
            value = self.checker.evaluate(expr)
        return None if problems.has_errors else ir.Const(tree.span, expr.type, value)

    def _settled(self, tree: syntax.Syntax) -> bool | None:
        match tree:
            case syntax.Binary(operator="and" | "or"):
                decisive, sides = tree.operator == "or", (self._settled(tree.left), self._settled(tree.right))
                return decisive if decisive in sides else None if None in sides else not decisive
            case syntax.Unary(operator="not"):
                return None if (inner := self._settled(tree.operand)) is None else not inner
            case syntax.Name(text="true" | "false"):
                return tree.text == "true"
        fixed = self._fixed(tree)
        return fixed.value if fixed and isinstance(fixed.value, bool) else None

    def _value(self, tree: syntax.Syntax) -> str:
        if fixed := self._fixed(tree):
            return spaced(self.names.show(fixed.type, fixed.value))
        match tree:
            case syntax.Name(text=name):
                is_bare = name.isdigit() or name in syntax.RESERVED or name in self.words
                return _NAMES.get(name) or (spaced(name) if is_bare else f"the {spaced(name)}")
            case syntax.Every():
                return f"every {spaced(tree.kind.text)}"
            case syntax.ListOf():
                return listing([self._value(item) for item in tree.items]) or "nothing"
            case syntax.Field():
                return self._field(tree)
            case syntax.Call():
                return self._call(tree)
            case syntax.Unary(operator="-"):
                return f"minus {self._grouped(tree.operand)}"
            case syntax.Binary(operator=sign) if sign in _SIGNS:
                side = self._grouped if sign in "*/" else self._value
                return f"{side(tree.left)} {_SIGNS[sign]} {self._grouped(tree.right)}"
            case syntax.IfElse():
                if (holds := self._settled(tree.condition)) is not None:
                    return self._value(tree.then if holds else tree.otherwise)
                condition = self._holds(tree.condition)
                return f"{self._value(tree.then)} if {condition}, and otherwise {self._value(tree.otherwise)}"
            case syntax.Where():
                is_all = self._settled(tree.condition)
                return self._value(tree.source) + ("" if is_all else f" where {self._holds(tree.condition)}")
            case syntax.ForEach():
                return f"{self._value(tree.item)}, {self._each(tree.binding)}"
            case syntax.Supposing():
                return f"{self._value(tree.value)}, supposing {self._use(tree.effect)}"
        return f"whether {self._holds(tree)}"

    def _grouped(self, tree: syntax.Syntax) -> str:
        words = self._value(tree)
        return f"({words})" if isinstance(tree, syntax.Binary | syntax.IfElse) and " " in words else words

    def _each(self, binding: syntax.Binding) -> str:
        name, among = spaced(binding.name.text), self._value(binding.source)
        if re.fullmatch(r"1 to \d+", among):
            return f"{among.split()[-1]} times"
        return "for each player" if among == "the players" else f"for each {name} of {among}"

    def _field(self, tree: syntax.Field) -> str:
        owner, name = self._value(tree.base), spaced(tree.name.text)
        if name in ("top", "bottom") or " of " in owner or " where " in owner or owner.endswith("s"):
            return f"the {name} of {owner}"
        return {"you": f"your {name}", "it": f"its {name}"}.get(owner, f"{owner}'s {name}")

    def _call(self, tree: syntax.Call) -> str:
        name, args = getattr(tree.target, "text", ""), [self._value(arg) for arg in tree.args]
        key = f" by {self._value(tree.by)}" if tree.by else ""
        if name in self.ruleset.boards:
            return f"{spaced(name)} {listing(args)}"
        if name == "count" and args and not self._is_plural(tree.args[0]):
            return f"the size of {args[0]}"
        if name not in self.names.signatures and (form := _CALLS.get((name, len(args)))):
            return form.format(*args) + key
        if name in ("empty", "some", "all", "same", "can") and name not in self.names.signatures:
            return f"whether {self._holds(tree)}"
        link = "" if re.search("_(of|at|by|for|to|in|on|with|from|around)$", name) else " of"
        return f"the {spaced(name)}" + (f"{link} {listing(args)}" if args else "") + key

    def _is_plural(self, tree: syntax.Syntax) -> bool:
        if isinstance(tree, syntax.Field | syntax.Name):
            return (tree.name if isinstance(tree, syntax.Field) else tree).text.endswith("s")
        return not isinstance(tree, syntax.Where) or self._is_plural(tree.source)

    def _use(self, tree: syntax.Syntax) -> str:
        """An action, effect or formula, with what it is handed."""
        args = [self._value(arg) for arg in tree.args] if isinstance(tree, syntax.Call) else []
        target = tree.target if isinstance(tree, syntax.Call) else tree
        name = quoted(target.text) if isinstance(target, syntax.Name) else self._value(target)
        return name + (f" for {listing(args)}" if args else "")

    def _holds(self, tree: syntax.Syntax, true: bool = True) -> str:
        if (settled := self._settled(tree)) is not None:
            return "always" if settled == true else "never"
        match tree:
            case syntax.Unary(operator="not"):
                return self._holds(tree.operand, not true)
            case syntax.Binary(operator="and" | "or"):
                return self._joined(tree, true)
            case syntax.Binary(operator=sign) if sign in _COMPARISONS:
                return _is(self._value(tree.left), _COMPARISONS[sign][not true] + self._value(tree.right))
            case syntax.Field():
                return _is(self._value(tree.base), "not " * (not true) + spaced(tree.name.text.removeprefix("is_")))
            case syntax.Supposing():
                return f"{self._holds(tree.value, true)}, supposing {self._use(tree.effect)}"
            case syntax.Call(target=syntax.Name(text=name), args=(arg,)) if name not in self.names.signatures:
                return self._test(name, arg, true)
            case syntax.Call() | syntax.Name():
                name, _, args = self._use(tree).partition("” for ")
                verb = "holds" if true else "doesn't hold"
                return f"{name}” {verb} for {args}" if args else f"{name} {verb}"
        return _is(self._value(tree), str(true).lower())

    def _joined(self, tree: syntax.Binary, true: bool) -> str:
        sides = [side for side in (tree.left, tree.right) if self._settled(side) is None]
        words = [self._holds(side, true) for side in sides]
        for at, side in enumerate(sides):
            if len(sides) > 1 and getattr(side, "operator", "") in {"and", "or"} - {tree.operator}:
                words[at] = f"({words[at]})"
        return (" and " if (tree.operator == "and") == true else " or ").join(words)

    def _test(self, name: str, arg: syntax.Syntax, true: bool) -> str:
        if name == "can":
            return f"you {'can' if true else 'cannot'} {self._use(arg)}"
        if name == "same":
            return f"{self._value(arg)} {'all match' if true else 'do not all match'}"
        if isinstance(arg, syntax.ForEach) and name in ("all", "some"):
            how = "every" if (name == "all") == true else "some"
            return f"{self._holds(arg.item, true)}, {self._each(arg.binding).replace('each', how, 1)}"
        if name == "all":
            return f"{self._value(arg)} {'always holds' if true else 'does not always hold'}"
        is_empty = (name == "empty") == true
        if isinstance(arg, syntax.Where) or self._is_plural(arg):
            return f"there is {'none' if is_empty else 'one'} of {self._value(arg)}"
        return _is(self._value(arg), "empty" if is_empty else "not empty")

    def _step(self, node: Node) -> Iterator[Point]:
        body = as_map(node)
        who = capital(self.value(body.get("ask"))) if "ask" in body else "You"
        if isinstance(node, Scalar):
            yield Point(sentence(self._line(parse(node, "step", Problems()))))
        elif each := body.scalar("for"):
            binding = parse(each, "binding", Problems())
            assert isinstance(binding, syntax.Binding)
            yield Point(f"{capital(self._each(binding))}:", self.steps(body.list("do")))
        elif "while" in body:
            yield Point(f"For as long as {self.condition(body.get('while'))}:", self.steps(body.list("do")))
        elif (holds := self.settled(body.get("if"))) is not None:
            yield from self.steps(body.list("then" if holds else "else"))
        elif "if" in body:
            then, otherwise = (self.steps(body.list(key)) for key in ("then", "else"))
            if then or otherwise:
                yield Point(f"If {self.condition(body.get('if'))}:", then or [Point("Nothing happens.")])
            if otherwise:
                yield Point("Otherwise:", otherwise)
        elif "offer" in body:
            yield Point(f"{who} must pick{', all at once and in secret' * body.flag('together')}: {self.offer(body)}.")
        elif "choose" in body:
            choices = [self.choice(key.text, among) for key, among in body.map("choose").pairs()]
            yield Point(f"{who} must choose {', then '.join(choices)}.")

    def _line(self, tree: syntax.Syntax | None) -> str:
        facing = {True: ", face up", False: ", face down", None: ""}[getattr(tree, "face_up", None)]
        match tree:
            case syntax.Move():
                way = "to the bottom of" if tree.under else "to"
                return f"move {self._value(tree.pieces)} {way} {self._value(tree.zone)}{facing}"
            case syntax.Draw():
                kept = f", and call that the {spaced(tree.keep_as.text)}" if tree.keep_as else ""
                way = f"from {self._value(tree.source)} to {self._value(tree.zone)}"
                return f"draw {self._value(tree.count)} {way}{facing}{kept}"
            case syntax.Let():
                return f"the {spaced(tree.name.text)} is {self._value(tree.value)}"
            case syntax.Shuffle():
                return f"shuffle {self._value(tree.zone)}"
            case syntax.Turn():
                return f"turn {self._value(tree.pieces)}{facing[1:]}"
            case syntax.Show():
                return f"show {self._value(tree.pieces)} to {self._value(tree.to) if tree.to else 'everyone'}"
            case syntax.Roll():
                return f"roll {self._value(tree.dice)}"
            case syntax.Leave():
                return "the turn ends" if tree.target.text == "turn" else f"{quoted(tree.target.text)} ends"
            case syntax.End():
                return f"the game ends: see {quoted(tree.ending.text)}"
            case syntax.Assign():
                return _CHANGES[tree.operator].format(self._value(tree.target), self._value(tree.value))
            case syntax.Invoke():
                return f"carry out {self._use(tree.call)}"
        return ""


def _is(subject: str, rest: str) -> str:
    return f"{subject} {'are' if subject == 'you' else 'is'} {rest}"


def _names_in(tree: object) -> Iterator[str]:
    if isinstance(tree, syntax.Name):
        yield tree.text
    elif isinstance(tree, syntax.Syntax):
        for part in fields(tree)[1:]:
            value = getattr(tree, part.name)
            for item in value if isinstance(value, tuple) else (value,):
                yield from _names_in(item)
