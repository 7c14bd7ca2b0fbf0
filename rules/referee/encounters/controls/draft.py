"""An attack that is being put together by taps. Its controls carry all of it."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from zlib import crc32

TAG = 4
MAX_CHOSEN = 6
"""As many modifiers as a control's id has room for."""


@dataclass(frozen=True)
class Draft:
    token: str
    who: str
    target: str = ""
    """A fighter's id. With none, each attacks whom they declared, or else the nearest."""
    weapon: str = ""
    """The tag of its name."""
    range: str = ""
    """Chosen in place of any that the fight knows."""
    answer: str = ""
    """The range for those who need one and have none."""
    modifiers: str = ""
    """The tags of those chosen, end to end."""

    @property
    def args(self) -> tuple[str, ...]:
        return astuple(self)

    def chosen(self, modifiers: Iterable[str]) -> list[str]:
        return [modifier for modifier in modifiers if tag(modifier) in self._tags]

    def toggled(self, modifier_tag: str) -> str:
        """`modifiers`, with this one put in or taken out."""
        others = [each for each in self._tags if each != modifier_tag]
        return "".join(others if modifier_tag in self._tags else [*others, modifier_tag][-MAX_CHOSEN:])

    @property
    def _tags(self) -> Sequence[str]:
        return [self.modifiers[at : at + TAG] for at in range(0, len(self.modifiers), TAG)]


def tag(name: str) -> str:
    """A few characters that stand for a name in a control's id."""
    return f"{crc32(name.encode()):08x}"[:TAG]
