"""Fills in the templates that lie beside this file."""

import textwrap
from importlib.resources import files

from rulewright.starter.house_rule import WIDTH


def filled(template: str, values: dict[str, object]) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined)
    environment.filters["commented"] = lambda text: textwrap.fill(
        text, WIDTH, initial_indent="## ", subsequent_indent="##   "
    )
    return environment.from_string(files(__package__).joinpath(template).read_text(encoding="utf-8")).render(values)
