"""The hints for a designer who wants a board's corners, edges or paths, or a copy of it for each player."""

_PARTS = {
    **dict.fromkeys(("corner", "corners", "vertex", "vertices", "ends"), "corner"),
    **dict.fromkeys(("edge", "edges", "side", "sides"), "edge"),
    **dict.fromkeys(("path", "paths", "route", "routes"), "path"),
}


def part_asked_for(word: str) -> str:
    """`corners`, `edges` or `paths`, or nothing for a word that means none of them."""
    return f"{_PARTS[word]}s" if word in _PARTS else ""


def part_hint(word: str, board: str) -> str:
    part = _PARTS[word]
    name = "route" if part == "path" else part  # `path` is a built-in
    return f"A board's {part}s are a board of their own. Under `boards`, add `{name}: {{{part}s_of: {board}}}`."


def sheet_hint(board: str) -> str:
    return f"For a board for each player, give the board `per: player`, and write `per: {board}` here."
