"""A Time Card, and the deck that ships with the bot."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules.data import Row, load_rows
from rules.names import MAX_NAME, Catalog, fold

Way = Literal["upright", "reversed"]
WAYS: tuple[Way, ...] = ("upright", "reversed")
GRADES = {2: "positive", 1: "useful", -1: "useless", -2: "negative"}
MAX_MEANING = 200
MAX_ESCALATION = 2


def is_vortex(name: str) -> bool:
    return fold(name) in ("the vortex", "vortex")


class Face(Row):
    grade: int = Field(default=0, ge=-2, le=2)
    """0 on The Vortex alone."""
    meaning: str = Field(default="", max_length=MAX_MEANING)
    escalation: int = Field(default=0, ge=0, le=MAX_ESCALATION)
    """Steps by which it worsens a defeat."""


class Card(Row):
    name: str = Field(min_length=1, max_length=MAX_NAME)
    upright: Face = Face()
    reversed: Face = Face()

    @property
    def vortex(self) -> bool:
        return is_vortex(self.name)

    def face(self, way: Way) -> Face:
        return self.upright if way == "upright" else self.reversed

    @model_validator(mode="after")
    def _graded(self) -> Self:
        if any(bool(self.face(way).grade) == self.vortex for way in WAYS):
            raise ValueError("The Vortex has no grades, and every other card has two")
        return self


OUR_CARDS = Catalog("card", load_rows(__package__, "data/deck.toml", "card", Card))
