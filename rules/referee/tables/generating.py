"""`/generate`. A result is no more than its generator, its fixes and its faces, so it can be made again from them."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import cache
from typing import TypeVar

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.names import fold
from rules.plugin.contract.generators import Generator, Steps
from rules.plugin.model.sheet import Sheet
from rules.referee.core.actions import Press, action
from rules.referee.core.replies import MENU_OPTIONS, Blank, Button, Form, Menu, Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Offer, Options, after_commas
from rules.referee.encounters.combatants.saved import save_sheet
from rules.referee.journal.entries import recall
from rules.referee.notes.keeping import keep_button
from rules.referee.tables.fixes import complete_fix, read_fixes
from rules.referee.tables.naming import Listed, Names, game_here, offers
from rules.text import code, listing, mention

T = TypeVar("T")

MOST_BUTTONS, MOST_MENUS = 15, 4
_LONGEST_CALL = 90
_CHANGED = f"That generator has changed since. Run {code('/generate')} again."


@dataclass(frozen=True)
class Made:
    """What a result's controls hold, in this order: in the journal in a campaign, and elsewhere in themselves."""

    name: str
    fix: str
    faces: str
    """One digit to a die; a longer face stands between dots."""
    maker: str
    """Outside a campaign, the id of whoever asked."""
    secret: str

    def replay(self, session: Session) -> tuple[Generator, Steps]:
        """Run the generator again over the saved faces."""
        generator = _find(session, self.name).item
        runs = self.faces.split(".")
        dice = _SavedDice(int(face) for at, run in enumerate(runs) for face in ([run] if at % 2 else run))
        steps = generator.make(dice, read_fixes(generator, self.fix))
        if len(dice.faces) != len(dice.entered):
            raise Refusal(_CHANGED)
        return generator, steps


class _SavedDice(Dice):
    """Dice that replay saved faces, a choice by lot included."""

    def pick(self, options: Sequence[T]) -> T:
        return options[self.die(len(options)) - 1]


@cache
def _names(here: str) -> Names[Generator]:
    pairs = ((game.id, each) for game in GAMES.values() for each in game.generators)
    return Names("generator", here, (Listed.in_game(game, e.name, e, e.about, e.aliases) for game, e in pairs))


def _find(session: Session, name: str) -> Listed[Generator]:
    return _names(game_here(session)).find(name)


def generate(session: Session, name: str, fix: str | None) -> Reply:
    found = _find(session, name)
    steps = found.item.make(session.dice, read_fixes(found.item, fix or ""))
    maker = "" if session.campaign_key else str(session.caller.user)
    return _reply(session, Made(found.name, fix or "", "", maker, "1" if session.secret else ""), found.item, steps)


def generators(session: Session, text: str, options: Options) -> list[tuple[str, str]]:
    names = _names(game_here(session))
    return offers(names.matches(text) or names.all.nearest(text))


def fixes(session: Session, text: str, options: Options) -> list[Offer]:
    generator = _find(session, options.get("name", "")).item
    return after_commas(text, lambda piece: complete_fix(generator, piece))


@action("reroll")
def _reroll(session: Session, press: Press) -> Reply:
    part, *held = press.args
    if len(held) == 1:
        entry, note = recall(session, int(held[0]))
        made = Made(*note.memo["made"])
        maker = entry.actor
    else:
        made = Made(*held)
        maker = int(made.maker)
    if session.caller.user != maker and not session.gm:
        raise Refusal(f"That result is for {mention(maker)} to reroll. Make your own with {code('/generate')}.")
    generator, before = made.replay(session)
    name = list(before.throws)[int(press.values[0] if press.values else part)]
    kept = {step: throws for step, throws in before.throws.items() if step != name}
    session.secret = bool(made.secret)
    reply = _reply(session, made, generator, generator.make(session.dice, read_fixes(generator, made.fix), kept))
    reply.report.footer = f"Rerolled: {name}"
    return reply.in_place()


@action("name-npc")
def _name_npc(session: Session, press: Press) -> Form:
    return _save_npc.form("Save as an NPC", [Blank("Name", _sheet(session, press).name)], press.number())


@action("save-npc")
def _save_npc(session: Session, press: Press) -> Reply:
    return save_sheet(session, _sheet(session, press), press.values[0])


def _sheet(session: Session, press: Press) -> Sheet:
    _, note = recall(session, press.number())
    session.need_gm("save an NPC")
    _, steps = Made(*note.memo["made"]).replay(session)
    if steps.sheet is None:
        raise Refusal(_CHANGED)
    return steps.sheet


def _reply(session: Session, made: Made, generator: Generator, steps: Steps) -> Reply:
    report = steps.report()
    met = set(map(fold, steps.options))
    if spare := [name for name in read_fixes(generator, made.fix) if fold(name) not in met]:
        report.say("", f"Fixed, but not needed this time: {listing(spare)}.")
    faces = (face for throws in steps.throws.values() for _, face in throws)
    packed = "".join(f".{face}." if face > 9 else str(face) for face in faces)
    held: tuple[object, ...] = astuple(replace(made, faces=packed))
    if session.campaign_key:
        session.log.memo["made"] = held
        session.log.visibility = "public"
        held = (session.entry_id,)
    controls = _rerolls(list(steps.throws), held)
    if steps.sheet and session.campaign_key:
        controls.append(_name_npc.button("Save as NPC", session.entry_id, style="primary"))
    return Reply(report, controls=[*controls, *keep_button(session)])


def _rerolls(parts: list[str], held: tuple[object, ...]) -> list[Button | Menu]:
    """A reroll button for each part, or menus if there are many parts or the control id is long."""
    short = len(_reroll.call(0, *held).encode()) <= _LONGEST_CALL
    if short and len(parts) <= MOST_BUTTONS:
        return [_reroll.button(f"Reroll {part}", at, *held) for at, part in enumerate(parts)]
    options = [(part, str(at)) for at, part in enumerate(parts)]
    starts = range(0, len(parts), MENU_OPTIONS)[: MOST_MENUS if short else 1]
    return [
        _reroll.menu(
            f"Reroll a part, from {parts[at]}" if at else "Reroll a part", options[at : at + MENU_OPTIONS], at, *held
        )
        for at in starts
    ]
