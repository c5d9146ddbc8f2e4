"""Finds which check failed, from an error in compiled code. Any other error is a bug of ours."""

from __future__ import annotations

from enum import Enum, auto
from itertools import islice
from types import FrameType, TracebackType
from typing import TYPE_CHECKING, Any, NamedTuple

from rulewright.language.values import Fault
from rulewright.model import ir
from rulewright.problems import Span

# The runtime imports this module at start-up, when the low IR may never be needed.
if TYPE_CHECKING:
    from rulewright.backends.python.printer import PrintedFunction
    from rulewright.compiler.lir.nodes import Instr

PRINTED = "PRINTED"  # among the globals of compiled code: the `PrintedFunction` for each code object
# What a failed check can be raised as.
FAILURES = (Fault, TypeError, IndexError, ValueError, ZeroDivisionError, RecursionError, MemoryError)
_LIBRARY = ("rulewright.language.", "rulewright.runtime.alike")  # takes a rule's values unchecked


class FailedCheck(Enum):
    """The checks that have no words of their own, as those depend on the part of the rules that failed."""

    NOT_NONE = auto()
    NOT_EMPTY = auto()
    NOT_ZERO = auto()


class Running(NamedTuple):
    """A formula, effect, action or rule that was under way."""

    title: str
    span: Span
    values: dict[ir.Local, Any]


class Failure(NamedTuple):
    cause: Fault | FailedCheck
    part: ir.Part | None
    under_way: list[Running]  # outermost first
    waiting: Any  # the frame of the flow that would have gone on


def failure_of(error: Exception) -> Failure:
    """Raises the error again if it is not the rules' doing."""
    under_way: list[Running] = []
    waiting, instr, raised_in = None, None, ""
    trace = error.__traceback__
    while trace:
        frame = trace.tb_frame
        raised_in = frame.f_globals.get("__name__", "")
        if printed := frame.f_globals.get(PRINTED, {}).get(frame.f_code):
            if not under_way and printed.function.waits:
                waiting = frame.f_locals.get(printed.variables[printed.function.params[0]])
            instr = _instr_at(printed, trace)
            under_way += _running(printed, instr, frame)
        trace = trace.tb_next
    cause = _cause(error, instr if not raised_in or raised_in.startswith(_LIBRARY) else None)
    if cause is None:
        error.add_note("This is a bug in Rulewright, and not a fault in the rules. Please report it.")
        raise error
    return Failure(cause, instr.location.part if instr and instr.location else None, under_way, waiting)


def _cause(error: Exception, instr: Instr | None) -> Fault | FailedCheck | None:
    from rulewright.compiler.lir.nodes import Op

    if isinstance(error, Fault):
        return error if error.message else FailedCheck.NOT_NONE
    if isinstance(error, RecursionError):
        return Fault("endless", "Rules call each other too deeply.", "Shorten the chain.")
    if isinstance(error, MemoryError):
        return Fault("limit", "This needs more memory than there is.", "Build shorter lists.")
    if instr is None or instr.location is None or instr.op is Op.CALL:
        return None
    part = instr.location.part
    if isinstance(error, IndexError | ValueError):
        return FailedCheck.NOT_EMPTY if isinstance(part, ir.Apply) and part.function.on_empty else None
    return FailedCheck.NOT_ZERO if isinstance(error, ZeroDivisionError) else FailedCheck.NOT_NONE


def _instr_at(printed: PrintedFunction, trace: TracebackType) -> Instr | None:
    _, _, start, end = next(islice(trace.tb_frame.f_code.co_positions(), trace.tb_lasti // 2, None))
    return printed.instr_at(trace.tb_lineno, start, end)


def _running(printed: PrintedFunction, instr: Instr | None, frame: FrameType) -> list[Running]:
    from rulewright.compiler.lir.copying import activations
    from rulewright.compiler.lir.nodes import Op

    location, held = (instr and instr.location) or printed.function.location, frame.f_locals
    found = []
    for title, span, scope in activations(location, printed.function.title):
        values = {}
        for local, value in scope.items():
            if value.op is Op.CONST:
                values[local] = value.data
            elif (name := printed.variables.get(value.data)) in held:
                values[local] = held[name]
        found.append(Running(title, span, values))
    return found
