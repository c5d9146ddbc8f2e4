"""Completes a word in an expression or a step. The checker is shown just that text, finished off with a stand-in."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from rulewright.language import syntax
from rulewright.language.parser import parse
from rulewright.language.types import FLAG, UNKNOWN, Type, common
from rulewright.model.analysis import Analysis
from rulewright.model.definition_kinds import DefinitionKind as Kind
from rulewright.model.semantics import Definition, Passage, SemanticModel
from rulewright.model.sorts import sort_words
from rulewright.model.steps import StepChecker
from rulewright.problems import Problems, SourceFile, Span
from rulewright.source.nodes import Scalar
from rulewright.spelling import plural
from rulewright_cli.language_server.key_paths import MARK, open_brackets
from rulewright_cli.language_server.offers import Completion, of_kinds, offers_of, plain_words, type_names

_FILE = "the text at the cursor"
_ENDINGS = ("", " to x", " else x", " from x to x", " = x", " face_up")  # what an unfinished text may lack
_ROUTINES = (Kind.EFFECT, Kind.ACTION, Kind.GROUP)
_JOINING = "and or in not if else where for without to of by from under face_up face_down supposing through"
_ENDS_A_VALUE = re.compile(r"(?:(?<![\w.])(?P<word>\w+)|\.\w+|[)\]])\s+$")
_STEP_STARTS = (*syntax.STEP_WORDS, "create", "remove", "target", "choose", "may", "until", "repeat", "aura")
_BLOCK_STARTS = ("if", "else", "for", "while", "once", "require", "say")
_ABILITY_STARTS = ("after", "before", "instead_of", "aura", "action", "while in")
_DURATIONS = ("end of turn", "my next turn", "end of enemy turn", "end of game", "self leaves play", "after")
_SORT = re.compile(rf"(?<![\w.])(?:{'|'.join(syntax.SORT_WORDS)})\s+((?:\w+\s+)*)$")
_OPEN_HEAD = re.compile(
    r"""(?:^|[;:\n,"])\s*(?:once )?(?:after|before|instead_of|if|elif|for|while|repeat|aura if) [^;:]*$"""
)


def is_in_gap(before: str) -> bool:
    """Whether a text has come to a `${...}`."""
    return "${" in before.rpartition("}")[2]


def what_is_lacking(before: str) -> str:
    """What would finish the head of a script's block, so that the checker looks into it."""
    head = _OPEN_HEAD.search(before)
    return open_brackets(head[0]) + ": x" if head else ""


def in_script(
    analysis: Analysis, before: str, has_abilities: bool, in_code: Callable[[], list[Completion] | None]
) -> list[Completion] | None:
    """`before` is the text of the value so far."""
    if has_abilities and re.fullmatch(r"(?:while [\w, ]+:)?\s*(?:[\w ]+[,;]\s*)*", before.rpartition("\n")[2]):
        is_under_a_head = re.search(r":\s*\n[ \t]+$", before)
        if not is_under_a_head and not re.search(r"\bwhile in [\w, ]*$", before):
            return plain_words(_ABILITY_STARTS) + of_kinds(analysis.model, Kind.KEYWORD)
    return _after_keyword(analysis, before) or in_code()


def _after_keyword(analysis: Analysis, before: str) -> list[Completion] | None:
    """Where the word before settles what kind of name comes next."""
    model = analysis.model
    opening = r"(?:^|[;:\n(])\s*"
    if re.search(rf"{opening}end\s+$", before):
        return of_kinds(model, Kind.ENDING)
    if re.search(rf"{opening}leave\s+$", before):
        return of_kinds(model, Kind.PHASE) + plain_words(["turn"])
    if re.search(r"\bphases\.$", before):
        return of_kinds(model, Kind.PHASE)
    if re.search(r"\bevery\s+$", before):
        return [one for one in type_names(model) if one.definition and one.definition.span]
    if re.search(r"\bcan\(\s*$", before):
        return of_kinds(model, Kind.ACTION, Kind.GROUP)
    if re.search(r"\bsupposing\s+$", before):
        return of_kinds(model, Kind.EFFECT)
    if re.search(rf"{opening}create\s+(?:\d+\s+)?$", before):
        return of_kinds(model, Kind.ROW) + plain_words(["a copy of"], 2)
    if re.search(rf"{opening}(?:once\s+)?(?:after|before|instead_of)\s+(?:(?:my|enemy)\s+)?$", before):
        return of_kinds(model, *_ROUTINES, Kind.PHASE) + plain_words(["turn"])
    if re.search(rf"{opening}until\s+$", before):
        return plain_words(_DURATIONS)
    if re.search(rf"{opening}while in\s+(?:\w+,\s*)*$", before):
        return of_kinds(model, Kind.ZONE)
    if (sort := _SORT.search(before)) and (words := _sort_words(analysis, 1)):
        said = sort[1].split()
        joining = ["in", "or", "where", "with", "without"] if said and said[-1] != "or" else []
        if {*said} <= {"or", *syntax.SORT_WORDS, *(one.text for one in words)}:
            return words + plain_words(joining) + plain_words(syntax.SORT_WORDS, 3)
        if said[-1] == "with":
            return of_kinds(model, Kind.KEYWORD)
    return None


def _sort_words(analysis: Analysis, rank: int) -> list[Completion]:
    """The names of rows come after the others, since there may be thousands."""
    words: list[str] = []
    analysis.check_more(lambda checker: words.extend(sort_words(checker.names)))
    rows = {form(one.name) for one in analysis.model.definitions if one.kind == Kind.ROW for form in (str, plural)}
    return [Completion(word, rank=rank + (word in rows)) for word in words]


def in_passage(
    analysis: Analysis, passage: Passage, before: str, after: str, expected: Type | None
) -> list[Completion]:
    """`before` and `after` are the passage's text on each side of the word. `expected` is for the whole passage."""
    before = re.sub(r"""^(?:["']|[>|][-+]?[ \t]*\n)""", "", before).lstrip()
    last = _ENDS_A_VALUE.search(before)
    if last and last["word"] not in (*syntax.RESERVED, *syntax.STEP_WORDS, "through", "create"):
        goods = [word for type_ in _goods(analysis.model) for word in analysis.model.values.get(type_, ())]
        sorts = _sort_words(analysis, 1)
        if last["word"] in (one.text for one in sorts):  # as in `damaged creature`
            return sorts + plain_words(_JOINING.split(), 1)
        return offers_of(goods if (last["word"] or "").isdecimal() else ()) + plain_words(_JOINING.split(), 2)
    texts = (before + MARK + rest for rest in (after, *(open_brackets(before) + ending for ending in _ENDINGS)))
    scalars = [Scalar(text, Span(SourceFile(_FILE, text.replace("\n", " ")), 0, len(text))) for text in texts]
    scalar = next((one for one in scalars if parse(one, passage.start, Problems())), scalars[0])
    model, _ = analysis.check_more(partial(_check, scalar, passage))
    if before.endswith("."):
        return _members(model, analysis, passage, before)
    place = _FILE, 1, len(before) + 1
    in_scope = model.names_in_scope(*place)
    in_scope = [one for one in in_scope if one.kind not in (Kind.ACTION, Kind.GROUP)]
    named = offers_of((one for values in analysis.model.values.values() for one in values), 6)
    if passage.start == "step" and not before:
        doable = (Kind.EFFECT, Kind.COUNTER, Kind.LOCAL, Kind.CHOICE, Kind.PARAMETER)
        others = [Completion(one.name, one, one.doc, 1 if one.kind in doable else _rank(one, None)) for one in in_scope]
        return others + plain_words(_STEP_STARTS) + plain_words(_BLOCK_STARTS, 2) + named
    own = model.expression_at(*place)
    wanted = (own.expected if own and own.span.text == MARK else None) if before else expected
    offers = [Completion(one.name, one, one.doc, _rank(one, wanted)) for one in in_scope if one.kind != Kind.EFFECT]
    if wanted and wanted.kind != "zone" and wanted.leaf in model.values:
        offers += offers_of(model.values[wanted.leaf], 0)
    else:
        offers += named  # one may start a longer expression, as in `cottage.cost`
    if sorts := _sort_words(analysis, 6):
        offers += plain_words(syntax.SORT_WORDS, 3) + (sorts if not wanted or wanted.leaf.kind == "piece" else [])
        offers += of_kinds(analysis.model, Kind.ZONE) if _SORT.search(before) and before.endswith(" in ") else []
    return (
        offers + plain_words(["true", "false"], 1 if wanted == FLAG else 5) + plain_words(["none", "not", "every"], 5)
    )


def _check(scalar: Scalar, passage: Passage, checker: StepChecker) -> None:
    if passage.start == "step":
        checker.plain_step(scalar, passage.scope)
    elif passage.start == "binding":
        checker.for_each(scalar, passage.scope)
    else:
        checker.read(scalar, passage.scope)


def _members(model: SemanticModel, analysis: Analysis, passage: Passage, before: str) -> list[Completion]:
    dot = len(before) - 1
    owners = [one.type for one in model.expressions if one.span.file.name == _FILE and one.span.end == dot]
    if not owners and (chain := re.search(r"[\w.]+(?=\.$)", before)):  # the rest of the text is beyond mending
        text = chain[0]
        alone = Scalar(text, Span(SourceFile(_FILE, text), 0, len(text)))
        found, _ = analysis.check_more(lambda checker: checker.read(alone, passage.scope))
        owners = [one.type for one in found.expressions if one.span == alone.span]
    if not owners:
        return []
    owner = owners[-1]
    entries = [
        word
        for type_, words in model.values.items()
        if type_.name == owner.per or (owner.is_goods and type_ == owner.item)
        for word in words
    ]
    members = model.members_of(owner)
    own, given = ([one for one in members if bool(one.span) == is_own] for is_own in (True, False))
    return offers_of(entries, 0) + offers_of(own) + offers_of(given, 2)


def _goods(model: SemanticModel) -> set[Type]:
    return {one.type.item for one in model.definitions if one.type and one.type.is_goods}


def _rank(definition: Definition, wanted: Type | None) -> int:
    """What has the type that is wanted, then locals, then the ruleset's own names, then the language's."""
    type_ = definition.type
    if wanted and type_ and wanted != UNKNOWN and common(type_, wanted):
        return 1
    return 2 if definition.kind in (Kind.LOCAL, Kind.CHOICE, Kind.PARAMETER) else 3 if definition.span else 4
