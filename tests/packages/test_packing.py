"""Making a package, using one in place, and refusing a bad one."""

import hashlib
import io
import json
import os
import stat
import zipfile
from pathlib import Path

import pytest
from packages.samples import BYTES, FILES, PLAY, RULES, house_rule, package, run, tree, write

import rulewright
from rulewright import limits
from rulewright.packages import pack
from rulewright.source import archive
from rulewright.source.formats import this_release


def test_a_package_holds_the_ruleset_and_nothing_else():
    write("race", {"games.csv": "seat\n1\n", "notes.yaml": "a: 1", ".git/config": ""})
    result = run("pack", "race")
    assert "Packed race 1.0.0 into race-1.0.0.zip. 1 scenario passed." in result.stdout
    with zipfile.ZipFile("race-1.0.0.zip") as packed:
        assert {name: packed.read(name) for name in packed.namelist()[1:]} == BYTES
        assert json.loads(packed.read("manifest.json")) == {
            "package": 1,
            "release": this_release(),
            "id": "race",
            "name": "Race",
            "version": "1.0.0",
            "format": 1,
            "licence": "CC0-1.0",
            "extends": [],
            "files": {name: hashlib.sha256(data).hexdigest() for name, data in BYTES.items()},
        }


def test_the_same_files_give_the_same_bytes():
    write("elsewhere", dict(reversed(FILES.items())))
    os.utime("elsewhere/rules.yaml", (1e9, 1e9))
    os.chmod("elsewhere/cards.csv", 0o700)
    first = pack("race", "race/a.zip").path.read_bytes()
    assert pack("elsewhere", "b.zip").path.read_bytes() == first == pack("race", "race/a.zip").path.read_bytes()


def test_a_package_serves_as_a_ruleset_or_a_house_rule_without_being_installed(home):
    write(".", {"longer.yaml": house_rule("longer")})
    assert "no `licence`" in run("pack", "longer.yaml", "--out", "longer.pkg").stderr
    assert archive.read_package("", Path("longer.pkg").read_bytes()).facts["extends"] == ["race >= 1.0, < 2"]
    Path("race.zip").write_bytes(package())
    ruleset = rulewright.load("race.zip", house_rules=["longer.pkg", "hats"])._engine.ruleset
    assert (ruleset.options["goal"].value, [piece.row for piece in ruleset.pieces]) == (3, ["boot", "boot", "hat"])
    assert run("test", "race.zip").stdout.endswith("1 passed, 0 failed\n")
    assert not home.exists()


def test_a_package_can_not_extend_a_file_outside_itself():
    far = "../" * 20 + Path("race").resolve().relative_to(Path.cwd().anchor).as_posix()
    Path("far.zip").write_bytes(package({"rules.yaml": house_rule("far", far).encode()}))
    with pytest.raises(rulewright.RulesetError, match="outside-folder"):
        rulewright.load("far.zip")


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ({"parts/play.yaml": PLAY.replace("me.steps +", "me.stpes +")}, "Did you mean `steps`?"),
        ({"rules.yaml": RULES.replace("default: 2", "default: 5")}, "scenario-failed"),
        ({"parts/play.yaml": PLAY.replace("+= 1", "+= 1 / me.steps")}, "play.yaml:4"),
        ({"house-rules/bad.yaml": house_rule("bad", "race", "remove: rules.gone")}, "bad.yaml:5"),
        ({"rules.yaml": RULES.replace("cards.csv", ".cards.csv"), ".cards.csv": "name\nboot\n"}, "on every system"),
    ],
)
def test_what_would_not_work_for_others_is_not_packed(edits, words):
    write("race", edits)
    result = run("pack", "race", "--out", "out.zip")
    assert result.exit_code == 1 and words in result.stderr
    assert not Path("out.zip").exists()


def test_a_base_must_be_named_by_its_id():
    assert "Name it by its id" in run("pack", write("far", {"rules.yaml": house_rule("far", "../race")})).stderr


