"""A quick NPC, with a mood and how they will take an approach."""

from rules.games.timemaster.character.abilities import ABILITIES, ability
from rules.games.timemaster.checks.action_table import column_for
from rules.games.timemaster.procedures.people import least_bribe
from rules.games.timemaster.tables import TABLES, Answer
from rules.plugin.contract.generators import Steps, generator
from rules.plugin.model.sheet import Sheet


@generator("npc", "A quick NPC with a mood and reactions", "quick npc", "minor npc")
def npc(steps: Steps) -> None:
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
