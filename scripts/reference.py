"""Writes the manual's generated pages: `python scripts/reference.py`. A test fails while they are out of date."""

import json
from collections.abc import Iterator
from pathlib import Path

import typer

from rulewright.language.builtins import FUNCTIONS, SPECIAL_FORMS
from rulewright_cli.app import app

ROOT = Path(__file__).resolve().parents[1]
NOTICE = "<!-- Written by scripts/reference.py. Edit the source, then run that. -->"
PROGRESS = """
## Progress

A command that has kept you waiting for two seconds says what it is doing, with the time left where that can be told.
This goes to standard error, with no escape codes, and never into the results.

| standard error is | you get |
| --- | --- |
| A terminal | A spinner or a bar, which is cleared when the work is done. A job in the background shows none |
| A terminal with `TERM=dumb`, or the plain prompt | A whole line, and another every 15 seconds |
| A pipe or a file | A whole line every 15 seconds, so a shorter command writes none |"""


def cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def builtins() -> Iterator[str]:
    yield "# Built-in functions\n"
    yield "`T` is any one type, and `cell` is a cell of any one board. A zone serves wherever a list is due."
    yield "An `edge` is one of a board's [edges or paths](boards.md), and a `cell` beside it is one of their ends."
    yield "The operators and built-in names are in [the language](language.md#expressions).\n"
    yield "| function | gives | meaning |\n| --- | --- | --- |"
    for form in FUNCTIONS:
        note = f" On a {' or '.join(form.shapes)} board." if form.shapes else " Uses chance." if form.chance else ""
        params = ", ".join(form.params).replace(", by", " by KEY")
        yield f"| `{form.name}({params})` | {form.result} | {form.doc}{note} |"
    for name, (signature, doc) in SPECIAL_FORMS.items():
        params, result = signature.split(" -> ")
        yield f"| `{name}({params})` | {result} | {doc} |"


def keys_of(node: object, root: dict, path: str, seen: set[str]) -> Iterator[tuple[str, str]]:
    """Each key under a schema with its description. A shared definition is listed where it is first used."""
    if not isinstance(node, dict):
        return
    if (ref := node.get("$ref", "")).startswith("#/definitions/") and ref not in seen:
        seen.add(ref)
        yield from keys_of(root["definitions"][ref.rpartition("/")[2]], root, path, seen)
    for key, inner in node.get("properties", {}).items():
        if isinstance(inner, dict) and "description" in inner:
            words = f" One of: {', '.join(f'`{word}`' for word in inner['enum'])}." if "enum" in inner else ""
            yield f"{path}{key}", inner["description"] + words
            yield from keys_of(inner, root, f"{path}{key}.", seen)
    yield from keys_of(node.get("additionalProperties"), root, f"{path}NAME.", seen)
    for inner in (node.get("items"), node.get("then"), node.get("else"), *node.get("allOf", ())):
        yield from keys_of(inner, root, path, seen)


def keys() -> Iterator[str]:
    yield "# Every key\n"
    yield "These come from the JSON Schemas that the loader and your editor use (`rulewright schema`). `NAME` is a name"
    yield "of your own, and the paths are the ones that [house rules](house-rules.md) and `--set` use."
    for kind in ("ruleset", "house-rule", "scenario", "position"):
        root = json.loads((ROOT / "schema" / f"{kind}.schema.json").read_text("utf-8"))
        # A row can hold these too, but they belong under their own sections.
        late = {f"#/definitions/{name}" for name in ("actions", "effects", "formulas", "rules", "steps")}
        seen = set(late)
        found = {}
        for key, inner in root["properties"].items():
            seen -= {f"#/definitions/{key}"} & late
            found |= keys_of({"properties": {key: inner}}, root, "", seen)
        sections = {f"A {kind.replace('-', ' ')}": found}
        if kind == "ruleset":
            sections["A step with parts"] = dict(keys_of(root["definitions"]["block"], root, "", late))
        for title, described in sections.items():
            yield f"\n## {title}\n\n| key | meaning |\n| --- | --- |"
            yield from (f"| `{key}` | {cell(text)} |" for key, text in described.items())


def commands() -> Iterator[str]:
    yield "# Commands\n"
    yield "`RULESET` is an id (bundled or installed), a folder, a YAML file or a package file. Seats count from 1."
    yield "Results go to standard output, and progress and messages to standard error. The exit status is 0 when done,"
    yield "1 if a ruleset, test or file has errors, 2 for wrong usage, and 130 after Ctrl-C. `NO_COLOR` turns colour"
    yield "off, `RULEWRIGHT_HOME` sets the folder for installed rulesets and saved games, and `RULEWRIGHT_CACHE`"
    yield "the one for the parser's tables and native code, which can be deleted at any time. `RULEWRIGHT_BACKEND`"
    yield "is `native` or `python`; see [Native code](playtesting.md#native-code).\n"
    shared = {"--with", "--prefer", "--set", "--players", "--force", "--json"}
    listed, tables = {}, []
    for name, command in typer.main.get_command(app).commands.items():
        arguments = [
            param.metavar or param.name.upper() for param in command.params if not param.opts[0].startswith("-")
        ]
        options = [param for param in command.params if param.opts[0].startswith("-") and not param.hidden]
        rows = {
            p.opts[0]: f"| `{' '.join(filter(None, [p.opts[0], p.metavar]))}` | {cell(p.help or '')} |" for p in options
        }
        listed |= {flag: row for flag, row in rows.items() if flag in shared and flag not in listed}
        also = ", ".join(f"`{flag}`" for flag in rows if flag in shared)
        tables.append(f"\n## {' '.join([name, *arguments])}\n\n{cell(command.help)}{f' Takes {also}.' * bool(also)}")
        if own := [row for flag, row in rows.items() if flag not in shared]:
            tables += ["\n| option | meaning |\n| --- | --- |", *own]
    yield from ("| shared option | meaning |\n| --- | --- |", *listed.values(), PROGRESS, *tables)


def pages() -> dict[Path, str]:
    return {
        ROOT / "docs" / f"{write.__name__}.md": "\n".join([NOTICE, *write()]) + "\n"
        for write in (builtins, keys, commands)
    }


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8", newline="\n")
