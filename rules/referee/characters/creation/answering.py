"""What a step's buttons, menus and form do."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from rules.errors import Refusal
from rules.plugin.contract.creation import Choice, Question, Scores, Several
from rules.plugin.contract.creation.steps import NOTHING
from rules.plugin.parsing.pairs import read_value
from rules.referee.characters.creation import names
from rules.referee.characters.creation.course import own_draft, show
from rules.referee.characters.creation.drafts import Progress, replay
from rules.referee.characters.creation.menus import Focus
from rules.referee.core.actions import Handler, Press, action
from rules.referee.core.replies import Answer, Blank, Reply
from rules.referee.core.session import Session
from rules.text import code

_OVER = f"That step is over. Run {code('/character create')} with the same name to see the next."


@dataclass
class _Asked:
    """The step that a control belongs to."""

    session: Session
    progress: Progress
    question: Question

    @property
    def scores(self) -> Scores:
        if not isinstance(self.question.step, Scores):
            raise Refusal(_OVER)
        return self.question.step

    def shown(self, focus: Focus | None = None, objection: object = "", *, querying: bool = False) -> Reply:
        self.question.objection = str(objection)
        return show(self.session, self.progress, focus, querying=querying).in_place()

    def keep(self, answer: str) -> None:
        """Make this the answer that is being worked on. One that cannot be read is refused."""
        self.question.step.parse(answer)
        self.question.opening = answer
        self.progress.draft.reopen(self.question.step.title, answer)

    def edit(self, answer: str, focus: Focus | None = None) -> Reply:
        try:
            self.keep(answer)
        except Refusal as reason:
            return self.shown(focus, reason)
        return self.shown(focus)

    def submit(self, answer: str, *, anyway: bool = False) -> Reply:
        """Go on to the next step, unless the answer is illegal or in doubt."""
        step, draft = self.question.step, self.progress.draft
        try:
            self.keep(answer)
            step.check(answer)
        except Refusal as reason:
            draft.refused = answer
            return self.shown(objection=reason)
        if step.doubts(answer) and not anyway:
            return self.shown(querying=True)
        draft.settle(step.title, step.stored(answer))
        return show(self.session, replay(self.session, draft)).in_place()


def _progress(session: Session, press: Press) -> Progress:
    """A control from any other step is refused."""
    progress = replay(session, own_draft(session, press))
    if press.number(1) != progress.at[1]:
        raise Refusal(_OVER)
    return progress


def _at_step(handle: Callable[[_Asked, Press], Answer]) -> Handler:
    @wraps(handle)
    def handler(session: Session, press: Press) -> Answer:
        progress = _progress(session, press)
        if progress.question is None:
            raise Refusal(_OVER)
        return handle(_Asked(session, progress, progress.question), press)

    return handler


@action(names.CONTINUE.name)
@_at_step
def _continue(asked: _Asked, press: Press) -> Reply:
    return asked.submit(asked.question.opening, anyway=bool(press.arg(2)))


@action(names.PICK.name)
@_at_step
def _pick(asked: _Asked, press: Press) -> Reply:
    """An option by its position."""
    step = asked.question.step
    index = int(press.values[0]) if press.values else press.number(2)
    if not isinstance(step, Choice) or index >= len(step.options):
        return asked.shown()
    return asked.submit(step.options[index].name)


@action(names.CHOOSE.name)
@_at_step
def _choose(asked: _Asked, press: Press) -> Reply:
    step = asked.question.step
    if isinstance(step, Several):
        return asked.edit(step.toggled(asked.question.opening, press.values[0]), Focus(press.number(2)))
    return asked.submit(press.values[0])


@action(names.LOOK.name)
@_at_step
def _look(asked: _Asked, press: Press) -> Reply:
    """Open a group, or a row within one."""
    return asked.shown(Focus(press.number(2), press.values[0]) if press.arg(2) else Focus(int(press.values[0])))


@action(names.RATE.name)
@_at_step
def _rate(asked: _Asked, press: Press) -> Reply:
    step = asked.scores
    score, _, name = press.values[0].partition("=")
    scores = step.changed(step.parse(asked.question.opening), step.row(name).name, read_value(score))
    return asked.edit(step.written(scores), Focus(press.number(2)))


@action(names.PRESET.name)
@_at_step
def _preset(asked: _Asked, press: Press) -> Reply:
    preset = next((each for each in asked.scores.presets if each.name == press.values[0]), None)
    return asked.edit(asked.scores.filled(preset.make()) if preset else NOTHING)


@action(names.MEND.name)
@_at_step
def _mend(asked: _Asked, press: Press) -> Reply:
    """Put the first doubt right, and show the result with any that remain."""
    step = asked.question.step
    if mended := next((each.mended for each in step.doubts(asked.question.opening) if each.remedy), ""):
        asked.keep(mended)
    return asked.shown(querying=bool(step.doubts(asked.question.opening)))


@action(names.FILL.name)
@_at_step
def _fill(asked: _Asked, press: Press) -> Answer:
    step, draft = asked.question.step, asked.progress.draft
    hint = "Each name with its score, and commas between." if isinstance(step, Scores) else "Its name."
    blank = Blank(step.title, draft.refused or asked.question.opening, hint, long=True)
    return _filled.form(draft.sheet.name, [blank], *press.args)


@action("filled")
@_at_step
def _filled(asked: _Asked, press: Press) -> Reply:
    return asked.submit(press.values[0].strip() or asked.question.opening)


@action(names.BACK.name)
def _back(session: Session, press: Press) -> Reply:
    progress = _progress(session, press)
    return _reopen(session, progress, [step.title for step, _ in progress.interview.passed if not step.quiet][-1:])


@action(names.CHANGE.name)
def _change(session: Session, press: Press) -> Reply:
    return _reopen(session, _progress(session, press), list(press.values))


def _reopen(session: Session, progress: Progress, titles: list[str]) -> Reply:
    """Ask a step again. The dice and the other answers stand."""
    for step, answer in progress.interview.passed:
        if step.title in titles:
            progress.draft.reopen(step.title, step.stored(answer))
    return show(session, replay(session, progress.draft)).in_place()
