"""A player of a bundled game is told why they are asked, and where its rules part from the designer's."""

import pytest

from rulewright.model import ir
from rulewright.model.reach import all_roots
from rulewright.runtime.interface import checked_of
from support import SHIPPED, shipped

each_ruleset = pytest.mark.parametrize("ruleset", SHIPPED)


def ordinary_offers(rules):
    """Those that a phase makes to the player whose turn it is, whatever has happened. The phase's text tells them."""
    steps = (step for phase in rules.phases.values() for step in phase.steps)
    return {step for step in steps if isinstance(step, ir.Offer) and ir.is_var(step.who, ir.ME)}


@each_ruleset
def test_every_question_outside_the_ordinary_turn_has_a_prompt(ruleset):
    rules = checked_of(shipped(ruleset)).ruleset
    questions = {part for part in ir.walk(*all_roots(rules)) if isinstance(part, ir.Offer | ir.Ask)}
    assert questions
    assert [str(part.span) for part in questions - ordinary_offers(rules) if not part.prompt] == []


@each_ruleset
def test_every_rule_has_a_text_to_show_when_it_falls_due(ruleset):
    rules = checked_of(shipped(ruleset)).ruleset.rules
    assert [name for name, rule in rules.items() if not rule.text] == []


@pytest.mark.parametrize(
    ("ruleset", "ruling", "words"),
    [
        ("coup-de-card", "augments", '''"increase an enemy general's chance to hit"'''),
        ("coup-de-card", "victory", '"no generals left in their deck"'),
        ("duel-of-nobles", "inferred_reputations", "are inferred"),
        ("duel-of-nobles", "levy_floor", "The designer sets no floor"),
        ("dueling-nobles", "capped_shifts", "are capped"),
        ("dueling-nobles", "abilities", "is not the designer's"),
    ],
)
def test_a_ruling_says_where_it_parts_from_the_designer(ruleset, ruling, words):
    assert words in checked_of(shipped(ruleset)).ruleset.rulings[ruling].text
