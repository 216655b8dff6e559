from collections.abc import AsyncIterator

import pytest

from tests.mind.model.bench import Bench, wired


@pytest.fixture
async def bench() -> AsyncIterator[Bench]:
    async with wired() as ready:
        yield ready
