"""Sees quickly that a value fits a schema. Only one that may not is handed to jsonschema, which is slow to import."""

import re
from collections.abc import Callable
from typing import Any

from rulewright.problems import NOWHERE
from rulewright.source.nodes import Scalar
from rulewright.source.schemas import Schema

# A scalar, being text, has every type that it can be read as.
IS_OF_TYPE: dict[str, Callable[[Any], bool]] = {
    "object": lambda value: isinstance(value, dict),
    "array": lambda value: isinstance(value, list),
    "string": lambda value: isinstance(value, str),
    "null": lambda value: value is None,
    "integer": lambda value: number_of(value) is not None,
    "boolean": lambda value: isinstance(value, str) and Scalar(value, NOWHERE).flag is not None,
    "number": lambda value: False,  # it is listed for editors, and always beside `string`
}


class _UnknownKeyword(Exception):
    """The schema asks for something that only jsonschema can check."""


def number_of(value: Any) -> int | None:
    return Scalar(value, NOWHERE).number if isinstance(value, str) else None


def surely_fits(value: Any, schema: Schema) -> bool:
    """The value is as `plain` gives it, and the schema is linked."""
    try:
        return _fits(value, schema)
    except _UnknownKeyword:
        return False


def _fits(value: Any, schema: Schema | bool) -> bool:
    if isinstance(schema, bool):
        return schema
    return all(_keeps_to(value, keyword, wanted, schema) for keyword, wanted in schema.items())


def _keeps_to(value: Any, keyword: str, wanted: Any, schema: Schema) -> bool:
    entries = value if isinstance(value, dict) else {}
    match keyword:
        case "title" | "then" | "else":
            return True
        case "type":
            return any(IS_OF_TYPE[name](value) for name in ([wanted] if isinstance(wanted, str) else wanted))
        case "if":
            return _fits(value, schema.get("then" if _fits(value, wanted) else "else", True))
        case "anyOf":
            return any(_fits(value, one) for one in wanted)
        case "required":
            return not isinstance(value, dict) or all(key in value for key in wanted)
        case "properties":
            return all(_fits(inner, wanted[key]) for key, inner in entries.items() if key in wanted)
        case "additionalProperties":
            named = schema.get("properties", ())
            return all(_fits(inner, wanted) for key, inner in entries.items() if key not in named)
        case "propertyNames":
            return all(_fits(key, wanted) for key in entries)
        case "items" if not isinstance(wanted, list):
            return not isinstance(value, list) or all(_fits(item, wanted) for item in value)
        case "minItems":
            return not isinstance(value, list) or len(value) >= wanted
        case "maxItems":
            return not isinstance(value, list) or len(value) <= wanted
        case "enum":
            return value in wanted
        case "const":
            return bool(number_of(value) == wanted)
        case "pattern":
            return not isinstance(value, str) or re.search(wanted, value) is not None
        case _ if keyword.startswith("x-"):
            return True
    raise _UnknownKeyword
