"""Reads single clauses of a script: choices, events, how long a change lasts, and the making of pieces."""

from __future__ import annotations

import re

from rulewright.language import statements as st
from rulewright.language.clauses import cut, outside_brackets, split
from rulewright.language.statements import Quantity
from rulewright.language.syntax import is_name
from rulewright.problems import Span
from rulewright.source.nodes import Scalar

_WHO = r"(?:(?P<who>[^=]+?)\s+)??"
PICK = re.compile(rf"{_WHO}(?P<may>may\s+)?(?P<verb>chooses?|targets?)(?:\s+(?P<rest>.*))?", re.DOTALL)
MODES = re.compile(rf"{_WHO}chooses?\s+(?P<count>one|two|three|[1-9])")
MAY = re.compile(rf"{_WHO}may")
CREATE = re.compile(r"(?:let\s+(?P<name>\w+)\s*=\s*)?create\s+(?P<rest>.+)", re.DOTALL)
EVENT = re.compile(r"(?P<kind>before|after|instead[_ ]of)\s+(?P<rest>.+)", re.DOTALL)
NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3}
_DURATIONS = (
    "Write `until end of turn:`, `until my next turn:`, `until end of enemy turn:`, `until end of PHASE:`, "
    "`until self leaves play:`, `until after EFFECT:` or `until end of game:`."
)
TURN_EVENTS = "Write `before my turn: STEPS` for the start of your turn, or `after my turn: STEPS` for its end."
_PICKS = "Write `choose NAME from LIST`, `choose 2 NAME from LIST`, `choose up to 2 NAME from LIST` or `target: LIST`."


class Misread(Exception):
    """A clause is not what its first words promise."""

    def __init__(self, span: Span, message: str, hint: str) -> None:
        self.span, self.message, self.hint = span, message, hint


def group(scalar: Scalar, found: re.Match[str], name: str) -> Scalar | None:
    return cut(scalar, *found.span(name)) if found[name] else None


def part(scalar: Scalar, found: re.Match[str], name: str) -> Scalar:
    return cut(scalar, *found.span(name))


def chooser(scalar: Scalar, found: re.Match[str]) -> Scalar | None:
    return None if found["who"] in ("you", "I") else group(scalar, found, "who")


def condition_of(scalar: Scalar) -> tuple[Scalar, Scalar | None]:
    """What comes before its first `if`, and what comes after."""
    found = next(outside_brackets(r"\bif\b", scalar.text), None)
    return (cut(scalar, 0, found.start()), cut(scalar, found.end())) if found else (scalar, None)


def pick(scalar: Scalar, found: re.Match[str], after_colon: Scalar | None) -> st.Pick:
    """`after_colon` is the list in `target: LIST`."""
    is_target = found["verb"].startswith("target")
    rest = group(scalar, found, "rest") or Scalar("", scalar.span)
    name = Scalar("target", part(scalar, found, "verb").span)
    source = next(outside_brackets(r"\bfrom\b", rest.text), None)
    if source:
        front, among = cut(rest, 0, source.start()), cut(rest, source.end())
        last = re.search(r"[^\W\d]\w*$", front.text)
        if not last or last[0] in ("random", "of", "one", "two", "three"):
            raise Misread(scalar.span, "This choice needs a name, by which the next steps can use it.", _PICKS)
        front, name = cut(front, 0, last.start()), cut(front, last.start())
    elif is_target and (listed := after_colon or rest).text:
        size = re.match(
            r"(?:(?:up to )?(?:\d+|two|three|one)\s+(?!of\b|to\b)|any number of |an? )?(?:random )?", listed.text
        )
        assert size
        front = rest if after_colon and rest.text else cut(listed, 0, size.end())
        among = cut(listed, size.end())
    else:
        raise Misread(scalar.span, "This doesn't say what there is to choose from.", _PICKS)
    if is_random := bool(by_chance := re.search(r"\brandom$", front.text)):
        front = cut(front, 0, by_chance.start() if by_chance else None)
    quantity, count = _quantity(front)
    if is_random and (quantity in (Quantity.UP_TO, Quantity.ANY) or found["may"]):
        raise Misread(
            scalar.span, "Chance can't decide how many, or whether.", "Write `choose 2 random NAME from LIST`."
        )
    who = chooser(scalar, found)
    return st.Pick(scalar.span, name, among, quantity, count, who, is_target, bool(found["may"]), is_random)


def _quantity(front: Scalar) -> tuple[Quantity, Scalar | None]:
    if front.text in ("", "a", "an", "one"):
        return Quantity.ONE, None
    if front.text in ("any", "any number of"):
        return Quantity.ANY, None
    if up_to := re.match(r"up to\b", front.text):
        return Quantity.UP_TO, _in_digits(cut(front, up_to.end()))
    return Quantity.EXACTLY, _in_digits(front)


