"""Who can act and who is dead, asked and refused the same way in every game."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.errors import Refusal
from rules.plugin.model.sheet import Sheet
from rules.text import code


@dataclass(frozen=True)
class Status:
    condition: str
    """In lower-case words, such as `unhurt`, `unconscious` or `dead`. It is for the reader alone."""
    figures: str = ""
    """The numbers behind it, which players do not see for an NPC."""
    out: bool = False
    """Whether the character can take no turn. The dead are out."""
    dead: bool = False
    hurt: bool = False
    """Whether they show harm. It marks the token of someone who is not out."""


@dataclass(frozen=True)
class Vitals:
    """Questions about a character, answered from a game's `status`."""

    status: Callable[[Sheet], Status]

    def can_act(self, sheet: Sheet) -> bool:
        return not self.status(sheet).out

    def is_dead(self, sheet: Sheet) -> bool:
        return self.status(sheet).dead

    def need_able(self, sheet: Sheet, deed: str = "act") -> None:
        """Refuse a deed by someone who is out."""
        status = self.status(sheet)
        if status.out:
            fix = "Name another character." if status.dead else "Wait until they recover, or name another character."
            raise Refusal(f"{sheet.name} is {status.condition}, and cannot {deed}. {fix}")

    def need_patient(self, sheet: Sheet) -> None:
        """Refuse to treat the dead."""
        status = self.status(sheet)
        if status.dead:
            raise Refusal(f"{sheet.name} is {status.condition}. If that was a mistake, use {code('/undo')}.")

    def need_target(self, sheet: Sheet) -> None:
        """Refuse to attack the dead."""
        status = self.status(sheet)
        if status.dead:
            raise Refusal(f"{sheet.name} is already {status.condition}. Choose another target.")
