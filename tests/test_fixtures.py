"""What each release stored and exported still opens. `scripts/keep_fixtures.py` adds a release."""

import shutil
from pathlib import Path

import pytest

from bot.store.folder import path_of
from rules.referee.core.ledger import KINDS
from rules.referee.core.store import Search
from rules.referee.journal.entries import Note

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("fixtures/*/store.sqlite3"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


async def stealth(play):
    return (await play.ok("@ann /stat name:Stealth")).fields["Value"].split()[0]


async def test_the_store_opens_and_play_goes_on(play, release):
    path = path_of(play.data_dir, play.home)
    path.parent.mkdir(parents=True)
    shutil.copy(release / "store.sqlite3", path)

    def read_everything(turn):
        entries = turn.entries(Search(limit=10**6))
        for address, record in turn.records().items():
            KINDS[address.kind].model_validate_json(record.body)
        return [Note.of(entry).report.title for entry in entries]

    assert "Mira: Stealth" in await play.bot.store.run(play.home, read_everything)
    for game in ("timelord", "timemaster", "aftermath", "gallifrey", "fasa"):
        await play(f"#{game}")
        assert (await play.ok("@ann /sheet")).title == "Mira"
        assert (await play.ok("@gm /encounter show")).fields["Round"].startswith("1")

    assert await stealth(play) == "21"
    await play.ok("@gm /undo")
    assert await stealth(play) == "15"
    assert (await play.ok("@gm /table roll name:Corridor rolled:6")).fields["Result"] == "A locked door"
    assert (await play.ok("@gm /card draw")).fields["Deck"].startswith("34")
    assert "Porter" in (await play.ok("@gm /npc list")).text
    await play.ok("@gm /encounter next")


async def test_the_campaign_imports(play, release):
    assert "The Cloister Bell" in (await play.ok(f"@gm /campaign import file:{release}/campaign.json")).title
    assert await stealth(play) == "21"
    assert "Dalek" in (await play.ok("@gm /encounter show")).text
    assert "Mira: Stealth" in (await play.ok("@gm /log character:Mira")).text


async def test_the_character_imports(play, release):
    await play.ok(f"@ann /character import file:{release}/character.json")
    assert await stealth(play) == "21"
    assert "Revolver" in (await play.ok("@ann /sheet")).text
