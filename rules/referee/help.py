"""`/help`: what this person can do here and now. Whatever is set as code works as typed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.plugin.game import Game
from rules.referee.checks import CheckAsk
from rules.referee.records import Character
from rules.referee.replies import Reply
from rules.referee.session import Session
from rules.report import Report
from rules.text import code, listing

_OPTION = re.compile(r'(\w+):(?:"([^"]*)"|(\S+))')


def show_help(session: Session, named: str | None) -> Reply:
    campaign, sheet = session.campaign, session.characters.active()
    game = session.game(named, sheet) if named or campaign or sheet else next(iter(GAMES.values()))
    sheet = sheet if sheet and sheet.game == game.id else None
    report = Report(f"Help: {game.name}", [_where(session, sheet)])
    sections = {
        "Roll": _rolling(session, game, sheet),
        "Your character": _character(session, game, sheet),
        "Fight": _fighting(session, sheet),
        "Run the game": _running(session, game),
        "Look things up": _reading(session, game),
    }
    for heading, lines in sections.items():
        if text := "\n".join(lines):
            report.show(heading, text)
    report.footer = "Add secret to a roll to see it alone, or rolled to enter your own dice."
    return Reply(report, private=True)


def _where(session: Session, sheet: Character | None) -> str:
    playing = f" You are playing {sheet.name}." if sheet else ""
    if campaign := session.campaign:
        return f"You are {'the gamemaster of' if session.gm else 'a player in'} {campaign.name}.{playing}"
    return f"There is no campaign here. Cloister referees {listing(GAMES)}: name one with the game option.{playing}"


def _for(session: Session, game: Game) -> str:
    """The option that picks a game, where the channel does not."""
    return "" if session.campaign and session.campaign.game == game.id else f" game:{game.id}"


def _rolling(session: Session, game: Game, sheet: Character | None) -> Iterator[str]:
    starter = game.starter
    check = _working(session, game, sheet, starter.check, save=False) if sheet else None
    if not check and (session.gm or not (session.campaign and session.campaign.gm_enters)):
        check = starter.score + _for(session, game)
    if check:
        yield f"{code(f'/skill {check}')} a check"
        yield f"{code(f'/odds {check}')} its chances"
    if save := _working(session, game, sheet, starter.save, save=True) if sheet else None:
        yield f"{code(f'/save {save}')} a saving throw"
    yield f"{code('/roll dice:2d6+1')} any dice"
    if session.campaign:
        yield f"{code('/card draw')} a Time Card"


def _working(session: Session, game: Game, sheet: Character, example: str, *, save: bool) -> str | None:
    """The example's options, with a stat of this sheet's if it lacks the example's."""
    options = {name: quoted or bare for name, quoted, bare in _OPTION.findall(example)}
    for name in (options["name"], *list(sheet.stats)[:12]):
        options["name"] = name
        with suppress(Refusal):
            game.checks.prepare(session, CheckAsk.model_validate({**options, "save": save}).read(session)[1])
            return " ".join(_typed(*option) for option in options.items())
    return None


def _typed(name: str, value: str) -> str:
    return f'{name}:"{value}"' if " " in value else f"{name}:{value}"


def _character(session: Session, game: Game, sheet: Character | None) -> Iterator[str]:
    if sheet:
        yield f"{code('/sheet')} the whole sheet; /stat for one figure"
        yield f"{code('/rest')} heal with time"
        yield "Under /character: set, equip, shortcut, export and more"
        if game.advancement.offers(sheet):
            yield f"{code('/character improve')} take up what you have earned"
    elif session.seat.home:
        names = (f"Hero{number}" if number > 1 else "Hero" for number in count(1))
        taken = session.ledger.labels(Character, session.characters.scope)
        create = f"/character create name:{next(name for name in names if not taken.exact(name))}{_for(session, game)}"
        yield f"{code(create)} step by step, or in one click"
        yield f"To make one at once, add stats such as {game.starter.stats}"


def _fighting(session: Session, sheet: Character | None) -> Iterator[str]:
    fight = session.fight
    if fight is None:
        if session.gm:
            yield f"{code('/encounter start')} then add foes with /encounter add"
        return
    yield f"{code('/encounter show')} the order of turns"
    if session.gm and fight.fighters:
        yield f"{code('/encounter next')} the next turn"
    me = fight.fighter(sheet) if sheet else None
    if sheet and not me and not sheet.npc:
        yield f"{code('/encounter join')} take part"
    foes = [each.sheet.name for each in fight.fighters if me and each.side != me.side and not each.hidden]
    if foes:
        yield f"{code('/attack ' + _typed('target', foes[0]))} and /stance to defend"
    if session.gm:
        yield "Also /damage, /heal, /condition and /encounter effect"


def _running(session: Session, game: Game) -> Iterator[str]:
    if not session.campaign:
        if session.seat.home:
            yield f"{code(f'/campaign start game:{game.id}')} with you as gamemaster"
    elif session.gm:
        yield f"{code('/character party')} everyone at a glance"
        yield f"{code('/table list')} tables to roll on" + ("; /generate makes more" if game.generators else "")
        yield f"{code('/campaign adventure')} close this one and hand out what was earned"
        yield "/call asks players for a check; /undo takes back any mistake"


def _reading(session: Session, game: Game) -> Iterator[str]:
    yield f"{code('/rules' + _for(session, game))} rules, weapons and modifiers"
    if session.campaign:
        yield f"{code('/log')} what has happened"
    open_to = (each.name.partition(" ")[0] for each in game.procedures if session.gm or not each.gm)
    if procedures := ", ".join(dict.fromkeys(open_to)):
        yield f"Under /{game.id}: {procedures}"
    yield f"{code('/privacy')} what is stored about you"
