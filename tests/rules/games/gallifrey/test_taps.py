"""Three rounds of climactic combat with buttons and menus alone."""

import pytest

from tests.support.taps import Taps

SET_UP = """
@gm /campaign start game:gallifrey
@ann /character create name:Mira stats:"Dynamism 5, Stasis 7, Memory 6"
@ann /character equip item:sword
@gm /encounter start pace:{pace}
@ann /encounter join
@gm /encounter add name:Brute stats:"Dynamism 8, Stasis 4" weapon:sword
@gm /gallifrey fight depth:climactic
"""


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_three_rounds(play, pace):
    """Both strike in each exchange: 8 against 7 is one injury, as is 5 against 4. Memory 6 makes it two."""
    await play.ok(SET_UP.format(pace=pace))
    taps = Taps(play)
    await taps.begin()
    rounds = [("Mira", ["Brute"]), (None, ["Attack with Memory"]), ("Mira", [])]
    for target, labels in rounds:
        if target:
            await taps("gm", target)
        if pace == "live" and labels:
            await taps("gm", "Next")
        for label in labels:
            await taps("ann", label)
        await taps("gm", "Next" if pace == "live" else "Resolve")
    statuses = [
        (await play.ok(f"@gm /stat name:Injuries character:{name}")).fields["Value"] for name in ("Mira", "Brute")
    ]
    assert statuses == ["3", "4"]
    assert "End" in taps.prompt.buttons
