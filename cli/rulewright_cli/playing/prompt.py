"""The plain prompt: lines out, a line in. It suits a pipe and a screen reader."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import groupby

from rulewright.problems import IllegalMove, RuleError
from rulewright.records import NotSaved
from rulewright_cli import output
from rulewright_cli.playing.describing import gloss_of, table_lines
from rulewright_cli.playing.requests import REFUSALS, answer, barred_actions, explained, in_full, split_request
from rulewright_cli.playing.scene import Scene
from rulewright_cli.playing.sitting import Sitting, Told, told
from rulewright_cli.table.tiles import plain_picture

_LONGEST_MENU = 30
_CLEAR = "\x1b[2J\x1b[3J\x1b[H"  # the screen, and what has scrolled off it


def say_table(scene: Scene, name_of: Callable[[int], str], pictures: bool = True) -> None:
    output.say()
    _say_all(table_lines(scene, name_of, lambda at: plain_picture(scene, at, output.width() * pictures)))


def say_told(lines: Iterable[Told]) -> None:
    for line in lines:
        if line.kind in ("move", "end"):
            output.say(output.styled(line.text, bold=True))
        else:
            # Every line is set in, so that a ruleset's own words can't pass for a move or the result.
            _say_all(f"  {part}" for part in line.text.splitlines())


def _say_all(lines: Iterable[str]) -> None:
    for line in lines:
        output.say(line)


class Prompt:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.at_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        # How many states' news each viewer has had. A resumed game starts from the last decision.
        self.heard: dict[int, int] = {}
        self.pictures = True
        if self.at_terminal:
            with suppress(ImportError):
                import readline  # noqa: F401 - importing it gives `input` its editing keys

    def run(self) -> None:
        """Until the game is over or the player leaves. End of input is a way to leave."""
        sitting = self.sitting
        output.say(output.styled(sitting.match.game.name, bold=True))
        if sitting.humans:
            output.say("Type a move's number, or the move itself. `help` lists what else you can type.")
        with suppress(EOFError):
            while not sitting.state.over:
                if sitting.needs_curtain():
                    self._curtain()
                self._catch_up()
                if sitting.is_bots_move:
                    self._bots_move()
                else:
                    self._decide()
            sitting.needs_curtain()
            self._catch_up()
            say_table(sitting.scene(), sitting.name_of, self.pictures)
            output.say()
            output.say(output.styled(str(sitting.state.result), bold=True))

    def _news(self) -> list[Told]:
        sitting = self.sitting
        since = sitting.last_decision()
        start = 0 if since is None else since + 1
        if sitting.at_keyboard is None:
            start = max(self.heard.values(), default=0)
        start = self.heard.get(sitting.viewer, start)
        self.heard[sitting.viewer] = len(sitting.match.states)
        return told(sitting.match, sitting.viewer, start)

    def _catch_up(self) -> None:
        if self.sitting.trace:
            _say_all(output.styled(f"  | {line}", dim=True) for line in self.sitting.trace.take())
        say_told(line for line in self._news() if line.kind != "end")

    def _curtain(self) -> None:
        """A pipe has nobody to hide from, and must be asked only for moves."""
        if self.at_terminal:
            sys.stdout.write(_CLEAR)
            self._read(f"Pass the keyboard to Seat {self.sitting.state.seat}, and press Enter. ")
        news = self.sitting.lift_curtain()
        if self.at_terminal:
            _say_all(filter(None, [news]))
            self.heard.pop(self.sitting.viewer, None)

    def _bots_move(self) -> None:
        sitting = self.sitting
        try:
            sitting.match.play(sitting.thought(sitting.state))
        except RuleError as error:
            if not sitting.bench:
                raise
            _say_all([*explained(error), "Mend the rule and `reload`, or make this seat's move yourself."])
            self._decide()

    def _read(self, prompt: str) -> str:
        if self.at_terminal:
            try:
                return input(prompt)
            except EOFError:
                output.say()
                raise
        sys.stdout.write(prompt)
        sys.stdout.flush()
        line = sys.stdin.readline(10_000) if sys.stdin else ""
        output.say(line.strip())  # as a terminal would
        if not line:
            raise EOFError
        return line.lstrip("\ufeff")

    def _decide(self) -> None:
        sitting = self.sitting
        state, viewer = sitting.state, sitting.viewer
        self._look()
        while sitting.state is state and sitting.viewer == viewer:
            line = self._read(f"Seat {state.seat}> ").strip()
            try:
                if request := split_request(sitting, line):
                    self._request(*request)
                else:
                    self._move(line)
            except REFUSALS as error:
                if isinstance(error, NotSaved) and not self.at_terminal:
                    raise
                if isinstance(error, RuleError) and not sitting.bench:
                    raise
                _say_all(explained(error))
                if isinstance(error, NotSaved):
                    output.say("Nothing has changed. Make room and try again, or `save FILE` somewhere else.")

    def _request(self, name: str, rest: str) -> None:
        sitting = self.sitting
        if name == "quit":
            raise EOFError
        if name == "look":
            self._look()
        elif name == "pictures":
            self.pictures = not self.pictures
            output.say("Boards are drawn and listed." if self.pictures else "Boards are only listed.")
        elif name == "moves":
            self._list(range(len(sitting.state.moves())))
            _say_all(f"Not {action}: {reason}" for action, reason in barred_actions(sitting).items())
        elif name == "hint":
            move = sitting.thought(sitting.state)
            output.say(f"A bot would choose {sitting.state._find(move) + 1}: {move}")
        elif name == "rules":
            from rulewright.rulebook import as_text

            output.say(as_text(sitting.match.game, min(100, output.width())))
        else:
            _say_all(answer(sitting, name, rest))
            if name in ("undo", "reload", "reveal"):
                self.heard = dict.fromkeys([*self.heard, sitting.viewer], len(sitting.match.states))

    def _move(self, line: str) -> None:
        state = self.sitting.state
        moves = state.moves()
        if not line:
            raise IllegalMove(f"Type a number from 1 to {len(moves)}, a move, or `help`.")
        if (number := line.rstrip(".)")).isdecimal():
            if len(number) > 9 or not 1 <= int(number) <= len(moves):
                raise IllegalMove(f"There is no move {number[:20]}. The numbers run from 1 to {len(moves)}.")
            self.sitting.match.play(moves[int(number) - 1])
        elif len(found := moves.naming.matches(line := in_full(moves, line), prefixes=True)) > 1:
            self._menu(found)
        else:
            self.sitting.match.play(moves[state._find(line, prefixes=True)])

    def _look(self) -> None:
        scene = self.sitting.scene()
        say_table(scene, self.sitting.name_of, self.pictures)
        output.say()
        if scene.prompt:
            output.say(scene.prompt)
        self._menu(range(len(self.sitting.state.moves())))

    def _menu(self, among: Sequence[int]) -> None:
        """A long list is folded by its next word. A move keeps its number however it is listed."""
        texts = self.sitting.state.moves().naming.texts
        if len(among) <= _LONGEST_MENU:
            self._list(among)
            return
        depth = 1
        while len({" ".join(texts[at].split()[:depth]) for at in among}) == 1:
            depth += 1
        starts: dict[str, list[int]] = {}
        for at in among:
            starts.setdefault(" ".join(texts[at].split()[:depth]), []).append(at)
        for start, group in starts.items():
            if len(group) <= 2:
                self._list(group)
            else:
                output.say(f"  {_ranges(group)}: {start} ... ({len(group)} moves)")
        output.say("Type the start of a move to list those that it could be.")

    def _list(self, among: Iterable[int]) -> None:
        naming, given = self.sitting.state.moves().naming, set()
        for at in among:
            line, gloss = f"{at + 1:>4}. {naming.texts[at]}", gloss_of(naming, at)
            room = output.width() - len(line) - 3
            if gloss and gloss not in given and room >= 20:
                given.add(gloss)
                output.say(line, output.styled(f"  {textwrap.shorten(gloss, room, placeholder=' ...')}", dim=True))
            else:
                output.say(line)


def _ranges(numbers: list[int]) -> str:
    runs = [[at + 1 for _, at in run] for _, run in groupby(enumerate(numbers), lambda one: one[1] - one[0])]
    texts = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return ", ".join(texts if len(texts) <= 3 else [*texts[:3], "..."])
