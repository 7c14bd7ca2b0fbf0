"""Aftermath!, from its Book 1."""

from rules.data import load_rows
from rules.games.aftermath import PACKAGE
from rules.games.aftermath.character.advancement import Advancement
from rules.games.aftermath.character.creation import create
from rules.games.aftermath.character.lists import BULKS, LOCKS, MASSES, MATERIALS, PARTY, STANCES, TERRAIN
from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks.rules import Checks
from rules.games.aftermath.combat.offers import Offers
from rules.games.aftermath.combat.rules import Combat
from rules.games.aftermath.combat.turns import Turns
from rules.games.aftermath.health.afflictions import AFFLICTIONS
from rules.games.aftermath.health.recovery import Recovery
from rules.games.aftermath.house import House
from rules.games.aftermath.maps import Maps
from rules.games.aftermath.procedures import doors, downtime, fieldcraft, gamemaster, medicine, movement, riding
from rules.games.aftermath.procedures.generators import oracle, reaction
from rules.games.aftermath.procedures.wrestling import wrestle
from rules.plugin.contract.game import Game, Starter, Topic

GAME = Game(
    id="aftermath",
    name="Aftermath!",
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
    starter=Starter.load(PACKAGE, tuple(PARTY)),
    advancement=Advancement(),
    afflictions=AFFLICTIONS,
    procedures=(
        *(movement.move, movement.take_a_fall, wrestle, riding.ride, medicine.treat, gamemaster.expose),
        *(fieldcraft.travel, fieldcraft.rummage, fieldcraft.craft, doors.barrier, doors.force),
        *(downtime.learn, downtime.study, downtime.train, downtime.age),
        *(gamemaster.splash, gamemaster.notice, gamemaster.surprise, gamemaster.settings),
    ),
    generators=(reaction, oracle),
    topics=load_rows(PACKAGE, "data/topics.toml", "topic", Topic),
    references=(STANCES, TERRAIN, MATERIALS, LOCKS, BULKS, MASSES, downtime.CIRCUMSTANCES),
)
