"""The project's shape: imports run one way with no circles, private names stay private, and no file knows a game.

pyproject.toml holds the contracts for import-linter and ruff. Each check is also shown to fail on a planted fault.
"""

import ast
import graphlib
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections import defaultdict
from fnmatch import fnmatch

import pytest

from support import ROOT, SHIPPED

TOPS = ("interpreter", "cli")
FILES = {
    ".".join(path.relative_to(ROOT / top).with_suffix("").parts).removesuffix(".__init__"): path
    for top in TOPS
    for path in (ROOT / top).rglob("*.py")
}
SOURCES = {module: path.read_text("utf-8") for module, path in FILES.items()}
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
IGNORED = [pattern for contract in CONTRACTS for pattern in contract.get("ignored_imports", ())]
# A node of the syntax tree is named like the checked node that it becomes, and both are written with their module.
TREES = {"rulewright.language.syntax", "rulewright.model.ir"}
SHARED_NAMES = {"Move"}  # the public one, and the step of that name


@pytest.fixture(scope="module")
def trees():
    return {module: ast.parse(text) for module, text in SOURCES.items()}


def planted(trees, module, line):
    return trees | {module: ast.parse(f"{SOURCES[module]}\n{line}")}


def imported(tree):
    """The dotted name of all that a module imports, inside functions and under TYPE_CHECKING too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def lint_imports(folder):
    pytest.importorskip("importlinter")
    code = "from importlinter.cli import lint_imports_command; lint_imports_command()"
    paths = os.pathsep.join(str(folder / top) for top in TOPS)
    settings = os.environ | {"PYTHONPATH": paths, "PYTHONUTF8": "1", "COLUMNS": "200"}
    command = [sys.executable, "-c", code, "--no-cache"]
    return subprocess.run(command, cwd=folder, env=settings, capture_output=True, encoding="utf-8")


def test_the_contracts_are_kept():
    run = lint_imports(ROOT)
    assert run.returncode == 0, run.stdout + run.stderr


def test_each_contract_can_be_broken(tmp_path):
    for top in TOPS:
        shutil.copytree(ROOT / top, tmp_path / top, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    faults = {
        "rulewright.limits": "def late():\n    import rulewright.spelling",
        "rulewright.lab.plan": "import rulewright_cli.output",
        "rulewright.runtime.checked": "if TYPE_CHECKING:\n    from rulewright.runtime.engine import Engine",
    }
    for module, line in faults.items():
        (tmp_path / FILES[module].relative_to(ROOT)).write_text(f"{SOURCES[module]}\n{line}\n", "utf-8")
    run = lint_imports(tmp_path)
    assert run.returncode == 1
    assert [contract["name"] for contract in CONTRACTS if f"{contract['name']} BROKEN" not in run.stdout] == []


def circle(trees):
    """import-linter compares siblings, and so can't see a circle through a package's own `__init__`."""
    graph = {}
    for module, tree in trees.items():
        others = {name if name in trees else name.rpartition(".")[0] for name in imported(tree)} & trees.keys()
        graph[module] = {other for other in others if not any(fnmatch(f"{module} -> {other}", one) for one in IGNORED)}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def test_no_modules_form_a_circle(trees):
    assert circle(trees) == []
    assert "rulewright.bots" in circle(planted(trees, "rulewright.bots.dice", "from rulewright.bots import Bot"))


def private_imports(trees):
    """ruff's PLC2701 takes the whole library for one package."""
    return [
        (module, name)
        for module, tree in trees.items()
        for name in imported(tree)
        if name.startswith("rulewright") and re.search(r"\._(?!_)", name)
        if name.split(".")[:2] != module.split(".")[:2]
    ]


def test_no_private_name_is_imported_from_another_package(trees):
    assert private_imports(trees) == []
    faulty = planted(trees, "rulewright.lab.plan", "from rulewright.runtime.engine import _ENGINES")
    assert private_imports(faulty) == [("rulewright.lab.plan", "rulewright.runtime.engine._ENGINES")]


@pytest.mark.parametrize("module", ["rulewright.lab.plan", "rulewright_cli.app"])
def test_the_linter_refuses_a_private_attribute(module):
    pytest.importorskip("ruff")
    command = [sys.executable, "-m", "ruff", "check", "--output-format=json", "--stdin-filename", FILES[module]]
    code = "def peek(state):\n    return state._slots\n"
    assert "SLF001" in subprocess.run(command, cwd=ROOT, input=code, capture_output=True, encoding="utf-8").stdout


def shared_class_names(trees):
    homes = defaultdict(list)
    for module, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].append(module)
    shared = {name: found for name, found in homes.items() if len(found) > 1 and set(found) != TREES}
    return {name: found for name, found in shared.items() if name not in SHARED_NAMES}


def test_one_name_means_one_class(trees):
    assert shared_class_names(trees) == {}
    assert list(shared_class_names(planted(trees, "rulewright.lab.plan", "class _Witness: ..."))) == ["Witness"]


def test_the_library_never_prints_and_no_file_names_a_game():
    games = re.compile("|".join(ruleset.replace("-", "[-_ ]") for ruleset in SHIPPED if "-" in ruleset), re.IGNORECASE)
    for module, text in SOURCES.items():
        assert not games.search(text), module
        assert module.startswith("rulewright_cli") or not re.search(r"(?<![\w.])print\(", text), module
