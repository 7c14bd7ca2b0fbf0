"""What Discord's own client does with menus, forms and mentions, as the practice table has it."""

from rules.games.registry import GAMES

ROWS = "1-4 Locked\n3-6 Ajar " + "and creaking " * 20


async def test_a_menu_takes_the_same_choice_twice_even_after_a_refusal(play):
    stats = GAMES["fasa"].starter.stats
    turn = await play.ok(f"""
        @gm /campaign start game:fasa
        @ann /character create name:Mira stats:"{stats}"
        @gm /encounter start party:true
        @gm /encounter add name:Wall stats:"STR 1, END 900, DEX 1"
        @gm /encounter next
    """)
    for _ in range(2):
        assert (await play.choose("bob", "Wall", on=turn)).refused
    first, second = [await play.choose("ann", "Wall", on=turn) for _ in range(2)]
    assert "Wall" in first.title
    assert len({turn.message.id, first.message.id, second.message.id}) == 3


async def test_a_refused_form_reopens_with_what_was_typed(fasa):
    await fasa("@gm /table add")
    refusal = await fasa.submit("gm", name="Doors", rows=ROWS)
    assert refusal.refused
    assert ROWS in refusal.files["typed.txt"].decode()
    for reopened in (await fasa.press("gm", "Edit and try again"), await fasa("@gm /table add")):
        assert [box["value"] for box in reopened.form.boxes.values()] == ["Doors", ROWS]
    assert (await fasa("@admin /table add")).form.boxes["Rows"].get("value") is None

    await fasa.press("gm", "Edit and try again")
    assert not (await fasa.submit("gm", rows="1-4 Locked\n5-6 Ajar")).refused
    assert "Ajar" in (await fasa.ok("@gm /table roll name:Doors rolled:6")).text
    assert (await fasa("@gm /table add")).form.boxes["Rows"].get("value") is None


async def test_a_form_that_is_refused_after_a_restart_hands_back_its_text(fasa):
    await fasa("@ann /character describe")
    await fasa.submit("ann", notes="Tall", portrait="no link")
    await fasa.press("ann", "Edit and try again")
    await fasa.restart()
    assert (await fasa.submit("ann")).files == {"typed.txt": b"Tall\n\nno link"}
    assert "expired" in (await fasa.press("ann", "Edit and try again")).text


async def test_an_embed_names_a_user_whom_the_bot_has_not_met_since_it_started(fasa):
    await fasa.restart()
    (embed,) = (await fasa.ok("@gm /sheet character:Mira")).embeds
    assert "Played by @ann" in embed.description
