"""Play by post: declaring in any order, and nudging or skipping whoever is awaited."""

from collections.abc import Sequence

from rules.errors import Refusal
from rules.plugin.model.fight import Fighter
from rules.plugin.model.sheet import Sheet
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.attacks import Aim
from rules.referee.encounters.display.prompts import prompt, turn_controls
from rules.referee.encounters.display.render import declared_words, names
from rules.referee.encounters.lookup import acting, named, need_fight, players_of
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.order import awaited, is_declaring
from rules.referee.encounters.turns.plans import Plan, forget_plan
from rules.report import Report
from rules.text import code, listing, shorten

MAX_DECLARATION = 300
SKIPPED = "skipped"


def declare(session: Session, action: str | None, target: str | None, character: str | None, aim: Aim) -> Reply:
    fight = need_fight(session)
    fighters = acting(session, fight, character)
    targets = session.characters.several(target) if target else []
    reply = [record(session, fight, fighter, action or "", targets, aim) for fighter in fighters][-1]
    if len(fighters) > 1:
        reply.report.title = f"{names(fighters)} declare"
        reply.private = any(fighter.sheet.npc for fighter in fighters)
    return reply


def record(
    session: Session, fight: Encounter, fighter: Fighter, words: str, targets: Sequence[Sheet], aim: Aim
) -> Reply:
    """A later declaration replaces an earlier one. An attack is checked now, and rolled when the round is resolved."""
    sheet, words = fighter.sheet, " ".join(words.split())
    if not targets and (not words or aim != Aim()):
        raise Refusal(f"Say what {sheet.name} does with {code('action:')}, or name a {code('target:')} to attack.")
    if len(words) > MAX_DECLARATION:
        raise Refusal(f"That has {len(words):,} characters. Shorten it to {MAX_DECLARATION} or fewer.")
    held_up = is_declaring(fight) and bool(awaited(session, fight))
    forget_plan(fighter)
    if targets:
        request = aim.request(session, sheet, targets)
        session.game().combat.to_hit(session, request)
        session.game().turns.plan(fighter, request)
        keys = [session.ledger.key(target) for target in targets]
        fighter.parts[Plan.key] = Plan(targets=keys, weapon=aim.weapon, range=aim.range, modifier=aim.modifier)
        attack = f"attacks {listing(each.name for each in targets)}" + (f" with {aim.weapon}" if aim.weapon else "")
        words = f"{words}; {attack}" if words else attack
    fighter.declared = shorten(words, 2 * MAX_DECLARATION)
    session.log.character = sheet
    reply = Reply(Report(f"{sheet.name} declares", [declared_words(fighter, 2 * MAX_DECLARATION)]), private=sheet.npc)
    return _with_awaited(session, fight, reply) if held_up else reply


def nudge(session: Session) -> Reply:
    fight = need_fight(session, "nudge the players")
    if not players_of(awaited(session, fight)):
        raise Refusal(f"No player is awaited. Go on with {code('/encounter next')} or {code('/encounter resolve')}.")
    return prompt(session, fight, Report("The table is waiting"))


def skip(session: Session, name: str | None) -> Reply:
    """With no name, everyone who is awaited."""
    fight = need_fight(session, "skip a player")
    if not is_declaring(fight):
        raise Refusal(f"Nobody is declaring just now. Pass a turn with {code('/encounter next')}.")
    skipped = named(session, fight, name) if name else awaited(session, fight)
    if not skipped:
        raise Refusal(f"Everyone has declared. Go on with {code('/encounter resolve')}.")
    for fighter in skipped:
        forget_plan(fighter)
        fighter.declared = SKIPPED
    reply = Reply(Report(f"{names(skipped)} skipped this round"), all(fighter.hidden for fighter in skipped))
    return _with_awaited(session, fight, reply)


def _with_awaited(session: Session, fight: Encounter, reply: Reply) -> Reply:
    """The last player to declare calls the gamemaster."""
    waiting = awaited(session, fight)
    reply.report.show("Awaited", names(waiting) or "nobody: the round can be resolved")
    if not waiting:
        reply.controls = [*turn_controls(session, fight)[-2:]]
        reply.ping = [] if session.gm else session.need_campaign().gms
    return reply
