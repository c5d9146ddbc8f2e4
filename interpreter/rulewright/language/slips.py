"""Explains why a step or an expression could not be parsed, in a designer's words."""

from __future__ import annotations

from lark import Token

from rulewright.language.syntax import RESERVED, STEP_WORDS
from rulewright.spelling import nearest


class Slip(Exception):
    def __init__(self, start: int, end: int, message: str, hint: str, code: str = "syntax") -> None:
        self.start, self.end, self.message, self.hint, self.code = start, end, message, hint, code


_NO_QUOTES = "Words are written bare, with no quotes."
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
    **dict.fromkeys("\"'`“”‘’„", _NO_QUOTES),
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
}
_BLOCKS = ("if", "for", "while", "say", "ask", "offer")


def stray(text: str, at: int) -> Slip:
    """A character that has no place in the language."""
    letter = text[at]
    end = at + 1 + (text[at + 1 : at + 2] == letter)
    shown = f"`{text[at:end]}`" if letter.isprintable() else f"The invisible character U+{ord(letter):04X}"
    return Slip(at, end, f"{shown} can't be used in an expression.", _INSTEAD.get(letter, "Remove it."))


def unexpected(text: str, tokens: list[Token], at: int, expected: set[str], start: str) -> Slip:
    """The token at `at`, or the end of the text, doesn't fit."""
    if not tokens:
        return Slip(0, 1, f"There is nothing here, but {'a step' if start == 'step' else 'a value'} is due.", "")
    form = f"The form is `{FORMS[tokens[0]]}`." if tokens[0].type.lstrip("_").lower() in FORMS else ""
    if start == "binding":
        form = "The form is `NAME in LIST`."
    if start == "step" and not form and (slip := _not_a_step(tokens, at)):
        return slip
    if at == len(tokens):
        return _cut_short(tokens, expected, form)
    token, before = tokens[at], tokens[at - 1] if at else None
    message, hint = f"`{token}` doesn't fit here.", form
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    if token == "=" and following in ("<", ">"):
        hint = f"Write `{following}=`."
    elif token == "=" and "COMPARE" in expected:
        message, hint = "A single `=` sets a value, but a comparison is due here.", "Write `==`."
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
        message = f"A value is due here, but `{token}` is a reserved word."
        hint = form or "Put a value before it, or choose another name."
    elif token.type == "NAME" and (word := _meant(token, before, expected)):
        token, hint = word[0], f"Did you mean `{word[1]}`?"
        message = f"`{token}` doesn't fit here."
    elif token == "is":
        hint = "Write `==`, or `!=` for `is not`."
    elif token in (")", "]") and "NAME" not in expected and not form:
        hint = "Each bracket needs its partner."
    elif not hint:
        due = "A value is due here." if "NAME" in expected else ""
        hint = due or "Put an operator or a comma before it. A name has no spaces: join its words with `_`."
    return _at(token, message, hint)


def _meant(token: Token, before: Token | None, expected: set[str]) -> tuple[Token, str] | None:
    """A misspelt keyword, either here or (for those that come before a value) just before."""
    allowed = [word for word in sorted(RESERVED) if {word.upper(), f"_{word.upper()}"} & expected]
    if word := nearest(token, allowed + ["to"] * ("_INTO" in expected)):
        return token, word
    if before is not None and (word := nearest(before, ("not", "every", "draw"))):
        return before, word
    return None


def _not_a_step(tokens: list[Token], at: int) -> Slip | None:
    first = tokens[0]
    if first in _BLOCKS and at <= 1:
        return _at(first, f"`{first}` needs a colon.", f"Write `{first}: ...`, with its parts on the lines below.")
    if at == 1 and len(tokens) > 1 and first.type == "NAME" and tokens[1].type in ("NAME", "EVERY"):
        word = nearest(first, STEP_WORDS)
        starts = f"A step starts with {', '.join(STEP_WORDS)}, sets a value, or calls an effect."
        return _at(first, f"`{first}` is not a kind of step.", f"Did you mean `{word}`?" if word else starts)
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
