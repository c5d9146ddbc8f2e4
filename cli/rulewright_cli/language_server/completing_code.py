"""Completes a word in an expression or a step. The checker is shown just that text, finished off with a stand-in."""

from __future__ import annotations

import re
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
from rulewright_cli.language_server.key_paths import MARK, open_brackets
from rulewright_cli.language_server.offers import Offer, of_kinds, offers_of, plain_words

_FILE = "the text at the cursor"
_ENDINGS = ("", " to x", " else x", " from x to x", " = x", " face_up")  # what an unfinished text may lack
_ROUTINES = (Kind.EFFECT, Kind.ACTION, Kind.GROUP)
_JOINING = "and or in not if else where for without to of by from under face_up face_down supposing"
_ENDS_A_VALUE = re.compile(r"(?:(?<![\w.])(?P<word>\w+)|\.\w+|[)\]])\s+$")
_STEP_STARTS = (*syntax.STEP_WORDS, "create", "remove", "target", "choose", "may", "until", "repeat", "aura")


def after_keyword(analysis: Analysis, before: str) -> list[Offer] | None:
    """Where the word before settles what kind of name comes next. `before` is the text of the value so far."""
    model = analysis.model
    opening = r"(?:^|[;:\n(])\s*"
    if re.search(rf"{opening}end\s+$", before):
        return of_kinds(model, Kind.ENDING)
    if re.search(rf"{opening}leave\s+$", before):
        return of_kinds(model, Kind.PHASE) + plain_words(["turn"])
    if re.search(r"\bphases\.$", before):
        return of_kinds(model, Kind.PHASE)
    if re.search(r"\bevery\s+$", before):
        return of_kinds(model, Kind.COMPONENT, Kind.WORD_SET)
    if re.search(r"\bcan\(\s*$", before):
        return of_kinds(model, Kind.ACTION, Kind.GROUP)
    if re.search(r"\bsupposing\s+$", before):
        return of_kinds(model, Kind.EFFECT)
    if re.search(rf"{opening}create\s+(?:\d+\s+)?$", before):
        return of_kinds(model, Kind.ROW)
    if re.search(rf"{opening}(?:once\s+)?(?:after|before|instead_of)\s+(?:(?:my|enemy)\s+)?$", before):
        return of_kinds(model, *_ROUTINES, Kind.PHASE) + plain_words(["turn"])
    if re.search(rf"(?<![\w.])(?:{'|'.join(syntax.SORT_WORDS)})\s+$", before):
        words: list[str] = []
        analysis.check_more(lambda checker: words.extend(sort_words(checker.names)))
        return plain_words([*words, *syntax.SORT_WORDS]) if words else None
    return None


def in_passage(analysis: Analysis, passage: Passage, before: str, after: str, expected: Type | None) -> list[Offer]:
    """`before` and `after` are the passage's text on each side of the word. `expected` is for the whole passage."""
    before = re.sub(r"""^(?:["']|[>|][-+]?[ \t]*\n)""", "", before).lstrip()
    last = _ENDS_A_VALUE.search(before)
    if last and last["word"] not in (*syntax.RESERVED, *syntax.STEP_WORDS):
        goods = [word for type_ in _goods(analysis.model) for word in analysis.model.values.get(type_, ())]
        return offers_of(goods if (last["word"] or "").isdecimal() else ()) + plain_words(_JOINING.split(), 2)
    texts = (before + MARK + rest for rest in (after, *(open_brackets(before) + ending for ending in _ENDINGS)))
    scalars = [Scalar(text, Span(SourceFile(_FILE, text.replace("\n", " ")), 0, len(text))) for text in texts]
    scalar = next((one for one in scalars if parse(one, passage.start, Problems())), scalars[0])
    model, _ = analysis.check_more(partial(_check, scalar, passage))
    if before.endswith("."):
        return _members(model, analysis, passage, before)
    place = _FILE, 1, len(before) + 1
    in_scope = model.names_in_scope(*place)
    if passage.start == "step" and not before:
        doable = (
            one for one in in_scope if one.kind in (Kind.EFFECT, Kind.COUNTER, Kind.LOCAL, Kind.CHOICE, Kind.PARAMETER)
        )
        return offers_of(doable) + plain_words(_STEP_STARTS)
    own = model.expression_at(*place)
    wanted = (own.expected if own and own.span.text == MARK else None) if before else expected
    offers = [Offer(one.name, one, one.doc, _rank(one, wanted)) for one in in_scope if one.kind not in _ROUTINES]
    if wanted and wanted.kind != "zone":
        offers += offers_of(model.values.get(wanted.leaf, ()), 0)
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


def _members(model: SemanticModel, analysis: Analysis, passage: Passage, before: str) -> list[Offer]:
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
