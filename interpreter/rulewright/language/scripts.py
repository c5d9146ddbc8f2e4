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
from rulewright.language.script_slips import (
    ABILITY,
    ABILITY_WORDS,
    FORMS,
    OPENERS,
    STARTS_A_BLOCK,
    HintNames,
    missing_colon,
    unknown_block,
)
from rulewright.language.slips import KEYED_FORMS
from rulewright.language.statements import Script
from rulewright.problems import Problems
from rulewright.source.nodes import Map, Node, Scalar, Seq

_MAY_BE_A_SCRIPT = re.compile(
    rf"[:;\n]|\b(?:then|chooses?|targets?|requires?|create|remove|offer|until|changes)\s|^\(|{STARTS_A_BLOCK}"
)
_ELSE = re.compile(r"(?:else|otherwise)(?:\s+if\b(?P<test>.*))?|elif\b(?P<other>.*)", re.DOTALL)
_OR, _THEN = re.compile("or"), re.compile("then|do")
# The steps that have several keys, each with the keys that may follow its first. They need the one that is named first.
_FURTHER_KEYS = {"tell": "about|which|what|how_many|at_least", "ask": "offer|until|together|text"}
_NO_NAMES = HintNames()
_BARE_HEADS = {"target", "may", "aura", "or", "else", "require", "action"}
_STEP_WORDS = ("create", "remove", "require", "say", "let", "move", "draw", "shuffle", "show")
_VERBS = (*OPENERS, *ABILITY_WORDS, *_STEP_WORDS, "instead")
_CAPITAL = re.compile(rf"^[ \t]*(?:{'|'.join(map(str.capitalize, _VERBS))})(?=:| [\w\"“])", re.MULTILINE)


def parse_script(nodes: Iterable[Node], problems: Problems, known: HintNames = _NO_NAMES) -> Script:
    """The statements of a list of steps."""
    found: list[st.Statement | Node] = []
    clauses: list[Clause] = []
    for node in (*map(_without_capitals, nodes), None):
        if isinstance(node, Scalar) and _is_script(unquoted(node.text)):
            clauses += clauses_of(node)
        elif isinstance(node, Map) and is_split_by_yaml(node):
            clauses += _rejoined(node, 0)
        else:
            if clauses:
                found += _ScriptParser(clauses, problems, known, 0).script()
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

    def __init__(self, clauses: list[Clause], problems: Problems, known: HintNames, depth: int) -> None:
        self.clauses, self.problems, self.known, self.depth = clauses, problems, known, depth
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
                inner = _ScriptParser(clauses_of(clause.scalar), self.problems, self.known, self.depth)
                return st.Bracketed(clause.scalar.span, inner.script())
            if not clause.opens and (unopened := missing_colon(clause.scalar)):
                clause = opening(clause)  # so that the steps which were meant to be under it are passed over
                raise unopened
            return self._block(clause) if clause.opens else self._line(clause)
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
            if found and clause.opens and not clause.starts_line and not holds_abilities and ABILITY.match(clause.text):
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

    def _line(self, clause: Clause) -> st.Statement | Node:
        line, text = clause.scalar, clause.text
        if found := re.match(r"say\s*:", text):
            return self._with_keys(_keyed(cut(line, 0, 3), cut(line, found.end())), "to", clause)
        if not _MAY_BE_A_SCRIPT.search(text) or is_step(text):
            return line
        if (found := next(outside_brackets(r"\suntil\s", text), None)) and is_step(text[: found.start()]):
            return st.Until(line.span, *heads.duration(cut(line, found.end())), (cut(line, 0, found.start()),))
        if found := heads.CREATE.fullmatch(text):
            return heads.create(line, found)
        if found := re.match(r"[Ee]nd (?:all |the )?changes (?:to|on)\s", text):
            return st.EndChanges(line.span, cut(line, found.end()))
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

    def _with_keys(self, step: Map, keys: str, head: Clause) -> Map:
        """Adds those of the keys that come next, as in `say: Hush; to: me`."""
        while taken := self._next_if(re.compile(keys), head):
            key, value = taken[0].scalar, self._value(taken[0])
            node = Seq([*split(value, ",")], value.span) if key.text == "offer" else value
            span = step.span._replace(end=value.span.end)
            step = Map({**step.entries, key.text: node}, span, {**step.keys, key.text: key})
        return step

    def _as_in_yaml(self, head: Clause) -> st.Statement | Node:
        """A step that starts with a bare key, as in `tell: everyone; about: ...`, or `if: C` with `then: STEPS`."""
        span, word, after = head.scalar.span, head.text, self._peek()
        if keys := _FURTHER_KEYS.get(word):
            step = self._with_keys(_keyed(head.scalar, self._value(head)), keys, head)
            if (needed := keys.partition("|")[0]) not in step:
                raise Misread(span, f"This `{word}` has no `{needed}`.", KEYED_FORMS[word])
            return step
        value = self._value(head) if after and not after.opens else None
        if not value or not (taken := self._next_if(_THEN, head)):
            raise Misread(span, "This colon comes too soon.", FORMS[word])
        body = self._body(taken[0])
        if word == "if":
            return st.Conditional(span, value, body, self._otherwise(head))
        return st.ForLoop(span, value, body) if word == "for" else st.WhileLoop(span, value, body)

    def _block(self, head: Clause) -> st.Statement | Node:
        line, text, span = head.scalar, head.text, head.scalar.span
        if text in ("if", "for", "while", *_FURTHER_KEYS):
            return self._as_in_yaml(head)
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
            listed = None
            if found["verb"].startswith("target") and not re.search(r"\bfrom\b", text):
                listed = self._peek()
                if not listed or not listed.opens or listed.starts_line:
                    return heads.pick(line, found, self._value(head))
                self.at += 1
            pick = heads.pick(line, found, listed.scalar if listed else None)
            return replace(pick, body=self._body(head), otherwise=self._otherwise(head))
        raise self._unknown(head)

    def _unknown(self, head: Clause) -> Misread:
        if not _continues(head):
            return unknown_block(head, self._peek(), self.known)
        opener = "choose one:" if head.text == "or" else "if CONDITION:"
        hint = f"Write `{opener} STEPS {head.text}: STEPS`, on one line or with both at the start of a line."
        return Misread(head.scalar.span, f"This `{head.text}` belongs to nothing before it.", hint)


def _has_chooser(found: re.Match[str]) -> bool:
    """Tells `opponent chooses ...` from a mistyped step that has `target` in it."""
    return found["verb"].startswith("choose") or bool(found["may"])


def _is_under(clause: Clause, head: Clause) -> bool:
    return not clause.starts_line or clause.indent > head.indent


def _continues(clause: Clause) -> bool:
    return clause.opens and bool(clause.text == "or" or _ELSE.fullmatch(clause.text))


def _keyed(key: Scalar, value: Node) -> Map:
    return Map({key.text: value}, key.span._replace(end=value.span.end), {key.text: key})
