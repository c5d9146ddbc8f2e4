"""The ways out of a clash between house rules, as commands to paste: the one that was typed, with a little more."""

from collections.abc import Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from rulewright.problems import Clash, Problem
from rulewright_cli.shells import command_line


@dataclass(frozen=True)
class TypedCommand:
    """The command that is running, as it was typed and as it was understood."""

    name: str
    words: Sequence[str]
    arguments: Mapping[str, Any]

    def with_more(self, *more: str) -> str:
        end = self.words.index("--") if "--" in self.words else len(self.words)
        return command_line(self.name, *self.words[:end], *more, *self.words[end:])

    def as_house_rule(self, ids: Sequence[str]) -> str:
        """The `new` that writes a third house rule. It is empty unless the command has one ruleset."""
        rulesets = [self.arguments.get(name) for name in ("ruleset", "other", "first", "second")]
        rulesets = [*filter(None, rulesets), *self.arguments.get("rulesets", ())]
        if len(rulesets) != 1:
            return ""
        flags = {"--with": "house_rules", "--set": "settings", "--prefer": "prefer"}
        words = [word for flag, name in flags.items() for one in self.arguments.get(name) or () for word in (flag, one)]
        return command_line("new", "-and-".join(ids), "--extends", *map(str, rulesets), *words, "--prefer", ids[0])


typed_command: ContextVar[TypedCommand | None] = ContextVar("typed_command", default=None)


def ways_out(problem: Problem) -> Iterator[tuple[str, str]]:
    """Each a label and a command. There are none for another problem, or for a command that takes no `--prefer`."""
    command = typed_command.get()
    if not isinstance(problem, Clash) or command is None or "prefer" not in command.arguments:
        return
    for id_ in problem.ids:
        yield f"to follow {id_}", command.with_more("--prefer", id_)
    if problem.setting and "settings" in command.arguments:
        yield "to set it yourself", command.with_more("--set", problem.setting)
    yield "to keep a choice", command.as_house_rule(problem.ids)
