"""Makes the attack that a shortcut holds, asking whom it is for."""

from rules.errors import Refusal
from rules.plugin.model.sheet import SavedAttack, Sheet
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import MENU_OPTIONS, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.attacks import attack
from rules.referee.encounters.combat.aim import Aim
from rules.referee.encounters.combat.positions import targets_for
from rules.referee.journal.entries import recall
from rules.report import Report
from rules.text import code


def use_saved_attack(session: Session, sheet: Sheet, name: str, target: str | None) -> Reply:
    saved = sheet.rolls.get(name)
    if not isinstance(saved, SavedAttack):
        raise Refusal(f"{sheet.name} no longer has that attack. Save it again with {code('/character shortcut')}.")
    if whom := target or saved.target:
        return attack(session, whom, sheet.name, Aim(saved.weapon, saved.range, saved.modifier))
    fight, fighter = session.fight, session.fighter(sheet)
    targets = targets_for(session, fight, fighter) if fight and fighter else []
    if not targets:
        raise Refusal(f"{name} is an attack, and {sheet.name} has no opponent in sight. Add {code('target:')}.")
    session.log.memo["shortcut"] = name
    options = [(each.sheet.name, each.sheet.name) for each in targets[:MENU_OPTIONS]]
    menu = _at_target.menu("Attack…", options, session.key(sheet), session.entry_id)
    return Reply(Report(f"{sheet.name}: {name}", [str(saved), "Choose a target."]), private=True, controls=[menu])


@action("shortcut-target")
def _at_target(session: Session, press: Press) -> Reply:
    _, note = recall(session, press.number(1))
    sheet = session.characters.playable(session.characters.by_key(press.args[0]))
    return use_saved_attack(session, sheet, note.memo["shortcut"], press.values[0])
