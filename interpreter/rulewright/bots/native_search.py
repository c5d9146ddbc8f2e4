"""Runs searches inside the native module. The border is crossed once for some millions of simple operations."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rulewright.backends.native.machine import Machine
from rulewright.backends.native.words import Image
from rulewright.bots import search
from rulewright.bots.sweeps import SearchRequest
from rulewright.language.slots import KNOWN
from rulewright.runtime.engine import Engine
from rulewright.runtime.native.imagined import ImaginedNatively
from rulewright.runtime.native.program import module_of


class NativeSearches:
    """One game's module. Each thread that is searching has a machine to itself."""

    def __init__(self, engine: Engine) -> None:
        game = ImaginedNatively(engine)
        self._module = module_of(
            game, "search", {"begin": (search.begin, game, ...), "think": (search.think, game, ..., ..., ...)}
        )
        self._idle: list[Machine] = []

    @contextmanager
    def begun(self, request: SearchRequest) -> Iterator[Callable[[int, int], Sequence[int]]]:
        """Gives `think` for it. That raises GaveUp if native code meets a bound of its own."""
        try:
            machine = self._idle.pop()
        except IndexError:
            machine = Machine(self._module)
        image = Image(machine.arena_start)
        image.leave_out(request.deals.template.slots[KNOWN])
        laid = image.word(request)
        machine.lay(image)
        under_way = machine.call("begin", laid)
        yield lambda playouts, work: machine.read_list(machine.call("think", under_way, playouts, work))
        self._idle.append(machine)
