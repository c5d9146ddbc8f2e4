"""The processes in which bots think."""

import os
import sys
import time

import pytest

from rulewright_cli.web.thinking import _NiceContext


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
def test_a_process_gives_way_to_the_server_before_it_has_imported_anything():
    process = _NiceContext().Process(target=time.sleep, args=[60])
    process.start()
    try:
        assert os.getpriority(os.PRIO_PROCESS, process.pid) >= min(os.getpriority(os.PRIO_PROCESS, 0) + 10, 19)
    finally:
        process.terminate()
        process.join()
