"""Reads the number of players, the sets of words and the options, and applies the user's settings."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from rulewright import limits
from rulewright.language.types import FLAG, NONE, NUMBER, PLAYER, TEAM, UNKNOWN, Type, list_of
from rulewright.model.expressions import FIXED
from rulewright.model.names import Domain, Names
from rulewright.model.recorder import Namespace
from rulewright.model.ruleset import Option, Printed
from rulewright.model.steps import StepChecker
from rulewright.problems import NOWHERE, Problems, suggest
from rulewright.source.nodes import Map, Node, Scalar, as_map


def player_counts(document: Map, problems: Problems) -> tuple[int, ...]:
    counts: list[int] = []
    for node in document.scalars("players"):
        ends = re.fullmatch(r"([0-9]{1,9}) +to +([0-9]{1,9})", node.text.strip())
        low, high = (int(ends[1]), int(ends[2])) if ends else (node.number or 0,) * 2
        if 1 <= low <= high <= limits.SEATS:
            counts += range(low, high + 1)
        else:
            hint = f"Write a number from 1 to {limits.SEATS}, a range such as `2 to 6`, or a list such as `[2, 4]`."
            problems.error(node.span, "bad-value", f"`{node.text}` is not a number of players.", hint)
    return tuple(dict.fromkeys(counts)) or (2,)


def declare_words(names: Names, key: Scalar, words: list[Node]) -> Domain:
    domain = names.add_type(key, "word")
    domain.closed = True
    for word in words:
        if isinstance(word, Scalar) and names.is_usable(word, "a word", as_word=True):
            domain.add(word.text)
            names.recorder.declare(word, Namespace.ITEM, domain.type)
    return domain


def read_words(names: Names, document: Map) -> None:
    words = document.map("words")
    for key, _ in words.pairs():
        declare_words(names, key, words.list(key.text))
    for key, node in document.map("options").pairs():
        if "one_of" in as_map(node):
            declare_words(names, key, as_map(node).list("one_of"))
    seats = range(names.seats)
    members = names.domains[PLAYER].members
    members["number"] = Printed("number", "", NOWHERE, NUMBER, [seat + 1 for seat in seats], built_in=True)
    if "teams" in document:
        teams = declare_words(names, Scalar("team", document.keys["teams"].span), document.list("teams"))
        names.teams = tuple(seat % max(len(teams.labels), 1) for seat in seats)
        seated = [[seat for seat in seats if names.teams[seat] == team] for team in teams.values]
        members["team"] = Printed("team", "", NOWHERE, TEAM, list(names.teams), built_in=True)
        teams.members["members"] = Printed("members", "", NOWHERE, list_of(PLAYER), seated, built_in=True)


def read_options(checker: StepChecker, document: Map, settings: Mapping[str, object]) -> dict[str, Option]:
    names, options = checker.names, {}
    declared = document.map("options")
    for name in settings:
        if name not in declared:
            hint = suggest(name, declared.entries) or "`rulewright rules` lists any options that a game has."
            checker.problems.error(NOWHERE, "bad-setting", f"There is no option called `{name}`.", hint)
    for key, node in declared.pairs():
        body = as_map(node)
        type_ = names.types.get(key.text) if "one_of" in body else None
        type_ = names.read_type(body.get("type")) if "type" in body else type_
        given = body.scalar("default")
        if given and given.flag is not None and type_ in (None, FLAG):
            type_, default = FLAG, given.flag
        elif given and given.number is not None and type_ in (None, NUMBER):
            type_, default = NUMBER, checker.fixed(given, NUMBER)
        else:
            expr = checker.read(body.get("default"), FIXED, type_)
            type_, default = type_ or expr.type, checker.evaluate(expr)
        if type_.leaf == NONE:
            message = f"The default doesn't show what type `{key.text}` has."
            checker.problems.error(key.span, "wrong-type", message, "Add a `type`, such as `list of number`.")
        if type_.leaf == NONE or (default is None and checker.problems.has_errors):
            type_ = UNKNOWN
        low, high = (checker.fixed(body.get(end), NUMBER) for end in ("min", "max"))
        for end in (body.keys[end] for end in ("min", "max") if end in body and type_.leaf not in (NUMBER, UNKNOWN)):
            message = f"Only numbers have a `{end.text}`, but `{key.text}` is {type_.phrase}."
            checker.problems.error(end.span, "bad-value", message, "Remove it.")
            low = high = None
        if given and (complaint := _out_of_range(default, low, high)):
            checker.problems.error(given.span, "bad-value", f"The default {complaint}.", "Change it or the range.")
        value = default
        if key.text in settings and type_ != UNKNOWN:
            try:
                value = _setting(names, type_, settings[key.text])
                if complaint := _out_of_range(value, low, high):
                    raise ValueError(f"It {complaint}.")
            except ValueError as error:
                message = f"The option `{key.text}` can't be `{settings[key.text]}`."
                checker.problems.error(NOWHERE, "bad-setting", message, str(error))
                value = default
        options[key.text] = Option(key.text, "", key.span, type_, value, default, low, high)
        names.add_value(key, options[key.text])
    for key, node in declared.pairs():
        for requirement in checker.requirements(as_map(node), FIXED):
            if not checker.evaluate(requirement.condition, True):
                option = options[key.text]
                message = f"The option `{key.text}` can't be `{names.show(option.type, option.value)}` here."
                hint = checker.fixed_text(requirement.otherwise) or f"It needs `{requirement.condition.span.text}`."
                checker.problems.error(requirement.span, "bad-setting", message, hint)
    return options


def _out_of_range(value: Any, low: int | None, high: int | None) -> str:
    numbers = [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, int)]
    if all((low is None or low <= number) and (high is None or number <= high) for number in numbers):
        return ""
    if low is not None and high is not None:
        return f"must be from {low} to {high}"
    return f"must be at least {low}" if high is None else f"must be at most {high}"


def _setting(names: Names, type_: Type, given: object) -> Any:
    """An option's value, from Python data or from text typed at the command line."""
    if type_.is_goods:
        return _goods_setting(names, type_.item, given)
    if type_.kind == "list":
        items = given if isinstance(given, list | tuple) else re.findall(r"[^\s,\[\]]+", str(given))
        return [_setting(names, type_.item, item) for item in items]
    text = Scalar(str(given).lower() if given is None or isinstance(given, bool) else str(given).strip(), NOWHERE)
    if type_ == FLAG:
        if text.flag is None:
            raise ValueError("Write `true` or `false`.")
        return text.flag
    if type_ == NUMBER:
        if text.number is None or not limits.NUMBER_MIN <= text.number <= limits.NUMBER_MAX:
            raise ValueError(f"Give a whole number, up to {limits.NUMBER_MAX:,} either way.")
        return text.number
    words = names.domains[type_].by_name if type_ in names.domains else {}
    if text.text not in words:
        raise ValueError(suggest(text.text, words))
    return words[text.text]


def _goods_setting(names: Names, word: Type, given: object) -> list[int]:
    """From a dict of counts, a list of words, or a text such as `1 wood, 3 ore`."""
    if isinstance(given, Mapping):
        given = [f"{count} {good}" for good, count in given.items()]
    text = ",".join(map(str, given)) if isinstance(given, list | tuple) else str(given).removeprefix("nothing")
    goods: list[int] = []
    for part in re.findall(r"[^\s,+\[\]][^,+\[\]]*", text):
        count, _, good = part.strip().rpartition(" ")
        if count and not (count.isdecimal() and len(goods) + int(count[:9]) <= limits.LIST_LENGTH):
            raise ValueError(f"Write amounts such as `1 wood, 3 ore`, up to {limits.LIST_LENGTH:,} in all.")
        goods += [_setting(names, word, good)] * int(count or 1)
    return sorted(goods)
