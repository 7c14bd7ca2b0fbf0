import threading

import pytest

from rules.cards import art
from rules.cards.card import OUR_CARDS
from rules.cards.picture import picture
from rules.games.registry import GAMES

START = """
@gm /campaign start game:gallifrey
@gm /card flux card:The Fog
@ann /character create name:Mira stats:"Dynamism 5, Stasis 4"
"""
ACQUIRE = """
@ann /card assign role:war card:master
@gm /card assign role:war card:dawn character:Mira
"""
DECK = b"Card,Upright,Reversed,Upright meaning\nThe Key,++,-,**A** way @everyone\nThe Dawn,+,--,\nThe Vortex,,,\n"


async def left(play):
    return int((await play.ok("@bob /card show")).fields["Deck"].split()[0])


async def test_a_pass_yields_each_card_once_across_a_restart_in_any_game(play):
    await play.ok("@gm /campaign start game:fasa")
    seen = []
    for number in range(36):
        if number == 17:
            await play.restart()
        reply = await play.ok("@ann /card draw" if number % 2 else "@bob /card draw")
        assert reply.fields["Deck"] == f"{35 - number} left"
        seen.append(reply.fields["Card"].rpartition(",")[0])
    assert sorted(seen) == sorted(card.name for card in OUR_CARDS)
    reply = await play.ok("@ann /card draw")
    assert "shuffled back" in reply.description
    assert reply.fields["Deck"] == "35 left"


async def test_a_draw_shows_its_picture_and_working(play, monkeypatch):
    threads, paint = [], art.paint
    monkeypatch.setattr(art, "paint", lambda *card: threads.append(threading.current_thread()) or paint(*card))
    await play.ok(START + "@ann /card assign role:fault card:fog")
    picture.cache_clear()
    threads.clear()
    reply = await play.ok("@ann /card draw drawn:vortex way:upright say:Here goes")
    assert (reply.fields["Card"], reply.fields["Effect"]) == ("The Vortex, upright", "-3")
    assert "Base (useless) -1, Flux Card -1, Fault Card -1 = -3" in reply.description
    assert "Cloister's own deck" in reply.footer
    assert list(reply.files.values()) == [picture(OUR_CARDS.find("vortex"), "upright")]
    assert "The Vortex, upright" in reply.message.attachments[0].description
    assert len(threads) == 1
    assert threads[0] is not threading.main_thread()


async def test_undo_puts_a_card_back_even_if_another_channel_has_drawn_since(play):
    await play.ok(START + "@gm #side /campaign link\n@ann #general /card draw drawn:daleks way:upright")
    assert "gamemaster" in await play.refused("@ann /undo")
    await play.ok("@bob #side /card draw drawn:cell way:upright\n@gm #general /undo")
    assert (await play.ok("@ann /card show")).fields["Discards"] == "The Cell"
    await play.refused("@ann /card shuffle")
    await play.ok("@gm /card shuffle")
    assert await left(play) == 36


async def test_a_secret_draw_lies_face_down(play):
    await play.ok(START)
    reply = await play.ok("@ann /card draw drawn:daleks way:upright secret:true")
    assert reply.ephemeral
    assert not reply.more[0].files
    assert (await play.ok("@bob /card show")).fields["Discards"] == "1 face down"
    revealed = await play.press("gm", "Reveal")
    assert revealed.files == reply.files
    assert (await play.ok("@bob /card show")).fields["Discards"] == "The Daleks"
    await play.ok("@gm /undo")
    assert await left(play) == 36


async def test_rights_and_refusals(play):
    assert "no campaign" in await play.refused("@ann /card draw")
    await play.ok(START + "@ann /card assign role:war card:master\n@gm /campaign settings entered:gm")
    for line, cause in {
        "@ann /card assign role:war card:dawn": "Only the gamemaster can replace",
        "@bob /card assign role:fault card:dawn character:Mira": "to play",
        "@bob /card draw character:Mira": "to play",
        "@ann /card assign role:fault card:vortex": "cannot be a Fault Card",
        "@ann /card flux card:dawn": "Only the gamemaster",
        "@gm /card flux card:vortex": "cannot be the Flux Card",
        "@gm /card flux card:Dalex": "The Daleks",
        "@ann /card draw drawn:dawn way:upright": "only the gamemaster can use",
        "@gm /card draw way:upright": "real table",
        "@ann /card use card:master way:upright": "acquired no cards",
        "@gm /card restore": "already",
    }.items():
        assert cause in await play.refused(line)
    assert await left(play) == 36


