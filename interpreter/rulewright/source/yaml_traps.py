"""Explains the places where YAML reads a designer's line in a way that they did not mean."""

import re
from dataclasses import dataclass, replace

import yaml

from rulewright import limits
from rulewright.problems import Problem, Problems, SourceFile, Span

_KEY = r"""(?:"[^"]*"|'[^']*'|[^\s"'\[{#][^:#]*?)"""
_LINE = re.compile(rf"(?P<lead> *(?:- +)*)(?:(?P<key>{_KEY}) *:(?: +|$))?(?P<value>.*)")
_TIGHT_COLON = re.compile(r"([\w.]+):(?=[^\s:])")
_WIDE_SPACES = "\u00a0\u2000-\u200a\u202f\u205f\u3000"
_ODD_INDENT = re.compile(rf"^[ -]*+(?:[\w.]+: ?)?[{_WIDE_SPACES}][ {_WIDE_SPACES}]*", re.MULTILINE)
_TAB_INDENT = re.compile(r"^[ -]*\t", re.MULTILINE)
_BLANK_TABS = re.compile(r"^[ \t]*\t[ \t]*(?=#|$)", re.MULTILINE)
QUOTE_IT = "Put the whole value in double quotes."
_CUT_AT_COLON = "A colon and a space start a new key, so this value is cut short."
GOODS_IN_A_LINE = "In a step or an expression, goods have no braces or colons. Write them as `1 wood, 3 ore`."
ONE_A_LINE = "Write it without YAML's brackets, each item or key on a line of its own."


@dataclass(frozen=True)
class SyntaxDiagnosis:
    """A YAML error in a designer's terms."""

    problem: Problem
    # What to blank so that the rest of the file can still be read, if that is safe.
    blank: tuple[int, int] | None = None


def even_spaces(file: SourceFile, problems: Problems) -> str:
    """The text to parse, of the same length, with plain spaces wherever YAML's structure needs them."""
    text = _BLANK_TABS.sub(lambda match: " " * len(match[0]), file.text)
    if text.isascii() or not (odd := list(_ODD_INDENT.finditer(text))):
        return text
    message = f"This line{_and_others(len(odd))} is set out with no-break or wide spaces."
    hint = "They often come from a web page or a word processor. Type ordinary spaces in their place."
    problems.error(Span(file, *odd[0].span()), "odd-space", message, hint)
    return _ODD_INDENT.sub(lambda match: re.sub(f"[{_WIDE_SPACES}]", " ", match[0]), text)


def missing_space(span: Span, text: str) -> Problem | None:
    """The problem with `cost:3` or `-shuffle deck`, if the text starts like one of them."""
    if match := _TIGHT_COLON.match(text):
        fixed = f"{match[0]} {text[match.end() :]}".split("\n")[0][:60].strip()
        return Problem(span, "missing-space", "A colon needs a space after it.", f"Write `{fixed}`.")
    if re.match(r"-[^\W\d]", text):
        fixed = f"- {text[1:60].strip()}"
        return Problem(span, "missing-space", "A list's dash needs a space after it.", f"Write `{fixed}`.")
    return None


def too_deep(span: Span) -> Problem:
    message = f"This is nested more deeply than the limit of {limits.YAML_DEPTH} levels."
    return Problem(span, "too-deep", message, "Move the inner steps to an effect.")


def stray_tag(span: Span) -> Problem:
    message = 'A `!` doesn\'t mean "not" here: YAML reads it as a tag, a mark of its own.'
    hint = "Write `not`, as in `not (gold > 3)`. If this is a text, put it in double quotes."
    return Problem(span, "yaml-tag", message, hint)


def indented_too_far(span: Span) -> Problem:
    message = "This line is indented too far, so YAML joins it to the line above."
    hint = "Line its dash up with the one above. If it is a minus sign, end the line above with it."
    return Problem(span, "indented-too-far", message, hint)


