"""A command's one trip: open a transaction, run the command, journal what changed, and decide who sees what."""

import time
from collections.abc import Callable, Mapping
from typing import TypeVar

from rules.dice.source import Dice
from rules.names import UNAMENDED, amended
from rules.referee.cards.pictures import played_files
from rules.referee.core import secrecy
from rules.referee.core.caller import Caller
from rules.referee.core.null_transaction import NullTransaction
from rules.referee.core.replies import Answer, Reply
from rules.referee.core.session import Session
from rules.referee.core.shares import charge_new
from rules.referee.core.store import Address, Entry, Record, Store, Transaction, Visibility
from rules.referee.display.presenting import offer_details, presented
from rules.referee.encounters.upkeep import keep_up
from rules.referee.house.sheets import copy_to_new_gear
from rules.referee.journal.entries import Note
from rules.referee.maps.settling import settle
from rules.referee.story import marks, portraits
from rules.text import shorten, stressed

T = TypeVar("T")

Command = Callable[[Session], Answer]


class Referee:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def run(
        self,
        caller: Caller,
        command: Command,
        *,
        rolled: str | None = None,
        secret: bool = False,
        say: str | None = None,
    ) -> Answer:
        """Run a command, and commit it before answering. The answer holds only what its readers may see."""
        dice = Dice.from_text(rolled)

        def work(transaction: Transaction) -> Answer:
            session = Session(transaction, caller, dice, secret=secret)
            if dice.entered:
                session.may_enter("rolled")
            answer = command(session)
            dice.finish()
            if isinstance(answer, Reply):
                _conclude(session, answer, say)
            return answer

        return await self._turn(caller, work)

    async def look(self, caller: Caller, read: Callable[[Session], T], *, urgent: bool = False) -> T:
        """Read something, saving nothing."""
        return await self._turn(caller, lambda transaction: read(Session(transaction, caller, Dice())), urgent=urgent)

    async def _turn(self, caller: Caller, work: Callable[[Transaction], T], *, urgent: bool = False) -> T:
        with amended(UNAMENDED):  # so that the house rules that a session puts in force end with it
            if caller.store_key is None:
                return work(NullTransaction())
            return await self._store.run(caller.store_key, work, urgent=urgent)


def _conclude(session: Session, reply: Reply, say: str | None) -> None:
    """Finish the reply, journal the command, and cut the reply down to what its readers may see."""
    dice = session.dice
    log = session.log
    settle(session)
    copy_to_new_gear(session)
    charge_new(session.ledger, session.caller.user, restoring=log.restoring)
    changed = session.ledger.changed()
    if changed:
        session.need_store()
    fight = secrecy.with_hidden_elsewhere(session, keep_up(session, reply, changed))
    marks.mark_narration(session, reply.report, say)
    log.story = marks.beats_of(session, fight)
    report = reply.report = secrecy.veil_hidden(fight, reply.report)
    if say:
        report.lines.insert(0, stressed(f"“{say}”"))
        report.rolled_at += 1
    if dice.entered:
        rest = "; the rest were rolled" if len(dice.faces) > len(dice.entered) else ""
        report.say(stressed(f"Dice entered: {shorten(', '.join(map(str, dice.entered)), 80)}{rest}"))
    reply.files += played_files(session)
    if session.secret:
        secrecy.keep_secret(session, reply)
    in_campaign = bool(session.campaign_key)
    offer_details(session, reply)
    happened = bool(changed) or (in_campaign and bool(dice.used or log.step or log.story or session.secret))
    if happened or session.reserved_id is not None:
        _journal(session, reply, changed, happened=happened)
        _warn_if_full(session, reply, changed=bool(changed))
    for further in reply.then:
        further.report = secrecy.veil_hidden(fight, further.report)
    portraits.show_roller(session, reply)
    for each in (reply, *reply.then):
        portraits.attach_portrait(session, each)
        each.report = presented(session, each)


def _visibility(session: Session, reply: Reply, *, happened: bool) -> Visibility:
    if session.secret:
        return "gm" if session.gm else "secret"
    if session.log.visibility:
        return session.log.visibility
    if not happened:
        return "none"
    return "gm" if reply.private else "public"


def _warn_if_full(session: Session, reply: Reply, *, changed: bool) -> None:
    """Call it after the entry is made, so that the log does not repeat the warning."""
    space = session.transaction.space()
    if not space.full or not session.log.undoable:  # what cannot be undone may have just freed room
        return
    if space.exhausted and not changed:
        reply.report.say(stressed(f"This is not in the log, since storage is full. {space.advice}"))
    else:
        reply.report.say(stressed(f"Storage is full. {space.advice}"))


def _journal(session: Session, reply: Reply, changed: Mapping[Address, Record | None], *, happened: bool) -> None:
    caller = session.caller
    log = session.log
    entry = Entry(
        id=session.entry_id,
        at=int(time.time()),
        campaign=session.campaign_key,
        channel=caller.channel,
        actor=caller.user,
        character=session.ledger.key(log.character) if log.character and session.ledger.holds(log.character) else "",
        visibility=_visibility(session, reply, happened=happened),
        body=Note(log.report or reply.report, session.dice.used, log.memo, log.story).dump(),
        interaction=caller.interaction,
        undoable=log.undoable and (bool(changed) or log.step),
        in_story=bool(log.story),
    )
    session.transaction.journal(entry, changed)
