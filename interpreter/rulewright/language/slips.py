"""Explains why a step or an expression could not be parsed, in a designer's words."""

from __future__ import annotations

import re
from collections.abc import Callable

from lark import Token

from rulewright.language.syntax import RESERVED, STEP_WORDS
from rulewright.spelling import all_nearest, nearest


class Slip(Exception):
    def __init__(self, start: int, end: int, message: str, hint: str, code: str = "syntax") -> None:
        self.start, self.end, self.message, self.hint, self.code = start, end, message, hint, code


_NO_QUOTES = 'Words are written bare, with no quotes. Only a text has them, straight and double: `"a text"`.'
_INSTEAD = {
    "&": "Write `and`.",
    "|": "Write `or`.",
    "!": "Write `not`.",
    "%": "Write `remainder(a, b)`.",
    "#": "Write `count(...)` for the size of a list.",
    "?": "Write `A if CONDITION else B`.",
    ";": "Put each step on a line of its own.",
    "×": "Write `*`.",
    "÷": "Write `/`.",
    "≥": "Write `>=`.",
    "≤": "Write `<=`.",
    "≠": "Write `!=`.",
    **dict.fromkeys("–—−", "Write a plain minus sign, `-`."),
    **dict.fromkeys("'`“”‘’„", _NO_QUOTES),
    **dict.fromkeys("${}", "`${...}` is only for texts. Here, write the expression bare."),
    **dict.fromkeys("♠♥♦♣", "In a rule, write the piece's name, such as `10H`, or the suit's."),
}
FORMS = {
    "move": "move PIECES to ZONE",
    "draw": "draw NUMBER from ZONE to ZONE",
    "let": "let NAME = VALUE",
    "shuffle": "shuffle ZONE",
    "turn": "turn PIECES face_up",
    "show": "show PIECES to PLAYER",
    "roll": "roll DICE",
    "leave": "leave PHASE",
    "end": "end ENDING",
    "remove": "remove PIECES",
    "create": "create NUMBER ROW in ZONE",
}
# Each is in a form that both YAML and a spreadsheet's cell can hold.
KEYED_FORMS = {
    "if": "Write `if CONDITION: STEPS`.",
    "for": "Write `for NAME in LIST: STEPS`.",
    "while": "Write `while CONDITION: STEPS`.",
    "say": "Write `say: TEXT`.",
    "tell": "Write `tell: everyone`, and on the next lines `about: PIECES` and `which: CONDITION`.",
    "ask": "Write `ask: PLAYER`, and on the next line `offer: ACTION`. Or write `PLAYER chooses NAME from LIST`.",
    "offer": "Write `offer: ACTION`.",
}
# Verbs that are reached for at the start of a step, and the form that does their job.
VERBS = {
    **dict.fromkeys(("put", "place", "discard", "give", "take", "return", "play"), FORMS["move"]),
    **dict.fromkeys(("set", "make"), "COUNTER = VALUE"),
    **dict.fromkeys(("add", "gain", "get", "earn", "increase", "score"), "COUNTER += NUMBER"),
    **dict.fromkeys(("subtract", "lose", "spend", "decrease", "pay"), "COUNTER -= NUMBER"),
    "deal": FORMS["draw"],
    "flip": FORMS["turn"],
    "reveal": FORMS["show"],
}
# Plain English, and what the language says for it. One is offered only if the line can then be read.
_REWORDINGS = (
    (r"^((?:move|draw) .*) (?:into|onto|on|in) ", r"\1 to "),
    (r"\b(?:the|each|call|do) +", ""),
    (r"\bface[ -](up|down)\b", r"face_\1"),
    (r"([\w.]+) is (not )?empty\b", r"\2empty(\1)"),
    (r"\bis not\b", "!="),
    (r"\bis (?=in\b)", ""),
    (r"\b(?:is|equals)\b", "=="),
    (r"([\w.]+) (?:contains|has) ([\w.]+)", r"\2 in \1"),
    (r"^move ([0-9]+ from .*)", r"draw \1"),
    (r"^(move .*) from \S+", r"\1"),
    (r"^(draw \S+) \w+(?= from)", r"\1"),
    (r"\ball (\w+?)s?\b", r"every \1"),
    (r"([+-])\1$", r" \1= 1"),
    (r"^([\w.]+) ([+-]) ", r"\1 \2= "),
    (r"[.,]$", ""),
    (r"^- +", ""),
)
_KEYWORDS = ("to", "or", "in", "and", "not", *sorted(RESERVED), *STEP_WORDS)  # the commonest first
_LONGEST_REWORDED = 300
_FRACTION = re.compile(r"(?<![\w.])[0-9]+\.[0-9]+(?!\w)")


