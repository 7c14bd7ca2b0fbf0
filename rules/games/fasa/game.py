"""FASA's Doctor Who Role Playing Game, as the referee sees it."""

from rules.data import load_rows
from rules.games.fasa import advancement, feats, harm, medicine, movement, printed, regeneration, repairs, tasks
from rules.games.fasa.checks import Checks
from rules.games.fasa.combat import Combat
from rules.games.fasa.creation import create
from rules.games.fasa.drugs import DRUGS
from rules.games.fasa.generators import civilisations, creatures, people, worlds
from rules.games.fasa.hazards import HAZARDS
from rules.games.fasa.resting import Recovery
from rules.games.fasa.sheets import SHEET
from rules.games.fasa.sickness import SICKNESSES
from rules.games.fasa.tardis import flight, ship, upkeep
from rules.games.fasa.turns import Turns
from rules.names import Catalog
from rules.plugin.game import Game, Starter, Topic
from rules.plugin.stats import Stock

GAME = Game(
    id="fasa",
    name="Doctor Who (FASA)",
    package="rules.games.fasa",
    sheet=SHEET,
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
    advancement=advancement.Advancement(),
    afflictions=Catalog("condition", [*SICKNESSES, *DRUGS, *HAZARDS]),
    procedures=(
        *(ship.show, ship.describe, flight.jump, flight.travel_time, flight.console_task),
        *(upkeep.damage, upkeep.sabotage, upkeep.search, upkeep.repair),
        *(medicine.first_aid, medicine.treat, medicine.absorb, medicine.antitoxin, medicine.constrictor),
        *(regeneration.regenerate, repairs.repair_robot, tasks.gadget, harm.blast),
        *(movement.fatigue, movement.strain, movement.travel, movement.speed),
        *(feats.gamble, feats.telekinesis, feats.intuition, advancement.improvement, advancement.learn),
        *(creatures.individual, printed.load, printed.reset),
    ),
    generators=(
        *(worlds.world, worlds.star_system, creatures.creature, creatures.species),
        *(civilisations.civilisation, people.major_npc),
    ),
    topics=load_rows(__package__, "data/topics.toml", "topic", Topic),
    references=(tasks.TARDIS_TASKS, tasks.GADGET_TASKS),
)
