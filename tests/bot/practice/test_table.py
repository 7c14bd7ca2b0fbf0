import pytest

from bot.practice.lines import TableError


async def test_options_of_every_type(toy):
    reply = await toy("@ann /toy echo text:good day count:−3 loud:yes way:REV who:@cat where:#vault")
    assert reply.description == "good day -3 True 'reversed' '@cat' '#vault'"
    assert (reply.title, reply.fields, reply.ephemeral) == ("Toy", {"Who": "@ann"}, False)
    assert (await toy("/toy echo again")).text == "Toy\nagain\nWho: @ann"


async def test_what_discord_would_not_send_is_explained(toy):
    slips = {
        "/tot": "Did you mean /toy",
        "/toy": "Choose /toy echo",
        "/": "Type a command",
        "/toy echo": "requires option 'text'",
        "/toy echo text:": "has no value",
        "/toy echo x count:many": "whole number",
        "/toy echo x loud:very": "true or false",
        "/toy echo x way:sideways": "upright and reversed",
        "/toy mirror file:/no/such.csv": "Cannot read /no/such.csv",
        "hello": "not an action",
        "press Next": "no button",
        "choose Tea": "no menu",
        "submit x": "no form",
    }
    for line, cause in slips.items():
        with pytest.raises(TableError, match=cause):
            await toy(line)


async def test_channels_threads_dms_and_the_admin(toy):
    async def where(prefix):
        return (await toy(f"{prefix} /toy place")).description

    assert await where("@gm") == "#general top False"
    assert await where("@admin #vault/cellar") == "#vault/cellar #vault True"
    assert await where("@bob #dm") == "#dm of @bob top False"
    assert await where("") == "#general top False"
    assert await toy("#vault") is None
    assert await where("") == "#vault top False"


async def test_files_go_both_ways_and_further_messages_are_kept(toy, tmp_path):
    (tmp_path / "my notes.txt").write_bytes(b"abc")
    reply = await toy(f"/toy mirror file:{tmp_path}/my notes.txt")
    assert reply.files == {"my notes.txt": b"cba"}
    assert [(more.text, more.ephemeral) for more in reply.more] == [("And a word in private", True)]
    assert (await toy("/toy mirror", file=("a.txt", b"xy"))).files == {"a.txt": b"yx"}


@pytest.mark.parametrize("place", ["#general", "#dm"])
async def test_buttons_menus_and_forms_are_worked_by_typing(toy, place):
    panel = await toy(f"@ann {place} /toy panel")
    assert (panel.buttons, panel.choices) == (["Ring bell", "Write"], ["Tea", "Jam", "Oh, cake"])
    assert (await toy("press ring")).description == "Dong"
    assert (await toy("choose tea, Jam")).content == "T+J"
    assert (await toy("choose Oh, cake")).content == "O"
    assert toy.reread(panel).content == "O"
    assert list((await toy("press Write")).form.boxes) == ["Subject", "Body of the note"]
    assert (await toy(r'submit body:"one\ntwo"')).description == "None yet|one\ntwo"
    await toy.press("ann", "Write", on=panel)
    assert (await toy.submit("ann", subject="Hi", Body="there")).description == "Hi|there"


async def test_nobody_presses_what_they_cannot_see(toy):
    await toy("@ann /toy panel private:true")
    await toy("@ann #dm /toy panel")
    with pytest.raises(TableError, match="@bob"):
        await toy("@bob press Ring bell")
    await toy("@ann /toy panel")
    assert (await toy("@bob press Ring bell")).fields["Who"] == "@bob"


async def test_autocomplete(toy):
    assert await toy.suggest("/toy echo count:2 text:good") == ["good day", "good night"]
    assert len(await toy.suggest("@bob #dm /toy echo text:")) == 3


async def test_an_error_in_the_bot_fails_the_test(toy):
    with pytest.raises(ZeroDivisionError):
        await toy("/toy fail")


async def test_people_and_places_keep_their_ids_for_ever(toy):
    assert (toy.home.id, toy.id_of("@ann"), toy.id_of("#general")) == (
        1050642187880446769,
        1022108588753796313,
        1021473410320574965,
    )
