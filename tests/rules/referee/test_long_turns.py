import asyncio

from bot.store import turn
from rules.referee.records import Character
from rules.referee.referee import Referee
from rules.referee.replies import Reply
from rules.referee.seat import Seat
from rules.referee.store import Home
from rules.report import Report


async def test_a_long_turn_lets_another_server_in(store, monkeypatch):
    monkeypatch.setattr(turn, "LONGEST_HOLD", 0)
    referee, made, seen = Referee(store), [], []

    def import_many(session):
        made.extend(session.ledger.put(Character(name=str(n), game="fasa"), "x") for n in range(200))
        return Reply(Report("Imported"))

    await asyncio.gather(
        referee.run(Seat(Home("guilds", 1), channel=1, user=1), import_many),
        referee.look(Seat(Home("guilds", 2), channel=2, user=2), lambda session: seen.append(len(made))),
    )
    assert seen[0] < len(made) == 200
