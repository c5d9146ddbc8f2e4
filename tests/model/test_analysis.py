"""What the checker learns of a ruleset, sound or not, and how an editor asks for it."""

import random
import re
import shutil
import textwrap
from functools import cache

import pytest

from rulewright import limits
from rulewright.language.syntax import is_name
from rulewright.language.types import FLAG, NUMBER, PLAYER, UNKNOWN, Type, list_of, zone_of
from rulewright.model.analysis import analyse
from rulewright.model.check import check
from rulewright.model.checking import BUILT_IN_NAMES
from rulewright.model.definition_kinds import DefinitionKind as Kind
from rulewright.problems import Problems, RulesetError
from rulewright.source import assemble
from rulewright.source.former_names import respelt
from support import ROOT, SHIPPED, write_ruleset

CARD = Type("piece", "card")
RULES = """
options:
  goal: {default: 5, text: The points that win.}
components:
  card:
    fields: {cost: number, colour: word}
    csv: cards.csv
zones:
  deck: {holds: card, starts_with: every card}
  hand: {holds: card, per: player}
counters:
  "points": {per: player}
formulas:
  price:
    takes: {item: card}
    is: item.cost + 1
groups:
  spending:
    takes: {bonus: number}
actions:
  buy:
    groups: spending
    takes: {extra: number}
    choose:
      pick: deck where pick.colour == red
    do:
      - let paid = price(pick) + extra
      - move pick to me.hand
      - for: other in opponents
        do: other.points += paid
      - say: "🎲 \\"${me}\\" pays ${paid}"
  sell:
    choose:
      pick: me.hand without gem_2
    do: move pick to deck
rules:
  tax:
    after: [buy, sell]
    do: me.points -= pick.cost
  rebate:
    after: spending
    do: me.points += bonus
phases:
  play:
    turns: {}
    offer: [spending(1), sell]
endings:
  rich:
    when: some(players where it.points >= goal)
    highest: player.points
"""
SHEET = "Name,Cost,Colour,copies\ngem,goal - 1,red,2\norb,3,red,1\nrod,4,blue,1\n"


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "cards.csv").write_text(SHEET, encoding="utf-8")
    return write_ruleset(tmp_path, RULES)


def at(path, marked):
    """The file, line and column of the `|` in a piece of the file's text."""
    text = path.read_text("utf-8")
    before = text[: text.index(marked.replace("|", "")) + marked.index("|")]
    return path, before.count("\n") + 1, len(before) - before.rfind("\n")


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def place(definition):
    return definition.span.line, definition.span.column


def local_names(model, where):
    return [one.name for one in model.names_in_scope(*where) if one.kind in (Kind.LOCAL, Kind.CHOICE, Kind.PARAMETER)]


def problems_of_loading(path):
    problems = Problems()
    try:
        check(assemble(path, problems).document, problems)
    except RulesetError as error:
        return list(map(str, error.problems))
    return list(map(str, problems.in_order()))


def assert_references_spell_their_names(model):
    for reference in model.references:
        written, name = reference.span.text, reference.definition.name
        assert respelt(written, name, "other"), reference  # perhaps as a plural or a title


@pytest.mark.parametrize(
    ("use", "declaration", "kind", "type_"),
    [
        (">= |goal", "|goal: {", Kind.OPTION, NUMBER),
        ("every ca|rd", "|card:\n", Kind.COMPONENT, CARD),
        ("{item: |card}", "|card:\n", Kind.COMPONENT, CARD),
        ("to me.hand|", "|hand: {", Kind.ZONE, zone_of(CARD)),
        ("other.|points", '"|points"', Kind.COUNTER, NUMBER),
        ("item.|cost", "{|cost: n", Kind.FIELD, NUMBER),
        ("|item.cost", "{|item: ", Kind.PARAMETER, CARD),
        ("= |price(", "|price:\n", Kind.FORMULA, NUMBER),
        ("where |pick", "|pick: deck", Kind.CHOICE, CARD),
        ("${|paid}", "let |paid", Kind.LOCAL, NUMBER),
        ("|other.points", "for: |other", Kind.LOCAL, PLAYER),
        ("[|buy, ", "|buy:\n", Kind.ACTION, None),
        ("+= |bonus", "{|bonus:", Kind.PARAMETER, NUMBER),
        ("[|spending(1)", "|spending:\n", Kind.GROUP, None),
    ],
)
def test_a_use_leads_to_its_definition(rules, use, declaration, kind, type_):
    analysis = analyse(rules)
    assert analysis.problems == []
    found = analysis.model.definition_at(*at(rules, use))
    assert (found.kind, found.type, place(found)) == (kind, type_, at(rules, declaration)[1:])
    assert analysis.model.definition_at(*at(rules, declaration)) is found


