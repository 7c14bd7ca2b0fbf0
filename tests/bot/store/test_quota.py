import pytest

from bot.store.folder import path_of
from tests.support.damage import run_sql
from tests.support.gateway import Gateway
from tests.support.processes import launched

TABLE = ("long.csv", "".join(f"{n},Result number {n * 7919}\n" for n in range(1, 5001)).encode())


async def fill(play, share):
    """Set the quota so that the server uses this share of it."""
    used = (await play.bot.store.run(play.home, lambda turn: turn.space())).used
    play.bot.store.quota = int(used / share)


async def test_an_addition_that_would_pass_the_quota_is_refused_whole(fasa):
    await fill(fasa, 0.8)
    assert "Free room" in await fasa.refused("@gm /table import name:Long", file=TABLE)
    await fasa.refused("@gm /table roll name:Long")
    assert "full" not in (await fasa.ok("@bob /character create name:Adric stats:STR 9")).text


async def test_a_full_server_plays_on_but_adds_nothing(fasa):
    await fill(fasa, 1.01)
    assert "no room" in await fasa.refused("@bob /character create name:Adric stats:STR 9")
    assert "Storage is full" in (await fasa.ok("@ann /skill name:Stealth")).text
    await fasa.ok("@gm /damage target:Mira amount:2\n@gm /undo")
    log = (await fasa.ok("@gm /log")).text
    assert "Mira: Stealth" in log
    assert "Storage" not in log


async def test_past_the_reserve_a_server_still_reads_rolls_exports_deletes_and_erases(fasa):
    await fasa.ok("@gm /table import name:Long", file=TABLE)
    await fill(fasa, 3)
    assert "no room" in await fasa.refused("@gm /damage target:Mira amount:2")
    assert "not in the log" in (await fasa.ok("@ann /roll dice:1d6 unheard")).text
    assert "unheard" not in (await fasa.ok("@gm /log")).text
    assert "Result" in (await fasa.ok("@ann /skill name:Luck game:fasa score:15")).fields
    assert (await fasa.ok("@ann /sheet")).title == "Mira"
    assert (await fasa.ok("@gm /campaign export")).files
    assert (await fasa.ok("@ann /privacy\n@ann press Erase\n@ann press Erase for good")).title == "Erased"
    await fasa.ok("@gm /campaign end")


async def test_a_manager_frees_room_and_the_server_can_add_again(fasa):
    await fasa.ok("@gm /table import name:Long", file=TABLE)
    await fill(fasa, 2)
    await fasa.ok("@gm /table delete name:Long\n@gm press Delete")
    await fasa.refused("@bob /character create name:Adric stats:STR 9")
    assert "Storage" not in (await fasa.ok("@gm /privacy")).fields
    await fasa.ok("""@admin /privacy
        @admin press Free room
        @admin press Forget undo history
        @admin press Forget for good
        @bob /character create name:Adric stats:STR 9""")
    assert "Mira is ready" in (await fasa.ok("@gm /log")).text


async def test_a_manager_deletes_an_ended_campaign_and_no_other(fasa):
    await fasa.ok("""@bob #vault /campaign start game:fasa name:Spare
        @bob #vault /character create name:Adric stats:STR 9
        @bob #vault /campaign end
        @admin /privacy
        @admin press Free room
        @admin choose Spare
        @admin press Delete for good""")
    await fasa.refused("@bob #vault /campaign link")
    assert (await fasa.ok("@bob /privacy")).fields["Characters"] == "none"
    assert (await fasa.ok("@bob /privacy")).fields["Journal entries"] == "0"
    assert "Mira is ready" in (await fasa.ok("@gm #general /log")).text


@pytest.mark.parametrize(("age", "kept"), [("a year", True), ("a month", False)])
async def test_a_manager_shortens_the_log(fasa, age, kept):
    run_sql(path_of(fasa.data_dir, fasa.home), "UPDATE entry SET at = at - 40 * 86400")
    await fasa.ok(f"""@ann /skill name:Stealth
        @admin /privacy
        @admin press Free room
        @admin choose Entries older than {age}
        @admin press Delete for good""")
    log = (await fasa.ok("@gm /log")).text
    assert ("Mira is ready" in log, "Mira: Stealth" in log) == (kept, True)


async def test_the_running_bot_takes_its_quota_from_dotenv(tmp_path):
    (tmp_path / ".env").write_text("CLOISTER_QUOTA_MB=7")
    async with Gateway().serving() as gateway, launched(gateway, "run", cwd=tmp_path) as bot:
        await bot.connected()
        assert (await gateway.ask(0, "privacy")).fields["Storage"] == "0.0 of 7 MB"
