"""A profile, in the terminal and as JSON."""

import sys
from dataclasses import dataclass
from pathlib import Path

from rulewright.lab import Plan
from rulewright.problems import Span
from rulewright.profiling import Cost, Profile, Stop, hint_for
from rulewright.runtime.interface import checked_of
from rulewright_cli import output
from rulewright_cli.problems import fault_notes, show_problem
from rulewright_cli.report.terminal import say_text

_WIDEST = 140
_LEAST_SHOWN = 0.0005  # a smaller share would be shown as 0.0%
_DEFINITIONS, _HINTS = 5, 3
_FEW_DECISIONS = 100
_TOO_SHORT = 0.02  # seconds in the rules, in which what is done only the first time still shows
_MARGIN = " " * 32  # the width of the three figures


@dataclass
class ProfileReport:
    """`arguments` make `simulate` play the same games."""

    profile: Profile
    plan: Plan
    title: str
    arguments: list[str]

    def as_json(self) -> dict[str, object]:
        profile, fault = self.profile, None
        if profile.first_fault:
            number, error = profile.first_fault
            fault = {**error.problem.as_json(), "values": error.values, "chain": error.chain, "game": number}
            fault["command"] = self._command(number)
        return {
            "ruleset": self.plan.game.id,
            "seats": self.plan.players,
            "seed": self.plan.seed,
            "games": profile.games,
            "ended": profile.ended,
            "unfinished": profile.unfinished,
            "faults": profile.faults,
            "decisions": profile.decisions,
            "stopped_by": profile.stop.value,
            "seconds": {"rules": round(profile.seconds, 6), "other": round(profile.seconds_outside, 6)},
            "flow": round(profile.flow, 5),
            "lines": [self._line_as_json(cost) for cost in profile.lines],
            "definitions": [
                {"kind": cost.line.kind, "name": cost.line.name, **_shares(cost)} for cost in profile.definitions
            ],
            "fault": fault,
        }

    def _line_as_json(self, cost: Cost) -> dict[str, object]:
        line = cost.line
        return {
            **{"file": line.span.file.name, "line": line.span.line, "column": line.span.column},
            **{"kind": line.kind, "name": line.name, "title": line.title, "text": line.text, **_shares(cost)},
            **{"runs": cost.runs, "runs_per_decision": round(self.profile.per_decision(cost), 5)},
            "hint": hint_for(cost, self.profile) or None,
        }

    def show(self, top: int) -> None:
        profile = self.profile
        output.say(output.styled(f"Where the time goes in {self.title}", bold=True))
        for sentence in self._facts():
            say_text(sentence)
        if lines := [
            cost for cost in profile.lines[:top] if cost.own >= _LEAST_SHOWN or profile.per_decision(cost) > 50
        ]:
            self._show_lines(lines)
            self._show_definitions()
            self._show_hints()
        if profile.first_fault:
            number, error = profile.first_fault
            output.say()
            say_text(f"A rule failed in {profile.faults:,} of the games, whose time is counted up to there. The first:")
            show_problem(error.problem, sys.stdout, fault_notes(error), [("see it again", self._command(number))])

    def _facts(self) -> list[str]:
        profile, plan = self.profile, self.plan
        played = f"{output.counted(profile.decisions, 'decision')} in {output.counted(profile.games, 'game')}"
        facts = [f"{played}, seats {', '.join(plan.players)}, seed {plan.seed}."]
        if profile.decisions:
            facts[0] += f" The rules take {_duration(profile.seconds / profile.decisions)} a decision."
        if profile.has_thinking_bots:
            imagined = output.counted(max(0, profile.moves - profile.decisions), "move")
            own = profile.seconds_outside / ((profile.seconds + profile.seconds_outside) or 1)
            facts.append(
                f"That counts {imagined} that the bots imagined. Their own work, {own:.0%} of all, is left out."
            )
        if profile.unfinished:
            facts.append(f"{profile.unfinished:,} of the games hit a limit on turns or decisions before any ending.")
        if profile.stop is Stop.SECONDS and not (profile.ended or profile.unfinished or profile.faults):
            line = profile.stopped_in
            where = (
                f", in {line.title} ({self._place(line.span)})" if line and profile.decisions < _FEW_DECISIONS else ""
            )
            facts.append(f"Time ran out before the first game ended{where}. Give more --seconds to see the rest of it.")
        elif profile.seconds < _TOO_SHORT and profile.stop is Stop.GAMES and not profile.faults:
            facts.append("So short a run gives rough shares. Give more --games for better ones.")
        return facts

    def _show_lines(self, lines: list[Cost]) -> None:
        width = min(output.width(), _WIDEST)
        margin = _MARGIN if width >= 80 else "    "
        output.say()
        output.say(output.styled(f"{'own':>6}{'with calls':>12}{'a decision':>12}  line", bold=True))
        for cost in lines:
            line, runs = cost.line, _rate(self.profile.per_decision(cost))
            figures, place = f"{cost.own:>6.1%}{cost.total:>12.1%}{runs:>11}×  ", self._place(line.span)
            fits = output.columns(f"{figures}{place}  {line.title}") < width
            output.say(figures, output.styled(place, "cyan"), f"  {line.title}" if fits else "")
            if not fits:
                output.say(margin, line.title)
            output.say(margin, output.styled(output.shortened(line.text, width - len(margin) - 1), dim=True))
        others = max(0.0, 1 - self.profile.flow - sum(cost.own for cost in lines))
        for share, text in (
            (others, "all other lines"),
            (self.profile.flow, "the engine, between lines and between turns"),
        ):
            if share >= _LEAST_SHOWN:
                output.say(f"{share:>6.1%}".ljust(len(_MARGIN)), text)

    def _show_definitions(self) -> None:
        output.say()
        output.say(output.styled(f"{'own':>6}{'with calls':>12}  all the lines of", bold=True))
        for cost in sorted(self.profile.definitions, key=lambda cost: -cost.total)[:_DEFINITIONS]:
            if cost.total >= _LEAST_SHOWN:
                output.say(f"{cost.own:>6.1%}{cost.total:>12.1%}  {cost.line.definition}")

    def _show_hints(self) -> None:
        """Lines that have the same hint share it."""
        hints: dict[str, Cost] = {}
        for cost in sorted(self.profile.lines, key=lambda cost: -cost.total):
            if hint := hint_for(cost, self.profile, self._place):
                hints.setdefault(hint, cost)
        if hints:
            output.say()
            output.say(output.styled("Hints", bold=True))
        for hint, cost in list(hints.items())[:_HINTS]:
            say_text(f"{self._place(cost.line.span)}, {cost.line.title}: {hint}", "  - ")

    def _place(self, span: Span) -> str:
        """A bundled or installed game's files are named from the folder that the game is in."""
        path = Path(span.file.name)
        folders = [layer.folder.parent for layer in checked_of(self.plan.game).assembly.layers if layer.folder]
        inside = [path.relative_to(folder) for folder in folders if path.is_absolute() and path.is_relative_to(folder)]
        return f"{min(inside, key=lambda one: len(one.parts))}:{span.line}" if inside else str(span)

    def _command(self, game: int) -> str:
        return output.command_line("simulate", *self.arguments, "--game", str(game))


def _shares(cost: Cost) -> dict[str, float]:
    return {"own": round(cost.own, 5), "total": round(cost.total, 5)}


def _rate(runs: float) -> str:
    return (
        f"{runs:,.0f}" if runs >= 10 else f"{runs:.1f}" if runs >= 0.1 else f"{runs:.2f}" if runs >= 0.01 else "<0.01"
    )


def _duration(seconds: float) -> str:
    unit, size = next(one for one in (("seconds", 1), ("milliseconds", 1e-3), ("microseconds", 0)) if seconds >= one[1])
    amount = seconds / (size or 1e-6)
    return f"about {amount:,.0f} {unit}" if amount >= 10 else f"about {amount:.1f} {unit}"