def diagnose(file: SourceFile, text: str, error: yaml.MarkedYAMLError) -> SyntaxDiagnosis:
    """Finds the likely cause of a syntax error, which is often not where the parser stopped."""
    lines = text.split("\n")
    said = f"{error.context} {error.problem}"
    at = min(error.problem_mark.line, len(lines) - 1) if error.problem_mark else 0
    column = error.problem_mark.column if error.problem_mark else 0
    began = min(error.context_mark.line, at) if error.context_mark else at

    def whole(number: int) -> Span:
        start, line = file.line_starts[number], lines[number]
        return Span(file, start + _indent(line), start + max(len(line.rstrip()), _indent(line) + 1))

    def found(span: Span, code: str, message: str, hint: str) -> SyntaxDiagnosis:
        return SyntaxDiagnosis(Problem(span, code, message, hint))

    if "nesting depth" in said:  # some builds of the parser look ahead and refuse by themselves
        return SyntaxDiagnosis(too_deep(whole(at)))
    if lines[at].startswith("```"):
        message = "These backticks are Markdown's, and no part of the file."
        return found(whole(at), "yaml-syntax", message, "Delete this line, and its twin if there is one.")
    if tab := _TAB_INDENT.match(lines[at]):
        end = file.line_starts[at] + tab.end()
        message = f"This line{_and_others(len(_TAB_INDENT.findall(text)))} is indented with a tab."
        return found(Span(file, end - 1, end), "tab-indent", message, "Indent with spaces, two to a level.")
    if "simple key" in said:
        if problem := missing_space(whole(began), lines[began].strip()):
            return _without_tight_value(problem)
        hint = "Write `key: value`, start a list's item with `- `, or indent it to go on from the line above."
        return found(whole(began), "yaml-syntax", "This line has no colon and no dash.", hint)
    if "invalid Unicode character escape" in said:
        message = "This code is no letter. One from `\\ud800` to `\\udfff` is half of one, and needs its other half."
        return found(whole(at), "yaml-syntax", message, "Type or paste the letter itself.")
    if "escape" in said or "hexdecimal" in said:
        hint = "Use single quotes round the text, or write the backslash twice."
        return found(whole(at), "yaml-syntax", "In double quotes, a backslash starts a code.", hint)
    if "quoted scalar" in said:
        return found(whole(began), "unclosed", "A quote opens here and is never closed.", "Close the quote.")
    if "flow" in said:
        if "${" in lines[at] or re.search(r"\w\[", lines[at]):
            return found(whole(at), "needs-quotes", "This can't stand inside YAML's brackets.", ONE_A_LINE)
        message = "A bracket opens here and is not closed, or a comma is missing inside it."
        return found(whole(began), "unclosed", message, "Close it, and put a comma between its items.")

    parts = _LINE.match(lines[at])
    assert parts is not None
    above = next((n for n in range(at - 1, -1, -1) if lines[n].strip()[:1] not in ("", "#")), None)
    value, value_at = parts["value"].rstrip(), parts.start("value")
    if value and column >= value_at and (parts["key"] or "-" in parts["lead"]):
        start = file.line_starts[at] + value_at
        if problem := _bad_value(Span(file, start, start + len(value)), value):
            return SyntaxDiagnosis(problem, (start, start + len(value)))
    if above is not None and (before := _LINE.match(lines[above])):
        if not before["key"] and (problem := missing_space(whole(above), before["value"])):
            start = file.line_starts[above] + before.start("value")
            return _without_tight_value(replace(problem, span=Span(file, start, problem.span.end)))
        if "mapping values" in said:
            if "-" in parts["lead"] and not before["key"] and before["lead"] == " " * _indent(lines[at]):
                hint = f"Write `- {lines[above].strip()[:60]}`, like the line below."
                return found(whole(above), "yaml-syntax", "This line seems to lack its dash.", hint)
            if "-" in parts["lead"] and _indent(lines[at]) > _indent(lines[above]) and "-" in before["lead"]:
                return SyntaxDiagnosis(indented_too_far(whole(at)))
            if not before["key"]:
                hint = "End its key with a colon. If the two lines are one text, put it in double quotes."
                return found(whole(above), "yaml-syntax", "This line seems to lack its colon.", hint)
            if " " in (parts["key"] or "") or not parts["key"]:
                return found(whole(at), "needs-quotes", _CUT_AT_COLON, QUOTE_IT)
            message = "This line is indented under one that already has a value."
            return found(whole(at), "bad-indent", message, "Line it up with the keys that it belongs with.")
    if problem := missing_space(whole(at), lines[at].strip() if not parts["key"] else ""):
        return SyntaxDiagnosis(problem)
    if "block" in said and column <= _indent(lines[at]):
        return found(whole(at), "bad-indent", "This line does not line up with those above it.", _line_up(lines, at))
    hint = "Check its indentation, colons and quotes."
    return found(whole(at), "yaml-syntax", f"This line can't be read as YAML ({error.problem}).", hint)