async def test_a_contest_offers_one_card_to_its_player_or_the_gamemaster(play):
    await play.ok(START)
    contest = await play.ok("@ann /skill name:Dynamism difficulty:5 modifier:surprise")
    await play.restart()
    assert (await play.press("bob", "Draw a Time Card", on=contest)).refused
    drawn = await play.press("ann", "Draw a Time Card", on=contest)
    details = await play.press("ann", "Details", on=contest)
    assert int(drawn.fields["Roll"].split()[0]) == 6 + int(drawn.fields["Effect"])
    assert f"With a Time Card: {drawn.fields['Chance'].split()[0]}" in details.description
    assert "Draw a Time Card" not in drawn.buttons
    assert drawn.files
    assert (await play.press("gm", "Draw a Time Card", on=contest)).refused
    assert await left(play) == 35
    await play.ok("@gm /undo")
    assert await left(play) == 36
    assert not (await play.press("gm", "Draw a Time Card", on=contest)).refused
    assert "one Time Card" in await play.refused("@ann /save name:Stasis difficulty:3 card:true modifier:card +2")
    await play.refused("@ann /save name:Stasis card:true")
    assert await left(play) == 35


async def test_an_answer_to_a_call_takes_a_card_and_keeps_its_difficulty_hidden(play):
    answer = await play.ok(START + "@gm /call name:Dynamism difficulty:77 hide:true\n@ann press Roll")
    drawn = await play.press("ann", "Draw a Time Card", on=answer)
    assert int(drawn.fields["Roll"].split()[0]) == 5 + int(drawn.fields["Effect"])
    assert drawn.fields["Target"] == drawn.fields["Chance"] == "hidden"
    assert "77" not in drawn.text
    assert "Roll again" not in [*answer.buttons, *drawn.buttons]


async def test_an_acquired_card_can_take_the_place_of_a_contests_draw(play):
    add = "Add it to the last contest"
    contest = await play.ok(START + ACQUIRE + "@ann /skill name:Dynamism difficulty:7 modifier:surprise")
    taken_back = await play.ok("@ann /card use card:master way:upright")
    used = await play.ok("@gm /undo\n@ann /card use card:master way:reversed")
    assert (await play.press("ann", add, on=taken_back)).refused
    assert (await play.press("bob", add, on=used)).refused
    again = await play.press("ann", add, on=used)
    assert (again.fields["Roll"], again.fields["Result"]) == ("8 (a score: no dice)", "success")
    assert (await play.press("ann", add, on=used)).refused
    assert (await play.press("ann", "Draw a Time Card", on=contest)).refused
    assert await left(play) == 36
    assert add not in (await play.ok("@gm /campaign adventure\n@ann /card use card:master way:reversed")).buttons


async def test_a_contest_with_a_card_needs_no_campaign(play):
    reply = await play.ok("@ann /skill name:Memory game:gallifrey score:4 difficulty:4 card:true")
    assert reply.fields["Result"] == ("success" if int(reply.fields["Effect"]) > 0 else "failure")
    assert reply.fields["Chance"] == "50.0%"


