"""Turns the text of a scalar into a syntax tree whose nodes know their place in the file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, Literal

from lark import Token, Tree, UnexpectedCharacters, UnexpectedToken
from lark.parsers.lalr_interactive_parser import InteractiveParser

from rulewright import limits
from rulewright.language import slips, syntax, tables
from rulewright.language.slips import Slip
from rulewright.problems import Problems, Span
from rulewright.source.nodes import Scalar

Start = Literal["expression", "step", "binding"]
_ENDS_AN_OPERAND = {"NAME", "CLOSE", "CLOSE_LIST"}
_STARTS_AN_OPERAND = {"NAME", "OPEN", "OPEN_LIST", "EVERY", "NONE", "TRUE", "FALSE", "MINUS", "NOT"}


def parse(
    scalar: Scalar, start: Start, problems: Problems, within: tuple[int, int] | None = None, is_sort: bool = False
) -> syntax.Syntax | None:
    """Parse the scalar, or the stretch `within` it. A mistake is reported and gives None.

    With `is_sort`, the names that it starts with describe pieces, even with no word such as `my` before them.
    """
    offset, end = within or (0, len(scalar.text))
    text = scalar.text[offset:end]
    if start == "expression" and syntax.is_name(text) and text not in syntax.RESERVED:
        return syntax.Name(scalar.part(offset, end), text)  # the bulk of a big table
    try:
        tree: syntax.Syntax = _Builder(scalar, offset).build(_tree(text, start, is_sort=is_sort), 0)
        return tree
    except Slip as slip:
        span = scalar.part(offset + slip.start, offset + slip.end)
        problems.error(span, slip.code, slip.message, slip.hint)
        return None


@lru_cache(4096)  # a ruleset is checked once for each number of players
def _tree(text: str, start: Start, explain: bool = True, is_sort: bool = False) -> Tree[Token]:
    parser = tables.parser().parse_interactive(text, start)
    tokens = _tokens(parser, text)
    if start == "step":
        tokens = list(_mark_step(tokens, text))
    tokens = _mark_amounts(_with_sorts(tokens, text, is_sort))
    at = 0
    try:
        for at in range(len(tokens)):
            parser.feed_token(tokens[at])
        at = len(tokens)
        tree: Tree[Token] = parser.feed_token(Token("$END", ""))
    except UnexpectedToken as error:
        if not explain:
            raise
        raise slips.unexpected(text, tokens, at, set(error.expected), start, partial(_parses, start)) from None
    return tree


def is_step(text: str) -> bool:
    """Whether the text is one plain step."""
    return _parses("step", text)


def _parses(start: Start, text: str) -> bool:
    try:
        _tree(text, start, explain=False)
    except (UnexpectedToken, Slip):
        return False
    return True


def _tokens(parser: InteractiveParser, text: str) -> list[Token]:
    try:
        # `Lark.lex` would build a new lexer each time.
        tokens = list(parser.lexer_thread.lex(None))  # type: ignore[no-untyped-call]
    except UnexpectedCharacters as error:
        raise slips.stray(text, error.pos_in_stream or 0) from None
    if "." in tokens and (slip := slips.fraction(text)):
        raise slip
    for token in tokens:
        if token.type == "QUOTED" and "${" in token:
            raise slips.hole_in_text(token)
        if token.type == "NAME" and not syntax.is_name(token):
            odd = next(i for i, letter in enumerate(token) if not syntax.is_name(letter))
            raise slips.stray(text, (token.start_pos or 0) + odd)
    return tokens


def _mark_step(tokens: list[Token], text: str) -> Iterator[Token]:
    depth, goes_somewhere, may_open = 0, False, True
    for at, token in enumerate(tokens):
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        has_operand = (
            following is not None and following.type in _STARTS_AN_OPERAND and text[token.end_pos or 0].isspace()
        )
        if may_open and has_operand and token in syntax.STEP_WORDS:
            goes_somewhere = token in ("move", "draw", "show")
            token = token.update(type=f"_{token.upper()}")
        elif token.type == "TO" and goes_somewhere and depth == 0:
            goes_somewhere = False
            token = token.update(type="_INTO")
        elif token == "through" and tokens[0] == "shuffle" and at > 1 and tokens[at - 1].type in _ENDS_AN_OPERAND:
            token = token.update(type="_THROUGH")
        depth += (token in ("(", "[")) - (token in (")", "]"))
        may_open = at == 2 and tokens[0] == "let" and following == "draw" and "from" in tokens
        yield token


def _mark_amounts(tokens: list[Token]) -> list[Token]:
    """Marks `1 wood, 3 ore`. In a call or a list, a comma goes on meaning the next item."""

    def is_amount(at: int) -> bool:
        pair = tokens[at : at + 2] if at >= 0 else []
        return [one.type for one in pair] == ["NAME", "NAME"] and pair[0].isdecimal() and not pair[1].isdecimal()

    marked, separates = list(tokens), [False]
    is_about_pieces = bool(tokens) and tokens[0].type.startswith("_") and (tokens[0] != "let" or "from" in tokens)
    for at, token in enumerate(tokens):
        if token in ("(", "["):
            separates.append(token == "[" or (at > 0 and tokens[at - 1].type == "NAME"))
        elif token in (")", "]"):
            separates = separates[:-1] or [False]
        elif is_amount(at) and (len(separates) > 1 or not is_about_pieces):  # `draw 2 cards` is a slip
            marked[at] = token.update(type="COUNT")
        elif token == "," and not separates[-1] and at > 1 and marked[at - 2].type == "COUNT" and is_amount(at + 1):
            marked[at] = token.update(type="ALSO", value="+")
    return marked


def _with_sorts(tokens: list[Token], text: str, may_start_bare: bool) -> list[Token]:
    """Joins such words as `my spells or relics`. Two names never stand side by side otherwise, so none is reserved."""
    types = [token.type for token in tokens] + [""] * 3
    joined: list[Token] = []
    at = 0
    while at < len(tokens):
        first, end = tokens[at], at + 1
        opens = (first in syntax.SORT_WORDS and types[at - 1] != "DOT") or (may_start_bare and at == 0)
        if opens and types[end] == "NAME" and (first.type == "NAME" or types[at : at + 3] == ["EVERY", "NAME", "NAME"]):
            while (types[end] == "NAME" and tokens[end] != "with") or (
                types[at - 1] != "_IN" and _is_alternative(tokens, end)
            ):
                end += 1
            stop = tokens[end - 1].end_pos
            first = Token("SORT", text[first.start_pos : stop], first.start_pos, end_pos=stop)
        joined.append(first)
        if first.type == "SORT" and types[end] == "_IN":
            joined.append(tokens[end].update(type="_WITHIN"))
            end += 1
        elif first.type == "SORT" and tokens[end : end + 1] == ["with"]:
            joined.append(tokens[end].update(type="WHERE"))
            end += 1
        at = end
    return joined


def _is_alternative(tokens: list[Token], at: int) -> bool:
    """Whether it is the `or` of `creature or relic`."""
    word, name, following = [*tokens[at : at + 3], None, None, None][:3]
    is_plain = name is not None and name.type == "NAME" and name not in syntax.SORT_WORDS
    return word == "or" and is_plain and following not in (".", "(")


class _Builder:
    """Builds the syntax tree from Lark's, refusing one that is nested too deeply for later passes."""

    def __init__(self, scalar: Scalar, offset: int) -> None:
        self.scalar = scalar
        self.offset = offset

    def build(self, tree: Tree[Token], depth: int) -> Any:
        if tree.data == "for_each":  # each further `for` is one level more
            depth += (len(tree.children) - 3) // 2
        if depth > limits.EXPRESSION_DEPTH:
            raise Slip(
                0,
                len(self.scalar.text) - self.offset,
                f"This expression is nested more than {limits.EXPRESSION_DEPTH} deep.",
                "Split it into named formulas.",
                "limit",
            )
        parts: list[Any] = []
        for child in tree.children:
            if isinstance(child, Token):
                start = self.offset + (child.start_pos or 0)
                parts.append(syntax.Name(self.scalar.part(start, start + len(child)), str(child)))
            else:
                parts.append(child and self.build(child, depth + 1))
        if tree.data == "items":
            return tuple(parts)
        spans = [part.span for part in parts if isinstance(part, syntax.Syntax)]
        return self._node(str(tree.data), Span(spans[0].file, spans[0].start, spans[-1].end), parts)

    def _node(self, rule: str, span: Span, parts: list[Any]) -> syntax.Syntax:
        line = self.scalar.part(0, len(self.scalar.text)) if rule in _STEPS else span
        match rule, parts:
            case "name", [syntax.Name() as node]:
                return node
            case "group", [_, syntax.Syntax() as inner, _]:
                return inner if isinstance(inner, syntax.Name) else replace(inner, span=span)
            case "sort", [syntax.Name() as whole]:
                run = Scalar(whole.text, whole.span)
                words = (syntax.Name(run.part(*word.span()), word[0]) for word in re.finditer(r"\S+", run.text))
                return syntax.Sort(span, tuple(words))
            case "every", [_, kind]:
                return syntax.Every(span, kind)
            case "call", [target, args, by, _]:
                return syntax.Call(span, target, args or (), by)
            case "list_of", [_, items, _]:
                return syntax.ListOf(span, items or ())
            case "unary", [operator, operand]:
                return syntax.Unary(span, operator.text, operand)
            case "binary", [left, operator, right]:
                return syntax.Binary(span, operator.text, left, right)
            case "amount", [count, good]:
                return syntax.Binary(span, syntax.AMOUNT, count, good)
            case "is_in", [left, right]:
                return syntax.Binary(span, "in", left, right)
            case "not_in", [left, _, right]:
                return syntax.Unary(span, "not", syntax.Binary(span, "in", left, right))
            case "for_each", [item, *rest]:
                first, *others = (syntax.Binding(span, *pair) for pair in zip(rest[::2], rest[1::2], strict=True))
                return syntax.ForEach(span, item, first, tuple(others))
            case "quoted", [token]:
                return syntax.Quoted(span, token.text[1:-1])
            case "move" | "move_under", [pieces, zone, facing]:
                return syntax.Move(line, pieces, zone, facing and _is_up(facing), rule == "move_under")
            case "draw", [count, source, zone, facing]:
                return syntax.Draw(line, count, source, zone, facing and _is_up(facing))
            case "let_draw", [name, syntax.Draw() as draw]:
                return replace(draw, keep_as=name)
            case "let", [name, value]:
                return syntax.Let(line, name, value)
            case "turn", [pieces, facing]:
                return syntax.Turn(line, pieces, _is_up(facing))
            case "assign", [target, operator, value]:
                return syntax.Assign(line, target, operator.text, value)
        return _PLAIN[rule](line, *parts)


def _is_up(facing: syntax.Name) -> bool:
    return facing.text == "face_up"


_STEPS = {*syntax.STEP_WORDS, "move_under", "shuffle_through", "assign", "invoke"}
_PLAIN: dict[str, type[syntax.Syntax]] = {
    "field": syntax.Field,
    "if_else": syntax.IfElse,
    "where": syntax.Where,
    "supposing": syntax.Supposing,
    "binding": syntax.Binding,
    "shuffle": syntax.Shuffle,
    "shuffle_through": syntax.ShuffleThrough,
    "show": syntax.Show,
    "roll": syntax.Roll,
    "leave": syntax.Leave,
    "end": syntax.End,
    "invoke": syntax.Invoke,
}
