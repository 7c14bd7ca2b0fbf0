"""*Loot* and *Keep*: what a fight leaves behind, until the channel's next fight ends."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.names import unnumbered
from rules.plugin.model.fight import PLAYERS
from rules.plugin.model.sheet import Item, Sheet
from rules.referee.core.actions import Press, action
from rules.referee.core.pages import page_of
from rules.referee.core.records import Character
from rules.referee.core.replies import MENU_OPTIONS, Button, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.combatants.numbering import free_names
from rules.referee.encounters.hiding import is_hidden
from rules.referee.encounters.records import Encounter
from rules.referee.things.holders import holder_of, stash
from rules.referee.things.items import counted
from rules.referee.things.records import Remains
from rules.report import Report
from rules.text import code, listing, shorten

_MOST_NAMED = 30


def offer_spoils(session: Session, fight: Encounter, extras: Sequence[Character], reply: Reply) -> Reply:
    """Remember the NPCs of a fight that is ending, and offer them. The public offer is the same whoever is hidden."""
    seen = [each for each in fight.fighters if each.sheet.npc and not each.hidden]
    if not seen and not extras:
        return reply
    remains = Remains(
        entry=session.entry_id,
        extras={session.key(each): Sheet(**each.model_dump(include=set(Sheet.model_fields))) for each in extras},
        seen=[each.character for each in seen],
        allies=[each.character for each in seen if each.side == PLAYERS],
    )
    session.ledger.put(remains, session.campaign_key, session.caller.channel)
    offers: list[Button | Menu] = []
    if any(each.side != PLAYERS and _loose(session, each.sheet) for each in seen):
        offers.append(_loot.button("Loot", remains.entry, style="primary"))
    keep = _choose.button("Keep", 0, remains.entry)
    if any(key in remains.extras for key in remains.seen):
        offers.append(keep)
    elif extras:
        report = Report("Hidden combatants leave", ["Keep makes one an NPC of the campaign."])
        reply.then.append(Reply(report, private=True, controls=[keep]))
    reply.controls[:0] = offers
    return reply


@action("loot")
def _loot(session: Session, press: Press) -> Reply:
    """The button strips the fallen foes. Its menu strips someone else, such as a prisoner."""
    remains = _remains(session, press.number(), "loot the fallen")
    laden = _laden(session, remains)
    fallen = [key for key, sheet in laden.items() if key not in remains.allies and _is_out(session, sheet)]
    stripped = [laden.pop(key) for key in press.values or fallen if key in laden]
    if not stripped and (press.values or not laden):
        raise Refusal(f"There is nothing left to take. See what the stash holds with {code('/item list')}.")
    others = [(sheet.name, key) for key, sheet in laden.items()][:MENU_OPTIONS]
    report = Report("Still armed", ["Choose anyone who has given up, to put what they carry in the stash."])
    rest = Reply(report, private=True, controls=[_loot.menu("Take from…", others, remains.entry)])
    if not stripped:
        return rest
    return Reply(_strip(session, stripped), then=[rest] if others and not press.values else [])


@action("keepable")
def _choose(session: Session, press: Press) -> Reply:
    remains = _remains(session, press.number(1), "keep an NPC")
    if not remains.extras:
        raise Refusal(f"Everyone has been kept already. See them with {code('/character list')}.")
    if len(remains.extras) == 1:
        return _kept(session, remains, next(iter(remains.extras)))
    report = Report("Keep an NPC", ["They stay in the campaign with their wounds and gear."])
    return Reply(report, private=True, controls=_choices(session, remains, press.number()))


@action("keep npc")
def _keep(session: Session, press: Press) -> Reply:
    remains = _remains(session, press.number(), "keep an NPC")
    if not press.values or press.values[0] not in remains.extras:
        raise Refusal(f"That NPC has been kept already. See them with {code('/character list')}.")
    return _kept(session, remains, press.values[0]).in_place()


def _remains(session: Session, entry: int, to: str) -> Remains:
    session.need_gm(to)
    remains = session.ledger.get(Remains, session.campaign_key, session.caller.channel)
    if remains is None or remains.entry != entry:
        raise Refusal(f"That is not the last fight to have ended here. Add things with {code('/item add')}.")
    return remains


def _is_out(session: Session, sheet: Sheet) -> bool:
    return session.game(sheet=sheet).sheet.status(sheet).out


def _loose(session: Session, sheet: Sheet) -> list[Item]:
    return [item for item in sheet.gear if item.count and not session.game(sheet=sheet).sheet.is_innate(item)]


def _laden(session: Session, remains: Remains) -> dict[str, Sheet]:
    """Those who were in sight and have something to take, by key."""
    kept = {key: sheet for key in remains.seen if (sheet := session.by_key(key)) and not is_hidden(session, sheet)}
    sheets = {key: remains.extras.get(key) or kept.get(key) for key in remains.seen}
    return {key: sheet for key, sheet in sheets.items() if sheet and _loose(session, sheet)}


def _strip(session: Session, sheets: Sequence[Sheet]) -> Report:
    shared = stash(session)
    gained: dict[str, Item] = {}
    for sheet in sheets:
        for item in _loose(session, sheet):
            taken = holder_of(session, sheet).remove(item, item.count)
            name = shared.put(taken).name
            gained.setdefault(name, Item(name=name, count=0)).count += taken.count
    items = list(gained.values())
    more = ", with more" if items[_MOST_NAMED:] else ""
    report = Report(f"Loot from {shorten(listing(sheet.name for sheet in sheets), 150)}")
    line = f"The stash gains {counted(items[:_MOST_NAMED])}{more}"
    session.tell("gained", line)
    report.say(f"{line}.")
    report.footer = "/item take brings things out of the stash."
    return report


def _choices(session: Session, remains: Remains, page: int = 0) -> list[Button | Menu]:
    """The living come first."""
    rules = session.game().sheet
    shown = page_of(sorted(remains.extras.items(), key=lambda each: rules.status(each[1]).dead), page, MENU_OPTIONS)
    options = [(sheet.name, key) for key, sheet in shown.items]
    notes = {
        key: rules.status(sheet).condition + ("" if key in remains.seen else ", hidden") for key, sheet in shown.items
    }
    return [Menu("Keep…", _keep.call(remains.entry), options, notes), *shown.buttons(_choose, remains.entry)]


def _kept(session: Session, remains: Remains, key: str) -> Reply:
    sheet = Character.of(remains.extras.pop(key), 0)
    if session.characters.exact(sheet.name):
        (sheet.name,) = free_names(session, unnumbered(sheet.name), 1, hidden=True)
    session.characters.check_free(sheet.name)
    session.ledger.put(sheet, session.campaign_key, key)
    lines = [f"An NPC of the campaign. Give them a name of their own with {code('/character rename')}."]
    controls = _choices(session, remains) if remains.extras else []
    return Reply(Report(f"{sheet.name} is kept", lines), private=True, controls=controls)
