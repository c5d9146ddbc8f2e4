"""Tools for making a step again with other secrets: code that notes what it reads, and an exchange of two pieces."""

from __future__ import annotations

from rulewright.compiler.module import Module
from rulewright.compiler.program import Program
from rulewright.model.slots import WHERE, Slots
from rulewright.runtime.engine import Engine
from rulewright.runtime.references import Renumbering


def exchange(engine: Engine, s: Slots, one: int, other: int) -> Renumbering:
    """Makes two pieces of a component change places, and gives what does the same to a value.

    Counters and attachments stay with the place.
    """
    table, pair = engine.table, {one: other, other: one}
    component = engine.ruleset.pieces[one].component
    for zone in {s[WHERE + one], s[WHERE + other]}:
        pieces = [pair.get(piece, piece) for piece in s[zone]]
        s[zone] = pieces if table.ordered[zone] else sorted(pieces)
    carried = (stored.base for stored in (*table.counters_on[component], *table.zones_on[component]))
    for base in filter(None, (WHERE, table.facing, *carried)):
        s[base + one], s[base + other] = s[base + other], s[base + one]
    for slot in (on.base + host for on in table.zones_on[component] for host in pair):
        for attached in s[slot]:
            s[WHERE + attached] = slot
    renumbering = Renumbering(engine, lambda piece: pair.get(piece, piece))
    renumbering.apply(s)
    return renumbering


def watching_program(engine: Engine) -> Program:
    """The whole flow, in code that adds what it reads to the list in the observer's slot."""
    compiler = engine.compiler
    main, cut = compiler._flow
    module = Module(compiler.facts, cut.entries, watching=True)
    start = module.routine(main)
    module.jumped_to += (block for block in cut.blocks if block.is_waited_for)
    blocks = {}
    for block in module.jumped_to:
        if block.number not in blocks:
            blocks[block.number] = module.block(block)
    listers = {block.number: module.lister(block) for block in cut.blocks if block.site}
    module.load(compiler.helpers)
    found = module.namespace
    by_number = [found[blocks[block.number].name] if block.number in blocks else None for block in cut.blocks]
    return Program(found[start.name], by_number, {at: found[one.name] for at, one in listers.items()}, module)
