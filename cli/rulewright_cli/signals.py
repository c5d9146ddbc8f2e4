"""Lets every polite request to stop end a command as Ctrl-C does."""

import signal
import time
from types import FrameType

_REQUESTS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # each system has only some
_ECHO_SECONDS = 5


def stop_as_on_ctrl_c() -> None:
    deaf_until = 0.0

    def stop(_: int, frame: FrameType | None) -> None:
        nonlocal deaf_until
        # One request often comes twice, to the process and to its group. The second would cut the results short.
        if time.monotonic() < deaf_until:
            return
        deaf_until = time.monotonic() + _ECHO_SECONDS
        on_ctrl_c = signal.getsignal(signal.SIGINT)
        if not callable(on_ctrl_c):  # a script's background job ignores Ctrl-C
            raise KeyboardInterrupt
        on_ctrl_c(signal.SIGINT, frame)

    for name in _REQUESTS:
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is signal.SIG_DFL:  # what `nohup` ignores stays ignored
            signal.signal(number, stop)
