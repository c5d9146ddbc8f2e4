"""Checks that need the whole ruleset: what may happen where, and what is never used."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from rulewright.language.types import PLAYER
from rulewright.model import ir
from rulewright.model.names import Names
from rulewright.model.reach import Reach
from rulewright.model.ruleset import Ruleset
from rulewright.problems import Problems

_PLAIN_HOLE = re.compile(r"\{ *(?P<braces>(\w+)[\w.()]*) *\}|\$(?P<dollar>([^\W\d]\w*)(?:\.\w+)*)")


def lint(ruleset: Ruleset, names: Names) -> None:
    problems, reach = names.problems, Reach(ruleset)
    everything = list(ir.walk(*_roots(ruleset)))
    _check_chance(ruleset, reach, everything, problems)
    _check_suppositions(ruleset, everything, problems)
    _check_me(ruleset, problems)
    _check_secret_choices(ruleset, reach, problems)
    for action in ruleset.actions.values():
        if reach.is_circular(("list", action.name)):
            message = f"Whether `{action.name}` is legal depends, through `can`, on itself."
            problems.error(action.span, "circular", message, "Put the shared condition in a formula.")
    _warn_of_unused(ruleset, names, everything)
    _warn_of_plain_holes(names, everything)
    _warn_of_scores_for_me(ruleset, names)
    _warn_of_twin_words(ruleset, names)
    _warn_of_those_who_are_out(everything, problems)


def _roots(ruleset: Ruleset) -> Iterator[ir.Part | None]:
    for action in ruleset.actions.values():
        yield from (*action.choices, *action.requirements, *action.steps)
    for hook in ruleset.hooks:
        yield from (hook.condition, hook.value, *hook.steps)
    for phase in ruleset.phases.values():
        yield from (phase.condition, *phase.steps)
        for loop in filter(None, (phase.repeat, phase.turns)):
            yield from vars(loop).values()
    for effect in ruleset.effects.values():
        yield from effect.steps
    yield from (formula.value for formula in ruleset.formulas.values())
    yield from (ending.value for ending in ruleset.endings.values())
    yield from _looked_at(ruleset)


def _looked_at(ruleset: Ruleset) -> Iterator[ir.Part | None]:
    yield from (start.value for start in ruleset.starts)
    yield from (ending.when for ending in ruleset.endings.values())
    yield from (measure.value for measure in ruleset.measures.values())
    ratings = [ruleset.standing, *(persona.standing for persona in ruleset.personas.values())]
    yield from (rating.value for rating in ratings if rating)
    for invariant in ruleset.invariants.values():
        yield from (invariant.each, invariant.condition)


def _check_chance(ruleset: Ruleset, reach: Reach, everything: list[ir.Part], problems: Problems) -> None:
    if not any(map(ir.is_chance, everything)):
        return
    inside = [part for part in everything if isinstance(part, ir.Choice | ir.Requirement | ir.Template)]
    for root in filter(None, (*_looked_at(ruleset), *inside)):
        if found := reach.find([root], ir.is_chance):
            direct = found in ir.walk(root)
            message = f"Chance can't be used in what is only looked at, but `{found.span.text}` uses it"
            message += "." if direct else f", at {found.span}."
            hint = "Use chance in a step, and keep the result in a counter or a local."
            problems.error(found.span if direct else root.span, "chance-not-allowed", message, hint)


def _check_suppositions(ruleset: Ruleset, everything: list[ir.Part], problems: Problems) -> None:
    reach = Reach(ruleset, ("adjusts", "instead_of"))
    barred = ir.Offer | ir.Ask | ir.End | ir.Leave | ir.Shuffle | ir.Roll
    for part in everything:
        if isinstance(part, ir.Supposing):
            found = reach.find([part], lambda inner: isinstance(inner, barred) or ir.is_chance(inner))
            if found:
                message = f"`supposing` can't look past `{found.span.text}`, at {found.span}."
                hint = "Suppose an effect that doesn't ask, use chance, `leave` or `end`."
                problems.error(part.effect.span, "cannot-suppose", message, hint)


def _check_secret_choices(ruleset: Ruleset, reach: Reach, problems: Problems) -> None:
    """A sample can guess at a secret counter, but not at a value that waiting steps hold, so bots would know it."""

    def asks(step: ir.Part | None) -> bool:
        return reach.find([step], lambda part: isinstance(part, ir.Offer | ir.Ask)) is not None

    for action in ruleset.actions.values():
        secrets = [
            choice.local for choice in action.choices if choice.secret and choice.local.type.leaf.kind != "piece"
        ]
        hooks = reach.hooks.get(action.name, []) if secrets else []
        parts: list[ir.Part | None] = []
        for kind in ("before", "instead_of", "", "after") if secrets else ():
            parts += (part for hook in hooks if hook.kind == kind for part in (hook.condition, *hook.steps))
            parts += () if kind else action.steps
        first_ask = next((at for at, part in enumerate(parts) if asks(part)), len(parts))
        kept = [part for part in parts[:first_ask] if isinstance(part, ir.Assign) and isinstance(part.target, ir.Var)]
        later = [*parts[first_ask:], *kept] if first_ask < len(parts) else []
        later += (part for hook in hooks if hook.when_settled for part in (hook.condition, *hook.steps))
        if use := next((p for p in ir.walk(*later) if isinstance(p, ir.Var) and p.local in secrets), None):
            message = (
                f"`{use.local.name}` is secret, but this holds on to it while a player is asked, so bots would know it."
            )
            hint = "First put it in a counter with `seen_by: holder` and a `range`, and use that here."
            problems.error(use.span, "secret-held", message, hint)


def _check_me(ruleset: Ruleset, problems: Problems) -> None:
    """Outside any turn there is no `me`. Rules are left to fail in play, as they may never apply there."""
    for phase in ruleset.phases.values():
        outer = phase
        while outer.parent and not (outer.turns and outer is not phase):
            outer = ruleset.phases[outer.parent]
        if outer.turns and outer is not phase:
            continue
        roots: list[ir.Part | None] = [
            phase.condition,
            *(vars(phase.repeat).values() if phase.repeat else ()),
        ]
        roots += (phase.turns.order, phase.turns.first, phase.turns.each) if phase.turns else phase.steps
        if use := _needs_me(ruleset, roots, set()):
            message = f"This needs `me`, but in the phase `{phase.name}` it is nobody's turn."
            hint = "Give the phase `turns`, or say who with `ask:` or `for: me in players`."
            for loop in (part for part in ir.walk(*roots) if isinstance(part, ir.For) and part.local.type == PLAYER):
                if use in ir.walk(*loop.body) and isinstance(use, ir.Var) and use.span.text == "me":
                    hint = f"The loop on line {loop.span.line} calls each player `{loop.local.name}`, so write that."
            problems.error(use.span, "no-such-player", message, hint)


def _needs_me(ruleset: Ruleset, roots: list[ir.Part | None], seen: set[str]) -> ir.Part | None:
    parts = list(ir.walk(*roots))
    handed_on = {part.me for part in parts if isinstance(part, ir.Use | ir.Invoke | ir.End | ir.Can)}
    for part in parts:
        if isinstance(part, ir.Var) and part.local is ir.ME and part not in handed_on:
            return part
        if isinstance(part, ir.Use | ir.Invoke) and isinstance(part.me, ir.Var) and part.me.local is ir.ME:
            name = part.formula if isinstance(part, ir.Use) else part.effect
            if name not in seen:
                seen.add(name)
                body = [ruleset.formulas[name].value] if isinstance(part, ir.Use) else ruleset.effects[name].steps
                if _needs_me(ruleset, list(body), seen):
                    return part
    return None


def _warn_of_those_who_are_out(everything: list[ir.Part], problems: Problems) -> None:
    for part in everything:
        match part:
            case ir.Each(source=ir.StillIn(), condition=test, item=item):
                if _is_out(test or item, part.local):
                    message = f"This finds nobody: `{part.source.span.text}` are those who are still in."
                    problems.warning(part.span, "already-in", message, "Look among `seats` instead.")
            case ir.For(source=ir.StillIn()):
                for step in part.body:
                    match step:
                        case ir.Assign(value=ir.Const(value=False)) if _is_out(step.target, part.local):
                            message = f"This brings nobody back: `{part.source.span.text}` are those who are still in."
                            problems.warning(step.span, "already-in", message, "Go through `seats` instead.")


def _is_out(flag: ir.Expr, player: ir.Local) -> bool:
    match flag:
        case ir.Read(address=ir.Address(name="out", index=ir.Var(local=local))):
            return local is player
    return False


def _warn_of_unused(ruleset: Ruleset, names: Names, everything: list[ir.Part]) -> None:
    warn = names.problems.warning
    for action in ruleset.actions.values():
        if action.name not in names.used:
            hint = "Add it to an `offer`, or to a group that is offered."
            warn(action.span, "never-offered", f"The action `{action.name}` is never offered.", hint)
    for effect in ruleset.effects.values():
        if effect.name not in names.used and "." not in effect.name:
            hint = f"Call it from a step, as `{effect.name}(...)`, or remove it."
            warn(effect.span, "never-called", f"Nothing calls the effect `{effect.name}`.", hint)
    choices = [choice for action in ruleset.actions.values() for choice in action.choices]
    for choice in choices + [choice for part in everything if isinstance(part, ir.Ask) for choice in part.choices]:
        if choice.local not in names.used:
            message = f"The choice `{choice.local.name}` is never used."
            warn(choice.span, "unused-choice", message, "Use it in a step or a requirement, or remove it.")
    ended = {part.ending for part in everything if isinstance(part, ir.End)}
    for ending in ruleset.endings.values():
        if ending.when is None and ending.name not in ended:
            hint = f"Give it a `when`, or add the step `end {ending.name}`."
            warn(ending.span, "never-reached", f"Nothing leads to the ending `{ending.name}`.", hint)
    if not ruleset.endings:
        warn(ruleset.span, "no-ending", "This game has no ending.", "Add one under `endings`.")


def _warn_of_plain_holes(names: Names, everything: list[ir.Part]) -> None:
    locals_ = (local.name for local in names.used if isinstance(local, ir.Local))
    known = {"me", *names.values, *names.signatures, *names.types, *locals_}
    for text in (part for part in everything if isinstance(part, ir.Template)):
        for found in _PLAIN_HOLE.finditer("\n".join(piece for piece in text.pieces if isinstance(piece, str))):
            if (found[2] or found[4]) in known:
                hint = f"To fill its value in, write `${{{found['braces'] or found['dollar']}}}`."
                names.problems.warning(text.span, "not-filled-in", f"`{found[0]}` will be printed as it stands.", hint)


def _warn_of_scores_for_me(ruleset: Ruleset, names: Names) -> None:
    """With `me` in place of `player`, everyone gets the same score and every game is drawn."""
    scores = [ending.value for ending in ruleset.endings.values() if ending.kind in ("highest", "lowest")]
    scores += [ruleset.standing.value] if ruleset.standing else []
    for score in scores if ruleset.seats > 1 else ():
        uses = {part.local.name: part for part in ir.walk(score) if isinstance(part, ir.Var) and part.span.text}
        if "player" not in uses and "me" in uses and uses["me"].span.text == "me":
            message = "This gives every player the same score, as `me` is whoever's turn it is."
            names.problems.warning(uses["me"].span, "same-for-all", message, "Write `player`.")


def _warn_of_twin_words(ruleset: Ruleset, names: Names) -> None:
    """Rows bring their own words, so `Red` in one of them would quietly be another colour than `red`."""
    for component in ruleset.components.values():
        for field in component.fields.values():
            domain = names.domains.get(field.type)
            if field.type.kind != "word" or domain is None or domain.closed:
                continue
            first: dict[str, str] = {}
            for row in (row for row in component.rows.values() if row.values[field.name] is not None):
                word = domain.labels[row.values[field.name]]
                folded = unicodedata.normalize("NFKC", word).casefold()
                other = first.setdefault(folded.removesuffix("s") if len(folded) > 3 else folded, word)
                if other != word and word != row.name:
                    message = f"`{row.name}` has the {field.name} `{word}`, which is not the same word as `{other}`."
                    hint = f"Spell them alike. If both are meant, list the words: `{field.name}: [{other}, {word}]`."
                    names.problems.warning(row.span, "twin-words", message, hint)
