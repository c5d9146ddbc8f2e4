"""The faces of cards: a card with a name and a text, a playing card, and one that is little more than a number."""

from __future__ import annotations

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from random import Random

from rulewright.language.types import FLAG
from rulewright.model.sizes import PrintSize
from rulewright.printing.art import Art, Run
from rulewright.printing.drawing import BLACK, PAPER, WHITE, Shape, Tint, box, disc, label, middle, picture
from rulewright.printing.faces import PrintFace
from rulewright.printing.subjects import PrintedFact, Subject
from rulewright.rulebook.plain import tidy
from rulewright.session.looks import FLAVOUR, FieldLayout
from rulewright.session.palette import colour_named
from rulewright.spelling import capital, is_sign

_PLAYING_CARD = re.compile(r"(\w{1,2})([♠♥♦♣])")
_LEADING_NUMBER = re.compile(r"[-+−–×$€£]?\d+([.,/]\d+)?%?")
_SAID_BY_A_SUIT = ("suit", "colour", "color")
_NEED_NO_CAPTION = (
    "kind",
    "type",
    "subtype",
    "card_type",
    "type_line",
    "class",
    "tribe",
    "faction",
    "rarity",
    *_SAID_BY_A_SUIT,
)
_COURTS = {"J": "♞", "Q": "♛", "K": "♚"}
_SIX = "00 20 06 26 0c 2c"
# Each pip is a column and a row, on a grid of 3 by 13.
_PIPS = {"2": "10 1c", "3": "10 16 1c", "4": "00 20 0c 2c", "5": "00 20 16 0c 2c", "6": _SIX, "7": f"{_SIX} 13"}
_PIPS |= {"8": f"{_SIX} 13 19", "9": "00 20 04 24 08 28 0c 2c 16", "10": "00 20 04 24 08 28 0c 2c 12 1a"}
_RIDGES, _PEAKS = 3, 6
_MOST_BARE_FACTS = 3
_COSTS = ("cost", "price")


def card_face(subject: Subject, size: PrintSize, art: Art) -> PrintFace:
    is_placed = any(fact.is_placed for fact in subject.facts)
    if not (subject.picture or subject.paragraphs or subject.squares or is_placed):
        if playing := _PLAYING_CARD.fullmatch(subject.symbol):
            return _playing_card(subject, size, playing[1], playing[2])
        if subject.title.casefold() == "joker":
            return _playing_card(subject, size, "★", "✦")
        if (sign := _sign_of(subject)) and len(subject.facts) <= _MOST_BARE_FACTS:
            return _number_card(subject, size, sign)
    return named_card(subject, size, art)


def _scale(size: PrintSize) -> float:
    """How large its parts are beside a poker card's."""
    return min(size.width / 63.5, size.height / 72)


def _sign_of(subject: Subject) -> str:
    """The one or two signs that say all about a plain card, such as its number."""
    word, _, number = subject.title.rpartition(" ")
    if number.isdigit() and colour_named(word):
        return number
    return subject.title if is_sign(subject.title) or subject.title.isdigit() else ""


def _footer(subject: Subject, size: PrintSize, colour: str) -> list[Shape]:
    scale = _scale(size)
    centre, room = (size.width / 2, size.height - 2.9 * scale), (size.width - 22 * scale, 3 * scale)
    words = " · ".join(filter(None, [subject.owner, subject.small_print]))
    return [label(words, centre, max(4.5, (6.5 if subject.owner else 5) * scale), colour, room, "footer")]


def _other_facts(subject: Subject, told: Sequence[str]) -> str:
    """Those that the card's sign doesn't give."""
    told = [word.casefold() for word in told]
    facts = (one for one in subject.facts if one.text.casefold() not in told and one.name not in told)
    return " · ".join(map(str, facts))


