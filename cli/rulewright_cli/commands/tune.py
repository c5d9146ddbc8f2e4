"""`rulewright tune`: finds the smallest change that meets a designer's aims, and writes it as a house rule."""

import secrets
from collections.abc import Mapping
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import rulewright
from rulewright_cli import output, progress
from rulewright_cli.options import (
    Decks,
    Force,
    HouseRules,
    Json,
    Players,
    Prefer,
    Ruleset,
    Settings,
    check_ending,
    parse_decks,
    parse_settings,
)
from rulewright_cli.problems import HAS_ERRORS, INTERRUPTED, show_problems
from rulewright_cli.ranges import bad_vary, parse_vary
from rulewright_cli.report.options import Jobs, Minutes, Seed, StartingPosition, bots_in

if TYPE_CHECKING:
    from rulewright.lab.tuning.parameters import Tunable

_MOST_VARIED = 12
_VARY = "An option or a dotted path, with a range or a list of values. An option alone takes all it allows. Repeatable."
_AIM = "`even`, or a figure and a range, such as turns=20..30, draws=0..5% or measure.NAME=2..4. Repeatable."
_BOTS = "A bot for each seat. By default they are skilled, or random if there is no time for enough skilled games."


def run(
    ruleset: Ruleset,
    vary: Annotated[list[str], typer.Option("--vary", metavar="NAME=3..8", help=_VARY)],
    aims: Annotated[list[str], typer.Option("--aim", metavar="AIM", help=_AIM)],
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
    decks: Decks = None,
    minutes: Minutes = 2,
    seats: Annotated[str | None, typer.Option("--seats", metavar="BOT,BOT", help=_BOTS)] = None,
    rotate: Annotated[bool, typer.Option("--rotate", help="Move the players one seat on after each game.")] = False,
    seed: Seed = None,
    position: StartingPosition = None,
    jobs: Jobs = None,
    out: Annotated[Path | None, typer.Option("--out", metavar="FILE.yaml", help="Write the house rule here.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Find the smallest change that meets your aims, and write it as a house rule.

    The answer is confirmed on fresh seeds. Ctrl-C gives the best so far.
    """
    from rulewright.checking.validation import warnings_for_play
    from rulewright.lab.tuning import Tuner, TuningSettings
    from rulewright.runtime.interface import checked_of
    from rulewright.runtime.setting_aside import with_cards_for
    from rulewright.source.overlay import overlaid
    from rulewright_cli.destinations import Destination, files_in
    from rulewright_cli.documents import OutputKind
    from rulewright_cli.report.of_tuning import house_rule_of, say_tuning
    from rulewright_cli.report.playtest import seated_game, title_of

    given, bots = parse_settings(settings), bots_in(seats)
    ranges = _ranges(vary, given)
    if out:
        check_ending(out, ".yaml", ".yml")
    game = seated_game(ruleset, house_rules, settings, players, bots, prefer=prefer, decks=decks, position=position)
    show_problems(warnings_for_play(game, position))
    assembly = checked_of(game).assembly
    file = out and Destination(out, OutputKind.TUNED_RULE, force, [assembly])
    # Each setting is loaded anew, and must be of the same rules though their designer goes on editing them.
    texts = {one.path: one.text for one in files_in(assembly.document) if not one.sheet}

    def load(changes: "Mapping[str, Tunable]") -> rulewright.Game:
        if not changes:
            return game
        with overlaid(texts):
            options, lists = {**given, **changes}, parse_decks(decks)
            changed = rulewright.load(
                ruleset, house_rules or (), options, game.players, prefer=prefer or (), decks=lists
            )
        return with_cards_for(changed, position)

    with progress.doing("Tuning") as task:
        seed = secrets.randbelow(1_000_000) if seed is None else seed
        tuner = Tuner(load, ranges, aims, TuningSettings(60 * minutes, bots, seed, position, rotate, jobs, task.update))
        path = out or Path("tuned.yaml")
        house_rule_of(game, path, None)  # a game that no house rule can name is refused now, and not after the run
        results = tuner.run()
        changes = {change["name"]: change["to"] for change in results["changes"]}
        results["house_rule"] = house_rule_of(load(changes), path, results)
    try:
        if as_json:
            output.say_json(results)
        else:
            say_tuning(title_of(game, settings), results, shows_house_rule=not file)
    finally:  # the file is wanted even if the printing is cut short
        if file:
            file.save(results["house_rule"])
    if results["failure"]:
        output.complain(results["failure"])
    if results["failure"] or any(finding["kind"] == "rule_error" for finding in results["findings"]):
        raise typer.Exit(HAS_ERRORS)
    if results["stopped"]:
        raise typer.Exit(INTERRUPTED)


def _ranges(vary: list[str], given: Mapping[str, str]) -> "dict[str, list[Tunable]]":
    from rulewright.lab.tuning.parameters import MOST_VALUES
    from rulewright.source.settings import Setting

    pairs = [parse_vary(text, MOST_VALUES) if "=" in text or not text.strip() else (text.strip(), []) for text in vary]
    if len(pairs) > _MOST_VARIED:
        raise bad_vary(f"vary at most {_MOST_VARIED} things at once")
    for name, values in pairs:
        if name == "players":
            raise bad_vary("a game is tuned for one table. Give --players, or compare tables with `sweep`")
        if len(values) > MOST_VALUES:
            raise bad_vary(f"`{name}` has more than {MOST_VALUES:,} values. Take larger steps, as in 0..100000:100")

    def overlap(one: str, other: str) -> bool:
        return all(a == b for a, b in zip(Setting(one, "").path, Setting(other, "").path, strict=False))

    for (one, _), (other, _) in combinations(pairs, 2):
        if overlap(one, other):
            raise bad_vary(f"`{one}` is varied twice" if one == other else f"`{one}` and `{other}` set the same thing")
    for name, _ in pairs:
        if fixed := next((other for other in given if overlap(name, other)), None):
            raise bad_vary(f"`{name}` can't be varied, because `--set {fixed}` sets the same thing")
    return dict(pairs)
