"""Making NPCs and dealing with them: moods, requests, love, intrigue, bribes and the gaming table."""

from dataclasses import replace
from typing import Annotated, Literal

from rules.data import Row
from rules.errors import Refusal
from rules.games.timemaster.character.abilities import ABILITIES, ability
from rules.games.timemaster.character.skills import SKILLS, level
from rules.games.timemaster.checks.action_table import column_for
from rules.games.timemaster.checks.modifiers import check_of
from rules.games.timemaster.checks.results import REACTIONS, key_number, show_key
from rules.games.timemaster.checks.rules import score_of
from rules.games.timemaster.health.body import personality
from rules.games.timemaster.tables import CHARTS, TABLES, Answer
from rules.plugin.contract.checks import Check, resolve
from rules.plugin.contract.generators import Steps, generator
from rules.plugin.contract.procedures import Actor, Modifiers, Option, procedure
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report
from rules.text import bold, listing, veil

Approach = Literal["request", "question", "lie", "persuade", "threaten", "romance"]
Someone = Annotated[Sheet | None, Option("Whom; a minor NPC by default")]

RESISTED_BY: dict[str, str] = CHARTS["resisted_by"]


class Mood(Row):
    modifier: int
    flirts: bool = False


def least_bribe(status: int, significance: int) -> int:
    """In the dollars of 1984."""
    return 1000 * status or 10 * significance


def _stranger() -> Sheet:
    return Sheet(name="the NPC", game="timemaster", npc=True)


def _direct_action(agent: Sheet, npc: Sheet, resists: str, modifiers: list[Modifier], *, asks: bool = False) -> Check:
    investigates = asks and level(agent, "Investigation")
    name = "Investigation" if investigates else "PER"
    score = score_of(agent, SKILLS.find(name)) if investigates else personality(agent)
    column = column_for(ability(npc, resists))
    check = check_of(agent, name, score, modifiers, column)
    check.working[-1] += f" · against {resists}" + npc.secret(f" {ability(npc, resists)}, column {column}", "")
    return check


@procedure("npc react", "An NPC's mood, and how they take a request, lie, threat or courtship")
def react(
    scene: Scene,
    character: Actor,
    npc: Someone = None,
    approach: Annotated[Approach, Option("What the agent tries; a request by default")] = "request",
    mood: Annotated[int | None, Option("The situation result, if it is already known", low=1, high=10)] = None,
    modifier: Modifiers = (),
) -> Report:
    npc = npc or _stranger()
    status = npc.number("Status Rating", 0)
    drawn = TABLES.take("situation", mood, scene.dice) if mood else TABLES.roll("situation", scene.dice, -status)
    feeling = drawn.read(Mood)
    report = Report(f"{character.name} and {npc.name}: {approach}")
    report.say(f"Mood{npc.secret(f' [{drawn.number}]', '')}: {bold(drawn.text)}")
    modifiers = [*([Modifier("mood", feeling.modifier)] if feeling.modifier else []), *modifier]
    if feeling.flirts and not mood and approach != "romance":
        glance = _direct_action(character, npc, "PER", modifiers).judge(scene.dice)
        love = "love at first sight, if drawn to them" if glance.grade.letters.startswith("C") else "only a flirtation"
        report.say(veil(f"First sight [{glance.roll}]: {love}.", ""))
    check = _direct_action(character, npc, RESISTED_BY[approach], modifiers, asks=approach == "question")
    result = resolve(scene, check, report).grade.letters[:1]
    if approach == "romance":
        report.say("After a day together, it is love." if result == "C" else "A day together does not bring love.")
    else:
        report.say(REACTIONS[result])
    if status and not result:
        roll = scene.dice.die(100)
        report.say(
            veil(f"Intrigue [{roll} against {10 * status}]: {'a plot begins' if roll <= 10 * status else 'none'}.", "")
        )
    return report