def _playing_card(subject: Subject, size: PrintSize, rank: str, suit: str) -> PrintFace:
    (width, height), scale, centre = size, _scale(size), middle(size)
    ink = subject.tint.colour if subject.has_ink else "#c0231b" if suit in "♥♦" else BLACK
    shapes = [box(centre, size, WHITE)]
    for text, font, points, down in ((rank, "serif", 24, 7.5), (suit, "sign", 18, 15.5)):
        x, y = 6.8 * scale, down * scale
        shapes.append(label(text, (x, y), points * scale, ink, font=font))
        shapes.append(label(text, (width - x, height - y), points * scale, ink, font=font, turn=180))
    if rank in _COURTS:
        frame = (width - 26 * scale, height * 0.64)
        shapes.append(box(centre, frame, Tint("#e9b824", subject.tint.low_ink).pale(0.78), ink, 0.4, 1.5 * scale))
        shapes.append(label(_COURTS[rank], centre, 100 * scale, ink, font="sign"))
        for way, turn in ((-1, 0), (1, 180)):
            at = (centre[0] + way * (frame[0] / 2 - 5 * scale), centre[1] + way * (frame[1] / 2 - 5.5 * scale))
            shapes.append(label(suit, at, 22 * scale, ink, font="sign", turn=turn))
    elif rank in _PIPS:
        for column, row in ((int(pip[0]), int(pip[1], 16)) for pip in _PIPS[rank].split()):
            at = (width * (0.32 + 0.18 * column), height * (0.2 + 0.6 * row / 12))
            shapes.append(label(suit, at, 39 * min(scale, height / 88.9), ink, font="sign", turn=180 * (row > 6)))
    else:
        shapes.append(label(suit, centre, 110 * scale, ink, font="sign"))
    if rank == "★":
        shapes.append(label(subject.title, (width / 2, height * 0.78), 20 * scale, ink))
    if facts := _other_facts(subject, [rank, *_SAID_BY_A_SUIT]):
        shapes.append(label(facts, (width / 2, 6.5 * scale), 7 * scale, BLACK, (width - 26 * scale, 7 * scale), "sans"))
    return PrintFace(subject.title, size, shapes, footer=_footer(subject, size, "#888888"))


def _number_card(subject: Subject, size: PrintSize, sign: str) -> PrintFace:
    (width, height), scale, centre, tint = size, _scale(size), middle(size), subject.tint
    word = subject.title.removesuffix(sign).strip() or subject.noun.removeprefix("Card")
    mark = "." * (sign in ("6", "9"))  # upside down, each is the other
    oval = (width * 0.68, min(height * 0.56, width * 0.8))
    shapes = [
        box(centre, size, WHITE),
        box(centre, (width - 6 * scale, height - 10 * scale), tint.fill, tint.dark, 0.5, 3 * scale),
        disc(centre, oval, tint.pale(1), tint.dark, 0.4),
        label(sign, centre, 84 * scale, tint.dark, (oval[0] * 0.78, oval[1])),
    ]
    for at, turn in (((11 * scale, 12 * scale), 0), ((width - 11 * scale, height - 12 * scale), 180)):
        shapes.append(label(sign + mark, at, 28 * scale, tint.on_fill, (12 * scale, 12 * scale), turn=turn))
    room = (width - 36 * scale, 11 * scale)
    shapes.append(label(word, (width / 2, height - 12 * scale), 13 * scale, tint.on_fill, room))
    if facts := _other_facts(subject, [sign, word]):
        shapes.append(label(facts, (width / 2, 12 * scale), 8 * scale, tint.on_fill, room, "sans"))
    return PrintFace(subject.title, size, shapes, footer=_footer(subject, size, "#888888"))


def named_card(subject: Subject, size: PrintSize, art: Art) -> PrintFace:
    tint = subject.tint
    is_playing = _PLAYING_CARD.fullmatch(subject.symbol) is not None
    facts = [one for one in subject.facts if not (is_playing and one.name == "rank" and not one.is_placed)]
    at = {layout: [fact for fact in facts if fact.layout is layout] for layout in FieldLayout}
    price = [fact for fact in at[FieldLayout.CORNER] if fact.goods]
    corners = [fact for fact in at[FieldLayout.CORNER] if not fact.goods]
    lines = [[{"bold": f"{tidy(fact.heading)} "}, *_value(fact, art)] for fact in at[FieldLayout.SHOWN]]
    flavour = [fact for fact in at[FieldLayout.TEXT] if FLAVOUR.fullmatch(fact.name)]
    paragraphs = [*subject.paragraphs, *(_paragraph(fact) for fact in at[FieldLayout.TEXT] if fact not in flavour)]
    lines += (art.runs(line) for paragraph in paragraphs for line in paragraph.splitlines() if line.strip())
    lines += ([{"italic": tidy(line)}] for fact in flavour for line in fact.text.splitlines() if line.strip())
    kinds = [_on_type_line(fact, subject) for fact in at[FieldLayout.TYPE]]
    card = {
        "scale": _scale(size),
        "title": tidy(subject.symbol if is_playing and len(subject.title) <= 3 else subject.title),
        "corners": [_corner(fact, art) for fact in corners[:2]],
        "price": [run for fact in price for run in _value(fact, art)],
        "picture": subject.picture,
        "squares": subject.squares,
        "emblem": tidy(subject.symbol or initial(subject.title)),
        "icon": subject.icon,
        "ridges": [] if tint.low_ink else _ridges(subject),
        "type": tidy(" · ".join(kinds) or subject.noun),
        "text": lines,
        "stats": [_figure(fact, art, True) for fact in [*corners[2:], *at[FieldLayout.STAT]]],
        "colours": {"on_fill": tint.on_fill, "dark": tint.dark, "paper": tint.pale(0.97), "sky": tint.pale(0.8)}
        | {"ribbon": tint.pale(0.72), "coin": WHITE if tint.low_ink else "#ffd964"},
    }
    frame = [box(middle(size), size, tint.fill)]
    return PrintFace(subject.title, size, frame, card=card, footer=_footer(subject, size, tint.on_fill))


