"""The verifier refuses each kind of malformed function."""

import pytest

from rulewright.compiler.lir import build
from rulewright.compiler.lir.nodes import Function, Instr, Location, Op, Variable
from rulewright.compiler.lir.types import INT, NOTHING
from rulewright.compiler.lir.verify import Malformed, verify
from rulewright.problems import NOWHERE

X, ONE = Variable("x", INT), build.const(1)


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        (build.get(X), "not known here"),
        (build.let(X, ONE, build.assign(X, ONE)), "can't be changed"),
        (build.let(X, ONE, build.let(X, ONE, ONE)), "bound twice"),
        (build.BREAK, "in no loop"),
        (build.length(ONE), r"operand 1 is int, and not \[any\]"),
        (Instr(Op.IF, NOTHING, [ONE, build.SKIP, build.SKIP]), "operand 1 is int, and not flag"),
        (Instr(Op.NOT, INT, []), "takes 1 operands"),
        (build.spend(ONE, None), "needs a location"),
        (build.TRUE, "doesn't give int"),
    ],
)
def test_a_malformed_function_is_refused(body, complaint):
    with pytest.raises(Malformed, match=complaint):
        verify(Function("", [], INT, 0, Location(NOWHERE, None, {}), body=body))
