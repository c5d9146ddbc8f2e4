"""For stepping a game beside OpenSpiel's."""


def same_moves(ours, theirs, text_of):
    """Checks that the same seat has the same moves, and pairs them up."""
    assert ours.over == theirs.is_terminal()
    moves = {str(move): move for move in ours.moves()}
    actions = {text_of(action): action for action in theirs.legal_actions()}
    assert moves.keys() == actions.keys()
    assert ours.over or ours.seat == theirs.current_player() + 1
    return [(moves[text], actions[text]) for text in moves]
