import pytest

pytest.register_assert_rewrite("tests.support")


@pytest.fixture
async def store(tmp_path):
    from bot.store.files import FileStore

    files = FileStore(tmp_path)
    yield files
    await files.close()


@pytest.fixture
async def play(tmp_path):
    """A fresh practice table. See `tests.support.play.Play`."""
    from tests.support.play import playing

    async with playing(tmp_path / "data") as table:
        yield table