def stray(text: str, at: int) -> Slip:
    """A character that has no place in the language."""
    letter = text[at]
    if letter in "'’" and (whose := re.search(r"(\w{1,40})['’]s (\w{1,40})", text[max(0, at - 40) : at + 43])):
        return Slip(at, at + 2, "A rule says whose with a dot.", f"Write `{whose[1]}.{whose[2]}`.")
    if letter == "#" and text[at + 1 : at + 2] == " ":
        return Slip(at, at + 1, "A comment can't stand inside a rule.", "Take it out, or give it a column of its own.")
    if letter == '"':
        return Slip(at, at + 1, "This text is never closed.", 'Add a `"` at its end.')
    end = at + 1 + (text[at + 1 : at + 2] == letter)
    shown = f"`{text[at:end]}`" if letter.isprintable() else f"The invisible character U+{ord(letter):04X}"
    return Slip(at, end, f"{shown} can't be used in an expression.", _INSTEAD.get(letter, "Remove it."))


def hole_in_text(token: Token) -> Slip:
    hint = "Hand the value on beside the text, and put both in the `say`."
    return _at(token, "`${...}` is not filled in inside a quoted text.", hint)


def fraction(text: str) -> Slip | None:
    found = _FRACTION.search(re.sub(r'"[^"]*"', lambda quoted: " " * len(quoted[0]), text))
    hint = "Multiply and then divide, as in `x * 3 / 2`, which rounds down."
    return found and Slip(*found.span(), f"Numbers are whole, and `{found[0]}` is not.", hint)


def unexpected(
    text: str, tokens: list[Token], at: int, expected: set[str], start: str, parses: Callable[[str], bool]
) -> Slip:
    """The token at `at`, or the end of the text, doesn't fit. `parses` tells whether a mended text would."""
    if not tokens:
        return Slip(0, 1, f"There is nothing here, but {'a step' if start == 'step' else 'a value'} is needed.", "")
    form = f"The form is `{FORMS[tokens[0]]}`." if tokens[0].type.lstrip("_").lower() in FORMS else ""
    if start == "binding":
        form = "The form is `NAME in LIST`, as in `player in players` or `n in 1 to 3`."
    if len(text) <= _LONGEST_REWORDED and (slip := _mended(text, tokens, at, parses)):
        return slip
    if start == "step" and len(text) <= _LONGEST_REWORDED and (slip := _run_on(text, tokens[at:], parses)):
        return slip
    if start == "step" and not form and (slip := _not_a_step(text, tokens, at)):
        return slip
    if at == len(tokens):
        return _cut_short(tokens, expected, form)
    token, before = tokens[at], tokens[at - 1] if at else None
    message, hint = f"`{token}` doesn't fit here.", form
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    if token == "=" and following in ("<", ">"):
        hint = f"Write `{following}=`."
    elif token == "=" and "COMPARE" in expected:
        message, hint = "A single `=` sets a value, but a comparison is needed here.", "Write `==`."
    elif token == "==" and "ASSIGN" in expected:
        message, hint = "`==` compares, but a step must do something.", "Write `=` to set a value."
    elif token.type == "COMPARE" and before == "<" and token == ">":
        hint = "Write `!=`."
    elif token.type == "COMPARE" and "AND" in expected:
        message, hint = "Comparisons can't be chained.", "Join them with `and`, as in `1 < x and x < 5`."
    elif token == "=" and before in ("*", "/", "=="):
        hint = "Write `==`." if before == "==" else f"Write it out, as in `x = x {before} 2`."
    elif token == "[" and "DOT" in expected:
        hint = "Write `item(LIST, NUMBER)` for one item of a list."
    elif token in RESERVED and "NAME" in expected:
        message = f"A value is needed here, but `{token}` is a reserved word."
        hint = form or "Put a value before it, or choose another name."
    elif token == "is":
        hint = "Write `==`, or `!=` for `is not`."
    elif token.type == "NAME" and (word := nearest(token, _allowed(expected))):
        hint = f"Did you mean `{word}`?"
    elif token == "," and not form:
        hint = "Join conditions with `and`. Write a list in square brackets, and `;` or a new line between steps."
    elif token in (")", "]") and "NAME" not in expected and not form:
        hint = "Each bracket needs its partner."
    elif not hint:
        due = "A value is needed here." if "NAME" in expected else ""
        hint = due or "Put an operator or a comma before it. A name has no spaces: join its words with `_`."
    return _at(token, message, hint)


