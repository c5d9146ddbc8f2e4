"""Puts the keywords that a piece in play has now on its face."""

from __future__ import annotations

from dataclasses import replace

from rulewright.language.types import NUMBER, Type
from rulewright.model import build, ir, whereabouts
from rulewright.model.build import const, get
from rulewright.model.names import Domain, Names
from rulewright.problems import NOWHERE


def with_keywords(names: Names, piece: ir.Local, face: ir.Template) -> ir.Template:
    """Each is a part of its own, which is `none` and so left out if the piece lacks it."""
    rules = names.abilities.components.get(piece.type.name)
    if not rules or not rules.keywords:
        return face
    words = Type("word", f"keyword of {piece.type}")
    names.domains.setdefault(
        words, Domain(words, {at: name.replace("_", " ") for at, name in enumerate(rules.keywords)})
    )
    parts = list(face.pieces)
    for at, (keyword, gives) in enumerate(rules.keywords.items()):
        has = build.all_of(
            whereabouts.is_one_of(names, rules.in_play, build.place(get(piece))),
            whereabouts.has_keyword(rules, keyword, get(piece), get(ir.ME)),
        )
        parts += " | ", build.either(has, const(at, words), const(None, words))
        if gives == NUMBER:
            parts += " ", ir.Use(NOWHERE, NUMBER, keyword, get(ir.ME), (get(piece),))
    return replace(face, pieces=tuple(parts))
