"""The colours that names stand for. A name always gets the same one, so that a game keeps its look as it changes."""

from __future__ import annotations

from collections.abc import Iterable

from rulewright.model.colours import HEX_COLOUR

SIDES = ("#c23b2c", "#1f66b8", "#e9b824", "#7447b3", "#0b7a70", "#b4530a", "#b02e78", "#4d5966")
_ACCENTS = ("#a8382b", "#25609e", "#2f7440", "#93600b", "#6a4596", "#126f73", "#a03a6c", "#55606e")
# A table's cloth, and the backs of the cards that lie on it.
_CLOTHS = (
    ("#1c6446", "#9c2b2b"),
    ("#1d4f73", "#a8402c"),
    ("#6a2a37", "#23406e"),
    ("#1b5d61", "#8f3057"),
    ("#3f3f73", "#a5541c"),
    ("#56402c", "#21566b"),
)
_BRIGHTEST_CLOTH = 82  # of 255. White text must be readable on it
# Colour words, and common stuffs that have a colour of their own.
_WORDS = {
    "#c7362b": "red ruby crimson hearts diamonds fire",
    "#2268bd": "blue sapphire",
    "#2c8547": "green emerald",
    "#edc12f": "yellow",
    "#d9a521": "gold golden coin coins amber",
    "#dd7420": "orange",
    "#7a4bb5": "purple violet amethyst",
    "#e07aa8": "pink magenta",
    "#7d5230": "brown",
    "#26272b": "black onyx jet coal clubs spades",
    "#f4f1e8": "white pearl diamond",
    "#8b919a": "grey gray silver",
    "#1aa5b5": "cyan teal",
    "#2f6b3a": "wood lumber timber forest",
    "#b9562e": "brick clay hills hill",
    "#9ccb5e": "wool sheep pasture meadow field grass",
    "#e6c044": "grain wheat corn fields farm",
    "#7e8796": "ore stone rock iron mountain mountains quarry",
    "#e0cf9f": "desert sand waste",
    "#4a93cf": "water sea lake river",
}
NAMED = {word: colour for colour, words in _WORDS.items() for word in words.split()}


def colour_named(word: str) -> str | None:
    """As `#rrggbb`, if the word is a colour or names one."""
    if HEX_COLOUR.fullmatch(word):
        return word.lower() if len(word) > 4 else "#" + "".join(2 * digit for digit in word[1:].lower())
    return NAMED.get(word.casefold().removeprefix("bright_"))


def colour_for(word: str) -> str:
    return colours_for([word])[word]


def colours_for(words: Iterable[str]) -> dict[str, str]:
    """They all differ, while there are enough."""
    colours: dict[str, str] = {}
    for word in dict.fromkeys(words):
        first = _hash(word) % len(_ACCENTS)
        free = (one for one in _ACCENTS[first:] + _ACCENTS[:first] if one not in colours.values())
        colours[word] = colour_named(word) or next(free, _ACCENTS[first])
    return colours


def cloth_of(game_id: str, chosen: str) -> dict[str, str]:
    """The `cloth` is the colour that the ruleset has chosen for its table, darkened, if it has chosen one."""
    cloth, back = _CLOTHS[_hash(game_id) % len(_CLOTHS)]
    if colour := colour_named(chosen):
        parts = bytes.fromhex(colour[1:])
        brightness = (0.21 * parts[0] ** 2 + 0.72 * parts[1] ** 2 + 0.07 * parts[2] ** 2) ** 0.5
        cloth = "#" + bytes(int(part * _BRIGHTEST_CLOTH / max(brightness, _BRIGHTEST_CLOTH)) for part in parts).hex()
        back = _CLOTHS[0 if parts[0] < max(parts) else 2][1]
    return {"cloth": cloth, "back": back}


def _hash(text: str) -> int:
    found = 7
    for letter in text:
        found = (found * 31 + ord(letter)) % 1_000_003
    return found
