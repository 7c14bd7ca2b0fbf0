"""`/character shortcut`: dice, a check or an attack, saved by name for `/roll`."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from rules.dice.notation import parse_several
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.names import MAX_SUGGESTIONS, checked_name, fold
from rules.plugin.contract.combat import AttackRequest
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import SavedAttack, SavedCheck, Sheet
from rules.plugin.parsing.modifier_dice import with_dice_rolled
from rules.plugin.parsing.modifiers import read_modifiers
from rules.referee.checks.rolls import Stats, as_check, saved_as
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Offer, Options, accepted, words
from rules.referee.encounters.combat.positions import read_range
from rules.referee.encounters.suggestions import weapons
from rules.report import Report
from rules.text import code, quote

MAX_SAVED = 50


@dataclass(frozen=True)
class Typed:
    """The options of `/character shortcut`."""

    dice: str | None = None
    skill: str | None = None
    difficulty: str | None = None
    modifier: str | None = None
    weapon: str | None = None
    range: str | None = None
    target: str | None = None

    def roll(self) -> str | SavedCheck | SavedAttack | None:
        """What they describe, or None if none was given."""
        given = {name for name, value in vars(self).items() if value}
        if given <= {"dice"}:
            return self.dice or None
        if self.skill and given <= {"skill", "difficulty", "modifier"}:
            return SavedCheck(skill=self.skill, difficulty=self.difficulty, modifier=self.modifier)
        if self.weapon and given <= {"weapon", "range", "modifier", "target"}:
            return SavedAttack(weapon=self.weapon, range=self.range, modifier=self.modifier, target=self.target)
        raise Refusal(
            f"Give either {code('dice:')} alone, or {code('skill:')} with any difficulty and modifier, "
            f"or {code('weapon:')} with any range, modifier and target."
        )


def save_roll(session: Session, name: str, typed: Typed, character: str | None) -> Reply:
    """With nothing to save, it forgets the name."""
    sheet = session.log.character = session.characters.actor(character)
    name, old, roll = checked_name(name), saved_as(sheet, name), typed.roll()
    if old:
        del sheet.rolls[old]
    if roll:
        _try(session, sheet, roll)
    elif old:
        return Reply(Report(f"{sheet.name}: forgot {old}"), private=True)
    else:
        raise Refusal(f"{sheet.name} has no roll called {quote(name)}. To save one, add dice, a skill or a weapon.")
    if _reads_as_dice(name):
        raise Refusal(f"{quote(name)} reads as dice itself. Choose a name made of words.")
    if len(sheet.rolls) >= MAX_SAVED:
        raise Refusal(f"A sheet holds {MAX_SAVED} rolls. Forget one by giving its name alone.")
    sheet.rolls[name] = roll
    lines = [code(sheet.rolls[name]), f"Roll it with {code(f'/roll dice:{name}')}."]
    return Reply(Report(f"{sheet.name}: saved {name}", lines), private=True)


def saved_rolls(session: Session, text: str, options: Options) -> list[Offer]:
    """What was typed comes first, so that a phone's keyboard sends it as it is."""
    offers: list[Offer] = [text] if text else []
    with suppress(Refusal):
        rolls = session.characters.actor(options.get("character")).rolls
        offers += [(f"{name}: {roll}", name) for name, roll in rolls.items() if fold(text) in fold(name)]
    return offers or ["1d6", "2d6", "1d10", "1d20", "d%"]


def saved_names(session: Session, text: str, options: Options) -> list[str]:
    return words(session.characters.actor(options.get("character")).rolls, text)


def usable_weapons(session: Session, text: str, options: Options) -> list[str]:
    """If none would do, they all stay, so that the command can say what is wrong."""
    sheet = session.characters.actor(options.get("character"))
    found = weapons(session, text, options)
    usable = accepted(found, lambda name: _try(session, sheet, SavedAttack(weapon=name, range=options.get("range"))))
    return list(islice(usable, MAX_SUGGESTIONS)) or found


def _try(session: Session, sheet: Sheet, roll: str | SavedCheck | SavedAttack) -> None:
    """Refuse now what would be refused each time that it is used."""
    game = session.game(sheet=sheet)
    if isinstance(roll, str):
        parse_several(roll, Stats(session, sheet))
    elif isinstance(roll, SavedCheck):
        game.checks.prepare(session, as_check(session, sheet, roll).read(session)[1])
    else:
        # A stock foe stands in for the target, on a bare scene, so that this fight has no bearing.
        scene = Scene(Dice())
        foe = game.sheet.build(game.sheet.stock.find(game.starter.foes[0][0]), game.id, scene.dice)
        modifiers = read_modifiers(with_dice_rolled(roll.modifier), game.checks.modifiers)
        distance = read_range(session, sheet, roll.range)
        game.combat.to_hit(scene, AttackRequest(sheet, foe, weapon=roll.weapon, modifiers=modifiers, distance=distance))


def _reads_as_dice(text: str) -> bool:
    try:
        return any(expression.dice for expression in parse_several(text))
    except Refusal:
        return False
