"""Writes a rulebook as one printable web page."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from rulewright.rulebook.book import Book
from rulewright.rulebook.plain import lines_of, tidy


def render(package: str, template: str, **values: object) -> str:
    """Fills in one of the package's templates. Every value is escaped."""
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: "\n".join(map(tidy, lines_of(value))) if type(value) is str else value,
    )
    environment.tests["a"] = lambda value, kind: type(value).__name__ == kind
    return environment.from_string(files(package).joinpath(template).read_text(encoding="utf-8")).render(values)


def html(book: Book) -> str:
    return render("rulewright.rulebook", "rulebook.html.jinja", book=book)
