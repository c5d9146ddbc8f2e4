"""Loads the JSON Schemas, and answers what may stand under a key."""

import json
import re
from functools import cache
from importlib.resources import files
from typing import Any, Literal

Schema = dict[str, Any]
Kind = Literal["ruleset", "house-rule", "scenario", "position", "ruleset-part", "house-rule-part"]

# What says which ruleset or house rule this is, and so belongs in its main file.
MAIN_FILE_KEYS = ("format", "id", "name", "version", "extends", "conflicts", "overrides", "prefer")
_SUBSCHEMAS = ("items", "additionalProperties", "propertyNames", "if", "then", "else")
# Keys that start with `x-` are gone before any check, and each keyword costs time at every value.
_NOT_CHECKED = ("$schema", "description", "definitions", "patternProperties")


def _text(name: str) -> str:
    return files("rulewright_schema").joinpath(f"{name}.schema.json").read_text(encoding="utf-8")


def standalone(kind: Kind) -> Schema:
    """A schema with all that it refers to copied in. A `-part` is a file that `include` names."""

    def local(name: str) -> Schema:
        text = re.sub(r'"(\w+)\.schema\.json#"', r'"#/definitions/\1"', _text(name))
        loaded: Schema = json.loads(text.replace('"ruleset.schema.json#', '"#'))
        return loaded

    name = kind.removesuffix("-part")
    schema = local(name)
    if name != "ruleset":
        schema["definitions"] = local("ruleset")["definitions"] | schema.get("definitions", {})
    if name == "scenario":
        schema["definitions"]["position"] = {k: v for k, v in local("position").items() if k != "$schema"}
    if name != kind:
        del schema["required"]
        schema["title"] = "an included file"
        schema["properties"] = {k: v for k, v in schema["properties"].items() if k not in MAIN_FILE_KEYS}
    return schema


@cache
def linked(kind: Kind) -> Schema:
    """A schema whose references are followed once and for all, which makes checking much faster."""
    root = standalone(kind)
    done: dict[int, Schema] = {}

    def link(schema: Any) -> Any:
        if not isinstance(schema, dict):
            return schema
        if "$ref" in schema:
            return link(root["definitions"][schema["$ref"].rpartition("/")[2]])
        if id(schema) not in done:
            result = done[id(schema)] = {}
            for word, value in schema.items():
                if word == "properties":
                    result[word] = {key: link(inner) for key, inner in value.items()}
                elif word not in _NOT_CHECKED and (word, value) != ("additionalProperties", True):
                    result[word] = link(value) if word in _SUBSCHEMAS else value
        return done[id(schema)]

    result: Schema = link(root)
    return result


def under(schema: Schema, key: str) -> Schema:
    """The schema for a key's value. It is empty where anything, or nothing, may stand."""
    inner = schema.get("properties", {}).get(key, schema.get("additionalProperties"))
    return inner if isinstance(inner, dict) else {}


def holds_names(schema: Schema) -> bool:
    """Whether the keys are names that the designer chose."""
    return "properties" not in schema and isinstance(schema.get("additionalProperties"), dict)
