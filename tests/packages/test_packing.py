"""Making a package, using one in place, and refusing a bad one."""

import hashlib
import io
import json
import os
import random
import stat
import struct
import sys
import zipfile
import zlib
from pathlib import Path

import pytest
from packages.samples import BYTES, FILES, PLAY, RULES, house_rule, package, run, tree, write

import rulewright
from rulewright import limits
from rulewright.packages import pack
from rulewright.runtime.interface import checked_of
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
    ruleset = checked_of(rulewright.load("race.zip", house_rules=["longer.pkg", "hats"])).ruleset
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
        ({"parts/play.yaml": PLAY.replace("+= 1", "+= 1 / me.steps")}, "play.yaml:5"),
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


def test_another_programs_zip_with_a_manifest_is_replaced_only_by_force():
    with zipfile.ZipFile("add-on.zip", "w") as other:
        other.writestr("manifest.json", '{"manifest_version": 3, "name": "An add-on"}')
    before = Path("add-on.zip").read_bytes()
    result = run("pack", "race", "--out", "add-on.zip")
    assert result.exit_code == 2 and "--force" in result.stderr and Path("add-on.zip").read_bytes() == before
    assert run("pack", "race", "--out", "add-on.zip", "--force").exit_code == 0
    assert archive.read_package("", Path("add-on.zip").read_bytes()).files == BYTES


def test_not_even_force_replaces_what_is_packed():
    assert "one of the files to be packed" in run("pack", "race", "--out", "race/cards.csv", "--force").stderr
    assert Path("race/cards.csv").read_bytes() == BYTES["cards.csv"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and pipes")
def test_a_link_stays_a_link_and_a_pipe_a_pipe():
    os.symlink("real.zip", "link.zip")
    os.mkfifo("pipe")
    assert "leads nowhere" in run("pack", "race", "--out", "link.zip").stderr
    assert "is not a file" in run("pack", "race", "--out", "pipe", "--force").stderr
    Path("real.zip").write_bytes(package(version="0.1"))
    pack("race", "link.zip")
    assert Path("link.zip").is_symlink() and Path("pipe").is_fifo()
    assert archive.read_package("", Path("real.zip").read_bytes()).facts["version"] == "1.0.0"


def test_a_full_disk_leaves_the_earlier_package(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    Path("out.zip").write_bytes(package(version="0.1"))
    before = tree(tmp_path)
    monkeypatch.setattr(os, "fsync", full)
    result = run("pack", "race", "--out", "out.zip")
    assert result.exit_code == 1 and "out.zip" in result.stderr and "No space left" in result.stderr
    assert tree(tmp_path) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows follows `..` out of a folder that is not there")
def test_the_package_itself_is_checked_and_not_only_its_source():
    write("race", {"rules.yaml": RULES.replace("cards.csv", "art/../cards.csv"), "art/boot.png": ""})
    result = run("pack", "race", "--out", "out.zip")
    assert result.exit_code == 1 and str(Path("out.zip/rules.yaml")) in result.stderr
    assert not Path("out.zip").exists()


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


def with_second_names(names):
    """The package with more files, each with a Unicode Path field. The manifest lists what the fields say."""
    stream = io.BytesIO()
    whole = package(BYTES | dict.fromkeys(names.values(), b"more"))
    with zipfile.ZipFile(io.BytesIO(whole)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in (archive.MANIFEST, *BYTES):
            new.writestr(name, old.read(name))
        for first, second in names.items():
            member = zipfile.ZipInfo(first)
            field = struct.pack("<BL", 1, zlib.crc32(first.encode())) + second.encode()
            member.extra = struct.pack("<HH", 0x7075, len(field)) + field
            new.writestr(member, b"more")
    return stream.getvalue()


@pytest.mark.parametrize("second", ["{here}/out.txt", "../out.txt", ".installed.json", "README.MD", "cards.csv"])
def test_a_second_name_in_a_unicode_path_field_is_checked_too(tmp_path, second):
    Path("bad.zip").write_bytes(with_second_names({"note.txt": second.format(here=tmp_path.as_posix())}))
    before = tree(tmp_path)
    for command in ("install", "validate"):
        result = run(command, "bad.zip")
        # An older Python passes over the field, and so finds other files than the manifest lists.
        assert result.exit_code == 1 and (sys.version_info < (3, 12) or "outside-folder" in result.output)
    assert tree(tmp_path) == before


@pytest.mark.skipif(sys.version_info < (3, 12), reason="an older Python passes over the field")
def test_a_harmless_second_name_serves():
    assert archive.read_package("", with_second_names({"epee.txt": "épée.txt"})).files["épée.txt"] == b"more"


def test_whatever_the_names_nothing_is_written_outside_the_folder_or_over_another_file(tmp_path):
    chance, parts, written = random.Random(1), ["a", "A", "b", "c", "d", "..", ".", "", "a\\..", "é", "e\u0301"], 0
    for number in range(200):
        names = ("x/" + "/".join(chance.choices(parts, k=chance.randint(1, 3))) for _ in range(2))
        files = {name: name.encode() for name in names}
        around = tmp_path / "tries" / str(number)
        folder = around / "in" / "here"
        try:
            archive.write_files(folder, files)
        except rulewright.RulesetError:
            assert not around.exists()
        else:
            written += 1
            found = {path: data for path, data in tree(around).items() if data}
            assert found == {folder / name: data for name, data in files.items()}
    assert 10 < written < 190


def test_damage_to_any_byte_is_refused_or_harmless():
    files = {"rules.yaml": b"format: 1"}
    whole, refused = package(files), 0
    for at in range(len(whole)):
        try:
            assert archive.read_package("p", whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]).files == files
        except rulewright.RulesetError:
            refused += 1
    assert refused > len(whole) / 2
