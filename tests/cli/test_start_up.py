"""A short command imports only what it needs."""

import subprocess
import sys

SCRIPT = """
import atexit, sys
from rulewright_cli.app import main
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
main()
"""


def test_validate_imports_no_other_command_no_low_ir_and_no_jsonschema():
    command = [sys.executable, "-c", SCRIPT, "validate", "tic-tac-toe", "--playouts", "0"]
    imported = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr.split()
    commands = [module for module in imported if module.startswith("rulewright_cli.commands.")]
    assert commands == ["rulewright_cli.commands.validate"]
    assert "rulewright.compiler.lir" not in imported
    assert "jsonschema" not in imported
