"""A game with one of everything that can be printed, and ways to read print files back."""

import ctypes
import math

import pypdfium2
from PIL import Image
from pypdfium2 import raw
from typer.testing import CliRunner

from rulewright_cli.app import app
from support import write_ruleset

MM = 72 / 25.4
GAME = """
options:
  price: {default: 2}
words:
  good: [wood, ore]
components:
  card:
    back: Market
    fields:
      cost: number
      kind: word
      power: number
      gives: goods of good
      luck: {type: number, layout: hidden}
      lore: {type: text, layout: text}
    table:
      axe: {cost: price, kind: tool, power: 7, luck: 99, gives: 2 wood + 1 ore, copies: 4, ink: "#c00000"}
      long_bow: {cost: 3, kind: weapon, copies: 5, text: Pay 1 wood to shoot far., lore: Yew bends.}
      drum: {cost: 1, kind: tool, text: It is loud.}
  pawn: {per: player, copies: 2, table: {pawn: {}}}
  patch: {fields: {shape: shape}, table: {hook: {shape: [X., X., XX]}}}
  die: {sides: 6, table: {die: {}}}
boards:
  meadow: {grid: {columns: 12, rows: 3}, size: 30}
zones:
  deck: {holds: card, starts_with: every card}
  home: {holds: pawn, per: player, starts_with: every pawn}
  basket: {holds: patch, starts_with: every patch}
  cup: {holds: die, starts_with: every die}
phases:
  play: {turns: {each: 1}, offer: rest}
  over: {do: end tired}
actions:
  rest: {text: Put your feet up.}
endings:
  tired: {outcome: draw}
"""
PICTURES = "pictures: {faces: {axe: axe.png}, backs: {card: back.png}, icons: {wood: wood.png}}\n"


def run(folder, text, *arguments, command="cards", status=0):
    result = CliRunner().invoke(app, [command, str(write_ruleset(folder, text)), *map(str, arguments)])
    assert result.exit_code == status, result.output or repr(result.exception)
    return " ".join(result.output.replace("│", " ").split())


def printed(folder, text, *arguments):
    """The pages, and what the command said."""
    said = run(folder, text, "--out", folder / "out.pdf", *arguments)
    return pages_of(folder / "out.pdf"), said


def pages_of(path):
    return pypdfium2.PdfDocument(path.read_bytes())


def words(*pages):
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


def paths(page):
    """Each as its left, top, width and height in millimetres, from the points that it goes through."""

    for one in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        points = []
        for at in range(raw.FPDFPath_CountSegments(one.raw)):
            x, y = ctypes.c_float(), ctypes.c_float()
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(one.raw, at), x, y)
            points.append(one.get_matrix().on_point(x.value, y.value))
        xs, ys = [x / MM for x, _ in points], [(page.get_height() - y) / MM for _, y in points]
        yield min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def boxes(page, width, height):
    """The top left corners of what is drawn at that size, to within 0.05 mm."""
    found = [(x, y) for x, y, across, down in paths(page) if abs(across - width) + abs(down - height) < 0.05]
    # An area and the line round it are two paths.
    distinct = [one for at, one in enumerate(found) if all(math.dist(one, other) > 0.05 for other in found[:at])]
    return sorted(((round(x, 2), round(y, 2)) for x, y in distinct), key=lambda corner: corner[::-1])


def seen(page):
    """As a picture, with two pixels to the millimetre."""
    return page.render(scale=2 / MM).to_pil().convert("RGB")


def draw_pictures(folder):
    for name, colour in (("axe", "#00ff00"), ("back", "#0000ff"), ("wood", "#ff00ff")):
        Image.new("RGB", (40, 30), colour).save(folder / f"{name}.png")


def area(image, colour):
    """In square millimetres."""
    return sum(count for count, one in image.getcolors(1 << 24) if one == colour) / 4
