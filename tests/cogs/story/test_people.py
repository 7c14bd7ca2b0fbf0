import io

from PIL import Image

NPC = '@gm /character create name:"Cardinal Borusa" npc:true stats:"STR 9, END 9, DEX 9"'


async def test_an_uploaded_portrait_goes_with_speech_and_rolls(fasa, photo):
    await fasa.ok("@ann /character describe", picture=photo())
    await fasa.ok("@ann /character describe\n@ann submit Notes:Brave")
    await fasa.restart()
    for line in ("/say text:Hello", "/skill name:Stealth", "/roll dice:1d6", "/sheet"):
        reply = await fasa.ok(f"@ann {line}")
        assert reply.embeds[0].thumbnail.url, line
        assert max(Image.open(io.BytesIO(reply.files["portrait.jpg"])).size) == 256
    await fasa.ok("@ann /character describe portrait:https://pictures.example/mira.png")
    said = await fasa.ok("@ann /say text:Hello")
    assert (said.title, said.description, said.ephemeral) == ("Mira", "“Hello”", False)
    assert said.embeds[0].thumbnail.url == "https://pictures.example/mira.png"
    assert "not a PNG" in await fasa.refused("@ann /character describe", picture=("a.png", b"no picture"))


async def test_an_npc_who_has_spoken_is_named_by_any_word(fasa):
    await fasa.ok(NPC)
    assert (await fasa.ok("@gm /say text:Night falls")).title == "Narrator"
    assert await fasa.suggest("@ann /skill name:STR against:bor") == []
    await fasa.refused("@ann /skill name:STR against:borusa")
    await fasa.ok("@gm /say text:Sit down character:cardinal")
    assert await fasa.suggest("@ann /skill name:STR against:bor") == ["Cardinal Borusa"]
    await fasa.ok("@ann /skill name:STR against:borusa")
    assert "to play" in await fasa.refused("@ann /say text:I yield character:borusa")
    await fasa.ok("@gm /undo\n@gm /undo")
    await fasa.refused("@ann /skill name:STR against:borusa")


async def test_players_get_an_npcs_description_and_never_its_notes(fasa):
    await fasa.ok(f"{NPC}\n@gm /character describe notes:A traitor description:A stern old tutor")
    assert "A traitor" in (await fasa.ok("@gm /sheet")).text
    shared = await fasa.ok("@gm /sheet share:true")
    assert "stern old tutor" in shared.text
    assert "traitor" not in shared.text
    assert (await fasa.ok("@ann /sheet character:borusa")).text == "Cardinal Borusa\nA stern old tutor"
    await fasa.refused("@ann /stat name:STR character:borusa")


async def test_someone_hidden_speaks_with_no_name_or_face(fasa, photo):
    await fasa.ok(NPC)
    await fasa.ok("@gm /character describe", picture=photo())
    await fasa.ok("@gm /encounter start\n@gm /encounter add name:Cardinal Borusa hidden:true")
    said = await fasa.ok("@gm /say text:I see you character:borusa")
    assert (said.title, said.ephemeral, said.files) == ("Someone unseen", False, {})
    await fasa.refused("@gm /npc introduce name:borusa")
    for line in ("/recap", "/log"):
        assert "Someone unseen: “I see you”" in (text := (await fasa.ok(f"@ann {line}")).text)
        assert "Borusa" not in text
