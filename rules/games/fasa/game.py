"""FASA's Doctor Who Role Playing Game, as the referee sees it."""

from rules.data import load_rows
from rules.games.fasa import PACKAGE
from rules.games.fasa.character import advancement, regeneration
from rules.games.fasa.character.creation import create
from rules.games.fasa.character.sheet import SHEET
from rules.games.fasa.checks import matrix, tasks
from rules.games.fasa.checks.rules import Checks
from rules.games.fasa.combat import armour
from rules.games.fasa.combat.offers import Offers
from rules.games.fasa.combat.rules import Combat
from rules.games.fasa.combat.turns import Turns
from rules.games.fasa.health import medicine
from rules.games.fasa.health.afflictions import AFFLICTIONS
from rules.games.fasa.health.recovery import Recovery
from rules.games.fasa.house import House
from rules.games.fasa.maps import Maps
from rules.games.fasa.procedures import movement
from rules.games.fasa.procedures.generators import civilisations, creatures, people, worlds
from rules.games.fasa.procedures.tardis import flight, ship, upkeep
from rules.plugin.contract.game import Game, Starter, Topic
from rules.plugin.contract.stats import Stock

GAME = Game(
    id="fasa",
    name="Doctor Who (FASA)",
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
    starter=Starter.load(PACKAGE, load_rows(PACKAGE, "data/stock.toml", "starter", Stock)),
    advancement=advancement.Advancement(),
    afflictions=AFFLICTIONS,
    procedures=(
        *(ship.show, ship.describe, flight.jump, flight.travel_time, flight.console_task),
        *(upkeep.damage, upkeep.sabotage, upkeep.search, upkeep.repair),
        *(medicine.first_aid, medicine.treat, medicine.absorb, medicine.antitoxin, medicine.constrictor),
        *(regeneration.regenerate, upkeep.repair_robot, tasks.gadget, armour.blast),
        *(movement.fatigue, movement.strain, movement.travel, movement.speed),
        *(tasks.gamble, tasks.telekinesis, tasks.intuition, advancement.improvement, advancement.learn),
        *(creatures.individual, matrix.load, matrix.reset),
    ),
    generators=(
        *(worlds.world, worlds.star_system, creatures.creature, creatures.species),
        *(civilisations.civilisation, people.major_npc),
    ),
    topics=load_rows(PACKAGE, "data/topics.toml", "topic", Topic),
    references=(tasks.TARDIS_TASKS, tasks.GADGET_TASKS),
)
