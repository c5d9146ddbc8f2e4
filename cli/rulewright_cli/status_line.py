"""The last line of a terminal, which is drawn over and over, and makes way for whatever else is printed.

It takes only carriage returns and spaces, so it suits any console, and a killed command leaves no mode to be undone.
"""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO


class StatusLine:
    """One thread draws it while another prints."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.clock = time.monotonic
        self.silent_since = 0.0  # when the user last had a sign of life, other than this line
        self._columns = 0

    def draw(self, text: str, columns: int) -> None:
        """The cursor is left at the start, so that what the terminal itself echoes, such as ^C, is wiped too."""
        with self.lock:
            padding, self._columns = " " * (self._columns - columns), columns
            sys.stderr.write(f"\r{text}{padding}\r")
            sys.stderr.flush()

    def erase(self) -> None:
        with self.lock:
            if self._columns:
                self.draw("", 0)

    @contextmanager
    def making_way(self, stream: TextIO) -> Iterator[None]:
        with self.lock:
            self.erase()
            yield
            # Results that are being read show progress enough, and may be in a pager that has taken the screen.
            if stream is sys.stdout and not stream.seekable():
                self.silent_since = self.clock()


STATUS_LINE = StatusLine()
