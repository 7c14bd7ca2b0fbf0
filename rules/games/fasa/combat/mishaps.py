"""Critical hits and fumbles."""

from typing import Literal

from rules.data import Row
from rules.games.fasa.character.sheet import SHEET
from rules.games.fasa.checks.ratings import save
from rules.games.fasa.combat.to_hit import Attack
from rules.games.fasa.combat.weapons import WEAPONS, Weapon, table_a
from rules.games.fasa.health.injury import kill, knock_out, tire, wound
from rules.games.fasa.state import FightState, stun
from rules.games.fasa.tables import draw
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Item, Sheet
from rules.report import Report
from rules.text import bold, code, stressed


class Mishap(Row):
    """What a row of either table does to its victim, who is the defender of a hit and the maker of a fumble."""

    harms: Literal["", "victim", "ally"] = ""
    ally: Literal["", "normal", "most"] = ""
    table_a: bool = False
    own_weapon: bool = False
    temporary: int = 0
    save: str = ""
    falls: bool = False
    stunned: bool = False
    drops: bool = False
    breaks: bool = False
    unconscious: bool = False
    killed: bool = False


def roll_mishap(scene: Scene, table: str, weapon: Weapon, report: Report) -> tuple[Mishap, int]:
    """The row, and the damage that it does to its victim."""
    drawn, faces = draw(scene.dice, table)
    mishap = drawn.read(Mishap)
    report.say(stressed(f"{bold(table.replace('-', ' ').capitalize())} [{faces}]: {drawn.text}."))
    if mishap.harms == "ally":
        _ally_takes(drawn.values[0], report)
    if mishap.table_a:
        extra = table_a(scene.dice, weapon.sort)
        report.say(f"Extra damage: {extra}")
        return mishap, extra.total
    if mishap.own_weapon:
        return mishap, weapon.most // 2
    return mishap, drawn.values[0] if mishap.harms == "victim" else 0


def apply_mishap(scene: Scene, victim: Sheet, mishap: Mishap, held: Item | None, report: Report) -> None:
    """Everything but the damage. `held` is the victim's weapon."""
    slipped = bool(mishap.save) and "DEX" in victim.stats and not save(scene, victim, "DEX", mishap.save, report).passed
    if mishap.falls or slipped:
        scene.state(victim, FightState).take_posture("prone")
    if mishap.drops or (slipped and mishap.falls):
        scene.state(victim, FightState).drop(held)
    if mishap.stunned:
        stun(scene, victim)
    if mishap.ally == "normal":
        _ally_takes((WEAPONS.row(held) if held else WEAPONS.rows.find("Fist")).roll(scene.dice).total, report)
    if mishap.breaks and held:
        victim.use_up(held)
    if mishap.unconscious:
        knock_out(scene, victim, report)
    if mishap.killed:
        kill(victim)


def fumble(scene: Scene, attack: Attack, report: Report) -> None:
    attacker = attack.attacker
    mishap, damage = roll_mishap(scene, "fumble", attack.weapon, report)
    if mishap.ally == "most":
        _ally_takes(attack.weapon.most, report)
    apply_mishap(scene, attacker, mishap, attack.item, report)
    if damage and "END" in attacker.stats:
        if mishap.own_weapon and attack.weapon.stuns:
            tire(scene, attacker, damage, report, stun=True)
        else:
            wound(scene, attacker, damage, report)
        tire(scene, attacker, mishap.temporary, report)
        report.say(f"{attacker.name}: {SHEET.status_text(attacker)}")


def _ally_takes(amount: int, report: Report) -> None:
    """Who is nearest is left to the gamemaster."""
    report.say(f"For the ally: {code(f'/damage amount:{amount}')}")
