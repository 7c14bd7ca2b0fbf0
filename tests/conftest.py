import random

import pytest

pytest.register_assert_rewrite("tests.support")


@pytest.fixture(autouse=True)
def seeded_dice(request, monkeypatch):
    """Dice that a test does not enter fall the same way in every run."""
    from rules.dice import source

    dice = random.Random(request.node.name)
    for method in ("randrange", "choice", "shuffle"):
        monkeypatch.setattr(source._LIVE, method, getattr(dice, method))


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


@pytest.fixture
async def fasa(play):
    """A campaign of gm's, in which ann plays Mira."""
    await play.ok("""
        @gm /campaign start game:fasa name:Keeno
        @ann /character create name:Mira stats:"STR 10, END 12, DEX 16, CHA 13, MNT 15, ITN 11, Stealth 15"
    """)
    return play
