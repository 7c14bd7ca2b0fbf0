"""What happens at the same moment. The simulated Discord takes one action at a time, so these use the referee."""

import asyncio

import pytest

from cogs.support.trackers import Trackers
from rules.errors import Refusal
from rules.referee.campaigns import managing
from rules.referee.controls import perform
from rules.referee.core.caller import Caller
from rules.referee.core.referee import Referee
from rules.referee.core.store import StoreKey
from rules.referee.encounters import attacks, harm
from rules.referee.encounters.combatants import joining
from rules.referee.encounters.turns import rounds

GM = Caller(StoreKey("guilds", 1), channel=1, user=1)


@pytest.fixture
async def referee(store):
    referee = Referee(store)
    for command in (
        lambda session: managing.start(session, "fasa", None),
        rounds.start,
        lambda session: joining.add(session, "Wall", "STR 10, END 900, DEX 1", None, 1, joining.Placing()),
        lambda session: joining.add(session, "Thug", "STR 10, END 10, DEX 12", None, 50, joining.Placing()),
    ):
        await referee.run(GM, command)
    return referee


async def endurance(referee):
    def read(session):
        figure = next(each for each in session.game().sheet.derived if each.name == "CURR OP END")
        return figure.compute(session.character("Wall"))

    return await referee.look(GM, read)


async def test_fifty_hits_at_once_on_one_target_all_count(referee):
    def hit(number):
        aim = attacks.Aim()  # a bare hit, since a critical one may kill
        return referee.run(GM, lambda session: attacks.attack(session, "Wall", f"Thug {number}", aim), rolled="3,4")

    def wound(session):
        return harm.adjust(session, "Wall", 3, None, heal=False)

    await asyncio.gather(*(referee.run(GM, wound) for _ in range(50)))
    assert await endurance(referee) == 1800 - 150
    replies = await asyncio.gather(*(hit(number) for number in range(1, 51)))
    dealt = [int(reply.report.fields["Damage"].split()[0]) for reply in replies]
    assert sum(dealt) > 0
    assert await endurance(referee) == 1650 - sum(dealt)


async def test_clicks_at_once_on_one_next_advance_one_turn(referee):
    first = await referee.run(GM, rounds.pass_turn)
    call = next(control.call for control in first.controls if getattr(control, "label", "") == "Next")
    clicks = (referee.run(GM, lambda session: perform(session, call)) for _ in range(5))
    answers = await asyncio.gather(*clicks, return_exceptions=True)
    (taken,) = [answer for answer in answers if not isinstance(answer, Refusal)]
    assert taken.report.fields["Turn"] == "Thug 2"


class SlowDiscord:
    """A client, a channel and a message in one, whose first post hangs until it is let go."""

    id = 1

    def __init__(self):
        self.posting, self.let_go = asyncio.Event(), asyncio.Event()
        self.turns = []

    def get_partial_messageable(self, channel):
        return self

    get_partial_message = get_partial_messageable

    async def send(self, embed, **rest):
        self.posting.set()
        await self.let_go.wait()
        self.turns.append(("post", embed.fields[1].value))
        return self

    async def edit(self, embed, **rest):
        self.turns.append(("edit", embed.fields[1].value))

    async def pin(self):
        pass


async def test_refreshes_at_once_post_one_tracker_and_the_newest_stands(referee):
    trackers, discord = Trackers(referee), SlowDiscord()
    slow = asyncio.create_task(trackers.refresh(discord, GM, 1))
    await discord.posting.wait()
    for _ in range(3):
        await referee.run(GM, rounds.pass_turn)
        await trackers.refresh(discord, GM, 1)
    discord.let_go.set()
    await slow
    assert discord.turns == [("post", "nobody"), ("edit", "Thug 3")]
