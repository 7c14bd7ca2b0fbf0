"""An item's numbers in words, for the sheet."""

from collections.abc import Callable

from rules.games.aftermath.character.gear import DAMAGE_TYPES, Figures, listing_of, numbers
from rules.games.aftermath.checks.arithmetic import bullet_dice, decimal
from rules.plugin.model.sheet import Item
from rules.text import signed

_FORMATS = {"R": "rigid", "SR": "semi-rigid", "FH": "flexible and hard", "FS": "soft", "FQ": "quiltable"}
_WORDS: dict[str, Callable[[Figures], str]] = {
    "form": lambda item: item.form,
    "wdm": lambda item: f"damage ×{decimal(item.wdm)}",
    "bdg": lambda item: f"damage {bullet_dice(item.bdg)} (BDG {item.bdg})",
    "type": lambda item: DAMAGE_TYPES[item.type],
    "flame": lambda item: f"flame strength {item.flame}",
    "skill": lambda item: f"{item.skill} skill",
    "length": lambda item: f"{item.length} length",
    "hands": lambda item: "one-handed" if item.hands == 1 else f"{decimal(item.hands)} hands",
    "rating": lambda item: f"Strength Rating {item.rating}",
    "groups": lambda item: f"Strength Group {signed(item.groups)}",
    "bonus": lambda item: f"{signed(item.bonus)} to {'defend' if item.shield else 'hit'}",
    "attacks": lambda item: f"attacks an action: {item.attacks}",
    "shots": lambda item: f"shots to a load: {item.shots}",
    "material": lambda item: f"material strength {item.material}",
    "survival": lambda item: f"Survival Value {item.survival}",
    "durability": lambda item: f"Durability {item.durability}",
    "av": lambda item: f"stops {item.av}",
    "shield": lambda item: f"a shield that stops {item.shield}",
    "format": lambda item: _FORMATS[item.format],
    "metal": lambda item: "metal" if item.metal else "",
    "made": lambda item: item.made,
    "holds": lambda item: f"holds {decimal(item.holds)} ENC",
    "stowed": lambda item: f"kept in {item.stowed}",
    "broken": lambda item: "broken" if item.broken else "",
    "dropped": lambda item: "dropped" if item.dropped else "",
}


def describe(item: Item) -> str:
    """Only the numbers that were given, and not the defaults of the rest."""
    row = listing_of(item)
    figures = numbers(item)
    given = row.numbers
    facts = [words(figures) for name, words in _WORDS.items() if name in given]
    if "covers" in given:
        facts.append(f"at locations {str(given['covers']).replace('+', ' and ')}")
    facts += [f"{name} {value}" for name, value in given.items() if name.startswith("lost ")]
    if figures.enc:
        facts.append(f"ENC {decimal(figures.enc)}")
    shown = ", ".join(filter(None, facts))
    return f"{shown}; our numbers" if row.ours else shown
