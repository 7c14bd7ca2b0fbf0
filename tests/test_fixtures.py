"""What each release stored and exported still opens. `scripts/keep_fixtures.py` adds a release."""

import io
import shutil
from pathlib import Path

import pytest
from PIL import Image

from bot.store.folder import path_of
from rules.referee.core.ledger import KINDS
from rules.referee.core.store import Search
from rules.referee.journal.entries import Note

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("fixtures/*/store.sqlite3"))

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
with_maps_and_notes = pytest.mark.parametrize(
    "release", [folder for folder in RELEASES if folder.name != "0.1.0"], ids=lambda folder: folder.name
)


def install(play, release):
    path = path_of(play.data_dir, play.home)
    path.parent.mkdir(parents=True)
    shutil.copy(release / "store.sqlite3", path)


async def stealth(play):
    return (await play.ok("@ann /stat name:Stealth")).fields["Value"].split()[0]


@every_release
async def test_the_store_opens_and_play_goes_on(play, release):
    install(play, release)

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


@every_release
async def test_the_campaign_imports(play, release):
    assert "The Cloister Bell" in (await play.ok(f"@gm /campaign import file:{release}/campaign.json")).title
    assert await stealth(play) == "21"
    assert "Dalek" in (await play.ok("@gm /encounter show")).text
    assert "Mira: Stealth" in (await play.ok("@gm /log character:Mira")).text


@every_release
async def test_the_character_imports(play, release):
    await play.ok(f"@ann /character import file:{release}/character.json")
    assert await stealth(play) == "21"
    assert "Revolver" in (await play.ok("@ann /sheet")).text


def is_tan(file):
    """Whether much of a picture is the colour of the one that was uploaded."""
    image = Image.open(io.BytesIO(file)).convert("RGB")
    colours = image.getcolors(image.width * image.height)
    tan = sum(count for count, (red, green, blue) in colours if red - 10 > green > blue + 20 > 120)
    return tan > image.width * image.height / 10


async def holds_the_rest_of_the_evening(play):
    await play.ok("@gm /encounter next")  # on her own turn, her reach would tint the map
    for line in ("@ann /sheet", "@ann /note show name:Summons", "@ann /map show"):
        (picture,) = (await play.ok(line)).files.values()
        assert is_tan(picture), line
    for line, public, secret in (
        ("/map show", "B2", "J4"),
        ("/note list", "Summons", "Traitor"),
        ("/item list", "Water", "Doom"),
    ):
        seen = (await play.ok(f"@ann {line}")).text
        assert public in seen
        assert secret not in seen
        assert secret in (await play.ok(f"@gm {line}")).text
    assert "Vault" in (await play.ok("@gm /map list")).text
    assert "Who let you in?" in (await play.ok("@ann /recap")).text
    assert "weary policeman" in (await play.ok("@ann /sheet character:Spandrell")).text
    assert "fog" in (await play.ok("@ann /skill name:Stealth modifier:fog")).footer
    await play.refused("@ann /item take item:rations from:stash count:5")
    await play.ok("@ann /item take item:rations from:stash count:4")


@with_maps_and_notes
async def test_the_store_keeps_maps_notes_items_and_what_was_undone(play, release):
    install(play, release)
    await play("#fasa")
    assert "Water is 4" in (await play.ok("@gm /redo")).text
    await holds_the_rest_of_the_evening(play)


@with_maps_and_notes
async def test_the_campaign_brings_its_maps_notes_and_items(play, release):
    await play.ok(f"@gm /campaign import file:{release}/campaign.json")
    await holds_the_rest_of_the_evening(play)


@with_maps_and_notes
async def test_the_character_brings_its_portrait(play, release):
    await play.ok(f"@ann /character import file:{release}/character.json")
    (portrait,) = (await play.ok("@ann /sheet")).files.values()
    assert is_tan(portrait)
