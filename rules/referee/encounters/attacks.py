"""`/attack`, and the reply to any attack: by one character, or by several at once."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.names import fold
from rules.plugin.model.sheet import Sheet
from rules.referee.core.replies import Reply
from rules.referee.core.secrecy import UNSEEN
from rules.referee.core.session import Session
from rules.referee.encounters.combat.aim import Aim
from rules.referee.encounters.combat.offers import Attack, Offers
from rules.referee.encounters.combat.positions import range_between, targets_for
from rules.referee.encounters.combat.strikes import held_back, strike, strike_in_brief
from rules.referee.encounters.controls.repeating import again_buttons
from rules.referee.encounters.display.prompts import with_what_follows
from rules.referee.encounters.display.render import names
from rules.referee.encounters.hiding import guard_roller
from rules.referee.encounters.lookup import actors, need_fight, unseen
from rules.referee.encounters.turns.plans import spend_plan
from rules.referee.moving.closing import close_to_strike
from rules.report import Report
from rules.text import code

NEAREST = "nearest"
MOST_SHOTS = 20


def attack(session: Session, target: str, character: str | None, aim: Aim) -> Reply:
    attacks = [Attack(sheet, targets_named(session, sheet, target), aim) for sheet in actors(session, character)]
    if not character and not session.fighter(attacks[0].attacker):
        guard_roller(session, attacks[0].attacker, named=False)
    notes = [*_guessed_nearest(session, attacks[0], target), *_out_of_turn(session, attacks)]
    moves = [line for each in attacks for line in close_to_strike(session, each)]
    reply = make_attacks(session, attacks, retarget=is_nearest(session, target))
    reply.report.lines[:0] = moves
    reply.report.rolled_at += len(moves)
    reply.report.say(*notes)
    return reply


def make_attacks(session: Session, attacks: Sequence[Attack], *, retarget: bool = False) -> Reply:
    """With `retarget`, someone whose target has just gone down turns to the nearest who stands."""
    if len(attacks) == 1:
        report, made = strike(session, attacks[0]), list(attacks)
    else:
        report, made = _volley(session, attacks, retarget=retarget)
    return _reply(session, report, made)


def use_every_shot(session: Session, attacks: Sequence[Attack]) -> Reply:
    """Each attack in turn, for as long as the book allows it and its target stands."""
    report, made = Report(""), []
    offers = Offers(session, need_fight(session))
    for attack in attacks:
        shots: list[list[str]] = []
        while len(shots) < MOST_SHOTS and not offers.objection(attack):
            session.transaction.breathe()
            shots.append(strike_in_brief(session, attack))
        if shots:
            made.append(attack)
            report.say(*shots[0], *(line for shot in shots[1:] for line in _without_working(shot, shots[0])))
    return _reply(session, _summed_up(session, report, made), made)


def _without_working(shot: list[str], first: list[str]) -> list[str]:
    """A later shot's lines, less its title and whatever working opens the first one's too."""
    _, headline, *working, figures = shot
    while working and working[0] in first:
        del working[0]
    return [headline, *working, figures]


def _reply(session: Session, report: Report, made: Sequence[Attack]) -> Reply:
    involved = [sheet for each in made for sheet in (each.attacker, *each.targets)]
    reply = Reply(report, private=unseen(session, involved))
    session.log.character = made[0].attacker
    session.log.step = True
    session.log.visibility = None if reply.private else "public"
    if fight := session.fight:
        declaring = Offers(session, fight).declaring
        fighters = [fighter for each in made if (fighter := fight.fighter(each.attacker))]
        for fighter in fighters:
            spend_plan(fighter, declaring=declaring)
        with_what_follows(session, fight, fighters, reply, again_buttons(session, fight, made, private=reply.private))
    return reply


def is_nearest(session: Session, target: str) -> bool:
    return fold(target) == NEAREST and not session.characters.exact(target)


def targets_named(session: Session, attacker: Sheet, target: str) -> Sequence[Sheet]:
    """One name, several with commas between, or `nearest`."""
    return [_nearest(session, attacker)] if is_nearest(session, target) else session.characters.several(target)


def _nearest(session: Session, attacker: Sheet) -> Sheet:
    fight, fighter = session.fight, session.fighter(attacker)
    if fight is None or fighter is None:
        raise Refusal(f"{attacker.name} is in no encounter here, so nobody is nearest. Name the {code('target:')}.")
    targets = targets_for(session, fight, fighter)
    if not targets:
        raise Refusal(f"{attacker.name} has no opponent standing in sight. Name the {code('target:')}.")
    return targets[0].sheet


def _guessed_nearest(session: Session, attack: Attack, target: str) -> list[str]:
    fight, fighter = session.fight, session.fighter(attack.attacker)
    if not (fight and fighter and is_nearest(session, target)) or len(targets_for(session, fight, fighter)) < 2:
        return []
    if range_between(session, attack.attacker, attack.targets[0]):
        return []
    return [f"No range is known, so {attack.targets[0].name} is taken to be nearest."]


def _out_of_turn(session: Session, attacks: Sequence[Attack]) -> list[str]:
    """A typed attack is made whenever it comes. This says so where the book would have it wait."""
    fight = session.fight
    if fight is None or not fight.round:
        return []
    fighters = [fighter for each in attacks if (fighter := fight.fighter(each.attacker)) and not fighter.hidden]
    if fighters and Offers(session, fight).declaring:
        return ["By the book this is a time to declare, and attacks come later in the round."]
    early = [fighter for fighter in fighters if fighter.id not in fight.turn.up]
    return [f"Out of turn: by the book {names(early)} could not attack now."] if early else []


def _volley(session: Session, attacks: Sequence[Attack], *, retarget: bool) -> tuple[Report, list[Attack]]:
    """Several attacks in one report, and those of them that were made."""
    report, refusals = Report(""), []
    made: list[Attack] = []
    sheet_rules = session.game(sheet=attacks[0].attacker).sheet
    standing = {id(target) for each in attacks for target in each.targets if sheet_rules.vitals.can_act(target)}
    for each in attacks:
        session.transaction.breathe()
        try:
            attack = each
            if all(id(target) in standing and not sheet_rules.vitals.can_act(target) for target in each.targets):
                attack = _turned_aside(session, each, retarget=retarget)
            if made and attack.aim.tapped and (objection := Offers(session, need_fight(session)).objection(attack)):
                raise Refusal(objection)  # An earlier attack of the volley has changed things.
            report.say(*strike_in_brief(session, attack))
            made.append(attack)
        except Refusal as reason:
            refusals.append(reason)
            report.say(held_back(session, each.attacker, reason))
    if not made:
        raise refusals[0]
    return _summed_up(session, report, made), made


def _summed_up(session: Session, report: Report, made: Sequence[Attack]) -> Report:
    """Give a report of several attacks its title, and how their targets stand."""
    game = session.game(sheet=made[0].attacker)
    report.method = f"{game.id}/attack"
    fighters = [fighter for each in made if (fighter := session.fighter(each.attacker))]
    seen = [fighter for fighter in fighters if not fighter.hidden]
    who = names(seen) or (UNSEEN if fighters else made[0].attacker.name)
    report.title = f"{who} {'attack' if len(seen) > 1 else 'attacks'}"
    victims = {id(target): target for each in made for target in each.targets}
    return game.sheet.show_harm(report, [(target, None) for target in victims.values()])


def _turned_aside(session: Session, attack: Attack, *, retarget: bool) -> Attack:
    """Nobody meant to strike someone who has just gone down."""
    if not retarget:
        raise Refusal("The target is already down.")
    return Attack(attack.attacker, [_nearest(session, attack.attacker)], attack.aim)
