"""Works triggers into the effects, actions, phases and turns that they wait for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from rulewright.language.builtins import lists
from rulewright.language.types import FLAG, NUMBER, PLAYER, list_of
from rulewright.model import build, ir, whereabouts
from rulewright.model.abilities import ledger
from rulewright.model.abilities.dispatch import Bindings, LedgerStage, PieceStage, stages_of
from rulewright.model.abilities.ledger import Ledger, LedgerEntry
from rulewright.model.ability_registry import Lasting, Printing, Reaction
from rulewright.model.build import NUMBERS, const, get, invoke, put, when
from rulewright.model.names import Names
from rulewright.model.ruleset import Effect, Hook, Rule
from rulewright.problems import NOWHERE, Span

Members = list[tuple[Printing | Lasting, Reaction]]
Stage = PieceStage[Reaction] | LedgerStage[Reaction]
Rewrite = Callable[[ir.Steps], ir.Steps]


@dataclass(frozen=True)
class Beginning:
    """How things stood when an event began. The pieces that it is about hear of it even if it moves them."""

    parties: ir.Expr
    places: ir.Expr  # for each, the slot of its zone, or 0 if its abilities didn't work
    entries: LedgerEntry

    @property
    def parts(self) -> tuple[ir.Expr, ...]:
        return self.parties, self.places, *self.entries


class TriggerWeaver:
    """Weaves the triggers of one event. What it makes besides is gathered in `effects`, `hooks` and `rules`."""

    def __init__(self, names: Names, target: str, takes: tuple[ir.Local, ...], span: Span, members: Members) -> None:
        self.names, self.target, self.takes, self.span = names, target, takes, span
        self.book = Ledger(names)
        self.members = {
            kind: [one for one in members if one[1].kind == kind] for kind in ("before", "instead_of", "after")
        }
        self.effects: list[Effect] = []
        self.hooks: list[Hook] = []
        self.rules: list[Rule] = []

    def round_flow(self) -> None:
        """For a phase or a turn."""
        for kind in ("before", "after"):
            self._hook(kind, self.target, (), self._fired(kind))
        if stages := stages_of(self.names, self.members["instead_of"], one_each=True):
            done = ir.Local("", FLAG)
            steps: list[ir.Step] = [put(done, const(False, FLAG))]
            for stage in stages:
                steps += self._first_that_applies(stage, self._sources(stage), done, _as_actor)
            steps += when(build.negated(get(done)), ir.Proceed(NOWHERE, get(ir.ME), ()))
            any_source = build.any_of(*(build.some(self._sources(stage)) for stage in stages))
            self._hook("instead_of", self.target, (), tuple(steps), any_source)

    def round_body(self, body: ir.Steps, gathers: int) -> ir.Steps:
        """For an effect or an action. `gathers` is its number, if its `after` triggers wait for the rest of a list."""
        self._hook("before", self.target, self.takes, self._fired("before"))
        if self.members["after"]:
            body = self._with_after(body, gathers)
        stages = stages_of(self.names, self.members["instead_of"], one_each=True)
        if stages:
            body = (self._effect("itself", self.takes, body),)
        for number, stage in reversed(list(enumerate(stages, 1))):
            body = self._replaceable(stage, f"instead_{number}", body)
        return body

    def together(self, gathers: int) -> None:
        """The effect, for each of a list of pieces. One that an earlier call has moved is left out."""
        book, (first, *others) = self.book, self.takes
        given, batch, piece = (ir.Local("", type_) for type_ in (list_of(first.type), list_of(first.type), first.type))
        more, were = [ir.Local("", local.type) for local in others], ir.Local("", NUMBERS)
        was = build.item_at(get(were), build.op(lists.position, NUMBER, get(piece), get(batch)))
        call = when(build.equal(build.place(get(piece)), was), invoke(self.target, get(piece), *map(get, more)))
        steps: ir.Steps = (ir.For(NOWHERE, piece, get(batch), call),)
        if gathers and self.members["after"]:
            event, gathered = book.counter("gathered.event"), book.entries("gathered")
            counters = event, book.counter("gathered.numbers"), book.counter("gathered.pieces")
            outer, at = [ir.Local("", one.type) for one in counters], ir.Local("", NUMBER)
            remember, beginning = self._beginning(get(batch), build.mapped(get(batch), self._place))
            collect, calls = book.copy_of(gathered)
            values = (value for _, value in calls.at(get(at)).unpacked(self.takes))
            steps = (
                *remember,
                *map(put, outer, counters),
                put(event, const(gathers)),
                *(put(one, const([], one.type)) for one in counters[1:]),
                *steps,
                *collect,
                *map(put, counters, map(get, outer)),
                ir.For(NOWHERE, at, calls.indexes, (invoke(f"{self.target}.done", *values, *beginning.parts),)),
            )
        start = put(batch, build.mapped(get(given), lambda one: one)), put(were, build.mapped(get(batch), build.place))
        self._effect("together", (given, *more), (*start, *steps))

    def _effect(self, role: str, takes: tuple[ir.Local, ...], steps: ir.Steps) -> ir.Invoke:
        self.effects.append(Effect(f"{self.target}.{role}", "", self.span, takes, steps))
        return invoke(self.effects[-1].name, *map(get, takes))

    def _hook(
        self, kind: str, target: str, takes: tuple[ir.Local, ...], steps: ir.Steps, condition: ir.Expr | None = None
    ) -> None:
        if steps:
            name = f"abilities {kind} {self.target}"
            self.rules.append(
                Rule(
                    name, "The abilities of pieces that wait for this.", self.span, kind, (self.target,), is_woven=True
                )
            )
            self.hooks.append(Hook(name, self.span, kind, target, takes, condition, steps))

    def _place(self, piece: ir.Expr) -> ir.Expr:
        component = self.names.abilities.components[piece.type.name]
        holds = build.all_of(build.exists(piece), whereabouts.works(component, piece, get(ir.ME)))
        return build.either(holds, build.place(piece), const(0))

    def _beginning(self, parties: ir.Expr, slots: ir.Expr) -> tuple[ir.Steps, Beginning]:
        """Only what some trigger will need is kept, since a piece that a waiting local names is told from its twins."""
        kinds = {type(source) for source, _ in self.members["after"]}
        steps: list[ir.Step] = []
        kept: list[ir.Expr] = [const([], one.type) for one in (parties, slots, *self.book.entries())]
        for at, value in enumerate((parties, slots, *self.book.entries())):
            if (Printing if at < 2 else Lasting) in kinds:
                steps.append(put(local := ir.Local("", value.type), value))
                kept[at] = get(local)
        return tuple(steps), Beginning(kept[0], kept[1], LedgerEntry(*kept[2:]))

    def _with_after(self, body: ir.Steps, gathers: int) -> ir.Steps:
        """The triggers hang on an effect that does nothing, so that `supposing` leaves them out."""
        parties = [get(local) for local in self.takes if local.type.name in self.names.abilities.components]
        parties = [piece for piece in parties if piece.type.kind == "piece"]
        remember, beginning = self._beginning(
            build.listed(self.book.piece, parties), build.listed(NUMBER, map(self._place, parties))
        )
        given = [ir.Local("", one.type) for one in beginning.parts]
        heard = Beginning(get(given[0]), get(given[1]), LedgerEntry(*map(get, given[2:])))
        takes = *self.takes, *given
        done = self._effect("done", takes, ())
        self._hook("after", done.effect, takes, self._fired("after", heard))
        values = self.takes
        if any(
            isinstance(part, ir.Assign) and any(ir.is_var(part.target, one) for one in values)
            for part in ir.walk(*body)
        ):
            values = tuple(ir.Local("", local.type) for local in self.takes)
            remember += tuple(map(put, values, map(get, self.takes)))
        tell: ir.Steps = (invoke(done.effect, *map(get, values), *beginning.parts),)
        if gathers:
            is_gathering = build.equal(self.book.counter("gathered.event"), const(gathers))
            tell = when(is_gathering, *self.book.appended("gathered", self.book.packed(0, values)), otherwise=tell)
        return *remember, *body, *tell

    def _fired(self, kind: str, beginning: Beginning | None = None) -> ir.Steps:
        steps: list[ir.Step] = []
        stages = stages_of(self.names, self.members[kind])
        entries = beginning.entries if beginning else None
        for stage in stages:
            if isinstance(stage, PieceStage):
                steps += self._fired_by_pieces(stage, beginning)
                continue
            if entries is None:  # what the other triggers start must wait for the next time
                copy, entries = self.book.copy_of(self.book.entries())
                steps[:0] = copy
            fired = self._fired_by_ledger(stage, entries, kind)
            at = len(entries) if kind == "before" else len(steps)
            steps[at:at] = fired
        return tuple(steps)

    def _fired_by_pieces(self, stage: PieceStage[Reaction], beginning: Beginning | None) -> ir.Steps:
        piece, me, slot = ir.Local("", stage.component.type), ir.Local("", PLAYER), ir.Local("", NUMBER)
        is_here = build.all_of(stage.is_in_zone(get(piece)), stage.works(get(piece), stage.holder(get(piece))))
        was: ir.Expr = const(0)
        sources = stage.pieces(whereabouts.seats_from_active(self.names))
        if beginning:
            at = ir.Local("", NUMBER)
            position = build.op(lists.position, NUMBER, get(piece), beginning.parties)
            was = build.letting(
                [(at, position)],
                build.either(build.exists(get(at)), build.item_at(beginning.places, get(at)), const(0)),
            )

            def has_gone(one: ir.Expr) -> ir.Expr:
                was_here = whereabouts.is_one_of(self.names, stage.zones, build.letting([(piece, one)], was))
                return build.all_of(was_here, build.negated(stage.is_in_zone(one)), stage.has(one))

            gone = build.op(lists.distinct, beginning.parties.type, build.filtered(beginning.parties, has_gone))
            sources = build.joined(sources, gone)
        run = stage.switch(get(piece), get(me), _each_in_turn, build.fork_steps)
        steps = (
            put(slot, build.either(is_here, build.place(get(piece)), was)),
            *when(
                whereabouts.is_one_of(self.names, stage.zones, get(slot)),
                put(me, stage.holder(get(piece), get(slot))),
                *run,
            ),
        )
        if stage.about:
            about = get(stage.about)
            return when(build.all_of(build.exists(about), stage.has(about)), put(piece, about), *steps)
        return (ir.For(NOWHERE, piece, sources, steps),)

    def _fired_by_ledger(self, stage: LedgerStage[Reaction], entries: LedgerEntry, kind: str) -> ir.Steps:
        at = ir.Local("", NUMBER)
        entry = entries.at(get(at))

        def case(reactions: list[tuple[Bindings, Reaction]]) -> ir.Steps:
            # What ends as a turn begins doesn't see it begin, but what ends with a turn sees it end.
            ordered = sorted(reactions, key=lambda one: bool(one[1].steps) == (kind == "before"))
            return _each_in_turn([(bound, self._while_held(one, entry)) for bound, one in ordered])

        each = ir.For(NOWHERE, at, stage.indexes(entries), stage.switch(entry, case, build.fork_steps))
        return when(stage.has_any(entries), each)

    def _while_held(self, reaction: Reaction, entry: LedgerEntry) -> Reaction:
        """An entry that an event ends, by moving its piece, still hears of that event."""
        is_sure = reaction.kind == "after" and not (reaction.ends and reaction.steps)
        held = None if is_sure else self.book.holds(entry)
        drop = (invoke(ledger.DROP, *entry),) if reaction.ends else ()
        return replace(reaction, condition=build.all_of(reaction.condition, held), steps=(*drop, *reaction.steps))

    def _sources(self, stage: Stage) -> ir.Expr:
        if isinstance(stage, PieceStage):
            return stage.pieces(whereabouts.seats_from_active(self.names))
        return stage.indexes(self.book.entries())

    def _replaceable(self, stage: Stage, role: str, otherwise: ir.Steps) -> ir.Steps:
        """A replacement that calls its event goes on to those that are left, so each applies once."""
        sources = self._sources(stage)
        rest, done, found = ir.Local("", sources.type), ir.Local("", FLAG), ir.Local("", sources.type)
        name = f"{self.target}.{role}"
        given: tuple[ir.Local, ...] = ()
        if isinstance(stage, LedgerStage):  # the indexes are those of the ledger as it is now
            given = tuple(ir.Local("", one.type) for one in self.book.entries())

        def going_on(steps: ir.Steps) -> ir.Steps:
            return _rewritten(
                steps, lambda step: invoke(name, *(step.args or map(get, self.takes)), get(rest), *map(get, given))
            )

        ledger_ = LedgerEntry(*map(get, given)) if given else None
        steps = self._first_that_applies(stage, get(rest), done, going_on, rest, ledger_)
        following = self._effect(f"{role}_passed", self.takes, otherwise)
        self._effect(
            role,
            (*self.takes, rest, *given),
            (put(done, const(False, FLAG)), *steps, *when(build.negated(get(done)), following)),
        )
        call = invoke(name, *map(get, self.takes), get(found), *(self.book.entries() if given else ()))
        return put(found, sources), *when(build.some(get(found)), call, otherwise=(following,))

    def _first_that_applies(
        self,
        stage: Stage,
        sources: ir.Expr,
        done: ir.Local,
        rewrite: Rewrite,
        rest: ir.Local | None = None,
        entries: LedgerEntry | None = None,
    ) -> ir.Steps:
        source = ir.Local("", sources.type.item)

        def case(reactions: list[tuple[Bindings, Reaction]]) -> ir.Steps:
            marked = [
                (bound, replace(one, steps=(put(done, const(True, FLAG)), *rewrite(one.steps))))
                for bound, one in reactions
            ]
            return _each_in_turn(marked)

        if isinstance(stage, PieceStage):
            me = stage.holder(get(source))
            is_here = build.all_of(stage.is_in_zone(get(source)), stage.works(get(source), me))
            steps = when(is_here, *stage.switch(get(source), me, case, build.fork_steps))
        else:
            entry = (entries or self.book.entries()).at(get(source))
            steps = stage.switch(
                entry, lambda all_: case([(b, self._while_held(one, entry)) for b, one in all_]), build.fork_steps
            )
        if rest:
            steps = put(rest, build.op(lists.without_item, rest.type, get(rest), get(source))), *steps
        return (ir.For(NOWHERE, source, sources, when(build.negated(get(done)), *steps)),)


def _each_in_turn(reactions: list[tuple[Bindings, Reaction]]) -> ir.Steps:
    steps: list[ir.Step] = []
    for bound, reaction in reactions:
        used = build.locals_in(reaction.condition, *reaction.steps)
        steps += (put(local, value) for local, value in bound if local in used and local not in reaction.takes)
        steps += when(build.all_of(reaction.condition), *reaction.steps)
    return tuple(steps)


def _as_actor(steps: ir.Steps) -> ir.Steps:
    return _rewritten(steps, lambda step: replace(step, me=get(ir.ME)))


def _rewritten(steps: ir.Steps, instead: Callable[[ir.Proceed], ir.Step]) -> ir.Steps:
    """With another step for each call of the event that is being replaced."""

    def one(step: ir.Step) -> ir.Step:
        match step:
            case ir.Proceed():
                return instead(step)
            case ir.If():
                return replace(step, then=_rewritten(step.then, instead), otherwise=_rewritten(step.otherwise, instead))
            case ir.For() | ir.While():
                return replace(step, body=_rewritten(step.body, instead))
        return step

    return tuple(map(one, steps))
