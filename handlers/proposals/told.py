"""Which proposals the owner has heard of, so that none is brought up unasked a second time."""

from collections.abc import Iterable

from memory.proposals.proposal import Proposal
from memory.state.marks import Marks

_MARK = "proposals-told"
_REMEMBERED = 2_000


class Told:
    def __init__(self, marks: Marks) -> None:
        self._marks = marks

    async def keys(self) -> set[str]:
        return set(await self._oldest_first())

    async def add(self, proposals: Iterable[Proposal]) -> None:
        keys = dict.fromkeys([*await self._oldest_first(), *(one.key for one in proposals)])
        await self._marks.update(_MARK, " ".join(list(keys)[-_REMEMBERED:]) or None)

    async def _oldest_first(self) -> list[str]:
        return (await self._marks.get(_MARK) or "").split()
