"""The odds of a check or an attack, from the same function that would judge its roll."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

from rules.errors import Refusal
from rules.plugin.contract.checks import Check, CheckRequest
from rules.plugin.contract.game import Game
from rules.plugin.parsing.modifier_dice import every_outcome
from rules.plugin.parsing.modifiers import Modifier
from rules.referee.cards.contests import card_chances, shifted
from rules.referee.checks.skills import CheckAsk, completion_of
from rules.referee.core.replies import File, Reply
from rules.referee.core.session import Session
from rules.referee.display.terms import with_terms
from rules.referee.odds.grades import Grades, in_a_row, in_order, mixed, passing
from rules.report import Report
from rules.text import is_veiled, percent, signed, veil

Prospect = Sequence[tuple[Check, Fraction]]
"""The check as each Time Card would leave it, with that card's chance. Without a card, there is one."""


@dataclass(frozen=True)
class CheckOdds:
    game: Game
    title: str
    asked: Prospect
    """Empty if the game has no default difficulty and none was given."""
    ladder: dict[str, Prospect] = field(default_factory=dict)
    notes: Sequence[str] = ()
    npc: bool = False
    for_gm: bool = False
    """Whether the gamemaster alone will read it. A picture cannot be veiled."""

    def reply(self) -> Reply:
        checks = [check for each in (self.asked, *self.ladder.values()) for check, _ in each]
        secret = self.npc or any(check.secret for check in checks)
        # An NPC's figure may leave the chance alone and still show in the spread of the grades.
        revealing = secret or any(is_veiled(line) for check in checks for line in check.working)
        hide = veil if secret else str
        report = Report(f"Odds: {self.title}")
        asked, ladder = _grades(self.asked), {label: _grades(each) for label, each in self.ladder.items()}
        if len(self.asked) == 1:
            report.say(*self.asked[0][0].working).show("Target", hide(self.asked[0][0].target))
        report.say(*self.notes)
        if asked:
            report.show("Chance", hide(percent(passing(asked))))
            grades = "\n".join(f"{percent(asked[grade])} {grade}" for grade in in_order([asked]))
            report.show("Grades", veil(grades) if revealing else grades)
        if len(set(map(passing, ladder.values()))) > 1 or not asked or (secret and ladder):
            report.show("By difficulty", hide(in_a_row((label, passing(each)) for label, each in ladder.items())))
        report.footer = with_terms(report.view(gm=self.for_gm), self.game).footer
        if revealing and not self.for_gm:
            return Reply(report)
        alt = "Bars of the chance of each grade. The same figures are in the message."
        return Reply(
            report,
            files=[File("odds.png", partial(_chart, ladder if len(ladder) > 1 or not asked else {"": asked}), alt)],
        )


def read_check(session: Session, ask: CheckAsk, *, share: bool) -> CheckOdds:
    game, request = ask.read(session)
    outcomes = [
        (ask.model_copy(update={"modifier": text}).read(session)[1].modifiers, chance)
        for text, chance in every_outcome(ask.modifier)
    ]
    sheet = request.sheet
    effects = card_chances(session, request) if ask.card else {}
    prospect = partial(_prospect, session, game, effects, outcomes)
    ladder = {}
    for difficulty in () if request.against else game.checks.difficulties:
        with suppress(Refusal):
            ladder[difficulty] = prospect(replace(request, difficulty=difficulty))
    try:
        asked = prospect(request)
    except Refusal:
        if request.difficulty or not ladder:
            raise
        asked = []
    check = (asked or next(iter(ladder.values())))[0][0]
    cards = in_a_row((signed(effect), chance) for effect, chance in sorted(effects.items()))
    return CheckOdds(
        game,
        f"{sheet.name}, {check.name}" if sheet else check.name,
        asked,
        ladder,
        notes=completion_of(game, request, check) + ([f"The next Time Card: {cards}"] if cards else []),
        npc=bool(sheet and sheet.npc),
        for_gm=session.gm and not share,
    )


def _prospect(
    session: Session,
    game: Game,
    effects: dict[int, Fraction],
    outcomes: list[tuple[tuple[Modifier, ...], Fraction]],
    request: CheckRequest,
) -> Prospect:
    """The check for each way that the dice among its modifiers can fall, and each Time Card that can be drawn."""
    requests = [(replace(request, modifiers=modifiers), chance) for modifiers, chance in outcomes]
    if effects:
        requests = [(shifted(each, card), chance * effects[card]) for each, chance in requests for card in effects]
    return [(game.checks.prepare(session, each), chance) for each, chance in requests]


def _grades(prospect: Prospect) -> Grades:
    return mixed((check.judge, chance) for check, chance in prospect)


def _chart(rungs: dict[str, Grades]) -> bytes:
    from rules.referee.odds.charts import ladder_chart  # Pillow loads with the first picture

    return ladder_chart(list(rungs.items()), in_order(rungs.values()))