@procedure("npc bribe", "Offer an NPC money")
def bribe(
    scene: Scene,
    dollars: Annotated[int, Option("The offer, in dollars of 1984", low=1)],
    character: Actor,
    npc: Someone = None,
    haggling: Annotated[bool, Option("A further offer to one who has asked for more")] = False,
    modifier: Modifiers = (),
) -> Report:
    """The book names no column for a bribe. It is persuasion, so Willpower resists."""
    npc = npc or _stranger()
    report = Report(f"{character.name} offers {npc.name} ${dollars:,}", tone="bad")
    if not haggling:
        drawn = TABLES.roll("honesty", scene.dice)
        report.say(veil(f"{drawn.text} [{drawn.number}]", ""))
        if drawn.read(Answer).yes:
            return report.say("No sum would do.").show("Result", "failure")
    status = npc.number("Status Rating", 0)
    significance = 0 if status else npc.number("Significance", 0) or scene.dice.die(10)
    report.say(veil(f"The least that will do is ${least_bribe(status, significance):,}.", ""))
    if dollars < least_bribe(status, significance):
        return report.say("That is too little to be considered.").show("Result", "failure")
    result = resolve(scene, _direct_action(character, npc, "WPR", list(modifier)), report).grade.letters[:1]
    return report.say({"C": "The bribe is taken.", "": "The bribe is refused outright."}.get(result, "They want more."))


@procedure("gamble", "Play one hand; the highest percentile takes the pot")
def gamble(
    scene: Scene,
    against: Annotated[tuple[Sheet, ...], Option("The other players, with commas")],
    character: Actor,
    stake: Annotated[int, Option("What each puts in", low=1)] = 1,
    cheat: Annotated[bool, Option("Use Gambling to cheat NPCs")] = False,
) -> Report:
    players = [character, *(sheet for sheet in against if sheet is not character)]
    if len(players) < 2:
        raise Refusal("A hand takes two players. Name someone else to play against.")
    report = Report("A hand of chance")
    bonus = 0
    if cheat:
        if not character.npc and not all(sheet.npc for sheet in players[1:]):
            raise Refusal("An agent never cheats another agent. Play fairly, or with NPCs alone.")
        result = _cheat(scene, character, players[1:], report)
        if not result:
            return report
        bonus = key_number(SKILLS.find("Gambling").bonus, result) or 0
    hands = [scene.dice.die(100) + (bonus if sheet is character else 0) for sheet in players]
    winners = [sheet.name for sheet, hand in zip(players, hands, strict=True) if hand == max(hands)]
    report.say(", ".join(f"{sheet.name} {hand}" for sheet, hand in zip(players, hands, strict=True)))
    return report.show("Pot", f"{stake * len(players):,} to {listing(winners)}")


def _cheat(scene: Scene, gambler: Sheet, dupes: list[Sheet], report: Report) -> str:
    skill = SKILLS.find("Gambling")
    sharpest = max(dupes, key=lambda sheet: ability(sheet, "PCN"))
    column = column_for(ability(sharpest, "PCN"))
    check = replace(check_of(gambler, skill.name, score_of(gambler, skill), (), column), skill=skill.name)
    check.working[-1] += sharpest.secret(f" · column {column}", "")
    result = resolve(scene, check, report, gambler).grade.letters
    show_key(scene, skill, result, report)
    return result


@generator("npc", "A quick NPC with a mood and reactions", "quick npc", "minor npc")
def quick_npc(steps: Steps) -> None:
    species = steps.choice("Species", ["human", "Demorean"])
    sheet = steps.sheet = Sheet(name=steps.given("Name", "Stranger"), game="timemaster", npc=True)
    steps.title = sheet.name
    sheet.stats["Species"] = species
    names = [name for name in ABILITIES if name != "LCK"]
    if steps.choice("Abilities", ["quick", "rolled"]) == "rolled":
        sheet.stats.update({name: steps.number(name, "3d10x2+20", low=1) for name in names})
        steps.show("Abilities", "")
    else:
        sheet.stats.update({name: ability(sheet, name) for name in names})
        steps.show("Abilities", ", ".join(f"{name} {sheet.stats[name]}" for name in names))
    significance = steps.number("Significance", "1d10", high=500) if species == "human" else 0
    status = steps.number("Status", lambda _: 0, high=5, show=lambda rating: rating or "none")
    sheet.stats.update({"Significance": significance, "Status Rating": status})

    steps.heading("Reactions")
    mood = steps.table("Mood", TABLES, "situation", modifier=-status)
    for approach, resists in (("A request", "PER"), ("A lie", "PCN"), ("Persuasion or threats", "WPR")):
        steps.show(approach, f"PER on column {column_for(ability(sheet, resists))}")
    honesty = steps.table("Honesty", TABLES, "honesty")
    if not honesty.read(Answer).yes and least_bribe(status, significance):
        steps.show("Least bribe", f"${least_bribe(status, significance):,}")
    if status:
        steps.show("Intrigue", f"{10 * status}% if crossed")
    sheet.notes = f"{mood.text}. {honesty.text}."
