"""Steps gin rummy, yacht, Klondike and backgammon beside OpenSpiel's, with the same cards and dice."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

import rulewright
from rulewright.language.chance import Script
from rulewright.runtime.interface import checked_of, play_witnessed, slots_of, start_witnessed
from support import shipped, texts

pyspiel = pytest.importorskip("pyspiel")
DIFFERENCES = Path(__file__).parent / "open-spiel"
RANKS = ["A", *map(str, range(2, 11)), *"JQK"]


def piles(state, name):
    """The labels in each of the zones of that name, from the bottom."""
    rules = checked_of(state).ruleset
    (zone,) = (one for one in rules.zones if one.name == name)
    return [[rules.pieces[piece].row for piece in slots_of(state)[slot]] for slot in zone.slots]


def by_text(theirs, text_of):
    """Its legal actions, with those that come to the same move of ours together."""
    found = {}
    for action in theirs.legal_actions():
        found.setdefault(text_of(action), []).append(action)
    return found


def chance_action(theirs, is_wanted):
    return next(action for action in theirs.legal_actions() if is_wanted(theirs.action_to_string(-1, action)))


# Gin rummy. OpenSpiel knocks and then discards, and has the defender finish laying off before any meld.

GIN_CARDS = [rank + suit for suit in "SCDH" for rank in RANKS]
TAKE, DRAW, PASS, KNOCK, FIRST_MELD = range(52, 57)


def meld_text(theirs, action):
    cards = re.findall(r"[AT2-9JQK][scdh]", theirs.action_to_string(0, action).partition("Action: ")[2])
    return " ".join(["meld", *sorted(card.upper().replace("T", "10") for card in cards)])


def gin_moves(theirs):
    """For each of our moves, the actions that make it."""
    phase, found = theirs.current_phase().name, {}
    is_laying = phase in ("KNOCK", "LAYOFF")
    for action in theirs.legal_actions():
        if action == KNOCK and phase == "DISCARD":
            found |= {f"knock {GIN_CARDS[card]}": [KNOCK, card] for card in theirs.child(KNOCK).legal_actions()}
        elif action == PASS and phase == "LAYOFF" and not theirs.finished_layoffs():
            found |= {text: [PASS, *actions] for text, actions in gin_moves(theirs.child(PASS)).items()}
        elif action >= FIRST_MELD:
            found[meld_text(theirs, action)] = [action]
        elif action < TAKE:
            verb = {"DISCARD": "discard", "KNOCK": "knock", "LAYOFF": "lay_off"}[phase]
            found[f"{verb} {GIN_CARDS[action]}"] = [action]
        else:
            names = {TAKE: "take", DRAW: "draw", PASS: "done" if is_laying else "pass", KNOCK: "take_to_knock"}
            found[names[action]] = [action]
    return found


def our_gin_moves(ours, may_lay_off):
    """A card that fits both a set and a run goes on the run, as in OpenSpiel."""
    found = {}
    for text in sorted(texts(ours), key=lambda text: len({word[-1] for word in text.split()[1:]}), reverse=True):
        verb, *cards = re.findall(r"\w+", text)
        if verb != "lay_off" or may_lay_off:
            found[" ".join([verb, *(cards[:1] if verb == "lay_off" else sorted(cards))])] = text
    return found


def gin_choice(theirs, moves, chooser, waits_for_gin):
    """Mostly a move that lowers the deadwood, as random play would hardly ever knock."""

    def deadwood(state):
        return state.deadwood()[theirs.current_player()]

    keen = [text for text in moves if text.split()[0] in ("knock", "lay_off", "meld", "take_to_knock")]
    discards = [text for text in moves if text.startswith("discard")]
    best = min(discards, key=lambda text: deadwood(theirs.child(moves[text][0])), default="")
    if waits_for_gin and discards:
        return best if deadwood(theirs) else best.replace("discard", "knock")
    if keen and (waits_for_gin or chooser.random() < 0.8):
        return max(keen, key=len) if waits_for_gin else chooser.choice(keen)
    if discards and chooser.random() < 0.9:
        return best
    if moves.keys() == {"take", "draw"} and chooser.random() < 0.9:
        return "take" if deadwood(theirs.child(TAKE)) < deadwood(theirs) - 4 else "draw"
    return chooser.choice(sorted(moves))


def play_gin(game, seed):
    """What came up in the deal."""
    chooser, theirs = random.Random(seed), pyspiel.load_game("gin_rummy").new_initial_state()
    cards = chooser.sample(range(52), 52)
    ours = start_witnessed(game, seed=0, script=Script(shuffles=[[GIN_CARDS[card] for card in cards[::-1]]]))[0]
    met = set()
    while not theirs.is_terminal():
        if theirs.is_chance_node():
            theirs.apply_action(cards.pop(0))
            continue
        moves, our_moves = gin_moves(theirs), our_gin_moves(ours, not theirs.finished_layoffs())
        assert (ours.seat, our_moves.keys()) == (theirs.current_player() + 1, moves.keys())
        if theirs.current_phase().name == "DRAW":
            assert ours.view(ours.seat)["formulas"][0]["value"] == theirs.deadwood()[ours.seat - 1]
        text = gin_choice(theirs, moves, chooser, waits_for_gin=seed % 2)
        met.add(text.split()[0])
        ours.play(our_moves[text])
        for action in moves[text]:
            theirs.apply_action(action)
    if not ours.over:  # it alone stops a deal in which each player gives back the card that they took
        assert "Repeated move: 1" in str(theirs) and theirs.returns() == [0, 0]
        return met
    first, second = ours.result.scores.values()
    assert [first - second, second - first] == theirs.returns()
    if any(theirs.knocked()):
        knocker = theirs.knocked().index(True)
        met.add("gin" if not theirs.deadwood()[knocker] else "undercut" if theirs.returns()[knocker] < 0 else "won")
    return met


def test_gin_rummy_agrees_at_every_decision():
    game = rulewright.load("gin-rummy", [DIFFERENCES / "gin-rummy.yaml"])
    met = set().union(*(play_gin(game, seed) for seed in range(30)))
    assert {"lay_off", "take_to_knock", "gin", "undercut", "won"} <= met


# Yacht. OpenSpiel scores as the house rule does, and a player says that they keep their dice before choosing a box.

BOXES = ["ones", "twos", "threes", "fours", "fives", "sixes", "choice"]
BOXES += ["four_alike", "full_house", "little_straight", "big_straight", "yacht"]
KEEP, FIRST_BOX = 0, 32


def yacht_moves(theirs):
    dice = re.search(r"Dice: (.*)", str(theirs))[1].split()
    found = {}
    for action in theirs.legal_actions():
        if action == KEEP:
            found |= {text: [KEEP, *actions] for text, actions in yacht_moves(theirs.child(KEEP)).items()}
        elif action >= FIRST_BOX:
            found[f"score {BOXES[action - FIRST_BOX]}"] = [action]
        else:
            found[" ".join(["reroll", *sorted(die for at, die in enumerate(dice) if action >> at & 1)])] = [action]
    return found


def test_yacht_agrees_at_every_decision():
    game, scored = shipped("all-five-count"), set()
    for seed in range(20):
        chooser, theirs = random.Random(seed), pyspiel.load_game("yacht").new_initial_state()
        # Few numbers make sets likely, and five different ones make straights likely.
        throws = [[1, 2, 3, 4, 5], [2, 3, 4, 5, 6], [1, 1, 6, 6, 6], [4] * 5, [1, 2, 3, 4, 5, 6] * 5]
        rolled = chooser.sample(throws[-1], 5)
        ours = start_witnessed(game, seed=0, script=Script(dice=rolled))[0]
        while not ours.over:
            theirs.apply_action(sum((die - 1) * 6**at for at, die in enumerate(rolled)))
            moves = yacht_moves(theirs)
            assert (ours.seat, sorted(texts(ours))) == (theirs.current_player() + 1, sorted(moves))
            text, seat = chooser.choice(sorted(moves)), ours.seat
            rolled = chooser.sample(chooser.choice(throws), 5 if text.startswith("score") else text.count(" "))
            before = totals(ours)
            play_witnessed(ours, text, Script(dice=rolled, lenient=True))
            for action in moves[text]:
                theirs.apply_action(action)
            assert totals(ours) == list(map(int, re.findall(r"total: (\d+)", str(theirs))))
            scored |= {text.split()[1]} if totals(ours)[seat - 1] > before[seat - 1] else set()
        assert ours.result.winners == [seat for seat, payoff in enumerate(theirs.returns(), 1) if payoff > 0]
    assert scored == set(BOXES)


def totals(ours):
    return [one["value"] for one in ours.view(1)["formulas"] if one["name"] == "total"]


# Klondike. OpenSpiel offers only the first empty column, and leaves out moves that come back to a position.

SUITS = {"♠": "S", "♥": "H", "♣": "C", "♦": "D"}
HOME_POINTS = [100, 90, 80, 70, 60, 50, 40, 30, 20, 10, 10, 10, 10]


def solitaire_card(text):
    return "".join(SUITS.get(letter, letter) for letter in text.strip()).replace("T", "10")


def solitaire_move(theirs, action, columns):
    target, _, card = theirs.action_to_string(0, action).partition("←")
    if not card:
        return "give_up"
    target, card, tops = solitaire_card(target), solitaire_card(card), [pile[-1] if pile else "" for pile in columns]
    return f"home {card}" if target.endswith(card[-1]) else f"build {card} {tops.index(target.removeprefix('🂿')) + 1}"


def position_of(ours):
    return str([piles(ours, name) for name in ("pile", "foundation", "waste")])


def face_up_cards(ours):
    pieces = (piece for zone in ours.view(1)["zones"] for piece in zone["pieces"])
    return [piece["label"] for piece in pieces if piece["face_up"]]


def test_klondike_agrees_at_every_decision():
    game, made = rulewright.load("klondike", [DIFFERENCES / "klondike.yaml"]), Counter()
    for seed in range(6):
        chooser, ours = random.Random(seed), game.start(seed)
        theirs = pyspiel.load_game("solitaire").new_initial_state()
        turned_up = [pile[-1] for pile in piles(ours, "pile")] + piles(ours, "waste")[0]
        positions = set()
        while not (ours.over or theirs.is_terminal()):
            for card in turned_up:
                theirs.apply_action(chance_action(theirs, lambda text, card=card: solitaire_card(text[6:]) == card))
            if theirs.is_terminal():
                break
            columns = piles(ours, "pile")
            moves = by_text(theirs, lambda action, now=theirs, columns=columns: solitaire_move(now, action, columns))
            later_gaps = [str(at) for at, pile in enumerate(columns, 1) if not pile][1:]
            assert moves.keys() <= set(texts(ours))
            for text in set(texts(ours)) - {*moves, "give_up"}:
                after = ours.copy()
                after.play(text)
                assert text.split()[-1] in later_gaps or position_of(after) in positions, (seed, text)
            text, seen = chooser.choice(sorted(moves)), face_up_cards(ours)
            made[text.split()[0]] += 1
            positions.add(position_of(ours))
            ours.play(text)
            theirs.apply_action(moves[text][0])
            turned_up = set(face_up_cards(ours)) - set(seen)
        # It gives points for each card that is home, and 20 for each that was uncovered or has left the waste.
        home = sum(sum(HOME_POINTS[: len(pile)]) for pile in piles(ours, "foundation"))
        assert theirs.returns() == [home + 20 * (len(face_up_cards(ours)) - 7 - len(piles(ours, "waste")[0]))]
    assert min(made["home"], made["build"]) > 50


# Backgammon. One action of OpenSpiel's is two of our moves, or fewer if no more can be made.

BAR, NO_MOVE = 100, -1


def checker_moves(theirs, action):
    """Its points run from 0 to 23 the way that its first player moves."""
    player, found = theirs.current_player(), []
    for move in theirs.spiel_move_to_checker_moves(player, action):
        start = [25, 0][player] if move.pos == BAR else 24 - move.pos
        end = start + [-move.num, move.num][player]
        if move.pos != NO_MOVE:
            is_off = not 1 <= end <= 24
            found.append(
                f"enter {end}" if move.pos == BAR else f"bear_off {start}" if is_off else f"move {start} {end}"
            )
    return tuple(found)


def give_roll(theirs, dice, starter=""):
    rolls = {f"(roll: {dice[0]}{dice[1]})", f"(roll: {dice[1]}{dice[0]})"}
    theirs.apply_action(chance_action(theirs, lambda text: starter in text and text[-10:] in rolls))


def test_backgammon_agrees_at_every_decision():
    stakes = set()
    for seed in range(25):
        chooser, (ours, outcomes) = random.Random(seed), start_witnessed(shipped("backgammon"), seed=seed)
        theirs = pyspiel.load_game("backgammon", {"scoring_type": "full_scoring"}).new_initial_state()
        first, second = outcomes.dice[-2:]
        give_roll(theirs, (first, second), "X starts" if first > second else "O starts")
        dice = []
        while not theirs.is_terminal():
            if theirs.is_chance_node():
                give_roll(theirs, (dice.pop(0), dice.pop(0)))
            ways, made = by_text(theirs, lambda action, now=theirs: checker_moves(now, action)), ()
            while made not in ways:
                moves = sorted({way[len(made)] for way in ways if way[: len(made)] == made})
                assert (ours.seat, sorted(texts(ours))) == (theirs.current_player() + 1, moves)
                made += (chooser.choice(moves),)
                dice += play_witnessed(ours, made[-1]).dice
            theirs.apply_action(ways[made][0])
        first, second = ours.result.scores.values()
        assert [first - second, second - first] == theirs.returns()
        stakes.add(max(first, second))
    assert stakes == {1, 2, 3}
