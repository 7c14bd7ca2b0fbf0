"""Time Cards as modifiers, and an acquired card that waits for its player's next contest or attack."""

from collections.abc import Iterable

from rules.cards.hand import Hand
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier


def card_modifier(effect: int) -> Modifier:
    return Modifier("Time Card", effect, "card")


def has_card(modifiers: Iterable[Modifier]) -> bool:
    return any(modifier.kind == "card" for modifier in modifiers)


def with_waiting_card(sheet: Sheet | None, modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """The modifiers and the character's waiting card. A card that was typed stands in its place."""
    waiting = sheet.part(Hand).waiting if sheet else None
    if waiting is None or has_card(modifiers):
        return modifiers
    return (*modifiers, card_modifier(waiting.effect))


def spend_waiting_card(sheet: Sheet | None) -> None:
    if sheet:
        sheet.part(Hand).waiting = None
