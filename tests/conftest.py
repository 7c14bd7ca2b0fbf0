import pytest

from bot.store.files import FileStore


@pytest.fixture
async def store(tmp_path):
    files = FileStore(tmp_path)
    yield files
    await files.close()