def _in_digits(count: Scalar) -> Scalar:
    return Scalar(str(NUMBERS[count.text]), count.span) if count.text in NUMBERS else count


def event(scalar: Scalar) -> st.Event:
    head, condition = condition_of(scalar)
    whose = r"(?:(?P<whose>my|enemy|opponent(?:['’]s)?)\s+)?(?:next\s+)?"
    pattern = rf"(?P<kind>\w+(?: of)?)\s+{whose}(?P<name>[\w.]+)\s*(?:\((?P<values>.*)\))?"
    if not (found := re.fullmatch(pattern, head.text, re.DOTALL)):
        kind = head.text.split()[0].replace("instead", "instead_of").replace("_of_of", "_of")
        hint = f"Name one effect, action, phase or `turn`, as in `{kind} NAME:`, `{kind} NAME(self):` or "
        hint += f"`{kind} my NAME if CONDITION:`."
        hint = TURN_EVENTS if head.text.endswith("turn") else hint
        if once := re.search(r",?\s+(once (?:per|a|each) \w+)$", head.text):
            hint = f"Write `{head.text[: once.start()]}: {once[1]}: STEPS`."
        raise Misread(head.span, f"`{head.text}` doesn't name an event.", hint)
    values = group(head, found, "values")
    return st.Event(
        scalar.span,
        found["kind"].replace(" ", "_"),
        found["whose"] if found["whose"] == "my" else "enemy" if found["whose"] else "",
        part(head, found, "name"),
        tuple(split(values, ",")) if values else (),
        condition,
    )


def duration(scalar: Scalar) -> tuple[tuple[st.Event, ...], Scalar | None]:
    """What follows `until`: the events that end it, and the piece whose leaving play does."""
    events, leaves = [], None
    for end in split(scalar, r"\bor\s+(?=(?:the )?end of |my next |after |before |\S+ leaves )"):
        if found := re.fullmatch(
            r"(?:the )?end of (?:the |this )?(?P<whose>my |enemy |opponent['’]s )?(?P<name>[\w.]+)", end.text
        ):
            if found["name"] != "game":
                whose = "my" if found["whose"] == "my " else "enemy" if found["whose"] else ""
                events.append(st.Event(end.span, "after", whose, part(end, found, "name"), (), None))
        elif found := re.fullmatch(r"(?:(?:the )?start of )?my next (?P<name>[\w.]+)", end.text):
            events.append(st.Event(end.span, "before", "my", part(end, found, "name"), (), None))
        elif (found := re.fullmatch(r"(?P<piece>.+) leaves play", end.text)) and not leaves:
            leaves = part(end, found, "piece")
        elif re.match(r"(?:before|after)\s", end.text):
            events.append(event(end))
        else:
            raise Misread(end.span, f"`{end.text}` is not a time at which a change can end.", _DURATIONS)
    return tuple(events), leaves


def names(scalar: Scalar) -> tuple[Scalar, ...]:
    found = split(scalar, r",|\bor\b|\band\b")
    if odd := next((name for name in found if not is_name(name.text)), None):
        bare = re.split(r"[\s.]", odd.text)[-1] or "NAME"
        raise Misread(odd.span, "One name is needed here.", f"Write it by itself, as in `{bare}`.")
    return tuple(found)


def create(scalar: Scalar, found: re.Match[str]) -> st.Create:
    rest = part(scalar, found, "rest")
    where = list(outside_brackets(r"\s(?:in|into|to|on)\s", rest.text))
    if not where:
        raise Misread(scalar.span, "This doesn't say where.", "The form is `create 2 NAME in ZONE`.")
    front, zone = cut(rest, 0, where[-1].start()), cut(rest, where[-1].end())
    if re.search(r"\brandom\s", front.text):
        hint = "Write `choose random model from LIST; create a copy of model in ZONE`, or put `create` under an `if`."
        raise Misread(front.span, "`create` can't leave the row to chance.", hint)
    if copy := re.search(r"\bcop(?:y|ies) of\s", front.text):
        count, what = cut(front, 0, copy.start()), cut(front, copy.end())
    elif row := re.search(r"(?<![\w.])[A-Z]\w*(?: \w+)*$", front.text):  # a row's name may be typed as on its card
        count, what = cut(front, 0, row.start()), Scalar(row[0].replace(" ", "_"), cut(front, row.start()).span)
    else:
        at = max((space.end() for space in outside_brackets(r"\s", front.text)), default=0)
        count, what = cut(front, 0, at), cut(front, at)
    many = None if count.text in ("", "a", "an") else _in_digits(count)
    return st.Create(scalar.span, many, what, zone, group(scalar, found, "name"), bool(copy))
