"""What may happen where: the errors that only the whole ruleset shows."""

from __future__ import annotations

from rulewright.language import slots
from rulewright.language.types import PLAYER
from rulewright.model import ir
from rulewright.model.box import IS_BOXED
from rulewright.model.reach import Reach, looked_at
from rulewright.model.ruleset import Ruleset, Zone
from rulewright.model.telling import check_questions
from rulewright.problems import Problems


def check_restrictions(ruleset: Ruleset, everything: list[ir.Part], problems: Problems) -> None:
    reach = Reach(ruleset)
    # Faces have no part in play, so no other analysis looks at them.
    with_faces = [*everything, *ir.walk(*(face for _, face in ruleset.faces.values()), *_for_the_table(ruleset))]
    _check_chance(ruleset, reach, with_faces, problems)
    _check_suppositions(reach, with_faces, problems)
    _check_starts(ruleset, reach, problems)
    _check_me(ruleset, problems)
    check_questions(ruleset, reach, everything, problems)
    _check_secret_choices(ruleset, reach, problems)
    _check_free_actions(ruleset, everything, problems)
    for action in ruleset.actions.values():
        if reach.is_circular(("list", action.name)):
            message = f"Whether `{action.name}` is legal depends, through `can`, on itself."
            problems.error(action.span, "circular", message, "Put the shared condition in a formula.")


def _for_the_table(ruleset: Ruleset) -> list[ir.Expr]:
    keys = (key for order in ruleset.sort_orders.values() for key in order.keys)
    return [*(shown.value for shown in ruleset.shown), *keys]


def _check_starts(ruleset: Ruleset, reach: Reach, problems: Problems) -> None:
    """The zones are filled all at once, and then the counters are started in the order written."""
    unstarted = {
        (start.stored.name, start.stored.base) for start in ruleset.starts if not isinstance(start.stored, Zone)
    }
    for start in ruleset.starts:
        parts = [] if isinstance(start.value, ir.Const) else reach.reached([start.value])
        # The box is filled first, so that `every card` can leave it out.
        read = [part for part in parts if isinstance(part, ir.Address) and part.name != IS_BOXED]
        if isinstance(start.stored, Zone):
            hint = "Pick from `every ...` by what is printed, or move the pieces in a first phase."
        else:
            read = [part for part in read if (part.name, part.base) in unstarted and not start.resets]
            hint = "Write that counter above this one."
            unstarted.remove((start.stored.name, start.stored.base))
        if read:
            message = f"`{start.stored.name}` starts from `{read[0].span.text}`, which has not been set up by then."
            problems.error(start.value.span, "not-fixed", message, hint)


def _check_chance(ruleset: Ruleset, reach: Reach, everything: list[ir.Part], problems: Problems) -> None:
    if not any(map(ir.is_chance, everything)):
        return
    inside = [part for part in everything if isinstance(part, ir.Choice | ir.Requirement | ir.Template)]
    for root in filter(None, (*looked_at(ruleset), *_for_the_table(ruleset), *inside)):
        if found := reach.find([root], ir.is_chance):
            direct = found in ir.walk(root)
            message = f"Chance can't be used in what is only looked at, but `{found.span.text}` uses it"
            message += "." if direct else f", at {found.span}."
            hint = "Use chance in a step, and keep the result in a counter or a local."
            problems.error(found.span if direct else root.span, "chance-not-allowed", message, hint)


def _check_suppositions(reach: Reach, everything: list[ir.Part], problems: Problems) -> None:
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


def _check_free_actions(ruleset: Ruleset, everything: list[ir.Part], problems: Problems) -> None:
    for offer in (part for part in everything if isinstance(part, ir.Offer) and part.together):
        for entry in (entry for entry in offer.offered if ruleset.actions[entry.action].free):
            message = f"`{entry.action}` is `free`, but players who choose together make one move each."
            problems.error(entry.span, "bad-value", message, "Remove `free`, or ask them one after another.")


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
        for part in ir.walk(*roots):
            match part:
                case ir.Assign(target=ir.Read(address=ir.Address(name="", base=slots.UP_NEXT, index=None))):
                    message = f"`up_next` is for the turns under way, and in the phase `{phase.name}` there are none."
                    problems.error(part.span, "not-in-phase", message, "Give the next phase's `turns` a `first`.")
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
        if ir.is_var(part, ir.ME) and part not in handed_on:
            return part
        if isinstance(part, ir.Use | ir.Invoke) and ir.is_var(part.me, ir.ME):
            name = part.formula if isinstance(part, ir.Use) else part.effect
            if name not in seen:
                seen.add(name)
                body = [ruleset.formulas[name].value] if isinstance(part, ir.Use) else ruleset.effects[name].steps
                if _needs_me(ruleset, list(body), seen):
                    return part
    return None
