"""Guided creation: a game's questions as private buttons, menus and forms."""

from dataclasses import dataclass
from typing import ClassVar

from pydantic import Field

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.plugin.contract.creation import Interview, Question
from rules.plugin.model.sheet import Sheet
from rules.referee.characters.managing import blank_sheet, welcome
from rules.referee.core.actions import Press, action
from rules.referee.core.ledger import Stored
from rules.referee.core.replies import MENU_OPTIONS, Answer, Blank, Button, Menu, Reply
from rules.referee.core.session import Session
from rules.report import Report
from rules.text import bold, code

_BUTTONS, _LINES_SHOWN = 5, 20


class Draft(Stored):
    """A half-made character, beside the finished ones."""

    kind: ClassVar[str] = "draft"
    owner: int
    sheet: Sheet
    """Blank but for its name and game."""
    faces: list[int] = Field(default_factory=list)
    answers: list[tuple[str, str]] = Field(default_factory=list)
    logged: int = 0
    """How many of the interview's lines are in the log."""
    refused: str = ""
    """The last answer that was turned down, to mend and not retype."""


@dataclass
class _Progress:
    interview: Interview
    sheet: Sheet
    question: Question | None


def begin(session: Session, name: str, game: str | None, *, npc: bool) -> Reply:
    """Start guided creation, or resume this person's draft in the same game so that its dice stand."""
    sheet = blank_sheet(session, name, game, npc=npc)
    drafts = session.ledger.all(Draft, session.characters.scope, session.caller.user)
    draft = next((each for each in drafts if (each.sheet.game, each.sheet.npc) == (sheet.game, npc)), None)
    if draft is None:
        draft = session.ledger.put(Draft(owner=session.caller.user, sheet=sheet), session.characters.scope)
    draft.sheet = sheet
    return _advance(session, draft)


@action("pick")
def _pick(session: Session, press: Press) -> Reply:
    draft, question = _asked(session, press)
    index = int(press.values[0]) if press.values else press.number(2)
    return _answer(session, draft, question, question.options[min(index, len(question.options) - 1)])


@action("fill")
def _fill(session: Session, press: Press) -> Answer:
    draft, question = _asked(session, press)
    blank = Blank(question.title, draft.refused or question.draft, question.about, long=True)
    return _filled.form(draft.sheet.name, [blank], *press.args)


@action("filled")
def _filled(session: Session, press: Press) -> Reply:
    return _answer(session, *_asked(session, press), press.values[0].strip())


@action("auto")
def _auto(session: Session, press: Press) -> Reply:
    return _advance(session, _draft(session, press), auto=True).in_place()


@action("back")
def _back(session: Session, press: Press) -> Reply:
    draft, _ = _asked(session, press)
    if _can_go_back(session, draft):
        draft.refused = draft.answers.pop()[1]
    return _advance(session, draft).in_place()


@action("discard")
def _discard(session: Session, press: Press) -> Reply:
    draft = _draft(session, press)
    session.ledger.remove(draft)
    session.log.undoable = False
    session.log.visibility = "public" if draft.faces and not draft.sheet.npc else "none"
    report = Report(f"{draft.sheet.name} was discarded unfinished", [f"Start afresh with {code('/character create')}."])
    return Reply(report, private=True, replace=True)


def _draft(session: Session, press: Press) -> Draft:
    draft = session.ledger.get(Draft, session.characters.scope, press.args[0])
    if draft is None or draft.owner != session.caller.user:
        raise Refusal(f"You have no such half-made character here. Start one with {code('/character create')}.")
    return draft


def _asked(session: Session, press: Press) -> tuple[Draft, Question]:
    """The draft and its current question. A control from an earlier step is refused."""
    draft = _draft(session, press)
    question = _replay(session, draft, draft.answers).question
    if question is None or press.number(1) != len(draft.answers):
        raise Refusal(f"That step is over. Run {code('/character create')} with the same name to see the next.")
    return draft, question


