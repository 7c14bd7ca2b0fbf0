"""Autocomplete for encounters and attacks."""

from contextlib import suppress

from rules.errors import Refusal
from rules.names import Catalog
from rules.plugin.model.fight import FOES, PLAYERS
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Offer, Options, accepted, after_commas, context, names, words
from rules.referee.core.trials import tried
from rules.referee.encounters.attacks import NEAREST
from rules.referee.encounters.combat.actions import act
from rules.referee.encounters.combat.offers import Offers
from rules.referee.encounters.combat.placing import NO_COVER, cover_kinds
from rules.referee.encounters.combatants.recruits import sources
from rules.referee.encounters.combatants.saved import saved_labels
from rules.referee.encounters.hiding import is_hidden
from rules.referee.encounters.lookup import acting, actor, character_of, is_out, need_fight
from rules.report import Report


def recruits(session: Session, text: str, options: Options) -> list[Offer]:
    session.need_gm("add a combatant")
    fighting = {fighter.sheet.name for fighter in session.fight.fighters} if session.fight else set()
    known = sources(session)

    def complete(last: str) -> list[Offer]:
        found = [each for each in known.suggest(last) if each.origin != "campaign" or each.name not in fighting]
        return [each.name if each.origin == "book" else (f"{each.name} ({each.origin})", each.name) for each in found]

    whole = "," not in text or any("," in each.name for each in known.matches(text))
    return complete(text) if whole else after_commas(text, complete)


def npcs(session: Session, text: str, options: Options) -> list[str]:
    """Those whom the gamemaster can introduce."""
    session.need_gm("introduce an NPC")
    sheets = map(session.characters.find, session.characters.suggest(text))
    return [sheet.name for sheet in sheets if sheet.npc and not is_hidden(session, sheet)]


def saved(session: Session, text: str, options: Options) -> list[str]:
    session.need_gm("use saved NPCs")
    return names(saved_labels(session), text)


def combatants(session: Session, text: str, options: Options) -> list[Offer]:
    """Those whom the person asking may act for, and the gamemaster's groups."""
    fight = need_fight(session)
    own = [each for each in fight.fighters if session.characters.may_play(character_of(each))]
    sheets = Catalog("combatant", (each.sheet for each in own))
    return [*_groups(session, text), *after_commas(text, lambda last: names(sheets, last))]


def joiners(session: Session, text: str, options: Options) -> list[str]:
    """Those whom the person asking may act for, and who are not in the encounter."""
    fighting = {fighter.sheet.name for fighter in need_fight(session).fighters}
    return [name for name in session.characters.suggest(text, playable=True) if name not in fighting]


def hidden(session: Session, text: str, options: Options) -> list[Offer]:
    fight, hiding = need_fight(session, "reveal a combatant"), options.get("hide") == "True"
    sheets = Catalog("combatant", (each.sheet for each in fight.fighters if each.sheet.npc and each.hidden != hiding))
    return after_commas(text, lambda last: names(sheets, last))


def targets(session: Session, text: str, options: Options) -> list[Offer]:
    """In an encounter, opponents who are still standing come first."""
    fight = session.fight
    seen = [each for each in fight.fighters if session.gm or not each.hidden] if fight else []
    own_side = FOES if session.gm else PLAYERS
    seen.sort(key=lambda fighter: (is_out(session, fighter), fighter.side == own_side))

    attacker = ""
    with suppress(Refusal):
        attacker = actor(session, options.get("character")).name

    def complete(last: str) -> list[str]:
        fighting = words((fighter.sheet.name for fighter in seen), last)
        nearest = words([NEAREST], last) if fight and last and "," not in text else []
        found = dict.fromkeys([*fighting, *nearest, *session.characters.suggest(last)])
        return [name for name in found if name != attacker]

    return after_commas(text, complete)


def others(session: Session, text: str, options: Options) -> list[Offer]:
    """Any combatant that the person asking knows of."""
    known = [each.sheet.name for each in need_fight(session).fighters if session.gm or not each.hidden]
    return [*_groups(session, text), *after_commas(text, lambda last: words(known, last))]


def patients(session: Session, text: str, options: Options) -> list[Offer]:
    return [*_groups(session, text), *after_commas(text, lambda last: session.characters.suggest(last, playable=True))]


def weapons(session: Session, text: str, options: Options) -> list[str]:
    """Those carried come first."""
    carried: list[str] = []
    with suppress(Refusal):
        carried = [item.name for item in actor(session, options.get("character")).carried("weapon")]
    return list(dict.fromkeys([*words(carried, text), *book_weapons(session, text, options)]))


def book_weapons(session: Session, text: str, options: Options) -> list[str]:
    listed = context(session, options)[0].sheet.gear
    return [row.name for row in [*listed.matches(text)] or listed.nearest(text) if row.kind == "weapon"]


def covers(session: Session, text: str, options: Options) -> list[str]:
    return [*names(cover_kinds(session), text), *words([NO_COVER], text)]


def actors_and_groups(session: Session, text: str, options: Options) -> list[Offer]:
    """Those whom the person asking may act for, in or out of the encounter, and the gamemaster's groups."""
    playable = session.characters.suggest(text, playable=True)
    return [*_groups(session, text), *(name for name in playable if name != options.get("target"))]


def stances(session: Session, text: str, options: Options) -> list[str]:
    """Those that the character can take, tried on a copy of their sheet."""
    game = context(session, options)[0]
    known = words(dict.fromkeys([*game.combat.stances, "none"]), text)
    try:
        sheet = actor(session, options.get("character"))
    except Refusal:
        return known
    return list(
        accepted(known, lambda each: game.combat.stance(session, sheet.model_copy(deep=True), each, Report("")))
    )


def damage_kinds(session: Session, text: str, options: Options) -> list[str]:
    return names(context(session, options)[0].combat.damage_kinds, text)


def _actions(session: Session, text: str, options: Options) -> list[str]:
    """Those that the book allows the character now come first."""
    known, offered = names(session.game().turns.actions, text), set()
    with suppress(Refusal):
        fight = need_fight(session)
        fighter = acting(session, fight, options.get("character"))[0]
        offered = {each.name for each in Offers(session, fight).to(fighter).actions}
    return sorted(known, key=lambda name: name not in offered)


actions = tried(_actions, lambda session, name, options: act(session, name, 1, options.get("character")))


def _groups(session: Session, text: str) -> list[Offer]:
    fight = session.fight if session.gm else None
    groups = dict.fromkeys(fighter.group for fighter in fight.fighters if fighter.group) if fight else {}
    return [(f"{group} (group)", group) for group in words(groups, text)]
