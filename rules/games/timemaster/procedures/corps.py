"""The end of a mission: the significance check, Success Points, promotion and punishment."""

from typing import Annotated, Literal, get_args

from rules.errors import Refusal
from rules.games.timemaster.character import advancement
from rules.games.timemaster.character.advancement import GRADES, POINTS, PRICES, TOP, Career
from rules.games.timemaster.character.sheet import SHEET
from rules.games.timemaster.health.body import is_dead
from rules.names import Catalog
from rules.plugin.contract.procedures import Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.report import Report
from rules.text import bold, code, list_items, veil

Sentence = Literal["one grade", "one rank", "two ranks", "banishment"]
_TELLTALE = Catalog("piece of Corps equipment", [gear for gear in SHEET.gear if getattr(gear, "significance", 0)])


@procedure("corps mission", "End a mission: check history, share Success Points and promote", gm=True)
def mission(
    scene: Scene,
    rating: Annotated[int, Option("The adventure's significance", low=1, high=1000)],
    mistakes: Annotated[int, Option("The significance of all that went wrong")] = 0,
    left: Annotated[str, Option("Corps equipment left behind, with commas", suggest=_TELLTALE)] = "",
    completed: Annotated[bool, Option("Whether the briefing was met; yes by default")] = True,
    agents: Annotated[tuple[Sheet, ...], Option("Who took part; the party by default")] = (),
) -> Report:
    team = agents or [sheet for sheet in scene.party() if not is_dead(sheet)]
    if not team:
        raise Refusal(f"There are no agents to reward. Name them in {code('agents')}.")
    mistakes += sum(getattr(_TELLTALE.find(name), "significance", 0) for name in list_items(left))
    for sheet in team:
        sheet.part(Career).trained = []
        sheet.part(Career).debriefed = True
    report = Report("Debriefing", tone="bad")
    if not completed:
        return report.say("The mission was not completed, so it earns nothing.").show("Result", "failure")
    roll = scene.dice.die(1000)
    report.say(f"Significance {rating}, mistakes {mistakes}").show("Roll", roll)
    if roll <= mistakes:
        report.say(veil(f"Read {mistakes - roll} on the scenario's chart of historical changes.", ""))
        return report.say("History has changed, so nobody earns anything.").show("Result", "failure")
    each = max(0, rating - mistakes) // len(team)
    report.say("History holds.", *(_reward(sheet, each) for sheet in team if each)).tone = "good"
    report.footer = f"Spend points with /character improve. {PRICES}"
    return report.show("Result", "success").show("Points", f"{each} each")


def _reward(sheet: Sheet, points: int) -> str:
    """The demoted climb back a grade a mission, but earn no points on the way."""
    before = advancement.standing(sheet)
    earns = advancement.earns_points(sheet)
    career = sheet.part(Career)
    if career.banished or before >= TOP:
        return f"{bold(sheet.name)} is past earning points."
    line = f"{bold(sheet.name)}: {advancement.set_standing(sheet, before + 1)}"
    if not earns:
        return f"{line}, no points while demoted"
    advancement.award(sheet, points)
    promoted = (before + 1) % GRADES == 0 and before + 1 < TOP
    career.free_picks += promoted
    return f"{line}, {points} points" + (", and the next new skill or talent is free" if promoted else "")


@procedure("corps bonus", "Award Success Points for outstanding play", gm=True, dice=False)
def bonus(
    scene: Scene,
    agent: Annotated[
        Sheet, Option("Who earned them", fits=lambda sheet, _: not sheet.npc and advancement.earns_points(sheet))
    ],
    points: Annotated[int, Option("10 to 50, in tens", low=10, high=50)],
) -> Report:
    if points % 10:
        raise Refusal("Bonus points come in tens. Give 10, 20, 30, 40 or 50.")
    if not advancement.earns_points(agent):
        raise Refusal(f"{agent.name} earns no points while demoted, banished or at the very top. Reward another.")
    advancement.award(agent, points)
    return Report(f"{agent.name} earns {points} Success Points", tone="good").show("Value", agent.stats[POINTS])


@procedure("corps offence", "Punish a breach of the regulations", gm=True, dice=False)
def offence(
    scene: Scene,
    agent: Annotated[Sheet, Option("Who broke them")],
    sentence: Annotated[Sentence | None, Option("In place of the usual one")] = None,
) -> Report:
    career = agent.part(Career)
    before = advancement.standing(agent)
    career.offences += 1
    usual = get_args(Sentence)[min(career.offences, 4) - 1]
    report = Report(f"{agent.name}: offence {career.offences}", tone="bad")
    if (given := sentence or usual) == "banishment":
        career.banished = True
        return report.say("Banished to a prison Parallel.")
    career.demoted_from = max(career.demoted_from, before)
    now = advancement.set_standing(agent, before - {"one grade": 1, "one rank": GRADES, "two ranks": 2 * GRADES}[given])
    return report.say(f"Demoted {given}, to {now}. No Success Points until the old standing is regained.")
