"""Starting, resuming, finishing and discarding a half-made character."""

from rules.errors import Refusal
from rules.names import checked_name, fold
from rules.referee.characters.creation import names
from rules.referee.characters.creation.drafts import Draft, Progress, record, replay
from rules.referee.characters.creation.menus import Focus
from rules.referee.characters.creation.screens import review_screen, step_screen
from rules.referee.characters.managing import blank_sheet, welcome
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.report import Report
from rules.text import code


def begin(session: Session, name: str, game: str | None, *, npc: bool) -> Reply:
    """Start guided creation, or resume this person's draft in the same game so that its dice stand."""
    sheet = blank_sheet(session, name, game, npc=npc)
    drafts = session.ledger.all(Draft, session.characters.scope, session.caller.user)
    draft = next((each for each in drafts if (each.sheet.game, each.sheet.npc) == (sheet.game, npc)), None)
    if draft is None:
        draft = session.ledger.put(Draft(owner=session.caller.user, sheet=sheet), session.characters.scope)
    if fold(draft.sheet.name) != fold(sheet.name):
        return _which(session, draft, sheet.name)
    draft.sheet = sheet
    return show(session, replay(session, draft))


def show(session: Session, progress: Progress, focus: Focus | None = None, *, querying: bool = False) -> Reply:
    """The step that a draft has come to, or its review."""
    record(session, progress)
    if progress.question is None:
        return review_screen(session, progress)
    return step_screen(progress, progress.question, focus or Focus(), querying=querying)


def own_draft(session: Session, press: Press) -> Draft:
    draft = session.ledger.get(Draft, session.characters.scope, press.args[0])
    if draft is None or draft.owner != session.caller.user:
        raise Refusal(f"You have no such half-made character here. Start one with {code('/character create')}.")
    return draft


def _which(session: Session, draft: Draft, name: str) -> Reply:
    key, old = session.ledger.key(draft), draft.sheet.name
    report = Report(f"{old} is still half-made")
    report.say(f"You make one character at a time. Renaming {old} keeps every roll and answer.")
    report.say(f"To start {name} from nothing, finish or discard {old} first.")
    controls = [
        names.RESUME.button(f"Carry on with {old}", key, style="primary"),
        names.RESUME.button(f"Rename to {name}", key, name),
        names.ASK_TO_DISCARD.button(f"Discard {old}", key, style="danger"),
    ]
    return Reply(report, private=True, controls=[*controls])


@action(names.RESUME.name)
def _resume(session: Session, press: Press) -> Reply:
    draft = own_draft(session, press)
    if press.arg(1):
        draft.sheet.name = checked_name(press.arg(1))
        session.characters.check_free(draft.sheet.name)
    return show(session, replay(session, draft)).in_place()


@action(names.AUTO.name)
def _auto(session: Session, press: Press) -> Reply:
    """Take every step that is left as it is offered. It stops at an answer of the player's own that is in doubt."""
    draft = own_draft(session, press)
    progress = replay(session, draft, auto=True)
    own = {*draft.unsettled, *(title for title, answer in draft.answers if answer)}
    doubted = any(step.doubts(answer) for step, answer in progress.interview.passed if step.title in own)
    if progress.question is None and not doubted:
        return _finish(session, progress)
    for step, answer in progress.interview.passed:
        draft.settle(step.title, step.stored(answer))
    return show(session, progress).in_place()


@action(names.FINISH.name)
def _reviewed(session: Session, press: Press) -> Reply:
    progress = replay(session, own_draft(session, press))
    return show(session, progress).in_place() if progress.question else _finish(session, progress)


def _finish(session: Session, progress: Progress) -> Reply:
    sheet = progress.sheet
    if sheet.npc:
        session.need_gm("make an NPC")
    session.log.visibility = "gm" if sheet.npc else "public"
    session.dice.used = bool(progress.interview.dice.faces)
    session.ledger.remove(progress.draft)
    told = progress.interview.told[progress.draft.logged :]
    made = Report(f"{sheet.name} is made", told or ["Every step is done."], tone="good")
    return Reply(made, private=True, replace=True, then=[welcome(session, sheet)])


@action(names.ASK_TO_DISCARD.name)
def _ask_to_discard(session: Session, press: Press) -> Reply:
    name, key = own_draft(session, press).sheet.name, press.args[0]
    report = Report(f"Discard {name}?", [f"Every roll and answer goes, and {code('/undo')} cannot bring them back."])
    keep = names.RESUME.button(f"Carry on with {name}", key, style="primary")
    return Reply(report, True, [keep, names.DISCARD.button("Discard for good", key, style="danger")]).in_place()


@action(names.DISCARD.name)
def _discard(session: Session, press: Press) -> Reply:
    draft = own_draft(session, press)
    session.ledger.remove(draft)
    session.log.undoable = False
    session.log.visibility = "public" if draft.faces and not draft.sheet.npc else "none"
    report = Report(f"{draft.sheet.name} was discarded unfinished", [f"Start afresh with {code('/character create')}."])
    return Reply(report, private=True, replace=True)
