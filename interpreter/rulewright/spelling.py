"""English spelling: articles, plurals and lists, and the name that a misspelt one was meant to be."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

_LONGEST = 80  # comparing takes the square of the length, and nobody misspells a name this long
# Each of the language's words, and those that are reached for in its place, which spelling would not find.
_ALSO_CALLED = {
    "after": "on trigger",
    "choose": "choice choices pick select",
    "copies": "count quantity qty",
    "count": "len length size number_of",
    "counters": "variables resources state",
    "credit": "author designer",
    "do": "then steps effect",
    "else": "otherwise",
    "endings": "victory winning end",
    "everyone": "all public",
    "false": "no",
    "flag": "bool boolean",
    "holder": "owner player me",
    "if": "when condition",
    "kind": "genre category",
    "mechanisms": "mechanics tags",
    "name": "title",
    "nobody": "none noone hidden",
    "none": "null nil nothing nobody",
    "number": "int integer",
    "offer": "actions",
    "otherwise": "else",
    "requires": "if when conditions",
    "rules": "triggers",
    "seen_by": "visible visibility hidden",
    "some": "any",
    "start": "default initial value",
    "takes": "args arguments parameters params",
    "text": "description",
    "then": "do",
    "true": "yes",
    "when": "if condition",
    "zones": "areas piles places",
}

_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|once|one\b)[aeio8]|1[18]\b|[fhlmnrsx]$|heir|hour|honest|hono|u(?!ni[cfnoqstv]|nanim|[^aeioun][aeiou]|\b)[a-z]",
    re.IGNORECASE,
)


def capital(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the later letters as they are."""
    return text[:1].upper() + text[1:]


def is_sign(name: str) -> bool:
    """Whether a name such as `J` or `10` says all about a piece. `Ox` and `火球` are words, however short."""
    is_word = name.isalpha() and not name.isupper() and (len(name) > 1 or not name.islower())
    return len(name) <= 2 and not is_word


def listing(items: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def with_article(noun: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(noun) else 'a'} {noun}"


def ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def plural(noun: str) -> str:
    if noun.split()[-1] == "die":
        return f"{noun[:-1]}ce"
    if noun.endswith("man") and not noun.casefold().endswith(("human", "shaman", "talisman", "roman", "german")):
        return f"{noun[:-2]}en"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"


def is_plural(name: str) -> bool:
    """A guess, for a name such as `coins` or `cards_in_play`."""
    words = name.replace("_", " ").casefold().split()
    ends = [at for at, word in enumerate(words) if at and word in ("of", "in", "to", "on", "at", "for", "this", "left")]
    noun = words[ends[0] - 1 if ends else -1]
    return noun in ("dice", "men", "people") or (noun.endswith("s") and not noun.endswith(("ss", "us", "is")))


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The closest of the known names, if any is close. Of equals, the first wins."""
    names = list(known)
    meant = (word for word, others in _ALSO_CALLED.items() if name.casefold() in others.split() and word in names)
    return next(iter(all_nearest(name, names)), None) or next(meant, None)


def all_nearest(name: str, known: Iterable[str]) -> list[str]:
    """The known names that are close in spelling, and as close as any."""
    folded = name.casefold()
    letters = set(folded)
    best: list[str] = []
    most = max(1, min(3, len(name) // 3))
    for candidate in known if len(name) <= _LONGEST else ():
        if candidate == name or abs(len(candidate) - len(name)) > most:
            continue
        other = candidate.casefold()
        # A slip brings in one letter and loses one at the most, which rules out nearly all names cheaply.
        if len(letters.symmetric_difference(other)) > 2 * most or letters.isdisjoint(other):
            continue
        if (slips := _slips(folded, other, most + 1)) <= most:
            best, most = [*best, candidate] if slips == most else [candidate], slips
    return sorted(dict.fromkeys(best), key=lambda candidate: candidate.islower() != name.islower())


def _slips(a: str, b: str, enough: int) -> int:
    """Letters added, dropped, changed or swapped, up to `enough`. difflib misjudges short names."""
    for _ in range(2):  # what both start or end with costs nothing, and a table's names share a lot
        shared = next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
        a, b = a[shared:][::-1], b[shared:][::-1]
    before: list[int] = []
    above = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        row = [i]
        for j, y in enumerate(b, 1):
            cost = min(above[j] + 1, row[-1] + 1, above[j - 1] + (x != y))
            if i > 1 and j > 1 and x == b[j - 2] and y == a[i - 2]:
                cost = min(cost, before[j - 2] + 1)
            row.append(cost)
        if min(row) >= enough:
            return enough
        before, above = above, row
    return above[-1]


def amounts(goods: Iterable[str]) -> str:
    """Such as `1 wood, 3 ore`, from a word for each unit."""
    return ", ".join(f"{count} {good}" for good, count in Counter(goods).items())


def column_letters(place: int) -> str:
    """As a spreadsheet names its columns, from 0: `A`, `B`, ... `Z`, `AA`."""
    more, last = divmod(place, 26)
    return (column_letters(more - 1) if more else "") + chr(ord("A") + last)
