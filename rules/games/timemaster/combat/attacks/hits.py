"""What a lettered result does to a person: location, armour, damage and all that follows."""

from rules.games.timemaster.character.abilities import has, penetration_bonus, word
from rules.games.timemaster.character.skills import driving, riding
from rules.games.timemaster.checks.action_table import LETTERS
from rules.games.timemaster.combat.armour import ARMOUR, Location, crumple, guarding, is_armoured
from rules.games.timemaster.combat.attacks.to_hit import Attempt, Called
from rules.games.timemaster.combat.ranges import CONTACT
from rules.games.timemaster.health import body, harm
from rules.games.timemaster.health.body import ROUND, Body
from rules.games.timemaster.health.harm import Harm
from rules.games.timemaster.state import FightState, RoundState, Stance, let_go, round_of
from rules.games.timemaster.tables import TABLES, Answer
from rules.plugin.combat.blasts import knock_back
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Item, Sheet
from rules.report import Report
from rules.text import code, stressed


def land(scene: Scene, attempt: Attempt, target: Sheet, result: str, report: Report) -> Harm:
    called = attempt.called if result[0] == "C" else Called()
    _break_holds(scene, target, report)
    _break_trance(scene, target, report)
    if _without_damage(scene, attempt, target, result, called, report):
        return Harm()
    letter = min(called.letter, result[0], attempt.weapon.worst, key=LETTERS.index)
    armed = attempt.weapon.blow != "unarmed" or "lethal" in called.tricks
    location = called.location or _locate(scene, attempt, target, report)
    piece = _armour_met(scene, attempt, target, location, report) if location and "joint" not in called.tricks else None
    hurt = harm.roll_harm(scene, letter, report, armed=armed)
    if attempt.uses("both barrels"):
        hurt = Harm(2 * hurt.stamina, 2 * hurt.wounds)
        report.say("Both barrels: doubled.")
    if piece and location:
        hurt = _through(attempt, target, piece, location, hurt, report)
    harm.suffer(scene, target, hurt, report)
    if not body.is_dead(target):
        _follow_up(scene, attempt, target, result, called, report)
    if not body.is_senseless(target):
        if hurt.wounds and location and _is_weapon_arm(target, location):
            _hit_on_arm(scene, target, report, crippling=armed and letter == "C")
        keep_seat(scene, target, hurt, report)
        if "K" in result:
            knock_down(scene, target, report, armed=armed)
    return hurt


def floor(scene: Scene, sheet: Sheet) -> None:
    """They are down, and do no more this round."""
    turn = scene.state(sheet, RoundState)
    turn.stopped = turn.stopped or "knocked down"
    scene.state(sheet, FightState).floored = round_of(scene)


def knock_down(scene: Scene, sheet: Sheet, report: Report, *, armed: bool) -> None:
    report.say(stressed(f"{sheet.name} is knocked down and back 5 ft, and can do no more this round."))
    floor(scene, sheet)
    knock_back(scene, sheet, 1, CONTACT)
    if armed:
        _keep_grip(scene, sheet, report, ("keeps hold of everything", "drops what is in hand"))


def _keep_grip(scene: Scene, sheet: Sheet, report: Report, outcomes: tuple[str, str]) -> None:
    if harm.ability_passes(scene, sheet, "DEX", report, outcomes) is False and sheet.in_hand():
        scene.state(sheet, FightState).dropped = round_of(scene)


def keep_seat(scene: Scene, sheet: Sheet, hurt: Harm, report: Report) -> None:
    stance = sheet.part(Stance)
    if stance.seat == "mounted" and hurt.wounds:
        if not harm.passes(scene, sheet, "riding", riding(sheet), report, ("stays in the saddle", "falls off")):
            stance.seat = ""
    elif stance.seat == "driving" and hurt.wounds > 1:
        keep_control(scene, sheet, report)


def keep_control(scene: Scene, sheet: Sheet, report: Report) -> None:
    accident = f"has an accident: {code('/timemaster hazard crash')}"
    harm.passes(scene, sheet, "driving", driving(sheet), report, ("keeps control", accident))


def _without_damage(scene: Scene, attempt: Attempt, target: Sheet, result: str, called: Called, report: Report) -> bool:
    """Deal with the hits that bypass the combat keys, and say whether this was one."""
    weapon = attempt.weapon
    if "kill" in called.tricks:
        harm.face_death(scene, target, report)
    elif weapon.blow == "dart" and word(target, "Size") == "large":
        body.impose(target, body.SLOWED, 4 * ROUND)  # the rest of this round, and three more
        report.say(f"{target.name} is too big to put to sleep, but loses the initiative for 3 rounds.")
    elif weapon.blow == "dart":
        harm.put_to_sleep(scene, target, report)
    elif "knockout" in called.tricks:
        harm.knock_out(scene, target, report)
    elif weapon.skill in ("Lasso", "Net") and result[0] != "C":
        report.say(f"Only a C catches anyone in a {weapon.skill.lower()}.")
    elif weapon.skill == "Net":
        body.impose(target, body.NETTED, ROUND)
        report.say(f"{target.name} is caught in the net.")
    elif weapon.skill == "Lasso" or (weapon.skill == "Bullwhip" and "tangle" in called.tricks):
        _entangle(target, report)
    else:
        return False
    return True


