"""The chapter on decks: what a legal one is, and the ready ones. It never tells what the seats have brought."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from rulewright import limits
from rulewright.model.ruleset import Component, Decks, Ruleset
from rulewright.rulebook.book import BookEntry, Bullet
from rulewright.rulebook.steps import StepReader
from rulewright.rulebook.words import counted, sentence, title
from rulewright.rulebook.written import Written
from rulewright.runtime.wording import spaced
from rulewright.source.nodes import as_map
from rulewright.spelling import listing, plural

_MOST_NAMED = 12


def deck_entries(ruleset: Ruleset, written: Written, reader: StepReader) -> Iterator[BookEntry]:
    if not (decks := ruleset.decks):
        return
    points = [Bullet(fact) for fact in _facts(decks, ruleset.components[decks.component])]
    for node in written.document.map("decks").map("requires").entries.values():
        body = as_map(node)
        # A reason with gaps in it is about one deck, and can't serve as the rule.
        words = written.filled_in(body.scalar("text")) or written.filled_in(body.scalar("otherwise"))
        if words and not written.outruns_words(body):
            points.append(Bullet(sentence(words)))
        else:
            points.append(Bullet(f"It is legal only if {reader.condition(body.get('that') or node)}."))
    marks = (written.mark(("decks", key)) for key in ("size", "max_copies", "requires", "open"))
    yield BookEntry("Building a deck", decks.text, points, next(filter(None, marks), ""))
    for deck in decks.ready.values():
        cards = ", ".join(f"{count} {ruleset.titles.get(row) or spaced(row)}" for row, count in deck.cards.items())
        mark = written.mark(("decks", "ready", deck.name))
        yield BookEntry(f"Ready deck: {title(deck.name)}", deck.text, [Bullet(f"{cards}.")], mark)


def _facts(decks: Decks, pool: Component) -> Iterator[str]:
    sizes, cards = decks.rules.sizes, plural(spaced(pool.name))
    if len(sizes) == limits.DECK_CARDS:
        size = f"any number of {cards}"
    else:
        size = counted(sizes[0], pool.name) if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]} {cards}"
    yield f"Each player brings a deck of {size}, which starts in their {spaced(decks.zone)}."
    by_limit = Counter(min(row.copies, sizes[-1]) for row in pool.rows.values())
    usual, *others = (most for most, _ in by_limit.most_common())
    if usual < sizes[-1]:
        yield f"It may have up to {counted(usual, 'copy')} of any one {spaced(pool.name)}."
    for most in sorted(others, reverse=True):
        names = [row.title for row in pool.rows.values() if min(row.copies, sizes[-1]) == most]
        which = listing(names, "and" if most else "or")
        which = which if len(names) <= _MOST_NAMED else f"the {len(names)} {cards} that are listed so"
        yield f"It may have up to {counted(most, 'copy')} of {which}." if most else f"It may not have {which}."
    yield "Everyone may read the lists." if decks.is_open else "Nobody else may see your list."
