"""Defence: Size, range, shields, and the target's dodge, evasion or parry."""

from rules.data import read_toml
from rules.errors import Refusal
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.abilities import best, common, special, with_special
from rules.games.timelord.checks.difference import Sum
from rules.games.timelord.checks.modifiers import of_kind
from rules.games.timelord.combat.armour import ARMOUR
from rules.games.timelord.combat.attacks.strike import Strike
from rules.games.timelord.combat.holds import is_held, standing
from rules.games.timelord.combat.weapons import WEAPONS, fists, wielded
from rules.games.timelord.health.body import is_out
from rules.games.timelord.state import RoundState, Stance
from rules.names import fold
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code, quote

STANCES: dict[str, str] = read_toml(PACKAGE, "data/modifiers.toml")["stances"]


def set_stance(scene: Scene, sheet: Sheet, typed: str, report: Report) -> None:
    """`dodge`, `evade` or `parry`. The last two may name the one opponent that they are kept for."""
    word, _, opponent = typed.strip().partition(" ")
    found = [stance for stance in STANCES if word and stance.startswith(fold(word).removesuffix("ing"))]
    if len(found) != 1 or (opponent and found[0] not in ("evade", "parry")):
        raise Refusal(
            f"{quote(typed)} is not a stance. Choose dodge, evade, parry or none. "
            f"Evade and parry may name an opponent, as in {code('parry Guard 1')}."
        )
    guard = sheet.part(Stance)
    stance = found[0]
    if stance != "none":
        common(sheet, "Control")
    guard.stance = "" if stance == "none" else stance
    foe = scene.character(opponent.strip()) if opponent else None
    guard.against = scene.key(foe) if foe else ""
    report.say(f"{sheet.name} {STANCES[stance]}." + (f" It is kept for {foe.name} alone." if foe else ""))
    report.show("Stance", stance)


def can_defend(scene: Scene, sheet: Sheet) -> bool:
    """Whether a character can dodge, evade, parry or use a shield."""
    surprised = scene.fighting(sheet) and scene.caught_unawares(sheet)
    return not (surprised or is_held(scene, sheet) or is_out(sheet))


def _aware(scene: Scene, strike: Strike, target: Sheet) -> bool:
    return can_defend(scene, target) and not strike.has("unaware")


def _intended(scene: Scene, strike: Strike, target: Sheet) -> str:
    """The defence that the target has chosen and not yet spent: as typed, as declared, or else its stance."""
    turn = scene.state(target, RoundState)
    guard = target.part(Stance)
    if forced := of_kind(strike.modifiers, "defence"):
        return forced[0].stance
    if turn.grappling:
        return "grapple"
    stance = (turn.intention and turn.intention.stance) or guard.stance or "none"
    fighter = scene.fighting(target)
    acting = turn.attacked or (turn.action != "dodge" and (turn.action or (fighter and fighter.declared)))
    if stance == "dodge" and not acting:
        return stance
    if turn.defended or (standing(scene, guard.against) and guard.against != scene.key(strike.attacker)):
        return "none"
    return "evade" if stance == "dodge" else stance


def _parrying_skill(scene: Scene, strike: Strike, target: Sheet) -> str | None:
    """None if this attack cannot be parried. Bare hands stop only bare hands, unless they know Martial Arts."""
    if strike.weapon.ranged:
        return None
    weapon = wielded(scene, target)
    if weapon.ranged:
        weapon = WEAPONS.rows.find("gun butt") if "Marksmanship" in weapon.skills else fists()
    if weapon.natural != "soft":
        return best(target, weapon.skills)
    soft_blow = strike.weapon.natural == "soft" and not strike.martial
    # The book's weapons need not be on the sheet, so one who lists none parries with any that they are trained in.
    unlisted = () if target.carried("weapon") else ("Edged Weapons", "Blunt Weapons")
    bare_handed = ("Martial Arts", "Fisticuffs") if soft_blow else ("Martial Arts",)
    skill = best(target, (*bare_handed, *unlisted))
    return skill if special(target, skill) else None


def reaction(scene: Scene, strike: Strike, target: Sheet) -> tuple[str, str]:
    """How the target meets this attack, and the special ability that helps."""
    stance = _intended(scene, strike, target) if _aware(scene, strike, target) else "none"
    if stance == "dodge" and strike.has("contorted"):
        return "none", ""
    if stance == "grapple":
        return stance, best(target, WEAPONS.rows.find("grapple").skills)
    if stance == "parry":
        skill = _parrying_skill(scene, strike, target)
        return ("evade", "Gymnastics") if skill is None else (stance, skill)
    return stance, "Gymnastics"


def defence(scene: Scene, strike: Strike, target: Sheet) -> Sum:
    total = Sum("Defence")
    if aim := strike.aim:
        total.add(aim.label, aim.size)
    else:
        total.add("Size", common(target, "Size"), target)
    if not strike.at_area:
        _add_own_efforts(total, scene, strike, target)
    if strike.range and not WEAPONS.range_table(strike.weapon):
        total.add("range", strike.range)
    if strike.weapon.penalty and not strike.burst:
        total.add("single shot" if strike.weapon.automatic else "inaccurate weapon", strike.weapon.penalty)
    return total.modify(strike.modifiers, "difficulty")


def _add_own_efforts(total: Sum, scene: Scene, strike: Strike, target: Sheet) -> None:
    if strike.has("contorted"):
        with_special(total, target, "Contortionism")
    stance, skill = reaction(scene, strike, target)
    if stance != "none":
        with_special(total.add(f"{stance} with Control", common(target, "Control"), target), target, skill)
    stated = of_kind(strike.modifiers, "shield")
    shield = stated[0].value if stated else max((each.shield for each in ARMOUR.carried(target)), default=0)
    if shield and _aware(scene, strike, target) and not strike.has("past shield"):
        total.add("shield", shield, None if stated else target)


def spend_reaction(scene: Scene, strike: Strike, target: Sheet) -> None:
    stance, _ = reaction(scene, strike, target)
    turn = scene.state(target, RoundState)
    if stance == "dodge":
        turn.forfeit = "dodged"
    turn.defended |= stance in ("evade", "parry")
