"""Parses a script: several steps in one text, with conditions, loops, choices and abilities.

A colon opens a block, which runs to the end of its line and over any lines that are indented below it. A text that is
one plain step is always read as that, so no word of a script is reserved.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from rulewright import limits
from rulewright.language import heads
from rulewright.language import statements as st
from rulewright.language.clauses import Clause, clauses_of, cut, opening, outside_brackets, split, unquoted
from rulewright.language.heads import Misread, part
from rulewright.language.parser import is_step
from rulewright.language.statements import Script
from rulewright.problems import Problems
from rulewright.source.nodes import Map, Node, Scalar, Seq
from rulewright.spelling import nearest

_MAY_BE_A_SCRIPT = re.compile(r"[:;\n]|\b(?:then|chooses?|targets?|requires?|create|remove|offer|until)\s|^\(")
_ABILITY = re.compile(r"(?:before|after|instead[_ ]of|while in)\s|(?:aura|action|while anywhere)\b")
_ELSE = re.compile(r"(?:else|otherwise)(?:\s+if\b(?P<test>.*))?|elif\b(?P<other>.*)", re.DOTALL)
_OR = re.compile("or")
_BARE_HEADS = {"target", "may", "aura", "or", "else", "require", "action"}
_OPENERS = ("if", "else", "for", "while", "repeat", "may", "choose", "target", "until", "once")
_ABILITY_WORDS = ("before", "after", "instead_of", "aura", "action")
_STEP_WORDS = ("create", "remove", "require", "say", "let", "move", "draw", "shuffle", "show")
_VERBS = (*_OPENERS, *_ABILITY_WORDS, *_STEP_WORDS, "instead")
_CAPITAL = re.compile(rf"^[ \t]*(?:{'|'.join(map(str.capitalize, _VERBS))})(?=:| [\w\"“])", re.MULTILINE)


def parse_script(nodes: Iterable[Node], problems: Problems, events: Iterable[str] = ()) -> Script:
    """The statements of a list of steps. `events` are the names that a trigger could wait for, for hints."""
    found: list[st.Statement | Node] = []
    clauses: list[Clause] = []
    for node in (*map(_without_capitals, nodes), None):
        if isinstance(node, Scalar) and _is_script(unquoted(node.text)):
            clauses += clauses_of(node)
        elif isinstance(node, Map) and is_split_by_yaml(node):
            clauses += _rejoined(node, 0)
        else:
            if clauses:
                found += _ScriptParser(clauses, problems, events, 0).script()
            found += [node] if node else []
            clauses = []
    return tuple(found)


def _without_capitals(node: Node) -> Node:
    """A spreadsheet program gives a cell's first word a capital, unasked."""
    if isinstance(node, Scalar) and _CAPITAL.search(node.text):
        return Scalar(_CAPITAL.sub(lambda verb: verb[0].lower(), node.text), node.span)
    return node


def _is_script(text: str) -> bool:
    return bool(_MAY_BE_A_SCRIPT.search(text)) and (":" in text or ";" in text or not is_step(text))


def is_split_by_yaml(step: Map) -> bool:
    """Whether it is such as `- if x > 1: y = 2`, which YAML takes for a key and a value."""
    return bool(step.entries) and all(key in _BARE_HEADS or not key.isidentifier() for key in step.entries)


def _rejoined(step: Map, indent: int) -> list[Clause]:
    clauses: list[Clause] = []
    for key, value in step.pairs():
        *earlier, last = clauses_of(key) or [Clause(key, True, 0, True)]
        clauses += (replace(clause, indent=indent) for clause in (*earlier, opening(last)))
        for node in value.items if isinstance(value, Seq) else [value]:
            if isinstance(node, Map) and is_split_by_yaml(node):
                clauses += _rejoined(node, indent + 1)
            elif isinstance(node, Scalar):
                inner = [replace(clause, indent=clause.indent + indent + 1) for clause in clauses_of(node)]
                if inner and node is value and "\n" not in node.text.strip():
                    inner = [replace(clause, indent=indent, starts_line=False) for clause in inner]
                clauses += inner
            else:
                clauses.append(Clause(Scalar("", node.span), False, indent + 1, True, keyed=node))
    return clauses


