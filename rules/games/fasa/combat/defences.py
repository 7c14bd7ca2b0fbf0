"""Dodging, ducking and parrying, from a standing stance or an action taken this round."""

from rules.data import NamedRow
from rules.games.fasa.checks.ratings import save
from rules.games.fasa.combat.to_hit import Blow
from rules.games.fasa.combat.weapons import weapon_of
from rules.games.fasa.health.body import Body, status
from rules.games.fasa.state import ACTIONS, Turn, spend, turn_of
from rules.names import Catalog
from rules.plugin.model.scene import Scene
from rules.plugin.parsing.modifiers import named
from rules.report import Report

STANCES = Catalog(
    "stance",
    [
        NamedRow(name="dodge", about="A DEX save to avoid any attack. It takes the round's remaining AP, 3 at least."),
        NamedRow(
            name="parry",
            aliases=("defend", "parry/defend"),
            about="A DEX save to block a hand-to-hand hit. It takes the round's remaining AP, 2 at least.",
        ),
        NamedRow(name="duck", about="A DEX save to avoid something thrown. It takes the remaining AP, 2 at least."),
        NamedRow(name="none", about="No AP will go on defence."),
    ],
)


def defence_against(scene: Scene, blow: Blow) -> str:
    """The defence that the target means to use, if it is any good against this blow."""
    target, weapon = blow.target, blow.weapon
    defence = turn_of(scene, target).defence or target.part(Body).stance
    if status(target).out:
        return ""
    if defence == "parry":
        armed = weapon.sort == "body" or any(weapon_of(item).sort != "body" for item in target.carried("weapon"))
        return defence if weapon.melee and armed and not named(blow.modifiers, "from behind") else ""
    return "" if defence == "duck" and weapon.sort != "thrown" else defence


def can_afford(scene: Scene, blow: Blow, defence: str, report: Report) -> bool:
    """A defence is paid for once, and lasts the round."""
    fighter = scene.fighter(blow.target)
    if fighter is None or fighter.part(Turn).defence == defence:
        return True
    if not spend(fighter, ACTIONS.find(defence).cost, everything=True):
        report.say(blow.target.secret(f"{blow.target.name} has too few AP left to {defence}.", ""))
        return False
    fighter.part(Turn).defence = defence
    return True


def parries(scene: Scene, blow: Blow, report: Report) -> bool:
    """The book gives the parry no difficulty, so it takes the attacker's level, as a dodge does."""
    if not save(scene, blow.target, "DEX", "to parry", report, blow.side).passed:
        return False
    if attacker := scene.fighter(blow.attacker):
        turn_of(scene, blow.target).parried.append(attacker.id)
    return True
