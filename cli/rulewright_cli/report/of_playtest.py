"""The report of `playtest`."""

from rulewright.lab.summary import Json
from rulewright.lab.wording import seats_named
from rulewright_cli import output
from rulewright_cli.report import playtest_charts as charts
from rulewright_cli.report.document import INTERVAL, Document, Headline, ReportSection, ReportTable, between, number

_HEADLINES, _MOST_DOUBTS, _ENDS_OF_A_TABLE = 3, 8, 6
_TITLES = {
    "seat_advantage": "A seat is favoured",
    "seat_disadvantage": "A seat is at a disadvantage",
    "overpowered": "Too strong",
    "underpowered": "Too weak",
    "no_skill": "Luck decides",
    "dominant_strategy": "One simple way to play is enough",
    "runaway_leader": "The leader runs away",
    "few_choices": "Little to choose",
    "stalls": "Games stall",
    "quick_wins": "Games end too soon",
    "rule_error": "A rule fails",
    **dict.fromkeys(("always_won", "nearly_always_won"), "Too easy"),
    **dict.fromkeys(("never_won", "seldom_won"), "Hardly ever won"),
    **dict.fromkeys(("unused_action", "unused_choice", "unused_ending"), "Never used"),
}
_TOPICS = {  # of answers, in the order in which they make up the headlines
    "difficulty": "How hard it is",
    "skill": "Skill against luck",
    "strength": "Strength",
    "seats": "The seats",
    "lead": "Leads and comebacks",
    "length": "Length",
}
_VERDICTS = {
    "crowded_out": "crowded out",
    "too_strong": "too strong",
    "too_weak": "too weak",
    "in_line": "in line",
    "unclear": "can't tell",
}
_HOW_MEASURED = {
    "drawn": "What a side gains by drawing one in place of another from the same deck. It goes by the luck of every "
    "shuffle, and by twins of games in which that draw is exchanged.",
    "taken": "What a side gains if it must `{action}` one at its first three chances, beside the same game in which it "
    "is forbidden to.",
}


def describe(title: str, results: Json) -> Document:
    findings, doubts = results["findings"], [doubt["message"] for doubt in results["doubts"]]
    if len(doubts) > _MOST_DOUBTS:
        doubts[_MOST_DOUBTS - 1 :] = [f"There are {len(doubts) - _MOST_DOUBTS + 1} more, which `--json` lists."]
    early = " It stopped early, as more games would change nothing." * (results["stopped"] == "settled")
    facts = (
        f"{output.counted(results['games'], 'game')}, seed {results['seed']}. "
        f"Skilled players: {results['bots']['skilled']}.{early}"
    )
    sections = [
        *(_strength(group, results) for group in results["strength"]),
        *(make(results) for make in (_actions, _decks, _seats, _skill, _pace)),
    ]
    return Document(
        title,
        facts,
        [(finding["kind"], finding["message"]) for finding in findings],
        doubts,
        "Nothing is amiss.",
        results["notes"],
        [section for section in sections if any(table.rows for table in section.tables)],
        headlines=_headlines(results),
        details={at: _detail(finding["evidence"]) for at, finding in enumerate(findings)},
        answers=[answer["message"] for answer in results["answers"]],
    )


def _detail(evidence: Json) -> str:
    place = f"sheet {evidence['sheet']}, cell {evidence['cell']}" if "cell" in evidence else f"line {evidence['line']}"
    lines = [f"In {evidence['file']}, {place}."] if evidence["file"] else []
    for key, label in (("saved_game", "A game that shows it"), ("saved_twin", "The same game without it")):
        if key in evidence:
            lines.append(f"{label}: `{output.command_line('replay', evidence[key])}`")
    return "\n".join(lines)


def _headlines(results: Json) -> list[Headline]:
    """The findings come in the order of how much they matter. Leads and answers make up the number."""
    found: list[Headline] = []
    leads = [doubt for doubt in results["doubts"] if "size" in doubt["evidence"] and doubt["evidence"]["interval"]]
    for one in [*results["findings"], *leads]:
        evidence, title = one["evidence"], _TITLES.get(one["kind"], "")
        title += f": {evidence['name'].replace('_', ' ')}" * ("type" in evidence) if "name" in evidence else ""
        is_open = "minutes_needed" in evidence
        detail, chart = "" if is_open else _detail(evidence), charts.of_finding(one, results)
        found.append(Headline(f"Can't tell yet. {title}?" if is_open else title, one["message"], detail, chart))
    # Findings that share a picture, such as the best deck and the worst, make way for those that have their own.
    repeats = [one for at, one in enumerate(found) if one.chart in [earlier.chart for earlier in found[:at]]]
    found = [*(one for one in found if one not in repeats), *repeats]
    for topic, title in _TOPICS.items():
        if messages := [answer["message"] for answer in results["answers"] if answer["topic"] == topic]:
            found.append(Headline(title, " ".join(messages), "", charts.of_topic(topic, results)))
    return found[:_HEADLINES]


def _cells(estimate: Json | None, is_share: bool = True, signed: bool = False) -> list[str]:
    if not (estimate and estimate["interval"]):
        return ["-", "-"]
    return [number(estimate["value"], is_share, signed), between(estimate["interval"], is_share, signed)]


def _unit(results: Json) -> str:
    return "Effects are in points of win rate." if results["unit"] == "wins" else "Effects are on the score."


