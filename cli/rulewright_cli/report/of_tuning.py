"""What `tune` prints, and the words of the house rule that it writes."""

from collections.abc import Iterator
from math import inf
from pathlib import Path

from rulewright import Game
from rulewright.lab.summary import Json
from rulewright.lab.wording import OUTCOME_LABELS, PACE_LABELS, spelt
from rulewright.source.settings import Setting
from rulewright.spelling import listing
from rulewright.starter.tuned import tuned_house_rule
from rulewright_cli import output
from rulewright_cli.documents import TUNED_SEAL, sealed
from rulewright_cli.output import counted
from rulewright_cli.report.document import ReportSection, ReportTable, between, number
from rulewright_cli.report.of_simulation import measures_of
from rulewright_cli.report.terminal import say_section, say_text

_VERDICTS = {"met": "met", "unclear": "can't tell", "missed": "missed"}
_MOST_ROWS = 16


def say_tuning(title: str, results: Json, shows_house_rule: bool) -> None:
    tried = f"{len(results['tried']):,} of {counted(results['settings'], 'setting')}"
    start = f", from the position {results['position']}" if results["position"] else ""
    say_text(title, bold=True)
    say_text(f"{tried}, {counted(results['games'], 'game')}, seed {results['seed']}{start}. {_players(results)}")
    output.say()
    say_text(results["message"], bold=True)
    for finding in results["findings"]:
        say_text(finding["message"], "  - ")
    for note in results["notes"]:
        say_text(f"Note: {note}", "  ")
    for section in (_aims(results), _side_effects(results), _tried(results)):
        if section and results["games"]:
            say_section(section)
    if shows_house_rule and results["changes"]:
        output.say()
        say_text("House rule", bold=True)
        say_text("`--out FILE.yaml` writes this.", "  ")
        output.say()
        for line in results["house_rule"].splitlines():
            if not line.startswith("#"):
                output.say(line)


def _players(results: Json) -> str:
    return f"Players: {', '.join(results['seats'])}."


def _figures(results: Json) -> list[Json]:
    return [figure for aim in results["aims"] for figure in aim["figures"]]


def _with_interval(estimate: Json, is_share: bool) -> str:
    if estimate["value"] is None:
        return "-"
    return f"{number(estimate['value'], is_share)} ({between(estimate['interval'], is_share)})"


def _wanted(figure: Json) -> str:
    low, high = (
        None if end is None else f"{100 * end:.3g}%" if figure["is_share"] else f"{end:,.6g}"
        for end in figure["wanted"]
    )
    return f"{low} to {high}" if low and high else f"{low} or more" if low else f"up to {high}" if high else "any"


def _aims(results: Json) -> ReportSection:
    moments = {"before": "as it stands", "after": "tuned"} if results["changes"] else {"after": "as it stands"}
    rows = [
        [
            figure["label"],
            _wanted(figure),
            _VERDICTS[aim["verdict"]],
            *(_with_interval(figure[moment], figure["is_share"]) for moment in moments),
        ]
        for aim in results["aims"]
        for figure in aim["figures"]
    ]
    text = "These are from the search itself, so the best of its settings may have been lucky."
    if results["fresh_games"]:
        text = f"The answer was given {counted(results['fresh_games'], 'game')} on fresh seeds."
    if any(aim["aim"].strip().lower().startswith("even") for aim in results["aims"]):
        text += " For `even`, wins are shares of the games that had a winner."
    table = ReportTable(["figure", "wanted", "verdict", *moments.values()], rows, 3)
    return ReportSection("Aims", f"{text} The brackets hold 95% intervals.", tables=[table])


def _other_figures(summary: Json) -> dict[str, str]:
    shares = {f"Seat {entry['seat']} wins": entry["wins"] for entry in summary["seats"]}
    shares |= {label: summary[key] for key, label in OUTCOME_LABELS.items()}
    if len(summary["endings"]) > 1:
        shares |= {f"Ending {name}": games for name, games in summary["endings"].items()}
    means = {PACE_LABELS[name]: entry for name, entry in summary["pace"].items()} | measures_of(summary)
    return {label: number(games / summary["games"], True) for label, games in shares.items()} | {
        label: number(entry["mean"], entry["is_share"]) for label, entry in means.items()
    }


def _side_effects(results: Json) -> ReportSection | None:
    if not (results["changes"] and results["before"] and results["after"]):
        return None
    before, after = _other_figures(results["before"]), _other_figures(results["after"])
    rows = [[label, before.get(label, "-"), new] for label, new in after.items() if new != before.get(label)]
    text = f"Means, and shares of all games: {results['before']['games']:,} and {results['after']['games']:,} of them."
    table = ReportTable(["figure", "as it stands", "tuned"], rows)
    return ReportSection("What else changes", text, tables=[table]) if rows else None


def _tried(results: Json) -> ReportSection:
    figures, played = _figures(results), [one for one in results["tried"] if one["games"]]

    def promise(one: Json) -> tuple[object, ...]:
        return one["values"] != results["best"], inf if one["miss"] is None else one["miss"], -one["games"]

    shown = sorted(played, key=promise)[:_MOST_ROWS]
    rows = [
        [
            *map(spelt, one["values"].values()),
            "best" if one["values"] == results["best"] else one["ruled_out"] or "",
            f"{one['games']:,}",
            *(number(own["value"], figure["is_share"]) for own, figure in zip(one["figures"], figures, strict=True)),
        ]
        for one in played
        if one in shown
    ]
    text = "Settings that fell behind were dropped early, so their figures are rough."
    if len(shown) < len(played):
        text = f"The nearest {len(shown)} of {len(played):,}, which `--json` lists in full. {text}"
    names = _short_names(list(results["best"]))
    headings = [*names, "", "games", *(figure["label"] for figure in figures)]
    return ReportSection("Settings tried", text, tables=[ReportTable(headings, rows, len(names) + 1)])


def _short_names(names: list[str]) -> list[str]:
    """The ends of dotted paths, if those tell them apart."""
    ends = [".".join(name.split(".")[-2:]) for name in names]
    return ends if len(set(ends)) == len(ends) else names


def house_rule_of(game: Game, path: Path, results: Json | None) -> str:
    """`game` has the changes made."""
    if results is None:
        return tuned_house_rule(game, path, "", [], {})
    aims = listing([aim["aim"] for aim in results["aims"]])
    text = f"Tuned for {aims}, with {counted(game.players, 'player')}."
    if not results["met"]:
        text = f"The nearest that tuning came to {aims}, with {counted(game.players, 'player')}."
    known = (change for change in results["changes"] if change["from"] is not None)
    was = {".".join(Setting(change["name"], "").path): spelt(change["from"]) for change in known}
    return sealed(tuned_house_rule(game, path, text, list(_remarks(results)), was), TUNED_SEAL)


def _remarks(results: Json) -> Iterator[str]:
    yield f"`rulewright tune`: {results['message']}"
    yield f"{counted(results['fresh_games'], 'game')} on fresh seeds, with seed {results['seed']}. {_players(results)}"
    for figure in _figures(results):
        before, after = (_with_interval(figure[moment], figure["is_share"]) for moment in ("before", "after"))
        yield f"{figure['label']}: {after}{f', from {before}' if results['changes'] else ''}."
