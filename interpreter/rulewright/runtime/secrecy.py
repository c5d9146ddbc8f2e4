"""What kinds of secret a ruleset can have, judged from its rules alone."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from rulewright.model import ir
from rulewright.model.reach import all_roots
from rulewright.runtime.engine import Engine
from rulewright.runtime.table import mask_of


def hides_anything(engine: Engine) -> bool:
    """Whether there may be something that a seat doesn't know. What chance will give next counts too."""
    ruleset = engine.checked.ruleset
    return (
        ruleset.facing_base is not None
        or bool(ruleset.decks)
        or any(one.seen_by != "everyone" for one in (*ruleset.zones, *ruleset.counters))
        or _chooses_in_secret(engine)
        or any(ir.is_chance(part) or _is_for_some(part) for part in _parts(engine))
    )


def has_private_secrets(engine: Engine, players: Collection[int]) -> bool:
    """Whether one of these players may come to know what another may not. A deck that nobody sees doesn't count."""
    table, everyone = engine.checked.table, mask_of(players)
    if len(players) < 2:
        return False
    if table.ruleset.decks and not table.ruleset.decks.is_open:
        return True
    for slot, zone in table.zone_at.items():
        holders = (
            [[one] for one in players] if table.host[slot] is not None else [table.holders(zone, slot - zone.base)]
        )
        if any(table.seers(zone, some) & everyone not in (0, everyone) for some in holders):
            return True
    for slot, counter in table.counter_at.items():
        is_on_piece = counter.per and counter.per.kind == "piece"  # and so is seen by whoever sees the piece
        if not is_on_piece and len({table.sees_counter(one, counter, slot - counter.base) for one in players}) > 1:
            return True
    if _chooses_in_secret(engine) or any(map(_is_for_some, _parts(engine))):
        return True
    return hides_anything(engine) and any(map(_prompts_with_a_local, _parts(engine)))


def _parts(engine: Engine) -> Iterator[ir.Part]:
    return ir.walk(*all_roots(engine.checked.ruleset))


def _chooses_in_secret(engine: Engine) -> bool:
    has_secret_choice = any(choice.secret for action in engine.compiled.actions for choice in action.choices)
    return has_secret_choice or any(block.site and block.site.together for block in engine.compiled.blocks)


def _is_for_some(part: ir.Part) -> bool:
    """Whether it is a `show`, a `say` or a `tell` that is not for everyone."""
    if not isinstance(part, ir.Show | ir.Say | ir.TellFact) or part.to is None:
        return False
    return not (isinstance(part.to, ir.Const) and part.to.value is None)


def _prompts_with_a_local(part: ir.Part) -> bool:
    """Only the player who is asked reads a prompt, and a local may have been worked out from anything."""
    if not isinstance(part, ir.Offer | ir.Ask) or part.prompt is None:
        return False
    return any(local.name != ir.ME.name for local in part.prompt.free)
