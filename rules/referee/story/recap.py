"""`/recap`: what happened last time, or since the reader last acted. It reads a bounded stretch of the journal."""

from collections.abc import Sequence
from typing import Literal

from rules.plugin.model.story import BeatKind
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import MENU_OPTIONS, Button, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.core.store import Search, story_key
from rules.referee.notes.reading import open_note
from rules.referee.story.chronicle import export_chronicle
from rules.referee.story.standing import standing
from rules.referee.story.telling import EVENING_GAP, Told, told_in
from rules.report import Report
from rules.text import code, moment, plain, shorten

Since = Literal["last time", "I last acted"]

MOST_READ = 300
"""Entries of the story."""
LEAST_EVENING = 3
"""Lines. With fewer, an evening has only begun, and is not yet "last time"."""
MOST_LINES = 14

_LOOK_BACK = 5000
"""Entries in which to look for the reader's last."""
_LINE, _A_SECTION = 130, 7
"""Characters and lines, which together fit a field."""
_SECTIONS: dict[BeatKind, str] = {
    "adventure": "Adventure",
    "note": "Notes",
    "met": "Met",
    "fight": "Fights",
    "gained": "Gained",
    "roll": "Rolls",
    "said": "Said",
}


def recap(session: Session, since: Since | None = None, before: int = 0) -> Reply:
    """By default it reaches back to the earlier of the two. `before` is an entry at which to stop."""
    campaign = session.need_campaign()
    story = _story(session, before)
    told = _last_evening(story)
    span = "earlier" if before else "last time"
    if since != "last time" and not before and (acted := _last_acted(session)):
        missed = [each for each in story if each.entry > acted]
        if since or len(missed) > len(told):
            told = missed
            span = "since you last acted"
    report = Report(f"{campaign.name}: {span}", [_opening(told, anything=bool(story))])
    lines = _without_repeats(told)
    shown = _fitted(lines)
    for kind, heading in _SECTIONS.items():
        if section := [each.text for each in reversed(shown) if each.kind == kind]:
            report.show(heading, "\n".join(section))
    if not before and (now := standing(session)):
        report.show("Now", "\n".join(now))
    if len(lines) > len(shown):
        report.footer = f"The chronicle has {len(lines) - len(shown):,} more."
    return Reply(report, private=True, controls=_controls(story, told, before))


@action("recap")
def _turn(session: Session, press: Press) -> Reply:
    return recap(session, None, press.number()).in_place()


def _story(session: Session, before: int) -> list[Told]:
    """Newest first."""
    search = Search(character=story_key(session.campaign_key), before=before or None, limit=MOST_READ)
    entries = session.transaction.entries(search)
    return [told for entry in entries for told in reversed(list(told_in(session, entry)))]


def _last_evening(story: list[Told]) -> list[Told]:
    """Back to the first long gap that leaves enough to tell."""
    gaps = (at for at in range(LEAST_EVENING, len(story)) if story[at - 1].at - story[at].at >= EVENING_GAP)
    return story[: next(gaps, None)]


def _last_acted(session: Session) -> int:
    """The id of the reader's last entry, or of the oldest that was looked at. 0 if the journal is empty."""
    transaction = session.transaction
    newest = transaction.entries(Search(session.campaign_key, limit=1))
    if not newest:
        return 0
    oldest = max(newest[0].id - _LOOK_BACK, 1)
    own = transaction.entries(Search(session.campaign_key, actor=session.caller.user, after=oldest, limit=1))
    return own[0].id if own else oldest


def _without_repeats(told: list[Told]) -> list[Told]:
    """Lines that read alike become the newest of them, with a count if they are things that happened again."""
    alike: dict[tuple[str, str], list[Told]] = {}
    for each in told:
        alike.setdefault((each.kind, each.text), []).append(each)
    lines = []
    for newest, *earlier in alike.values():
        times = f" ({len(earlier) + 1} times)" if earlier and newest.kind not in ("note", "met") else ""
        lines.append(newest._replace(text=shorten(newest.text, _LINE) + times))
    return lines


def _fitted(told: list[Told]) -> list[Told]:
    """Newest first. Each section gets a line before any gets a second, so that talk cannot crowd out the rest."""
    ranked = sorted(
        (rank, order, at)
        for order, kind in enumerate(_SECTIONS)
        for rank, at in enumerate([at for at, each in enumerate(told) if each.kind == kind][:_A_SECTION])
    )
    return [told[at] for at in sorted(at for _, _, at in ranked[:MOST_LINES])]


def _opening(told: Sequence[Told], *, anything: bool) -> str:
    if told:
        return f"It began {moment(told[-1].at)}."
    if anything:
        return "You have missed nothing."
    return f"Nothing to tell yet. Fights, notable rolls, {code('/say')} and {code('/note')} make the story."


def _controls(story: list[Told], told: list[Told], before: int) -> list[Button | Menu]:
    notes = {each.about: plain(each.text) for each in told if each.kind == "note"}
    options = [(name, key) for key, name in notes.items()][:MENU_OPTIONS]
    controls: list[Button | Menu] = [open_note.menu("Read a note", options)] if options else []
    if len(story) > len(told):
        controls.append(_turn.button("Earlier", story[len(told)].entry + 1))
    if before:
        controls.append(_turn.button("Latest", 0))
    return [*controls, export_chronicle.button("Chronicle")] if story else controls
