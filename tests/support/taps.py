"""Plays a fight at the practice table with its buttons and menus alone."""

from collections import deque
from contextlib import contextmanager
from unittest.mock import patch

from rules.dice import source
from tests.support.fights import at


@contextmanager
def loaded_dice(faces):
    """The bot's own dice show exactly these faces, in order, and no more are rolled."""
    waiting = deque(faces)

    def roll(sides):
        assert waiting, f"a d{sides} was rolled after {list(faces)}"
        assert waiting[0] <= sides, f"a d{sides} cannot show {waiting[0]}"
        return waiting.popleft() - 1

    with patch.object(source._LIVE, "randrange", roll):
        yield
    assert not waiting, f"{list(waiting)} were never rolled"


class Taps:
    """`await taps("ann", "Thug", 3, 4)` taps a button or a menu's entry, with the dice that it is to roll."""

    def __init__(self, play):
        self.play = play
        self.prompt = None
        """The public message that opened the present turn."""
        self._since = []

    async def begin(self, *faces):
        """Open round 1, which ends the set-up."""
        with loaded_dice(faces):
            return self._note(await self.play.ok("@gm /encounter next"))

    async def __call__(self, seat, label, *faces):
        """It looks in this turn's messages, newest first. A target's entry is found without the range after it."""
        for message in reversed(self._since):
            if not self.play.table.world.can_see(seat, message.message):
                continue
            message = self.play.reread(message)
            entry = next((each for each in message.choices if label in (each, each.partition(" · ")[0])), None)
            if label in message.buttons or entry:
                with loaded_dice(faces):
                    tap = self.play.press if label in message.buttons else self.play.choose
                    reply = await tap(seat, label if label in message.buttons else entry, on=message)
                assert not reply.refused, f"@{seat} {label}: {reply.text}"
                return self._note(reply)
        raise AssertionError(f"@{seat} is not offered {label}: {self._since}")

    @property
    def at(self):
        """The round, and who is up."""
        return at(self.prompt)

    def _note(self, reply):
        for message in (reply, *reply.more):
            if message.message is None or message.title == "Tracker":
                continue
            if "Next" in message.fields and not message.ephemeral:
                self.prompt, self._since = message, []
            self._since.append(message)
        return reply
