"""Static types. At run time every value is a small integer, a flag, None, or a list of those."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.spelling import plural, with_article


class Type(NamedTuple):
    kind: str
    name: str = ""  # the component, board or set of words
    inner: Type | None = None

    @property
    def item(self) -> Type:
        """What a list or a zone holds."""
        return self.inner or UNKNOWN

    @property
    def is_many(self) -> bool:
        return self.kind in ("list", "zone")

    @property
    def is_goods(self) -> bool:
        """Whether it is a list of words that is kept in order, and read as amounts."""
        return self.kind == "list" and self.name == "goods"

    @property
    def per(self) -> str:
        """Of a counter per two things, which is a list: the name of the type that it has an entry for each of."""
        return self.name.split()[1] if self.name.startswith("per ") else ""

    @property
    def has_gaps(self) -> bool:
        """Of a counter per two things: an entry that is not filled in is `none`, so 0 and false are worth telling."""
        return self.name.endswith(" or none")

    @property
    def leaf(self) -> Type:
        """The type at the bottom of any lists."""
        return self.item.leaf if self.kind == "list" else self

    @property
    def depth(self) -> int:
        """How many lists lie round its leaf."""
        return 1 + self.item.depth if self.kind == "list" else 0

    def __str__(self) -> str:
        if self.is_goods:
            return f"goods of {self.item}"
        if self.is_many:
            return self.kind if self.item.kind in ("unknown", "none") else f"{self.kind} of {self.item}"
        return "path" if self.kind == "path" else self.name or self.kind

    @property
    def phrase(self) -> str:
        """The type as a sentence names it."""
        if self.is_goods:
            return f"an amount of {self}"
        if self.per:
            return f"{with_article(str(self.item))} for each {self.per}"
        if self.kind == "cell":
            return f"a cell of {self.name}"
        if self.is_many and self.item.kind in ("piece", "number", "player"):
            return f"a {self.kind} of {plural(str(self.item))}"
        special = {"flag": "true or false", "none": "none", "unknown": "a value", "steps": "steps"}
        return special.get(self.kind) or with_article(str(self))


NUMBER = Type("number")
FLAG = Type("flag")
PLAYER = Type("player")
TEXT = Type("text")
STEPS = Type("steps")
NONE = Type("none")
TEAM = Type("word", "team")
DIRECTION = Type("word", "direction")
TERRAIN = Type("word", "terrain")
FEATURE = Type("word", "feature")  # a part of one tile
SHAPE = Type("word", "shape")
ORIENTATION = Type("word", "orientation")
DUE = Type("due", "rule")  # a waiting rule with its arguments
ANSWER = Type("answer")  # a move
UNKNOWN = Type("unknown")  # the type of a mistake: it fits anywhere, so one mistake gives one message


def list_of(item: Type) -> Type:
    return Type("list", inner=item)


def goods_of(word: Type) -> Type:
    return Type("list", "goods", word)


def entries_of(item: Type, per: str, has_gaps: bool) -> Type:
    return Type("list", f"per {per} or none" if has_gaps else f"per {per}", item)


def zone_of(piece: Type) -> Type:
    return Type("zone", inner=piece)


def common(a: Type, b: Type) -> Type | None:
    """The type that values of both have, if there is one."""
    if a == b:
        return a
    if UNKNOWN in (a, b):
        return UNKNOWN
    if NONE in (a, b):
        other = b if a == NONE else a
        return None if other.is_many or other == FLAG else other
    if a.is_many and a.kind == b.kind:
        if NONE in (a.item, b.item):  # `[]` is a list of anything
            return b if a.item == NONE else a
        item = common(a.item, b.item)
        return item and Type(a.kind, inner=item)
    return None