def _strength(group: Json, results: Json) -> ReportSection:
    is_share, has_cost = results["unit"] == "wins", bool(group["cost"])
    has_rate = any(row["take_rate"] is not None for row in group["rows"])
    rows = [
        [
            row["name"],
            _VERDICTS[row["verdict"]],
            *([f"{row['cost']:g}"] if has_cost else []),
            *_cells(row["strength"], is_share, True),
            *([number(row["take_rate"], True)] if has_rate else []),
        ]
        for row in group["rows"]
    ]
    headings = [
        group["type"],
        "verdict",
        *[group["cost"]] * has_cost,
        "effect",
        INTERVAL,
        *["taken" if group["action"] else "played"] * has_rate,
    ]
    ends = _ENDS_OF_A_TABLE
    brief = [*rows[:ends], [f"and {len(rows) - 2 * ends} more"], *rows[-ends:]] if len(rows) > 3 * ends else None
    text = (
        f"{_HOW_MEASURED.get(group['route'], _HOW_MEASURED['taken']).format(action=group['action'])} {_unit(results)}"
    )
    if untested := group["untested"]:
        more = f" and {len(untested) - 5} more" * (len(untested) > 5)
        text += f" Too seldom met to be tested: {', '.join(untested[:5])}{more}."
    drawn = [chart for chart in (charts.strength_by_cost(group, results), charts.strengths(group, results)) if chart]
    return ReportSection(f"Strength of each {group['type']}", text, drawn, [ReportTable(headings, rows, 2, brief)])


def _actions(results: Json) -> ReportSection:
    is_share = results["unit"] == "wins"
    rows = [
        [
            one["name"],
            _VERDICTS[one["verdict"]],
            number(one["take_rate"]["value"], True),
            *_cells(one["loss_if_forbidden"], is_share, True),
            *_cells(one["gain_if_forced"], is_share, True),
        ]
        for one in results["actions"]
    ]
    headings = ["action", "verdict", "taken", "lost if forbidden", INTERVAL, "gained if forced", INTERVAL]
    text = f"One side is forbidden it, or must take it at its first three chances. {_unit(results)}"
    return ReportSection("Actions", text, [], [ReportTable(headings, rows, 2)])


def _decks(results: Json) -> ReportSection:
    rows = [[deck["name"], *_cells(deck["win_rate"])] for deck in results["decks"]]
    text = "Between skilled players, in every seat. `matchups` has each pair."
    drawn = [chart] if (chart := charts.decks(results)) else []
    return ReportSection("Decks", text, drawn, [ReportTable(["deck", "wins", INTERVAL], rows)])


def _seats(results: Json) -> ReportSection:
    tables = sorted(results["seats"], key=lambda table: table["players"])
    rows = [
        [str(table["players"]), table["bot"], _who(side["seats"], table), *_cells(side["win_rate"])]
        for table in tables
        for side in table["sides"]
        if table["deals"] and results["unit"] == "wins"
    ]
    is_alone = all(len(table["sides"]) == 1 for table in tables)
    brief = [row for row in rows if row[1] != results["bots"]["weak"]] if len(rows) > 12 else None
    drawn = (
        [charts.difficulty(results)]
        if is_alone
        else [charts.seats(results, n) for n in sorted({one["players"] for one in tables})]
    )
    return ReportSection(
        "How hard it is" if is_alone else "Seats",
        "" if is_alone else "Shares of the games that had a winner. A deal is played again with the hands passed on.",
        [chart for chart in drawn if chart],
        [ReportTable(["players", "bots", "side", "wins", INTERVAL], rows, 3, brief)],
    )


def _who(seats: list[int], table: Json) -> str:
    return "Everyone" if len(table["sides"]) == 1 else seats_named(seats)


def _skill(results: Json) -> ReportSection:
    def row(who: str, result: Json) -> list[str]:
        cells = (
            _cells(result["win_rate"])
            if result["win_rate"]
            else _cells(result["gain"], results["unit"] == "wins", True)
        )
        return [who.replace("`", ""), result["against"], *cells]

    rungs = [row(rung["player"], rung) for rung in results["ladder"] if rung["gain"]["trials"]]
    tried = [
        row(one["policy"], result)
        for one in results["strategies"]
        for result in one["results"]
        if result["gain"]["trials"]
    ]
    figure = "wins" if results["ladder"][0]["win_rate"] else "gain"
    tables = [ReportTable(["player", "against", figure, INTERVAL], rungs, 2)]
    tables += [ReportTable(["simple policy", "against", figure, INTERVAL], tried, 2, tried[:4])] if tried else []
    text = "Each deal is played from every side. A policy makes any other choice at random."
    drawn = [chart for chart in (charts.ladder(results), charts.strategies(results)) if chart]
    return ReportSection("Skill against luck", text, drawn, tables)


def _pace(results: Json) -> ReportSection:
    stages = results["lead"]["stages"] if results["lead"] else []
    rows = [
        [f"The leader after {one['at']:.0%} of it wins", *_cells(one["leader_wins"])]
        for one in stages
        if one["leader_wins"]["trials"]
    ]
    choices = results["choices"]
    if choices["real_choices"]["trials"]:
        rows.append(["Real choices in a game", *_cells(choices["real_choices"], False)])
        rows += [["Turns with no real choice", *_cells(choices["turns_without"])]] * bool(choices["turns_without"])
    text = "Between skilled players."
    text += f" The lead goes by {results['lead']['by']}." if stages else ""
    drawn = [chart for chart in (charts.lead(results), charts.length(results)) if chart]
    return ReportSection("Length and pace", text, drawn, [ReportTable(["", "mean", INTERVAL], rows)])