async def test_an_acquired_card_or_an_insight_once_an_adventure(play):
    await play.ok(START + ACQUIRE)
    assert await play.suggest("@ann /card use card:") == ["The Master"]
    used = await play.ok("@ann /card use card:master way:reversed")
    assert used.fields == {"Card": "The Master, reversed", "Effect": "+2", "Deck": "36 left"}
    assert (await play.ok("@ann /skill name:dyn difficulty:6 modifier:Time Card +2")).fields["Result"] == "success"
    assert "already played" in await play.refused("@ann /card insight question:Why?")

    await play.ok("@gm /campaign adventure")
    asked = await play.ok("@ann /card insight card:master question:Who set the trap?")
    assert asked.pings == ["@gm"]
    assert "trap" in asked.description.split("Upright")[1]
    assert "conspiracy" in asked.description
    assert "already asked" in await play.refused("@ann /card use card:master way:upright")
    await play.restart()
    for label in ("Answer", "Decline"):
        assert (await play.press("ann", label, on=asked)).refused
    assert (await play.press("gm", "Decline", on=asked)).fields["Omega Points"] == "1"
    for label in ("Answer", "Decline"):
        assert (await play.press("gm", label, on=asked)).refused
    assert (await play.ok("@ann /stat name:Omega")).fields["Value"] == "1"

    await play.ok("@gm /undo")
    await play.press("gm", "Answer", on=asked)
    answer = await play.submit("gm", answer="The Castellan did.")
    assert "The Castellan did." in answer.description
    assert answer.pings == ["@ann"]
    assert (await play.ok("@ann /stat name:Omega")).fields["Value"] == "0"


async def test_an_adventure_reshuffles_and_sets_the_scene(play):
    await play.ok(START + "@gm /card flux card:cybermen world:Telos\n@ann /card draw")
    reply = await play.ok("@gm /campaign adventure world:skaro threat:deadly")
    assert reply.fields == {"World": "Skaro", "Flux Card": "The Daleks", "Threat": "deadly: fights wound or kill"}
    assert await left(play) == 36
    assert (await play.ok("@gm /campaign adventure world:Telos")).fields["Flux Card"] == "The Cybermen"
    assert (await play.ok("@gm /campaign adventure flux:dawn threat:none")).fields == {"Flux Card": "The Dawn"}
    await play.ok("@gm /card forget world:Telos")
    assert (await play.ok("@gm /campaign adventure world:Telos")).fields["World"] == "Telos, a Flux World"


async def test_a_deck_of_ones_own(play):
    await play.ok(START + ACQUIRE + "@ann /card draw")
    ours = next(iter((await play.ok("@gm /card export")).files.values()))
    assert "Row 3" in await play.refused("@gm /card import", file=("deck.csv", DECK.replace(b"--", b"---")))
    await play.refused("@ann /card import", file=("deck.csv", DECK))
    assert await left(play) == 35

    reply = await play.ok("@gm /card import", file=("deck.csv", DECK))
    assert "Mira: The Master" in reply.description
    assert reply.fields["Deck"] == "3 left"
    assert reply.fields["Flux Card"] in ("The Key", "The Dawn")
    assert await play.suggest("@gm /gallifrey regenerate war:") == ["The Key", "The Dawn"]
    await play.ok("@gm /card flux card:dawn")
    drawn = await play.ok("@ann /card draw drawn:key way:upright")
    assert (drawn.fields["Effect"], drawn.footer, drawn.pings) == ("+2", "The gamemaster's deck", [])
    assert "**A** way" in (await play.ok("@bob /card show card:key")).fields["Upright"]
    assert "The Master" in (await play.ok("@ann /sheet")).fields["Acquired cards (1)"]
    assert "cannot play" in await play.refused("@ann /card use card:master way:upright")

    assert (await play.ok("@gm /card import", file=("deck.csv", ours))).fields["Deck"] == "36 left"
    await play.ok("@gm /card restore\n@ann /card use card:master way:upright")


@pytest.mark.parametrize("game", GAMES)
async def test_cards_and_omega_points_travel_with_a_character_of_any_game(play, game):
    await play.ok(f"""
        @gm /campaign start game:{game}
        @ann /character create name:Mira stats:"{GAMES[game].starter.stats}"
        {ACQUIRE}
        @ann /card insight
        @gm press Decline
    """)
    before = (await play.ok("@ann /sheet")).fields
    file = next(iter((await play.ok("@ann /character export")).files.items()))
    await play.ok(f"@gm #side /campaign start game:{game}")
    await play.ok("@ann #side /character import", file=file)
    assert (await play.ok("@ann #side /sheet")).fields == before
    assert before["Time Cards"] == "War Card: The Dawn"
    assert (await play.ok("@ann #side /stat name:Omega Points")).fields["Value"].split()[0] == "1"
