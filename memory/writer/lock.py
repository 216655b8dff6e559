"""A lock that holds across the coroutines of a process and across processes."""

import asyncio
from pathlib import Path

from filelock import FileLock, Timeout

from memory.errors import StorageError

_POLL_SECONDS = 0.01


class SharedLock:
    """The system releases it when its process dies, so it is never stale."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = FileLock(path, thread_local=False)
        self._in_process = asyncio.Lock()

    async def acquire(self, *, wait: bool = True) -> bool:
        if not wait and self._in_process.locked():
            return False
        await self._in_process.acquire()
        held = False
        try:
            while not (held := self._take_file()) and wait:
                await asyncio.sleep(_POLL_SECONDS)
        finally:
            if not held:
                self._in_process.release()
        return held

    async def is_held(self) -> bool:
        if is_free := await self.acquire(wait=False):
            self.release()
        return not is_free

    def release(self) -> None:
        self._file.release()
        self._in_process.release()

    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, *exception: object) -> None:
        self.release()

    def _take_file(self) -> bool:
        try:
            self._file.acquire(blocking=False)
        except Timeout:
            return False
        except OSError as error:
            raise StorageError.of(self._path, error) from error
        return True
