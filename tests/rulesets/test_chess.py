"""Steps chess beside OpenSpiel's, and counts the moves of the usual test positions.

`python tests/rulesets/test_chess.py DEPTH` counts as deep as that, where the figure is given here.
"""

import random
import sys
from collections import Counter
from functools import cache

import pytest

import rulewright

KINDS = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}
CORNERS = {"K": "h1", "Q": "a1", "k": "h8", "q": "a8"}
# The Chess Programming Wiki's "Perft Results": each position, and how many lines of play it has at each depth.
PERFT = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -": [20, 400, 8902, 197281, 4865609],
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -": [48, 2039, 97862, 4085603],
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -": [14, 191, 2812, 43238, 674624],
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -": [6, 264, 9467, 422333],
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -": [44, 1486, 62379, 2103487],
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - -": [46, 2079, 89890, 3894594],
}


@cache
def chess():
    return rulewright.load("chess")


def starting_from(fen, folder):
    rows, mover, castling, _ = fen.split()
    lines = ["phase: playing", f"active: {'wb'.index(mover) + 1}"]
    lines += [f"castling_rooks: [{', '.join(CORNERS[right] for right in castling.strip('-'))}]", "do:"]
    for row, text in zip(range(8, 0, -1), rows.split("/"), strict=True):
        for column, sign in zip("abcdefgh", "".join("." * int(c) if c.isdigit() else c for c in text), strict=True):
            if sign != ".":
                piece = f"first(seat({1 if sign.isupper() else 2}).tray where it.kind == {KINDS[sign.lower()]})"
                lines.append(f"  - move {piece} to {column}{row}.occupant")
    path = folder / "position.yaml"
    path.write_text("\n".join(lines), encoding="utf-8")
    return chess().start(position=path)


def perft(state, depth):
    if depth == 1:
        return len(state.moves())
    total = 0
    for move in state.moves():
        after = state.copy()
        after.play(move)
        total += perft(after, depth - 1)
    return total


@pytest.mark.parametrize("fen", PERFT, ids=range(1, 7))
def test_the_usual_positions_have_the_published_counts(fen, tmp_path):
    counts = [count for count in PERFT[fen] if count < 10_000]
    state = starting_from(fen, tmp_path)
    assert [perft(state, depth) for depth in range(1, len(counts) + 1)] == counts


def text_of(theirs, action, pyspiel):
    move = pyspiel.chess.action_to_move(action, theirs.board())
    text, kind = move.to_lan(), move.piece.type
    origin, target = text[:2], text[2:4]
    if move.is_castling():
        return f"castle {'h' if target[0] > origin[0] else 'a'}{origin[1]}"
    if len(text) > 4:
        return f"promote {origin} {target} {KINDS[text[4]]}"
    if kind == pyspiel.chess.PieceType.PAWN and target == str(theirs).split()[3]:
        return f"en_passant {origin}"
    return f"move {origin} {target}"


def test_it_agrees_with_open_spiel_at_every_decision():
    pyspiel = pytest.importorskip("pyspiel")
    peer, chooser, met = pyspiel.load_game("chess"), random.Random(1), Counter()
    for number in range(8):
        ours, theirs, undoing = chess().start(), peer.new_initial_state(), [None, None]
        while not ours.over:
            assert not theirs.is_terminal()
            actions = {text_of(theirs, action, pyspiel): action for action in theirs.legal_actions()}
            assert sorted(map(str, ours.moves())) == sorted(actions)
            # Rare moves are made when they can be. Some games go to and fro, and in some no checkmate is missed.
            rare = [text for text in actions if text.startswith(("castle", "en_passant"))]
            rare += [undoing[0]] * (undoing[0] in actions and number % 4 == 0 and chooser.random() < 0.3)
            rare += [
                text for text in actions if number % 4 == 1 and theirs.action_to_string(actions[text]).endswith("#")
            ]
            text = chooser.choice(rare or list(actions))
            undoing = [undoing[1], " ".join(["move", *text.split()[:0:-1]])]
            met[text.split()[0]] += 1
            ours.play(text)
            theirs.apply_action(actions[text])
        assert theirs.is_terminal()
        assert list(ours.result.payoffs.values()) == theirs.returns()[::-1]  # its player 0 is Black
        met[ours.result.ending] += 1
    assert set(met) >= {"castle", "en_passant", "promote", "checkmate", "repetition", "no_progress", "dead_position"}


if __name__ == "__main__":
    import tempfile
    from pathlib import Path

    for fen, counts in PERFT.items():
        depth = min(int(sys.argv[1]), len(counts))
        found = perft(starting_from(fen, Path(tempfile.mkdtemp())), depth)
        print(f"{fen}: depth {depth} has {found:,}, and should have {counts[depth - 1]:,}", flush=True)
