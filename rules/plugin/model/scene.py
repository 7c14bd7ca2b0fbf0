"""What a rule may reach beyond its arguments."""

from collections.abc import Sequence

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.maps.ground import Ground
from rules.plugin.model.fight import Fight, Fighter
from rules.plugin.model.parts import P, Parted
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.story import BeatKind
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report
from rules.text import code, quote

NO_CAMPAIGN = f"This channel has no campaign. Start one with {code('/campaign start')}."


class Scene:
    """Dice, and the campaign if there is one. This class is the scene with no campaign; the referee extends it.

    A rule changes sheets, the fight and the world in place. The referee saves whatever differs
    afterwards, or nothing at all if the rule refuses.
    """

    def __init__(self, dice: Dice, *, gm: bool = False) -> None:
        self.dice = dice
        self.gm = gm

    @property
    def world(self) -> Parted | None:
        """The campaign, for state that belongs to no character: `scene.world.part(Tardis)`."""
        return None

    @property
    def fight(self) -> Fight | None:
        """This channel's encounter."""
        return None

    @property
    def ground(self) -> Ground | None:
        """This channel's map. Commands share it, so never change it."""
        return None

    @property
    def has_fog(self) -> bool:
        """Whether the map shows each side only what it can see."""
        return False

    def is_awake(self, sheet: Sheet) -> bool:
        return True

    def fighter(self, sheet: Sheet) -> Fighter | None:
        """The character's place in this channel's encounter."""
        return fight.fighter(sheet) if (fight := self.fight) else None

    def fighting(self, sheet: Sheet) -> Fighter | None:
        """The character's place in this channel's encounter, once its first round has opened."""
        return self.fighter(sheet) if (fight := self.fight) and fight.round else None

    def state(self, sheet: Sheet, kind: type[P]) -> P:
        """A character's state in this fight. Outside one it is a blank, and what is written to it is forgotten."""
        fighter = self.fighting(sheet) if kind.needs_round else self.fighter(sheet)
        return fighter.part(kind) if fighter else kind()

    def caught_unawares(self, sheet: Sheet) -> bool:
        """Whether the encounter began by surprising the character, and its first round is not yet over."""
        fighter = self.fighter(sheet)
        return bool(fighter and fighter.surprised and self.fight and self.fight.round <= 1)

    def breathe(self) -> None:
        """Let other servers be answered. Call it in any long loop."""

    def tell(self, kind: BeatKind, text: str, *, about: str = "", to: int | None = None) -> None:
        """Add a line to the campaign's story. See `Beat`."""

    def mark_notable(self, report: Report) -> None:
        """The roll in this report is worth retelling."""

    def need_world(self) -> Parted:
        if self.world is None:
            raise Refusal(NO_CAMPAIGN)
        return self.world

    def character(self, name: str) -> Sheet:
        """Any character or combatant that the person asking may know of."""
        raise Refusal(f"There is no character called {quote(name)}. {NO_CAMPAIGN}")

    def key(self, sheet: Sheet) -> str:
        """What to store to remember a character by. In a campaign it outlasts a change of name."""
        return sheet.name

    def by_key(self, key: str) -> Sheet | None:
        """The character with this key, or None if they are gone."""
        return None

    def party(self) -> Sequence[Sheet]:
        """The players' characters."""
        return ()

    def effects(self, sheet: Sheet) -> tuple[Modifier, ...]:
        """Timed effects on a character's rolls. A request's `modifiers` already hold its own actor's."""
        return ()

    def check_effects(self, sheet: Sheet | None) -> tuple[Modifier, ...]:
        """The effects on a roll that is not an attack."""
        return tuple(each for each in self.effects(sheet) if not (each.row and each.row.attack)) if sheet else ()

    def draw_card(self, sheet: Sheet | None, report: Report) -> tuple[int, int]:
        """Draw a Time Card into the report, and give its effect and its steps of escalation."""
        raise Refusal(NO_CAMPAIGN)
