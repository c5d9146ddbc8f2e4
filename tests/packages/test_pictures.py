"""A ruleset's pictures are checked with it, and travel in its package."""

from pathlib import Path

import pytest
from packages.samples import RULES, run, write

import rulewright
from rulewright.problems import Problems
from rulewright.runtime.interface import checked_of
from rulewright.source.pictures import pictures_of

DRAWING = '<svg xmlns="http://www.w3.org/2000/svg"/>'


def with_pictures(pictures, **files):
    write("race", {"rules.yaml": f"{RULES}\npictures: {pictures}\n", "art/Boot.SVG": DRAWING, **files})


def test_they_are_packed_and_installed():
    with_pictures("{faces: {all: art/*}, icons: {step: step.svg}}", **{"step.svg": DRAWING})
    assert run("pack", "race").exit_code == 0
    Path("race").rename("gone")
    assert run("install", next(path for path in Path().glob("race*"))).exit_code == 0
    found = pictures_of(checked_of(rulewright.load("race")).assembly, Problems())
    assert {key: one.path.read_text("utf-8") for key, one in found.items()} == dict.fromkeys(
        [("faces", "boot"), ("icons", "step")], DRAWING
    )


@pytest.mark.parametrize(
    ("pictures", "told"),
    [
        ("{faces: {boot: art/shoe.svg}}", "art/shoe.svg"),
        ("{faces: {bot: art/Boot.SVG}}", "Did you mean `boot`?"),
        ("{faces: {boot: cards.csv}}", "is not a picture that a browser can show"),
        ("{faces: {boot: ../outside.svg}}", "outside"),
    ],
)
def test_a_mistake_is_explained_at_its_line(pictures, told):
    with_pictures(pictures)
    Path("outside.svg").write_text(DRAWING, encoding="utf-8")
    result = run("validate", "race", "--strict", "--playouts", "0")
    assert result.exit_code == 1 and told in result.output and "rules.yaml" in result.output
