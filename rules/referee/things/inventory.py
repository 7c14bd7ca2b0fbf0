"""`/item list`, and the autocomplete of `/item`."""

from contextlib import suppress

from rules.errors import Refusal
from rules.names import Catalog
from rules.referee.core.actions import Press, action
from rules.referee.core.pages import page_of
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Offer, Options, after_commas, names, words
from rules.referee.core.trials import tried
from rules.referee.things.counters import counters_in_view
from rules.referee.things.holders import STASH, Holder, any_holder, holder_of, own_holder, stash
from rules.referee.things.items import consequences, counted, take
from rules.report import Report
from rules.text import bold, code

LINES_A_PAGE = 40


def list_items(session: Session, character: str | None, page: int = 0) -> Reply:
    """The one named, or else your own character, the stash and the counters. A gamemaster gets the whole party."""
    lines = []
    for holder in [_readable(session, character)] if character else _at_hand(session):
        lines += ["", bold(holder.subject), *([counted([item]) for item in holder.owner.gear] or ["Nothing"])]
        lines += consequences(holder)
    if not character and (counters := counters_in_view(session)):
        lines += ["", bold("Counters"), *(f"{each.name}: {each.marked_reading}" for each in counters)]
    shown = page_of(lines[1:], page, LINES_A_PAGE)
    report = Report("Items", list(shown.items), footer=shown.footer())
    return Reply(report, private=True, controls=shown.buttons(_turn, character or ""))


def addable(session: Session, text: str, options: Options) -> list[Offer]:
    """What is held, then what the stash has, then the book's gear."""
    holder = own_holder(session, options.get("character"), to_change=False)
    shared = stash(session, to_change=False).owner.gear if session.campaign_key else []
    known = [*holder.owner.gear, *shared, *holder.rules.gear]
    # A near miss is no help with the name of something new, and a tap would take it.
    return after_commas(text, lambda last: dict.fromkeys(each.name for each in Catalog("item", known).matches(last)))


def givable(session: Session, text: str, options: Options) -> list[Offer]:
    return _held(own_holder(session, options.get("character"), to_change=False), text)


def takable(session: Session, text: str, options: Options) -> list[Offer]:
    """`item` is typed before `from`, so until that is given these are the stash's."""
    return _held(own_holder(session, options.get("from") or STASH, to_change=False), text)


def receivers(session: Session, text: str, options: Options) -> list[str]:
    giver = ""
    with suppress(Refusal):
        giver = own_holder(session, options.get("character"), to_change=False).name
    return [*_stash(session, text), *(name for name in session.characters.suggest(text) if name != giver)]


def sources(session: Session, text: str, options: Options) -> list[str]:
    """Those whom the person asking may take from or act for."""
    return [*_stash(session, text), *session.characters.suggest(text, playable=True)]


def _take(session: Session, source: str, options: Options) -> None:
    if item := options.get("item"):
        take(session, item, source, None, options.get("character"))


holders = tried(sources, _take)
"""Those who have the item."""


def readable(session: Session, text: str, options: Options) -> list[str]:
    players = Catalog("character", session.party())
    return [*_stash(session, text), *(session.characters.suggest(text) if session.gm else names(players, text))]


@action("items")
def _turn(session: Session, press: Press) -> Reply:
    return list_items(session, press.arg(1), press.number()).in_place()


def _at_hand(session: Session) -> list[Holder]:
    if not session.campaign_key:
        return [own_holder(session, None)]
    active = session.characters.active()
    party = [sheet for sheet in session.party() if sheet is not active] if session.gm else []
    return [*(holder_of(session, sheet) for sheet in (active, *party) if sheet), stash(session, to_change=False)]


def _readable(session: Session, name: str) -> Holder:
    holder = any_holder(session, name, to_change=False)
    if holder.npc and not session.gm:
        raise Refusal(
            f"What {holder.name} carries is the gamemaster's to know. See your own with {code('/item list')}."
        )
    return holder


def _held(holder: Holder, text: str) -> list[Offer]:
    held = Catalog("item", [item for item in holder.owner.gear if item.count])
    return after_commas(text, lambda last: [(f"{each.name} · {each.count}", each.name) for each in held.suggest(last)])


def _stash(session: Session, text: str) -> list[str]:
    return words([STASH], text) if session.campaign_key else []