def test_definitions_carry_their_text_and_what_they_take(rules):
    model = analyse(rules).model
    assert model.definition_at(*at(rules, ">= |goal")).doc == "The points that win."
    assert model.definition_at(*at(rules, "= |price(")).takes == (("item", CARD),)
    some = model.definition_at(*at(rules, "|some("))
    assert (some.kind, some.span) == (Kind.BUILT_IN_FUNCTION, None)
    assert "Whether there is an item." in some.doc
    assert set(BUILT_IN_NAMES) <= {one.name for one in model.names_in_scope(*at(rules, "|some("))}
    assert [one.name for one in model.definitions_in(rules)][:4] == ["goal", "card", "cost", "colour"]


def test_a_name_in_a_rule_on_two_actions_means_the_choice_of_each(rules):
    found = analyse(rules).model.definitions_at(*at(rules, "-= |pick"))
    assert list(map(place, found)) == [at(rules, "|pick: deck")[1:], at(rules, "|pick: me")[1:]]


def test_each_expression_has_its_type_and_the_one_expected(rules):
    model = analyse(rules).model
    found = [model.expression_at(*at(rules, marked)) for marked in ("in |opponents", "colour =|= red", "== |red")]
    assert [(one.span.text, one.type, one.expected) for one in found] == [
        ("opponents", list_of(PLAYER), None),
        ("pick.colour == red", FLAG, FLAG),
        ("red", Type("word", "colour"), Type("word", "colour")),
    ]
    assert [word.name for word in model.values[found[-1].expected]] == ["red", "blue"]
    assert {"hand", "points", "out", "number"} == {member.name for member in model.members_of(PLAYER)}
    assert {"top", "cost", "face_up"} <= {member.name for member in model.members_of(zone_of(CARD))}


def test_locals_are_in_scope_only_where_they_can_be_named(rules):
    model = analyse(rules).model
    assert local_names(model, at(rules, "= |price(")) == ["pick", "extra", "me"]
    assert local_names(model, at(rules, "+= |paid")) == ["other", "paid", "pick", "extra", "me"]
    assert local_names(model, at(rules, "${|paid}")) == ["paid", "pick", "extra", "me"]
    assert local_names(model, at(rules, "where |it")) == ["it", "me"]
    assert local_names(model, at(rules, "some(|players")) == ["me"]
    assert {"deck", "goal", "price"} <= {one.name for one in model.names_in_scope(*at(rules, "some(|players"))}


@pytest.mark.parametrize(("line", "column"), [(0, 1), (1, 0), (1, 1), (1, 900), (900, 1)])
def test_there_is_nothing_outside_the_rules(rules, line, column):
    model = analyse(rules).model
    for file in (rules, "elsewhere.yaml"):
        assert model.definition_at(file, line, column) is model.expression_at(file, line, column) is None
        assert model.names_in_scope(file, line, column) == []


def test_a_spreadsheet_declares_and_uses_names(rules):
    model, sheet = analyse(rules).model, rules.with_name("cards.csv")
    assert model.definition_at(*at(sheet, "|Cost")) is model.definition_at(*at(rules, "item.|cost"))
    assert model.definition_at(*at(sheet, "|goal")).kind == Kind.OPTION
    assert model.expression_at(*at(sheet, "goal |- 1")).type == NUMBER
    known = {one.name for one in model.names_in_scope(*at(sheet, "|goal"))}
    assert "goal" in known and "deck" not in known
    red, gem = model.definition_at(*at(rules, "== |red")), model.definition_at(*at(rules, "|gem_2"))
    assert (red.kind, red.span.file.name, red.span.line) == (Kind.WORD, str(sheet), 2)
    assert sorted(use.span.line for use in model.references_to(red)) == [3, at(rules, "== |red")[1]]
    assert (gem.kind, place(gem)) == (Kind.ROW, (2, 1))


def test_a_house_rule_leads_into_its_base(rules):
    house_rule = rules.with_name("thrift.yaml")
    text = """
        format: 1
        id: thrift
        name: Thrift
        version: 1.0.0
        extends: ./rules.yaml
        remove: [rules.tax]
        change:
          components.card.table.orb.cost: goal
          actions.sell.choose.pick: me.hand
        add:
          counters.pot: {}
          rules.saving: {before: phases.play, do: pot += price(deck.top)}
    """
    house_rule.write_text(textwrap.dedent(text), encoding="utf-8")
    analysis = analyse(rules, [house_rule])
    assert analysis.problems == []

    def found(marked):
        return analysis.model.definition_at(*at(house_rule, marked))

    assert place(found("actions.|sell")) == at(rules, "|sell:\n")[1:]
    assert place(found("choose.|pick")) == at(rules, "|pick: me")[1:]
    assert place(found("phases.|play")) == at(rules, "|play:\n")[1:]
    assert [found(marked).kind for marked in (".|orb", "orb.|cost", "|price(")] == [Kind.ROW, Kind.FIELD, Kind.FORMULA]
    assert found("|pot +=") is found("counters.|pot")
    assert found("rules.|tax").is_removed and place(found("rules.|tax")) == at(rules, "|tax:")[1:]
    assert not found("actions.|sell").is_removed


