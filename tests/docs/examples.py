"""Runs the examples on a page of the manual.

A `yaml` or `csv` block that opens with `# file: PATH` is written to the page's scratch folder. In a `console`
block, each `$ rulewright ...` line is run there, and the lines under it must appear in its output, in order.
A `python` block is run, as a doctest if it has prompts.
"""

import doctest
import re
import shlex

import pytest
from typer.testing import CliRunner

from rulewright_cli.app import app

NEEDS_AN_EXTRA = {"pettingzoo.md": "pettingzoo"}
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def run_command(command, shown):
    command, _, status = command.partition("# exit ")
    words, typed = shlex.split(command, comments=True), None
    if "|" in words:
        bar = words.index("|")
        text = " ".join(words[1:bar])
        typed, words = text.replace("\\n", "\n") if words[0] == "printf" else f"{text}\n", words[bar + 1 :]
    assert words[0] == "rulewright", f"Only rulewright can be run in a console block: {command}"
    result = CliRunner().invoke(app, words[1:], input=typed, catch_exceptions=False)
    assert result.exit_code == int(status or 0), f"{command}\n{result.output}"
    rest = " ".join(result.output.replace("\\", "/").split())
    for part in (" ".join(part.split()) for line in shown for part in line.split("...")):
        assert part in rest, f"`{part}` is not where the page shows it, in the output of {command}\n{result.output}"
        rest = rest[rest.index(part) + len(part) :]


def run_examples(page, folder):
    """`folder` is the working directory."""
    if page.name in NEEDS_AN_EXTRA:
        pytest.importorskip(NEEDS_AN_EXTRA[page.name])
    names = {}
    for kind, text in BLOCK.findall(page.read_text("utf-8")):
        if named := re.match(r"# file: (\S+)\n", text):
            path = folder / named[1]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text if kind == "yaml" else text[named.end() :], encoding="utf-8")
        elif kind == "console":
            for command in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                run_command(command.splitlines()[0], command.splitlines()[1:])
        elif kind == "python" and ">>> " in text:
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
            names = test.globs
        elif kind == "python":
            exec(text, names)
