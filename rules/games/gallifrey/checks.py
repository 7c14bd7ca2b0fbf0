"""Contests: the higher score wins, and no dice are rolled."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.cards.deck import Deck
from rules.cards.effect import next_effects
from rules.cards.hand import Hand
from rules.data import load_catalog
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.gallifrey import PACKAGE
from rules.games.gallifrey.character.sheet import SHEET
from rules.games.gallifrey.health.body import status
from rules.plugin.contract.checks import Check, CheckRequest, CheckRules
from rules.plugin.model.results import Grade, Roll, Target, Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier, NamedModifier, named
from rules.plugin.parsing.pairs import read_value
from rules.text import aside, code, percent, quote, signed, veil_if

MODIFIERS = load_catalog(PACKAGE, "data/modifiers.toml", "modifier", NamedModifier)


@dataclass(frozen=True)
class Score:
    """A figure, and all that shifts it."""

    name: str
    base: int
    shifts: tuple[tuple[str, int], ...] = ()
    secret: bool = False
    gear: tuple[tuple[str, int], ...] = ()
    """Shifts that come from the sheet, and so are as secret as the figure."""

    @property
    def value(self) -> int:
        return self.base + sum(shift for _, shift in (*self.gear, *self.shifts))

    def __str__(self) -> str:
        figure = veil_if(self.secret, f" {self.base}{_in_words(self.gear)}", " (hidden)")
        total = veil_if(self.secret, f" = {self.value}", "") if self.gear or self.shifts else ""
        return f"{self.name}{figure}{_in_words(self.shifts)}{total}"


def _in_words(shifts: Iterable[tuple[str, int]]) -> str:
    return "".join(f", {name} {signed(shift)}" for name, shift in shifts)


@dataclass(frozen=True)
class Contest:
    score: int
    opposing: int
    edge: int = 0
    """1 if this side alone has an Edge, -1 if the other alone has, or else 0."""
    secret: bool = False
    """Whether the score is an NPC's."""

    @property
    def passed(self) -> bool | None:
        lead = self.score - self.opposing or self.edge
        return lead > 0 if lead else None

    @property
    def target(self) -> Target:
        return Target(self.opposing, "opposed")

    def __call__(self, dice: Dice) -> Verdict:
        margin = self.score - self.opposing
        grade = Grade(self.passed, remark="by an Edge" if self.edge and not margin else "")
        return Verdict(grade, Roll(self.score, remark="a score: no dice", secret=self.secret), margin)


def shifts(modifiers: Iterable[Modifier], *kinds: str) -> tuple[tuple[str, int], ...]:
    return tuple((modifier.name, modifier.value) for modifier in modifiers if modifier.kind in kinds)


def own_shifts(modifiers: Iterable[Modifier]) -> tuple[tuple[str, int], ...]:
    return shifts(modifiers, "", "card")


class Checks(CheckRules):
    modifiers = MODIFIERS
    difficulties = tuple(str(score) for score in range(1, 11))
    cards = True

    def prepare(self, scene: Scene, request: CheckRequest) -> Check:
        _refuse_combat_terms(request.modifiers)
        check_played_card(request.modifiers)
        own = _own(request)
        rival = request.against.sheet if request.against else None
        effects = scene.effects(rival) if rival else ()
        other = _opposing(request, own.name)
        other = replace(other, shifts=shifts(request.modifiers, "opposing") + own_shifts(effects))
        ours = bool(named(request.modifiers, "edge"))
        theirs = bool(named(request.modifiers, "opposing edge") or named(effects, "edge"))
        contest = Contest(own.value, other.value, ours - theirs, own.secret)
        secret = own.secret or other.secret
        working = [f"{own}, with an Edge" if ours else str(own)]
        working.append(f"Against {other}, with an opposing Edge" if theirs else f"Against {other}")
        if request.sheet and (state := status(request.sheet)).out:
            working.append(f"{request.sheet.name} is {state.condition}, and can take no action.")
        if scene.world and not shifts(request.modifiers, "card"):
            line = f"With a Time Card: {percent(_chance_with_card(contest, scene.world.part(Deck), request.sheet))}"
            working.append(veil_if(secret, aside(line), ""))
        return Check(own.name, contest.target, contest, working, secret)


def _chance_with_card(contest: Contest, deck: Deck, sheet: Sheet | None) -> Fraction:
    effects = next_effects(deck, sheet.part(Hand) if sheet else Hand())
    wins = (share for effect, share in effects.items() if replace(contest, score=contest.score + effect).passed)
    return sum(wins, Fraction())


def _refuse_combat_terms(modifiers: Iterable[Modifier]) -> None:
    for modifier in modifiers:
        if modifier.kind == "opposing card":
            raise Refusal(f"Only {code('/attack')} draws an opposing card. Draw it first, then give opposing +1 or so.")
        if modifier.row and modifier.row.attack:
            raise Refusal(f"The modifier {modifier.name} is for {code('/attack')}. Leave it out here.")


def check_played_card(modifiers: Iterable[Modifier]) -> None:
    if (card := named(modifiers, "Time Card")) and not card.value:
        raise Refusal(f"Give the card's effect, such as {code('Time Card +2')}, or draw one with {code('card:true')}.")


def _own(request: CheckRequest) -> Score:
    moved = own_shifts(request.modifiers)
    if request.sheet and request.score is None:
        name = _stat(request.sheet, request.name)
        return Score(name, request.sheet.number(name), moved, request.sheet.npc)
    stat = SHEET.known(request.sheet).get(request.name)
    return Score(
        stat.name if stat else request.name, request.score or 0, moved, bool(request.sheet and request.sheet.npc)
    )


def _opposing(request: CheckRequest, name: str) -> Score:
    against = request.against
    if against and request.difficulty:
        raise Refusal(f"A contest has one opposing score. Give {code('difficulty')} or {code('against')}, not both.")
    if against and against.score is not None:
        return Score("a score of", against.score)
    if against and (rival := against.sheet):
        stat = _stat(rival, against.stat or name)
        return Score(f"{rival.name}'s {stat}", rival.number(stat), secret=rival.npc)
    if not request.difficulty:
        raise Refusal(
            f"A contest needs a score to beat. Add {code('difficulty:3')}, or name someone in {code('against')}."
        )
    score = read_value(request.difficulty)
    if not isinstance(score, int) or score < 0:
        raise Refusal(f"{quote(request.difficulty)} is not an opposing score. Give a whole number, such as 3.")
    return Score("a score of", score)


def _stat(sheet: Sheet, name: str) -> str:
    """An NPC's own Sciences are found, but never offered as near misses."""
    known = SHEET.known(sheet)
    hint = f"Add a Science with {code('/character set')}, or give {code('score')}."
    stat = known.get(name) or (SHEET.stats if sheet.npc else known).find(name, hint)
    if stat.text:
        raise Refusal(f"{stat.name} is not a score. Name an Aspect or a Science, and add {code('modifier:edge')}.")
    return stat.name
