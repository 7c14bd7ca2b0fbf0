"""What time does: waking, worsening, regenerating and healing in bed."""

from rules.data import load_catalog
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.abilities import special
from rules.games.timelord.checks.difference import BEST_RESULT
from rules.games.timelord.health import body
from rules.games.timelord.state import RESEARCH_TURN, Body, Stance
from rules.plugin.contract.conditions import HOUR, WEEK
from rules.plugin.contract.recovery import RecoveryRules
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, NamedModifier, named
from rules.report import Report
from rules.text import code, plural


class Recovery(RecoveryRules):
    care = load_catalog(PACKAGE, "data/modifiers.toml", "care", NamedModifier)
    usual_seconds = WEEK
    tending = "tended"

    def held_back(self, sheet: Sheet) -> str:
        """A week untended is certain death, which nobody should get without asking for it."""
        if not body.worsening(sheet) or special(sheet, "Regenerative Powers"):
            return ""
        return (
            f"Serious wounds need attention before they heal, so no time passes for {sheet.name}. "
            f"Use {code('/timelord first-aid')} or add {code('care:tended')}. To let them worsen, give a time."
        )

    def rest(self, scene: Scene, sheet: Sheet, seconds: int, care: tuple[Modifier, ...], report: Report) -> None:
        state = sheet.part(Body)
        body.settle(scene, sheet)
        state.medicine_wait = max(0, state.medicine_wait - seconds)
        sheet.part(Stance).dropped.clear()
        report.say(*body.regeneration_hint(sheet))
        if body.is_dead(sheet) or not (state.wounds or state.unconscious):
            return
        if not body.has_strength(sheet):
            report.say(f"{sheet.name} has no Strength score to recover by. Add it with {code('/character set')}.")
            return
        state.tended |= bool(named(care, "tended") and state.wounds)
        while seconds and not body.is_dead(sheet):
            week = min(seconds, WEEK - sheet.clocks.get("bed rest", 0) % WEEK)
            _research_turns(scene, sheet, sheet.periods("research turn", week, RESEARCH_TURN), report)
            if not named(care, "active"):
                _bed_rest(sheet, week, report)
            seconds = seconds - week if state.wounds or state.unconscious else 0
        if not (state.wounds or state.unconscious):
            sheet.clocks.clear()


def _could_wake(sheet: Sheet) -> bool:
    return body.may_wake(sheet) and sheet.part(Body).wounds - body.waking_strength(sheet) < BEST_RESULT


def _research_turns(scene: Scene, sheet: Sheet, turns: int, report: Report) -> None:
    state = sheet.part(Body)
    powers = special(sheet, "Regenerative Powers")
    worse = mended = 0
    last_try = ""
    for turn in range(1, turns + 1):
        if body.is_dead(sheet) or not (body.worsening(sheet) or _could_wake(sheet) or (powers and state.wounds)):
            break
        if powers and state.wounds:
            # The book gives no amount, so it is the ability's own value, as with First Aid and Medicine.
            mended += body.remove_wounds(sheet, powers)
        if body.worsening(sheet) and sheet.periods("untended", RESEARCH_TURN, HOUR):
            state.wounds += 1
            worse += 1
        if _could_wake(sheet):
            last_try = f"After {plural(turn, 'research turn')}, {body.try_to_wake(scene, sheet)}"
    if last_try:
        report.say(last_try)
    if mended:
        report.say(f"{sheet.name} regenerates{sheet.secret(' ' + plural(mended, 'Wound'), '')}.")
    if worse:
        outcome = "dies" if body.is_dead(sheet) else "worsens"
        taken = sheet.secret(f", taking {plural(worse, 'more Wound')}", "")
        report.say(f"Untended, {sheet.name} {outcome}{taken}. First Aid or {code('care:tended')} prevents this.")
        if body.is_dead(sheet):
            report.say(f"If someone was there to help, {code('/undo')} and rest again.")


def _bed_rest(sheet: Sheet, seconds: int, report: Report) -> None:
    if body.is_dead(sheet) or body.worsening(sheet) or not sheet.part(Body).wounds:
        return
    if sheet.periods("bed rest", seconds, WEEK):
        healed = body.remove_wounds(sheet, body.waking_strength(sheet))
        report.say(f"A week in bed heals {sheet.name}{sheet.secret(' of ' + plural(healed, 'Wound'), '')}.")
