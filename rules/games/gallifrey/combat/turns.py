"""Turns, and what each offers. The book has no order of turns. As a house rule, the highest Dynamism goes first."""

from rules.data import load_catalog
from rules.games.gallifrey import PACKAGE
from rules.games.gallifrey.checks import MODIFIERS
from rules.games.gallifrey.combat.terms import MEANINGS, WEAPONS, aim_of, terms_in_force, weapon_of
from rules.games.gallifrey.health.recovery import fade
from rules.games.gallifrey.state import DEFEATS, Body, Stance
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.contract.offers import ActionOffer, AttackOptions, Moment, Offer, OfferRules
from rules.plugin.contract.turns import Action, TurnRules, own_turn
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import code


class Switch(Action):
    aspect: str


ACTIONS = load_catalog(PACKAGE, "data/modifiers.toml", "action", Switch)


class Turns(TurnRules):
    round_seconds = 6
    actions = ACTIONS

    def slots(self, fight: Fight) -> list[Slot]:
        return [own_turn(fighter, fighter.sheet.number("Dynamism", 0)) for fighter in fight.fighters]

    def begin_round(self, scene: Scene, fight: Fight, report: Report) -> None:
        if fight.round == 1:
            depth = terms_in_force(scene).depth or "simple"
            report.say(
                f"{depth.title()} combat. {MODIFIERS.find(depth).about}",
                f"The gamemaster sets depth and defeats with {code('/gallifrey fight')}.",
            )

    def act(self, scene: Scene, fighter: Fighter, action: Action, count: int, report: Report) -> None:
        fighter.sheet.part(Stance).take(ACTIONS.find(action.name).aspect)

    def end_fight(self, scene: Scene, fight: Fight, report: Report) -> None:
        for fighter in fight.fighters:
            if fighter.sheet.part(Body).defeat != "kill":
                fade(fighter.sheet, Report("") if fighter.sheet.npc else report)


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
        aim = aim_of(moment.scene, sheet)
        return Offer(True, switches, hint=f"Fights to {aim}, which {MEANINGS[aim]}.")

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
