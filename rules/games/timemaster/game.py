"""Timemaster, as shared code sees it."""

from rules.data import load_rows
from rules.games.timemaster.afflictions import AFFLICTIONS
from rules.games.timemaster.checks import Checks
from rules.games.timemaster.combat import Combat
from rules.games.timemaster.creation import create
from rules.games.timemaster.recovery import Recovery
from rules.games.timemaster.sheet import SHEET
from rules.games.timemaster.turns import Turns
from rules.plugin.game import Game, Starter
from rules.plugin.stats import Stock

GAME = Game(
    id="timemaster",
    name="Timemaster",
    package="rules.games.timemaster",
    sheet=SHEET,
    checks=Checks(),
    turns=Turns(),
    combat=Combat(),
    recovery=Recovery(),
    creation=create,
    afflictions=AFFLICTIONS,
    starter=Starter(
        party=load_rows(__package__, "data/party.toml", "agent", Stock),
        foes=(("Thug", 2), ("Demorean", 1)),
        stats="STR 58, DEX 56, AGL 64, PER 50, PCN 60, WPR 62, LCK 48, STA 70, Sword specialist",
        check="name:Stunner",
        save="name:AGL",
        score="name:Stealth score:65",
    ),
)
