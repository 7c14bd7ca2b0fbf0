"""FASA's Doctor Who Role Playing Game, as the referee sees it."""

from rules.data import load_rows
from rules.games.fasa.checks import Checks
from rules.games.fasa.combat import Combat
from rules.games.fasa.creation import create
from rules.games.fasa.harm import blast
from rules.games.fasa.resting import Recovery
from rules.games.fasa.sheets import Sheets
from rules.games.fasa.turns import Turns
from rules.plugin.game import Game, Starter
from rules.plugin.stats import Stock

GAME = Game(
    id="fasa",
    name="The Doctor Who Role Playing Game (FASA)",
    package="rules.games.fasa",
    sheet=Sheets(),
    checks=Checks(),
    turns=Turns(),
    combat=Combat(),
    recovery=Recovery(),
    creation=create,
    starter=Starter(
        party=load_rows(__package__, "data/stock.toml", "starter", Stock),
        foes=(("Dalek", 1),),
        stats="STR 10, END 12, DEX 16, CHA 13, MNT 15, ITN 11, Stealth 15",
        check="name:Stealth difficulty:IV",
        save="name:DEX difficulty:IV",
        score="name:Stealth score:15 difficulty:IV",
    ),
    procedures=(blast,),
)
