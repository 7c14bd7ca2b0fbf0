"""The maps that a campaign keeps for later, beside those that come with the bot."""

from rules.errors import Refusal
from rules.maps.shipped import SHIPPED, Shipped
from rules.names import Catalog, checked_name
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Label
from rules.referee.maps.lookup import map_of, need_map
from rules.referee.maps.making import lay_out, shipped_map, take_off
from rules.referee.maps.records import MAX_SAVED, BattleMap, SavedMap
from rules.report import Report
from rules.text import bold, code, plural

LAST = "Last map"
_SEE_THEM = f"See them with {code('/map list')}."


def saved_maps(session: Session) -> Catalog[Label]:
    session.need_gm("use saved maps")
    return session.ledger.labels(SavedMap, session.campaign_key)


def loadable(session: Session) -> Catalog[Label | Shipped]:
    return Catalog("map", [*saved_maps(session), *SHIPPED])


def save(session: Session, name: str) -> Reply:
    """One of the same name is replaced."""
    battle_map, name = need_map(session, "save a map"), checked_name(name)
    saved = saved_maps(session)
    report = Report(f"{name} is saved", [f"Bring it back with {code('/map load')}. Tokens and fog are not kept."])
    if saved.exact(name):
        report.say(f"It replaces the one saved before; {code('/undo')} brings that back.")
    elif len(saved) >= MAX_SAVED:
        raise Refusal(f"A campaign holds {plural(MAX_SAVED, 'saved map')}. Make room with {code('/map delete')}.")
    _store(session, battle_map, name)
    return Reply(report, private=True)


def load(session: Session, name: str, fog: bool | None = None) -> Reply:
    found = loadable(session).find(name, _SEE_THEM)
    if isinstance(found, Shipped):
        battle_map = shipped_map(session, found.name)
    else:
        kept = session.ledger.read(SavedMap, session.campaign_key, found.key)
        assert kept is not None
        battle_map = BattleMap(layout=kept.layout, scale=kept.scale, picture=kept.picture)
    return lay_out(session, battle_map, Report(f"{found.name} is laid out"), fog=fog)


def list_maps(session: Session) -> Reply:
    names = sorted((label.name for label in saved_maps(session)), key=str.casefold)
    report = Report("Maps", names or [f"None saved yet. Keep this channel's with {code('/map save')}."])
    report.show("Ready-made", "\n".join(f"{bold(each.name)}: {each.about}" for each in SHIPPED))
    report.footer = "Lay one out with /map load."
    return Reply(report, private=True)


def delete(session: Session, name: str) -> Reply:
    found = loadable(session).find(name, _SEE_THEM)
    if isinstance(found, Shipped):
        raise Refusal(f"{found.name} comes with Cloister, and stays. {code('/map close')} takes a map off the table.")
    kept = session.ledger.get(SavedMap, session.campaign_key, found.key)
    assert kept is not None
    session.ledger.remove(kept)
    return Reply(Report(f"Deleted the saved map {kept.name}", [f"{code('/undo')} brings it back."]), private=True)


def put_away(session: Session, report: Report) -> None:
    """An encounter's map goes when it ends. It is kept under one name, so that no drawing is lost by oversight."""
    if battle_map := map_of(session):
        _store(session, battle_map, LAST)
        take_off(session)
        report.say(f"The map is put away. The gamemaster's {code('/map load')} has it as {bold(LAST)}.")


def _store(session: Session, battle_map: BattleMap, name: str) -> None:
    old = saved_maps(session).exact(name)
    kept = SavedMap(name=name, layout=battle_map.layout, scale=battle_map.scale, picture=battle_map.picture)
    session.ledger.put(kept, session.campaign_key, old.key if old else None)
