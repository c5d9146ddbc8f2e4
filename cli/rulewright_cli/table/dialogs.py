"""What is laid over the table: a page to read, a question, the curtain, and the list of games."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, OptionList, Static

from rulewright.source.catalog import Entry
from rulewright_cli.output import safe


class Page(ModalScreen[None]):
    """A long text to scroll through."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,q", "dismiss", "Close", key_display="esc")]

    def __init__(self, title: str, lines: Sequence[str], at_end: bool = False) -> None:
        super().__init__()
        self.heading, self.lines, self.at_end = title, lines, at_end

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="sheet") as sheet:
            sheet.border_title = Text(safe(self.heading))
            sheet.border_subtitle = "↑ ↓ scroll, Esc closes"
            yield Static(Text(safe("\n".join(self.lines))))

    def on_mount(self) -> None:
        if self.at_end:
            self.query_one(VerticalScroll).scroll_end(animate=False)


class Question(ModalScreen[bool]):
    """Asks for a yes or a no."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "answer(True)", "Yes"),
        Binding("n,escape", "answer(False)", "No"),
    ]

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text

    def compose(self) -> ComposeResult:
        with Vertical(classes="note"):
            yield Static(Text(safe(self.text)))
            yield Static("\n[@click=screen.answer(True)]y: yes[/]    [@click=screen.answer(False)]n: no[/]")

    def action_answer(self, yes: bool) -> None:
        self.dismiss(yes)


class Curtain(ModalScreen[None]):
    """Hides the table until the next person has the keyboard."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "dismiss", "Show the table")]

    def __init__(self, seat: int) -> None:
        super().__init__()
        self.seat = seat

    def compose(self) -> ComposeResult:
        with Vertical(classes="note"):
            yield Static(Text(f"Pass the keyboard to Seat {self.seat}.", "bold"))
            yield Static("\n[@click=screen.dismiss]Press Enter[/] when nobody else is looking.")


class GamePicker(App[str]):
    """The list of games, which gives the id of the one that is chosen."""

    CSS_PATH = "table.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,ctrl+c", "quit", "Quit", key_display="esc")]

    def __init__(self, entries: Sequence[Entry], captions: Sequence[str]) -> None:
        super().__init__()
        self.entries, self.captions = entries, captions

    def compose(self) -> ComposeResult:
        yield Static(Text("Which game? Choose with ↑ ↓ and Enter.", "bold"), id="heading")
        yield OptionList(*map(_described, self.entries, self.captions), id="games")
        yield Footer()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.exit(self.entries[event.option_index].id)


def _described(entry: Entry, caption: str) -> Text:
    about = "".join(" ".join(entry.text.split()).partition(". ")[:2])
    return Text.assemble((safe(entry.name), "bold"), f", {safe(caption)}\n  ", (safe(about), "not bold"))
