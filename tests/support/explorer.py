"""Uses every kind of control that a scene brings, finding its way to those that lie behind others."""

import random
from collections import defaultdict

from discord import ButtonStyle

from bot.practice.reply import components_of, is_button
from tests.support.monkey import action_of

SEATS = ("ann", "gm", "admin")
MOST_VISITS, MOST_STEPS = 4, 30
_BACKWARD = ("back", "discard?", "auto", "cancel", "end")
REOPEN = "Edit and try again"


class Explorer:
    def __init__(self, answers):
        self.answers = answers
        """For a form's empty boxes, by label."""
        self.random = random.Random(0)
        self.done = set()
        """The actions that have run without being refused."""
        self.reopened = set()
        """Those whose form has been refused, and opened again."""
        self._behind = defaultdict(set)
        """For each action, those whose controls it has brought."""

    async def explore(self, play, script, files):
        """A press may put an end to the scene, so it is set again in a new channel for as long as that finds more."""
        self.play = play
        for visit in range(MOST_VISITS):
            await play(f"#visit-{visit}")
            for line in script.strip().splitlines():
                line, _, name = line.partition(" file:")
                reply = await play(line, **({"file": (name, files[name])} if name else {}))
                if reply and reply.form:
                    await self._fill(play.table.seat, reply.form)
            before = len(self.done)
            missed = await self._visit(play.id_of(f"#visit-{visit}"))
            if len(self.done) == before or not missed:
                return

    async def _visit(self, channel):
        """It returns the actions that were seen here and are still not done."""
        tried = set()
        seen = set()
        for _ in range(MOST_STEPS):
            messages = [each for each in self.play.table.world.messages() if each.channel_id == channel]
            controls = [(on, each) for on in reversed(messages) for each in components_of(on) if _is_live(each)]
            seen |= {action_of(each) for _, each in controls}
            fresh = [(on, each) for on, each in controls if each["custom_id"] not in tried]
            new = [(on, each) for on, each in fresh if action_of(each) not in self.done]
            leading = [(on, each) for on, each in fresh if self._behind[action_of(each)] - self.done]
            onward = [(on, each) for on, each in fresh if on.id == fresh[0][0].id and action_of(each) not in _BACKWARD]
            if not (choices := new or leading or sorted(onward, key=self._onward_first)):
                break
            on, control = choices[0]
            tried.add(control["custom_id"])
            await self._use(on, control)
        return seen - self.done

    def _onward_first(self, choice):
        return choice[1].get("style") != ButtonStyle.primary.value, self.random.random()

    async def _use(self, on, control):
        """Each who can see it tries, until one is not refused."""
        table = self.play.table
        for seat in (each for each in SEATS if table.world.can_see(each, on)):
            if is_button(control):
                reply = self.play.checked(await table.click(seat, on, control["custom_id"]))
            else:
                value = self.random.choice(control["options"])["value"]
                reply = self.play.checked(await table.select(seat, on, control["custom_id"], [value]))
            if not reply.refused:
                return await self._note(seat, action_of(control), reply)
        return None

    async def _note(self, seat, action, reply):
        self.done.add(action)
        if reply.form:
            await self._fill(seat, reply.form)
        shown = (each for message in (reply, *reply.more) for each in message.components if _is_live(each))
        self._behind[action] |= set(map(action_of, shown))

    async def _fill(self, seat, form):
        """Awkwardly at first. A form that refuses that must open again with it."""
        action = action_of(form.opened_by.modal)
        good = {label: box.get("value") or self.answers.get(label, "Cellar") for label, box in form.boxes.items()}
        awkward = dict.fromkeys(form.boxes, "🐉" * 70)
        reply = await self.play.submit(seat, awkward)
        if reply.refused:
            reopened = (await self.play.press(seat, REOPEN, on=reply)).form
            assert {label: box["value"] for label, box in reopened.boxes.items()} == awkward
            self.reopened.add(action)
            reply = await self.play.submit(seat, good)
        if not reply.refused:
            await self._note(seat, action, reply)


def _is_live(control):
    return "custom_id" in control and not control.get("disabled") and control.get("label") != REOPEN
