"""A slip in a cell is told at its place there, with a fix that a cell can hold."""

import pytest
from abilities.arena import spell, unit, write_arena

import rulewright

# Each has the text that is marked, and words of the message or the hint.
SLIPS = [
    (spell("target: enemy creature; hurt(targt, 1)"), "targt", "Did you mean `target`?"),
    (spell("target: enemy creture; hurt(target, 1)"), "creture", "Did you mean `creature`?"),
    (spell("hurt(target, 1)"), "target", "`target: enemy creature; ...`"),
    (spell("if me.life > 1:\n  me.life += 1\n  me.lfe += 2"), "lfe", "Did you mean `life`?"),
    (spell("if me.life > 1:"), "if me.life > 1", "after the colon"),
    (spell("else: me.life += 1"), "else", "`if CONDITION: STEPS else: STEPS`"),
    (spell("choose from me.hand"), "choose from me.hand", "`choose NAME from LIST`"),
    (spell("create 2 Chik in me.field"), "Chik", "Did you mean `Chick`?"),
    (spell("create 2 Chick"), "create 2 Chick", "`create 2 NAME in ZONE`"),
    (spell("create a random beast in me.field"), "a random beast", "`choose random model from LIST;"),
    (spell("end changes to me"), "me", "a piece"),
    (spell("me.life += 1, me.mana += 1"), ",", "`;` or a new line between steps"),
    (spell("self.attack += 2"), "self.attack", "`power(self) += 1`"),
    (spell("until dusk: power(self) += 1"), "dusk", "`until end of turn:`"),
    (spell("until end of turn: me.life += 1"), "me.life += 1", "is a counter"),
    (spell("after die: me.life += 1"), "after die", "`once after die:`"),
    (unit("me.life += 1"), "me.life += 1", "doesn't say when"),
    (unit("gaurd"), "gaurd", "Did you mean `guard`?"),
    (unit("armour"), "armour", "`armour 1`"),
    (unit("guard, after die: me.life += 1"), "guard, after die", "Put `;`"),
    (unit("after death: me.life += 1"), "death", "sweep, die"),
    (unit("after power: me.life += 1"), "power", "`aura: power(PIECES) += 1`"),
    (unit("when: another creature dies"), "when", "`after die if unit != self: STEPS`"),
    (unit("at start of turn: me.life += 1"), "at start of turn", "`before my turn: STEPS`"),
    (unit("adjusts power: so_far + 1 if unit.tribe == beast"), "adjusts power", "`aura: power(PIECES) += 1`"),
    (unit("aura: self.attack += 1"), "self.attack", "The formulas are"),
    (unit("while in grave: aura: power(self) += 1"), "grave", "graveyard"),
    (unit("action: me.life += 1\naction: me.life += 2"), "action", "Name each"),
    (spell("if some(me.hand)\n  me.life += 1"), "if", "`if CONDITION: STEPS`"),
    (spell("if me.life < 3, me.life += 1"), "if", "`if me.life < 3: me.life += 1`"),
    (spell("if: me.life < 3 then: me.life += 1"), "if", "`if CONDITION: STEPS`"),
    (spell("for u in opponent.field hurt(u, 2)"), "for", "`for u in opponent.field: hurt(u, 2)`"),
    (spell("until end of turn power(self) += 1"), "until", "`until end of turn: power(self) += 1`"),
    (unit("after my turn draw 1 from me.deck to me.hand"), "after", "`after my turn: draw 1 from"),
    (unit("action pay(1); me.life += 1"), "action", "`action: pay(1)`"),
    (spell("pay(1) if some(me.hand)"), "if", "`if some(me.hand): pay(1)`"),
    (spell("pay(1) and sweep()"), "and", "`pay(1); sweep()`"),
    (spell("pay(1) or sweep()"), "or", "`choose one: pay(1) or: sweep()`"),
    (spell("pay(1) # dear"), "#", "a column of its own"),
    (spell("hurt(2)"), "hurt(2)", "`hurt(unit, n)`"),
    (spell("guard(self)"), "guard", "`guard(PIECE) = true`"),
    (spell("tell: everyone"), "tell", "`about: PIECES`"),
    (unit("On play: me.life += 1"), "On play", "Put the steps in `on_play`"),
    (unit("armour: 2"), "armour", "`armour 2`"),
    (unit("once per turn: after die: me.life += 1"), "once per turn", "`after EVENT: once per turn: STEPS`"),
    (unit("after die once per turn: me.life += 1"), "after die once per turn", "`after die: once per turn: STEPS`"),
    (unit("aura: power(my creatures where power(it) < 2) += 1"), "power(it)", "a printed field"),
    (unit("aura: power(self) += power(self) + 1"), "power(self)", "`so_far`"),
    (spell("if true: " * 70 + "me.life += 1"), "if true", "nested too deeply"),
]


@pytest.fixture(scope="module")
def problems(tmp_path_factory):
    cards = {f"Slip{at}": row for at, (row, *_) in enumerate(SLIPS)}
    with pytest.raises(rulewright.RulesetError) as error:
        rulewright.load(write_arena(tmp_path_factory.mktemp("slips"), cards))
    return error.value.problems


@pytest.mark.parametrize("at", range(len(SLIPS)))
def test_a_slip_is_one_problem_in_its_cell(problems, at):
    _, marked, words = SLIPS[at]
    (found,) = (one for one in problems if one.span.file.text[: one.span.start].count("\nSlip") == at + 1)
    assert (found.span.file.name.endswith("cards.csv"), found.span.text) == (True, marked)
    assert words in f"{found.message} {found.hint}"
