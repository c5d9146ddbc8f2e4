"""Reads what a legal deck is, and checks the ready decks and those that the seats bring against it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle, islice

from rulewright import limits
from rulewright.language.types import NUMBER, STEPS, Type, list_of
from rulewright.model import ir
from rulewright.model.expressions import FIXED
from rulewright.model.folding import FAILURES, Folder, NotFixed
from rulewright.model.names import Domain
from rulewright.model.recorder import Namespace
from rulewright.model.recovery import is_heard
from rulewright.model.rows import Rows
from rulewright.model.ruleset import Deck, DeckRules, Decks, Printed, Row
from rulewright.model.steps import StepChecker
from rulewright.problems import NOWHERE, Problem, suggest
from rulewright.source.nodes import Broken, Map, Node, Scalar, as_map
from rulewright.spelling import listing, plural

_STAND_INS, _STAND_IN_TRIES = 3, 24
_MOST_SLIPS = 30  # with more, it is the wrong file, and finding the nearest names would take long


def meets(rules: DeckRules, cards: Mapping[str, int]) -> bool:
    """Whether a list meets the named conditions."""
    try:
        folder = Folder({rules.deck: _as_list(rules, cards)})
        return all(folder.value(requirement.condition) for requirement in rules.requirements)
    except (NotFixed, *FAILURES):
        return False


def _as_list(rules: DeckRules, cards: Mapping[str, int]) -> list[int]:
    return sorted(rules.numbers[row] for row, count in cards.items() for _ in range(count))


def seats_for(document: Map, counts: tuple[int, ...]) -> int:
    """How many play when nobody says: one for each deck that was brought, if the game seats so many."""
    brought = len(document.map("decks").list("brought"))
    return brought if brought > 1 and brought in counts else counts[0]


class DeckReader:
    """Reads the `decks` section: first which component it is about, and when that has its rows, the rest."""

    def __init__(self, checker: StepChecker, document: Map) -> None:
        self.checker, self.names, self.problems = checker, checker.names, checker.problems
        self.document, self.body = document, document.map("decks")
        self.rows: dict[str, Row] = {}
        self.noun = ""

    def component(self) -> Scalar | None:
        name, zones = self.body.scalar("start_in"), self.document.map("zones")
        if not name or not self.names.find(name, zones.entries, "zone"):
            return None
        self.names.recorder.refer(name, Namespace.MEMBER, self.names.types["player"])
        if zones.map(name.text).text("per") != "player":
            message = f"Each seat's deck needs a zone of its own, but there is only one `{name.text}`."
            self.problems.error(name.span, "wrong-type", message, "Give the zone `per: player`.")
        return self.document.map("components").keys.get(zones.map(name.text).text("holds"))

    def most_copies(self, component: Map) -> Node:
        return self.body.get("max_copies") or component.get("copies") or Scalar(str(limits.DECK_CARDS), NOWHERE)

    def read(self, component: str, pool: Rows) -> Decks:
        self.rows, self.noun = pool.rows, component
        rules = self._rules(pool)
        judged = {name: self._deck(name, node, rules) for name, node in self.body.map("ready").entries.items()}
        seated = self._seated(rules, judged)
        for name, (deck, faults) in judged.items():
            # A setting may rule a ready deck out, and that shouldn't stop those who bring their own.
            for fault in () if any(deck.span == other.span for other in seated) else faults:
                message = f"{fault.message} So the ready deck `{name}` can't be played."
                self.problems.add(replace(fault, message=message, severity="warning"))
        ready = {name: deck for name, (deck, faults) in judged.items() if not faults}
        is_open = self.body.flag("open")
        guesses = [() if is_open else self._guesses(rules, ready, deck.size) for deck in seated]
        placed = {
            row: min(count.number or 0, limits.DECK_CARDS)
            for row, count in self.body.map("set_aside").entries.items()
            if isinstance(count, Scalar) and row in self.rows and (count.number or 0) > 0
        }
        return Decks(
            "decks",
            self.checker.text(self.body),
            self.document.keys["decks"].span,
            component,
            self.body.text("start_in"),
            rules,
            is_open,
            ready,
            tuple(seated),
            tuple(guesses),
            tuple(map(_most_of_each, guesses)),
            placed,
        )

    def _rules(self, pool: Rows) -> DeckRules:
        card = Type("row", self.noun)
        domain = self.names.domains[card] = Domain(card, dict(enumerate(pool.rows)))
        for spec in (spec for spec in pool.specs if spec.type != STEPS):
            column = [row.values[spec.key.text] for row in pool.rows.values()]
            domain.members[spec.key.text] = Printed(spec.key.text, "", NOWHERE, spec.type, column)
        self.names.recorder.stands_for[card] = Type("piece", self.noun)
        deck = ir.Local("deck", list_of(card))
        requirements = self.checker.requirements(self.body, FIXED.bind(deck))
        del self.names.domains[card]  # so that no hint about the rest of the rules speaks of it
        numbers = {name: number for number, name in enumerate(pool.rows)}
        return DeckRules(self._sizes(), deck, requirements, numbers)

    def _sizes(self) -> range:
        node, checker = self.body.get("size"), self.checker
        anything = range(1, limits.DECK_CARDS + 1)
        tree = checker.syntax_in(node, FIXED)
        if node is None or tree is None:
            return anything
        value = checker.evaluate(checker.one_or_many(tree, FIXED, NUMBER))
        sizes = value if isinstance(value, list) else [value]
        if sizes and sizes[0] in anything and sizes[-1] in anything and sizes == list(range(sizes[0], sizes[-1] + 1)):
            return range(sizes[0], sizes[-1] + 1)
        if value is not None:
            hint = f"Write a number from 1 to {limits.DECK_CARDS:,}, or a range such as `30 to 40`."
            self.problems.error(node.span, "bad-value", "This is not a size for a deck.", hint)
        return anything

    def _seated(self, rules: DeckRules, judged: dict[str, tuple[Deck, list[Problem]]]) -> list[Deck]:
        seats, brought = self.names.seats, self.body.list("brought")
        usual = [
            key.text
            for key in self.body.scalars("default")
            if self.names.find(key, judged, "ready deck", Namespace.DECK)
        ]
        if len(brought) not in (0, 1, seats):
            message = f"There are {len(brought)} decks for {seats} {'seat' if seats == 1 else 'seats'}."
            self.problems.error(NOWHERE, "bad-setting", message, "Give one for each seat, or one for all.")
        if brought:
            chosen = [self._deck(as_map(node).text("name"), node, rules) for node in brought]
        elif judged:
            chosen = [judged[name] for name in (usual or list(judged))[:seats]]
        else:
            message = "This game has no ready decks, and none were brought, so every seat gets a made-up one."
            hint = "Give each seat's list with `--decks`, or name some under `files` or `ready`."
            self.problems.warning(self.document.keys["decks"].span, "no-decks", message, hint)
            size = rules.sizes[0] if "size" in self.body else min(len(self.rows), limits.DECK_CARDS)
            chosen = [(self._stand_ins(rules, size)[0], [])]
        for _, faults in chosen:
            for fault in faults:
                self.problems.add(fault)
        return [deck for deck, _ in islice(cycle(chosen), seats)]

    def _deck(self, name: str, node: Node, rules: DeckRules) -> tuple[Deck, list[Problem]]:
        """The list without its unknown cards, and all that is wrong with it."""
        written = as_map(node).map("cards")
        counts = {row: count.number or 0 for row, count in written.entries.items() if isinstance(count, Scalar)}
        counts = {row: min(count, limits.DECK_CARDS) for row, count in counts.items() if count > 0}
        known = sorted(counts.keys() & self.rows.keys(), key=rules.numbers.__getitem__)
        for key in written.keys.values():
            self.names.recorder.refer(key, Namespace.ITEM, Type("piece", self.noun))
        deck = Deck(name, self.checker.text(as_map(node)), written.span, {row: counts[row] for row in known})
        if isinstance(node, Broken):
            return deck, []
        slips = [written.keys[row] for row in counts if row not in self.rows]
        faults = [self._slip(key, is_cheap=at >= _MOST_SLIPS) for at, key in enumerate(slips)]
        faults += self._too_many(deck, written)
        if (size := sum(counts.values())) not in rules.sizes:
            faults.append(self._wrong_size(deck, size, rules.sizes))
        if not slips:
            faults += self._unmet(deck, rules)
        return deck, faults

    def _slip(self, key: Scalar, is_cheap: bool) -> Problem:
        otherwise = "Check the spelling. A heading ends with `:`, and a comment starts with `#`."
        label = "_".join(key.text.split())
        hint = otherwise if is_cheap or not is_heard(self.problems) else suggest(label, self.rows, " ").strip()
        if not hint:
            longer = [row for row in self.rows if len(label) > 2 and label.casefold() in row.casefold()]
            hint = f"Did you mean {listing([f'`{row}`' for row in longer[:3]], 'or')}?" if longer else otherwise
        return Problem(key.span, "unknown-card", f"There is no {self.noun} called `{key.text}`.", _as_typed(hint))

    def _too_many(self, deck: Deck, written: Map) -> Iterator[Problem]:
        for row, count in deck.cards.items():
            most, name = self.rows[row].copies, _as_typed(row)
            if count > most:
                message = f"A deck may have {most} of `{name}` at the most, but this one has {count}."
                message = message if most else f"`{name}` can't be put in a deck."
                hint = f"Take {count - most} out." if most else "Take it out."
                yield Problem(written.keys[row].span, "illegal-deck", message, hint)

    def _wrong_size(self, deck: Deck, size: int, sizes: range) -> Problem:
        wanted = str(sizes[0]) if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]}"
        message = f"A deck must have {wanted} {plural(self.noun)}, but {_called(deck)} has {size}."
        hint = f"Add {sizes[0] - size}." if size < sizes[0] else f"Take {size - sizes[-1]} out."
        return Problem(deck.span, "illegal-deck", message, hint)

    def _unmet(self, deck: Deck, rules: DeckRules) -> Iterator[Problem]:
        bound = {rules.deck: _as_list(rules, deck.cards)}
        for requirement in rules.requirements:
            if deck.cards and not self.checker.evaluate(requirement.condition, True, dict(bound)):
                pieces = requirement.otherwise.pieces if requirement.otherwise else ()
                reason = "".join(self._in_words(piece, bound) for piece in pieces)
                message = f"The rule `{requirement.name}` for decks is broken by {_called(deck)}."
                hint = reason or f"It needs `{requirement.condition.span.text}`."
                yield Problem(deck.span, "illegal-deck", message, hint)

    def _in_words(self, piece: str | ir.Expr, bound: dict[ir.Local, list[int]]) -> str:
        if isinstance(piece, str):
            return piece
        value = self.checker.evaluate(piece, None, dict(bound))
        if piece.type.leaf.kind != "row" or piece.type.item.is_many or value is None:
            return self.names.show(piece.type, value)
        names = list(self.rows)
        return ", ".join(dict.fromkeys(_as_typed(names[n]) for n in (value if piece.type.is_many else [value])))

    def _guesses(self, rules: DeckRules, ready: dict[str, Deck], size: int) -> tuple[Deck, ...]:
        """What other seats may take a deck of this size to be. It must depend on nothing else of the deck."""
        guesses = tuple(ready.values())
        return guesses if sum(_most_of_each(guesses).values()) >= size else (*guesses, *self._stand_ins(rules, size))

    def _stand_ins(self, rules: DeckRules, size: int) -> list[Deck]:
        """Runs of the pool, where cards that go together tend to be neighbours. Legal ones, if any are."""
        allowed = [row for row in self.rows.values() if row.copies]
        tried: list[dict[str, int]] = []
        for start in dict.fromkeys(at * len(allowed) // _STAND_IN_TRIES for at in range(_STAND_IN_TRIES)):
            for at_once in (2, size):
                cards: dict[str, int] = {}
                left = size
                for row in (allowed[start:] + allowed[:start])[:size]:
                    if count := min(row.copies, at_once, left):
                        cards[row.name], left = count, left - count
                if not left:
                    break
            tried.append(cards)
        legal = [cards for cards in tried if meets(rules, cards)] or tried
        spread = legal[:: -(-len(legal) // _STAND_INS)]
        return [Deck("made-up", "", NOWHERE, cards) for cards in spread]


def _most_of_each(decks: tuple[Deck, ...]) -> dict[str, int]:
    most: dict[str, int] = {}
    for deck in decks:
        for row, count in deck.cards.items():
            most[row] = max(count, most.get(row, 0))
    return most


def _called(deck: Deck) -> str:
    return f"`{deck.name}`" if deck.name and not deck.name.startswith("seat ") else "this one"


def _as_typed(text: str) -> str:
    return text.replace("_", " ")
