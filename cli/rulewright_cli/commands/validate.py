"""`rulewright validate`: checks rulesets, and plays a few quick games of each."""

import sys
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from rulewright.problems import Problem
from rulewright_cli import output, progress
from rulewright_cli.options import (
    Decks,
    HouseRules,
    Json,
    Players,
    Prefer,
    ReportedSettings,
    Rulesets,
    overlaps_among,
    parse_decks,
    parse_settings,
)
from rulewright_cli.problems import exit_status, fault_notes, gathered, show_problem, tally
from rulewright_cli.report.options import Bots, bots_in
from rulewright_cli.watching import folders_of, watch_files

if TYPE_CHECKING:
    from rulewright.checking.playouts import PlayoutFinding
    from rulewright.checking.validation import Validation

_TRACED_DECISIONS = 3


def run(
    rulesets: Rulesets,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: ReportedSettings = None,
    players: Players = None,
    decks: Decks = None,
    seats: Bots = None,
    playouts: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Games for each number of players. By default, a quick few."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of the first playout.")] = 1,
    trace: Annotated[bool, typer.Option("--trace", help="Show the playouts' moves, and the last few in full.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Count warnings as errors.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Check again whenever a file is saved.")] = False,
    short: Annotated[bool, typer.Option("--short", help="One `file:line:column:` line a problem.")] = False,
    as_json: Json = False,
) -> None:
    """Check rulesets for each number of players, then play a few quick games."""
    if as_json and (watch or trace or short):
        raise typer.BadParameter("it can't be used with --watch, --trace or --short.", param_hint="--json")
    bots = bots_in(seats)
    if len(bots) > 1 and players not in (None, len(bots)):
        raise typer.BadParameter(f"name one bot for all the seats, or {players} of them.", param_hint="--seats")
    players = len(bots) if len(bots) > 1 else players
    check = _Check(
        house_rules or [], prefer or [], settings or [], players, parse_decks(decks), bots, playouts, seed, trace
    )

    def once() -> int:
        report = check.run(rulesets)
        ok = not any(strict or problem.severity == "error" for problem in report.problems)
        if as_json:
            output.say_json({"ok": ok, "problems": report.as_json(), "playouts": report.games})
        else:
            report.show(short)
        return 0 if ok else exit_status(report.problems)

    if watch:
        watch_files(once, lambda: folders_of(rulesets, check.house_rules, check.decks))
    raise typer.Exit(once())


@dataclass
class _Report:
    """What checking one ruleset found."""

    problems: list[Problem]
    findings: "dict[Problem, tuple[PlayoutFinding, str]]"  # each with the command that shows it again
    games: int
    kind_of_game: str

    def as_json(self) -> list[dict[str, object]]:
        documents = []
        for problem in self.problems:
            document: dict[str, object] = {**problem.as_json()}
            if problem in self.findings:
                finding, document["command"] = self.findings[problem]
                if finding.fault:
                    document |= {"values": finding.fault.values, "chain": finding.fault.chain}
            documents.append(document)
        return documents

    def show(self, short: bool) -> None:
        summary = f"Found {tally(self.problems)}."
        if self.games:
            summary += f" Played {output.counted(self.games, self.kind_of_game)}."
        if short:
            for problem in self.problems:
                again = f" See it again: {self.findings[problem][1]}" if problem in self.findings else ""
                output.say(f"{problem}{again}".replace("\n", " "))
            output.tell(summary)  # an editor reads every line of the output as a problem
            return
        for problem, others in gathered(self.problems):
            finding, command = self.findings.get(problem, (None, ""))
            notes = fault_notes(finding.fault) if finding and finding.fault else []
            show_problem(problem, sys.stdout, notes, [*others, ("see it again", command)])
        output.say(summary)


@dataclass
class _Check:
    """The options of one `validate` command, with which each ruleset is checked."""

    house_rules: list[str]
    prefer: list[str]
    settings: list[str]
    players: int | None
    decks: list[str]
    bots: list[str]
    playouts: int | None
    seed: int
    trace: bool

    @property
    def kind_of_game(self) -> str:
        return "game" if self.bots else "random game"

    def run(self, rulesets: Sequence[str]) -> _Report:
        from rulewright.checking.validation import merged, validate

        report = _Report(overlaps_among(self.settings), {}, 0, self.kind_of_game)
        for ruleset in rulesets:
            with progress.doing(f"Checking {ruleset}"):
                validation = validate(
                    ruleset,
                    self.house_rules,
                    parse_settings(self.settings),
                    self.players,
                    prefer=self.prefer,
                    decks=self.decks,
                )
            if self.playouts != 0:
                self._play(ruleset, validation)
            report.problems = merged([*report.problems, *validation.problems])
            for finding in validation.findings:
                report.findings[finding.problem] = finding, self._command(ruleset, finding, len(validation.tables))
            report.games += validation.games
        return report

    def _play(self, ruleset: str, validation: "Validation") -> None:
        tail = _Tail()
        with progress.doing(f"Playing {ruleset}") as task:

            def tell(games: int, share: float) -> None:
                task.update(output.counted(games, self.kind_of_game), share)

            validation.play(self.playouts, self.seed, tail.add if self.trace else None, tell, self.bots)
        tail.show()

    def _command(self, ruleset: str, finding: "PlayoutFinding", tables: int) -> str:
        words = ["validate", ruleset]
        words += [word for house_rule in self.house_rules for word in ("--with", house_rule)]
        words += [word for id_ in self.prefer for word in ("--prefer", id_)]
        words += [word for setting in self.settings for word in ("--set", setting)]
        if self.players or tables > 1:
            words += ["--players", str(finding.players)]
        if decks := self.decks or finding.decks:
            words += ["--decks", ",".join(decks)]
        words += ["--seats", ",".join(self.bots)] if self.bots else []
        words += ["--playouts", str(finding.games), "--seed", str(finding.seed), "--trace"]
        return output.command_line(*words)


class _Tail:
    """Prints each move of a playout, and the trace of only the last few, which is where a fault is."""

    def __init__(self) -> None:
        self.waiting: deque[tuple[str, list[str]]] = deque()

    def add(self, move: str, lines: list[str]) -> None:
        self.waiting.append((move, lines))
        if len(self.waiting) > _TRACED_DECISIONS:
            output.say(self.waiting.popleft()[0])

    def show(self) -> None:
        for move, lines in self.waiting:
            output.say(output.styled(move, bold=True))
            shown = lines if len(lines) <= 80 else [*lines[:40], "...", *lines[-20:]]
            for line in shown:
                output.say(f"    {line}")
        if self.waiting:
            output.say()
