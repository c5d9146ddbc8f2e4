"""The kinds of file that commands write, and how each is told from a file that someone else made."""

import hashlib
import re
from enum import Enum
from pathlib import Path

from rulewright.source.files import encoding_of

IMAGE_MAKER = "Rulewright"
_MOST_BYTES = 16_000_000
_SUBTITLE = r"Version\s.*?,\s+for\s[\d\s,tor]+\splayers?\."
_POLICY = """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"""
_GAME_COLUMNS = re.compile(r"(.*,)?game,seed,(seat_\d+,)+outcome,ending,winners,.*,error\n")
_SCHEMA = re.compile(
    r'\{\s*"\$schema": "http://json-schema\.org/[^"]*",\s*"description": ".*",\s*'
    r'"title": "(a ruleset|a house rule|a scenario|a position|an included file)",'
)
_SEAL = "# Until it is edited, `rulewright show --out` may replace this file: "
TUNED_SEAL = "# Until it is edited, `rulewright tune --out` may replace this file: "


class OutputKind(Enum):
    """Each value is what a message calls it."""

    RULEBOOK = "a rulebook that `rules` wrote"
    CARDS = "a page that `cards` wrote"
    IMAGE = "a picture that `cards` drew"
    REPORT = "a playtest's report"
    GAMES = "a playtest's table of games"
    SCHEMA = "a schema that `schema` wrote"
    MERGED_RULES = "as `show --out` left it"
    TUNED_RULE = "as `tune --out` left it"


def kind_of(path: Path) -> OutputKind | None:
    """By what the file holds, since its name says nothing of who wrote it."""
    with path.open("rb") as stream:
        data = stream.read(_MOST_BYTES)
        if data.startswith(b"%PDF"):
            stream.seek(max(0, path.stat().st_size - _MOST_BYTES))  # it names its maker near the end
            keywords = re.search(rb"<pdf:Keywords>(Cards|Rules) by Rulewright<", stream.read())
            return keywords and {b"Cards": OutputKind.CARDS, b"Rules": OutputKind.RULEBOOK}[keywords[1]]
    if data.startswith(b"\x89PNG"):
        return OutputKind.IMAGE if b"tEXtSoftware\0" + IMAGE_MAKER.encode() in data[:200] else None
    text = data.decode(encoding_of(data), "replace").lstrip("\ufeff").replace("\r\n", "\n")
    if text.lstrip().lower().startswith("<!doctype html>"):
        return _kind_of_page(text.partition("<style>")[0])
    if _is_sealed(text, _SEAL):
        return OutputKind.MERGED_RULES
    if _is_sealed(text, TUNED_SEAL):
        return OutputKind.TUNED_RULE
    if _SCHEMA.match(text):
        return OutputKind.SCHEMA
    if _GAME_COLUMNS.match(text):
        return OutputKind.GAMES
    return OutputKind.RULEBOOK if _is_rulebook(text) else None


def sealed(rules: str, seal: str = _SEAL) -> str:
    """Rules, with a last line that shows whether they have been edited: people start rulesets from them."""
    return f"{rules}{seal}{hashlib.sha256(rules.encode(errors='replace')).hexdigest()[:12]}\n"


def _is_sealed(text: str, seal: str) -> bool:
    return text == sealed(text.rpartition(seal)[0], seal)


def _kind_of_page(head: str) -> OutputKind | None:
    kinds = {"rules": OutputKind.RULEBOOK, "cards": OutputKind.CARDS, "playtest report": OutputKind.REPORT}
    title = re.search(r": ([a-z ]+)</title>", head)
    return kinds.get(title[1]) if title and _POLICY in head else None


def _is_rulebook(text: str) -> bool:
    """In Markdown or plain text. One with a section of someone's own is theirs."""
    opening = text[:4000]
    if re.match(rf"# .*\n\n{_SUBTITLE}", opening) and "\n\n**" in text:
        headings = re.findall(r"\n#+ (.*)", text)
    elif re.match(rf"(.+\n)+?=+\n{_SUBTITLE}", opening):
        headings = re.findall(r"\n\n(.+)\n-+(?=\n)", text)
    else:
        return False
    from rulewright.rulebook.book import ChapterTitle  # slow to import, and seldom needed

    return bool(headings) and set(ChapterTitle).issuperset(headings)
