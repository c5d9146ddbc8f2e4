"""Ways in which a ruleset can work against the engine's keeping of secrets."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from rulewright.language import slots
from rulewright.language.chance import Outcomes, Script
from rulewright.language.slots import Slots
from rulewright.language.types import Type
from rulewright.problems import IllegalMove, Problem, RuleError, Span
from rulewright.runtime.engine import Engine
from rulewright.runtime.interface import compiled_of, engine_of, naming_of, slots_of, why_not
from rulewright.runtime.refusals import Refusal
from rulewright.runtime.sampling import Sampler
from rulewright.runtime.state import State


def telling_moves(state: State, seed: int) -> Problem | None:
    """A warning if the list of moves would be another, had the hidden pieces lain differently."""
    assert state.seat
    # A seat that drew conclusions from its own moves would find them the same in every sample.
    engine = engine_of(state)
    guessed = Sampler(engine, slots_of(state), state.seat - 1, infers=False).sample(seed)
    sample = State(engine, guessed)
    here, there = state.moves(), sample.moves()
    if naming_of(here).texts == naming_of(there).texts:
        return None
    for has, lacks in ((here, there), (there, here)):
        offered = set(naming_of(lacks).texts)
        if odd := [text for text in naming_of(has).texts if text not in offered]:
            refusal = why_not(lacks, odd[0])
            message = f"Whether Seat {state.seat} may `{odd[0]}` depends on something that they can't see."
            break
    else:
        refusal, message = Refusal(""), f"The order of Seat {state.seat}'s moves depends on what they can't see."
    hint = "The list of moves would give the secret away. Allow the move, and test the secret in its steps."
    return Problem(
        refusal.span or compiled_of(state).site(slots_of(state)).span, "moves-tell", message, hint, "warning"
    )


def followed_piece(after: State, outcomes: Outcomes, again: Callable[[Script], State]) -> Problem | None:
    """A warning if a counter or a local still names a piece that was shuffled out of sight during the move.

    One that was set after the shuffle names a place, and so names another piece when the shuffle falls otherwise.
    `again` makes the move, or starts the game, once more with other chance.
    """
    engine, s = engine_of(after), slots_of(after)
    shuffled = {name for order in outcomes.shuffles if len(order) > 1 for name in order}
    public = s[slots.KNOWN][engine.checked.table.onlooker]
    suspects = [
        (name, span, piece)
        for name, span, piece in _references(engine, s)
        if engine.checked.ruleset.pieces[piece].name in shuffled and not public.knows(piece)
    ]
    for turn in (1, 2) if suspects else ():
        shuffles = [order[turn:] + order[:turn] for order in outcomes.shuffles]
        try:
            other = again(
                Script(outcomes.dice, shuffles, list(outcomes.picks), lenient=True, orders=list(outcomes.orders))
            )
        except (RuleError, IllegalMove):
            return None
        kept = set(_references(engine, slots_of(other)))
        suspects = [suspect for suspect in suspects if suspect in kept]
    if not suspects:
        return None
    name, span, piece = suspects[0]
    message = f"`{name}` still means {engine.checked.wording.label(piece)} after it has been shuffled out of sight."
    hint = "No player could follow it, so bots will guess wrong. Keep what you need of it, such as a field, instead."
    return Problem(span, "follows-shuffle", message, hint, "warning")


def open_shuffle(after: State, outcomes: Outcomes) -> Problem | None:
    """A warning if pieces were shuffled face up and then hidden during the move, so that everyone knows their order."""
    checked, s = engine_of(after).checked, slots_of(after)
    table, numbers = checked.table, {piece.name: number for number, piece in enumerate(checked.ruleset.pieces)}
    public = s[slots.KNOWN][table.onlooker]
    for order in outcomes.shuffles:
        pieces = [numbers[name] for name in order if name in numbers]
        is_followed = all(public.knows(piece) and not table.sees(s, table.onlooker, piece) for piece in pieces)
        if is_followed and len({table.faces[piece] for piece in pieces}) > 1:
            zone = table.zone_at[s[slots.WHERE + pieces[0]]]
            message = f"Pieces are shuffled face up and then put in `{zone.name}`, so everyone knows where each is."
            hint = "Turn them face down before the shuffle, as in `turn discards face_down`, or shuffle after the move."
            return Problem(zone.span, "open-shuffle", message, hint, "warning")
    return None


def _references(engine: Engine, s: Slots) -> Iterator[tuple[str, Span, int]]:
    """Each piece that a counter or a waiting local names by itself. A list of pieces has lost no place."""

    def named(name: str, span: Span, type_: Type, value: Any) -> Iterator[tuple[str, Span, int]]:
        if type_.kind == "piece" and value is not None and name:
            yield name, span, value

    for counter in engine.checked.ruleset.counters:
        for slot in counter.slots if counter.type.kind == "piece" else ():
            yield from named(counter.name, counter.span, counter.type, s[slot])
    frame = s[slots.FRAME]
    while frame:
        block = engine.compiled.blocks[frame[0]]
        for local, value in zip(block.saved, frame[2:], strict=True):
            yield from named(local.name, block.span, local.type, value)
        frame = frame[1]