class _ScriptParser:
    """Recursive descent over the clauses of one script."""

    def __init__(self, clauses: list[Clause], problems: Problems, events: Iterable[str], depth: int) -> None:
        self.clauses, self.problems, self.events, self.depth = clauses, problems, events, depth
        self.at = 0

    def script(self) -> Script:
        found: list[st.Statement | Node] = []
        while self.at < len(self.clauses):
            found.append(self._statement())
        return tuple(found)

    def _peek(self) -> Clause | None:
        return self.clauses[self.at] if self.at < len(self.clauses) else None

    def _statement(self) -> st.Statement | Node:
        clause = self.clauses[self.at]
        self.at += 1
        self.depth += 1
        start = self.at
        try:
            if self.depth > limits.EXPRESSION_DEPTH:
                self.at = len(self.clauses)
                raise Misread(clause.scalar.span, "These steps are nested too deeply.", "Move some into an effect.")
            if clause.keyed:
                return clause.keyed
            if clause.is_bracketed:
                inner = _ScriptParser(clauses_of(clause.scalar), self.problems, self.events, self.depth)
                return st.Bracketed(clause.scalar.span, inner.script())
            return self._block(clause) if clause.opens else self._line(clause.scalar)
        except Misread as slip:
            self.problems.error(slip.span, "syntax", slip.message, slip.hint)
            while clause.opens and self.at >= start and (rest := self._peek()) and _is_under(rest, clause):
                self.at += 1
            return st.Unreadable(clause.scalar.span, ("target", *re.findall(r"(\w+)\s*(?:=|from\b)", clause.text)))
        finally:
            self.depth -= 1

    def _body(self, head: Clause, holds_abilities: bool = False) -> Script:
        found: list[st.Statement | Node] = []
        while (clause := self._peek()) and _is_under(clause, head) and not _continues(clause):
            if (
                found
                and clause.opens
                and not clause.starts_line
                and not holds_abilities
                and _ABILITY.match(clause.text)
            ):
                break
            found.append(self._statement())
            if len(found) == 1 and clause.is_bracketed and not clause.starts_line:
                break
        if not found:
            hint = "Write its steps after the colon, or on the next lines with spaces in front."
            raise Misread(head.scalar.span, f"Nothing follows `{head.text}:`.", hint)
        return tuple(found)

    def _next_if(self, pattern: re.Pattern[str], head: Clause) -> tuple[Clause, re.Match[str]] | None:
        clause = self._peek()
        if clause and clause.opens and clause.indent >= head.indent and (found := pattern.fullmatch(clause.text)):
            self.at += 1
            return clause, found
        return None

    def _otherwise(self, head: Clause) -> Script:
        if not (taken := self._next_if(_ELSE, head)):
            return ()
        clause, found = taken
        if test := heads.group(clause.scalar, found, "test") or heads.group(clause.scalar, found, "other"):
            self.depth += 1
            if self.depth > limits.EXPRESSION_DEPTH:
                raise Misread(clause.scalar.span, "These steps are nested too deeply.", "Move some into an effect.")
            branch = st.Conditional(clause.scalar.span, test, self._body(clause), self._otherwise(clause))
            self.depth -= 1
            return (branch,)
        return self._body(clause)

    def _worded(self, head: Clause) -> tuple[str, Script]:
        """Its steps, with the words for a prompt. Unless it has words of its own, they are the steps' text."""
        start = self.at
        body = self._body(head)
        words = (f"{clause.text}{':' if clause.opens else ';'}" for clause in self.clauses[start : self.at])
        return head.wording or " ".join(" ".join(words).split()).rstrip(";"), body

    def _line(self, line: Scalar) -> st.Statement | Node:
        text = line.text
        if found := re.match(r"say\s*:", text):
            return _keyed(cut(line, 0, 3), cut(line, found.end()))
        if not _MAY_BE_A_SCRIPT.search(text) or is_step(text):
            return line
        if (found := next(outside_brackets(r"\suntil\s", text), None)) and is_step(text[: found.start()]):
            return st.Until(line.span, *heads.duration(cut(line, found.end())), (cut(line, 0, found.start()),))
        if found := heads.CREATE.fullmatch(text):
            return heads.create(line, found)
        if found := re.match(r"(remove|requires?|offer)\s", text):
            return self._simple(cut(line, 0, found.end()), cut(line, found.end()))
        if (found := heads.PICK.fullmatch(text)) and (not found["who"] or _has_chooser(found)):
            return heads.pick(line, found, None)
        return line

    def _simple(self, verb: Scalar, rest: Scalar) -> st.Statement | Node:
        span = verb.span._replace(end=rest.span.end)
        if verb.text == "offer":
            return _keyed(verb, Seq([*split(rest, ",")], rest.span))
        return st.Remove(span, rest) if verb.text == "remove" else st.Require(span, rest)

    def _value(self, head: Clause) -> Scalar:
        """What follows a colon that opens no block."""
        clause = self._peek()
        if clause is None or clause.opens or not _is_under(clause, head):
            raise Misread(head.scalar.span, f"Nothing follows `{head.text}:`.", "Write its value after the colon.")
        self.at += 1
        return clause.scalar

    def _block(self, head: Clause) -> st.Statement | Node:
        line, text, span = head.scalar, head.text, head.scalar.span
        if found := re.match(r"if\b", text):
            return st.Conditional(span, cut(line, found.end()), self._body(head), self._otherwise(head))
        if found := re.match(r"for(?:\s+each)?\s+(?!in\b)", text):
            return st.ForLoop(span, cut(line, found.end()), self._body(head))
        if found := re.fullmatch(r"while\s+(?:anywhere|in\s+(?P<zones>.+))", text):
            zones = heads.names(part(line, found, "zones")) if found["zones"] else ()
            return st.WhileIn(span, zones, self._body(head, holds_abilities=True))
        if found := re.match(r"while\s", text):
            return st.WhileLoop(span, cut(line, found.end()), self._body(head))
        if found := re.fullmatch(r"(?:repeat\s+|(?=.*\stimes$))(?P<times>.+?)(?:\s+times)?", text):
            return st.Repetition(span, part(line, found, "times"), self._body(head))
        if found := re.match(r"until\s", text):
            return st.Until(span, *heads.duration(cut(line, found.end())), self._body(head, holds_abilities=True))
        if found := re.fullmatch(r"once (?:per|a|each) (turn|game)", text):
            return st.OncePer(span, found[1], self._body(head))
        if text in ("offer", "require", "requires"):
            return self._simple(line, self._value(head))
        return self._ability(head) or self._choice(head)

    def _ability(self, head: Clause) -> st.Statement | None:
        line, text, span = head.scalar, head.text, head.scalar.span
        once = re.match(r"once\s+", text)
        if heads.EVENT.fullmatch(text, once.end() if once else 0):
            return st.Trigger(span, heads.event(cut(line, once.end() if once else 0)), self._body(head), bool(once))
        front, condition = heads.condition_of(line)
        if front.text == "aura":
            body = self._body(head)
            return st.Aura(span, (st.Conditional(span, condition, body, ()),) if condition else body)
        if found := re.fullmatch(r"action(?:\s+(?!as\s)(?P<name>.+?))??(?:\s+as\s+(?P<groups>.+))?", front.text):
            name = heads.group(front, found, "name") or Scalar("use", front.span)
            groups = heads.names(part(front, found, "groups")) if found["groups"] else ()
            return st.OwnAction(span, name, groups, condition, self._body(head))
        return None

    def _choice(self, head: Clause) -> st.Statement:
        line, text, span = head.scalar, head.text, head.scalar.span
        if found := heads.MODES.fullmatch(text):
            options = [self._worded(head)]
            while taken := self._next_if(_OR, head):
                options.append(self._worded(taken[0]))
            count = heads.NUMBERS.get(found["count"]) or int(found["count"])
            if len(options) <= count:
                hint = "Write `choose one: STEPS or: STEPS`, with `or:` before each option but the first."
                self.problems.error(span, "syntax", "There are too few options for this to be a choice.", hint)
            return st.Modes(span, heads.chooser(line, found), count, tuple(options))
        if found := heads.MAY.fullmatch(text):
            words, body = self._worded(head)
            question = head.wording or f"Do this? {words}."
            return st.May(span, heads.chooser(line, found), question, body, self._otherwise(head))
        if found := heads.PICK.fullmatch(text):
            if found["verb"].startswith("target") and not re.search(r"\bfrom\b", text):
                return heads.pick(line, found, self._value(head))
            return replace(heads.pick(line, found, None), body=self._body(head), otherwise=self._otherwise(head))
        raise self._unknown(head)

    def _unknown(self, head: Clause) -> Misread:
        text, span = head.text, head.scalar.span
        first = text.split()[0].lower() if text else ""
        if _continues(head):
            opener = "choose one:" if text == "or" else "if CONDITION:"
            hint = f"Write `{opener} STEPS {text}: STEPS`, on one line or with both at the start of a line."
            return Misread(span, f"This `{text}` belongs to nothing before it.", hint)
        if first in ("when", "whenever", "on", "at") or first.startswith("on_"):
            said = f"{text} {following.text if (following := self._peek()) and text == first else ''}"
            return Misread(span, f"`{first}` starts no ability.", _trigger_like(said, self.events))
        if _ABILITY.match(text.rpartition(",")[2].lstrip()):
            return Misread(span, "A comma doesn't end an ability.", "Put `;` in its place, or start a new line.")
        if first == "adjusts":
            name = text.split()[-1]
            hint = f"Write `aura: {name}(PIECES) += 1`, where PIECES is such as `self` or `other friendly creatures`."
            return Misread(span, "In a row, a standing change is an `aura`.", hint)
        if word := first if first in (*_OPENERS, *_ABILITY_WORDS) else nearest(first, (*_OPENERS, *_ABILITY_WORDS)):
            hint = f"Did you mean `{word}`?" if not text.startswith(word) else _FORMS.get(word, "")
        else:
            hint = f"A block starts with {', '.join(_OPENERS)}; an ability with {', '.join(_ABILITY_WORDS)}."
        return Misread(span, f"`{text}:` starts no kind of step.", hint)


