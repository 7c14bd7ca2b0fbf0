"""Standing choices, so that no attack waits on its target's player."""

import re

from rules.errors import Refusal
from rules.games.timemaster.character.skills import SKILLS, level
from rules.games.timemaster.combat.battle.counters import flies
from rules.games.timemaster.state import MAX_LUCK, Stance
from rules.names import Catalog
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.text import quote

MELEE_USES = ("unarmed", "melee")
MELEE_SKILLS = Catalog("melee skill", [skill for skill in SKILLS if skill.use in MELEE_USES])
_LUCK = re.compile(r"(?:(?:spend )?luck ?([0-9]{0,6})|([0-9]{1,6})(?: luck)?)(?: points?)?")

STANCES = ("luck 1", "luck 2", "melee", "mounted", "driving", "none", *(skill.name for skill in MELEE_SKILLS))


def set_stance(scene: Scene, sheet: Sheet, words: str) -> str:
    stance = sheet.part(Stance)
    if words == "none":
        del sheet.parts[Stance.key]
        return "No standing defence."
    if words in ("mounted", "driving"):
        stance.seat = "mounted" if words == "mounted" else "driving"
        return f"{words.capitalize()}: wounds call for a check to stay in control."
    if words.startswith("flying ") and flies(craft := scene.character(words.removeprefix("flying "))):
        stance.craft = scene.key(craft)
        return f"Flies {craft.name}, whose MR counts in a dogfight."
    if luck := _LUCK.fullmatch(words):
        points = int(luck[1] or luck[2] or 1)
        if sheet.npc or points > MAX_LUCK:
            raise Refusal(f"Only a player's character spends Luck, and {MAX_LUCK} points at most. Try luck 1.")
        sheet.number("LCK")
        stance.luck = points
        return f"Spends {points} Luck for good against each missile, fall or blast, hit or miss."
    trained = [skill for skill in MELEE_SKILLS if level(sheet, skill.name)]
    skill = next(iter(trained), None) if words in ("melee", "parry") else MELEE_SKILLS.get(words)
    if skill is None or skill not in trained:
        raise Refusal(
            f"{quote(words)} is no stance for {sheet.name}. "
            "Give luck 1, luck 2, a melee skill on the sheet, mounted, driving, flying and a craft's name, or none."
        )
    stance.skill = skill.name
    return f"Defends in melee with {skill.name}, in any round spent on nothing else."