@pytest.mark.parametrize(
    ("old", "new", "use", "kind"),
    [
        ("price(pick)", "prise(pick)", "prise(|pick)", Kind.CHOICE),
        ("price(pick)", "price(pick, goal)", "pick, |goal)", Kind.OPTION),
        ("other.points += paid", "other.pints += paid", "+= |paid", Kind.LOCAL),
        ("price(pick) + extra", "price(pick +", "+= |paid", Kind.LOCAL),
        ("hand: {holds: card", "hand: {holds: crad", "to me.|hand", Kind.ZONE),
        ("card, per: player", "card, per: plaier", "to me.|hand", Kind.ZONE),
        ("after: spending", "after: spnding", "me.|points += bonus", Kind.COUNTER),
        ("    turns: {}", "    in: play", "1), |sell]", Kind.ACTION),
    ],
)
def test_names_are_found_beside_an_error(rules, old, new, use, kind):
    edit(rules, old, new)
    analysis = analyse(rules)
    assert analysis.ruleset is None
    assert list(map(str, analysis.problems)) == problems_of_loading(rules) != []
    assert analysis.model.definition_at(*at(rules, use)).kind == kind
    assert analysis.model.expression_at(*at(rules, "player.|points")).type == NUMBER


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("after: [buy, sell]", "after: [buy, "),
        ("  tax:", "  tax"),
        ("do: move pick to deck", 'do: "move pick'),
        ("    after: spending", "\tafter: spending"),
        ("rules:", "rools:"),
        ("csv: cards.csv", "csv: cardz.csv"),
    ],
)
def test_what_cannot_be_read_is_left_out_and_the_rest_keeps_its_places(rules, old, new):
    edit(rules, old, new)
    analysis = analyse(rules)
    assert analysis.ruleset is None
    assert list(map(str, analysis.problems)) == problems_of_loading(rules) != []
    assert place(analysis.model.definition_at(*at(rules, "player.|points"))) == at(rules, '"|points"')[1:]
    assert analysis.model.definition_at(*at(rules, "${|paid}")).type == NUMBER


def test_unsaved_texts_stand_in_for_their_files(rules):
    sheet = rules.with_name("cards.csv")
    texts = {str(sheet): SHEET.replace("orb,3", "orb,gaol").replace("\n", "\r\n")}
    (problem,) = analyse(rules, texts=texts).problems
    assert (problem.file, problem.line, problem.column, problem.hint) == (str(sheet), 3, 5, "Did you mean `goal`?")
    assert analyse(rules).problems == []


def test_half_typed_text_has_a_scope(rules):
    edit(rules, "move pick to me.hand", "move pick to ")
    edit(rules, "other.points", "other.poi")
    model = analyse(rules).model
    assert local_names(model, at(rules, "move pick to |\n")) == ["paid", "pick", "extra", "me"]
    assert model.expression_at(*at(rules, "|other.poi")).type == PLAYER
    assert model.expression_at(*at(rules, "other.p|oi")).type == UNKNOWN


CHAIN = "".join(f"  f{n}: f{n + 1} + 1\n" for n in range(900)) + "  f900: 1\n"
NESTED = "  p0: {}\n" + "".join(f"  p{n + 1}: {{in: p{n}}}\n" for n in range(70))
SLIPS = "".join(f"  f{n}: slip{n}\n" for n in range(limits.PROBLEMS + 20))
MANY = "".join(f"  c{n}: {{per: coin}}\n" for n in range(30))