def _allowed(expected: set[str]) -> list[str]:
    words = [word for word in _KEYWORDS if {word.upper(), f"_{word.upper()}"} & expected]
    return ["to"] * ("_INTO" in expected) + words


def _mended(text: str, tokens: list[Token], at: int, parses: Callable[[str], bool]) -> Slip | None:
    """Plain English or a misspelt keyword, if mending that alone makes sense of the line."""
    here = tokens[min(at, len(tokens) - 1)]
    for pattern, instead in _REWORDINGS:
        if (reworded := re.sub(pattern, instead, text)) != text and parses(reworded):
            hint = f"Did you mean `{' '.join(reworded.split())}`?"
            if here == "from" and reworded.startswith("move "):  # what is moved may be a number
                hint += f" For a number of pieces, write `draw{text.removeprefix('move')}`."
            return _at(here, f"`{here}` doesn't fit here.", hint)
    # The keyword may stand before where the parser stopped, as it was taken for a name.
    for token in (*tokens[max(0, at - 1) : at + 1][::-1], *tokens[:1], *tokens[3:4]):
        before, after = text[: token.start_pos], text[token.end_pos :]
        close = [word for word in dict.fromkeys(_KEYWORDS) if all_nearest(token, [word])]
        if token not in VERBS and (words := [word for word in close if parses(before + word + after)]):
            offered = " or ".join(f"`{word}`" for word in words[:3])
            return _at(token, f"`{token}` doesn't fit here.", f"Did you mean {offered}?")
    return None


def _run_on(text: str, rest: list[Token], parses: Callable[[str], bool]) -> Slip | None:
    """A whole step, and then a word of English that joins another step or a condition to it."""
    if len(rest) < 2 or rest[0] not in ("and", "then", "or", "if", "unless"):
        return None
    word, step, more = rest[0], text[: rest[0].start_pos].strip(), text[rest[0].end_pos :].strip()
    if not parses(step) or not (word in ("if", "unless") or parses(more)):
        return None
    forms = {"or": f"choose one: {step} or: {more}", "if": f"if {more}: {step}", "unless": f"if not ({more}): {step}"}
    return _at(word, f"`{word}` doesn't fit here.", f"Write `{forms.get(word, f'{step}; {more}')}`.")


def _not_a_step(text: str, tokens: list[Token], at: int) -> Slip | None:
    first = tokens[0]
    if first in KEYED_FORMS and at <= 1:
        return _at(first, f"`{first}` needs a colon.", KEYED_FORMS[first])
    has_object = len(tokens) > 1 and (tokens[1].type in ("NAME", "EVERY") or tokens[1].isdigit())
    if at == 1 and first.type == "NAME" and has_object:
        call = f"{first}({text[first.end_pos :].strip() if len(tokens) == 2 else '...'})"
        hint = f"A step starts with {', '.join(STEP_WORDS)}, sets a value, or calls an effect, as in `{call}`."
        if first.lower() in VERBS:
            hint = f"Write `{VERBS[first.lower()]}`, or call an effect of your own, as in `{call}`."
        elif first in ("pass", "rotate"):
            hint = "To pass hands round, move each to a second zone of the next player, and then back into their hand."
        elif word := nearest(first, STEP_WORDS):
            hint = f"Did you mean `{word}`?"
        return _at(first, f"`{first}` is not a kind of step.", hint)
    return None


def _cut_short(tokens: list[Token], expected: set[str], form: str) -> Slip:
    opened: list[Token] = []
    for token in tokens:
        if token in ("(", "["):
            opened.append(token)
        elif token in (")", "]") and opened:
            opened.pop()
    if "ELSE" in expected and "if" in tokens and "else" not in tokens:
        return _at(tokens[-1], "This `if` has no `else`.", "The form is `A if CONDITION else B`.")
    if opened and "NAME" not in expected:
        closer = ")" if opened[-1] == "(" else "]"
        return _at(opened[-1], f"This `{opened[-1]}` is never closed.", f"Add `{closer}`.")
    return _at(tokens[-1], f"Something is missing after `{tokens[-1]}`.", form or "Add a value after it.")


def _at(token: Token, message: str, hint: str) -> Slip:
    return Slip(token.start_pos or 0, token.end_pos or 1, message, hint)
