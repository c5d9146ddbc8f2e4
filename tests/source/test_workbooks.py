"""Sheets of `.xlsx` and `.ods` files. Those in `saved` are one workbook, as LibreOffice saves it in each form."""

import io
import re
import shutil
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest
from decks.duel import write_duel
from source.sample import house_rule, only_problem, problems_of, rules_of, write
from source.test_tables import with_component
from typer.testing import CliRunner

import rulewright
from rulewright import limits
from rulewright.packages.gathering import gather
from rulewright.problems import Problems
from rulewright.runtime.interface import checked_of
from rulewright.source import assemble, freeze, thaw
from rulewright.source.trees import plain
from rulewright_cli import watching
from rulewright_cli.app import app
from support import write_ruleset

SAVED = Path(__file__).with_name("saved")
each_kind = pytest.mark.parametrize("name", ["cards.xlsx", "cards.ods"])
SPELLS = """fields: {type: word, cost: number, vp: number, rare: flag, chance: text, empty: number}
    headings: {cost: Mana Cost ($), copies: How many, rare: Rare?, text: Effect}
    csv: %s#spell cards"""


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    path.parent.mkdir(exist_ok=True)
    book.save(path)
    return path


def edited(path, part, old, new):
    """As another program might have written it."""
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as was, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as now:
        for name in was.namelist():
            data = was.read(name)
            if name.endswith(part):
                data, found = re.subn(old, new, data, count=1)
                assert found
            now.writestr(name, data)


def reading(game, sheet, fields="{cost: number}"):
    return with_component(game, f"fields: {fields}\n    csv: {sheet}")


def table_of(game):
    return rules_of(game)["components"]["unit"]["table"]


@each_kind
def test_a_sheet_is_read_as_it_is_shown(game, name):
    """It has a title, a margin, a comment, formulas, merged cells, a total, and an error beside the table."""
    shutil.copy(SAVED / name, game)
    problems = Problems()
    table = plain(assemble(with_component(game, SPELLS % name), problems).document)["components"]["unit"]["table"]
    assert [(one.code, one.span.cell) for one in problems.in_order()] == [
        *(("unused-column", cell) for cell in ("H4", "I4", "K4")),
        ("csv-row", "A9"),
    ]
    assert list(table) == ["Fire_Bolt", "minus_1_Coin", "plus_1_Coin", "Millers_Cart"]
    alike = {"type": "Instant_Spell"}
    assert table["Fire_Bolt"] == alike | {
        **{"cost": "1", "vp": "2", "copies": "3", "rare": "true", "chance": "50%"},
        "text": 'Pick one:\n- 2  wood, "now"\n- 1 stone',
    }
    assert table["minus_1_Coin"] == alike | {
        **{"cost": "3", "copies": "1", "rare": "false", "chance": "25%"},
        **{"text": "Lose a coin.", "title": "-1 Coin"},
    }


@each_kind
def test_an_error_is_told_with_its_sheet_and_its_cell(game, name):
    shutil.copy(SAVED / name, game)
    found = problems_of(reading(game, f"{name}#Broken", "{cost: number, pt: text}"))
    assert [(one.span.cell, one.code, one.severity) for one in found] == [
        ("B3", "cell-error", "error"),
        ("C3", "cell-error", "error"),
        ("D3", "cell-error", "warning"),
        ("A4", "cell-error", "error"),
        ("B5", "date-for-number", "error"),
    ]
    assert str(found[0]).startswith(
        f"{game / name}, sheet Broken, cell B3: error[cell-error]: This cell holds the error `#DIV/0!`"
    )
    assert found[0].as_json().items() >= {"file": str(game / name), "sheet": "Broken", "cell": "B3", "line": 3}.items()


