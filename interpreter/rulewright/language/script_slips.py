"""Explains why a clause of a script starts no step and no ability, with a fix that a spreadsheet's cell can hold."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulewright.language import heads
from rulewright.language.clauses import Clause, cut, outside_brackets
from rulewright.language.heads import Misread
from rulewright.language.parser import is_step
from rulewright.language.slips import KEYED_FORMS
from rulewright.source.nodes import Scalar
from rulewright.spelling import nearest

OPENERS = ("if", "else", "for", "while", "repeat", "may", "choose", "target", "until", "once")
ABILITY_WORDS = ("before", "after", "instead_of", "aura", "action")
ABILITY = re.compile(r"(?:before|after|instead[_ ]of|while in)\s|(?:aura|action|while anywhere)\b")
FORMS = {
    **{word: KEYED_FORMS[word] for word in ("if", "for", "while")},
    "elif": "Write `elif CONDITION: STEPS`.",
    "repeat": "Write `repeat 3: STEPS`.",
    "may": "Write `may: STEPS`, or `may choose NAME from LIST`.",
    "until": "Write `until end of turn: CHANGES`.",
    "once": "Write `once per turn: STEPS`, or `once after EVENT: STEPS`.",
    "aura": "Write `aura: FORMULA(PIECES) += 1`.",
    "action": "Write `action: STEPS`.",
    **{kind: f"Write `{kind} EVENT: STEPS`." for kind in ABILITY_WORDS[:3]},
}
STARTS_A_BLOCK = rf"^(?:{'|'.join(FORMS)})(?=\s+\w)"
_KEYWORDS = re.compile(r"(?:\w+(?: \w+){0,3}(?:[,.] *|$))+")  # a keyword's name may start with any word
_DOES_SOMETHING = re.compile(r"[\w.]+\s*(?:\(|[+-]?=)|\w+ \w")
_UNFINISHED = re.compile(r"(?:[^\w)\]]|\b(?:and|or|not|in|of|per|where|my|enemy|if))$")
_LONGEST_MENDED = 300


class HintNames(NamedTuple):
    """What a ruleset has that a slip may have been reaching for."""

    events: Sequence[str] = ()  # such as `die(unit)`
    step_fields: Sequence[str] = ()


def missing_colon(line: Scalar) -> Misread | None:
    """For a line that starts as a block does, but opens none."""
    text = line.text
    if not (first := re.match(STARTS_A_BLOCK, text)) or is_step(text) or re.match(r"may (?:choose|target)", text):
        return None
    hint, stands_alone = "", first[0] in ("may", "aura", "action")
    for gap in outside_brackets(r",?\s+", text if len(text) <= _LONGEST_MENDED else ""):
        head, steps = text[: gap.start()], text[gap.end() :]
        is_whole = (stands_alone or head != first[0]) and not _UNFINISHED.search(head)
        if not hint and is_whole and _DOES_SOMETHING.match(steps) and is_step(steps):
            hint = f"Write `{head}: {steps}`."
    if not hint and first[0] not in ("if", "for", "while") and _KEYWORDS.fullmatch(text):
        return None
    return Misread(cut(line, 0, first.end()).span, f"`{first[0]}` needs a colon.", hint or FORMS[first[0]])


def unknown_block(head: Clause, following: Clause | None, known: HintNames) -> Misread:
    """For what stands before a colon, and is none of the blocks."""
    text, span = head.text, head.scalar.span
    first, value = text.split()[0].lower() if text else "", following.text if following else ""
    if (field := "_".join(text.lower().split())) in known.step_fields:
        hint = f"Put the steps in `{field}`, with no `{text}:` before them."
        return Misread(span, f"`{field}` is a field, and starts no step or ability.", hint)
    if first in ("when", "whenever", "on", "at") or first.startswith("on_"):
        said = f"{text} {value if text == first else ''}"
        return Misread(span, f"`{first}` starts no ability.", _trigger_like(said, known.events))
    if ABILITY.match(text.rpartition(",")[2].lstrip()):
        return Misread(span, "A comma doesn't end an ability.", "Put `;` in its place, or start a new line.")
    if first == "adjusts":
        name = text.split()[-1]
        hint = f"Write `aura: {name}(PIECES) += 1`, where PIECES is such as `self` or `other friendly creatures`."
        return Misread(span, "In a row, a standing change is an `aura`.", hint)
    words = (*OPENERS, *ABILITY_WORDS)
    if value.isdecimal() and first not in words:
        hint = f"For a keyword with a number, write `{text} {value}`."
    elif word := first if first in words else nearest(first, words):
        hint = f"Did you mean `{word}`?" if not text.startswith(word) else FORMS.get(word, "")
    else:
        hint = f"A block starts with {', '.join(OPENERS)}; an ability with {', '.join(ABILITY_WORDS)}."
    return Misread(span, f"`{text}:` starts no kind of step.", hint)


def _trigger_like(said: str, events: Sequence[str]) -> str:
    """The hint for a trigger in plain English."""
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
