"""Holds a fight to the books' limits, with no help from the code that decides what is on offer.

It notes each attack, action and move as it is carried out, and adds them up by figures that are copied from the books
for the one build that everybody in `CAST` has. Line numbers are those of each book's text.
"""

import re
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from unittest.mock import patch

CAST = {
    "fasa": ("STR 14, END 24, DEX 16, Revolver 15, Brawling 15", "Revolver"),
    "timelord": ("Strength 6, Control 3, Size 3, Move 3, Marksmanship 1, Edged Weapons 1", "Revolver"),
    "timemaster": ("STR 50, DEX 60, AGL 50, PER 50, PCN 50, WPR 50, LCK 50, STA 80, Pistol specialist", "Revolver"),
    "aftermath": ("WT 12, WL 12, STR 15, DFT 14, SPD 20, HLH 25, Pistol 50, Brawling 50, Single Weapon 50", "Pistol"),
    "gallifrey": ("Dynamism 4, Stasis 4, Memory 4, Foresight 4", "Sword"),
}
"""Each game's stats, and its gun if it has one."""
DOWN = re.compile("dead|dying|unconscious|regenerating")
CYLINDER = 6


@dataclass
class Deed:
    kind: str
    """`attack`, `action` or `move`; or `target`, for being attacked."""
    name: str
    """The weapon, action or pace, in lower case."""
    turn: str
    step: str
    length: float = 1
    """An action's count, or a move's cells, with a diagonal of squares as one and a half."""


def _of(deeds, kind, *names):
    return [deed for deed in deeds if deed.kind == kind and (not names or deed.name in names)]


_FASA_COSTS = {"move": 1, "run": 0.5, "evade": 2, "crawl": 2, "aim": 2, "reload": 2, "dive roll": 4}
_FASA_LEAST = {"unarmed": 3, "sword": 3, "dodge": 3, "parry": 2, "duck": 2, "flying tackle": 4}


def fasa(deeds):
    """DEX 16 gives 9 AP, spent by the Action Point Cost Table. A run is the turn's last action (4262)."""
    paid = [deed for deed in deeds if deed.kind != "target" and "riposte" not in deed.turn + deed.step]
    paid = [deed for deed in paid if not deed.name.endswith("when attacked")]  # A stance is paid for when it is used.
    costs = {**_FASA_COSTS, **_FASA_LEAST}
    assert sum(costs.get(deed.name, 1) * deed.length for deed in paid) <= 9
    assert not _of(paid[:-1], "move", "run")
    assert not _of(paid[:-1], "action", "run")


def timelord(deeds):
    """An attack is the turn's one action (555), and whoever has dodged a blow forfeits it (591)."""
    assert not re.search("dodge .*target .*attack", " ".join(d.name if d.kind == "action" else d.kind for d in deeds))
    assert len(_of(deeds, "attack")) + bool(_of(deeds, "action", "reload", "dash")) <= 1
    assert len(_of(deeds, "move")) <= 1
    assert sum(deed.length for deed in _of(deeds, "move")) <= 3


def timemaster(deeds):
    """A specialist has two shots (2885), and the unskilled one blow (1320). Feet are by the table at 1240."""
    attacks, moves = _of(deeds, "attack"), _of(deeds, "move")
    assert len(attacks) <= 2
    assert len(attacks) - len(_of(attacks, "attack", "revolver")) <= 1
    feet = {"crawl": 15, "walk": 25, "run": 75, "sprint": 150}
    assert 5 * sum(deed.length for deed in moves) <= max((feet[deed.name] for deed in moves), default=0)
    assert not (attacks and [deed for deed in deeds if deed.name == "sprint"])
    assert not [deed for deed in attacks if re.search("moves|initiative", deed.step)]


def aftermath(deeds):
    """DFT 14 gives two actions (2292), and SPD 20 ten phases, in each of which a run covers two metres (2505)."""
    attacks = _of(deeds, "attack")
    assert len(attacks) + len(_of(deeds, "action", "defend")) <= 2
    assert len({deed.turn for deed in attacks}) == len(attacks)
    paces = [deed for deed in _of(deeds, "move") if deed.name != "combat move"]
    blows = len(attacks) - len(_of(attacks, "attack", "pistol"))  # A gun can be fired on the move (2921).
    assert sum(deed.length / (2 if deed.name == "run" else 1) for deed in paces) <= 10 - 5 * blows


def gallifrey(deeds):
    """One exchange a round."""
    assert len(_of(deeds, "attack")) <= 1


BUDGETS = {check.__name__: check for check in (fasa, timelord, timemaster, aftermath, gallifrey)}


class Umpire:
    def __init__(self, game):
        self.game = game
        self.deeds = defaultdict(list)
        """By round and fighter."""
        self.fired = defaultdict(int)
        """Since each fighter last reloaded."""
        self.faults = []

    @contextmanager
    def watching(self):
        game = self.game
        watched = ((game.combat, "attack", self._attack), (game.turns, "act", self._act))
        with ExitStack() as stack:
            for rules, method, note in (*watched, (game.maps.moves, "take", self._move)):
                stack.enter_context(patch.object(rules, method, self._noting(getattr(rules, method), note)))
            yield self

    def check(self):
        assert not self.faults
        for (number, name), deeds in self.deeds.items():
            try:
                BUDGETS[self.game.id](deeds)
            except AssertionError as error:
                raise AssertionError(f"{name} does too much in round {number}: {deeds}") from error

    def _noting(self, method, note):
        """What the game refuses has not been done."""

        def noted(*args):
            scene, sheet, deed, faults = note(*args)
            result = method(*args)
            self.faults += [f"{sheet.name}, {deed}: {fault}" for fault in faults]
            self._count_shots(sheet, deed)
            self.deeds[scene.fight.round, sheet.name].append(deed)
            return result

        return noted

    def _attack(self, scene, request):
        held = request.attacker.in_hand()
        weapon = request.weapon or (held.name if held else "unarmed")
        *noted, faults = self._deed(scene, request.attacker, "attack", weapon)
        self.deeds[scene.fight.round, request.target.name].append(Deed("target", "", "", ""))
        return *noted, faults + ["the target is down"] * self._is_down(request.target)

    def _act(self, scene, fighter, action, count, report):
        return self._deed(scene, fighter.sheet, "action", action.name, count)

    def _move(self, figure, move, report):
        length = sum(1.5 if step.diagonal and not figure.grid.stagger else 1 for step in move.path.steps)
        return self._deed(figure.scene, figure.sheet, "move", move.pace if length else "turn", length)

    def _deed(self, scene, sheet, kind, name, length=1):
        fight = scene.fight
        step = next((slot.label.lower() for slot in self.game.turns.slots(fight) if slot.key == fight.turn.key), "")
        faults = ["they are down"] * self._is_down(sheet)
        if kind != "action" and (fight.turn.declaring or "declare" in step):
            faults.append("this is a step for declaring")
        if kind == "attack" and fight.fighter(sheet).id not in fight.turn.up:
            faults.append("it is not their turn")
        return scene, sheet, Deed(kind, name.lower(), fight.turn.key, step, length), faults

    def _is_down(self, sheet):
        return bool(DOWN.search(self.game.sheet.status(sheet).condition))

    def _count_shots(self, sheet, deed):
        if deed.name == "reload":
            self.fired[sheet.name] = 0
        self.fired[sheet.name] += (deed.kind, deed.name) == ("attack", "revolver")
        if self.fired[sheet.name] > CYLINDER and self.game.id != "fasa":  # FASA gives no capacities.
            self.faults.append(f"{sheet.name} fires an empty revolver")
