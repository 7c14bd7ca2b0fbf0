"""What a hit does: armour, Wounds, a lost weapon or a hold."""

from rules.games.timelord.character.abilities import common, special
from rules.games.timelord.character.sheet import SHEET
from rules.games.timelord.checks.difference import contest
from rules.games.timelord.combat.armour import protection
from rules.games.timelord.combat.attacks.strike import Strike
from rules.games.timelord.combat.holds import holds_on
from rules.games.timelord.combat.weapons import attack_with, dropped_by, wielded
from rules.games.timelord.health.body import injure
from rules.games.timelord.state import RoundState, Stance
from rules.names import MAX_NAME
from rules.plugin.model.results import Damage
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import plural, shorten

Harm = list[tuple[Sheet, int]]
"""Each victim, with the Wounds that they took."""


def pierces(scene: Scene, target: Sheet, wounds: int, armour: int, report: Report) -> bool:
    """Armour stops all of a blow or none of it."""
    if not armour:
        return True
    through, working = contest(scene.dice, ("Wounds", wounds), ("Armour", armour), target)
    report.say(f"{target.name}'s armour {'is pierced' if through else 'holds'}{working}")
    return through


def blow(scene: Scene, target: Sheet, wounds: int, report: Report) -> int:
    """Wounds from no attacker in particular, against armour and then Strength. Gives those taken."""
    if not pierces(scene, target, wounds, protection(target), report):
        return 0
    injure(scene, target, wounds, report)
    return wounds


def land(scene: Scene, strike: Strike, target: Sheet, wounds: int, report: Report) -> int:
    """An attack that has hit. Gives the Wounds taken."""
    if strike.weapon.holds:
        _seize(scene, strike, target, report)
        return 0
    if strike.has("break weapon"):
        _break_weapon(scene, strike, target, report)
        return 0
    part = strike.aim.part if strike.aim else "body"
    armour = strike.amount("armour") if strike.has("armour") else protection(target, part, laser=strike.weapon.laser)
    # As with reflective armour, an immunity adds to Armour where there is any, and otherwise to Strength.
    immunity = special(target, "Special Immunity") if strike.has("immunity") else 0
    if not pierces(scene, target, wounds, armour and armour + immunity, report):
        return 0
    if strike.has("disarm"):
        _disarm(scene, strike, target, report)
        return 0
    outpaced = special(strike.attacker, "Fast Reactions") > special(target, "Fast Reactions")
    injure(scene, target, wounds, report, 0 if armour else immunity, at_once=outpaced)
    return wounds


def show_harm(report: Report, harm: Harm) -> None:
    SHEET.show_harm(report, [(sheet, Damage(wounds, plural(wounds, "Wound"))) for sheet, wounds in harm])


def _seize(scene: Scene, strike: Strike, target: Sheet, report: Report) -> None:
    captor = strike.attacker
    own = common(captor, "Strength")
    theirs = common(target, "Strength")
    held, working = contest(scene.dice, ("Strength", own), ("Strength", theirs), captor, target)
    report.say(f"{target.name} {'is restrained' if held else 'shakes off the hold'}{working}")
    if held:
        report.lead(f"{captor.name} seizes {target.name}.")
        holds = holds_on(scene, target)
        scene.state(target, RoundState).seized |= not holds
        holds[scene.key(captor)] = own + attack_with(captor, strike.weapon).total


def _disarm(scene: Scene, strike: Strike, target: Sheet, report: Report) -> None:
    weapon = wielded(scene, target)
    strength = ("Strength", common(target, "Strength"))
    dropped, working = contest(scene.dice, ("Wounds", strike.wounds), strength, strike.attacker, target)
    report.say(f"{target.name} {'drops' if dropped else 'keeps hold of'} the weapon{working}")
    if dropped and not weapon.natural:
        report.lead(f"{strike.attacker.name} disarms {target.name}.")
        dropped_by(scene, target).append(weapon.name)


def _break_weapon(scene: Scene, strike: Strike, target: Sheet, report: Report) -> None:
    weapon = wielded(scene, target)
    strength = ("Strength", strike.amount("break weapon"))
    broken, working = contest(scene.dice, ("Wounds", strike.wounds), strength, strike.attacker)
    report.say(f"{target.name}'s weapon {'breaks' if broken else 'holds'}{working}")
    if broken and not weapon.natural and (item := target.item(weapon.name)):
        report.lead(f"{strike.attacker.name} breaks {target.name}'s weapon.")
        item.name = shorten(f"broken {item.name}", MAX_NAME)
        item.kind = "gear"
        if target.part(Stance).stance == "parry" and not target.carried("weapon"):
            target.part(Stance).stance = "evade"
