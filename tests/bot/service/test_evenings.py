"""An evening of each game, played against one real `cloister run` as Discord's client would play it."""

import random
from functools import partial

from rules.games.registry import GAMES
from tests.support.gateway import UPLINK
from tests.support.payloads import ANN, GM, server
from tests.support.processes import running, until


class Evening:
    def __init__(self, gateway, guild, game):
        self.gateway = gateway
        self.guild = guild
        self.game = game
        self.labels = partial(gateway.labels, guild)

    async def do(self, name, /, **options):
        answer = await self.gateway.ask(self.guild, name, **options)
        assert answer.embed["title"] not in ("Not done", "Something went wrong"), (self.game.id, name, answer.embed)
        return answer

    async def make_characters(self):
        stats = self.game.starter.stats
        await self.do("campaign start", game=self.game.id)
        await self.do("character create", user=ANN, name="Mira", stats=stats)
        await self.do("character create", name="Boss", stats=stats, npc=True)
        assert "@user" in (await self.do("sheet", character="Mira")).embed["description"]

    async def roll_by_labels(self):
        await self.do("character shortcut", user=ANN, name="Punch", dice="1d6+2")
        (saved,) = await self.labels("roll", "dice", user=ANN)
        assert (await self.do("roll", user=ANN, dice=saved, rolled="3")).fields["Total"].strip("*") == "5"
        skill, *_ = await self.labels("skill", "name", user=ANN)
        hard = {"difficulty": self.game.checks.difficulties[0]} if self.game.checks.difficulties else {}
        offered = await self.labels("skill", "modifier", user=ANN, name=skill)
        picked = [label for label in offered if label.endswith(")")][:2] or ["+1"]
        by_label = await self.do("skill", user=ANN, name=skill, modifier=", ".join(picked), **hard)
        values = ", ".join(label.rpartition(" (")[0] or label for label in picked)
        by_value = await self.do("skill", user=ANN, name=skill, modifier=values, **hard)
        assert by_label.fields["Chance"] == by_value.fields["Chance"]
        table, *_ = await self.labels("table show", "name")
        await self.do("table show", name=table)

    async def fight(self):
        await self.do("encounter start", party=True)
        (boss,) = [label for label in await self.labels("encounter add", "name", name="Boss") if "Boss" in label]
        await self.do("encounter add", name=boss)
        assert "campaign)" not in str((await self.do("encounter show")).embed)
        for _ in range(12):
            turn = await self.do("encounter next")
            if ANN in turn.notified and "'label': 'Boss'" in str(turn.sent.controls):
                break
        assert "Boss" in str((await self.gateway.choose(turn.sent, "Boss", ANN)).embed)
        await self.gateway.choose(turn.sent, "Boss", ANN)

    async def lose_the_connection(self):
        async def sheet():
            return (await self.do("sheet", character="Mira")).fields

        before = await sheet()
        dead = self.gateway.command(self.guild, "damage", target="Mira", amount=1, age=45)
        alive = self.gateway.command(self.guild, "roll", user=GM, dice="1d6", age=1)
        await self.gateway.drop_and_resume(self.guild, dead, alive)
        await until(lambda: dead.calls and alive.answer.done())
        assert await sheet() == before
        await self.do("damage", target="Mira", amount=1)
        assert await sheet() != before

    async def pack_up(self):
        await self.do("encounter end")
        noise = random.Random(1)
        await self.do(
            "table import", name="Lore", file="\n".join(noise.randbytes(240).hex() for _ in range(1000)).encode()
        )
        assert len((await self.do("table export", name="Lore")).files[0]) > 3 * UPLINK
        assert (await self.do("campaign export")).files


async def test_an_evening_of_each_game(gateway, tmp_path):
    gateway.guilds = [server(number) for number in range(len(GAMES))]
    async with running(gateway, tmp_path) as bot:
        for guild, game in zip(gateway.guilds, GAMES.values(), strict=True):
            evening = Evening(gateway, guild, game)
            await evening.make_characters()
            await evening.roll_by_labels()
            await evening.fight()
            await evening.lose_the_connection()
            await evening.pack_up()
        assert await bot.stop() == 0
        log = bot.log
    assert [post.pinned for post in gateway.posts] == [False] * len(GAMES)
    assert log.count("dropped an interaction") == len(GAMES)
    for unwanted in ("undelivered", "failed", "Traceback", "WARNING"):
        assert unwanted not in log
