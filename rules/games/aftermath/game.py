"""Aftermath!, from its Book 1."""

from rules.games.aftermath.checks import Checks
from rules.games.aftermath.combat import Combat
from rules.games.aftermath.creation import create
from rules.games.aftermath.criticals import INJURIES
from rules.games.aftermath.fire import FIRE
from rules.games.aftermath.fumbles import COOK_OFF
from rules.games.aftermath.infection import INFECTIONS
from rules.games.aftermath.lists import PARTY
from rules.games.aftermath.recovery import Recovery
from rules.games.aftermath.sheet import SHEET
from rules.games.aftermath.stupor import STUPORS
from rules.games.aftermath.turns import Turns
from rules.names import Catalog
from rules.plugin.game import Game, Starter

GAME = Game(
    id="aftermath",
    name="Aftermath!",
    package=__package__,
    sheet=SHEET,
    checks=Checks(),
    turns=Turns(),
    combat=Combat(),
    recovery=Recovery(),
    creation=create,
    starter=Starter(
        party=tuple(PARTY),
        foes=(("Raider", 1), ("Scavenger", 2)),
        stats="WT 12, WL 12, STR 15, DFT 16, SPD 14, HLH 15, Stealth 48, Brawling 50",
        check="name:Stealth",
        save="name:Health",
        score="name:Lockpicking score:48",
    ),
    afflictions=Catalog("condition", [FIRE, *INFECTIONS, *INJURIES, *STUPORS, COOK_OFF]),
)
