"""An attack as it was asked for: the weapon, how it is used, and what it can do."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.errors import Refusal
from rules.games.timelord.character.abilities import best, common, special
from rules.games.timelord.checks.difference import Sum
from rules.games.timelord.checks.modifiers import implied, of_kind
from rules.games.timelord.combat.weapons import Weapon, attack_with
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, amount_of, counted_line, named, not_counted
from rules.text import code

AREA_SIZE = 2
BURST_ROUNDS = 10
_IN_THE_TITLE = ("stun", "disarm", "break weapon")


class Aim(NamedTuple):
    """What an attack is aimed at, where that is not the whole target."""

    label: str
    size: int
    part: str = "body"
    """The armour that it meets."""


@dataclass(frozen=True)
class Strike:
    attacker: Sheet
    targets: tuple[Sheet, ...]
    weapon: Weapon
    range: int | None
    """In areas. None where nobody has said, which counts as the same area."""
    modifiers: tuple[Modifier, ...]
    closing: int = 0
    """The areas that the attacker covers first, to come to blows."""

    def has(self, name: str) -> bool:
        return named(self.modifiers, name) is not None

    def amount(self, name: str) -> int:
        return amount_of(self.modifiers, name)

    @property
    def at_area(self) -> bool:
        return bool(self.weapon.blast) and (not self.weapon.wounds or self.has("at area") or len(self.targets) > 1)

    @property
    def sweeps(self) -> bool:
        return self.weapon.automatic and len(self.targets) > 1 and not self.has("into melee")

    @property
    def burst(self) -> bool:
        return self.sweeps or self.has("burst")

    @property
    def rounds(self) -> int:
        return BURST_ROUNDS if self.burst else 1

    @property
    def martial(self) -> bool:
        """Whether it is a Martial Arts attack. One made with Fisticuffs or Brawling is not, whatever else is known."""
        skill = best(self.attacker, self.weapon.skills)
        return self.weapon.natural == "soft" and skill == "Martial Arts" and special(self.attacker, skill) > 0

    @property
    def wounds(self) -> int:
        weapon = self.weapon
        if self.at_area:
            return weapon.blast
        full = weapon.wounds or (common(self.attacker, "Strength") if weapon.natural else 0)
        if self.has("stun") or (weapon.natural == "soft" and not self.martial and not weapon.wounds):
            return full // 2
        return full + 1 if self.burst and not self.sweeps else full

    @property
    def aim(self) -> Aim | None:
        if self.at_area:  # a blast takes no heed of cover
            return Aim("Size aimed at", self.amount("aiming")) if self.has("aiming") else Aim("Size of area", AREA_SIZE)
        modifiers = self.modifiers
        if self.has("disarm"):
            modifiers = (implied("arm"), *modifiers)
        elif self.weapon.holds:
            modifiers = (implied("chest and arms"), *modifiers)
        if (aimed := of_kind(modifiers, "aim")) is None:
            return None
        row, amount = aimed
        if not row.size and amount < 2:
            raise Refusal(f"The book gives no Size for that. Add the gamemaster's, such as {code(row.name + ' 6')}.")
        label = "Size aimed at" if row.name == "aiming" else f"Size of {row.name}"
        return Aim(label, row.size or amount, "arm" if self.has("disarm") else row.part)

    @property
    def manner(self) -> str:
        """The weapon and how it is used, for the title."""
        settings = [name for name in _IN_THE_TITLE if self.has(name)]
        return ", ".join([self.weapon.name, "burst", *settings] if self.burst else [self.weapon.name, *settings])

    def notes(self) -> list[str]:
        """The modifiers that the title and the sums leave out. Of two aims, defences or shields, the last counts."""
        last = {each.kind: each for each in self.modifiers}
        rivals = [each for each in self.modifiers if each.kind in ("aim", "defence", "shield")]
        idle = [each for each in rivals if each is not last[each.kind] or (self.at_area and each.name != "aiming")]
        told = (*_IN_THE_TITLE, "burst", "group fire")
        settings = [each for each in self.modifiers if each.kind == "setting" and each.name not in told]
        return [*counted_line(each for each in (*settings, *rivals) if each not in idle), *not_counted(idle)]

    def attack(self) -> Sum:
        attack = attack_with(self.attacker, self.weapon)
        if helpers := self.amount("group fire"):
            # The rule caps the others at the leader's ability, though its example counts the leader too.
            attack.add("group fire", min(helpers, attack.total), self.attacker)
        return attack.modify(self.modifiers, "")
