"""Warnings of what is allowed, but most likely not meant."""

from __future__ import annotations

import re
import unicodedata

from rulewright.model import ir
from rulewright.model.chance_lints import warn_of_chance_tested_again, warn_of_picks_by_face
from rulewright.model.flag_lints import warn_of_flag_lists
from rulewright.model.item_lints import warn_of_mistaken_items
from rulewright.model.names import Names
from rulewright.model.rule_lints import warn_of_hidden_endings
from rulewright.model.ruleset import Phase, Ruleset
from rulewright.model.start_lints import warn_of_shared_starts
from rulewright.problems import Problems
from rulewright.source.nodes import Map

_PLAIN_HOLE = re.compile(r"\{ *(?P<braces>(\w+)[\w.()]*) *\}|\$(?P<dollar>([^\W\d]\w*)(?:\.\w+)*)")


def lint(ruleset: Ruleset, names: Names, document: Map, everything: list[ir.Part]) -> None:
    _warn_of_unused(ruleset, names, everything)
    _warn_of_late_phases(ruleset, everything, names.problems)
    _warn_of_missing_turns(ruleset, names.problems)
    _warn_of_plain_holes(names, everything)
    _warn_of_scores_for_me(ruleset, names)
    _warn_of_twin_words(ruleset, names)
    _warn_of_those_who_are_out(everything, names.problems)
    warn_of_flag_lists(ruleset, everything, names.problems)
    warn_of_mistaken_items(ruleset, names.problems)
    warn_of_shared_starts(ruleset, names)
    warn_of_hidden_endings(ruleset, document, everything, names.problems)
    warn_of_picks_by_face(ruleset, everything, names.problems)
    warn_of_chance_tested_again(ruleset, names.problems)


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


def _warn_of_late_phases(ruleset: Ruleset, everything: list[ir.Part], problems: Problems) -> None:
    left = {part.phase for part in everything if isinstance(part, ir.Leave)}
    replaced = {hook.target.removeprefix("phases.") for hook in ruleset.hooks if hook.kind == "instead_of"}
    dead_ends: dict[str | None, Phase] = {}  # by the phase that each is in
    for phase in ruleset.phases.values():
        if last := dead_ends.get(phase.parent):
            hint = f"Place it with `in`, `after` or `before`, or let `{last.name}` finish."
            hint += " `leave` ends only one run of it, so give it an `until`." * bool(last.repeat and last.name in left)
            message = f"Play never gets past `{last.name}`, so it never comes to `{phase.name}`."
            problems.warning(phase.span, "never-reached", message, hint)
        elif not phase.condition and _is_dead_end(phase, phase.name in left | replaced):
            dead_ends[phase.parent] = phase


def _is_dead_end(phase: Phase, can_be_cut_short: bool) -> bool:
    if phase.repeat:
        return not (phase.repeat.times or phase.repeat.until)
    if phase.turns:
        return not (can_be_cut_short or phase.turns.each or phase.turns.until or phase.turns.skip or phase.turns.order)
    return not can_be_cut_short and any(isinstance(step, ir.End) for step in phase.steps)


def _warn_of_missing_turns(ruleset: Ruleset, problems: Problems) -> None:
    if any(phase.turns for phase in ruleset.phases.values()):
        return
    uses = [(hook.span, f"The rule `{hook.rule}`") for hook in ruleset.hooks if hook.target == "turn"]
    uses += [(one.stored.span, f"`{one.stored.name}`") for one in ruleset.starts if "turn" in one.resets or one.is_mine]
    uses += [(one.span, f"The ending `{one.name}`") for one in ruleset.endings.values() if one.at_end_of_turn]
    uses += [(ruleset.span, "The `turn_limit`")] if ruleset.turn_limit and not ruleset.limit_counts else []
    for span, what in uses:
        message = f"{what} goes by turns, but no phase has any."
        problems.warning(span, "no-turns", message, "Name a phase instead, or give one `turns`.")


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
