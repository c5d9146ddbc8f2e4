"""Imports run one way, with no cycles, and no Python file knows a game."""

import ast
import graphlib
import re

from support import ROOT, SHIPPED

FILES = {
    ".".join(path.relative_to(ROOT / top).with_suffix("").parts).removesuffix(".__init__"): path
    for top in ("interpreter", "cli")
    for path in (ROOT / top).rglob("*.py")
}
PIPELINE = ["spelling", "limits", "problems", "source", "language", "model", "compiler", "runtime"]


def imports(module):
    """The project's modules that one imports when it runs, those inside functions too."""
    nodes, found = [ast.parse(FILES[module].read_text("utf-8"))], set()
    for node in nodes:
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            named = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in FILES else node.module for name in named}
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            nodes += ast.iter_child_nodes(node)
    return found & FILES.keys()


def stage(module):
    top, _, rest = module.partition(".")
    package = rest.partition(".")[0]
    return len(PIPELINE) + 1 if top != "rulewright" else [*PIPELINE, package].index(package)


def test_imports_run_down_the_pipeline():
    upward = [(module, other) for module in FILES for other in imports(module) if stage(other) > stage(module)]
    assert upward == []


def test_there_is_no_cycle():
    order = graphlib.TopologicalSorter({module: imports(module) for module in FILES}).static_order()
    assert set(order) == FILES.keys()


def test_the_library_never_prints_and_no_file_names_a_game():
    games = re.compile("|".join(ruleset.replace("-", "[-_ ]") for ruleset in SHIPPED if "-" in ruleset), re.IGNORECASE)
    for module, path in FILES.items():
        text = path.read_text("utf-8")
        assert not games.search(text), module
        assert module.startswith("rulewright_cli") or not re.search(r"(?<![\w.])print\(", text), module