@each_kind
@pytest.mark.parametrize(
    ("sheet", "words"), [("", "`Spell Cards` and `Broken`."), ("#Brokn", "Did you mean `Broken`?")]
)
def test_the_sheet_must_be_clear(game, name, sheet, words):
    shutil.copy(SAVED / name, game)
    problem = only_problem(reading(game, name + sheet))
    assert (problem.code, problem.span.text, words in str(problem)) == ("which-sheet", name + sheet, True)


@pytest.mark.parametrize("value", [None, b"<v>0</v>"])
def test_a_formula_that_a_script_wrote_is_neither_empty_nor_zero(game, value):
    path = workbook(game / "cards.xlsx", Cards=[["name", "cost"], ["a, b", "=1+1"]])
    if value:
        edited(path, "sheet2.xml", rb"<v ?/>|<v></v>", value)
    problem = only_problem(reading(game, "cards.xlsx"))
    assert (problem.code, problem.span.cell, problem.span.text) == ("cell-error", "B2", "=1+1")


def test_so_it_is_in_an_open_document(game):
    path = Path(shutil.copy(SAVED / "cards.ods", game))
    edited(path, "content.xml", rb'(table:formula="of:=\[.D5\]\*2")[^>]*><text:p>2</text:p>', rb"\1>")
    errors = [one for one in problems_of(with_component(game, SPELLS % "cards.ods")) if one.severity == "error"]
    assert [(one.code, one.span.cell) for one in errors] == [("cell-error", "E5")]


def test_a_sheet_of_notes_is_passed_over(game):
    workbook(game / "cards.xlsx", Notes=[["Read me"], ["name"]], Cards=[["name", "cost"], ["a", 1]])
    assert table_of(reading(game, "cards.xlsx")) == {"a": {"cost": "1"}}


def test_a_size_that_was_saved_wrong_loses_no_row(game):
    path = workbook(game / "cards.xlsx", Cards=[["name", "cost"], ["a", 1], [7, 2.0]])
    edited(path, "sheet2.xml", b'ref="A1:B3"', b'ref="A1:A1"')
    assert table_of(reading(game, "cards.xlsx")) == {"a": {"cost": "1"}, "7": {"cost": "2"}}


@pytest.mark.parametrize(
    ("name", "data", "code"),
    [
        ("cards.xlsx", b"name,cost\na,1\n", "bad-workbook"),
        ("cards.ods", (SAVED / "cards.ods").read_bytes()[:3000], "bad-workbook"),
        ("cards.xls", b"\xd0\xcf\x11\xe0", "bad-workbook"),
        ("cards.xlsx", bytes(limits.FILE_BYTES + 1), "too-large"),
    ],
    ids=["text", "cut off", "old", "large"],
)
def test_what_is_no_workbook_is_refused(game, name, data, code):
    write(game / name, data)
    assert only_problem(reading(game, name)).code == code


@pytest.mark.parametrize(
    ("name", "part", "old", "new"),
    [
        ("cards.xlsx", "sheet1.xml", b"<sheetData>", b"<sheetData>" + b" " * limits.WORKBOOK_BYTES),
        ("cards.xlsx", "sheet1.xml", b'ref="C5:C6"', b'ref="C5:C99999999"'),
        ("cards.ods", "content.xml", b'number-rows-spanned="2"', b'number-rows-spanned="99999999"'),
        ("cards.ods", "content.xml", b'office:value="3"', b'office:value="3" table:number-columns-repeated="99999999"'),
    ],
    ids=["unpacked", "merged", "spanned", "repeated"],
)
def test_a_sheet_that_is_too_large_is_refused(game, monkeypatch, name, part, old, new):
    monkeypatch.setattr(limits, "SHEET_CELLS", 5_000)
    edited(Path(shutil.copy(SAVED / name, game)), part, old, new)
    assert only_problem(with_component(game, SPELLS % name)).code == "too-large"


