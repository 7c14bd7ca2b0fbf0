import shutil
from pathlib import Path

import pytest

from bot.errors import SetupError
from bot.settings import Settings
from bot.shards import Shards
from rules.referee.core.store import StoreKey
from tests.support.processes import ROOT

CLEAN = "DISCORD_TOKEN=a.b.c\nCLOISTER_DATA=Zoë's games\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        '# mine\n\nexport discord_token = "Bot a.b.c"  # new\nOTHER=1\n CLOISTER_DATA=“Zoë\'s games” '.encode(),
        f"DISCORD_TOKEN=\n{CLEAN}".replace("a.b.c", "<a.b.c>").encode(),
    ],
)
def test_dotenv_as_people_save_it(workplace, saved):
    (workplace / ".env").write_bytes(saved)
    assert Settings.load({}) == Settings("a.b.c", Path("Zoë's games"), Shards())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nsecret.token.here", "Line 2 of .env is not NAME=value"),
        ("DISCORD_TOKEN: secret", "Line 1 of .env is not NAME=value"),
        ("DISCORD_TOKEN=secret\nDISCORD_TOKEN=other", "second time"),
        ("CLOISTER_DATE=secret", "Did you mean CLOISTER_DATA"),
        ('CLOISTER_DATA="C:\\new"', "backslashes"),
        ("CLOISTER_DATA=.env", "is a file"),
        ("DISCORD_TOKEN=secret token", "space"),
        ("CLOISTER_SHARDS=0", "count"),
    ],
)
def test_a_slip_is_named_without_repeating_the_token(workplace, text, cause):
    (workplace / ".env").write_text(text)
    with pytest.raises(SetupError, match=cause) as raised:
        Settings.load({}).checked_token()
    assert "secret" not in str(raised.value)


def test_options_beat_the_environment_which_beats_dotenv(workplace, monkeypatch):
    (workplace / ".env").write_text("DISCORD_TOKEN=secret\nCLOISTER_DATA=file\nCLOISTER_SHARD_COUNT=2")
    monkeypatch.setenv("CLOISTER_DATA", "environment")
    monkeypatch.setenv("CLOISTER_SHARD_COUNT", "3")
    settings = Settings.load({"CLOISTER_SHARD_COUNT": "4", "CLOISTER_DATA": None})
    assert settings == Settings("secret", Path("environment"), Shards(4, (0, 1, 2, 3)))
    assert "secret" not in repr(settings)


def test_the_example_holds_the_defaults(workplace):
    shutil.copy(ROOT / ".env.example", ".env")
    assert Settings.load({}) == Settings("", Path("data"), Shards())


def test_no_token_is_one_line_that_spots_a_misnamed_file(cloister, workplace):
    (workplace / ".env.txt").write_text(CLEAN)
    status, output = cloister("run")
    assert (status, output.count("\n")) == (2, 1)
    assert "DISCORD_TOKEN is not set: .env.txt must be renamed .env" in output
    assert not (workplace / "data").exists()


def test_shards_follow_discords_formula():
    shards = Shards.parse("8", "0-2, 6")
    assert shards == Shards(8, (0, 1, 2, 6))
    assert [shards.owner(StoreKey(folder, (14 << 22) + 99)) for folder in ("guilds", "dms")] == [6, 0]


@pytest.mark.parametrize(("count", "ids"), [("0", ""), ("two", ""), ("4", "4"), ("4", "3-1"), ("4", "1,"), ("4", "-1")])
def test_impossible_shards(count, ids):
    with pytest.raises(SetupError, match="Give"):
        Shards.parse(count, ids)


@pytest.mark.parametrize(("text", "quota"), [("", 250_000_000), ("40", 40_000_000), ("40 MB", 40_000_000), ("0", 0)])
def test_the_quota_is_in_megabytes(workplace, text, quota):
    (workplace / ".env").write_text(f"CLOISTER_QUOTA_MB={text}")
    assert Settings.load({}).quota == quota


@pytest.mark.parametrize("text", ["-1", "1 GB", "1,5", "lots"])
def test_an_unclear_quota_is_refused(workplace, text):
    with pytest.raises(SetupError, match="whole number of megabytes"):
        Settings.load({"CLOISTER_QUOTA_MB": text})
