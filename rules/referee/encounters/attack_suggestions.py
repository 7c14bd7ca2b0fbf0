"""Autocomplete for how an attack is made. It offers only what the attack, as typed so far, would accept."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from rules.errors import Refusal
from rules.names import MAX_SUGGESTIONS, fold
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Offer, Options, attack_modifiers, context, words
from rules.referee.encounters import suggestions
from rules.referee.encounters.attacks import NEAREST, targets_named
from rules.referee.encounters.combat.aim import Aim
from rules.referee.encounters.lookup import actors


def weapons(session: Session, text: str, options: Options) -> list[Offer]:
    found = suggestions.weapons(session, text, options)
    return _usable(session, text, options, found, lambda aim, value: replace(aim, weapon=value))


def ranges(session: Session, text: str, options: Options) -> list[Offer]:
    found = words(context(session, options)[0].combat.ranges, text)
    return _usable(session, text, options, found, lambda aim, value: replace(aim, range=value))


def modifiers(session: Session, text: str, options: Options) -> list[Offer]:
    found = attack_modifiers(session, text, options)
    return _usable(session, text, options, found, lambda aim, value: replace(aim, modifier=value))


def _usable(
    session: Session, text: str, options: Options, found: Iterable[Offer], using: Callable[[Aim, str], Aim]
) -> list[Offer]:
    """With nobody to try them on, all. What is typed in full stays, so that the command can say what is wrong."""
    try:
        attacker = actors(session, options.get("character"))[0]
        targets = targets_named(session, attacker, options.get("target") or NEAREST)
    except Refusal:
        return list(found)
    typed = Aim(options.get("weapon"), options.get("range"), options.get("modifier"))
    combat = session.game(sheet=attacker).combat

    def is_usable(offer: Offer) -> bool:
        value = offer if isinstance(offer, str) else offer[1]
        with suppress(Refusal):
            combat.to_hit(session, using(typed, value).request(session, attacker, targets))
            return True
        return fold(value) == fold(text)

    return list(islice(filter(is_usable, found), MAX_SUGGESTIONS))
