import asyncio

from bot.store import transaction
from rules.referee.core.caller import Caller
from rules.referee.core.records import Character
from rules.referee.core.referee import Referee
from rules.referee.core.replies import Reply
from rules.referee.core.store import StoreKey
from rules.report import Report


async def test_a_long_turn_lets_another_server_in(store, monkeypatch):
    monkeypatch.setattr(transaction, "LONGEST_HOLD", 0)
    referee, made, seen = Referee(store), [], []

    def import_many(session):
        made.extend(session.ledger.put(Character(name=str(n), game="fasa"), "x") for n in range(200))
        return Reply(Report("Imported"))

    await asyncio.gather(
        referee.run(Caller(StoreKey("guilds", 1), channel=1, user=1), import_many),
        referee.look(Caller(StoreKey("guilds", 2), channel=2, user=2), lambda session: seen.append(len(made))),
    )
    assert seen[0] < len(made) == 200
