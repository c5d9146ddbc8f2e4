"""Unicode's own line breaks, which come with text that is pasted from a word processor or a PDF.

Editors and spreadsheets don't end a line at one, so in a text or a cell it is a line break of that text.
"""

import re

_SEPARATOR = re.compile("[\x85\u2028\u2029]")
# YAML 1.1 lets one end a line. It does so where what follows could start a line: an indent, a comment, a dash or a key.
_ENDS_A_YAML_LINE = re.compile(
    r"""[\x85\u2028\u2029](?=[\s\]}]|\Z|#\s|-\s|---|\.\.\.\s|["']?[a-z][\w.-]*["']?:\s)|(?<![^\n])[\x85\u2028\u2029]"""
)
# YAML's parser would end the line at any of them, so it is shown a code that Unicode keeps for no letter.
_STAND_IN = "\ufdd0"


def with_line_feeds(text: str) -> str:
    return _SEPARATOR.sub("\n", text)


def with_yaml_line_ends(text: str) -> str:
    """Those that end a line become line feeds, and all the others U+2028."""
    return text if text.isascii() else _SEPARATOR.sub("\u2028", _ENDS_A_YAML_LINE.sub("\n", text))


def hidden_from_yaml(text: str) -> str:
    return text.replace("\u2028", _STAND_IN)


def back_from_yaml(value: str) -> str:
    return value.replace(_STAND_IN, "\n")