def _line_up(lines: list[str], at: int) -> str:
    """Either this line is out, or one of those that it stands between."""
    own, inner, outer = _indent(lines[at]), None, None
    for number in (n for n in range(at - 1, -1, -1) if lines[n].strip()[:1] not in ("", "#")):
        if _indent(lines[number]) <= own:
            outer = number
            break
        inner = number
    if inner is None or outer is None or _indent(lines[outer]) == own:
        return "Keys of one thing, and dashes of one list, must start in the same column, and can't be mixed."
    others = (f"line {n + 1} (`{lines[n].strip()[:20]}`) by {_indent(lines[n])}" for n in (outer, inner))
    return f"It is indented by {own}, but {' and '.join(others)}. Lines that are alike start in the same column."


def _bad_value(span: Span, value: str) -> Problem | None:
    first = value[0]
    if first == "!":
        return stray_tag(span)
    if first in ">|":
        return comparison_first(span)
    if first == "{":
        hint = "In a text, write an expression as `${...}`. To keep the braces, use double quotes."
        return Problem(span, "needs-quotes", "YAML takes a `{` at the start of a value for keys.", hint)
    if first == "[":
        hint = "Put the list in round brackets, as in `([1, 2]) + more`, or the whole value in double quotes."
        return Problem(span, "needs-quotes", "YAML takes a `[` at the start of a value for a list.", hint)
    if first in "\"'":
        hint = "Put the whole value in the other kind of quotes."
        return Problem(span, "needs-quotes", "YAML ends this value at its second quote.", hint)
    if first in "*&%@`,]}" or value.startswith(("- ", "? ")):
        hint = "Start a list on the next line, or drop the space after a minus." if first == "-" else QUOTE_IT
        return Problem(span, "needs-quotes", f"A bare value can't start with `{first}`.", hint)
    if re.search(r":(\s|$)", value):
        quoted = value.replace('"', '\\"')
        hint = f'Put it in double quotes: "{quoted}"' if len(value) < 70 else QUOTE_IT
        if re.search(r"(?<!\$)\{ *\w+: |^[^{]*\w: \w+ *\}$", value):
            hint = GOODS_IN_A_LINE
        elif value.endswith(":"):
            hint = f"Take the last colon away. Or, if it is meant: {hint[0].lower()}{hint[1:]}"
        return Problem(span, "needs-quotes", _CUT_AT_COLON, hint)
    return None


def comparison_first(span: Span) -> Problem:
    message = f"YAML takes a `{span.text[:1]}` at the start of a value for the start of a long text."
    return Problem(span, "needs-quotes", message, "Say what is compared, as in `gold > 3`, or use quotes.")


def _without_tight_value(problem: Problem) -> SyntaxDiagnosis:
    file, start, end = problem.span
    match = _TIGHT_COLON.match(file.text, start, end)
    return SyntaxDiagnosis(problem, (match.end(), end) if match else None)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _and_others(count: int) -> str:
    return f" (like {count - 1} more)" if count > 1 else ""
