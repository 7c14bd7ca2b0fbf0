"""Making a map, standing people on it, and keeping it."""

import pytest

from rules.games.registry import GAMES
from rules.maps import lettering
from rules.maps.cells import cell_named
from tests.support.fights import trackers
from tests.support.maps import STATS, line, picture_of, tracker_picture, two_rooms, vtt


def positions(reply):
    """Each name's cell."""
    return dict(entry.partition(" ")[2].split(": ") for entry in reply.fields["Positions"].splitlines())


@pytest.mark.parametrize("game", GAMES)
async def test_a_first_fight_opens_on_a_map_with_the_sides_apart(play, game):
    await play.ok(f"@gm /campaign start game:{game}")
    opening = await play.press("gm", "Try a fight")
    rules, party = GAMES[game].maps, {each.name for each in GAMES[game].starter.party}
    cells = {name: cell_named(cell) for name, cell in positions(opening).items()}
    gaps = [rules.grid.distance(cells[one], cells[other]) for one in party for other in cells.keys() - party]
    assert abs(min(gaps) - rules.apart) <= 1
    assert picture_of(opening) == tracker_picture(play)
    assert opening.message.attachments[0].description.startswith("A map of")


async def test_drawing_changes_the_tracker_and_can_be_undone(play):
    await two_rooms(play)
    seen = [tracker_picture(play)]
    for what in ("wall at:B2", "cover at:d2-d3", "water at:G2:H3,J4", '"label Hall" at:H4', "floor at:F2"):
        await play.ok(f"@gm /map draw what:{what}")
        assert tracker_picture(play) not in seen, what
        seen.append(tracker_picture(play))
    await play.ok("@gm /undo")
    assert tracker_picture(play) == seen[-2]
    await play.ok("@gm /map draw what:room at:C3:E5")
    assert positions(trackers(play)[0])["Mira"] != "C3"


@pytest.mark.parametrize(("cells", "beyond"), [("C1:D1", "D1"), ("C2, D2", "D2")], ids=["wall", "door"])
async def test_floor_on_both_sides_rubs_out_what_a_file_put_between(play, cells, beyond):
    await two_rooms(play)
    await play.ok("@gm /map import", file=("crypt.uvtt", vtt()))
    await play.ok("@gm /encounter place name:Mira at:C1")
    assert "both sides" in (await play.ok("@gm /map draw what:floor at:A1:C4")).description
    assert "no way" in await play.refused(f"@ann /move to:{beyond}")
    await play.ok(f"@gm /map draw what:floor at:{cells}\n@ann /move to:{beyond}")
    await play.ok("@gm /encounter place name:Mira at:C4")
    assert (await play.ok("@ann /move to:D4")).fields["Cost"] != "1 AP"  # the rest of the wall stands
    await play.ok("@gm /undo\n" * 4)
    assert "no way" in await play.refused(f"@ann /move to:{beyond}")


async def test_other_alphabets_are_drawn_where_a_font_has_them(play):
    if lettering.writable("Ж") != "Ж":
        pytest.skip("this machine has none of the usual fonts")
    await two_rooms(play)
    await play.ok("@ann /character rename name:Мира")
    assert trackers(play)[0].fields["Positions"].startswith("Ми Мира")
    pictures = set()
    for label in ("Зал", "Дом", "Ναός"):
        await play.ok(f"@gm /map draw what:label at:H3 text:{label}")
        pictures.add(tracker_picture(play))
    assert len(pictures) == 3


async def test_what_no_font_can_write_is_given_in_words(play):
    runes = "\U00013000\U00013001"
    await two_rooms(play)
    await play.ok(f"@ann /character rename name:{runes}")
    assert "No font" in (await play.ok(f"@gm /map draw what:label at:H3 text:{runes}")).description
    shown = await play.ok("@ann /map show")
    assert (shown.description[0], shown.fields["Places"]) == ("1", f"{runes}: H3")
    await play.ok("@gm /map fog")
    assert "Places" not in (await play.ok("@ann /map show")).fields


