"""The page of a report is the same, whatever its maker has told matplotlib."""

import os
import pickle
import subprocess
import sys

import matplotlib

from rulewright_cli.report.charts import svg_of
from rulewright_cli.report.document import Chart, ChartKind, ChartPoint

CHART = Chart(ChartKind.BARS, "Wins", {"": [ChartPoint("North", 0.4, (0.3, 0.5))]}, is_share=True)
DRAW = f"""
import os
import pickle
from rulewright_cli.report.charts import svg_of
before = dict(os.environ), os.getcwd()
print(svg_of(pickle.loads({pickle.dumps(CHART)!r}), 0), end="")
assert (dict(os.environ), os.getcwd()) == before
"""


def test_settings_in_files_and_variables_change_nothing(tmp_path):
    for name in ("work", "named", "own/matplotlib"):
        (tmp_path / name).mkdir(parents=True)
        # No reader of UTF-8 gets past the mark that Notepad and PowerShell put first.
        (tmp_path / name / "matplotlibrc").write_text("ytick.labelcolor: white\n", encoding="utf-16")
    variables = {"MPLBACKEND": "long_gone", "MATPLOTLIBRC": tmp_path / "named", "XDG_CONFIG_HOME": tmp_path / "own"}
    for folder in (tmp_path / "work", tmp_path):
        drawn = subprocess.run(
            [sys.executable, "-X", "utf8", "-c", DRAW],
            cwd=folder,
            env=os.environ | {name: str(value) for name, value in variables.items()},
            capture_output=True,
            encoding="utf-8",
        )
        assert (drawn.stderr, drawn.stdout) == ("", svg_of(CHART, 0))


def test_the_settings_of_a_program_that_uses_matplotlib_are_neither_used_nor_lost():
    plain = svg_of(CHART, 0)
    with matplotlib.rc_context({"ytick.labelcolor": "white", "font.weight": "bold"}):
        assert svg_of(CHART, 0) == plain
        assert matplotlib.rcParams["ytick.labelcolor"] == "white"
