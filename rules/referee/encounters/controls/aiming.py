"""The private questions before an attack: the range when none is known, and *Attack with…*."""

from collections.abc import Sequence
from dataclasses import replace

from rules.errors import Refusal
from rules.plugin.model.explanations import wording
from rules.plugin.model.fight import Fighter
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import MENU_OPTIONS, Button, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.encounters.combat.aim import Aim, PreparedAttack
from rules.referee.encounters.combat.offers import Attack, Offers
from rules.referee.encounters.controls import actions
from rules.referee.encounters.controls.choosing import candidates
from rules.referee.encounters.controls.draft import Draft, tag
from rules.referee.encounters.turns.turn_tokens import need_turn
from rules.report import Report
from rules.text import listing, shorten

RANGE_BUTTONS = 15
TARGET, WEAPON, RANGE, MODIFIER = "t", "w", "r", "m"
"""Which part of the draft a menu changes."""


def drafted_attack(session: Session, fighter: Fighter, target: Fighter, draft: Draft) -> Attack:
    weapon = next((item.name for item in fighter.sheet.carried("weapon") if tag(item.name) == draft.weapon), None)
    attack = Attack(fighter.sheet, [target.sheet], Aim(weapon, draft.range or None, tapped=True))
    if not draft.modifiers:
        return attack
    chosen = draft.chosen(attack.prepare(session).options.modifiers)
    return replace(attack, aim=replace(attack.aim, modifier=", ".join(chosen) or None))


def ask_range(session: Session, lacking: Sequence[Attack], draft: Draft) -> Reply:
    """One tap gives the range and makes the attack."""
    attackers = listing(dict.fromkeys(each.attacker.name for each in lacking))
    targets = listing(dict.fromkeys(each.targets[0].name for each in lacking))
    report = Report("At what range?", [shorten(f"From {attackers} to {targets}.", 500)])
    report.say("It holds until one of them moves.")
    prepared = lacking[0].prepare(session)
    menus = _modifier_menu(prepared.options.modifiers, draft) if draft.target else []
    return Reply(report, private=True, controls=[*menus, *_range_buttons(prepared, draft)])


@action(actions.AIM.name)
def _aim(session: Session, press: Press) -> Reply:
    """Opens the panel, or changes one choice on it."""
    part, draft = press.args[0], Draft(*press.args[1:])
    fight = need_turn(session, draft.token)
    offers = Offers(session, fight)
    if part:
        draft = _changed(draft, part, press.values[0])
    fighters = candidates(session, fight, offers, draft.who)
    fighter, weapons = next(((each, usable) for each in fighters if (usable := _usable(offers, each))), (None, []))
    if fighter is None:
        raise Refusal(f"{fighters[0].sheet.name} has no attack to make now. Choose something else.")
    weapon = next((each for each in weapons if each and tag(each) == draft.weapon), weapons[0])
    targets = offers.targets([fighter], MENU_OPTIONS, weapon)
    target = next((each for each in targets if str(each.id) == draft.target), targets[0])
    draft = replace(draft, who=str(fighter.id), target=str(target.id), weapon=tag(weapon) if weapon else "")
    reply = _panel(session, offers, fighter, target, draft, weapons)
    if len(targets) > 1:
        options = [(each.sheet.name, str(each.id)) for each in targets]
        reply.controls.insert(0, actions.AIM.menu("Another target…", options, TARGET, *draft.args))
    return reply.in_place() if part else reply


def _usable(offers: Offers, fighter: Fighter) -> list[str | None]:
    """The weapons with which they may attack someone now. None is the one in hand."""
    in_hand = [None] if offers.targets([fighter], 1) else []
    return [*in_hand, *offers.other_weapons(fighter, MENU_OPTIONS - 1)]


def _changed(draft: Draft, part: str, value: str) -> Draft:
    if part == TARGET:
        return replace(draft, target=value, range="")
    if part == WEAPON:
        return replace(draft, weapon=value, range="")
    if part == RANGE:
        return replace(draft, range=value)
    return replace(draft, modifiers=draft.toggled(value))


def _panel(
    session: Session, offers: Offers, fighter: Fighter, target: Fighter, draft: Draft, weapons: list[str | None]
) -> Reply:
    attack = drafted_attack(session, fighter, target, draft)
    prepared = attack.prepare(session)
    held = fighter.sheet.in_hand()
    in_hand = held.name if held else ""
    report = Report(f"{fighter.group or fighter.sheet.name}: an attack on {target.sheet.name}")
    for name, value in (
        ("Weapon", attack.aim.weapon or in_hand),
        ("Range", prepared.request.distance),
        ("Modifiers", attack.aim.modifier),
    ):
        if value:
            report.show(name, value)
    controls: list[Button | Menu] = []
    if len(weapons) > 1:
        options = list({tag(name): (name, tag(name)) for name in (each or in_hand for each in weapons)}.values())
        controls.append(actions.AIM.menu("Another weapon…", options, WEAPON, *draft.args))
    if prepared.options.ranges and not prepared.needs_range:
        ranges = prepared.options.ranges[:MENU_OPTIONS]
        controls.append(actions.AIM.menu("Another range…", ranges, RANGE, *draft.args))
    suggested = drafted_attack(session, fighter, target, replace(draft, modifiers="")).prepare(session).options
    controls += _modifier_menu(suggested.modifiers, draft)
    if objection := offers.objection(attack):
        report.say(objection)
    elif prepared.needs_range:
        report.say("Give the range to go ahead.")
        controls += _range_buttons(prepared, draft)[: 5 * (4 - len(controls))]
    else:
        verb = "Roll" if wording(session.game().package).dice else "Attack"
        controls.append(actions.STRIKE.button("Declare it" if offers.declaring else verb, *draft.args, style="danger"))
    return Reply(report, private=True, controls=controls)


def _range_buttons(prepared: PreparedAttack, draft: Draft) -> list[Button]:
    labels = {text: label for label, text in prepared.options.ranges[:RANGE_BUTTONS]}
    return [actions.STRIKE.button(label, *replace(draft, answer=text).args) for text, label in labels.items()]


def _modifier_menu(modifiers: Sequence[str], draft: Draft) -> list[Menu]:
    chosen = draft.chosen(modifiers)
    options = [(f"✓ {each}" if each in chosen else each, tag(each)) for each in modifiers[:MENU_OPTIONS]]
    return [actions.AIM.menu("Does any of these apply?", options, MODIFIER, *draft.args)] if options else []
