"""Plays every command and control at random. It finds them in the synced tree and in the replies, so new ones are met.

The `play` fixture fails on an error, a missing answer or a message past Discord's limits.
"""

import random
from collections import Counter

from discord import AppCommandOptionType as Kind

from bot.practice.lines import quoted
from bot.practice.reply import is_button, label_of
from rules.games.registry import GAMES

AWKWARD = ["0", "-3", "9" * 25, "nan", ",", "%3A:", "🐉" * 70, "**@everyone**", "a, a", "=1+1", "x (y): z", "\u200b"]
PLAIN = ["Mira", "Tom", "Cellar", "2d6+1", "3", "8 hours", "1-3 Shut\n4-6 Open"]
NUMBERS = [1, 1, 2, 2, 3, 5, 10, 0, -1, 1000, 2**53 - 1]
SELDOM = ("rolled", "game")
"""Options that, given at random, would have most commands refused."""


class Monkey:
    def __init__(self, play, game, seed):
        self.play = play
        self.game = GAMES[game]
        self.random = random.Random(f"{game} {seed}")
        others = set(GAMES) - {game}
        self.commands = [each for each in play.table.commands.values() if each.name.split()[0] not in others]
        self.files = [("rows.txt", b"1-3 Shut\n4-6 Open"), ("empty.csv", b"")]
        self.done = Counter()
        """Commands that were not refused."""
        self.used = Counter()
        """Controls, by their action."""
        self.trail = []

    async def run(self):
        """Each command once, and again if it is refused, with some of the controls that it brings."""
        for number, command in enumerate(self.random.sample(self.commands, len(self.commands))):
            if number % 12 == 0 or await self._is_refused("@gm /encounter show"):
                await self._set_up()
            for seat in (self.random.choice(["gm", "ann"]), "gm"):
                reply = await self._command(seat, command)
                await self._follow(seat, reply)
                if not reply.refused:
                    self.done[command.name] += 1
                    break

    async def _set_up(self):
        """Whatever of a campaign and a fight is missing. What is there already is refused."""
        starter = self.game.starter
        pace = self.random.choice(["live", "post"])
        for line in (
            f"@gm /campaign start game:{self.game.id}",
            "@admin /campaign gm user:gm",
            f'@ann /character create name:Mira stats:"{starter.stats}"',
            f"@gm /encounter start party:true pace:{pace}",
            f'@gm /encounter add name:"{starter.foes[0][0]}"',
            "@gm /encounter next",
        ):
            reply = await self._act(line, self.play(line))
        await self._follow("gm", reply)

    async def _is_refused(self, line):
        return (await self.play(line)).refused

    async def _command(self, seat, command):
        line = f"@{seat} /{command.name}"
        ready = {}
        for name, option in command.options.items():
            chance = 0.05 if name in SELDOM else min(0.5, 1.5 / len(command.options))
            if not option.get("required") and self.random.random() > chance:
                continue
            if option.get("autocomplete") and (labels := await self.play.suggest(f"{line} {name}:")):
                line += f" {name}:{quoted(self.random.choice(labels))}"
            else:
                ready[name] = self._value(name, option)
        return await self._act(f"{line} {ready}", self.play(line, **ready))

    def _value(self, name, option):
        pick = self.random.choice
        if choices := option.get("choices"):
            return pick(choices)["value"]
        match Kind(option["type"]):
            case Kind.boolean:
                return pick([True, False])
            case Kind.integer | Kind.number:
                return pick(NUMBERS)
            case Kind.user:
                return self.play.table.world.seat(pick(["gm", "ann", "bob"]))
            case Kind.channel:
                return self.play.table.world.place("general")
            case Kind.attachment:
                return pick(self.files)
        return self._text(self.game.starter.stats if name == "stats" else "")

    def _text(self, likely):
        if self.random.random() < 0.2:
            return self.random.choice(AWKWARD)
        return likely or self.random.choice(PLAIN)

    async def _follow(self, seat, reply):
        """Use controls for a few steps, taking those least used so far."""
        for _ in range(4):
            if reply.form:
                answers = {label: self._text(box.get("value")) for label, box in reply.form.boxes.items()}
                reply = await self._act(f"submit {answers}", self.play.submit(seat, answers))
                continue
            world = self.play.table.world
            shown = [each for each in (reply, *reply.more) if each.message and world.can_see(seat, each.message)]
            controls = [(on, item) for on in shown for item in on.components if "custom_id" in item]
            controls = [(on, item) for on, item in controls if not item.get("disabled")]
            if not controls:
                return
            on, control = min(
                self.random.sample(controls, len(controls)), key=lambda each: self.used[action_of(each[1])]
            )
            if self.used[action_of(control)] and self.random.random() < 0.7:
                return
            self.used[action_of(control)] += 1
            if is_button(control):
                using = self.play.table.click(seat, on.message, control["custom_id"])
            else:
                value = self.random.choice(control["options"])["value"]
                using = self.play.table.select(seat, on.message, control["custom_id"], [value])
            reply = await self._act(f"@{seat} {label_of(control)} {control['custom_id']}", using)

    async def _act(self, what, action):
        self.trail.append(what)
        before = await self._records()
        try:
            reply = self.play.checked(await action)
            assert not reply.refused or await self._records() == before, f"A refusal changed something: {reply}"
        except Exception as error:
            error.add_note("\n".join(["The last steps were:", *self.trail[-8:]]))
            raise
        self.files += [each for each in reply.files.items() if each not in self.files]
        return reply

    async def _records(self):
        return await self.play.bot.store.run(self.play.home, lambda transaction: dict(transaction.records()))


def action_of(control):
    return control["custom_id"].split(":")[1]
