"""The bundled games, which use all of the language between them."""

import pytest

from rulewright_cli.language_server.completion import complete_at_once
from rulewright_cli.language_server.places import Cursor
from rulewright_cli.language_server.snapshot import Snapshot
from support import ROOT

RULESETS = (ROOT / "rulesets").resolve()


def test_every_file_is_known_as_a_part_of_its_own_game():
    snapshot = Snapshot()
    for main in RULESETS.glob("*/rules.yaml"):
        for path in main.parent.rglob("*"):
            if path.suffix in (".yaml", ".csv", ".txt"):
                role = snapshot.role(path)
                assert role and path.is_relative_to(role.main.parent) and role.main.is_relative_to(main.parent), path


@pytest.mark.parametrize(
    "name", ["card-duel/cards.csv", "market-day/cards.csv", "towpath/canals.csv", "glassworks/rules.yaml"]
)
def test_the_names_that_are_written_are_among_those_offered(name):
    snapshot, path = Snapshot(), RULESETS / name
    ((_, model),) = snapshot.models(path)
    uses, missed = model.references_in(path), []
    for use in uses[:: len(uses) // 40]:
        offers = complete_at_once(snapshot, Cursor(snapshot.file(path), use.span.start))
        if not any({use.span.text, use.definition.name} & {one.text, one.text.split()[0]} for one in offers or ()):
            missed.append(f"{use.span.text} at {use.span}")
    assert missed == []
