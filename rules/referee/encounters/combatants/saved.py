"""A gamemaster's own NPCs, kept by the server for any campaign of the same game."""

from collections.abc import Sequence
from typing import ClassVar

from rules.errors import Refusal
from rules.names import Catalog, checked_name
from rules.plugin.contract.changes import set_or_change
from rules.plugin.model.sheet import Sheet
from rules.referee.characters.sheets import sheet_fields
from rules.referee.core.actions import Press, action
from rules.referee.core.ledger import SERVER, new_key
from rules.referee.core.pages import page_of
from rules.referee.core.records import Rationed
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Label, Search
from rules.report import Report
from rules.text import code, mention, plural

PAGE = 40
USED = "saved npc"
"""In an entry's memo, the key of one that the command used."""


class SavedNpc(Rationed):
    """In the server's scope, under a key that starts with its game."""

    kind: ClassVar[str] = "npc"
    noun: ClassVar[str] = "saved NPC"
    share: ClassVar[int] = 1000
    most: ClassVar[int] = 5000
    travels: ClassVar[bool] = False
    """It is the server's. An export has a list of those that its campaign uses."""
    name: str
    owner: int
    sheet: Sheet
    hidden: bool = True
    """Whether it is kept from the gamemasters of other campaigns, any of whom may be a player in its owner's."""


def save_sheet(session: Session, sheet: Sheet, name: str | None = None, *, share: bool = False) -> Reply:
    """Keep a fresh, unhurt copy of a sheet. One of theirs with the same name is replaced."""
    session.need_gm("save an NPC")
    name = checked_name(name or sheet.name)
    old = store_sheets(session, [sheet.model_copy(update={"name": name})], share=share)
    report = Report(f"{name} is saved", [f"Bring copies into a fight with {code('/encounter add')}."])
    if share:
        report.say("Every gamemaster on this server can use it.")
    if old:
        report.say(f"It replaces the one that you saved before; {code('/undo')} brings that back.")
    return Reply(report, private=True)


def store_sheets(session: Session, sheets: Sequence[Sheet], *, share: bool = False) -> list[str]:
    """Keep sheets of one game, and give the names of those that they replace."""
    user, labels = session.caller.user, saved_labels(session, sheets[0].game)
    olds = [old if (old := labels.exact(sheet.name)) and old.owner == user else None for sheet in sheets]
    for sheet, old in zip(sheets, olds, strict=True):
        kept = sheet.model_dump(include={"name", "game", "stats", "gear", "notes", "description", "portrait", "rolls"})
        npc = SavedNpc(name=sheet.name, owner=user, sheet=Sheet(npc=True, **kept), hidden=not share)
        session.ledger.put(npc, SERVER, old.key if old else f"{sheet.game}-{new_key()}")
    return [old.name for old in olds if old]


def save(session: Session, name: str, stats: str | None, character: str | None, *, share: bool = False) -> Reply:
    """From typed stats, from a character or combatant, or from one with the other on top."""
    session.need_gm("save an NPC")
    if character or not stats:
        model = session.characters.find(character or name)
        sheet = Sheet(**model.model_dump(include=set(Sheet.model_fields)))
    else:
        sheet = Sheet(name=name, game=session.game().id)
    set_or_change(session.game(sheet=sheet).sheet, sheet, stats)
    return save_sheet(session, sheet, name if character or stats else None, share=share)


def list_saved(session: Session, page: int = 0) -> Reply:
    session.need_gm("see saved NPCs")
    names = sorted((label.name for label in saved_labels(session)), key=str.casefold)
    shown = page_of(names, page, PAGE)
    lines = list(shown.items) or [f"None yet. Keep one with {code('/npc save')}."]
    report = Report(f"Saved NPCs for {session.game().name}", lines, footer=shown.footer(plural(len(names), "NPC")))
    return Reply(report, private=True, controls=shown.buttons(_page))


def show_saved(session: Session, name: str) -> Reply:
    sheet = _find(session, name).sheet
    report = Report(sheet.name, ["A saved NPC"], dict(sheet_fields(session.game(), sheet)), thumbnail=sheet.portrait)
    return Reply(report, private=True)


def delete_saved(session: Session, name: str) -> Reply:
    npc = _find(session, name)
    if not _keeps(session, npc.owner, session.ledger.key(npc)):
        raise Refusal(f"{npc.name} is {mention(npc.owner)}'s. Ask them, or someone with Manage Server, to delete it.")
    session.ledger.remove(npc)
    return Reply(Report(f"Deleted the saved NPC {npc.name}", [f"{code('/undo')} brings it back."]), private=True)


def saved_labels(session: Session, game: str | None = None) -> Catalog[Label]:
    """Those that this gamemaster may use. Of two with one name, their own is found."""
    prefix, labels = f"{game or session.game().id}-", session.ledger.labels(SavedNpc, SERVER)
    usable = (
        each
        for each in labels
        if each.key.startswith(prefix) and (not each.hidden or _keeps(session, each.owner, each.key))
    )
    return Catalog("saved NPC", sorted(usable, key=lambda label: label.owner != session.caller.user))


def load_saved(session: Session, label: Label) -> SavedNpc:
    npc = session.ledger.get(SavedNpc, SERVER, label.key)
    assert npc is not None
    session.log.memo[USED] = label.key
    return npc


@action("npcs")
def _page(session: Session, press: Press) -> Reply:
    return list_saved(session, press.number()).in_place()


def _keeps(session: Session, owner: int, key: str) -> bool:
    """A campaign's gamemasters share what each has saved in it, and a manager can clear up after one who has left.

    Being its owner's fellow gamemaster is not enough, since anyone can start a campaign and appoint them.
    """
    if session.caller.manager or owner == session.caller.user:
        return True
    saved_here = Search(session.campaign_key, actor=owner, character=key, limit=1)
    return owner in session.need_campaign().gms and bool(session.transaction.entries(saved_here))


def _find(session: Session, name: str) -> SavedNpc:
    session.need_gm("use saved NPCs")
    return load_saved(session, saved_labels(session).find(name, f"See them with {code('/npc list')}."))
