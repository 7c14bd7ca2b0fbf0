"""One attack among several is refused, and the rest go on as if it had not been tried."""

from tests.support.mapped import arm, mapped


async def test_its_target_is_still_on_the_map_for_the_next_attacker(play):
    await mapped(play, "timemaster", Mira="A1 s", Brute="A9 n", Gunman="A7 n")
    await arm(play, "Gunman", "Revolver")
    volley = await play.ok('@gm /attack character:"Brute, Gunman" target:Mira')
    assert "Range 30 ft (on the map)" in volley.text
