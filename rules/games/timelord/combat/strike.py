"""An attack as it was asked for: the weapon, how it is used, and what it can do."""

from dataclasses import dataclass

from rules.errors import Refusal
from rules.games.timelord.character.abilities import common, special
from rules.games.timelord.checks.difference import Sum, whole_number
from rules.games.timelord.checks.modifiers import ACTIONS, applied, of_kind
from rules.games.timelord.combat.gear import Weapon, as_thrown, attack_with, in_hand, weapon_called
from rules.games.timelord.state import bout_of, turn_of
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, amount_of, heeded, named, not_counted
from rules.text import code

AREA_SIZE = 2
BURST_ROUNDS = 10
_IN_THE_TITLE = ("stun", "disarm", "break weapon")
_NEAR = {"same": 0, "close": 0, "adjacent": 1}


@dataclass(frozen=True)
class Strike:
    attacker: Sheet
    targets: tuple[Sheet, ...]
    weapon: Weapon
    range: int
    modifiers: tuple[Modifier, ...]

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
    def martial(self) -> bool:
        return self.weapon.natural == "soft" and special(self.attacker, "Martial Arts") > 0

    @property
    def wounds(self) -> int:
        weapon = self.weapon
        if self.at_area:
            return weapon.blast
        full = weapon.wounds or (common(self.attacker, "Strength") if weapon.natural else 0)
        if self.has("stun") or (weapon.natural == "soft" and not self.martial and not weapon.wounds):
            return full // 2
        return full + (self.burst and not self.sweeps)

    @property
    def aim(self) -> tuple[str, int, str] | None:
        """What is aimed at, its Size, and the part whose armour it meets."""
        implied = "arm" if self.has("disarm") else "chest and arms" if self.weapon.holds else ""
        aimed = of_kind((applied(implied), *self.modifiers) if implied else self.modifiers, "aim")
        if aimed is None:
            return ("Size of area", AREA_SIZE, "body") if self.at_area else None
        row, amount = aimed
        if not row.size and amount < (1 if self.at_area else 2):
            raise Refusal(f"The book gives no Size for that. Add the gamemaster's, such as {code(row.name + ' 6')}.")
        label = "Size aimed at" if row.name == "aiming" else f"Size of {row.name}"
        return label, row.size or amount, "arm" if self.has("disarm") else row.part

    @property
    def manner(self) -> str:
        """For the title."""
        settings = ["burst"] * self.burst + [name for name in _IN_THE_TITLE if self.has(name)]
        return ", ".join([self.weapon.name, *settings])

    def notes(self) -> list[str]:
        """The modifiers that the title and the sums leave out. Of two aims, defences or shields, the last counts."""
        last = {each.kind: each for each in self.modifiers}
        rivals = [each for each in self.modifiers if each.kind in ("aim", "defence", "shield")]
        idle = [each for each in rivals if each is not last[each.kind] or (self.at_area and each.kind != "aim")]
        told = (*_IN_THE_TITLE, "burst", "group fire")
        settings = [each for each in self.modifiers if each.kind == "setting" and each.name not in told]
        return [*heeded(each for each in (*settings, *rivals) if each not in idle), *not_counted(idle)]

    def attack(self) -> Sum:
        attack = attack_with(self.attacker, self.weapon)
        if helpers := self.amount("group fire"):
            # The rule caps the others at the leader's ability, though its example counts the leader too.
            attack.add("group fire", min(helpers, attack.total), self.attacker)
        return attack.modify(self.modifiers, "")


def read_strike(scene: Scene, request: AttackRequest) -> Strike:
    attacker, modifiers = request.attacker, request.modifiers
    if request.weapon:
        weapon = weapon_called(attacker, request.weapon)
    else:
        weapon = in_hand(attacker, bout_of(scene, attacker).dropped)
    areas = _areas(request.range or "0")
    if areas and not weapon.ranged:
        weapon = as_thrown(weapon)
    declared = ACTIONS.exact(turn_of(scene, attacker).action)
    if declared and declared.busy and not named(modifiers, "snapshot") and not named(modifiers, "change of plan"):
        modifiers += (applied("change of plan"),)
    strike = Strike(attacker, request.targets, weapon, areas, modifiers)
    _check_reach(strike)
    _check_use(strike)
    return strike


def _areas(text: str) -> int:
    bare = text.lower().removesuffix("areas").removesuffix("area").strip()
    return _NEAR[bare] if bare in _NEAR else whole_number(bare or text, "a range in areas", "2")


def _check_reach(strike: Strike) -> None:
    weapon = strike.weapon
    if strike.range and not weapon.ranged:
        raise Refusal(f"An attack with {weapon.name} stays within one area. Leave out the range, or throw or shoot.")
    if weapon.range is not None and strike.range > weapon.range:
        raise Refusal(f"That is out of range for {weapon.name}. Move closer, or use another weapon.")
    if strike.has("crowded") and not weapon.short:
        raise Refusal(f"There is no room for {weapon.name} in a crowded area. Use a knife or bare hands.")
    most = 2 if strike.has("into melee") else 1
    if len(strike.targets) > most and not (strike.at_area or strike.sweeps):
        raise Refusal(f"An attack with {weapon.name} has one target. Name one, or use a burst or an explosive.")


def _check_use(strike: Strike) -> None:
    weapon = strike.weapon
    aimed_blow = not (weapon.holds or strike.at_area)
    needs = {
        "burst": (weapon.automatic, "a submachine-gun"),
        "stun": (weapon.stuns or weapon.natural == "soft", "a blaster or Martial Arts"),
        "single shot": (not strike.burst, "one target and no burst"),
        "at area": (bool(weapon.blast), "an explosive"),
        "snapshot": (weapon.ranged, "a ranged weapon"),
        "group fire": (weapon.ranged, "a ranged weapon"),
        "into melee": (weapon.ranged and aimed_blow, "a ranged weapon aimed at one target"),
        "disarm": (aimed_blow, "a blow or a shot"),
        "break weapon": (aimed_blow and strike.has("aiming"), "a blow or a shot, and the weapon's Size as aiming"),
    }
    for name, (met, what) in needs.items():
        if strike.has(name) and not met:
            raise Refusal(f"The modifier {name} needs {what}. Change the attack, or leave it out.")
    if negative := next((each for each in strike.modifiers if each.amount < 0), None):
        raise Refusal(f"The number after {negative.name} cannot be negative. Give 0 or more.")
