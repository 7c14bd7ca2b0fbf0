"""Wound levels, being overcome, and coming round."""

from rules.games.timelord.character.abilities import special, strength
from rules.games.timelord.checks.difference import contest
from rules.games.timelord.state import SUFFOCATION, Body, FightState, Stance
from rules.plugin.combat.vitals import Status, Vitals
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code, plural


def light_limit(sheet: Sheet) -> int:
    # The book names Iron Constitution among the abilities that put off serious wounds and death.
    return strength(sheet, "Iron Constitution")


def death_limit(sheet: Sheet) -> int:
    """The most Wounds that the character survives."""
    return 2 * strength(sheet, "Iron Constitution", "Cheat Death")


def has_strength(sheet: Sheet) -> bool:
    return isinstance(sheet.stats.get("Strength"), int)


def _level(sheet: Sheet) -> str:
    if not sheet.part(Body).wounds:
        return "unhurt"
    if not has_strength(sheet):
        return "wounded"
    if is_dead(sheet):
        return "dead"
    return "seriously wounded" if is_serious(sheet) else "lightly wounded"


def is_dead(sheet: Sheet) -> bool:
    return has_strength(sheet) and sheet.part(Body).wounds > death_limit(sheet)


def is_serious(sheet: Sheet) -> bool:
    return has_strength(sheet) and light_limit(sheet) < sheet.part(Body).wounds <= death_limit(sheet)


def worsening(sheet: Sheet) -> bool:
    return is_serious(sheet) and not sheet.part(Body).tended


def is_out(sheet: Sheet) -> bool:
    health = sheet.part(Body)
    return not health.falling and (health.unconscious or is_dead(sheet))


def status(sheet: Sheet) -> Status:
    health = sheet.part(Body)
    words = [_level(sheet)]
    if health.falling:
        words.append("falling" if is_dead(sheet) else "overcome")
    elif health.unconscious and not is_dead(sheet):
        words.append("unconscious")
    if sheet.part(Stance).held_by and not is_dead(sheet):
        words.append("restrained")
    figures = plural(health.wounds, "Wound") if health.wounds else ""
    if figures and has_strength(sheet) and not is_dead(sheet):
        figures = f"Wounds {health.wounds}/{death_limit(sheet)}" + (", worsening" if worsening(sheet) else "")
    return Status(", ".join(words), figures, out=is_out(sheet), dead=is_dead(sheet), hurt=bool(health.wounds))


VITALS = Vitals(status)


def add_wounds(sheet: Sheet, wounds: int) -> None:
    """A fresh injury needs fresh attention, and may have First Aid again."""
    if wounds:
        health = sheet.part(Body)
        health.wounds += wounds
        health.tended = health.first_aid = False


def remove_wounds(sheet: Sheet, wounds: int) -> int:
    """Gives how many there were to remove."""
    health = sheet.part(Body)
    healed = min(wounds, health.wounds)
    health.wounds -= healed
    if not health.wounds:
        health.tended = health.first_aid = False
        sheet.clocks.clear()
    return healed


def fall(scene: Scene, sheet: Sheet) -> None:
    health = sheet.part(Body)
    if scene.fight and not health.unconscious:
        scene.state(sheet, FightState).fell_in = scene.fight.round
    health.falling = False
    health.unconscious = True


def settle(scene: Scene, sheet: Sheet) -> None:
    """Outside an action turn, nobody waits to fall."""
    if sheet.part(Body).falling:
        fall(scene, sheet)


def resistance(sheet: Sheet) -> int:
    """The Strength that a blow must overcome."""
    return strength(sheet, "Iron Constitution", "Pain Resistance")


def injure(
    scene: Scene, sheet: Sheet, wounds: int, report: Report, immunity: int = 0, *, at_once: bool = False
) -> None:
    """Record Wounds that are past any armour, and test them against Strength."""
    was_down = is_out(sheet) or sheet.part(Body).falling
    add_wounds(sheet, wounds)
    if not has_strength(sheet):
        fix = sheet.to_set("Strength")
        report.say(
            f"{sheet.name} has no Strength score, so is not tested for being overcome.",
            sheet.secret(f"Add it with {fix}.", ""),
        )
        return
    if was_down:
        if sheet.part(Body).falling:
            overcome(scene, sheet, report, at_once=at_once)
        return
    # It is this blow's Wounds that are tested, not the total.
    beaten, working = contest(scene.dice, ("Wounds", wounds), ("Strength", resistance(sheet) + immunity), sheet)
    if not is_dead(sheet):
        report.say(f"{sheet.name} {'is overcome' if beaten else 'stays up'}{working}")
    if beaten or is_dead(sheet):
        overcome(scene, sheet, report, at_once=at_once)


def overcome(scene: Scene, sheet: Sheet, report: Report, *, at_once: bool = False) -> None:
    """In a fight the victim acts until the turn ends, unless the blow came from faster reactions."""
    report.say(*regeneration_hint(sheet))
    if scene.fighting(sheet) and not at_once:
        if not sheet.part(Body).falling:
            report.say(f"{sheet.name} falls when this turn ends.")
        sheet.part(Body).falling = True
    else:
        fall(scene, sheet)


def regeneration_hint(sheet: Sheet) -> list[str]:
    if not (is_dead(sheet) and special(sheet, "Regenerative Powers")):
        return []
    return [sheet.secret(f"If {sheet.name} is a Time Lord, the gamemaster can use {code('/timelord regenerate')}.", "")]


def waking_strength(sheet: Sheet) -> int:
    return strength(sheet, "Quick Recovery")


def try_to_wake(scene: Scene, sheet: Sheet) -> str:
    """Roll to come round. Gives the line that says how it went."""
    health = sheet.part(Body)
    woke, working = contest(scene.dice, ("Strength", waking_strength(sheet)), ("Wounds", health.wounds), sheet)
    health.unconscious = not woke
    return f"{sheet.name} {'comes round' if woke else 'stays unconscious'}{working}"


def may_wake(sheet: Sheet) -> bool:
    """Whether a try is due. Suffocation makes its own."""
    airless = sheet.condition(SUFFOCATION)
    return sheet.part(Body).unconscious and has_strength(sheet) and not is_dead(sheet) and not airless
