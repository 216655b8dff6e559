"""Keeping a process that runs for months small."""

import ctypes
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

_MOST_ARENAS = -8  # M_ARENA_MAX in malloc.h


def share_one_heap() -> None:
    """glibc gives each thread a heap of its own, and what one has freed is no use to the next."""
    if library := _glibc():
        library.mallopt(_MOST_ARENAS, 1)


async def give_back_memory() -> None:
    """glibc keeps what a pass or a first search has freed, unless it is asked."""
    if library := _glibc():
        library.malloc_trim(0)


@contextmanager
def without(*modules: str) -> Iterator[None]:
    """A library that is imported inside finds these optional companions missing."""
    hidden = [name for name in modules if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
