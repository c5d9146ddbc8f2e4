"""Any text gives a ruleset or problems. What a ruleset then means is tested in tests/oracle."""

from contextlib import suppress

from checking.sample import CONDITION, GAME, STEP, edited
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright
from rulewright.language.parser import parse
from rulewright.language.syntax import RESERVED, STEP_WORDS
from rulewright.problems import Problems, SourceFile, Span
from rulewright.source.nodes import Scalar

seeded = settings(derandomize=True, deadline=None, database=None)
WORDS = [*sorted(RESERVED), *STEP_WORDS, *"()[].,+-*/<=", "==", "+=", "1", "me", "card", "deck", "pot", "count", "it"]
soup = st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join) | st.text(max_size=20)


def scalar(text):
    return Scalar(text, Span(SourceFile("typed", text), 0, len(text)))


@settings(seeded, max_examples=150)
@given(soup, st.sampled_from(["expression", "step", "binding"]))
def test_any_text_parses_or_is_one_problem_inside_it(text, start):
    problems = Problems()
    tree = parse(scalar(text), start, problems)
    assert len(problems.in_order()) == (tree is None)
    assert all(0 <= problem.span.start <= len(text) for problem in problems.in_order())


@settings(seeded, max_examples=30)
@given(st.sampled_from([CONDITION, STEP, "every card", "{start: 0}", "[play, rest]", GAME]), soup)
def test_any_text_in_a_ruleset_gives_a_game_or_a_ruleset_error(tmp_path_factory, old, new):
    with suppress(rulewright.RulesetError):
        assert rulewright.load(edited(tmp_path_factory.getbasetemp(), old, new)).id == "trial"