STRICT = b"http://purl.oclc.org/ooxml/"
MAIN, LINKS = rb"http://[^\"]*/spreadsheetml/2006/main", rb"http://[^\"]*/officeDocument/2006/relationships"
FAR_RIGHT = b"".join(b'<row r="%d"><c r="XFD%d" s="0"/></row>' % (at, at) for at in range(3, 300))
AS_OTHERS_WRITE = {
    "rich text": [("sheet2.xml", b"<t>Old Well</t>", b"<r><rPr><b/></rPr><t>Old</t></r><r><t> Well</t></r>")],
    "furigana": [("sheet2.xml", b"<t>Old Well</t>", b'<t>Old Well</t><rPh sb="0" eb="1"><t>ido</t></rPh>')],
    "escapes": [("sheet2.xml", rb"<t[^>]*>A\s+B[^<]*", b"<t>A_x000D_\nB _xD83C__xDFB2_")],
    "formula": [("sheet2.xml", rb"<v>2</v>", b'<f>IFERROR(__xludf.DUMMYFUNCTION("A"),2)</f><v>2.0</v>')],
    "picture": [("sheet2.xml", rb"</row></sheetData>", b'<c r="E2" t="e" vm="1"><v>#VALUE!</v></c>\\g<0>')],
    "coloured to the edge": [("sheet2.xml", b"</sheetData>", FAR_RIGHT + b'<row r="1048576" ht="9"/></sheetData>')],
    "tick boxes": [("sheet2.xml", b"</sheetData>", b'<row r="9"><c r="C9" t="b"><v>0</v></c></row></sheetData>')],
    "odd font": [("styles.xml", b'<family val="2"', b'<family val="34"')],
    "odd view": [("sheet2.xml", b"<sheetView ", b'<sheetView newer="1" ')],
    "lost print titles": [
        (
            "workbook.xml",
            rb"<definedNames ?/>",
            b'<definedNames><definedName name="_xlnm.Print_Titles" localSheetId="1">#N/A</definedName></definedNames>',
        )
    ],
    "strict": [
        *((part, MAIN, STRICT + b"spreadsheetml/main") for part in ("workbook.xml", "sheet2.xml", "styles.xml")),
        *((part, LINKS, STRICT + b"officeDocument/relationships") for part in ("workbook.xml", "workbook.xml.rels")),
    ],
}


@pytest.mark.parametrize("edits", AS_OTHERS_WRITE.values(), ids=AS_OTHERS_WRITE)
def test_a_workbook_reads_the_same_however_it_was_written(game, edits):
    rows = [["name", "cost", "rare", "text", "symbol"], ["Old Well", 2, True, "A\nB 🎲"]]
    path = workbook(game / "cards.xlsx", Cards=rows)
    for edit in edits:
        edited(path, *edit)
    read = reading(game, "cards.xlsx", "{cost: number, rare: flag}")
    assert problems_of(read) == []
    assert table_of(read) == {"Old_Well": {"cost": "2", "rare": "true", "text": "A\nB 🎲"}}


def test_what_would_be_trimmed_away_has_a_limit_too(game, monkeypatch):
    monkeypatch.setattr(limits, "UNTRIMMED_WORKBOOK_BYTES", 1_000)
    workbook(game / "cards.xlsx", Cards=[["name", "cost"], ["a", 1]])
    assert only_problem(reading(game, "cards.xlsx")).code == "too-large"


def test_a_date_counts_from_1904_where_the_workbook_says_so(game):
    path = workbook(game / "cards.xlsx", Cards=[["name", "cost"], ["a", date(1900, 3, 1)]])
    edited(path, "workbook.xml", b"<workbookPr", b'<workbookPr date1904="1"')
    assert only_problem(reading(game, "cards.xlsx")).message.startswith("`1904-03-02` is a date")


def test_formulas_that_run_on_under_the_list_make_no_cards(game):
    write(game / "cards.csv", "name,cost\na,0\n,0\n,0\n")
    problem = only_problem(reading(game, "cards.csv"))
    table = plain(assemble(game, Problems()).document)["components"]["unit"]["table"]
    assert (problem.severity, problem.line, list(table)) == ("warning", 3, ["a"])