@pytest.mark.parametrize(
    "edits",
    [
        {"components:\n": "components:\n  coin: {copies: 15000, per: player}\n"},
        {"components:\n": "components:\n  coin: {copies: 19000}\n", "counters:\n": f"counters:\n{MANY}"},
        {"zones:\n": "boards:\n  map: {grid: {columns: 60, rows: 60}}\nzones:\n"},
        {"zones:\n": "boards:\n  map: {text: No cells yet.}\nzones:\n"},
        {"formulas:\n": f"formulas:\n{CHAIN}"},
        {"formulas:\n": f"formulas:\n{SLIPS}"},
        {"phases:\n": f"phases:\n{NESTED}"},
    ],
    ids=["pieces", "slots", "cells", "no cells", "chain", "errors", "phases"],
)
def test_analysis_goes_on_where_loading_stops(rules, edits):
    for old, new in edits.items():
        edit(rules, old, new)
    analysis = analyse(rules)
    assert list(map(str, analysis.problems)) == problems_of_loading(rules) != []
    assert analysis.model.expression_at(*at(rules, "player.|points")).type == NUMBER
    assert analysis.model.definition_at(*at(rules, "${|paid}")).type == NUMBER


def test_a_ruleset_that_is_not_there_gives_an_empty_model(tmp_path):
    analysis = analyse(tmp_path / "missing.yaml")
    assert [problem.code for problem in analysis.problems] == ["not-found"]
    assert not analysis.model.definitions


shipped_analysis = cache(analyse)


@pytest.mark.parametrize("ruleset", SHIPPED)
def test_in_a_bundled_ruleset_each_name_is_a_reference_that_spells_its_definition(ruleset):
    analysis = shipped_analysis(ruleset)
    model = analysis.model
    assert analysis.ruleset and analysis.problems == []
    assert_references_spell_their_names(model)
    assert {reference.definition for reference in model.references} <= set(model.definitions)
    starts = {(reference.span.file.name, reference.span.start) for reference in model.references}
    names = [one.span for one in model.expressions if is_name(one.span.text)]
    names = [span for span in names if not span.text.isdecimal() and span.text not in ("true", "false", "none")]
    assert names
    assert [span.text for span in names if (span.file.name, span.start) not in starts] == []
    assert [one for one in model.expressions if one.type == UNKNOWN] == []


@pytest.mark.parametrize("ruleset", ["war-chest", "market-day", "crazy-eights", "coup-de-card", "noble-petition"])
def test_renaming_everything_by_its_references_leaves_a_sound_ruleset(ruleset, tmp_path):
    folder = shutil.copytree(ROOT / "rulesets" / ruleset, tmp_path / ruleset)
    model = analyse(folder).model
    # Other names are made from those of rows and words, and the library's are not ours to change.
    renamed = {
        one
        for one in model.definitions
        if one.is_written and one.kind not in (Kind.ROW, Kind.WORD) and one.span.file.name.startswith(str(folder))
    }
    spans = {one.span for one in renamed} | {use.span for use in model.references if use.definition in renamed}
    assert len(spans) > 50
    for name, end in sorted({(span.file.name, span.end) for span in spans}, reverse=True):
        text = (folder / name).read_text("utf-8")
        (folder / name).write_text(f"{text[:end]}_x{text[end:]}", encoding="utf-8")
    assert list(map(str, analyse(folder).problems)) == []


def damaged(text, chooser):
    for _ in range(chooser.randint(1, 3)):
        words = list(re.finditer(r"\w+", text))
        word, other = chooser.choice(words), chooser.choice(words)[0]
        line = text.rfind("\n", 0, word.start()) + 1, text.index("\n", word.start())
        start, end, new = chooser.choice(
            [
                (*word.span(), other),
                (*word.span(), chooser.choice(["", "0", "none", "99999", "me.", "it", "(", "[]", "é🎲"])),
                (*word.span(), word[0][:-1] + "q"),
                (word.end(), line[1], ""),
                (*line, ""),
            ]
        )
        text = text[:start] + new + text[end:]
    return text


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_ruleset_gives_a_model_and_the_problems_of_loading_it(rules, seed):
    chooser, sheet = random.Random(seed), rules.with_name("cards.csv")
    sound = {path: path.read_text("utf-8") for path in (rules, sheet)}
    whole, kept = len(analyse(rules).model.references), []
    for _ in range(30):
        victim = chooser.choice([rules, rules, rules, sheet])
        for path, text in sound.items():
            path.write_text(damaged(text, chooser) if path == victim else text, encoding="utf-8")
        analysis = analyse(rules)
        assert list(map(str, analysis.problems)) == problems_of_loading(rules)
        assert (analysis.ruleset is None) == any(problem.severity == "error" for problem in analysis.problems)
        assert_references_spell_their_names(model := analysis.model)
        if not analysis.ruleset:
            kept.append(len(model.references) / whole)
        for reference in chooser.sample(model.references, min(5, len(model.references))):
            where = reference.span.file.name, reference.span.line, reference.span.column
            assert reference.definition in model.definitions_at(*where)
    assert len(kept) >= 10
    assert sum(share > 0.5 for share in kept) > 0.8 * len(kept)
