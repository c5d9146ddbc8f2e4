"""A checked ruleset, for one number of players and one setting of each option."""

from __future__ import annotations

from dataclasses import field
from functools import cached_property
from typing import Any

from rulewright.language.geometry import Geometry
from rulewright.language.immutable import immutable
from rulewright.language.tiling import Feature, Tiling
from rulewright.language.types import FEATURE, NUMBER, Type
from rulewright.model.ir import Choice, Expr, Local, Read, Requirement, Sentence, Steps, Template
from rulewright.model.sizes import PrintSize
from rulewright.problems import Span
from rulewright.spelling import capital

Picture = tuple[str, ...]  # a shape, row by row: `X` for a square and `.` for a gap


@immutable
class Named:
    name: str
    text: str
    span: Span = field(repr=False)


@immutable
class Option(Named):
    type: Type
    value: Any
    default: Any
    low: int | None = None
    high: int | None = None


@immutable
class Automaton(Option):
    """A player with no seat. Like an option, it is a name for a value that is fixed before play."""


@immutable
class Printed(Named):
    """A field that never changes. `values` is indexed by the piece, cell, path, player or word."""

    type: Type
    values: list[Any] = field(repr=False)
    built_in: bool = False
    layout: str = ""

    @property
    def is_figure(self) -> bool:
        """A number that is drawn on its piece with little or no caption."""
        return self.type == NUMBER and self.layout in ("", "corner", "stat")


@immutable
class Row(Named):
    values: dict[str, Any]
    copies: int  # for each player, if the component is per player; the most in one deck, if decks are made of it
    symbol: str
    ink: str
    defaulted: frozenset[str]  # the fields that it leaves to their defaults
    title: str  # its name as people read it, such as `-1 Coin`

    @property
    def heading(self) -> str:
        """Its title at the top of a card: `Royal guard`, but `iPod`."""
        return capital(self.title) if self.title.partition(" ")[0].islower() else self.title


@immutable
class Component(Named):
    fields: dict[str, Printed]
    rows: dict[str, Row]
    pieces: range
    per_player: bool
    sides: int | None
    back: str
    form: str = ""
    size: PrintSize | None = None
    colour_by: str = ""


@immutable
class Piece:
    component: str
    row: str
    name: str  # the row's name, with a number if there are copies
    owner: int | None
    face: int  # the first piece that is identical to this one
    is_boxed: bool = False  # it starts out of the game
    is_spare: bool = False  # and is there to be created


@immutable
class Deck(Named):
    """A deck list."""

    cards: dict[str, int]  # counts by row

    @property
    def size(self) -> int:
        return sum(self.cards.values())


@immutable
class DeckRules:
    """What a legal deck is, beside the most copies, which each row gives."""

    sizes: range
    deck: Local  # the list of its cards, each as the number of its row
    requirements: tuple[Requirement, ...]
    numbers: dict[str, int] = field(repr=False)  # by row


@immutable
class Decks(Named):
    """The decks of a game in which each seat brings one. Only `seated` is a secret."""

    component: str
    zone: str
    rules: DeckRules
    is_open: bool
    ready: dict[str, Deck]  # the legal ones
    seated: tuple[Deck, ...]
    guesses: tuple[tuple[Deck, ...], ...]  # by seat: what the others may take its deck to be
    guessed: tuple[dict[str, int], ...]  # by seat: the most of each row in any of those
    set_aside: dict[str, int]  # by row: more for each seat, which a position can place

    def stock(self, seat: int, row: str) -> int:
        """How many pieces the seat has whatever it brought, so that a guess may count on them."""
        return self.guessed[seat].get(row, 0) + self.set_aside.get(row, 0)

    def allotted(self, seat: int, row: str) -> int:
        return max(self.stock(seat, row), self.seated[seat].cards.get(row, 0) + self.set_aside.get(row, 0))


@immutable
class Board(Named):
    shape: str  # ring, track, grid, hex or graph; or the corners, edges or paths of another board
    cells: tuple[str, ...]
    points: tuple[tuple[int, int] | None, ...]  # (column, row), (q, r), the `at` hint, or a point of a `Lattice`
    geometry: Geometry
    fields: dict[str, Printed]
    path_fields: dict[str, Printed]
    path_names: dict[int, str]
    says_diagonals: bool  # false for a grid that leaves them to the default
    part_of: str = ""  # that other board
    ends_on: str = ""  # for edges and paths: the board of their `ends`, if there is one
    lines: tuple[tuple[tuple[int, int], tuple[int, int]], ...] = ()  # for edges: the points of both ends
    grows: bool = False
    counts_upwards: bool = False  # so a point has the negative of its row
    size: PrintSize | None = None  # of a cell
    layout: str = ""
    all_copies: Geometry | None = None  # if it is `per` player. All else here is of one copy

    @property
    def per_player(self) -> bool:
        return self.all_copies is not None

    @property
    def played_on(self) -> Geometry:
        """The geometry of all the cells of its type."""
        return self.all_copies or self.geometry


