"""What YAML would misread, and what the schema check reports and repairs."""

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from source.sample import GAME, edited, only_problem, problems_of, rules_of, write

from rulewright.problems import Problems
from rulewright.source import assemble, check_schema, parse_text, yaml_reader
from rulewright.source.nodes import Broken
from rulewright.source.trees import plain

IF = "if: left > 3"
SAY = "say: Taken."
# What is replaced, what is typed, the code, how the marked text starts, and words of the message or hint.
MISTAKES = [
    (IF, "if: ! (left > 3)", "yaml-tag", "! (left", "`not`"),
    (IF, "if: !done", "yaml-tag", "!done", "`not`"),
    (IF, "if: !!python/object:os.system x", "yaml-tag", "!!python", "tag"),
    (IF, "if: #hand > 3", "cut-by-comment", "#hand", "count("),
    (SAY, "say: You are #1 now", "cut-by-comment", "#1 now", "quotes"),
    ("      - draw 1", "        - draw 1", "indented-too-far", "- draw", "Line its dash up"),
    ("      - say", "        - say", "indented-too-far", "- say", "Line its dash up"),
    (SAY, "say: Winner: Ann", "needs-quotes", "Winner", '"Winner: Ann"'),
    (SAY, "Round 1: draw", "unknown-key", "Round 1", "`say:`"),
    (SAY, "say: {player} wins", "needs-quotes", "{player}", "${...}"),
    (SAY, "say: {player}", "needs-quotes", "player", "${player}"),
    (SAY, 'say: "Hi" he said', "needs-quotes", '"Hi"', "quotes"),
    (SAY, 'say: "Hi', "unclosed", "- say", "Close"),
    (SAY, "say: *wow", "unknown-alias", "*wow", "quotes"),
    (IF, "if: >3", "needs-quotes", ">3", "gold > 3"),
    (IF, "if: >= 3", "needs-quotes", ">= 3", "gold > 3"),
    (IF, "if: [1, 2] == deck", "needs-quotes", "[1, 2]", "round brackets"),
    (IF, "if: left > 3:", "needs-quotes", "left", "last colon"),
    ("do: shuffle deck", "do: [draw(deck, 2)]", "split-at-comma", "draw(deck", "line of its own"),
    (SAY, "{if: max(a, b) > 2, then: shuffle deck}", "split-at-comma", "max(a", "line of its own"),
    ("{cost: 2}", "{cost: 2, text: Sharp, heavy}", "split-at-comma", "Sharp", "line of its own"),
    ("[take]", "[take", "unclosed", "offer", "Close"),
    (IF, f"{IF}\n    if: true", "duplicate-key", "if", "line 38"),
    ("    per: player", "\tper: player", "tab-indent", "", "spaces"),
    ("    per: player", "\u00a0\u00a0\u00a0\u00a0per: player", "odd-space", "", "ordinary spaces"),
    ("per: player", "per:\u00a0player", "odd-space", "per:", "ordinary spaces"),
    ("default: 3", "default:3", "missing-space", "default:3", "`default: 3`"),
    ("per: player", "per:player", "missing-space", "per:player", "`per: player`"),
    (IF, "if:left > 3", "missing-space", "if:left", "`if: left > 3`"),
    ("{cost: 2}", "{cost:2}", "missing-space", "cost:2", "`cost: 2`"),
    ("- draw 1", "-draw 1", "missing-space", "-draw", "`- draw 1"),
    ("    starts_with", "      starts_with", "bad-indent", "starts_with", "Line it up"),
    ("    starts_with", "   starts_with", "bad-indent", "starts_with", "same column"),
    ("  deck:", "  deck", "yaml-syntax", "deck", "colon"),
    ("holds: card", "hodls: card", "unknown-key", "hodls", "`holds`"),
    ("holds: card", "contains: card", "unknown-key", "contains", "`holds`"),
    ("zones:", "zonez:", "unknown-key", "zonez", "`zones`"),
    ("per: player", "colour: red", "unknown-key", "colour", "seen_by"),
    (SAY, "sya: Taken.", "unknown-key", "sya", "`say`"),
    (SAY, "if: true\n        do: shuffle deck", "unknown-key", "do", "`then`"),
    (SAY, "if: true\n        tehn: shuffle deck", "unknown-key", "tehn", "`then`"),
    (SAY, "say: Hi\n        together: true", "unknown-key", "together", "`say` step"),
    (SAY, "if: true", "missing-key", "if", "`then`"),
    (SAY, "else: shuffle deck", "missing-key", "else", "`if`"),
    (SAY, "ask: me", "missing-key", "ask", "`offer`"),
    ("    after: take\n", "", "missing-key", "first", "`adjusts`"),
    ("after: take", "trigger: take", "unknown-key", "trigger", "after"),
    ("after: take", "after: take\n    before: take", "unknown-key", "before", "`after` rule"),
    ("after: take", "adjusts: left", "unknown-key", "do", "`to`"),
    ("    holds: card\n", "", "missing-key", "deck", "`holds`"),
    ("per: player", "seen_by: hodler", "wrong-value", "hodler", "`holder`"),
    ("per: player", "ordered: maybe", "wrong-value", "maybe", "true or false"),
    ("turns: forever", "turns: forevre", "wrong-value", "forevre", "`forever`"),
    ("version: 1.2.0", "version: one", "wrong-value", "one", "1.0.0"),
    ("id: duel", "id: ../duel", "wrong-value", "../duel", "slashes"),
    (IF, "if:", "empty-value", "if", "an expression"),
    ("hand_size:\n    default: 3", "hand_size: 3", "wrong-shape", "3", "`default:`"),
    ("  left: count", "  - left: count", "wrong-shape", "- left", "dashes"),
    ("per: player", "per: [player]", "wrong-shape", "[player]", "a name"),
]


