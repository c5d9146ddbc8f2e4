"""Makes forecasts inside the native module, in one call each."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.backends.native.machine import GaveUp, Machine
from rulewright.backends.native.words import Image
from rulewright.lab.review.forecasting import ForecastRequest, forecast
from rulewright.language.slots import KNOWN
from rulewright.runtime.engine import Engine
from rulewright.runtime.native.imagined import ImaginedNatively
from rulewright.runtime.native.program import module_of


class NativeForecasts:
    """One game's module, and a machine that runs it."""

    def __init__(self, engine: Engine) -> None:
        game = ImaginedNatively(engine)
        self._module = module_of(game, "forecast", {"forecast": (forecast, game, ...)})
        self._machine = Machine(self._module)

    def forecast(self, request: ForecastRequest) -> Sequence[int] | None:
        """None where native code meets a bound of its own."""
        machine = self._machine
        image = Image(machine.arena_start)
        image.leave_out(request.template.slots[KNOWN])
        try:
            laid = image.word(request)
            machine.lay(image)
            return machine.read_list(machine.call("forecast", laid))
        except GaveUp:
            machine.close()
            self._machine = Machine(self._module)
            return None

    def close(self) -> None:
        self._machine.close()