def test_a_house_rule_a_package_a_saved_game_and_a_watch_take_a_workbook(game, tmp_path):
    path = workbook(game / "cards.xlsx", One=[["name", "cost"], ["a", 1]], Two=[["name", "cost"], ["b", 2]])
    workbook(tmp_path / "more" / "more.xlsx", Cards=[["Title"], ["c"]])
    more = house_rule(tmp_path / "more", "more", "add: {components.unit.csv: more.xlsx}")
    assembly = assemble(reading(game, "[cards.xlsx#One, cards.xlsx#Two]"), Problems(), [more])
    table = thaw(freeze(assembly), Problems()).document.map("components").map("unit").map("table")
    assert list(table.entries) == ["a", "b", "c"]
    assert str(table.map("b").get("cost").span) == "duel/cards.xlsx#Two:B2"
    assert sorted(gather(game / "rules.yaml")) == ["cards.xlsx", "rules.yaml"]
    assert str(path) in watching.stamps_in({game})
    written = CliRunner().invoke(app, ["show", str(game), "--out", str(path), "--force"])
    assert (written.exit_code, zipfile.is_zipfile(path)) == (2, True)


def test_a_map_in_a_workbook(tmp_path):
    towns, roads = [["Town", "Next to"], ["Old Mill", "Ford"], ["Ford"], ["Keep"]], [["From", "To"], ["Ford", "Keep"]]
    workbook(tmp_path / "map.xlsx", Towns=towns, Roads=roads)
    board = "{csv: map.xlsx#Towns, path_csv: map.xlsx#Roads, headings: {links: Next to}}"
    rules = f"boards: {{town: {board}}}\nphases: {{only: {{do: end done}}}}\nendings: {{done: {{outcome: draw}}}}"
    town = checked_of(rulewright.load(write_ruleset(tmp_path, rules))).ruleset.boards["town"]
    assert (list(town.cells), town.geometry.neighbours) == (["Old_Mill", "Ford", "Keep"], [[1], [0, 2], [1]])


def test_the_lock_file_of_an_open_workbook_is_no_deck(tmp_path):
    duel = write_duel(tmp_path, ("decks/*.txt", "decks/*.xlsx"))
    rows = [[2, "Spark Imp"], [1, "Ayla, the Bold"], [1, "Hush"], [2, "Unit 7"], [2, "Éclair"]]
    workbook(duel / "decks" / "red.xlsx", Cards=rows)
    write(duel / "decks" / "~$red.xlsx", b"\x04user")
    assert list(rules_of(duel)["decks"]["ready"]) == ["red"]


def test_decks_in_a_workbook(tmp_path):
    rows = [[2, "Spark Imp"], [1, "Ayla, the Bold"], [1, "Hush"], [2, "Unit 7"], [2, "Éclair"]]
    duel = write_duel(tmp_path, ("decks/*.txt", "decks/all.xlsx#Red"))
    sheets = {"Red": [["Qty", "Title"], *rows], "Bare": [[None, *row] for row in rows]}
    path = workbook(duel / "decks" / "all.xlsx", **sheets, Bad=[["Qty", "Card"], ["=2", "Hush"], *rows])
    seated = checked_of(rulewright.load(duel, decks=["Red", f"{path}#Bare"])).ruleset.decks.seated
    wanted = {"Spark_Imp": 2, "Ayla_the_Bold": 1, "Hush": 1, "Unit_7": 2, "Éclair": 2}
    assert [(deck.name, deck.cards) for deck in seated] == [("Red", wanted), ("Bare", wanted)]
    with pytest.raises(rulewright.RulesetError, match=r"sheet Bad, cell A2: error\[cell-error\]"):
        rulewright.load(duel, decks=[f"{path}#Bad"])