@immutable
class Stored(Named):
    """Something with a slot of its own, or one for each value of `per`."""

    per: Type | None
    base: int  # add the player, piece, cell or word to get the slot
    slots: range
    seen_by: str
    layout: str


@immutable
class Zone(Stored):
    holds: Type
    ordered: bool
    capacity: int | None
    refill_from: str | None
    may_come_short: bool


@immutable
class Counter(Stored):
    type: Type
    range: tuple[Any, ...] = ()
    built_in: bool = False
    position: Expr | None = None  # for `times_seen`: the hash that is added to its list as each turn begins
    low: int | None = None
    high: int | None = None
    out_of: int | None = None  # a hint: what it is drawn as a share of
    has_gaps: bool = False  # its type is written `or none`, so a 0 is worth drawing

    @property
    def has_bounds(self) -> bool:
        return self.low is not None or self.high is not None


@immutable
class Terrain:
    """What an edge of a tile can show, and how it is drawn."""

    name: str
    ink: str
    symbol: str


@immutable
class Tiles:
    """The component whose pieces turn and join."""

    component: str
    terrains: tuple[Terrain, ...]
    faces: dict[str, tuple[Feature, ...]]  # by row
    zone: Zone  # where they are laid
    tiling: Tiling


@immutable
class Start:
    """What a zone or counter starts with. `subject` is the player, piece, cell or word that has it."""

    stored: Zone | Counter
    subject: Local | None
    value: Expr
    resets: tuple[str, ...] = ()  # phases, or `turn`
    is_mine: Expr | None = None  # for `resets: holders_next_turn`: whether the subject is `me`, or belongs to `me`


@immutable
class Formula(Named):
    takes: tuple[Local, ...]
    value: Expr


@immutable
class ShownFormula(Named):
    """A formula that the tables show as they do a counter: once, or for each player, cell or word."""

    type: Type
    per: Type | None
    subject: Local | None
    subjects: list[int] = field(repr=False)  # the values of `per`; just 0 if there is none
    seen_by: str
    value: Expr


@immutable
class SortOrder:
    """How the tables lay out the pieces of a zone that is not ordered."""

    piece: Local
    keys: tuple[Expr, ...]


@immutable
class Effect(Named):
    takes: tuple[Local, ...]
    steps: Steps


@immutable
class Group(Named):
    takes: tuple[Local, ...]
    actions: tuple[str, ...]
    requirements: tuple[Requirement, ...]  # each of its actions has these too


@immutable
class Action(Named):
    takes: tuple[Local, ...]
    choices: tuple[Choice, ...]
    requirements: tuple[Requirement, ...]
    steps: Steps = ()
    free: bool = False
    sentence: Sentence = ()
    is_question: bool = False  # it stands for an `ask` with choices, and is named after the first

    @cached_property
    def locals(self) -> tuple[Local, ...]:
        """What a move of this action carries, in order."""
        return (*(choice.local for choice in self.choices), *self.takes)

    @property
    def conditions(self) -> tuple[Choice | Requirement, ...]:
        """All that decides which of its moves are legal."""
        return (*self.choices, *self.requirements)


@immutable
class Hook:
    """A rule as it applies to one formula, effect, action, `phases.NAME` or `turn`."""

    rule: str
    span: Span
    kind: str  # before, after, instead_of or adjusts
    target: str
    takes: tuple[Local, ...]  # the target's own
    condition: Expr | None
    steps: Steps = ()
    so_far: Local | None = None
    value: Expr | None = None
    when_settled: bool = False


@immutable
class Rule(Named):
    kind: str
    targets: tuple[str, ...]
    is_woven: bool = False  # it stands for the pieces' triggers on its target, and is written nowhere


@immutable
class Turns:
    order: Expr | None = None
    first: Expr | None = None
    each: Expr | None = None
    until: Expr | None = None
    skip: Expr | None = None
    extra: Read | None = None  # a counter: the players who are owed a turn out of order
    aside: Expr | None = None  # true, if given: these turns set off nothing that goes by turns


