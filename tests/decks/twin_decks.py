"""The twin-games property for deck lists: a seat can't tell two games apart that differ in cards it never saw.

A random game is played. Cards that the seat never saw are then replaced in the other's list, and the game is played
again with the new cards where the old ones were.
"""

import random
from collections import Counter
from unittest import mock

from checking.twin_games import Leak, _answer, _difference

from rulewright import RulesetError
from rulewright.bots import make_bot
from rulewright.language import slots
from rulewright.language.chance import Script
from rulewright.runtime import views
from rulewright.runtime.alike import BLIND
from rulewright.runtime.interface import checked_of, engine_of, play_witnessed, slots_of, start_witnessed, with_decks
from rulewright.runtime.witness import Witness


def received(game, state, seat, bots):
    engine = engine_of(game)
    got = {"view": state.view(seat), "log": state.log(seat)}
    if state.seat == seat:
        got["moves"] = list(map(str, state.moves()))
        got["why not"] = [_answer(state, action.name) for _, action, _ in engine.compiled.site(slots_of(state)).entries]
        got["bot's choice"] = [str(make_bot(bot, game, 1).choose(state)) for bot in bots]
    for seed in () if state.over else (1, 2):
        sample = state.sample(seat, seed)
        got[f"sample {seed}"] = views.view(engine, slots_of(sample), engine.checked.table.referee)
        got[f"view of sample {seed}"] = sample.view(seat)
        if sample.view(seat) != got["view"]:
            raise Leak(f"A sample shows another table: {_difference(got['view'], sample.view(seat))}")
    return got


def _played(game, seed, viewer, decisions):
    """Each state with the move and the chance that led to it, and the pieces that the viewer ever saw."""
    chooser, seen, real_reveal = random.Random(seed), set(), Witness._reveal

    def reveal(witness, s, pieces, sights, onward=None):
        seen.update(piece for piece, sight in zip(pieces, sights, strict=True) if sight >> viewer & 1)
        real_reveal(witness, s, pieces, sights, onward)

    with mock.patch.object(Witness, "_reveal", reveal):
        state, outcomes = start_witnessed(game, seed, log=True)
        steps = [(None, outcomes, state.copy())]
        while not state.over and len(steps) <= decisions:
            at = chooser.randrange(len(state.moves()))
            raw = slots_of(state)[slots.MOVES][at]
            steps.append((raw, play_witnessed(state, state.moves()[at]), state.copy()))
    checked = checked_of(game)
    seen.update(n for n in range(len(checked.ruleset.pieces)) if checked.table.sees(slots_of(state), viewer, n))
    return steps, seen


def _brought(game, owner):
    ruleset = checked_of(game).ruleset
    cards = ruleset.components[ruleset.decks.component].pieces
    return [n for n in cards if ruleset.pieces[n].owner == owner and not ruleset.pieces[n].is_boxed]


def _twin(game, owner, seen, chooser):
    """A game in which the owner's unseen cards may differ, and the piece that stands for each of this game's."""
    ruleset = checked_of(game).ruleset
    pool = [row.name for row in ruleset.components[ruleset.decks.component].rows.values() if row.copies]
    lists = [deck.cards for deck in ruleset.decks.seated]
    for _ in range(40):
        rows = {n: ruleset.pieces[n].row for n in _brought(game, owner)}
        unseen = [n for n in rows if n not in seen]
        rows |= {n: chooser.choice(pool) for n in chooser.sample(unseen, min(len(unseen), chooser.randint(1, 5)))}
        lists[owner] = Counter(rows.values())
        try:
            other = with_decks(game, lists)
        except RulesetError:
            continue
        free = {}
        for n, piece in enumerate(checked_of(other).ruleset.pieces):
            if piece.is_spare or not piece.is_boxed:
                free.setdefault((piece.component, piece.row, piece.owner, piece.is_spare), []).append(n)
        same = {}
        for n, piece in enumerate(ruleset.pieces):
            if left := (piece.is_spare or not piece.is_boxed) and free.get(
                (piece.component, rows.get(n, piece.row), piece.owner, piece.is_spare)
            ):
                same[n] = left.pop(0)
        return other, same
    return None, {}


def compare(game, seed, viewer, decisions, bots=(), more=lambda game, state, seat: {}):
    """Raises Leak if the viewer can tell. Gives how many decisions were compared."""
    steps, seen = _played(game, seed, viewer, decisions)
    other, same = _twin(game, (viewer + 1) % game.players, seen, random.Random(seed))
    if other is None:
        return 0
    pieces, theirs = checked_of(game).ruleset.pieces, checked_of(other).ruleset.pieces
    twin, compared, before = None, 0, None
    for raw, outcomes, state in steps:
        at = None if raw is None else _same_move(game, other, twin, before, raw, same)
        if raw is not None and at is None:
            break
        names = {pieces[a].name: theirs[b].name for a, b in same.items()}

        def renamed(lists, names=names):
            return [[names.get(name, name) for name in some] for some in lists]

        picks = [" ".join(some) for some in renamed(pick.split(" ") for pick in outcomes.picks)]
        script = Script(list(outcomes.dice), renamed(outcomes.shuffles), picks, True, orders=renamed(outcomes.orders))
        if twin is None:
            twin, _ = start_witnessed(other, seed, log=True, script=script)
        else:
            play_witnessed(twin, twin.moves()[at], script)
        before = state
        asked = bots if compared % 8 < 2 else ()
        one, two = (
            received(g, s, viewer + 1, asked) | more(g, s, viewer + 1) for g, s in ((game, state), (other, twin))
        )
        for what in one:
            if one[what] != two[what]:
                raise Leak(f"seed {seed}, move {compared}: the {what} tells\n{_difference(one[what], two[what])}")
        compared += 1
    return compared


def _same_move(game, other, twin, before, raw, same):
    """Where copies are one move, the twin's may name another copy, which then takes that part from here on."""
    made = raw[1][0] if raw[0] == BLIND else raw
    action, table, s = engine_of(game).compiled.actions[made[0]], checked_of(other).table, slots_of(twin)
    is_piece = [local.type.kind == "piece" for local in action.locals]
    wanted = [same.get(value) if piece else value for piece, value in zip(is_piece, made[1:], strict=True)]
    for at, move in enumerate(s[slots.MOVES]):
        for one in move[1] if move[0] == BLIND else [move]:
            if engine_of(other).compiled.actions[one[0]].name != action.name:
                continue
            differ = [(a, b, piece) for a, b, piece in zip(wanted, one[1:], is_piece, strict=True) if a != b]
            if not differ:
                return at
            a, b, piece = differ[0]
            if move[0] == BLIND or len(differ) > 1 or not piece or None in (a, b) or table.ordered[s[slots.WHERE + a]]:
                continue
            if table.identity(s, s[slots.SEAT], a) == table.identity(s, s[slots.SEAT], b):
                same.update({n: b if m == a else a for n, m in same.items() if m in (a, b)})
                return at
    return None