def test_packing_never_writes_over_another_kind_of_file():
    assert run("pack", "race", "--out", "race/cards.csv").exit_code == 2
    assert Path("race/cards.csv").read_bytes() == BYTES["cards.csv"]
    with zipfile.ZipFile("photos.zip", "w") as photos:
        photos.writestr("cat.png", "")
    assert "is not a package" in run("pack", "race", "--out", "photos.zip").stderr
    assert not archive.has_manifest(Path("photos.zip"))


@pytest.mark.parametrize(("option", "status"), [(("--players", "2"), 0), (("--with", "no-such-rule"), 1)])
def test_settings_are_checked_and_not_packed(option, status):
    result = run("pack", "race", "--out", "out.zip", *option)
    assert (result.exit_code, "--extends" in result.stderr, Path("out.zip").exists()) == (
        status,
        not status,
        not status,
    )


def test_a_package_from_the_first_release_still_serves():
    kept = Path(__file__).with_name("kept.zip")
    assert run("test", kept).stdout.endswith("1 passed, 0 failed\n")
    assert "Installed race 1.0.0.\nIts house rules: hats." in run("install", kept).stdout


def rezipped(name, data=b"", mode=0, compression=zipfile.ZIP_DEFLATED):
    """The package with one member written afresh, or with None left out, and the manifest as it was."""
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(package())) as old, zipfile.ZipFile(stream, "w") as new:
        for other in set(old.namelist()) - {name}:
            new.writestr(other, old.read(other))
        if data is not None:
            member = zipfile.ZipInfo(name)
            member.external_attr = mode << 16
            new.writestr(member, data, compression)
    return stream.getvalue()


UNFIT = [
    "../out.txt",
    "a/../../out.txt",
    "/out.txt",
    "..\\out.txt",
    "C:/out.txt",
    "readme.md",
    "rules.yaml.",
    "nul",
    "cards.csv/a",
]
BAD = {
    **{f"the path `{path}` leads outside": lambda path=path: package(BYTES | {path: b""}) for path in UNFIT},
    "`cards.csv` is a link": lambda: rezipped("cards.csv", b"../other.csv", stat.S_IFLNK | 0o777),
    "`cards.csv` has changed": lambda: rezipped("cards.csv", b"name\nboot\n"),
    "`cards.csv` is missing": lambda: rezipped("cards.csv", None),
    "`extra.txt` is not in the manifest": lambda: rezipped("extra.txt"),
    "has no `manifest.json`": lambda: rezipped("manifest.json", None),
    "`manifest.json` in `bad.zip` is damaged": lambda: rezipped("manifest.json", b"[" * 5000),
    "a package in format 2": lambda: package(BYTES | {".laid/out:anew": b""}, package=2),
    "rules are in format 2": lambda: package({"rules.yaml": b"format: 2\ninclude: https://elsewhere\n"}),
    "made by Rulewright 99.0": lambda: package(BYTES | {"rules.yaml": f"{RULES}art: x".encode()}, release="99.0"),
    "larger than the limit": lambda: rezipped("big.txt", bytes(limits.PACKAGE_BYTES + 1)),
    "limit of 2,000 files": lambda: package(BYTES | {f"{n}.txt": b"" for n in range(limits.PACKAGE_FILES)}),
    "is damaged or cut off": lambda: package()[:-40],
    "or is not a package": lambda: rezipped("cards.csv", BYTES["cards.csv"], compression=zipfile.ZIP_BZIP2),
    "holds no `rules.yaml`": lambda: package({}),
}


@pytest.mark.parametrize("words", BAD)
def test_a_bad_package_is_refused_and_nothing_is_written(tmp_path, words):
    Path("bad.zip").write_bytes(BAD[words]())
    before = tree(tmp_path)
    for command in ("install", "show"):
        result = run(command, "bad.zip")
        assert result.exit_code == 1 and words in result.stderr
    assert tree(tmp_path) == before


def test_damage_to_any_byte_is_refused_or_harmless():
    files = {"rules.yaml": b"format: 1"}
    whole, refused = package(files), 0
    for at in range(len(whole)):
        try:
            assert archive.read_package("p", whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]).files == files
        except rulewright.RulesetError:
            refused += 1
    assert refused > len(whole) / 2
