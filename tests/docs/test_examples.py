"""Runs the examples of the README and the manual.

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
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_AN_EXTRA = {"pettingzoo.md": "pettingzoo"}
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
WITH_EXAMPLES = [page for page in PAGES if re.search("^```(console|python)$", page.read_text("utf-8"), re.MULTILINE)]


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


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples_run_as_shown(page, tmp_path, monkeypatch):
    if page.name in NEEDS_AN_EXTRA:
        pytest.importorskip(NEEDS_AN_EXTRA[page.name])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEWRIGHT_HOME", str(tmp_path / ".home"))
    names = {}
    for kind, text in BLOCK.findall(page.read_text("utf-8")):
        if named := re.match(r"# file: (\S+)\n", text):
            path = tmp_path / named[1]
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
