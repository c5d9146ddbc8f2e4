"""Reads out the parts of a ruleset as they were written: steps, choices, requirements and texts with gaps."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from rulewright.language import syntax
from rulewright.language.parser import parse
from rulewright.language.scripts import parse_script
from rulewright.language.types import FLAG
from rulewright.problems import Problems
from rulewright.rulebook import list_phrases
from rulewright.rulebook.book import Bullet
from rulewright.rulebook.brackets import without_pause
from rulewright.rulebook.english import English
from rulewright.rulebook.reachability import Reachability
from rulewright.rulebook.scripts import ScriptReader
from rulewright.rulebook.words import quoted, sentence, times, title
from rulewright.rulebook.written import HOLE, Written, scalars_in
from rulewright.runtime.checked import CheckedGame
from rulewright.runtime.wording import spaced
from rulewright.source.nodes import Map, Node, Scalar, as_map
from rulewright.spelling import capital, listing

_FACINGS = {True: "face up", False: "face down"}


class StepReader:
    """Reads steps, choices and requirements out as bullets."""

    def __init__(self, checked_game: CheckedGame, written: Written, reachable: Reachability) -> None:
        self._english = English(checked_game)
        self._checked, self._actions = self._english.checked, checked_game.ruleset.actions
        self._written, self._reachable = written, reachable
        self._scripts = ScriptReader(checked_game.names, self._english, self._step)

    def value(self, node: Node | None) -> str:
        tree = self._checked.parsed(node)
        return self._english.value(tree) if tree else ""

    def condition(self, node: Node | None) -> str:
        tree = self._checked.parsed(node)
        return self._english.holds(tree) if tree else ""

    def settled(self, node: Node | None) -> bool | None:
        """Whether a condition holds, if that is known before play."""
        tree = self._checked.parsed(node)
        return self._checked.settled(tree) if tree else None

    def choices(self, body: Map) -> list[str]:
        trees = ((key.text, self._checked.parsed(node)) for key, node in body.map("choose").pairs())
        return [list_phrases.choice(self._english, name, tree) for name, tree in trees if tree]

    def requirements(self, nodes: Iterable[Node]) -> Iterator[Bullet]:
        """Each in the designer's words if it has any that are still true: its `text`, or else its `otherwise`."""
        reasons = []
        for node in nodes:
            body = as_map(node)
            condition = body.get("that") or node
            if self.settled(condition):
                continue
            is_worded = not self._written.outruns_words(body)
            if is_worded and (text := self._written.filled_in(body.scalar("text"))):
                yield Bullet(f"Condition: {sentence(text)}")
            elif is_worded and (reason := body.scalar("otherwise")):
                reasons.append(Bullet(sentence(self._with_gaps_described(reason))))
            else:
                yield Bullet(f"Only if {self.condition(condition)}.")
        if len(reasons) > 1:
            yield Bullet("What can stop you:", reasons)
        elif reasons:
            yield Bullet(f"What can stop you: {reasons[0].text}")

    def steps(self, nodes: Iterable[Node]) -> list[Bullet]:
        return self._scripts.steps(parse_script(nodes, Problems()))

    def abilities(self, nodes: Iterable[Node]) -> list[Bullet]:
        return self._scripts.abilities(parse_script(nodes, Problems()))

    def _with_gaps_described(self, text: Scalar) -> str:
        def described(hole: re.Match[str]) -> str:
            tree = parse(text, "expression", Problems(), hole.span(1))
            words, before = self._english.value(tree) if tree else "", hole.string[: hole.start()]
            if re.search(r"\b(the|this|a|an|another|no|your|any)\s+$", before, re.IGNORECASE):
                return words.removeprefix("the ")
            return capital(words) if re.search(r"(^\s*|[.!?] +)$", before) else words

        # `pile ${pile}` would be "pile the pile".
        return re.sub(r"\b(\w+) the \1\b", r"that \1", HOLE.sub(described, text.text))

    def _step(self, node: Node) -> Iterator[Bullet]:
        body = as_map(node)
        if isinstance(node, Scalar):
            yield Bullet(sentence(self._line(parse(node, "step", Problems()))))
        elif each := body.scalar("for"):
            if steps := self.steps(body.list("do")):
                yield Bullet(f"{self._loop(each, body)}{self._until(body)}:", steps)
        elif "while" in body:
            yield Bullet(f"For as long as {self.condition(body.get('while'))}:", self.steps(body.list("do")))
        elif condition := self._checked.parsed(body.get("if")):
            yield from self._branches(condition, body)
        elif "tell" in body:
            yield Bullet(self._telling(body))
        elif "offer" in body:
            secretly = ", all at once and in secret" if body.flag("together") else ""
            yield Bullet(f"{self._asked(body)} must pick{secretly}{self._until(body)}: {self._offer(body)}.")
        elif "choose" in body:
            needs = list(self.requirements(body.map("requires").entries.values()))
            yield Bullet(f"{self._asked(body)} must choose {', then '.join(self.choices(body))}.", needs)

    def _telling(self, body: Map) -> str:
        hearers = "everyone" if body.text("tell").strip() == "everyone" else self.value(body.get("tell"))
        lead = f"Without showing {self.value(body.get('about'))}, tell {hearers}"
        if "which" in body:
            return f"{lead}, of each, whether {self.condition(body.get('which'))}."
        if "what" in body:
            return f"{lead}, of each, {self.value(body.get('what'))}."
        asked, bound = self._checked.parsed(body.get("how_many")), self.value(body.get("at_least"))
        if asked and self._checked.type(asked) == FLAG:
            amount = f"whether for at least {bound}" if bound else "for how many"
            return f"{lead} {amount} of them {self._english.holds(asked)}."
        total = f"the total, over each, of {self.value(body.get('how_many'))}"
        return f"{lead} whether {total} is at least {bound}." if bound else f"{lead} {total}."

    def _loop(self, each: Scalar, body: Map) -> str:
        binding = parse(each, "binding", Problems())
        assert isinstance(binding, syntax.Binding)
        lines = (line.text for line in scalars_in(body) if line is not each)
        is_used = binding.name.text in re.findall(r"\w+", " ".join(lines))
        match binding.source:
            case syntax.Binary(operator="to", left=syntax.Name(text="1"), right=last) if not is_used:
                count = self._english.value(last)
                return f"Do this {times(count)}" if count.isdecimal() else f"Do this as many times as {count}"
        return f"For each {list_phrases.bound(self._english, binding)}"

    def _until(self, body: Map) -> str:
        return f", until {self.condition(body.get('until'))}" if "until" in body else ""

    def _branches(self, condition: syntax.Syntax, body: Map) -> Iterator[Bullet]:
        if (holds := self._checked.settled(condition)) is not None:
            yield from self.steps(body.list("then" if holds else "else"))
            return
        then, otherwise = self.steps(body.list("then")), self.steps(body.list("else"))
        if then or otherwise:
            yield Bullet(f"If {self._english.holds(condition, true=bool(then))}:", then or otherwise)
        if then and otherwise:
            yield Bullet("Otherwise:", otherwise)

    def _asked(self, body: Map) -> str:
        who = self._checked.parsed(body.get("ask"))
        if who is None:
            return "You"
        words = self._english.place(who)
        return f"Each of {words}" if self._checked.type(who).is_many else capital(words)

    def _offer(self, body: Map) -> str:
        offered = []
        for item in body.scalars("offer"):
            name, tree = item.text.partition("(")[0].strip(), self._checked.parsed(item)
            handed = self._english.handed(tree.args).strip() if isinstance(tree, syntax.Call) else ""
            if name not in self._actions or ("actions", name) in self._reachable:
                offered.append(f"{title(name)} ({handed})" if handed else title(name))
        return listing(offered, "or")

    def _line(self, tree: syntax.Syntax | None) -> str:
        value, items = self._english.value, self._english.items
        inner, place = self._english.inner, self._english.place
        match tree:
            case syntax.Move():
                way = "to the bottom of" if tree.under else "to"
                return f"move {inner(tree.pieces)} {way} {place(tree.zone)}{_facing(tree.face_up)}"
            case syntax.Draw():
                way = f" from {place(tree.source)} to {place(tree.zone)}{_facing(tree.face_up)}"
                kept = f", and call that the {spaced(tree.keep_as.text)}" if tree.keep_as else ""
                return f"draw {self._english.quantity(tree.count, self._english.noun(tree.source), way)}{kept}"
            case syntax.Let() if self._checked.type(tree.value) == FLAG:
                return f"let {quoted(tree.name.text)} be {value(tree.value)}"
            case syntax.Let():
                return f"let the {spaced(tree.name.text)} be {items(tree.value)}"
            case syntax.Shuffle():
                return f"shuffle {value(tree.zone)}"
            case syntax.ShuffleThrough():
                piles = f"cut {place(tree.zone)} into even piles, one for each of {inner(tree.pieces)}"
                return f"{piles}; shuffle one into each pile, and stack the piles again"
            case syntax.Turn():
                return f"turn {inner(tree.pieces)} {_FACINGS[tree.face_up]}"
            case syntax.Show():
                return f"show {inner(tree.pieces)} to {value(tree.to) if tree.to else 'everyone'}"
            case syntax.Roll():
                return f"roll {items(tree.dice)}"
            case syntax.Leave():
                return "the turn ends" if tree.target.text == "turn" else f"the phase {quoted(tree.target.text)} ends"
            case syntax.End():
                return f"the game ends: see {quoted(tree.ending.text)}"
            case syntax.Assign():
                return self._assignment(tree)
            case syntax.Invoke():
                return f"carry out {self._english.use(tree.call)}"
        return ""

    def _assignment(self, tree: syntax.Assign) -> str:
        english = self._english
        if self._checked.type(tree.target) == FLAG:
            holds = self._checked.settled(tree.value)
            if holds is None:
                condition = without_pause(english.holds(tree.value))
                return f"if {condition}, then {english.holds(tree.target)} from now on; otherwise not"
            return f"from now on, {english.holds(tree.target, holds)}"
        if tree.operator == "=":
            target, value = english.place(tree.target), english.items(tree.value)
            return f"clear {target}" if value in ("none", "nothing") else f"set {target} to {value}"
        target, value = english.value(tree.target), english.inner(tree.value)
        return f"add {value} to {target}" if tree.operator == "+=" else f"take {value} from {target}"


def _facing(face_up: bool | None) -> str:
    return "" if face_up is None else f", {_FACINGS[face_up]}"
