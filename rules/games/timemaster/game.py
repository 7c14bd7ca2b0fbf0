"""Timemaster, as shared code sees it."""

from rules.data import load_rows
from rules.games.timemaster import PACKAGE
from rules.games.timemaster.character.advancement import Advancement
from rules.games.timemaster.character.creation import create
from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.checks.rules import Checks
from rules.games.timemaster.combat.counters import FIRE
from rules.games.timemaster.combat.offers import Offers
from rules.games.timemaster.combat.ranges import PACES
from rules.games.timemaster.combat.rules import Combat
from rules.games.timemaster.combat.turns import Turns
from rules.games.timemaster.health.afflictions import AFFLICTIONS
from rules.games.timemaster.health.recovery import Recovery
from rules.games.timemaster.house import House
from rules.games.timemaster.maps import Maps
from rules.games.timemaster.procedures import battle, corps, movement, people, perils
from rules.plugin.contract.game import Game, Starter, Topic
from rules.plugin.contract.stats import Stock

GAME = Game(
    id="timemaster",
    name="Timemaster",
    package=PACKAGE,
    sheet=SHEET,
    house=House(),
    checks=Checks(),
    turns=Turns(),
    combat=Combat(),
    recovery=Recovery(),
    creation=create,
    offers=Offers(),
    maps=Maps(),
    advancement=Advancement(),
    afflictions=AFFLICTIONS,
    procedures=(
        perils.surprise,
        perils.treat,
        movement.move,
        movement.drive,
        movement.travel,
        people.gamble,
        people.react,
        people.bribe,
        perils.falling,
        perils.disaster,
        perils.crash,
        perils.run_down,
        perils.stray_shell,
        corps.mission,
        corps.bonus,
        corps.offence,
        battle.morale,
        battle.scale,
        movement.march,
        battle.sight,
        battle.maneuver,
        battle.escape,
        battle.bail_out,
    ),
    generators=(people.quick_npc,),
    topics=load_rows(PACKAGE, "data/topics.toml", "topic", Topic),
    references=(FIRE, PACES, movement.HINDRANCES, movement.ROADS, movement.TERRAIN, movement.TRANSPORT),
    starter=Starter.load(PACKAGE, load_rows(PACKAGE, "data/party.toml", "agent", Stock)),
)
