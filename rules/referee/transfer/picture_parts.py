"""A campaign's pictures in files of their own, for when they do not fit its export."""

from rules.errors import Refusal
from rules.referee.core import pictures
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import File, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.combatants.saved import SavedNpc
from rules.referee.transfer.picture_files import Album, named_by
from rules.report import Report
from rules.text import code, plural


@action("pictures")
def export_pictures(session: Session, press: Press) -> Reply:
    """The file that starts at this picture. They go in order of name, so that one added meanwhile hides none."""
    campaign = session.need_gm("export the campaign")
    number = press.number()
    album = Album()
    following = ""
    for name in sorted(name for name in _wanted(session) if name >= pictures.PREFIX + press.arg(1)):
        if data := session.transaction.picture(name):
            album.add(data)
        if album.left_out:
            following = name.removeprefix(pictures.PREFIX)
            break
    title = f"{campaign.name} pictures {number}"
    advice = f"After importing the campaign, give this file to {code('/campaign import')} too."
    reply = Reply(Report(title, [f"{plural(len(album.pictures), 'picture')}. {advice}"]), private=True)
    reply.files.append(File(f"{title}.zip", album.zipped))
    if following:
        reply.controls.append(export_pictures.button("More pictures", number + 1, following, style="primary"))
    else:
        reply.report.say("That is the last of them.")
    return reply


def import_pictures(session: Session, found: list[bytes]) -> Reply:
    """Each is known by its content, and is kept only if this campaign names it."""
    if not session.campaign:
        raise Refusal("That is a file of pictures, or some other archive. Import the campaign's own file first.")
    session.need_gm("import pictures")
    wanted = _wanted(session)
    kept = {session.transaction.put_picture(data) for data in found if pictures.name_of(data) in wanted}
    if not kept:
        raise Refusal("None of those pictures is this campaign's. Send a file of them as its export gave it.")
    missing = sum(not session.transaction.picture(name) for name in wanted)
    session.log.step = True
    session.log.undoable = False
    rest = f"Still to come: {missing:,}." if missing else "The campaign has all its pictures."
    return Reply(Report(f"{plural(len(kept), 'picture')} imported", [rest]), private=True)


def _wanted(session: Session) -> set[str]:
    """Those of the campaign, and of the saved NPCs that are this gamemaster's own or shared."""
    transaction = session.transaction
    saved = transaction.records(SavedNpc.kind, holding=pictures.PREFIX).values()
    usable = [each for each in saved if not each.hidden or each.owner == session.caller.user]
    return set(named_by([*transaction.records(campaign=session.campaign_key).values(), *usable]))
