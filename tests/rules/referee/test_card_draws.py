import asyncio

from rules.referee.campaigns import managing
from rules.referee.cards import draws
from rules.referee.core.caller import Caller
from rules.referee.core.referee import Referee
from rules.referee.core.store import StoreKey


async def test_people_drawing_at_once_never_get_the_same_card(store):
    referee, gm = Referee(store), Caller(StoreKey("guilds", 1), channel=1, user=1)
    await referee.run(gm, lambda session: managing.start(session, "gallifrey", None))
    seats = [gm._replace(user=user, channel=100 + user % 3, parent=1) for user in range(2, 38)]
    replies = await asyncio.gather(
        *(referee.run(seat, lambda session: draws.draw(session, None, None, None)) for seat in seats)
    )
    assert len({reply.report.fields["Card"].rpartition(",")[0] for reply in replies}) == 36