def _entangle(target: Sheet, report: Report) -> None:
    body.impose(target, body.ENTANGLED, 3 * ROUND)  # the rest of this round, and two more
    report.say(f"{target.name} falls, bound and helpless for 2 rounds.")


def _locate(scene: Scene, attempt: Attempt, target: Sheet, report: Report) -> Location | None:
    if not is_armoured(target) and not attempt.uses("hit location"):
        return None
    drawn = TABLES.roll("hit-location", scene.dice)
    report.say(f"Location [{drawn.number}]: {drawn.text.lower()}")
    return drawn.read(Location)


def _armour_met(scene: Scene, attempt: Attempt, target: Sheet, location: Location, report: Report) -> Item | None:
    piece = guarding(target, location) if attempt.weapon.blow != "flame" else None
    if piece and location.part == "head" and ARMOUR.row(piece).open_face:
        drawn = TABLES.roll("open-helmet", scene.dice)
        report.say(f"Open helmet [{drawn.number}]: it strikes {drawn.text.lower()}")
        return piece if drawn.read(Answer).yes else None
    return piece


def _through(attempt: Attempt, target: Sheet, piece: Item, location: Location, hurt: Harm, report: Report) -> Harm:
    """What is left of a hit on armour. A blow to the head costs its Stamina regardless."""
    armour = ARMOUR.row(piece)
    blow = attempt.weapon.blow
    attacker = attempt.attacker
    on_head = location.part == "head"
    name = target.secret(f"{armour.name} (AR {armour.rating})", "Armour")
    bonus = penetration_bonus(attacker) if blow in ("melee", "thrown") and has(attacker, "STR") else 0
    pierces = blow in ("firearm", "photon") or hurt.stamina + bonus >= armour.rating
    force = attacker.secret(f", penetration +{bonus}", "") if bonus else ""
    if pierces and not armour.withstands(blow) and not (armour.open_face and on_head):
        crumple(piece, location)
        report.say(f"{name}{force}: pierced, and now useless there.")
        return hurt
    report.say(f"{name}{force}: holds" + (", but the blow still costs Stamina." if on_head else "."))
    return Harm(hurt.stamina if on_head else 0)


def _follow_up(scene: Scene, attempt: Attempt, target: Sheet, result: str, called: Called, report: Report) -> None:
    """The effects of particular weapons and skills."""
    if attempt.weapon.blow == "flame":
        body.impose(target, body.BURNING, ROUND)
        report.say(f"{target.name} is on fire.")
    if attempt.skill == "Bola" and result[0] == "C":
        _entangle(target, report)
    if "unhorse" in called.tricks:
        target.part(Stance).seat = ""
        report.say(f"{target.name} is pulled from the saddle.")
    if (attempt.skill == "Wrestling" and result[0] in "HC") or called.tricks & {"hold", "strangle"}:
        _hold(scene, attempt, target, result, report, strangling="strangle" in called.tricks)
    jarred = attempt.skill == "Boxing" and "K" in result and not body.is_senseless(target)
    if jarred and not harm.stamina_passes(scene, target, report, ("stays conscious", "is out")):
        harm.pass_out(scene, target, report)


def _hold(scene: Scene, attempt: Attempt, target: Sheet, result: str, report: Report, *, strangling: bool) -> None:
    report.say(f"{target.name} is {'being strangled' if strangling else 'held'}.")
    if scene.fight and (holder := scene.fighting(attempt.attacker)):
        state = scene.state(target, FightState)
        state.holder = holder.id
        state.strangled = strangling
        state.held_since = scene.fight.round
        state.grip = "" if attempt.skill != "Wrestling" else "C" if result[0] == "C" else "H"


def _break_holds(scene: Scene, target: Sheet, report: Report) -> None:
    if scene.fight and (fighter := scene.fighting(target)):
        report.say(*(f"The hold on {freed.sheet.name} is broken." for freed in let_go(scene.fight, fighter)))


def _break_trance(scene: Scene, target: Sheet, report: Report) -> None:
    turn = scene.state(target, RoundState)
    if turn.form == "talent" and not turn.attacks:
        turn.form = "other"
        report.say(f"{target.name}'s concentration is broken.")


def _is_weapon_arm(sheet: Sheet, location: Location) -> bool:
    side = "left" if word(sheet, "Hand") == "left" else "right"
    return location.side == side and location.part in ("arm", "hand") and bool(sheet.carried("weapon"))


def _hit_on_arm(scene: Scene, sheet: Sheet, report: Report, *, crippling: bool) -> None:
    if crippling:
        sheet.part(Body).crippled = True
        harm.use_crippled_arm(scene, sheet, report)
    else:
        _keep_grip(scene, sheet, report, ("keeps a grip on the weapon", "drops the weapon"))
