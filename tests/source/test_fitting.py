"""The quick check of a schema agrees with jsonschema."""

import random
from collections import Counter

import pytest

from rulewright.problems import Problems
from rulewright.source import read_documents, shapes
from rulewright.source.fitting import surely_fits
from rulewright.source.schemas import linked
from rulewright.source.trees import plain
from support import ROOT

ODD_VALUES = [None, "1", "2", "yes", "a word", [], ["1"], ["1", "2", "3"], {}, {"if": "x"}, {"do": []}, [{"for": "x"}]]
ODD_KEYS = ["do", "then", "text", "until", "type", "nonsense"]


def mutated(value, chooser):
    """A copy with one change, somewhere inside."""
    if not value or isinstance(value, str) or chooser.random() < 0.1:
        return chooser.choice(ODD_VALUES)
    copy = value.copy()
    at = chooser.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    roll = chooser.random()
    if roll < 0.1:
        del copy[at]
    elif roll < 0.2 and isinstance(copy, dict):
        copy[chooser.choice(ODD_KEYS)] = copy[at]
    else:
        copy[at] = mutated(copy[at], chooser)
    return copy


@pytest.mark.parametrize(
    ("kind", "pattern"),
    [
        ("ruleset", "*/rules.yaml"),
        ("house-rule", "*/house-rules/*/rules.yaml"),
        ("scenario", "hearts/*/*.yaml"),
        ("position", "*/positions/*.yaml"),
    ],
)
def test_both_checks_agree_on_bundled_files_with_a_change(kind, pattern):
    schema, chooser, verdicts = linked(kind), random.Random(1), Counter()
    validator = shapes._validator_class()(schema)
    paths = sorted((ROOT / "rulesets").glob(pattern))
    documents = [plain(document) for path in paths for document in read_documents(path, Problems())]
    for _ in range(200):
        value = mutated(chooser.choice(documents), chooser)
        verdicts[fits := surely_fits(value, schema)] += 1
        assert fits == validator.is_valid(value), value
    assert min(verdicts[True], verdicts[False]) >= 10


def test_a_keyword_that_it_does_not_know_is_left_to_jsonschema():
    assert surely_fits("ab", {"type": "string"})
    assert not surely_fits("ab", {"type": "string", "maxLength": 1})
    assert not surely_fits("ab", {"if": {"maxLength": 5}, "then": False})
