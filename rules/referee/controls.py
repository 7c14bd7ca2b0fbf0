"""Every action that a button, menu or form can call. A module with an `@action` must be listed here."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.referee.campaigns import adventures, elsewhere, privacy, removing, starter, storage
from rules.referee.cards import contest_buttons, insights
from rules.referee.characters import descriptions, managing, recovery
from rules.referee.characters.creation import answering, course
from rules.referee.checks import calls, repeats, saved_attacks, sheet_menus
from rules.referee.core import actions, secrecy
from rules.referee.core.replies import Answer
from rules.referee.core.session import Session
from rules.referee.encounters.combatants import saved
from rules.referee.encounters.controls import aiming, attacking, declaring_buttons, turn_buttons
from rules.referee.encounters.display import board
from rules.referee.help import reference
from rules.referee.house import keeping as house
from rules.referee.journal import log, redo
from rules.referee.maps import making, showing
from rules.referee.moving import move_buttons
from rules.referee.notes import keeping as note_keeping
from rules.referee.notes import reading, writing
from rules.referee.story import chronicle, recap
from rules.referee.tables import browsing, generating, importing, keeping, previews
from rules.referee.things import counters, inventory, spoils
from rules.referee.transfer import picture_parts
from rules.referee.transfer import sheets as sheet_transfer

ACTIONS = actions.actions_in(
    actions,
    adventures,
    aiming,
    answering,
    attacking,
    board,
    browsing,
    calls,
    chronicle,
    contest_buttons,
    counters,
    course,
    declaring_buttons,
    descriptions,
    elsewhere,
    generating,
    importing,
    house,
    insights,
    inventory,
    keeping,
    log,
    making,
    managing,
    move_buttons,
    note_keeping,
    picture_parts,
    previews,
    privacy,
    reading,
    recap,
    recovery,
    redo,
    reference,
    removing,
    repeats,
    saved,
    saved_attacks,
    secrecy,
    sheet_transfer,
    sheet_menus,
    showing,
    spoils,
    starter,
    turn_buttons,
    storage,
    writing,
)


def perform(session: Session, call: str, values: Sequence[str] = ()) -> Answer:
    """Run the action that a control calls, with what was chosen or typed."""
    name, args = actions.parse_call(call)
    if name not in ACTIONS:
        raise Refusal("That button is from another version of Cloister. Run the command again.")
    return ACTIONS[name].handle(session, actions.Press(args, values))
