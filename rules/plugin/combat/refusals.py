"""Turning down those who are down or dead, in the same words in every game."""

from rules.errors import Refusal
from rules.plugin.model.sheet import Sheet
from rules.text import code


def unable(sheet: Sheet, condition: str, deed: str = "act") -> Refusal:
    """For someone whose `condition`, in a word or two, rules the deed out."""
    fix = "Name another character." if condition == "dead" else "Wait until they recover, or name another character."
    return Refusal(f"{sheet.name} is {condition}, and cannot {deed}. {fix}")


def past_help(sheet: Sheet) -> Refusal:
    """For a patient who has died."""
    return Refusal(f"{sheet.name} is dead. If that was a mistake, use {code('/undo')}.")


def already_down(sheet: Sheet, condition: str = "dead") -> Refusal:
    """For the target of an attack."""
    return Refusal(f"{sheet.name} is already {condition}. Choose another target.")
