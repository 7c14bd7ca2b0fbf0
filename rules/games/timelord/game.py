"""Time Lord, assembled."""

from rules.data import load_rows
from rules.games.timelord.checks import Checks
from rules.games.timelord.combat import Combat
from rules.games.timelord.creation import create
from rules.games.timelord.hazards import explosion, fall
from rules.games.timelord.holds import break_free, release
from rules.games.timelord.movement import TERRAIN, move
from rules.games.timelord.poisons import POISONS
from rules.games.timelord.recovery import Recovery
from rules.games.timelord.sheet import SHEET
from rules.games.timelord.suffocation import AIRLESS
from rules.games.timelord.treatment import first_aid, medicine, wake
from rules.games.timelord.turns import Turns
from rules.names import Catalog
from rules.plugin.game import Game, Starter, Topic
from rules.plugin.stats import Stock

GAME = Game(
    id="timelord",
    name="Time Lord",
    package="rules.games.timelord",
    sheet=SHEET,
    checks=Checks(),
    turns=Turns(),
    combat=Combat(),
    recovery=Recovery(),
    creation=create,
    afflictions=Catalog("condition", [*POISONS, AIRLESS]),
    procedures=(move, break_free, release, explosion, fall, first_aid, medicine, wake),
    topics=load_rows(__package__, "data/topics.toml", "topic", Topic),
    references=(TERRAIN,),
    starter=Starter(
        party=load_rows(__package__, "data/stock.toml", "companion", Stock),
        foes=(("Guard", 2),),
        stats="Strength 3, Control 4, Knowledge 3, Determination 4, Awareness 3, Stealth 1",
        check="name:Stealth difficulty:6",
        save="name:Determination difficulty:4",
        score="name:Control score:4 difficulty:5",
    ),
)
