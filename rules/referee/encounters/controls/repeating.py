"""*Attack again* and *Use every shot*: the attacks that they repeat are kept in the journal, beside their result."""

from collections.abc import Sequence
from dataclasses import replace

from rules.referee.core.replies import Button
from rules.referee.core.session import Session
from rules.referee.encounters.combat.aim import Aim
from rules.referee.encounters.combat.offers import Attack, Offers
from rules.referee.encounters.controls import actions
from rules.referee.encounters.lookup import fighter_of, unseen
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.turn_tokens import turn_token
from rules.referee.journal.entries import recall


def again_buttons(session: Session, fight: Encounter, made: Sequence[Attack], *, private: bool) -> list[Button]:
    """For those of these attacks that the book allows once more. Public ones leave out the hidden."""
    offers = Offers(session, fight)
    repeats = [replace(each, aim=Aim(each.aim.weapon, modifier=each.aim.modifier, tapped=True)) for each in made]
    shown = [each for each in repeats if private or not unseen(session, [each.attacker])]
    allowed = [] if offers.declaring else [each for each in shown if not offers.objection(each)]
    if not allowed:
        return []
    session.log.memo["attacks"] = [
        {
            "attacker": session.key(each.attacker),
            "targets": [session.key(target) for target in each.targets],
            "weapon": each.aim.weapon,
            "modifier": each.aim.modifier,
        }
        for each in allowed
    ]
    args = turn_token(session, fight), session.entry_id
    buttons = [actions.ATTACK_AGAIN.button("Attack again", *args, style="danger")]
    if any(offers.to(fighter_of(fight, each.attacker), each.aim.weapon).several_shots for each in allowed):
        buttons.append(actions.EVERY_SHOT.button("Use every shot", *args, style="danger"))
    return buttons


def remembered_attacks(session: Session, entry_id: int) -> list[Attack]:
    """Those behind the button, as far as their people are still here."""
    _, note = recall(session, entry_id)
    attacks = []
    for kept in note.memo["attacks"]:
        attacker = session.by_key(kept["attacker"])
        targets = [target for key in kept["targets"] if (target := session.by_key(key))]
        if attacker and targets:
            aim = Aim(kept["weapon"], modifier=kept["modifier"], tapped=True)
            attacks.append(Attack(session.characters.playable(attacker), targets, aim))
    return attacks
