"""The schemas as an editor uses them: on typed YAML, through a stock validator."""

from typing import get_args

import pytest
import yaml
from jsonschema import Draft7Validator
from source.sample import GAME, edited

from rulewright.source import catalog
from rulewright.source.schemas import Kind, standalone


def errors(kind, data):
    return [error.message for error in Draft7Validator(standalone(kind)).iter_errors(data)]


def undescribed(schema):
    if isinstance(schema, dict):
        yield from (key for key, inner in schema.get("properties", {}).items() if "description" not in inner)
        for inner in schema.values():
            yield from undescribed(inner)


@pytest.mark.parametrize("kind", get_args(Kind))
def test_each_schema_is_valid_and_describes_every_key(kind):
    Draft7Validator.check_schema(standalone(kind))
    assert list(undescribed(standalone(kind))) == []


def test_an_editor_accepts_a_game_and_marks_a_misspelt_key():
    assert errors("ruleset", yaml.safe_load(GAME + "x-tool: 1\n")) == []
    assert any("'sya'" in error for error in errors("ruleset", yaml.safe_load(edited("say:", "sya:"))))


def test_an_editor_accepts_every_bundled_file():
    class Loader(yaml.SafeLoader):
        """Keeps keys as text, as editors do."""

        def construct_mapping(self, node, deep=False):
            self.flatten_mapping(node)
            return {key.value: self.construct_object(value, deep=True) for key, value in node.value}

    for path in catalog.bundled_folder().rglob("*.yaml"):
        for data in filter(None, yaml.load_all(path.read_text(encoding="utf-8"), Loader)):
            kind = "house-rule" if data.keys() & {"extends", "add", "change", "remove"} else "ruleset"
            kind += "" if "format" in data else "-part"
            kind = {"tests": "scenario", "positions": "position"}.get(path.parent.name, kind)
            if path.parent.name == "library":
                data = {"components": {"part": data}}
            assert errors(kind, data) == [], path
