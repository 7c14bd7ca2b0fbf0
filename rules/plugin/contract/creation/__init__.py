"""Guided creation. A game writes one plain function that asks an `Interview` for steps of these kinds."""

from rules.plugin.contract.creation.choices import Choice, Several
from rules.plugin.contract.creation.interview import Creation, Interview, Question
from rules.plugin.contract.creation.scores import Budget, Preset, Rating, Ratings, Scores
from rules.plugin.contract.creation.skills import Skills
from rules.plugin.contract.creation.steps import Doubt, Entry, Step

__all__ = [
    "Budget",
    "Choice",
    "Creation",
    "Doubt",
    "Entry",
    "Interview",
    "Preset",
    "Question",
    "Rating",
    "Ratings",
    "Scores",
    "Several",
    "Skills",
    "Step",
]
