"""An encounter, as it is stored."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar, Literal

from pydantic import Field, PrivateAttr

from rules.errors import Refusal
from rules.names import Catalog
from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.parts import Model
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, NamedModifier, read_modifiers
from rules.referee.core.ledger import Stored
from rules.referee.core.store import Record
from rules.text import as_typed

Pace = Literal["live", "post"]
MAX_UNTOLD = 50
LISTED = "fighters"
"""The key in an entry's memo for the encounter's `stored_ids`, which tell an undo whom its patch is about."""


class Turn(Model):
    """Where the round has got to. It holds a rank, so it stays put whoever joins, moves or leaves."""

    id: int = 0
    """The journal entry that began it."""
    key: str = ""
    merged: list[str] = Field(default_factory=list)
    """The keys of the further slots that a group takes along with it."""
    rank: tuple[int, ...] = ()
    declaring: bool = False
    """By post, a round opens with everyone declaring."""
    up: list[int] = Field(default_factory=list)
    attacked: list[int] = Field(default_factory=list)
    """A fighter's id for each attack that they have made in it."""
    finished: list[int] = Field(default_factory=list)
    """Those who have ended their share of a turn that is not theirs alone."""


class Effect(Model):
    name: str
    character: str
    modifier: str = ""
    """As it was typed."""
    until: int | None = None
    """The round in which it ends, when the order reaches `rank`. None lasts as long as the encounter."""
    rank: tuple[int, ...] = ()


class Encounter(Stored, Fight):
    """In the scope of its encounter, under its channel's id, beside the NPCs that were added to it."""

    kind: ClassVar[str] = "encounter"
    pace: Pace = "live"
    surprised: str = ""
    """The side that was caught unawares."""
    first: bool = False
    """Whether it came of *Try a fight*, whose players did not ask for a map."""
    joined: int = 0
    """The last fighter's id."""
    turn: Turn = Field(default_factory=Turn)
    past: list[str] = Field(default_factory=list)
    """The keys of the slots that have come up this round."""
    effects: list[Effect] = Field(default_factory=list)
    untold: list[str] = Field(default_factory=list, max_length=MAX_UNTOLD)
    """What happened between two hidden turns, which the players hear with the next turn that they see."""
    _absent: list[Fighter] = PrivateAttr(default_factory=list)

    @property
    def hidden(self) -> bool:
        """Whether anyone in it is. Its label says so, which spares most commands the reading of it."""
        return any(fighter.hidden for fighter in self.fighters)

    def load_sheets(self, find: Callable[[str], Sheet | None]) -> None:
        """Give each fighter its sheet. One whose sheet has been deleted keeps its place in case of an undo."""
        sheets = [(fighter, find(fighter.character)) for fighter in self.fighters]
        self.fighters = [fighter.with_sheet(sheet) for fighter, sheet in sheets if sheet]
        self._absent = [fighter for fighter, sheet in sheets if not sheet]

    def record(self) -> Record:
        if not self._absent:
            return super().record()
        everyone = sorted([*self.fighters, *self._absent], key=lambda fighter: fighter.id)
        return Stored.record(self.model_copy(update={"fighters": everyone}))

    @property
    def stored_ids(self) -> list[int]:
        """Of the fighters, in the order in which `record` has them."""
        ids = [fighter.id for fighter in (*self.fighters, *self._absent)]
        return sorted(ids) if self._absent else ids

    def among(self, ids: Collection[int]) -> list[Fighter]:
        """Those with these ids who are still here, in the order given."""
        by_id = {fighter.id: fighter for fighter in self.fighters}
        return [by_id[each] for each in ids if each in by_id]

    def modifiers(self, character: str, catalog: Catalog[NamedModifier]) -> tuple[Modifier, ...]:
        """What timed effects do to the rolls of the character with this key. A bare number takes the effect's name."""
        return tuple(
            replace(modifier, name=as_typed(effect.name)) if modifier.name == "modifier" else modifier
            for effect in self.effects
            if effect.character == character
            for modifier in _still_known(effect.modifier, catalog)
        )


def _still_known(typed: str, catalog: Catalog[NamedModifier]) -> Iterator[Modifier]:
    """One whose house rule has been undone counts for nothing, so that it cannot stop every roll."""
    for piece in re.split("[,;]", typed):
        with suppress(Refusal):
            yield from read_modifiers(piece, catalog)
