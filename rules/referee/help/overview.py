"""`/help`: what this person can do here and now, on one phone screen. Whatever is set as code works as typed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.plugin.contract.game import Game
from rules.referee.checks.skills import CheckAsk
from rules.referee.core.records import Character
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.report import Report
from rules.text import code, listing

_OPTION = re.compile(r'(\w+):(?:"([^"]*)"|(\S+))')
_PROCEDURES_NAMED = 3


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
        return f"{campaign.name}: you are {'the gamemaster' if session.gm else 'a player'}.{playing}"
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
        yield code(f"/skill {check}")
    if save := _working(session, game, sheet, starter.save, save=True) if sheet else None:
        yield code(f"/save {save}")
    card = f", {code('/card draw')}" if session.campaign else ""
    yield f"{code('/roll dice:2d6+1')}{card}; /odds gives chances"


def _working(session: Session, game: Game, sheet: Character, example: str, *, save: bool) -> str | None:
    """The example's options, with a stat of this sheet's if it lacks the example's."""
    options = {name: quoted or bare for name, quoted, bare in _OPTION.findall(example)}
    for name in (options["name"], *list(sheet.stats)[:12]):
        options["name"] = name
        with suppress(Refusal):
            game.checks.prepare(session, CheckAsk.model_validate({**options, "save": save}).read(session)[1])
            return " ".join(_typed(*option) for option in options.items())
    return None


def _example(purpose: str, command: str) -> str:
    return f"{purpose}: {code(command)}"


def _typed(name: str, value: str) -> str:
    return f'{name}:"{value}"' if " " in value else f"{name}:{value}"


def _character(session: Session, game: Game, sheet: Character | None) -> Iterator[str]:
    if sheet:
        yield f"{code('/sheet')}, {code('/item list')}, {code('/rest')}; change it under /character"
        if game.advancement.offers(sheet):
            yield _example("You have earned something", "/character improve")
    elif session.caller.store_key and not session.gm:
        names = (f"Hero{number}" if number > 1 else "Hero" for number in count(1))
        taken = session.ledger.labels(Character, session.characters.scope)
        create = f"/character create name:{next(name for name in names if not taken.exact(name))}{_for(session, game)}"
        yield _example("Make one", create)
        yield f"Or add stats, such as {game.starter.stats}"


def _fighting(session: Session, sheet: Character | None) -> Iterator[str]:
    fight = session.fight
    if session.ground:
        yield _example("The map", "/map show")
    if fight is None:
        if session.gm:
            yield _example("Begin one", "/encounter start")
            if not session.ground:
                yield _example("Lay out a map", "/map new")
        return
    if session.gm and fight.fighters:
        yield _example("The next turn", "/encounter next")
    else:
        yield _example("The order of turns", "/encounter show")
    me = fight.fighter(sheet) if sheet else None
    if sheet and not me and not sheet.npc:
        yield _example("Take part", "/encounter join")
    foes = [each.sheet.name for each in fight.fighters if me and each.side != me.side and not each.hidden]
    if foes and session.ground:
        yield "Tap your turn's buttons, or /move and /attack"
    elif foes:
        yield _example("Tap your turn's buttons, or", "/attack " + _typed("target", foes[0]))
    if session.gm:
        yield "Also /encounter add, /damage and /heal"


def _running(session: Session, game: Game) -> Iterator[str]:
    if not session.campaign:
        if session.caller.store_key:
            yield _example("Start a campaign", f"/campaign start game:{game.id}")
    elif session.gm:
        yield f"{code('/character party')}, {code('/table list')}, {code('/house list')}"
        yield "/call asks for a check; /undo takes back"


def _reading(session: Session, game: Game) -> Iterator[str]:
    yield _example("Ask anything", "/rules" + _for(session, game))
    if session.campaign:
        yield f"The story: {code('/recap')}, {code('/note list')}, {code('/log')}"
    open_to = (each.name.partition(" ")[0] for each in game.procedures if session.gm or not each.gm)
    if procedures := list(dict.fromkeys(open_to)):
        more = "…" if len(procedures) > _PROCEDURES_NAMED else ""
        yield f"Under /{game.id}: {', '.join(procedures[:_PROCEDURES_NAMED])}{more}"
    yield _example("Your data", "/privacy")
