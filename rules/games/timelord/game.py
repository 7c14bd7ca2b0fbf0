"""Time Lord, assembled."""

from rules.data import load_rows
from rules.games.timelord import PACKAGE
from rules.games.timelord.character.creation import create
from rules.games.timelord.character.sheet import SHEET
from rules.games.timelord.checks.rules import Checks
from rules.games.timelord.combat.holds import break_free, release
from rules.games.timelord.combat.movement import TERRAIN, move
from rules.games.timelord.combat.offers import Offers
from rules.games.timelord.combat.rules import Combat
from rules.games.timelord.combat.turns import Turns
from rules.games.timelord.combat.weapons import pick_up
from rules.games.timelord.health.afflictions import AFFLICTIONS
from rules.games.timelord.health.recovery import Recovery
from rules.games.timelord.health.treatment import first_aid, medicine, regenerate, wake
from rules.games.timelord.house import House
from rules.games.timelord.maps import Maps
from rules.games.timelord.procedures import explosion, fall
from rules.plugin.contract.game import Game, Starter, Topic
from rules.plugin.contract.stats import Stock

GAME = Game(
    id="timelord",
    name="Time Lord",
    package=PACKAGE,
    sheet=SHEET,
    house=House(),
    checks=Checks(),
    turns=Turns(),
    combat=Combat(),
    offers=Offers(),
    maps=Maps(),
    recovery=Recovery(),
    creation=create,
    afflictions=AFFLICTIONS,
    procedures=(move, break_free, release, pick_up, explosion, fall, first_aid, medicine, wake, regenerate),
    topics=load_rows(PACKAGE, "data/topics.toml", "topic", Topic),
    references=(TERRAIN,),
    starter=Starter.load(PACKAGE, load_rows(PACKAGE, "data/stock.toml", "companion", Stock)),
)
