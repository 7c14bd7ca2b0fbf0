"""The end of one adventure and the start of the next, and taking up what was earned."""

from rules.errors import Refusal
from rules.names import Catalog, checked_name
from rules.plugin.contract.stats import Stat
from rules.referee.cards.decks import Setting, begin_adventure
from rules.referee.core.actions import Press, action
from rules.referee.core.records import Character
from rules.referee.core.replies import MENU_OPTIONS, Button, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Options, words
from rules.report import Report
from rules.text import bold, shorten


def next_adventure(session: Session, name: str | None, setting: Setting) -> Reply:
    """Close the adventure for each of the party, start the next, and say who can improve."""
    campaign = session.need_gm("start the next adventure")
    campaign.adventure += 1
    campaign.adventure_name = checked_name(name) if name else ""
    title = f"Adventure {campaign.adventure}" + (f": {campaign.adventure_name}" if name else "")
    report = Report(title if name else f"{title} begins")
    session.tell("adventure", title, about=str(campaign.adventure))
    begin_adventure(session, setting, report)
    earned = False
    for sheet in session.party():
        advancement = session.game(sheet=sheet).advancement
        advancement.close_adventure(session, sheet, report)
        sheet.used = {}
        sheet.succeeded = {}
        if offers := advancement.offers(sheet):
            report.say(f"{bold(sheet.name)} can improve: {shorten(', '.join(offers), 150)}")
            earned = True
    return Reply(report, controls=[_offer.button("Improve my character", style="primary")] if earned else [])


def improve(session: Session, offer: str | None, character: str | None) -> Reply:
    sheet = session.characters.actor(character)
    return _take(session, sheet, offer) if offer else _offered(session, sheet)


def offer_names(session: Session, text: str, options: Options) -> list[str]:
    return words(_offers(session, session.characters.actor(options.get("character"))), text)


@action("offers")
def _offer(session: Session, press: Press) -> Reply:
    return _offered(session, session.characters.actor(None))


@action("improve")
def _chosen(session: Session, press: Press) -> Reply:
    roster = session.characters
    return _take(session, roster.playable(roster.by_key(press.args[0])), press.values[0])


def _offers(session: Session, sheet: Character) -> list[str]:
    advancement = session.game(sheet=sheet).advancement
    offers = advancement.offers(sheet)
    if not offers:
        raise Refusal(f"{sheet.name} has nothing to take up. {advancement.growth(sheet)}")
    return offers


def _offered(session: Session, sheet: Character) -> Reply:
    """List what a character can improve, by price, with menus to choose from."""
    offers = _offers(session, sheet)
    advancement = session.game(sheet=sheet).advancement
    by_price = dict[str, list[str]]()
    for offer in offers:
        by_price.setdefault(advancement.price(sheet, offer), []).append(offer)
    report = Report(f"{sheet.name} can improve", [funds] if (funds := advancement.funds(sheet)) else [])
    for price, alike in by_price.items():
        listed = f"any of {len(alike)} in the menus" if len(alike) > MENU_OPTIONS else ", ".join(alike)
        report.say(f"{bold(price)}: {listed}" if price else shorten(", ".join(alike), 1500))
    return Reply(report, private=True, controls=_menus(session, sheet, offers))


def _take(session: Session, sheet: Character, typed: str) -> Reply:
    """Apply one improvement, and offer what is left."""
    advancement = session.game(sheet=sheet).advancement
    offer = Catalog("improvement on offer", [Stat(name=name) for name in _offers(session, sheet)]).find(typed).name
    report = Report(f"{sheet.name} improves: {offer}")
    before = (dict(sheet.stats), list(sheet.gear))
    advancement.improve(session, sheet, offer, report)
    session.log.character = sheet
    if (sheet.stats, sheet.gear) != before:
        session.tell("gained", f"{bold(sheet.name)} improved {offer}")
    return Reply(report, sheet.npc, _menus(session, sheet, advancement.offers(sheet)))


def _menus(session: Session, sheet: Character, offers: list[str]) -> list[Button | Menu]:
    price = session.game(sheet=sheet).advancement.price
    options = [
        (" · ".join(filter(None, (each, price(sheet, each)))), each[:100]) for each in offers[: 4 * MENU_OPTIONS]
    ]
    key = session.ledger.key(sheet)
    pages = [options[at : at + MENU_OPTIONS] for at in range(0, len(options), MENU_OPTIONS)]
    prompts = [f"{page[0][1]} … {page[-1][1]}" for page in pages] if len(pages) > 1 else [f"Improve {sheet.name}"]
    return [_chosen.menu(prompts[at], page, key, at * MENU_OPTIONS) for at, page in enumerate(pages)]
