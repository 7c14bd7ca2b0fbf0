"""`/encounter place`: telling the fight where people stand."""

from rules.errors import Refusal
from rules.names import Catalog, fold, unnumbered
from rules.plugin.model.fight import Fighter
from rules.plugin.model.positions import Cover, give_range
from rules.plugin.model.sightings import is_seen
from rules.plugin.parsing.modifiers import NamedModifier, read_modifiers
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.combat.positions import covers_among, read_range
from rules.referee.encounters.display.render import in_sight, names
from rules.referee.encounters.lookup import character_of, fighter_of, group_or_several, need_fight
from rules.referee.encounters.records import Encounter
from rules.referee.maps.placing import place_on_map
from rules.report import Report
from rules.text import code, listing, quote

NO_COVER = "none"


def place(
    session: Session,
    name: str,
    distance: str | None,
    away_from: str | None,
    cover: str | None,
    at: str | None = None,
    facing: str | None = None,
) -> Reply:
    fight = need_fight(session)
    placed = _meant(session, fight, name)
    for fighter in placed:
        session.characters.playable(character_of(fighter))
    if away_from and not distance:
        raise Refusal(f"Say how far they are with {code('range:')}.")
    if not (distance or cover or at or facing):
        on_a_map = f" On a map, give {code('at:')} or {code('facing:')}." if session.ground else ""
        raise Refusal(f"Give a {code('range:')}, a {code('cover:')} or both.{on_a_map}")
    others = _meant(session, fight, away_from) if away_from else []
    report = Report(f"{names(in_sight(placed))}: placed")
    if at or facing:
        place_on_map(session, fight, placed, at, facing, report)
    if distance:
        _set_range(session, fight, placed, others, distance, report)
    if cover:
        _set_cover(session, placed, cover, report)
    session.log.character = in_sight(placed)[0].sheet
    private = any(fighters and all(each.hidden for each in fighters) for fighters in (placed, others))
    unseen = bool(at or facing) and not all(is_seen(session, fighter) for fighter in placed)
    return Reply(report, private or unseen)


def cover_kinds(session: Session) -> Catalog[NamedModifier]:
    game = session.game()
    return Catalog("kind of cover", map(game.checks.modifiers.find, game.offers.covers))


def _meant(session: Session, fight: Encounter, name: str) -> list[Fighter]:
    """Names or a group. Here a name without its number means all who share it, whether or not they are a group."""
    known = (each for each in fight.fighters if session.gm or not each.hidden)
    namesakes = [each for each in known if fold(unnumbered(each.sheet.name)) == fold(name)]
    if namesakes and not session.characters.exact(name):
        return namesakes
    return [fighter_of(fight, sheet) for sheet in group_or_several(session, name)]


def _set_range(
    session: Session, fight: Encounter, placed: list[Fighter], others: list[Fighter], text: str, report: Report
) -> None:
    """With no `others`, from everyone on the other side, and anyone who joins it."""
    distance = read_range(session, placed[0].sheet, text)
    if others:
        if {each.id for each in placed} & {each.id for each in others}:
            raise Refusal(f"Nobody is any distance from themselves. Name someone else with {code('from:')}.")
        give_range(fight, placed, others, str(distance)).placed = True
    else:
        for side in dict.fromkeys(fighter.side for fighter in placed):
            these = [each for each in placed if each.side == side]
            given = give_range(fight, these, [each for each in fight.fighters if each.side != side], str(distance))
            given.placed = True
            given.side = side
    whom = names(in_sight(others)) or "everyone on the other side"
    report.say(f"The range from {whom} holds until one of them moves, or another is given.").show("Range", distance)


def _set_cover(session: Session, placed: list[Fighter], text: str, report: Report) -> None:
    modifier = "" if fold(text) == NO_COVER else _read_cover(session, placed[0], text)
    for fighter in placed:
        fighter.part(Cover).modifier = modifier
    if modifier:
        report.say("The cover counts on shots at them, until they move.")
    report.show("Cover", modifier or NO_COVER)


def _read_cover(session: Session, fighter: Fighter, text: str) -> str:
    """The kind's name, or what was typed if that adds a number."""
    kinds, game = cover_kinds(session), session.game()
    if not len(kinds):
        raise Refusal(f"{game.name} has no rule for cover. Give a hard shot a {code('modifier:')}.")
    if kind := kinds.get(text):
        return kind.name
    try:
        modifiers = read_modifiers(text, kinds)
    except Refusal:
        modifiers = ()
    if len(modifiers) != 1 or not covers_among(session, fighter.sheet, modifiers):
        choices = listing([*(kind.name for kind in kinds), NO_COVER], "or")
        raise Refusal(f"{quote(text)} is not a kind of cover in this game. Choose {choices}.")
    (only,) = modifiers
    assert only.row is not None
    return f"{only.name} {only.amount}" if only.row.takes else str(only)