def initial(name: str) -> str:
    """A name that starts with a number gives all of it, with its sign, so that `-1 Coin` never reads as `1`."""
    number = _LEADING_NUMBER.match(name)
    return number[0] if number else next(filter(str.isalnum, name), "").upper()


def _on_type_line(fact: PrintedFact, subject: Subject) -> str:
    is_clear = fact.is_placed or fact.name == subject.category or fact.name.casefold() in _NEED_NO_CAPTION
    return capital(fact.text) if is_clear and fact.type != FLAG else str(fact)


def _paragraph(fact: PrintedFact) -> str:
    return fact.text if fact.is_placed and fact.type != FLAG else str(fact)


def _value(fact: PrintedFact, art: Art) -> list[Run]:
    if not fact.goods:
        return [] if fact.type == FLAG else art.runs(fact.text)
    chips = (art.good(name, count) for name, count in Counter(fact.goods).items())
    return [run for chip in chips for run in (chip, " ")]


def _corner(fact: PrintedFact, art: Art) -> Shape:
    """That it is a cost goes without saying, and the disc has room for only a word."""
    figure = _figure(fact, art, fact.name.casefold() not in _COSTS)
    words = [word for word in str(figure["caption"]).split() if word.casefold() not in _COSTS]
    return figure | {"caption": capital(" ".join(words))}


def _figure(fact: PrintedFact, art: Art, has_caption: bool) -> Shape:
    caption = tidy(fact.heading) if has_caption else ""
    return {"value": tidy(fact.text), "caption": caption, "icon": art.icon(fact.name) if has_caption else None}


def _ridges(subject: Subject) -> list[Shape]:
    """A landscape of its own stands in for art, so that cards can be told apart across a table."""
    chance = Random(zlib.crc32(subject.title.encode(errors="replace")))
    ridges = []
    for depth in range(_RIDGES):
        heights = [round(0.3 + 0.22 * depth + 0.3 * chance.random() / (1 + depth / 2), 2) for _ in range(_PEAKS)]
        ridges.append({"fill": subject.tint.pale(0.6 - 0.2 * depth), "heights": heights})
    return ridges


def card_back(name: str, size: PrintSize, tint: Tint, file: str | None) -> PrintFace:
    """The white border hides the millimetre or two by which a printer's two sides differ."""
    (width, height), scale, centre = size, _scale(size), middle(size)
    if file:
        return PrintFace(f"the back of {name}", size, [picture(file, centre, size)])
    plate = (width - 20 * scale, 26 * scale)
    shapes = [
        box(centre, size, WHITE),
        box(centre, (width - 8 * scale, height - 8 * scale), tint.fill, tint.dark, 0.4, 3 * scale),
        box(centre, (width - 12 * scale, height - 12 * scale), None, tint.on_fill, 0.3, 2 * scale),
        box(centre, plate, WHITE if tint.low_ink else PAPER, tint.dark, 0.4, 2 * scale),
        label(name, centre, 18 * scale, tint.dark, (plate[0] - 4 * scale, plate[1] - 4 * scale)),
    ]
    for way in (-1, 1):
        shapes.append(label("❖", (width / 2, height * (0.5 + way * 0.285)), 20 * scale, tint.on_fill, font="sign"))
    return PrintFace(f"the back of {name}", size, shapes)
