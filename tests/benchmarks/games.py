"""The bundled games, and the time that each takes to validate."""

import os
import subprocess
import sys
import tempfile

from rulewright.source import catalog

BUNDLED = sorted(path.parent.name for path in catalog.bundled_folder().glob("*/rules.yaml"))
TIMED_COMMAND = """
import time
from rulewright_cli.app import main

try:
    main()
finally:
    print(time.process_time())
"""


class NotValid(Exception):
    pass


def seconds_to_validate(ruleset):
    """The processor time of the whole command, start-up included, with an empty cache."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", TIMED_COMMAND, "validate", "--strict", "--short", ruleset]
        done = subprocess.run(command, env=os.environ | {"RULEWRIGHT_CACHE": folder}, capture_output=True, check=False)
    if done.returncode:
        raise NotValid(f"`validate --strict` exits with {done.returncode}")
    return float(done.stdout.split()[-1])
