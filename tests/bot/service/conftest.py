import pytest

from tests.support.gateway import Gateway
from tests.support.payloads import server


@pytest.fixture
async def gateway():
    async with Gateway([server(0), server(1)]).serving() as serving:
        yield serving