async def test_refusals(play):
    await play.ok("@gm /campaign start game:timemaster")
    for typed, cause in {
        "@ann /map show": "no map",
        "@ann /map new": "Only the gamemaster",
        "@gm /map new size:101x4": "1 to 100",
        "@gm /map new scale:7ft": "5 ft",
        "@gm /map load name:Nowhere": "no map called",
    }.items():
        assert cause in await play.refused(typed)
    assert "20 × 14 hexes of 10 yd" in (await play.ok('@gm /map new size:20x14 scale:"10 yards"')).footer
    for typed, cause in {
        "@ann /map draw what:wall at:A1": "Only the gamemaster",
        "@ann /map fog": "Only the gamemaster",
        "@ann /map list": "Only the gamemaster",
        "@gm /map draw what:lava at:A1": "swamp",
        "@gm /map draw what:wall at:A1:U2": "A1 to T14",
        "@gm /map draw what:label at:A1": "text:",
        "@gm /map door at:A1": "no door",
        "@gm /map delete name:Quarry": "comes with Cloister",
    }.items():
        assert cause in await play.refused(typed)
    assert "not a map" in await play.refused("@gm /map import", file=("notes.pdf", b"%PDF-1.4"))
    assert await play.suggest("@gm /map draw what:hea") == ["heavy woods"]


async def test_latecomers_join_their_side_and_a_group_is_placed_together(play):
    await two_rooms(play)
    await play.ok(f"""
        @gm /encounter add name:Guard stats:"{STATS}" count:2
        @gm /encounter place name:Guard at:J3 facing:north-west
        @gm /encounter add name:Captain stats:"{STATS}"
        @bob /character create name:Ash stats:"{STATS}"
        @bob /encounter join
    """)
    stood = positions(trackers(play)[0])
    assert len(set(stood.values())) == 5
    assert {name for name, cell in stood.items() if cell > "F"} == {"Guard 1", "Guard 2", "Captain"}
    assert "Guard 1: J3, facing nw" in (await play.ok("@ann /map show")).text
    assert "is a wall" in await play.refused("@gm /encounter place name:Mira at:A1")
    assert await play.refused("@bob /encounter place name:Mira at:B2")


async def test_a_map_is_saved_loaded_and_put_away_with_its_encounter(play):
    await two_rooms(play)
    first = tracker_picture(play)
    await play.ok("@gm /map save name:Cells\n@gm /map plan")
    await play.submit("gm", {"One character for each cell": "...\n.#."})
    assert "3 × 2" in trackers(play)[0].footer
    await play.ok("@gm /map load name:cell")
    assert tracker_picture(play) == first
    assert await play.suggest("@ann /map load name:") == []
    await play.ok("@gm /map close")
    assert not trackers(play)[0].files
    assert "no map" in await play.refused("@gm /encounter place name:Mira at:B2")
    await play.ok("@gm /undo\n@gm /encounter end\n@gm /map delete name:Cells")
    assert "no map" in await play.refused("@gm /map show")
    assert (await play.ok("@gm /map list")).description == "Last map"


async def test_a_campaign_full_of_saved_maps_still_keeps_its_last_and_travels(play):
    await two_rooms(play)
    await play.ok("\n".join(f"@gm /map save name:Map {number}" for number in range(50)))
    assert "50 saved maps" in await play.refused("@gm /map save name:One more")
    await play.ok("@gm /encounter end")
    (file,) = (await play.ok("@gm /campaign export")).files.items()
    await play.ok("@gm #elsewhere /campaign import", file=file)
    assert len((await play.ok("@gm #elsewhere /map list")).description.splitlines()) == 51


async def test_the_largest_map_travels_with_its_picture_tokens_and_fog(play):
    await two_rooms(play)
    walls = [line(13, 20, 13, 24), *[line(15.25, 23.25, 15.75, 23.75)] * 19_999]
    await play.ok("@gm /map import fog:true", file=("crypt.uvtt", vtt(line_of_sight=walls)))
    before = await play.ok("@ann /map show")
    (file,) = (await play.ok("@gm /campaign export")).files.items()
    await play.ok("@gm #elsewhere /campaign import", file=file)
    assert picture_of(await play.ok("@ann #elsewhere /map show")) == picture_of(before)


async def test_a_large_map_is_cropped_and_can_be_seen_whole(play):
    await two_rooms(play)
    await play.ok("@gm /map new size:60x40")
    assert "showing" in (await play.ok("@ann /map show")).footer
    assert "showing" not in (await play.press("ann", "Whole map")).footer
    assert "showing A1 to" in (await play.ok("@ann /map show at:B2")).footer


async def test_where_files_are_refused_the_positions_are_listed(play):
    await two_rooms(play)
    play.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    await play.ok("@gm /encounter place name:Mira at:B2")
    (tracker,) = trackers(play)
    assert (tracker.files, positions(tracker)) == ({}, {"Mira": "B2"})
    play.env.inject_error("POST", "/interactions/*", status=403, code=50013)
    shown = await play.ok("@ann /map show")
    assert not shown.files
    assert "Mira: B2" in shown.text
