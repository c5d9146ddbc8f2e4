"""Times the language server from a keystroke to its answer, through a client, on War Chest with Nobility."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from support import ROOT
from support.editor import Editor

# The file, some of its text, and that text with a slip in it or half typed.
EDITED = "war-chest-nobility/rules.yaml", "count(me.team.sealed) < seals"
IN_BASE = "war-chest/actions.yaml", "me.hand"
NEW_RULE = "  zones.decrees:\n"
NEW_LINE = "        otherwise: Your side has no seal left.\n"


def delays(rounds):
    """Milliseconds of waiting and of the server's work, by what was timed. Every keystroke makes a new text."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        for name in ("war-chest", "war-chest-nobility"):
            shutil.copytree(ROOT / "rulesets" / name, folder / name)
        editor = Editor(folders=[folder])
        try:
            return _measure(editor, folder, rounds)
        finally:
            editor.quit()


def _measure(editor, folder, rounds):
    expansion, base = folder / EDITED[0], folder / IN_BASE[0]
    sound = {path: editor.text(path) for path in (expansion, base)}

    def slip(path, old, number):
        editor.replace(path, old, old.replace("me.", f"me.slip{number}_"))
        assert any(f"slip{number}_" in problem.message for problem in editor.problems(path))

    def complete(old, typed, wanted="hand"):
        assert wanted in editor.type_and_complete(expansion, old, typed)

    def rule(number, condition):
        return f"  rules.more{number}:\n    after: recruit\n    if: {condition}\n{NEW_RULE}"

    def clocks():
        return time.perf_counter(), sum(psutil.Process(editor.process_id).cpu_times()[:2])

    trials = {
        "problems": lambda n: slip(expansion, EDITED[1], n),
        "completion": lambda n: complete(EDITED[1], f"{n} + count(me.|"),
        "completion, on a new line": lambda n: complete(NEW_LINE, f"{NEW_LINE}      more{n}: me.|\n"),
        "completion, in a new rule": lambda n: complete(NEW_RULE, rule(n, "a|"), "active"),
        "completion, after a choice's dot in a pasted rule": lambda n: complete(NEW_RULE, rule(n, "coin.|"), "face_up"),
        "problems, of an edit to the base": lambda n: slip(base, IN_BASE[1], n),
    }
    found = {}
    for name, trial in trials.items():
        for number in range(rounds):
            for path in (base, expansion) if "base" in name else (expansion,):
                editor.write(path, sound[path])
                editor.problems(path)
            assert editor.shown(expansion) == [], editor.shown(expansion)
            editor.ask("hover", expansion, "|seals:")  # it is answered once every check is done
            start = clocks()
            trial(number)
            found.setdefault(name, []).append([1000 * (now - then) for now, then in zip(clocks(), start, strict=True)])
    return found


def table(rounds):
    yield "| after a keystroke | median wait | slowest | the server's processor time, median |"
    yield "| --- | --- | --- | --- |"
    for name, times in delays(rounds).items():
        waits, work = zip(*times, strict=True)
        yield f"| {name} | {statistics.median(waits):.0f} ms | {max(waits):.0f} ms | {statistics.median(work):.0f} ms |"
