"""A rulebook for a game with its house rules and options, as plain text, Markdown or a web page."""

from rulewright.rulebook.contents import Contents
from rulewright.rulebook.plain import markdown, text_lines
from rulewright.runtime.game import Game

__all__ = ["as_html", "as_markdown", "as_text"]


def as_text(game: Game, width: int = 80) -> str:
    """Wrapped to `width` columns, with no markup and no control codes."""
    return "".join(f"{line}\n" for line in text_lines(Contents(game).book(), width))


def as_markdown(game: Game) -> str:
    return markdown(Contents(game).book())


def as_html(game: Game) -> str:
    """One printable page that needs no other file."""
    from rulewright.rulebook.page import html

    return html(Contents(game).book())
