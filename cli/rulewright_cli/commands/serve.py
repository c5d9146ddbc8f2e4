"""`rulewright serve`: tables in a browser."""

import json
import os
import sys
import threading
from functools import partial
from typing import Annotated, Any
from urllib.parse import urlsplit

import typer

from rulewright_cli import output, progress
from rulewright_cli.options import (
    DealSeed,
    Decks,
    HouseRules,
    Players,
    Prefer,
    Settings,
    parse_decks,
    parse_seats,
    parse_settings,
)

_SEATS = "Who sits where: human, easy, normal, hard or any other bot. By default, you and bots."


def run(
    ruleset: Annotated[
        str | None,
        typer.Argument(metavar="[RULESET]", help="An id, a folder, a file or a package. Leave it out for a lobby."),
    ] = None,
    seats: Annotated[str | None, typer.Option("--seats", metavar="human,human,normal", help=_SEATS)] = None,
    seed: DealSeed = None,
    host: Annotated[
        str, typer.Option("--host", metavar="ADDRESS", help="Listen here, so that other machines can join.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option("--port", metavar="N", min=0, max=65535, help="8765 by default; 0 for any free one.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option("--public-url", metavar="URL", help="What links start with, behind a proxy or tunnel.")
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Bring each edit of the rules to the running tables.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the links as one line of JSON.")] = False,
    house_rules: HouseRules = None,
    prefer: Prefer = None,
    settings: Settings = None,
    players: Players = None,
    decks: Decks = None,
) -> None:
    """Play in a browser, with a link for each seat."""
    from rulewright.checking.validation import warnings_for_play
    from rulewright.session import HUMAN
    from rulewright.session.debugger import RulesSource
    from rulewright_cli.problems import show_problems
    from rulewright_cli.web.server import FirstTable, ServerSettings, serve

    _check_public_url(public_url)
    first, names = None, parse_seats(seats, players)
    if ruleset:
        options: dict[str, object] = {**parse_settings(settings)}
        count, lists = len(names) or players, parse_decks(decks)
        source = RulesSource(ruleset, house_rules or (), options, count, prefer=prefer or (), decks=lists)
        with progress.doing(f"Reading {ruleset}"):
            game = source.load()
        show_problems(warnings_for_play(game, None))
        first = FirstTable(game, source, names or [HUMAN, *["normal"] * (game.players - 1)], seed)
    else:
        flags = {"--seats": seats, "--seed": seed, "--with": house_rules, "--prefer": prefer, "--set": settings}
        for flag, value in (flags | {"--players": players, "--decks": decks}).items():
            if value not in (None, []):
                raise typer.BadParameter("name a ruleset too, or choose this in the lobby.", param_hint=flag)
    with progress.hidden():
        serve(ServerSettings(host, port, public_url, watch), first, partial(_announce, as_json))


def _check_public_url(url: str | None) -> None:
    try:
        parts = urlsplit(url or "http://localhost")
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or any(mark in (url or "") for mark in "?#@ "):
        raise typer.BadParameter("give an address such as `https://games.example.org`.", param_hint="--public-url")


def _announce(as_json: bool, links: dict[str, Any], is_old: bool) -> None:
    from rulewright.records.saving import games_folder

    if as_json:
        output.say(json.dumps(links))
        return
    if is_old:
        output.say("Going on with the unfinished table that this command opened. The lobby can open a new one.")
    for seat in links["seats"]:
        output.say(f"Seat {seat['seat']}:".ljust(10), seat["url"])
    if links["watch"]:
        output.say("Watch:".ljust(10), links["watch"])
    output.say("Lobby:".ljust(10), links["url"])
    review = output.command_line("review", str(games_folder()))
    output.tell("Each link is a key: keep the lobby's to yourself. Press Ctrl-C to stop; every game is saved.")
    output.tell(f"To see what the games show, with the players' notes: {review}")
    _open_browser(links["seats"][0]["url"] if len(links["seats"]) == 1 else links["url"])


def _open_browser(url: str) -> None:
    """With no desktop, Python would start a text browser in this very terminal."""
    import webbrowser

    has_desktop = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys()
    if has_desktop and output.at_terminal():
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
