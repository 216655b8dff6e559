"""Processor time, which a busy machine hardly changes."""

import signal
import time
from collections.abc import Callable
from contextlib import suppress


class _OutOfTime(BaseException):
    """Not an Exception, so that nothing on its way takes it for a fault in the text."""


def seconds_for(read: Callable[[str], object], text: str, patience: float) -> float:
    """It gives up after `patience` seconds."""
    signal.signal(signal.SIGPROF, _give_up)
    started = time.process_time()
    with suppress(_OutOfTime):
        signal.setitimer(signal.ITIMER_PROF, patience)
        try:
            read(text)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    return time.process_time() - started


def _give_up(*_: object) -> None:
    raise _OutOfTime
