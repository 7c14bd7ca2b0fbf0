"""Ghosts of Gallifrey, as shared code sees it."""

from rules.data import load_rows
from rules.games.gallifrey import PACKAGE
from rules.games.gallifrey.character.creation import create
from rules.games.gallifrey.character.lives import Advancement, ascend, mind_bend, regenerate
from rules.games.gallifrey.character.prices import TimeDeck
from rules.games.gallifrey.character.sheet import SHEET
from rules.games.gallifrey.checks import Checks
from rules.games.gallifrey.combat.rules import Combat
from rules.games.gallifrey.combat.turns import Offers, Turns
from rules.games.gallifrey.health.recovery import Recovery
from rules.games.gallifrey.house import House
from rules.games.gallifrey.procedures import fight, injury, treat
from rules.plugin.contract.game import Game, Starter, Topic
from rules.plugin.contract.stats import Stock

GAME = Game(
    id="gallifrey",
    name="Ghosts of Gallifrey",
    package=PACKAGE,
    sheet=SHEET,
    house=House(),
    checks=Checks(),
    turns=Turns(),
    combat=Combat(),
    offers=Offers(),
    recovery=Recovery(),
    creation=create,
    starter=Starter.load(PACKAGE, load_rows(PACKAGE, "data/stock.toml", "hero", Stock)),
    advancement=Advancement(),
    deck=TimeDeck(),
    procedures=(fight, injury, treat, regenerate, ascend, mind_bend),
    topics=load_rows(PACKAGE, "data/topics.toml", "topic", Topic),
)
