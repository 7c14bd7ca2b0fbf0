"""Dodging, ducking and parrying, from a standing stance or an action taken this round."""

from rules.data import NamedRow, load_catalog
from rules.games.fasa import PACKAGE
from rules.games.fasa.checks.ratings import save
from rules.games.fasa.combat.to_hit import Attack
from rules.games.fasa.combat.weapons import WEAPONS, worn
from rules.games.fasa.health.body import Body, status
from rules.games.fasa.state import ACTIONS, FightState, spend
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import named
from rules.report import Report

STANCES = load_catalog(PACKAGE, "data/actions.toml", "stance", NamedRow)


def defence_against(scene: Scene, attack: Attack) -> str:
    """The defence that the target means to use, if it is any good against this attack."""
    defence = scene.state(attack.target, FightState).defence or attack.target.part(Body).stance
    if status(attack.target).out:
        return ""
    if defence == "parry" and (not attack.weapon.melee or named(attack.modifiers, "from behind")):
        return ""
    return "" if defence == "duck" and attack.weapon.sort != "thrown" else defence


def choose_defence(scene: Scene, attack: Attack, report: Report) -> str:
    """The defence that the target makes, once it is paid for."""
    defence = defence_against(scene, attack)
    if defence == "parry" and attack.weapon.sort != "body" and not _can_block(scene, attack.target):
        report.say(f"{attack.target.name} has nothing to parry a weapon with, so a hit cannot be stopped.")
        return ""
    return defence if defence and _pay_for(scene, attack, defence, report) else ""


def _can_block(scene: Scene, sheet: Sheet) -> bool:
    armed = any(WEAPONS.row(item).sort != "body" for item in scene.state(sheet, FightState).held(sheet))
    return armed or any(armour.shield for armour in worn(sheet))


def _pay_for(scene: Scene, attack: Attack, defence: str, report: Report) -> bool:
    """A defence is paid for once, and lasts the round."""
    fighter = scene.fighter(attack.target)
    if fighter is None or fighter.part(FightState).defence == defence:
        return True
    if not spend(fighter, ACTIONS.find(defence).cost, everything=True):
        report.say(attack.target.secret(f"{attack.target.name} has too few AP left to {defence}.", ""))
        return False
    fighter.part(FightState).defence = defence
    return True


def parries(scene: Scene, attack: Attack, report: Report) -> bool:
    """The book gives the parry no difficulty, so it takes the attacker's level, as a dodge does."""
    if not save(scene, attack.target, "DEX", "to parry", report, attack.side).passed:
        return False
    if attacker := scene.fighter(attack.attacker):
        scene.state(attack.target, FightState).parried.append(attacker.id)
    return True
