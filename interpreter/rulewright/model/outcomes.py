"""Reads what ends, scores and checks a game: endings, standing, invariants, measures and personas."""

from __future__ import annotations

from rulewright import limits
from rulewright.language import builtins, syntax
from rulewright.language.types import FLAG, NUMBER, PLAYER, TEAM, common, list_of
from rulewright.model import fields, ir
from rulewright.model.bot_names import BUILT_IN, LEVELS, SIZES, search_size
from rulewright.model.checking import as_list
from rulewright.model.names import Scope
from rulewright.model.phases import during
from rulewright.model.recorder import Namespace
from rulewright.model.ruleset import Ending, Invariant, Measure, Persona, Rating
from rulewright.model.steps import StepChecker
from rulewright.problems import NOWHERE, suggest
from rulewright.source.nodes import Map, Node, Scalar


def read_ending(checker: StepChecker, key: Scalar, body: Map) -> Ending:
    checker.names.is_usable(key, "an ending")
    kinds = [kind for kind in ("winners", "highest", "lowest", "outcome") if kind in body]
    if len(kinds) != 1:
        message = f"`{key.text}` must say who wins, in exactly one way."
        hint = "Give it one of `winners`, `highest`, `lowest` and `outcome`."
        checker.problems.error(key.span, "bad-value", message, hint)
    kind, value = kinds[0] if kinds else "outcome", None
    if kind == "winners":
        value = _winners(checker, body.get(kind))
    elif kind == "outcome":
        kind = body.text("outcome")
        value = ir.Const(key.span, list_of(PLAYER), list(range(checker.names.seats))) if kind == "win" else None
    else:
        player = ir.Local("player", PLAYER)
        scores = tuple(checker.read(node, Scope().bind(player), NUMBER) for node in body.list(kind))
        row = ir.Apply(key.span, list_of(NUMBER), builtins.LIST, scores or (ir.Const(key.span, NUMBER, 0),))
        everyone = ir.Const(key.span, list_of(PLAYER), checker.names.all_values(PLAYER))
        value = ir.Each(key.span, list_of(row.type), everyone, player, None, row)
    when = checker.optional(body.get("when"), Scope(), FLAG)
    for idle in () if when else (body.keys[name] for name in ("during", "timing") if name in body):
        message = f"`{idle.text}` says when `when` is tested, and this ending has none."
        checker.problems.error(idle.span, "bad-value", message, f"Add a `when`, or remove `{idle.text}`.")
    when = during(checker, body, when) if when else None
    return Ending(key.text, checker.text(body), key.span, when, body.text("timing") == "end_of_turn", kind, value)


def _winners(checker: StepChecker, node: Node | None) -> ir.Expr:
    written = checker.read(node, Scope())
    winners = as_list(written)
    if winners.type.item == TEAM and checker.names.teams:
        return fields.field(checker, winners, syntax.Name(NOWHERE, "members"), winners.span)
    return winners if common(winners.type, list_of(PLAYER)) else checker.mismatch(written, PLAYER)


def read_rating(checker: StepChecker, node: Node | None) -> Rating | None:
    player = ir.Local("player", PLAYER)
    return Rating(player, checker.read(node, Scope().bind(player).alias("me", player), NUMBER)) if node else None


def read_invariant(checker: StepChecker, key: Scalar, node: Node) -> Invariant:
    if not isinstance(node, Map):
        return Invariant(key.text, "", key.span, None, checker.read(node, Scope(), FLAG))
    each = checker.for_each(node.get("for"), Scope())
    condition = checker.read(node.get("that"), Scope().bind(each.local) if each else Scope(), FLAG)
    return Invariant(key.text, checker.text(node), key.span, each, condition)


def read_measure(checker: StepChecker, key: Scalar, node: Node) -> Measure:
    player = ir.Local("player", PLAYER) if isinstance(node, Map) and "per" in node else None
    scope = Scope().bind(player).alias("me", player) if player else Scope()
    value = checker.read(node.get("is") if isinstance(node, Map) else node, scope)
    if value.type not in (NUMBER, FLAG):
        value = checker.mismatch(value, NUMBER)
    return Measure(key.text, checker.text(node) if isinstance(node, Map) else "", key.span, player, value)


def read_persona(checker: StepChecker, key: Scalar, body: Map) -> Persona:
    names = checker.names
    if key.text in (*BUILT_IN, "human"):
        names.clash(key, "a built-in kind of player")
    bot = body.text("bot", "greedy" if "standing" in body else "random")
    if bot not in (*BUILT_IN, *LEVELS) and not search_size(bot):
        hint = SIZES if bot.startswith("mcts:") else suggest(bot, (*BUILT_IN, *LEVELS, "mcts:100"))
        checker.problems.error(body.entries["bot"].span, "bad-value", f"There is no bot called `{bot}`.", hint)
    offerable = [name for name, signature in names.signatures.items() if signature.kind in ("action", "group")]
    prefers: dict[str, int] = {}
    for name, node in body.map("prefers").pairs():
        weight = checker.number(node, 0, limits.NUMBER_MAX, "A weight", 1)
        if names.find(name, offerable, "action", Namespace.ROUTINE):
            prefers |= dict.fromkeys(names.signatures[name.text].actions, weight)
    return Persona(key.text, checker.text(body), key.span, bot, read_rating(checker, body.get("standing")), prefers)
