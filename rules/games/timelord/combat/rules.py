"""The game's side of `/attack`, `/stance`, `/damage` and `/heal`."""

from rules.data import NamedRow, load_catalog
from rules.games.timelord import PACKAGE
from rules.games.timelord.combat.areas import SCALE
from rules.games.timelord.combat.attacks import attack
from rules.games.timelord.combat.attacks.defence import STANCES, set_stance
from rules.games.timelord.combat.attacks.hits import blow
from rules.games.timelord.combat.attacks.reading import read_strike
from rules.games.timelord.health import body
from rules.games.timelord.state import Body
from rules.plugin.contract.checks import Check
from rules.plugin.contract.combat import AttackRequest, CombatRules
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report


class Combat(CombatRules):
    scale = SCALE
    ranges = tuple(str(areas) for areas in range(7))
    stances = tuple(STANCES)
    damage_kinds = load_catalog(PACKAGE, "data/modifiers.toml", "damage_kind", NamedRow)

    def to_hit(self, scene: Scene, request: AttackRequest) -> Check:
        return attack.to_hit(scene, read_strike(scene, request), request.target)

    def attack(self, scene: Scene, request: AttackRequest) -> Report:
        return attack.attack(scene, read_strike(scene, request))

    def stance(self, scene: Scene, sheet: Sheet, stance: str, report: Report) -> None:
        set_stance(scene, sheet, stance, report)

    def damage(self, scene: Scene, sheet: Sheet, amount: int, kind: str, report: Report) -> None:
        if kind == "blow":
            blow(scene, sheet, amount, report)
            return
        was_out = body.is_out(sheet)
        body.add_wounds(sheet, amount)
        if not was_out and body.has_strength(sheet) and (amount > body.resistance(sheet) or body.is_dead(sheet)):
            body.overcome(scene, sheet, report)

    def heal(self, scene: Scene, sheet: Sheet, amount: int, kind: str, report: Report) -> None:
        """Healing counts as attention, and wakes anyone who would come round without a roll."""
        body.remove_wounds(sheet, amount)
        state = sheet.part(Body)
        state.tended = state.wounds > 0
        if not state.wounds or (body.has_strength(sheet) and body.waking_strength(sheet) > state.wounds):
            state.unconscious = state.falling = False
