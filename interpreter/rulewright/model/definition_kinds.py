"""The kinds of thing that have names. Every check uses them, but only an editor needs the rest of `semantics`."""

from enum import StrEnum, auto


class DefinitionKind(StrEnum):
    """What a name names."""

    OPTION = auto()
    AUTOMATON = auto()
    WORD_SET = auto()
    WORD = auto()
    COMPONENT = auto()
    ROW = auto()
    FIELD = auto()
    BOARD = auto()
    CELL = auto()
    PATH = auto()
    ZONE = auto()
    COUNTER = auto()
    FORMULA = auto()
    KEYWORD = auto()
    EFFECT = auto()
    ACTION = auto()
    GROUP = auto()
    REQUIREMENT = auto()
    RULE = auto()
    PHASE = auto()
    ENDING = auto()
    INVARIANT = auto()
    MEASURE = auto()
    PERSONA = auto()
    RULING = auto()
    DECK = auto()
    PARAMETER = auto()  # under `takes`
    CHOICE = auto()  # under `choose`
    LOCAL = auto()  # of a `let` or a `for`, or one that the language binds, such as `me` and `it`
    BUILT_IN_VALUE = auto()
    BUILT_IN_FUNCTION = auto()
    BUILT_IN_TYPE = auto()
