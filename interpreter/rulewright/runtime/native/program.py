"""A module of one game that is ready to be called: compiled or taken from the cache, with an opening loaded."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from wasmtime import Module

from rulewright.backends.native import machine
from rulewright.backends.native.bodies.chance import SEED
from rulewright.backends.native.machine import Machine
from rulewright.backends.native.support import SPARE
from rulewright.backends.native.words import Image
from rulewright.language import slots
from rulewright.language.slots import Slots
from rulewright.runtime.native.game import Entry, NativeGame
from rulewright.runtime.native.playing import MARKS

_PYTHONS_OWN = (slots.KNOWN, slots.LOG, slots.WITNESS, slots.OBSERVER, slots.TRAIL, slots.PAST)
_COUNT = (1 << 64) - 1


def module_of(game: NativeGame, purpose: str, entries: Mapping[str, Entry]) -> Module:
    """`purpose` tells the module from this game's others in the cache, so the entries must follow from it."""
    compiled = game.engine.compiled
    # Numbers are given out as rules are lowered, which something else may have begun in another order.
    numbering = [len(compiled.blocks), *((action.name, str(action.span)) for action in compiled.actions)]
    key = game.engine.fingerprint + repr((purpose, list(entries), sorted(game.probes), numbering)).encode()
    return machine.compiled(key, lambda: game.text(entries))


class NativeProgram:
    def __init__(self, game: NativeGame, purpose: str, entries: Mapping[str, Entry]) -> None:
        self.game, self._module = game, module_of(game, purpose, entries)
        self._begin()

    def restart(self) -> None:
        """Takes a new machine, as must be done once one has given up."""
        self.machine.close()
        self._begin()

    def _begin(self) -> None:
        self.machine = Machine(self._module)
        self.load(self.game.engine.opening, has_begun=False)

    def load(self, s: Slots, has_begun: bool, fired: Sequence[int] = ()) -> None:
        """Has `start` begin with these slots. If their flow has begun, it changes nothing in them but the seed."""
        image = Image(self.machine.arena_start)
        plain = s[:]
        for slot in _PYTHONS_OWN:
            plain[slot] = None
        plain[SEED], plain[slots.CHANCE] = 0, s[slots.CHANCE] & _COUNT
        self.machine.write(self.game.opening, list(map(image.word, plain)))
        self.machine.write(self.game.fired_in_opening, fired)
        self.machine.lay(image)
        self.machine.write(MARKS, [image.end + SPARE, has_begun])
