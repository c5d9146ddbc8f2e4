"""Lowers steps: offers become decisions, and what waits for an action to settle is run after it."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from rulewright.compiler import lowered as low
from rulewright.compiler.choices import Choices
from rulewright.compiler.lowered import (
    BREAK,
    MOVE,
    RETURN,
    Routine,
    Site,
    const,
    do,
    get,
    negated,
    op,
    part,
    put,
    when,
)
from rulewright.compiler.mixing import Mixing
from rulewright.compiler.nobody import Nobody
from rulewright.compiler.weaving import Weaver, Within, call, fork_steps, switch, unpacking
from rulewright.language import slots
from rulewright.language.builtins import flow, lists, numbers, ordering
from rulewright.language.editions import Edition
from rulewright.language.types import ANSWER, DUE, FLAG, NUMBER, PLAYER, Type, list_of
from rulewright.model import ir
from rulewright.model.origins import Origins
from rulewright.model.ruleset import Action, Ruleset
from rulewright.problems import NOWHERE, Span

FRAME = Type("frame")
GIVEN = Type("given")  # a secret answer: (player, move, the frame in which it was asked)


def _stop_at(until: ir.Expr | None) -> ir.Steps:
    return when(low.probed("branch", "until", until.span, until), BREAK) if until else ()


def _with_one_target(step: ir.Assign, target: ir.Read, value: ir.Apply) -> ir.Steps:
    """`+=` and `-=` read and write the same place, so chance must pick it only once."""
    address = target.address
    assert isinstance(address, ir.Address) and address.index
    subject = ir.Local("", address.index.type)
    place = replace(target, address=replace(address, index=ir.var(subject, address.index.span)))
    return put(subject, address.index), ir.Assign(step.span, place, replace(value, args=(place, *value.args[1:])))


class Lowering(Weaver):
    """The routines of one ruleset, lowered as they are asked for."""

    def __init__(self, ruleset: Ruleset, edition: Edition) -> None:
        super().__init__(ruleset)
        self.origins = Origins(ruleset)
        self.is_corrected = edition > Edition.FIRST
        self._asks: dict[ir.Ask, int] = {}
        self._choices = Choices(ruleset, self.reach, self.body_of)
        self._mixing, self._nobody = Mixing(self.origins, self.reach), Nobody(self.origins)
        self.actions[:] = [self._narrowed(action, ir.ME) for action in self.actions]

    def action(self, name: str) -> Action:
        return self.actions[self.action_numbers[name]]

    def guarded(self, expr: ir.Expr) -> ir.Expr:
        return self._nobody.guarded(expr) if self.is_corrected else expr

    def supposed(self, supposing: ir.Supposing) -> ir.Steps:
        steps = self.steps((supposing.effect,), Within.SUPPOSING)
        self.fill()
        return steps

    def _narrowed(self, action: Action, me: ir.Local) -> Action:
        return self._choices.narrowed(action, me) if self.is_corrected else action

    def steps(self, steps: ir.Steps, within: Within, original: Routine | None = None) -> ir.Steps:
        return tuple(one for step in steps for one in (*self.spreads(step), *self._step(step, within, original)))

    def _step(self, step: ir.Step, within: Within, original: Routine | None) -> ir.Steps:
        span = step.span
        may_mix = self.is_corrected and within != Within.SUPPOSING
        match step:
            case ir.If():
                condition = step.condition if span is NOWHERE else low.probed("branch", "if", span, step.condition)
                then, otherwise = (self.steps(steps, within, original) for steps in (step.then, step.otherwise))
                return (ir.If(span, condition, then, otherwise),)
            case ir.For():
                body = *self.spreads(step.until), *_stop_at(step.until), *self.steps(step.body, within, original)
                return (ir.For(span, step.local, self._mixing.mixed(step.source) if may_mix else step.source, body),)
            case ir.Move() if may_mix:
                return low.probe("step", "", span), self._mixing.moved(step)
            case ir.While():
                stop = self.spreads(step.condition)
                stop += when(negated(low.probed("branch", "while", span, step.condition)), BREAK)
                return (low.Loop(span, (do(flow.go_round, span), *stop, *self.steps(step.body, within, original))),)
            case ir.Offer():
                step = replace(step, who=self._asked(step)) if self.ruleset.automata else step
                return self._together(step, within) if step.together else self._offer(step, within)
            case ir.Ask():
                return self._ask(step)
            case ir.Invoke():
                routine = self.callable(step.effect, within)
                return low.CallRoutine(span, routine, (step.me, *step.args)), *self.unwind(step, within)
            case ir.Proceed():
                assert original
                args = step.args or tuple(map(get, original.params[1:]))
                unwind = when(low.IS_LEAVING, RETURN) if within == Within.FLOW else ()
                return low.CallRoutine(span, original, (step.me, *args)), *unwind
            case ir.Leave():
                number = self.ruleset.phases[step.phase].numbers.start if step.phase else 0
                return do(flow.leave, span, const(number)), *self.unwind(step, within)
            case ir.Assign(target=ir.Read(address=ir.Address(name="", base=slots.ORDER, index=None))):
                return low.probe("step", "", span), do(flow.reorder, span, step.value)
            case ir.Assign(target=ir.Read() as target, value=ir.Apply() as value) if self.is_corrected:
                if value.args[:1] == (target,) and self.reach.find([target], ir.is_chance):
                    return low.probe("step", "", span), *_with_one_target(step, target, value)
            case ir.Hush():
                return (step,)
            case ir.End():
                return (low.CallRoutine(span, self.ending(step.ending), (step.me,)),)
        return low.probe("step", "", span), step

    def is_out(self, player: ir.Expr) -> ir.Expr | None:
        """None, in a game that puts nobody out."""
        base = self.ruleset.out_base
        return ir.Read(NOWHERE, FLAG, ir.Address(NOWHERE, FLAG, base, player)) if base else None

    def seated(self, player: ir.Expr) -> ir.Expr:
        """The player, checked to be no automaton."""
        return op(flow.seated, PLAYER, player, span=player.span) if self.ruleset.automata else player

    def _asked(self, step: ir.Offer) -> ir.Expr:
        """Of a list, the automata are passed over."""
        who, one = step.who, ir.Local("", PLAYER)
        if not (self.ruleset.automata and who.type.is_many):
            return self.seated(who)
        automata = const([automaton.value for automaton in self.ruleset.automata], list_of(PLAYER))
        return ir.Each(who.span, who.type, who, one, negated(op(lists.is_in, FLAG, get(one), automata)), get(one))

    def may_leave(self, *roots: ir.Part | None) -> bool:
        return self.reach.find(roots, lambda inner: isinstance(inner, ir.Leave)) is not None

    def unwind(self, step: ir.Step, within: Within) -> ir.Steps:
        return when(low.IS_LEAVING, RETURN) if within == Within.FLOW and self.may_leave(step) else ()

    def settle(self) -> ir.Steps:
        """Run the rules that are waiting."""
        return (
            when(negated(low.is_empty(get(slots.DUE, list_of(DUE)))), call(self._settling, NOWHERE))
            if self.waiting_hooks
            else ()
        )

    def _settled(self, step: ir.Offer, within: Within) -> ir.Steps:
        if within not in (Within.FLOW, Within.SETTLING):
            return ()
        return *self.test_endings(), *self.settle(), *self.unwind(step, within)

    def _site(self, step: ir.Offer, me: ir.Local) -> tuple[ir.Steps, Site]:
        """The decision. What its actions are handed is worked out with the moves, so that a sample gets its own.

        Only what uses chance is settled beforehand, by the steps returned.
        """
        handed: dict[ir.Expr, ir.Expr] = {}
        steps, entries = [], []
        for offered in step.offered:
            for arg in offered.args:
                if arg not in handed and self.reach.find([arg], ir.is_chance):
                    steps.append(put(ir.Local("", arg.type), arg))
                    handed[arg] = steps[-1].target
            args = tuple(handed.get(arg, arg) for arg in offered.args)
            entries.append((self.action_numbers[offered.action], self.action(offered.action), args))
        return tuple(steps), Site(step.span, me, tuple(entries), step.prompt, step.together)

    def _make_move(self, site: Site, me: ir.Expr, move: ir.Expr) -> ir.Steps:
        cases: list[tuple[int, ir.Steps]] = [
            (number, (unpacking(self.callable(action.name, Within.ACTION), me, move, 1, site.span),))
            for number, action, _ in site.entries
        ]
        return switch(part(move, 0, NUMBER), cases, fork_steps) if cases else ()

    def _offer(self, step: ir.Offer, within: Within) -> ir.Steps:
        reads_me = step.me in step.free
        who = step.who.local if isinstance(step.who, ir.Var) and step.who.type == PLAYER and not reads_me else step.me
        prepare, site = self._site(step, who)
        free = [number for number, action, _ in site.entries if action.free]
        again = ir.Local("", FLAG)
        note = (
            (put(again, op(lists.is_in, FLAG, part(get(MOVE), 0, NUMBER), const(free, list_of(NUMBER)))),)
            if free
            else ()
        )
        steps = *prepare, low.Decide(step.span, site), *note, *self._make_move(site, get(who), get(MOVE))
        steps += self._settled(step, within)
        if free:
            steps = (low.Loop(step.span, (*steps, *when(negated(get(again)), BREAK))),)
        if step.who.type.is_many:
            steps = *_stop_at(step.until), *steps
            is_out = self.is_out(get(who))
            return (ir.For(step.span, who, step.who, when(negated(is_out), *steps) if is_out else steps),)
        return (put(who, step.who), *steps) if who is step.me else steps

    def _together(self, step: ir.Offer, within: Within) -> ir.Steps:
        prepare, site = self._site(step, step.me)
        answers, given = get(slots.ANSWERS, list_of(GIVEN)), ir.Local("", GIVEN)
        answer = low.MakeRecord(NOWHERE, GIVEN, (get(step.me), get(MOVE), get(slots.FRAME, FRAME)))
        ask = (
            *prepare,
            low.Decide(step.span, site),
            put(slots.ANSWERS, op(flow.appended, answers.type, answers, answer)),
        )
        each_once = op(lists.distinct, step.who.type, ir.StillIn(step.who.span, step.who.type, step.who))
        in_seat_order = op(ordering.in_order, step.who.type, each_once)
        all_given = ir.Local("", answers.type)
        player_and_move = part(get(given), 0, PLAYER), part(get(given), 1, ANSWER)
        make = self._make_move(site, *player_and_move)
        return (
            ir.For(step.span, step.me, in_seat_order, ask),
            put(all_given, answers),
            put(slots.ANSWERS, const([], answers.type)),
            ir.For(step.span, given, get(all_given), (low.Tell(step.span, "announce", player_and_move), *make)),
            low.Tell(step.span, "all_announced"),
            *self._settled(step, within),
        )

    def _ask(self, step: ir.Ask, name: str = "") -> ir.Steps:
        if step not in self._asks:
            self._asks[step] = len(self.actions)
            name = name or step.choices[0].local.name
            action = Action(
                name, "", step.span, (), step.choices, step.requirements, sentence=step.sentence, is_question=True
            )
            self.actions.append(self._narrowed(action, step.me))
        number = self._asks[step]
        own_parts = self.actions[number].conditions
        site = Site(step.span, step.me, ((number, self.actions[number], ()),), step.prompt, own_parts=own_parts)
        bound = (put(c.local, part(get(MOVE), at, c.local.type)) for at, c in enumerate(step.choices, 1))
        return put(step.me, self.seated(step.who)), low.Decide(step.span, site), *bound

    @cached_property
    def _settling(self) -> Routine:
        span = self.waiting_hooks[0].span
        routine = self.routine("settle", "", span, (), lambda: self.counted(self._run_waiting_rules(span), span))
        routine.is_circular = True
        return routine

    def _run_waiting_rules(self, span: Span) -> ir.Steps:
        many = list_of(DUE)
        waiting, ready, one, chosen = (
            ir.Local("", many),
            ir.Local("", many),
            ir.Local("", DUE),
            ir.Local("rule", DUE),
        )
        tests, runs = [], []
        for number, hook in enumerate(self.waiting_hooks):
            holds = self.applies(hook)
            for at, local in enumerate((ir.ME, *hook.takes), 1):
                holds = ir.Let(holds.span, FLAG, local, part(get(one), at, local.type), holds)
            tests.append((number, holds))
            rule = self.rule(hook, Within.SETTLING)
            run: ir.Steps = (unpacking(rule, part(get(chosen), 1, PLAYER), get(chosen), 2, hook.span),)
            runs.append((number, run))
        still_holds = switch(part(get(one), 0, NUMBER), tests, lambda *parts: ir.IfElse(span, FLAG, *parts))
        pick: ir.Steps = (put(chosen, op(flow.earliest, DUE, get(ready))),)
        if self.ruleset.active_player_picks:
            picked, choices = ir.Local("rule", DUE), op(lists.distinct, many, get(ready))
            active = get(slots.ACTIVE, PLAYER)
            prompt = ir.Template(span, ("Pick which of these happens next.",))
            ask = ir.Ask(span, active, ir.Local("me", PLAYER), (ir.Choice(span, picked, choices),), (), prompt)
            several = op(numbers.greater, FLAG, op(lists.count, NUMBER, choices), const(1))
            can_pick = ir.Logic(span, FLAG, "and", several, op(numbers.unequal, FLAG, active, const(None)))
            pick += when(can_pick, *self._ask(ask, "resolve"), put(chosen, get(picked)))
        one_round = (
            put(ready, ir.Each(span, many, get(waiting), one, still_holds, get(one))),
            *when(low.is_empty(get(ready)), BREAK),
            *pick,
            put(waiting, op(lists.without_one, many, get(waiting), get(chosen))),
            *switch(part(get(chosen), 0, NUMBER), runs, fork_steps),
            *self.test_endings(),
            *self.settle(),
        )
        return put(waiting, get(slots.DUE, many)), put(slots.DUE, const([], many)), low.Loop(span, one_round)
