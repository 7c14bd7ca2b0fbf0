"""Ghosts of Gallifrey, as shared code sees it."""

from rules.data import load_rows
from rules.games.gallifrey.combat import Combat
from rules.games.gallifrey.contest import Checks
from rules.games.gallifrey.creation import create
from rules.games.gallifrey.healing import Recovery
from rules.games.gallifrey.lives import Advancement, ascend, mind_bend, regenerate
from rules.games.gallifrey.procedures import fight, injury, treat
from rules.games.gallifrey.sheet import SHEET
from rules.games.gallifrey.turns import Turns
from rules.plugin.game import Game, Starter, Topic
from rules.plugin.stats import Stock

GAME = Game(
    id="gallifrey",
    name="Ghosts of Gallifrey",
    package=str(__package__),
    sheet=SHEET,
    checks=Checks(),
    turns=Turns(),
    combat=Combat(),
    recovery=Recovery(),
    creation=create,
    starter=Starter(
        party=load_rows(__package__, "data/stock.toml", "hero", Stock),
        foes=(("Guard", 2), ("Soldier", 1)),
        stats="Dynamism 5, Stasis 4, Memory 4, Foresight 3",
        check="name:Dynamism difficulty:4",
        save="name:Stasis difficulty:3",
        score="name:Memory score:5 difficulty:4",
    ),
    advancement=Advancement(),
    procedures=(fight, injury, treat, regenerate, ascend, mind_bend),
    topics=load_rows(__package__, "data/topics.toml", "topic", Topic),
)