def _answer(session: Session, draft: Draft, question: Question, answer: str) -> Reply:
    try:
        _replay(session, draft, [*draft.answers, (question.title, answer)], strict=True)
    except Refusal as reason:
        draft.refused = answer
        reply = _advance(session, draft)
        reply.report.show("Not accepted", reason).tone = "bad"
        return reply.in_place()
    draft.answers.append((question.title, answer))
    draft.refused = ""
    return _advance(session, draft).in_place()


def _replay(
    session: Session, draft: Draft, answers: list[tuple[str, str]], *, auto: bool = False, strict: bool = False
) -> _Progress:
    """Run the game's steps as far as the answers go. One that a changed budget now rules out is asked again."""
    interview = Interview(Dice(draft.faces), answers, auto=auto, world=session.world)
    sheet = draft.sheet.model_copy(deep=True)
    try:
        session.game(sheet=sheet).creation(interview, sheet)
    except Question as question:
        return _Progress(interview, sheet, question)
    except Refusal:
        if strict or len(interview.answers) >= len(answers):
            raise
        del answers[len(interview.answers) :]
        del draft.faces[len(interview.dice.faces) :]
        return _replay(session, draft, answers, auto=auto)
    return _Progress(interview, sheet, None)


def _advance(session: Session, draft: Draft, *, auto: bool = False) -> Reply:
    """Run the draft to its next question, or finish the character if there is none."""
    progress = _replay(session, draft, draft.answers, auto=auto)
    interview = progress.interview
    sheet = progress.sheet
    fresh = interview.told[draft.logged :]
    rolled = len(interview.dice.faces) > len(draft.faces)
    draft.faces = interview.dice.faces
    draft.answers = interview.answers
    draft.logged = len(interview.told)
    session.log.visibility = "gm" if sheet.npc else "public"
    if progress.question is None:
        session.dice.used = bool(draft.faces)
        return _finish(session, draft, sheet, fresh)
    session.log.report = Report(f"Making {sheet.name}", fresh)
    session.log.undoable = False
    if not rolled:
        session.log.visibility = "none"
    return _step(session, draft, progress.question, interview.told)


def _finish(session: Session, draft: Draft, sheet: Sheet, told: list[str]) -> Reply:
    if sheet.npc:
        session.need_gm("make an NPC")
    session.ledger.remove(draft)
    made = Report(f"{sheet.name} is made", told or ["Every step is done."], tone="good")
    return Reply(made, private=True, then=[welcome(session, sheet)])


def _step(session: Session, draft: Draft, question: Question, told: list[str]) -> Reply:
    """The message that asks one question."""
    at = (session.ledger.key(draft), len(draft.answers))
    report = Report(f"{draft.sheet.name}: step {len(draft.answers) + 1}", footer="Saved as you go.")
    report.say(*told[-_LINES_SHOWN:], "", bold(question.title), question.about)
    options = list(enumerate(question.options))
    controls: list[Button | Menu]
    if not options:
        controls = [_fill.button("Answer", *at, style="primary")]
    elif len(options) <= _BUTTONS:
        controls = [_pick.button(option, *at, index, style="primary") for index, option in options]
    else:
        menus = [options[start : start + MENU_OPTIONS] for start in range(0, len(options), MENU_OPTIONS)]
        controls = [_menu(question, menu, at, alone=len(menus) == 1) for menu in menus]
    controls.append(_auto.button("Make one for me" if not draft.answers else "Finish for me", at[0], style="success"))
    if _can_go_back(session, draft):
        controls.append(_back.button("Back", *at))
    return Reply(report, private=True, controls=[*controls, _discard.button("Discard", at[0])])


def _menu(question: Question, options: list[tuple[int, str]], at: tuple[str, int], *, alone: bool) -> Menu:
    prompt = question.title if alone else f"{options[0][1]} to {options[-1][1]}"
    return _pick.menu(prompt, [(option, str(index)) for index, option in options], *at, options[0][0])


def _can_go_back(session: Session, draft: Draft) -> bool:
    """Whether the last answer can be taken back. It cannot once dice have followed it, or they could be rerolled."""
    if not draft.answers:
        return False
    return len(_replay(session, draft, draft.answers[:-1]).interview.dice.faces) == len(draft.faces)
