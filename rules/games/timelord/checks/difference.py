"""The game's one roll, and the sums on either side of it."""

from dataclasses import dataclass, field
from typing import Self

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.plugin.contract.checks import Check
from rules.plugin.model.results import NO_ROLL, Grade, Roll, Target, Verdict
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.text import quote, veil

BEST_RESULT = 5


@dataclass(frozen=True)
class Difference:
    """Two dice must differ by more than the ability falls short of the difficulty."""

    gap: int

    def __call__(self, dice: Dice) -> Verdict:
        if self.gap < 0:
            return Verdict(Grade(True, remark="automatic"), NO_ROLL, -self.gap)
        first, second = dice.roll(2, sides=6)
        result = abs(first - second)
        return Verdict(
            Grade(result > self.gap),
            Roll(result, remark=f"{max(first, second)} less {min(first, second)}"),
            result - self.gap,
        )

    @property
    def target(self) -> Target:
        if self.gap < 0:
            return Target(self.gap, "settled", "below 0, so no roll is needed")
        return Target(self.gap, "above", "impossible" if self.gap >= BEST_RESULT else "")


@dataclass
class Sum:
    """An ability or a difficulty, with what went into it."""

    name: str
    total: int = 0
    terms: list[str] = field(default_factory=list)
    public: list[str] = field(default_factory=list)
    """The terms that give no NPC's figure away."""
    label: str = ""
    """The name of the last figure added, for a sum that has only one."""

    def add(self, label: str, value: int, owner: Sheet | None = None) -> Self:
        self.label = label
        return self._count(f"{label} {value}", value, owner)

    def modify(self, modifiers: tuple[Modifier, ...], *kinds: str) -> Self:
        for modifier in modifiers:
            if modifier.kind in kinds:
                self._count(str(modifier), modifier.value, None)
        return self

    def _count(self, term: str, value: int, owner: Sheet | None) -> Self:
        self.total += value
        self.terms.append(term)
        if not (owner and owner.npc):
            self.public.append(term)
        return self

    @property
    def secret(self) -> bool:
        return self.public != self.terms

    def __str__(self) -> str:
        full = f"{self.name} {self.total}"
        if len(self.terms) > 1:
            full += f": {', '.join(self.terms)}"
        elif self.label.lower() not in self.name.lower():
            full += f" ({self.label})"
        known = f", with {', '.join(self.public)}" if self.public else ""
        return veil(full, f"{self.name} hidden{known}") if self.secret else full


def check_of(name: str, ability: Sum, difficulty: Sum) -> Check:
    judge = Difference(difficulty.total - ability.total)
    return Check(name, judge.target, judge, [str(ability), str(difficulty)], ability.secret or difficulty.secret)


def contest(dice: Dice, ability: tuple[str, int], difficulty: tuple[str, int], *people: Sheet) -> tuple[bool, str]:
    """A roll that follows from another. Gives whether it passed, and working to end a line with."""
    gap = difficulty[1] - ability[1]
    verdict = Difference(gap)(dice)
    roll = "no roll" if gap < 0 else f"rolled {verdict.roll} to beat {gap}"
    working = " · {} {} against {} {}, {}".format(*ability, *difficulty, roll)
    if any(person.npc for person in people):
        working = veil(working, "" if gap < 0 else f" · rolled {verdict.roll}")
    return bool(verdict.passed), working


def whole_number(text: str, what: str, example: str) -> int:
    digits = text.strip()
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 4):
        raise Refusal(f"{quote(text)} is not {what}. Give a whole number from 0 up, such as {example}.")
    return int(digits)
