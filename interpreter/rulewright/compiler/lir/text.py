"""The low IR as text, for reading and for tests. A `!` marks a check."""

from __future__ import annotations

from collections import Counter
from typing import Any

from rulewright.compiler.lir.nodes import Function, Instr, Op, Variable

_WIDTH = 90
_MOST_SHOWN = 12


def text_of(code: Function | Instr) -> str:
    writer = _Writer()
    if isinstance(code, Instr):
        return writer.text(code, 0)
    params = " ".join(f"{writer.name(param)}:{param.type}" for param in code.params)
    return f"(function {_title(code)} ({params}) {code.result}\n  {writer.text(code.body, 2)})"


def _title(function: Function) -> str:
    return (
        f"block{function.block}"
        if function.block is not None
        else function.title.replace("`", "").replace(" ", ":") or "_"
    )


def _constant(value: Any) -> str:
    if isinstance(value, list):
        shown = " ".join(map(_constant, value[:_MOST_SHOWN]))
        return f"[{shown} ...]" if len(value) > _MOST_SHOWN else f"[{shown}]"
    return str(value).lower() if value is None or isinstance(value, int | float) else f"<{type(value).__name__}>"


class _Writer:
    def __init__(self) -> None:
        self._names: dict[Variable, str] = {}
        self._uses: Counter[str] = Counter()

    def name(self, variable: Variable) -> str:
        if variable not in self._names:
            stem = variable.name or "t"
            self._uses[stem] += 1
            self._names[variable] = f"${stem}" if self._uses[stem] == 1 else f"${stem}{self._uses[stem]}"
        return self._names[variable]

    def text(self, instr: Instr, indent: int) -> str:
        op, data = instr.op, instr.data
        if op is Op.ARRAY:
            return f"@{data.name}"
        if instr.is_atom:
            return _constant(data) if op is Op.CONST else self.name(data) if op is Op.GET else "state"
        is_check = instr.location and op not in (Op.FOR, Op.LOOP, Op.CALL, Op.SPEND)
        head = [(data.name if op is Op.LIBRARY else op.name.lower()) + "!" * bool(is_check)]
        if isinstance(data, Variable) or op is Op.KEEP:
            head += map(self.name, data if op is Op.KEEP else [data])
        elif isinstance(data, Function) or op is Op.FIELD:
            head.append(_title(data) if isinstance(data, Function) else str(data))
        parts = [self.text(arg, indent + 2) for arg in instr.args]
        line = f"({' '.join([*head, *parts])})"
        if "\n" not in line and indent + len(line) <= _WIDTH:
            return line
        if op is not Op.SEQ and parts and "\n" not in parts[0] and len(parts) > 1:
            head.append(parts.pop(0))
        return f"({' '.join(head)}" + "".join(f"\n{' ' * (indent + 2)}{part}" for part in parts) + ")"
