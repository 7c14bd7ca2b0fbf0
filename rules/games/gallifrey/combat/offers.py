"""What buttons and menus offer on a fighter's turn."""

from rules.games.gallifrey.combat.terms import aim_of, weapon_of
from rules.games.gallifrey.combat.weapons import WEAPONS
from rules.games.gallifrey.state import DEFEATS, Stance
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.offers import ActionOffer, AttackOptions, Moment, Offer, OfferRules
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet


class Offers(OfferRules):
    def offer(self, moment: Moment) -> Offer:
        if moment.attacks_made:
            return Offer()
        sheet = moment.fighter.sheet
        stance = sheet.part(Stance)
        others = {
            "attack with": "Memory" if stance.active == "Dynamism" else "Dynamism",
            "defend with": "Foresight" if stance.passive == "Stasis" else "Stasis",
        }
        switches = [ActionOffer(f"{use} {aspect}") for use, aspect in others.items() if aspect in sheet.stats]
        return Offer(True, switches, hint=f"Fights to {aim_of(moment.scene, sheet)}.")

    def attack_options(self, scene: Scene, request: AttackRequest) -> AttackOptions:
        """The book says only that being armed might count, and a weapon need not be on a sheet, so it is offered."""
        choices = ["draw a card", "opposing card"]
        armed = _is_armed(request.attacker, request.weapon)
        if armed != _is_armed(request.target):
            choices.append("armed" if armed else "unarmed")
        choices += [defeat for defeat in DEFEATS if defeat != aim_of(scene, request.attacker, request.weapon)]
        weapon = weapon_of(request.attacker, request.weapon)
        return AttackOptions(
            WEAPONS.range_choices(weapon) if weapon else (),
            modifiers=[*choices, "edge", "from behind", "higher ground"],
        )


def _is_armed(sheet: Sheet, weapon: str | None = None) -> bool:
    row = weapon_of(sheet, weapon)
    return row is not None and row.book_name != "bare hands"