_FORMS = {
    "for": "Write `for NAME in LIST: STEPS`.",
    "while": "Write `while CONDITION: STEPS`.",
    "repeat": "Write `repeat 3: STEPS`.",
    "may": "Write `may: STEPS`, or `may choose NAME from LIST`.",
    "until": "Write `until end of turn: CHANGES`.",
    "once": "Write `once per turn: STEPS`, or `once after EVENT: STEPS`.",
    "aura": "Write `aura: FORMULA(PIECES) += 1`.",
    **{kind: f"Write `{kind} EVENT: STEPS`." for kind in _ABILITY_WORDS[:3]},
}


def _trigger_like(said: str, events: Iterable[str]) -> str:
    """The hint for a trigger in plain English. `events` are such as `die(unit)`."""
    words = re.findall(r"[^\W_]+", said.lower())
    if "turn" in words:
        return heads.TURN_EVENTS
    for event in events:
        name, _, subject = event.rstrip(")").partition("(")
        if any(word.startswith(name) for word in words):
            if subject and not {"other", "another"}.isdisjoint(words):
                return f"Write `after {name} if {subject} != self: STEPS`."
            alone = f", or `after {name}(self): STEPS` for this piece alone" if subject else ""
            return f"Write `after {name}: STEPS`{alone}."
    return "Write `after NAME: STEPS` or `before NAME if CONDITION: STEPS`, naming an effect, an action or `turn`."


def _has_chooser(found: re.Match[str]) -> bool:
    """Tells `opponent chooses ...` from a mistyped step that has `target` in it."""
    return found["verb"].startswith("choose") or bool(found["may"])


def _is_under(clause: Clause, head: Clause) -> bool:
    return not clause.starts_line or clause.indent > head.indent


def _continues(clause: Clause) -> bool:
    return clause.opens and bool(clause.text == "or" or _ELSE.fullmatch(clause.text))


def _keyed(key: Scalar, value: Node) -> Map:
    return Map({key.text: value}, key.span._replace(end=value.span.end), {key.text: key})
