"""Whether taking moves back would let someone choose again knowing more than they did."""

import json
from collections.abc import Collection

from rulewright.language import slots
from rulewright.language.slots import Slots
from rulewright.records.dependence import Dependence
from rulewright.records.match import Match
from rulewright.runtime.alike import specimen
from rulewright.runtime.interface import checked_of, compiled_of, engine_of, slots_of
from rulewright.runtime.secrecy import hides_anything
from rulewright.runtime.table import Table


def peek_in(match: Match, to: int, seats: Collection[int]) -> str | None:
    """What those seats have learnt since `states[to]`, in words; None if nothing. In doubt, it is a peek."""
    players, since = [seat - 1 for seat in seats], range(to, len(match.steps))
    for at in since:
        if plain := _plainly_learnt(match, at, players):
            return plain
    if not hides_anything(engine_of(match.game)):
        return None
    dependence = Dependence(match)
    for at in since:
        if any(dependence.tells(at + 1, player) for player in players):
            return "what happened depended on a secret"
        if at > to and any(_reply_tells(dependence, at, player) for player in players):
            return f"Seat {match.steps[at].seat} has replied, knowing what you don't"
    return _learnt_from_moves_not_kept(match, to, players)


def _plainly_learnt(match: Match, at: int, players: Collection[int]) -> str | None:
    before, after, chance = slots_of(match.states[at]), slots_of(match.states[at + 1]), match.steps[at].chance
    if "dice" in chance:
        return "dice have been rolled"
    if any(before[slots.KNOWN][one].hidden & ~after[slots.KNOWN][one].hidden for one in players):
        return "a hidden piece has been seen"
    if any(set(after[slots.KNOWN][one].facts).difference(before[slots.KNOWN][one].facts) for one in players):
        return "something has been told of hidden pieces"
    if chance:
        return "something has been drawn or shuffled"
    if len(after[slots.ANSWERS]) < len(before[slots.ANSWERS]):
        return "secret choices have been shown"
    return None


def _reply_tells(dependence: Dependence, at: int, player: int) -> bool:
    """Whether the move that was made at that moment may tell the player what its maker knows."""
    compiled, state = dependence.engine.compiled, dependence.match.states[at]
    s = slots_of(state)
    if dependence.match.steps[at].seat in (None, player + 1) or compiled.site(s).together:
        return False
    if not _knows_more(dependence.match, at, player):
        return False
    actions = {specimen(move)[0] for move in s[slots.MOVES]}
    all_look_alike = len(actions) == 1 and all(choice.secret for choice in compiled.actions[min(actions)].choices)
    return not (all_look_alike or len(s[slots.MOVES]) == 1) or dependence.moves_tell(at, player)


def _knows_more(match: Match, at: int, player: int) -> bool:
    """Whether the one who is asked at that moment knows something that the player doesn't."""
    s = slots_of(match.states[at])
    asked = s[slots.SEAT]
    if asked in (None, player):
        return False
    if s[slots.KNOWN][player].hidden & ~s[slots.KNOWN][asked].hidden or _sees_more(
        checked_of(match.game).table, s, player
    ):
        return True
    said = (entry.texts for moment in range(at + 1) for entry in match.told(moment) if entry.kind == "say")
    return any(texts[asked] is not None and texts[player] is None for texts in said)


def _sees_more(table: Table, s: Slots, player: int) -> bool:
    return any(
        table.sees_counter(s[slots.SEAT], counter, slot - counter.base)
        and not table.sees_counter(player, counter, slot - counter.base)
        for slot, counter in table.counter_at.items()
        if not (counter.per and counter.per.kind == "piece")
    )


def _learnt_from_moves_not_kept(match: Match, to: int, players: Collection[int]) -> str | None:
    """A move that failed or was taken back has left the game, but not the memory of those who saw it."""
    made, decider = 0, match.steps[to].seat if to < len(match.steps) else None
    learnt = None  # since the decision at `to` was last made
    for entry in map(json.loads, match.file.after_header if match.file else ()):
        if "failed" in entry:
            learnt = "a rule has failed"
        elif "undo" in entry:
            made -= entry["undo"]
            if entry["peek"]:
                learnt = "a later move was taken back as a peek"
            elif decider and _was_telling_reply(match, made, decider - 1, players):
                learnt = "another player's reply has been seen"
        elif "reload" in entry:
            made = len(entry.get("steps") or ())
        elif "move" in entry or "do" in entry:
            learnt = None if made <= to else learnt
            made += 1
    return learnt


def _was_telling_reply(match: Match, at: int, player: int, people: Collection[int]) -> bool:
    """Whether the move that was taken back to that moment was another person's, who knew more than the player."""
    at = min(at, len(match.steps))
    s = slots_of(match.states[at])
    return s[slots.SEAT] in people and not compiled_of(match.game).site(s).together and _knows_more(match, at, player)
