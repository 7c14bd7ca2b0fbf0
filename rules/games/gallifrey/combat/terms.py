"""The terms of a fight: its depth, and what each side fights to do, which is all that a weapon decides."""

from collections.abc import Iterable
from typing import Annotated, TypeVar

from rules.cards.deck import deck_of
from rules.data import load_catalog, read_toml
from rules.errors import Refusal
from rules.games.gallifrey import PACKAGE
from rules.games.gallifrey.state import DEFEATS, USUAL_DEFEATS, Defeat, Stance, Terms
from rules.names import fold
from rules.plugin.combat.armoury import Armoury, Gear, GearNumbers
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.fight import FOES, PLAYERS
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import ItemKind, Sheet
from rules.plugin.parsing.modifiers import Modifier, named
from rules.plugin.parsing.numbers import word_among
from rules.text import listing

S = TypeVar("S", bound=str)
MEANINGS: dict[str, str] = read_toml(PACKAGE, "data/sheet.toml")["defeats"]


class Weapon(Gear):
    kind: ItemKind = "weapon"
    defeat: Defeat = "subdue"

    def summary(self) -> str:
        return f"to {self.defeat}"


class WeaponNumbers(GearNumbers, extra="ignore"):
    """Any others are the owner's notes."""

    defeat: Annotated[Defeat, word_among(*DEFEATS)] = "subdue"


WEAPONS = Armoury(
    load_catalog(PACKAGE, "data/sheet.toml", "weapon", Weapon),
    WeaponNumbers,
    blank=Weapon(name=""),
    defining=("defeat",),
    example="defeat wound",
    classes=lambda weapon: (),
)


def terms_in_force(scene: Scene) -> Terms:
    merged = Terms()
    for holder in (scene.world, scene.fight):
        if holder:
            terms = holder.part(Terms)
            merged = Terms(depth=terms.depth or merged.depth, defeats=merged.defeats | terms.defeats)
    return merged


def chosen(modifiers: Iterable[Modifier], options: Iterable[S]) -> S | None:
    """The one of these named modifiers that was given."""
    given = [option for option in options if named(modifiers, option)]
    if len(given) > 1:
        raise Refusal(f"An attack cannot be both {listing(given[:2])}. Keep one.")
    return given[0] if given else None


def defeat_called(word: str) -> Defeat | None:
    return next((defeat for defeat in DEFEATS if defeat == fold(word)), None)


def aim_of(scene: Scene, sheet: Sheet, weapon: str | None = None) -> Defeat:
    """What someone fights to do: a weapon just drawn, or their stance, their side's terms, or the weapon in hand."""
    if weapon:
        return defeat_called(weapon) or _within_threat(scene, WEAPONS.called(sheet, weapon).defeat)
    fighter = scene.fighter(sheet)
    usual_side = FOES if sheet.npc else PLAYERS
    side = fighter.side if fighter else usual_side
    if declared := sheet.part(Stance).defeat or terms_in_force(scene).defeats.get(side):
        return declared
    return _within_threat(scene, WEAPONS.row(item).defeat if (item := sheet.in_hand()) else "subdue")


def weapon_of(sheet: Sheet, weapon: str | None = None) -> Weapon | None:
    """The one named, or else the one in hand. A defeat may be named in a weapon's place."""
    if weapon and defeat_called(weapon):
        weapon = None
    item = WEAPONS.item_called(sheet, weapon) if weapon else sheet.in_hand()
    return WEAPONS.row(item) if item else None


def by_range(request: AttackRequest) -> list[Modifier]:
    """Range counts for nothing, but for a weapon that a house rule gives a range table."""
    weapon = weapon_of(request.attacker, request.weapon) if WEAPONS.range_tables else None
    modifier = WEAPONS.range_modifier(weapon, request.distance) if weapon else None
    return [modifier] if modifier else []


def escalated(defeat: Defeat, steps: int) -> Defeat:
    return DEFEATS[min(DEFEATS.index(defeat) + max(0, steps), len(DEFEATS) - 1)]


def _within_threat(scene: Scene, defeat: Defeat) -> Defeat:
    """A threat level keeps what nobody declared to its two usual defeats."""
    if threat := deck_of(scene.world).threat:
        mildest, worst = USUAL_DEFEATS[threat]
        return sorted((mildest, defeat, worst), key=DEFEATS.index)[1]
    return defeat
