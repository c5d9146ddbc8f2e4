"""Writes PDF and PNG files, and says what is in them. Importing it needs the extra `print`."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rulewright.cards import PAPERS
from rulewright.model.sizes import PrintSize
from rulewright.printing.book import book_json
from rulewright.printing.images import draw_images, plan_images
from rulewright.printing.kit import Kit, Printable
from rulewright.printing.sheets import Imposition
from rulewright.printing.typesetting import typesetter
from rulewright.runtime.game import Game
from rulewright.spelling import listing
from rulewright_cli import output, progress
from rulewright_cli.destinations import Destination
from rulewright_cli.documents import IMAGE_MAKER, OutputKind


def write_rulebook(game: Game, paper: str, file: Destination) -> None:
    with typesetter({}) as setter:
        file.save_parts([setter.book(book_json(game, PrintSize(*PAPERS[paper])))])
    for warning in setter.warnings:
        output.warn(warning)


def write_kit(
    kit: Kit, file: Destination | None, folder: Path | None, paper: str, bleed: float, backs: bool, force: bool
) -> None:
    """Every file's place is checked before any is written."""
    sheets = Imposition(kit.items if file else [], PrintSize(*PAPERS[paper]), bleed, backs)
    plans = plan_images(kit.items, bleed) if folder else []
    pictures = [picture.path for picture in kit.art.used.values()]
    images = {
        plan.name: Destination((folder or Path()) / plan.name, OutputKind.IMAGE, force, option="--images")
        for plan in plans
    }
    for image in images.values():
        if image.target.exists() and any(map(image.target.samefile, pictures)):
            image.refuse(f"`{image.path}` is one of the game's own pictures. Give a folder of its own.")
    with typesetter(kit.art.used) as setter:
        if file:
            with progress.doing("Typesetting the cards"):
                file.save_parts([setter.pdf(sheets.pages, f"{kit.ruleset.name} {kit.ruleset.version}")])
            sides = ", on both sides, flipped on the long edge" if backs else ""
            output.say(f"{_summary(kit.items)} on {output.counted(len(sheets), 'sheet')}. Print at 100%{sides}.")
        if folder:
            with progress.doing("Drawing the pictures") as task:
                for done, (name, png) in enumerate(draw_images(plans, setter, IMAGE_MAKER), 1):
                    images[name].write([png])
                    task.count(done, len(plans), "picture")
            output.say(f"{_summary(kit.items)} as {output.counted(len(plans), 'picture')} in {folder}.")
    for warning in setter.warnings:
        output.warn(warning)


def _summary(items: Sequence[Printable]) -> str:
    counts = Counter(item.noun for item in items for _ in range(item.count))
    nouns = ("card", "tile", "token", "die", "board", "score sheet")
    return listing([output.counted(counts[noun], noun) for noun in nouns if counts[noun]])
