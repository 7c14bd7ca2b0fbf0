"""Making, choosing, listing, handing over and deleting characters."""

from rules.errors import Refusal
from rules.names import checked_name
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.pairs import read_pairs
from rules.referee.characters.edits import completions
from rules.referee.characters.sheets import sheet_reply, side_by_side
from rules.referee.core.actions import Press, action, confirm
from rules.referee.core.pages import page_of
from rules.referee.core.records import Character
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Label
from rules.referee.core.suggestions import Options
from rules.referee.encounters.combatants.joining import withdraw
from rules.report import Report
from rules.text import bold, code, mention, plural

PAGE, PARTY_PAGE = 25, 10


def blank_sheet(session: Session, name: str, game: str | None, *, npc: bool) -> Sheet:
    """A new sheet, once it is clear that this person may add it here."""
    session.need_store()
    if npc:
        session.need_gm("make an NPC")
    sheet = Sheet(name=checked_name(name), game=session.game(game).id, npc=npc)
    session.characters.check_free(sheet.name)
    session.characters.check_room()
    return sheet


def create(session: Session, name: str, stats: str, game: str | None, *, npc: bool) -> Reply:
    sheet = blank_sheet(session, name, game, npc=npc)
    rules = session.game(sheet=sheet).sheet
    pairs = read_pairs(stats)
    given = rules.set(sheet, pairs)
    reply = welcome(session, sheet)
    reply.report.say(*completions(rules, pairs, given), *rules.doubts(given))
    return reply


def welcome(session: Session, sheet: Sheet) -> Reply:
    """Store a new character as its maker's active one, and show it."""
    roster = session.characters
    character = session.log.character = roster.add(Character.of(sheet, session.caller.user))
    roster.activate(character, session.caller.user)
    reply = sheet_reply(session, character, private=character.npc)
    reply.report.title = f"{character.name} is ready"
    reply.report.say(f"Now active: roll with {code('/skill')}, and change figures with {code('/character set')}.")
    return reply


def use(session: Session, name: str) -> Reply:
    """Make a character active, copying it into the campaign if it is a personal one."""
    roster = session.characters
    user = session.caller.user
    here = roster.exact(name)
    own = session.personal.exact(name)
    if not here and not own and not roster.suggest(name):
        own = session.personal.find(name) if session.personal.suggest(name) else None
    if own and not here:
        character = roster.add(Character.of(own, user))
        return take_up(session, character, "Copied into this campaign; your own copy stays as it is.")
    character = here or roster.find(name)
    if session.ledger.address(character).scope != roster.scope:
        raise Refusal(f"{character.name} belongs to this encounter alone. Name it with {code('character:')}.")
    return take_up(session, character)


def take_up(session: Session, character: Character, *notes: str) -> Reply:
    """Make a character active. One that has no player yet becomes theirs."""
    if not character.npc and not character.owner:
        character.owner = session.caller.user
    session.characters.activate(session.characters.playable(character), session.caller.user)
    session.log.character = character
    report = Report(f"{character.name} is active", [f"{mention(session.caller.user)} plays {character.name}.", *notes])
    return Reply(report, private=character.npc)


def usable(session: Session, text: str, options: Options) -> list[str]:
    """Autocomplete: their own characters, unclaimed ones, and their personal ones."""
    roster = session.characters
    free = [each.name for each in session.ledger.labels(Character, roster.scope).suggest(text) if _unclaimed(each)]
    lasting = session.ledger.labels(Character, roster.scope)
    own = [name for name in roster.suggest(text, playable=True) if lasting.exact(name)]
    return list(dict.fromkeys([*own, *free, *session.personal.suggest(text)]))


def list_characters(session: Session, page: int = 0) -> Reply:
    roster = session.characters
    active = roster.active()
    labels = [label for label in session.ledger.labels(Character, roster.scope) if session.gm or not label.hidden]
    labels.sort(key=lambda label: (label.owner != session.caller.user, label.hidden))
    shown = page_of(labels, page, PAGE)
    title = "Characters" if session.campaign_key else "Your characters"
    report = Report(title, footer=shown.footer(plural(len(labels), "character")))
    for label in shown.items:
        whose = "NPC" if label.hidden else mention(label.owner) if label.owner else "free to take"
        report.say(f"{bold(label.name)} · {whose}" + (" · active" if active and active.name == label.name else ""))
    if not labels:
        report.say(f"None yet. Make one with {code('/character create')}.")
    return Reply(report, private=True, controls=shown.buttons(_list_page))


def party(session: Session, page: int = 0) -> Reply:
    campaign = session.need_gm("see the party overview")
    labels = [label for label in session.ledger.labels(Character, session.campaign_key) if not label.hidden]
    report = Report(f"{campaign.name}: the party", [] if labels else ["No player has a character yet."])
    shown = page_of(labels, page, PARTY_PAGE)
    report.footer = shown.footer()
    for label in shown.items:
        sheet = session.characters.playable(session.characters.by_key(label.key))
        rules = session.game(sheet=sheet).sheet
        first_group = next((stat.group for stat in rules.stats), "")
        held = [stat.name for stat in rules.stats if stat.group == first_group and stat.name in sheet.stats]
        lines = (
            f"{mention(sheet.owner) if sheet.owner else 'No player'} · {rules.status_text(sheet)}",
            *side_by_side([f"{name} {sheet.stats[name]}" for name in held]),
            ", ".join(item.name for item in sheet.gear[:8] if item.kind != "gear"),
        )
        report.show(sheet.name, "\n".join(line for line in lines if line))
    return Reply(report, private=True, controls=shown.buttons(_party_page))


def rename(session: Session, name: str, character: str | None) -> Reply:
    sheet = session.log.character = session.characters.actor(character)
    old = sheet.name
    new = checked_name(name)
    session.characters.check_free(new, apart_from=sheet)
    sheet.name = new
    return Reply(Report(f"{old} is now {new}"), private=sheet.npc)


def give(session: Session, user: int, character: str | None) -> Reply:
    """Hand a character to a player. An NPC becomes a player's character."""
    session.need_campaign()
    roster = session.characters
    sheet = session.log.character = roster.actor(character)
    if session.ledger.address(sheet).scope != roster.scope:
        raise Refusal(f"{sheet.name} belongs to this encounter alone. Hand over a character of the campaign's.")
    sheet.owner = user
    sheet.npc = False
    if not roster.playing(user):
        roster.activate(sheet, user)
    return Reply(Report(f"{sheet.name} changes hands", [f"{mention(user)} now plays {sheet.name}."]))


def delete(session: Session, name: str) -> Reply:
    sheet = session.characters.actor(name)
    yes = _delete.button("Delete", session.ledger.key(sheet), style="danger")
    return confirm(f"Delete {sheet.name}?", f"The whole sheet goes. {code('/undo')} can bring it back.", yes)


@action("delete")
def _delete(session: Session, press: Press) -> Reply:
    roster = session.characters
    sheet = roster.playable(roster.by_key(press.args[0]))
    session.log.visibility = "gm" if sheet.npc else "public"
    next_turn = withdraw(session, sheet)
    session.ledger.remove(sheet)
    report = Report(f"Deleted {sheet.name}", [f"{code('/undo')} brings the sheet back."])
    return Reply(report, private=True, replace=True, then=next_turn)


@action("characters")
def _list_page(session: Session, press: Press) -> Reply:
    return list_characters(session, press.number()).in_place()


@action("party")
def _party_page(session: Session, press: Press) -> Reply:
    return party(session, press.number()).in_place()


def _unclaimed(label: Label) -> bool:
    return not label.owner and not label.hidden
