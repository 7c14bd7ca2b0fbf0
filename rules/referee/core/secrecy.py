"""Who sees what: secret rolls, the gamemaster's working, and hidden combatants."""

import re
from dataclasses import replace

from rules.errors import Refusal
from rules.plugin.model.fight import Fight
from rules.referee.cards.pictures import noted_files
from rules.referee.core.actions import Press, action
from rules.referee.core.hiding import hidden_fighters
from rules.referee.core.records import Character
from rules.referee.core.replies import Button, Echo, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Entry
from rules.referee.display.explaining import explained
from rules.referee.journal.entries import Note, recall
from rules.report import Report
from rules.text import TYPED, for_players, mention, stressed, veil

UNSEEN, UNSEEN_GEAR = "Someone unseen", "something unseen"


def keep_secret(session: Session, reply: Reply) -> None:
    """Answer the roller alone. In a campaign, the table learns that a player has rolled."""
    reply.private = True
    reply.replace = False
    if not session.campaign_key:
        reply.controls.append(echo.button("Reveal"))
        return
    show = reveal.button("Reveal", session.entry_id)
    reply.controls.append(show)
    if not session.gm:
        stub = Report("A secret roll", [f"{mention(session.caller.user)} rolled in secret."])
        reply.then.insert(0, Reply(stub, controls=[view.button("View", session.entry_id), show]))


def with_hidden_elsewhere(session: Session, fight: Fight | None) -> Fight | None:
    """This channel's fight, joined by the NPCs that the command touched and that another channel's encounter hides."""
    here = fight.fighters if fight else []
    npcs = {key: sheet for key, sheet in session.ledger.loaded(Character).items() if sheet.npc}
    for fighter in here:
        npcs.pop(fighter.character, None)
    if not npcs or not session.campaign_key:
        return fight
    hidden = hidden_fighters(session.transaction, session.campaign_key, session.encounter_scope)
    elsewhere = [each.with_sheet(npcs[each.character]) for each in hidden if each.character in npcs]
    if elsewhere and session.fight:
        elsewhere = [each for each in elsewhere if not session.fight.fighter(each.sheet)]
    return Fight.model_construct(fighters=[*here, *elsewhere]) if elsewhere else fight


def veil_hidden(fight: Fight | None, report: Report) -> Report:
    """The report with the names of hidden combatants veiled."""
    if not fight or not any(fighter.hidden for fighter in fight.fighters):
        return report
    instead = _stand_ins(fight)
    longest_first = "|".join(map(re.escape, sorted(instead, key=len, reverse=True)))
    names = re.compile(rf"{TYPED}[^{TYPED}\n]*{TYPED}|(?<!\w)(?:{longest_first})(?!\w)")

    def veiled(text: str) -> str:
        public = for_players(text)
        scrubbed = names.sub(lambda name: instead.get(name[0], name[0]), public)
        return text if scrubbed == public else veil(text, scrubbed)

    return report.reworded(veiled)


def offers_details(reply: Reply) -> bool:
    """Whether it has a *Details* button of its own."""
    return any(isinstance(control, Button) and control.label == "Details" for control in reply.controls)


@action("details")
def details(session: Session, press: Press) -> Reply:
    """A check or an attack is explained to whoever could see it. Only the gamemaster gets what was veiled."""
    entry, note = recall(session, press.number(), live=False)
    if not note.report.method:
        session.need_gm("see the details")
    elif entry.visibility != "public":
        _need_roller(session, entry)
    return Reply(explained(note.report, gm=session.gm), private=True)


@action("how")
def how_it_is_rolled(session: Session, press: Press) -> Reply:
    """*Details* outside a campaign, where no roll is kept."""
    return Reply(explained(Report("How it is rolled", method=press.args[0]), gm=False), private=True)


@action("view")
def view(session: Session, press: Press) -> Reply:
    entry, note = recall(session, press.number(), live=False)
    _need_roller(session, entry)
    return Reply(note.report, private=True, controls=_own_details(entry, note), files=noted_files(note.memo))


@action("reveal")
def reveal(session: Session, press: Press) -> Reply:
    entry, note = recall(session, press.number(), live=False)
    _need_roller(session, entry)
    if entry.visibility == "public":
        raise Refusal("That roll has been revealed already. It is in the log.")
    session.transaction.amend(replace(entry, visibility="public"))
    since = ", since undone" if entry.undone else ""
    report = note.report.say(stressed(f"A secret roll by {mention(entry.actor)}{since}."))
    return Reply(report, controls=_own_details(entry, note), files=noted_files(note.memo))


@action("echo")
def echo(session: Session, press: Press) -> Echo:
    """Only the roller can see this button, and nothing is stored to check against."""
    return Echo()


def _own_details(entry: Entry, note: Note) -> list[Button | Menu]:
    return [details.button("Details", entry.id)] if note.report.method else []


def _stand_ins(fight: Fight) -> dict[str, str]:
    """What players read for each name. One that holds a hidden name, as Dalek gun holds Dalek, is taken whole."""
    hidden = {fighter.sheet.name: UNSEEN for fighter in fight.fighters if fighter.hidden}
    instead = {}
    for fighter in sorted(fight.fighters, key=lambda fighter: not fighter.hidden):
        instead[fighter.sheet.name] = fighter.sheet.name
        for item in fighter.sheet.gear:
            if any(name in item.name for name in hidden):
                instead[item.name] = UNSEEN_GEAR if fighter.hidden else item.name
    return instead | hidden


def _need_roller(session: Session, entry: Entry) -> None:
    if not session.gm and session.caller.user != entry.actor:
        raise Refusal(f"That roll is for {mention(entry.actor)} and the gamemaster. Ask one of them to reveal it.")
