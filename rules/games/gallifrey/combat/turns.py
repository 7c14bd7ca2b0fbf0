"""The book has no turn order. As a house rule, the highest Dynamism goes first."""

from rules.data import load_catalog
from rules.games.gallifrey import PACKAGE
from rules.games.gallifrey.combat.terms import terms_in_force
from rules.games.gallifrey.health.recovery import fade
from rules.games.gallifrey.state import Body, Stance
from rules.plugin.contract.turns import Action, TurnRules, own_turn
from rules.plugin.model.fight import Fight, Fighter, Slot
from rules.plugin.model.scene import Scene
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
                f"{depth.title()} combat. The gamemaster sets depth and defeats with {code('/gallifrey fight')}."
            )

    def act(self, scene: Scene, fighter: Fighter, action: Action, count: int, report: Report) -> None:
        fighter.sheet.part(Stance).take(ACTIONS.find(action.name).aspect)

    def end_fight(self, scene: Scene, fight: Fight, report: Report) -> None:
        for fighter in fight.fighters:
            if fighter.sheet.part(Body).defeat != "kill":
                fade(fighter.sheet, Report("") if fighter.sheet.npc else report)
