"""Tries the moves at the root of a search on one deal and the same dice, so that luck cancels out."""

from __future__ import annotations

from typing import NamedTuple

from rulewright.bots.candidates import Candidates
from rulewright.bots.descent import (
    DEPTH,
    IS_CAREFUL,
    IS_EXACT,
    PLAYOUT_STREAM,
    WORK,
    Descent,
    back_up,
    finish_answers,
    from_root,
    make_move,
    play_on,
    play_round_out,
    step,
    take_branch,
)
from rulewright.bots.evaluation import NO_ROUNDS, Scales, values_of
from rulewright.language.portable import copied, filled, most, overwrite, portable, scrambled
from rulewright.language.slots import ANSWERS, MOVES, PHASE, SEAT, Slots
from rulewright.language.streams import fresh_seed, seeded_stream, shuffle
from rulewright.runtime.imagined import ImaginedGame
from rulewright.runtime.inference.dealing import Dealer, Deals, deal
from rulewright.runtime.move_hashes import move_hashes

ABSENT = -1
_MOST_LOOKS = 8  # deals on which the state just after a move is judged


class SearchRequest(NamedTuple):
    deals: Deals
    scales: Scales
    seat: int
    seed: int
    places: list[int]  # of the candidates, among the legal moves
    keys: list[int]  # their hashes, if a sample may have other moves
    playouts: int  # at most. With none, it looks only one move ahead
    most_work: int
    is_open: bool  # nothing is hidden from the seat


class Search(NamedTuple):
    request: SearchRequest
    dealer: Dealer
    descent: Descent
    candidates: Candidates
    marks: list[int]


@portable
def dealt(s: Slots, game: ImaginedGame, search: Search, uses_tree: bool) -> list[int]:
    """Comes to the seat's decision in a fresh deal. Gives each candidate's place among its moves, or ABSENT."""
    request: SearchRequest = search.request
    deal(s, game, search.dealer, search.descent.streams)
    from_root(search.descent, uses_tree, request.is_open and not request.scales.is_for_score)
    holds = len(s[MOVES]) > 0
    while holds and s[SEAT] != request.seat:  # those who answer before it
        holds = step(s, game, search.descent) and len(s[ANSWERS]) > 0
    if holds and len(request.keys) == 0 and request.places[-1] < len(s[MOVES]):
        return request.places
    places = filled(len(request.places), ABSENT)
    if holds and len(request.keys) > 0:
        keys = move_hashes(s, game.hashing)
        for one in range(len(places)):
            places[one] = _place_of(keys, request.keys[one], request.places[one])
    return places


@portable
def _place_of(keys: list[int], key: int, usual: int) -> int:
    if usual < len(keys) and keys[usual] == key:
        return usual
    for at in range(len(keys)):
        if keys[at] == key:
            return at
    return ABSENT


@portable
def look(s: Slots, game: ImaginedGame, search: Search) -> list[int]:
    """Judges every candidate by the state just after it. Gives those that ended the game."""
    descent: Descent = search.descent
    found: Candidates = search.candidates
    places = dealt(s, game, search, False)
    ending = filled(len(places), 0)
    luck = seeded_stream(fresh_seed(descent.streams, 0))
    saved = game.save(s)
    for one in range(len(places)):
        if places[one] != ABSENT:
            descent.streams[PLAYOUT_STREAM] = luck
            if not (make_move(s, game, descent, places[one]) and finish_answers(s, game, descent)):
                game.restore(s, saved)  # if it is the rules that are at fault, and not the guess, real play will say so
            found.at_once[one] += values_of(s, game, descent.scales)[search.request.seat]
            found.looks[one] += 1
            ending[one] = 1 if s[SEAT] is None else 0
            game.restore(s, saved)
    return ending


@portable
def sweep(s: Slots, game: ImaginedGame, search: Search, some: list[int], longest: int, is_far: bool) -> None:
    """One playout for each of some candidates. Far ones are kept apart, and grow no tree."""
    descent: Descent = search.descent
    found: Candidates = search.candidates
    places = dealt(s, game, search, not is_far)
    order: list[int] = copied(some)
    shuffle(descent.streams, 0, order)
    at_root: list[int] = copied(descent.marks[0:WORK])
    luck = seeded_stream(fresh_seed(descent.streams, 0))
    total = 0
    tried = 0
    saved = game.save(s)
    for one in order:
        if places[one] != ABSENT:
            from_root(descent, False, False)
            overwrite(descent.marks, 0, at_root)
            descent.streams[PLAYOUT_STREAM] = luck
            if is_far:
                _play_far(s, game, search, one, places[one], longest)
            else:
                total += _play(s, game, search, one, places[one], longest)
                tried += 1
            game.restore(s, saved)
    for one in order:
        if places[one] != ABSENT:
            found.gains[one] -= total // most(tried, 1)


@portable
def _play(s: Slots, game: ImaginedGame, search: Search, one: int, place: int, longest: int) -> int:
    descent: Descent = search.descent
    found: Candidates = search.candidates
    horizon: int = s[descent.scales.clock] + descent.scales.reach
    phase: int = s[PHASE]
    holds = take_branch(s, game, descent, place, scrambled(one + 1))
    if holds and descent.marks[IS_EXACT] == 1:
        found.nodes[one] = descent.nodes[descent.marks[DEPTH] - 1]
    holds = holds and finish_answers(s, game, descent)
    if holds and found.looks[one] < _MOST_LOOKS and descent.marks[IS_EXACT] == 0:
        found.at_once[one] += values_of(s, game, descent.scales)[search.request.seat]
        found.looks[one] += 1
    values = _played_on(s, game, descent, horizon, phase, longest) if holds else filled(game.scoring.seats, 0)
    back_up(descent, values)
    value = values[search.request.seat]
    found.visits[one] += 1
    found.totals[one] += value
    found.gains[one] += value
    return value


@portable
def _played_on(s: Slots, game: ImaginedGame, descent: Descent, horizon: int, phase: int, longest: int) -> list[int]:
    if descent.marks[IS_CAREFUL] == 1 and descent.scales.round_phase != NO_ROUNDS:
        return play_round_out(s, game, descent, phase)
    return play_on(s, game, descent, horizon, longest)


@portable
def _play_far(s: Slots, game: ImaginedGame, search: Search, one: int, place: int, longest: int) -> None:
    if make_move(s, game, search.descent, place):
        search.candidates.far[one] = play_on(s, game, search.descent, 0, longest)[search.request.seat]
