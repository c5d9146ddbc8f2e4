"""The ways in which the rules stop short."""

from rulewright.model import ir


class Fault(Exception):
    """A rule failed. The innermost part of the rules that is under way fills in the place."""

    def __init__(self, code, span=None):
        self.code, self.span = code, span

    @property
    def summary(self):
        return self.code, self.span.line, self.span.column

    def place(self, part):
        if self.span is not None or not part.span.text:
            return
        self.span = part.span
        if self.code == "none-used" and _needs_only_me(part):
            self.code = "no-such-player"


class Undecided(Exception):
    """The rules do so much that the answer would hang on fuel or on a limit, which are not counted here."""


class GameOver(Exception):
    def __init__(self, result):
        self.result = result


class Leaving(Exception):
    """Abandons the steps of a phase or an effect, on the way out of a turn or a phase."""


def given(*values):
    """Faults if any of the values is `none`."""
    if any(value is None for value in values):
        raise Fault("none-used")


def _needs_only_me(part):
    if isinstance(part, ir.Lookup) and ir.is_var(part.index, ir.ME):
        return True
    varying = [one for one in part.parts if not (isinstance(one, ir.Const) and one.value is not None)]
    return [one.span.text for one in varying] == ["me"]
