"""Turn a request to stop into an exception, so that `finally` blocks stop the children in order."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


class Stopped(BaseException):
    """Somebody asked the launcher to stop."""


@dataclass
class StopRequest:
    made: bool = False


@contextmanager
def stopping_on_signals() -> Iterator[StopRequest]:
    """Raise Stopped at the first signal only: an impatient second Ctrl-C must not cut the shutdown short."""
    request = StopRequest()

    def on_signal(*_: object) -> None:
        if not request.made:
            request.made = True
            raise Stopped

    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        numbers.append(signal.SIGHUP)
    before = {number: signal.signal(number, on_signal) for number in numbers}
    try:
        yield request
    finally:
        for number, handler in before.items():
            signal.signal(number, signal.SIG_IGN if request.made else handler)
