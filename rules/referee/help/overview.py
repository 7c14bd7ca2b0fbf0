"""`/help`: what this person can do here and now. Whatever is set as code works as typed."""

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
        yield _example("A check", f"/skill {check}")
        yield _example("Its odds", f"/odds {check}")
    if save := _working(session, game, sheet, starter.save, save=True) if sheet else None:
        yield _example("A saving throw", f"/save {save}")
    yield _example("Any dice", "/roll dice:2d6+1")
    if session.campaign:
        yield _example("A Time Card", "/card draw")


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
        yield _example("The sheet (or /stat for one figure)", "/sheet")
        yield _example("Heal with time", "/rest")
        yield "Under /character: set, equip, shortcut, export and more"
        if game.advancement.offers(sheet):
            yield _example("Take up what you have earned", "/character improve")
    elif session.caller.home:
        names = (f"Hero{number}" if number > 1 else "Hero" for number in count(1))
        taken = session.ledger.labels(Character, session.characters.scope)
        create = f"/character create name:{next(name for name in names if not taken.exact(name))}{_for(session, game)}"
        yield _example("Make one, by steps or in a click", create)
        yield f"Or add stats, such as {game.starter.stats}"


def _fighting(session: Session, sheet: Character | None) -> Iterator[str]:
    fight = session.fight
    if session.ground:
        yield _example("The map", "/map show")
    elif session.gm:
        yield _example("Lay out a battle map", "/map new")
    if fight is None:
        if session.gm:
            yield _example("Begin one", "/encounter start")
        return
    yield _example("The order of turns", "/encounter show")
    if session.gm and fight.fighters:
        yield _example("The next turn", "/encounter next")
    me = fight.fighter(sheet) if sheet else None
    if sheet and not me and not sheet.npc:
        yield _example("Take part", "/encounter join")
    foes = [each.sheet.name for each in fight.fighters if me and each.side != me.side and not each.hidden]
    if foes and session.ground:
        yield "/move closes in, /attack strikes whoever is in sight and reach, and /stance defends"
    elif foes:
        yield _example("Attack (and /stance to defend)", "/attack " + _typed("target", foes[0]))
    if session.gm:
        yield "Also /damage, /heal, /condition and /encounter effect"


def _running(session: Session, game: Game) -> Iterator[str]:
    if not session.campaign:
        if session.caller.home:
            yield _example("Start a campaign", f"/campaign start game:{game.id}")
    elif session.gm:
        yield _example("The party", "/character party")
        yield _example("Tables" + (" (and /generate)" if game.generators else ""), "/table list")
        yield _example("The next adventure", "/campaign adventure")
        yield "/call asks players for a check; /undo takes back any mistake"


def _reading(session: Session, game: Game) -> Iterator[str]:
    yield _example("Rules, weapons and modifiers", "/rules" + _for(session, game))
    if session.campaign:
        yield _example("What has happened", "/log")
        yield _example("Last time (and /say to speak)", "/recap")
        yield _example("Notes and handouts", "/note list")
    open_to = (each.name.partition(" ")[0] for each in game.procedures if session.gm or not each.gm)
    if procedures := ", ".join(dict.fromkeys(open_to)):
        yield f"Under /{game.id}: {procedures}"
    yield _example("Your data", "/privacy")
