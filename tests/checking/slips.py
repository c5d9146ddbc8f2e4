"""Puts one-letter slips into the names of a ruleset, and judges what the checker says of them."""

import random
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase

import rulewright
from rulewright.problems import Problems
from rulewright.source import catalog, read_documents
from rulewright.source.nodes import Map, Scalar, Seq
from rulewright.source.schemas import linked

_WORD = re.compile(r"(?<![\w'])[A-Za-z]\w+")
_BINDS = re.compile(r"(?:\blet|\bfor:?) +$")
_PROSE = {"text", "say", "sentence", "otherwise", "credit", "licence", "rulings"}
# A slip in these makes a new name, which is no mistake where it stands.
_DECLARE = {"id", "name", "version", "words", "one_of", "teams", "product", "symbol", "ink", "back", "label"}
_DECLARE |= {"include", "csv", "extends", "conflicts", "overrides", "table", "cells", "paths", "rows_with"}
_DECLARE |= {"kind", "mechanisms", "keywords"}
_HOLD_NAMES = {"fields", "path_fields", "takes", "choose", "requires", "let", "prefers"}


@dataclass(frozen=True)
class Slip:
    file: Path
    start: int
    line: int
    right: str
    wrong: str


def uses(path):
    """Where each key of the format stands, and each name or keyword that a value uses."""
    sections = linked("ruleset")["properties"]

    def walk(node, trail):
        key = trail[-1] if trail else ""
        holds_names = key in _HOLD_NAMES or (len(trail) == 1 and "properties" not in sections.get(key, {}))
        if isinstance(node, Map):
            for name, inner in node.pairs():
                if not holds_names:
                    yield name.span, name.text
                if holds_names or name.text not in _DECLARE:
                    yield from walk(inner, (*trail, "" if holds_names and key != "rulings" else name.text))
        elif isinstance(node, Seq) and "fields" not in trail and "path_fields" not in trail:
            for item in node.items:
                yield from walk(item, trail)
        elif isinstance(node, Scalar):
            file, start, end = node.span
            is_prose = key in _PROSE or trail[0] == "rulings"
            stretches = [hole.span(1) for hole in re.compile(r"\$\{([^}]*)").finditer(file.text, start, end)]
            for low, high in stretches if is_prose else [(start, end)]:
                for word in _WORD.finditer(file.text, low, high):
                    if not _BINDS.search(file.text[max(0, word.start() - 8) : word.start()]):
                        yield node.span._replace(start=word.start(), end=word.end()), word[0]

    return [found for document in read_documents(path, Problems()) for found in walk(document, ())]


def slipped(word, chooser):
    at, letter = chooser.randrange(len(word)), chooser.choice(ascii_lowercase)
    swap = min(at, len(word) - 2)
    return chooser.choice(
        [
            word[:at] + word[at + 1 :],
            word[:at] + letter + word[at:],
            word[:at] + letter + word[at + 1 :],
            word[:swap] + word[swap + 1] + word[swap] + word[swap + 2 :],
        ]
    )


class Trial:
    """A scratch copy of a shipped game."""

    def __init__(self, ruleset, scratch):
        source = next(entry.path for entry in catalog.listing() if entry.id == ruleset).parent
        self.folder = Path(shutil.copytree(source, Path(scratch) / ruleset))
        self.texts = {path: path.read_text(encoding="utf-8") for path in sorted(self.folder.glob("*.yaml"))}
        self.uses = [(path, span, word) for path in self.texts for span, word in uses(path)]
        self.words = {word for _, _, word in self.uses}

    def slips(self, count, chooser):
        """On different lines. One that happens to make another of the game's own names is no slip to a checker."""
        found = {}
        for path, span, word in chooser.sample(self.uses, min(count, len(self.uses))):
            wrong = slipped(word, chooser)
            if wrong not in self.words:
                found[path, span.line] = Slip(path, span.start, span.line, word, wrong)
        return list(found.values())

    def problems(self, slips):
        texts = {slip.file: self.texts[slip.file] for slip in slips}
        for slip in sorted(slips, key=lambda slip: -slip.start):
            text = texts[slip.file]
            texts[slip.file] = text[: slip.start] + slip.wrong + text[slip.start + len(slip.right) :]
        for path, text in texts.items():
            path.write_text(text, encoding="utf-8")
        try:
            return rulewright.load(self.folder).warnings
        except rulewright.RulesetError as error:
            return error.problems
        finally:
            for path in texts:
                path.write_text(self.texts[path], encoding="utf-8")

    def missed(self, slips):
        """Those that don't get just one problem, on their own line, offering the right name; and what they got.

        Many are tried in one load. Where that leaves doubt, since one slip can hide another, they are tried by halves.
        """
        problems = self.problems(slips)
        by_line = {(slip.file, slip.line): [] for slip in slips}
        for problem in problems:
            by_line.setdefault((Path(problem.file), problem.line), []).append(problem)
        doubtful = [slip for slip in slips if not _is_told(slip, by_line[slip.file, slip.line])]
        doubtful = slips if len(by_line) > len(slips) else doubtful
        if len(slips) == 1:
            return [(slip, problems) for slip in doubtful]
        halves = filter(None, (doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]))
        return [miss for half in halves for miss in self.missed(half)]


def _is_told(slip, problems):
    offered = re.findall(r"`([^`]*)`", problems[0].hint) if len(problems) == 1 else []
    return any(slip.right in re.split(r"[ .:-]", name) for name in offered) and "Did you mean" in problems[0].hint


def tried_and_missed(folder, most, one_in):
    """In each bundled game, slips at one in so many of its uses of names, up to a number."""
    tried, missed = 0, []
    for entry in catalog.listing():
        if entry.origin == "bundled" and not entry.extends:
            trial = Trial(entry.id, folder)
            slips = trial.slips(min(most, len(trial.uses) // one_in), random.Random(entry.id))
            tried += len(slips)
            missed += trial.missed(slips)
    return tried, missed


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        count, misses = tried_and_missed(Path(scratch), most=200, one_in=2)
    print(f"{1 - len(misses) / count:.1%} of {count:,}")
