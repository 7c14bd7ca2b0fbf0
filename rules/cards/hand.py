"""The cards that belong to a character: War, Fault, Companion, and those acquired."""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from rules.cards.card import MAX_ESCALATION, is_vortex
from rules.names import MAX_NAME, fold
from rules.plugin.model.parts import Model, Part
from rules.plugin.model.sheet import Sheet

Role = Literal["war", "fault", "companion"]
ROLES: tuple[Role, ...] = ("war", "fault", "companion")


def _holdable(name: str) -> str:
    if is_vortex(name):
        raise ValueError("The Vortex cannot be held or acquired")
    return name


CardName = Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(_holdable)]


def role_name(role: Role) -> str:
    return f"{role.title()} Card"


class Acquired(Model):
    name: CardName
    role: Role
    incarnation: int = Field(ge=1)
    """The one that held it."""


class Waiting(Model):
    """An acquired card that has been played, until a contest or an attack uses it."""

    effect: int = Field(ge=-4, le=4)
    escalation: int = Field(default=0, ge=0, le=MAX_ESCALATION)


class Hand(Part):
    """Cards are kept by name, so a change of deck loses none."""

    key: ClassVar[str] = "cards.hand"

    held: dict[Role, CardName] = Field(default_factory=dict)
    acquired: list[Acquired] = Field(default_factory=list)
    incarnation: int = Field(default=1, ge=1)
    spent: Literal["", "card", "insight"] = ""
    """What this adventure's one choice went on."""
    waiting: Waiting | None = None

    @property
    def acquired_names(self) -> list[str]:
        """A card acquired twice counts once."""
        return list({fold(card.name): card.name for card in self.acquired}.values())

    def holds(self, role: Role, name: str) -> bool:
        return fold(self.held.get(role, "")) == fold(name)

    def replace(self, role: Role, name: str) -> str | None:
        """Take a card in a role. The one that it replaces is acquired, and returned."""
        old = self.held.get(role)
        if old and (card := Acquired(name=old, role=role, incarnation=self.incarnation)) not in self.acquired:
            self.acquired.append(card)
        self.held[role] = name
        return old


def card_sections(sheet: Sheet) -> dict[str, list[str]]:
    """A character's cards, as lines under headings for the record sheet."""
    hand = sheet.part(Hand)
    held = [f"{role_name(role)}: {hand.held[role]}" for role in ROLES if role in hand.held]
    lives: dict[int, dict[str, None]] = {}
    for card in hand.acquired:
        lives.setdefault(card.incarnation, {})[card.name] = None
    acquired = [f"Incarnation {life}: {', '.join(names)}" for life, names in sorted(lives.items())]
    if acquired:
        acquired.append(f"This adventure's card or insight: {'spent' if hand.spent else 'ready'}")
    sections = {"Time Cards": held, f"Acquired cards ({len(hand.acquired_names)})": acquired}
    return {heading: lines for heading, lines in sections.items() if lines}