@pytest.fixture(params=["C", "Python"])
def either_parser(request, monkeypatch):
    if request.param == "Python":
        monkeypatch.setattr(yaml_reader, "_LOADER", yaml.SafeLoader)


@pytest.mark.usefixtures("either_parser")
@pytest.mark.parametrize(("old", "new", "code", "marked", "words"), MISTAKES, ids=[m[1] for m in MISTAKES])
def test_a_mistake_is_one_problem_at_its_spot(tmp_path, old, new, code, marked, words):
    problem = only_problem(write(tmp_path / "a.yaml", edited(old, new)))
    assert problem.code == code, str(problem)
    assert problem.span.text.startswith(marked)
    assert words in f"{problem.message} {problem.hint}"
    assert (problem.severity == "warning") == ("#1" in new)


def test_all_problems_come_in_one_run(tmp_path):
    text = edited(SAY, "say: Winner: Ann").replace(IF, "if: >= 3").replace("per: player", "pre: [player]")
    found = problems_of(write(tmp_path / "a.yaml", text))
    assert [(problem.line, problem.code) for problem in found] == [
        (21, "unknown-key"),
        (21, "wrong-shape"),
        (34, "needs-quotes"),
        (38, "needs-quotes"),
    ]


def test_the_tree_is_repaired(game, tmp_path):
    text = edited("zones:", "zonez:").replace("holds: card", "hodls: card").replace(IF, "if: {a: b}")
    document = assemble(write(tmp_path / "a.yaml", text), Problems()).document
    assert list(document.entries) == list(rules_of(game))
    assert plain(document.map("zones")) == rules_of(game)["zones"]
    assert isinstance(document.map("rules").map("first").get("if"), Broken)


@pytest.mark.parametrize("word", ["on", "off", "yes", "no", "null", "~", "1.10", "010", "2:1", "騎士"])
def test_scalars_stay_as_written(tmp_path, word):
    rules = rules_of(write(tmp_path / "a.yaml", edited("sword: {cost: 2}", f"{word}:\n        cost: {word}")))
    assert rules["components"]["card"]["table"][word] == {"cost": word}


@pytest.mark.parametrize(
    "text", ['seed: "7"', "seed: 7.0", "given:", "steps: {play: pass}", "with: one", "dice: [010, 2]"]
)
def test_the_schema_decides_the_type(text):
    problems = Problems()
    node = parse_text("a", f"name: 1\n{text}\n" + ("" if "steps" in text else "steps: []"), problems)
    check_schema(node, "scenario", problems)
    assert problems.in_order() == []


def test_scenarios_and_positions_are_checked():
    problems = Problems()
    text = "name: a\ngiven: {active: two, deck: [x]}\nsteps:\n  - paly: x\n  - hidden: {piece: x}\n"
    check_schema(parse_text("a", text, problems), "scenario", problems)
    assert [problem.code for problem in problems.in_order()] == ["wrong-value", "unknown-key", "missing-key"]


def test_aliases_and_merges():
    text = "x-base: &base {a: 1, b: [2]}\nc: {z: 0, <<: *base, a: 3}\nd: *base\n"
    node = parse_text("a", text, Problems())
    assert plain(node) == {"c": {"z": "0", "b": ["2"], "a": "3"}, "d": {"a": "1", "b": ["2"]}}
    assert node.map("c").get("b") is not node.map("d").get("b")


@pytest.mark.usefixtures("either_parser")
@pytest.mark.parametrize(
    "text",
    [
        "é: 騎士 🎲 and\n    not spot",
        "a: >\n  one and\n  not spot\n",
        "a: |- # a spot\n  one\n\n  spot\n",
        "a: 'it''s a\n  spot'",
        'a: "caf\\u00e9 \\"x\\"\\n\\tn spot"',
        "a: e\u0301pe\u0301e spot",
        "a: &same some spot",
        "a: &spots spot",
    ],
)
def test_a_place_inside_a_value(text):
    [value] = parse_text("a", text, Problems()).entries.values()
    at = value.text.index("spot")
    assert value.part(at, at + 4)[1:] == (text.rindex("spot"), text.rindex("spot") + 4)


def test_escape_codes_never_reach_the_tree():
    assert parse_text("a", '"\\e[31mred"', Problems()).text == "\ufffd[31mred"


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(
    st.lists(
        st.tuples(st.integers(0, len(GAME)), st.integers(0, 9), st.text("\n\t :-[]{},#!&*>|'\"?%a.\\", max_size=4)),
        max_size=4,
    )
)
def test_any_edit_gives_rules_or_problems_with_places(tmp_path_factory, edits):
    text = GAME
    for at, length, typed in edits:
        text = text[:at] + typed + text[at + length :]
    for problem in problems_of(write(tmp_path_factory.getbasetemp() / "edited.yaml", text)):
        assert 1 <= problem.line <= text.count("\n") + 1
        assert problem.hint
