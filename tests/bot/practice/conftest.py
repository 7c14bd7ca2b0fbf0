import pytest

from tests.support.play import playing
from tests.support.toy import Toy


@pytest.fixture
async def toy(tmp_path):
    async with playing(tmp_path / "data", make_bot=Toy) as table:
        yield table