@immutable
class Repeat:
    times: Expr | None = None
    until: Expr | None = None


@immutable
class Phase(Named):
    numbers: range  # its own number, from 1 in the order of play, then those of the phases in it
    parent: str | None
    children: tuple[str, ...]
    condition: Expr | None
    repeat: Repeat | None
    turns: Turns | None
    steps: Steps


@immutable
class Ending(Named):
    when: Expr | None
    at_end_of_turn: bool
    kind: str  # winners, highest, lowest, win, draw or loss
    value: Expr | None  # the list of winners, or for each seat the list of its score and tie-breaks


@immutable
class Rating:
    """An expression about `player`."""

    player: Local
    value: Expr


@immutable
class Invariant(Named):
    each: Choice | None
    condition: Expr


@immutable
class Measure(Named):
    player: Local | None
    value: Expr


@immutable
class Persona(Named):
    bot: str
    standing: Rating | None
    prefers: dict[str, int]  # by action; groups are spelt out


@immutable
class Ruleset(Named):
    id: str
    version: str
    player_counts: tuple[int, ...]
    seats: int
    teams: tuple[int, ...] | None  # each seat's team
    turn_limit: int | None
    limit_counts: str | None  # a phase, or None for turns
    active_player_picks: bool
    options: dict[str, Option]
    components: dict[str, Component]
    pieces: tuple[Piece, ...]
    boards: dict[str, Board]
    zones: tuple[Zone, ...]
    counters: tuple[Counter, ...]
    starts: tuple[Start, ...]
    formulas: dict[str, Formula]
    effects: dict[str, Effect]  # a `steps` field is the effect COMPONENT.FIELD
    actions: dict[str, Action]
    groups: dict[str, Group]
    rules: dict[str, Rule]
    hooks: tuple[Hook, ...]
    phases: dict[str, Phase]  # in the order of play
    endings: dict[str, Ending]
    sides: dict[str, tuple[Local, Expr]]  # by component: whose a piece is, for drawing it
    faces: dict[str, tuple[Local, Template]]  # by component: the present values to show on a piece
    shown: tuple[ShownFormula, ...]
    sort_orders: dict[Zone, SortOrder]
    standing: Rating | None
    invariants: dict[str, Invariant]
    measures: dict[str, Measure]
    personas: dict[str, Persona]
    rulings: dict[str, Named]
    size: int  # of a state
    facing_base: int | None  # where the face-up flags start, if pieces are ever turned over
    looking_base: int | None  # the hidden pieces that a player is choosing from, and in the next slot, who that is
    out_base: int | None  # where the `out` flags start, if players are ever put out
    sets_turn_order: bool
    boxes: dict[str, Zone] = field(default_factory=dict)  # by component; they are not among `zones`
    decks: Decks | None = None
    tiles: Tiles | None = None
    pictures: list[Picture] | None = None  # by shape
    automata: tuple[Automaton, ...] = ()  # as players, they are numbered after the seats

    @property
    def all_players(self) -> range:
        """The seats, and then the automata."""
        return range(self.seats + len(self.automata))

    def owner_of(self, type_: Type | None, value: int) -> int | None:
        """Of a cell of a board that is `per` player. None for anything else."""
        board = self.boards[type_.name] if type_ and type_.kind == "cell" else None
        return value // len(board.cells) if board and board.per_player else None

    def is_feature(self, type_: Type | None) -> bool:
        """A game with no tiles may have words of its own by that name."""
        return self.tiles is not None and type_ == FEATURE

    @property
    def side_of(self) -> tuple[int, ...]:
        """By seat, a number that is shared by those who win or lose together."""
        kinds = {ending.kind for ending in self.endings.values()}
        is_cooperative = "win" in kinds and kinds <= {"win", "draw", "loss"}
        return self.teams or ((0,) * self.seats if is_cooperative else tuple(range(self.seats)))

    @property
    def reorders_turns(self) -> bool:
        return self.sets_turn_order or any(phase.turns and phase.turns.order for phase in self.phases.values())

    @property
    def waiting_hooks(self) -> list[Hook]:
        """The `when_settled` hooks. A state knows a waiting rule by its place here."""
        return [hook for hook in self.hooks if hook.when_settled]

    @cached_property
    def titles(self) -> dict[str, str]:
        """By a row's label."""
        return {row.name: row.title for component in self.components.values() for row in component.rows.values()}
