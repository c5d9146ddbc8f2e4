"""Draws a report as one HTML file that needs nothing else."""

from importlib.resources import files
from itertools import count

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from rulewright_cli.output import safe
from rulewright_cli.report.charts import svg_of
from rulewright_cli.report.document import Document

_GOOD_NEWS = ("player_advantage", "no_difference", "difference", "even_decks", "even_seats", "rating")


def page_of(document: Document) -> str:
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value if isinstance(value, Markup) else safe(str(value)),
    )
    numbers = count()
    environment.filters["svg"] = lambda chart: Markup(svg_of(chart, next(numbers)))
    environment.filters["prose"] = _prose
    template = files(__package__).joinpath("page.html.jinja").read_text(encoding="utf-8")
    return environment.from_string(template).render(document=document, good_news=_GOOD_NEWS)


def _prose(text: str) -> Markup:
    """Names between backticks are set as code. Everything is escaped."""
    parts = safe(text).split("`")
    if len(parts) % 2 == 0:
        parts = ["`".join(parts)]
    return Markup().join(Markup("<code>%s</code>") % part if at % 2 else part for at, part in enumerate(parts))
